package clockbench.result;

/** One fork's worth of work. */
public record Task(String benchmark, int threads) {}
