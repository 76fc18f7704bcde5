package clockbench.result;

/** The fixed sentences of a row's note. Stored runs hold them, so their wording must not change. A note may join several. */
public final class RowNotes {
    /** The benchmark has a {@code Level.Invocation} fixture, so a slower clock raises its cost though its code reads none. */
    public static final String TIMED_PER_CALL =
            "its Level.Invocation fixture makes JMH read the clock around every call, and that is in its cost";

    /** The benchmark cannot alternate with others, so it has no fastest iteration, and its ratios set one fork against another. */
    public static final String UNPAIRED = "unpaired: it cannot take turns, so each clocksource had forks of its own";

    /** Some fork was still taking memory or compiling during its iterations, so the cost may read high. */
    public static final String UNSTEADY = "it had not reached a steady state";

    /** The row has no cost. */
    public static final String THREADS_APART = "its threads did not run together, since other work held a CPU";

    private RowNotes() {}
}
