/*
 * Measures how many nanoseconds one count of a CPU's counter takes. It does so anew over every span of 4 ms or more,
 * so that estimates follow a time daemon that speeds the kernel's clock up or slows it down.
 */
#ifndef CLOCKBENCH_RATE_H
#define CLOCKBENCH_RATE_H

#include <stdbool.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

#define RATE_SHIFT 32

/* A reading is one real monotonic time, with the counter just before and just after it. */
struct reading {
    uint64_t count_before;
    int64_t nanos;
    uint64_t count_after;
};

struct rate {
    uint64_t scaled_nanos_per_count;
    uint64_t steady; /* The rate may be used only if this is true, which means that the last two spans agreed. */
    uint64_t span_start_count;
    int64_t span_start_nanos;
};

/* Ends the current span at this reading and starts the next, if 4 ms have passed. Returns whether it did. */
bool update_rate(struct rate *rate, const struct reading *reading);

/* Tells whether most of the latest spans, on all CPUs together, gave a rate that could be used. */
bool is_rate_mostly_steady(void);

#pragma GCC visibility pop
#endif
