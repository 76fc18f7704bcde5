package clockbench.impact.share;

/** Something that a profile cannot show, and that no share of doubtful samples expresses. */
public enum BlindSpot {
    UNKNOWN_EVENT(
            "nothing shows that it counts CPU time",
            "The profile's title or unit may stand for another event than CPU time, such as page faults. Record with"
                    + " asprof -e cpu, and leave a graph its own title."),
    INCOMPLETE(
            "it may not cover all of the CPU's time",
            "Some CPU time was not sampled, was left out, or could not be weighed against the rest. Record a single"
                    + " event, as with perf record -g -e cpu-clock, and give all of the output."),
    CUT_SHORT("the recording is cut off", "The recording's last part is unfinished or cut off, and was left out."),
    WAITING(
            "it may count time spent waiting",
            "The profile contains threads that wait. If it is of wall-clock time, the clock's share of the CPU is larger"
                    + " than shown. Take a CPU profile, under load."),
    PRUNED(
            "the graph may have lost its narrow frames",
            "Frames too narrow to draw may have been pruned from this graph, and clock reads with them. The collapsed"
                    + " stacks or the JFR file behind it have them all."),
    USER_SPACE_ONLY(
            "perf did not sample the kernel",
            "perf lists nothing of the kernel, where a slow clock spends its time. Record as root, with no :u after"
                    + " the event."),
    HIDDEN_SYSTEM_CALLS(
            "the profile does not look into the kernel",
            "The profile has no kernel frames, and the kernel reads the clock too, as for TCP, in system calls like"
                    + " those here. That is cheap unless the clock is slow, which clockbench doctor tells."),
    MAY_BE_IDLE(
            "it may count idle processors",
            "One function of the kernel fills much of the list. If that is where idle processors sleep, the clock's"
                    + " share of the busy ones is larger than shown. Profile the JVM alone, under load."),
    NOT_PROJECTED(
            "the move could not be projected", "Without a projection, the profile says nothing of the candidates."),
    UNRECOGNISED(
            "the profile has a gap",
            "A later release of clockbench found a gap in this profile. Run its impact command to see which."),
    FEW_SAMPLES("There are too few samples to tell a small share from none. Profile for longer, under load."),
    NO_CALLERS(
            "The list has no stacks, so it shows no callers, and cannot set aside the scheduler's clock or CPU time."),
    REVERSED("The stacks are reversed, with each callee before its caller, and were read backwards."),
    NO_KERNEL_FRAMES("The profile has no kernel frames, so the kernel's part is unknown. A profiler needs perf events"
            + " to see them."),
    IDLE("Every share is of the busy processors, and not of the whole machine."),
    PERIODS(
            "The counts are not samples, and were taken as periods, such as perf's. The shares are right, but the number"
                    + " of samples is unknown, so their range is the widest that it could be."),
    UNCOUNTED("The text does not say how many samples of CPU time were taken, so the range is the widest that it could"
            + " be. Include perf's line that begins with \"Samples:\", for a single event."),
    CALLERS_PRUNED("There were too many callers to keep, so the lightest were dropped along the way. The total is"
            + " exact, but a caller's share may be too low, or the caller missing.");

    private final String bar;
    private final String message;

    BlindSpot(String message) {
        this("", message);
    }

    BlindSpot(String bar, String message) {
        this.bar = bar;
        this.message = message;
    }

    /** Tells whether the clock may matter though the profile's share is small. */
    public boolean barsAllClear() {
        return !bar.isEmpty();
    }

    /** Says why in a clause, for a first sentence. */
    public String bar() {
        return bar;
    }

    public String message() {
        return message;
    }
}
