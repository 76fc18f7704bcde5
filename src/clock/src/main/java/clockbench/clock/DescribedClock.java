package clockbench.clock;

/** What every clock says about itself. */
public interface DescribedClock {
    /** Returns where the readings come from. */
    Mechanism mechanism();

    /** Returns the step that the clock claims. It does not bound staleness: a coarse clock often lags by two steps. */
    long resolutionNanos();
}
