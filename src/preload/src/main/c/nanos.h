/* The two ways to get CLOCK_REALTIME or CLOCK_MONOTONIC. Neither returns a time before one that was given out earlier. */
#ifndef CLOCKBENCH_NANOS_H
#define CLOCKBENCH_NANOS_H

#include "anchor.h"
#include "mark.h"
#include "mode.h"
#include "next.h"

#pragma GCC visibility push(hidden)

/* Estimates the time from this CPU's counter and anchor, in the mode COUNTING. Returns -1 if a real reading is needed. */
static inline __attribute__((always_inline)) int64_t estimated_nanos(clockid_t clock) {
    uint32_t cpu = current_cpu();
    if (cpu >= MOST_CPUS || !may_read_counter()) {
        return -1;
    }
    /* A window also ends when the coarse clock moves. That catches a stopped counter, and a step of the wall clock. */
    bool wall = clock == CLOCK_REALTIME;
    int64_t coarse = coarse_nanos(wall ? CLOCK_REALTIME_COARSE : CLOCK_MONOTONIC_COARSE);
    uint64_t count = (uint64_t)read_counter();
    /* If the thread has moved meanwhile, the count may be of either CPU. */
    if (current_cpu() != cpu) {
        return -1;
    }

    const struct slot *slot = load_slot(cpu);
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
    /* A mark far past this window may come from another time namespace, or from after a step, so the offset may be wrong. */
    return nanos - start < 2 * WINDOW_NANOS ? nanos + offset : -1;
}

/*
 * Takes a real reading, renews this CPU's anchor from it, and reviews the mode if that is due. Returns -1 in the mode
 * OFF, or if the kernel refuses the read. It leaves errno as it was.
 */
int64_t kernel_nanos(clockid_t clock);

#pragma GCC visibility pop
#endif
