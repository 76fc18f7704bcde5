package clockbench.impact;

/** Something that a profile cannot show, or shows only in part. */
public enum Caveat {
    FEW_SAMPLES("There are too few samples to tell a small share from none. Profile for longer, under load."),
    MOSTLY_WAITING(
            "Most samples are of threads that wait. If this is a wall-clock profile, the clock's share of the CPU"
                    + " is larger than shown; take a CPU profile, under load."),
    NO_KERNEL_FRAMES("The profile has no kernel frames, so the kernel's part is unknown, and the kernel's own clock"
            + " reads are not counted. A profiler needs perf events to see them."),
    PERIODS("The counts are too large to be samples, and were taken as perf's periods. The shares hold, but the number"
            + " of samples is unknown."),
    CALLERS_PRUNED("There were too many callers to keep, so the lightest were dropped along the way. The total is"
            + " exact, but a caller's share may be too low, or the caller missing."),
    CUT_SHORT("The recording's last part is unfinished or cut off, and was left out.");

    private final String message;

    Caveat(String message) {
        this.message = message;
    }

    public String message() {
        return message;
    }
}
