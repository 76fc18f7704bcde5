package clockbench.impact.share;

/** Something that a profile cannot show, or shows only in part. */
public enum BlindSpot {
    FEW_SAMPLES(true, "There are too few samples to tell a small share from none. Profile for longer, under load."),
    MOSTLY_WAITING(
            true,
            "Most samples are of threads that wait. If this is a wall-clock profile, the clock's share of the CPU"
                    + " is larger than shown; take a CPU profile, under load."),
    PRUNED(
            true,
            "Frames too narrow to draw may have been pruned from this graph, and clock reads with them, so the share"
                    + " is a floor. The collapsed stacks or the JFR file behind it hold them all."),
    PARTIAL_LIST(
            true,
            "The list is partial: its named symbols do not add up to 100%, and the rest may hold more clock reads."
                    + " Save all of it with: sudo perf report --stdio"),
    USER_SPACE_ONLY(
            true,
            "perf lists nothing of the kernel, where a slow clock spends its time. Record as root, with no :u after"
                    + " the event."),
    NO_CALLERS(
            false,
            "The list has no call graphs, so it shows no callers, nor the cost of entering the kernel for a read."
                    + " It cannot set aside the scheduler's clock or CPU time. Record with perf record -g, or use clockbench impact --pid."),
    REVERSED(false, "The stacks are reversed, with each callee before its caller, and were read backwards."),
    NO_KERNEL_FRAMES(
            false,
            "The profile has no kernel frames, so the kernel's part is unknown, and the kernel's own clock"
                    + " reads are not counted. A profiler needs perf events to see them."),
    PERIODS(
            false,
            "The counts are not samples, and were taken as periods, such as perf's. The shares hold, but the number"
                    + " of samples is unknown, so their range is the widest that it could be."),
    UNCOUNTED(
            false,
            "The text does not say how many samples were taken, so the range is the widest that it could be."
                    + " Include perf's line that begins with \"Samples:\"."),
    CALLERS_PRUNED(
            false,
            "There were too many callers to keep, so the lightest were dropped along the way. The total is"
                    + " exact, but a caller's share may be too low, or the caller missing."),
    UNRECOGNISED(
            true, "A later release of clockbench found a gap in this profile. Run its impact command to see which."),
    CUT_SHORT(false, "The recording's last part is unfinished or cut off, and was left out.");

    private final boolean hidesReads;
    private final String message;

    BlindSpot(boolean hidesReads, String message) {
        this.hidesReads = hidesReads;
        this.message = message;
    }

    /** Tells whether the true share may be large though the profile's is small. */
    public boolean hidesReads() {
        return hidesReads;
    }

    public String message() {
        return message;
    }
}
