package clockbench.result;

/** Identifies a row within its run, by clocksource, benchmark and thread count. */
public record Place(String clocksource, Task task) {}
