package clockbench.result;

import clockbench.stats.Estimate;

/**
 * A row's costs without the time that its threads waited for a CPU that other work held. Sleeps, locks, I/O and the
 * collector's pauses stay in, and so does a wait that the fork's own threads caused. All are nanoseconds per operation.
 *
 * @param fastestNanos the fastest iteration
 * @param repeatedNanos the fastest iteration that two forks reached; NaN as in {@link FastestIteration#repeatedNanos}
 * @param medianNanos the geometric mean of the forks' median iterations
 * @param mean all the own time over all the operations, bounded by the forks as {@link Row#mean} is
 * @param waitNanos the wait that was taken out of the mean
 * @param asleepNanos the part of the mean in which the thread chose to leave the CPU, which no other work lengthens
 * @param doubtfulNanos the part of the mean that may yet be other work's doing: the thread stood still, as it does for
 *     the collector or a lock, while another of the fork's threads waited for a CPU
 */
public record OwnTime(
        double fastestNanos,
        double repeatedNanos,
        double medianNanos,
        Estimate mean,
        double waitNanos,
        double asleepNanos,
        double doubtfulNanos) {}
