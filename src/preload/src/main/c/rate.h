/* The counter's rate, measured against the kernel's clock again and again, so that a time daemon's slew shows. */
#ifndef CLOCKBENCH_RATE_H
#define CLOCKBENCH_RATE_H

#include <stdbool.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

#define RATE_SHIFT 32

/* A real monotonic time, between two reads of the counter. */
struct reading {
    uint64_t count_before;
    int64_t nanos;
    uint64_t count_after;
};

struct rate {
    uint64_t scaled_nanos_per_count;
    uint64_t steady; /* Whether the last two spans agreed. If not, the rate must not be used. */
    uint64_t span_start_count;
    int64_t span_start_nanos;
};

/* Ends the span at this reading, if it is long enough. Returns whether it did. */
bool update_rate(struct rate *rate, const struct reading *reading);

#pragma GCC visibility pop
#endif
