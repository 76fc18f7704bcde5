package clockbench.result;

import org.jspecify.annotations.Nullable;

/**
 * One benchmark at one thread count under one clocksource.
 *
 * @param cost nanoseconds per read and thread; null where the benchmark was skipped, and the note says why
 * @param forks 0 beside a cost means that the file had no per-fork data
 * @param ratio the cost over that under the active clocksource, paired by round
 */
public record Row(
        String benchmark,
        int threads,
        @Nullable Estimate cost,
        int forks,
        @Nullable Estimate ratio,
        String note) {}
