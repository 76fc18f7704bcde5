package clockbench.result;

/** What tells a row from the others of its run. */
public record Place(String clocksource, Task task) {}
