package clockbench.measure.forks;

/** Whoever can change the clocksource. Java never does. */
public interface Driver {
    /** Stands in where there is nobody to ask, and one clocksource to measure. */
    Driver NOBODY = clocksource -> {};

    /** States, before the first switch, the most that will be asked for to any one clocksource. */
    default void limitSwitches(int most) {}

    /** Asks for a clocksource. The kernel may refuse, so only reading it back proves anything. */
    void switchTo(String clocksource);

    /** Says that no more switches will be asked for. */
    default void end() {}
}
