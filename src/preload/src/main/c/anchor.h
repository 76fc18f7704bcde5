/*
 * An anchor is one real reading, and what is needed to count on from it for a short window.
 *
 * No thread ever waits for another, which may be the one that its signal handler interrupted, or be left behind by a
 * fork. A writer fills a spare slot and then publishes it with one atomic write. A reader that finds its slot being
 * reused reads the real clock. A writer that never finishes costs one slot.
 */
#ifndef CLOCKBENCH_ANCHOR_H
#define CLOCKBENCH_ANCHOR_H

#include "rate.h"

#pragma GCC visibility push(hidden)

#define WINDOW_NANOS 250000

/* The kernel's two coarse clocks at one tick. Their difference is exactly that of the wall and monotonic clocks. */
struct tick {
    int64_t wall_nanos;
    int64_t monotonic_nanos;
};

struct anchor {
    uint64_t count;
    int64_t nanos;
    uint64_t window_counts; /* Zero if the anchor only carries the rate forward. */
    struct tick tick;
    struct rate rate;
};

struct slot {
    _Alignas(128) uint64_t version; /* Odd while the anchor is written. */
    volatile struct anchor anchor;
};

extern struct slot *current_slot;

static inline struct slot *load_slot(void) {
    return __atomic_load_n(&current_slot, __ATOMIC_ACQUIRE);
}

static inline uint64_t begin_reading(const struct slot *slot) {
    return __atomic_load_n(&slot->version, __ATOMIC_ACQUIRE) & ~(uint64_t)1;
}

/* Whether what was read from the slot since begin_reading is all of one anchor. */
static inline bool was_whole(const struct slot *slot, uint64_t version) {
    __atomic_thread_fence(__ATOMIC_ACQUIRE);
    return __atomic_load_n(&slot->version, __ATOMIC_RELAXED) == version;
}

/* Makes the next anchor of a reading that was taken during the tick, if it is fit for one. */
void offer_anchor(const struct reading *reading, struct tick tick);

#pragma GCC visibility pop
#endif
