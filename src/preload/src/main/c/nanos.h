/* The time of CLOCK_REALTIME or CLOCK_MONOTONIC, in order with all that this library has given out. */
#ifndef CLOCKBENCH_NANOS_H
#define CLOCKBENCH_NANOS_H

#include "anchor.h"
#include "mark.h"
#include "mode.h"
#include "next.h"

#pragma GCC visibility push(hidden)

/* From the counter. Returns -1 if the anchor's window is over. The mode was COUNTING a moment ago. */
static inline __attribute__((always_inline)) int64_t estimated_nanos(clockid_t clock) {
    if (!may_read_counter()) {
        return -1;
    }
    /* The kernel's tick ends a window that a stopped counter would not, and so does a step of the wall clock. */
    bool wall = clock == CLOCK_REALTIME;
    int64_t coarse = coarse_nanos(wall ? CLOCK_REALTIME_COARSE : CLOCK_MONOTONIC_COARSE);
    uint64_t count = (uint64_t)read_counter();

    const struct slot *slot = load_slot();
    uint64_t version = begin_reading(slot);
    const volatile struct anchor *anchor = &slot->anchor;
    uint64_t counts = count - anchor->count;
    int64_t start = anchor->nanos;
    int64_t nanos = start + (int64_t)(counts * anchor->rate.scaled_nanos_per_count >> RATE_SHIFT);
    int64_t anchor_coarse = wall ? anchor->tick.wall_nanos : anchor->tick.monotonic_nanos;
    int64_t offset = anchor_coarse - anchor->tick.monotonic_nanos;
    if (counts >= anchor->window_counts || coarse != anchor_coarse || !was_whole(slot, version)
        || mode_of(load_state()) != COUNTING) {
        return -1;
    }
    nanos = raise_mark_roughly(nanos);
    /* A mark far past this window may be of another time namespace, or from after a step: the offset may not fit it. */
    return nanos - start < 2 * WINDOW_NANOS ? nanos + offset : -1;
}

/* From the kernel, renewing the anchor and reviewing the mode. Returns -1 when OFF or refused, and keeps errno. */
int64_t kernel_nanos(clockid_t clock);

#pragma GCC visibility pop
#endif
