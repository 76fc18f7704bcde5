package clockbench.result;

/**
 * What one fork's operations cost without the wait for a CPU that other work held, in nanoseconds each. {@link OwnTime}
 * sums up a row's forks, and describes the figures.
 */
public record ForkOwnTime(
        double fastestNanos, double medianNanos, double meanNanos, double asleepNanos, double doubtfulNanos) {}
