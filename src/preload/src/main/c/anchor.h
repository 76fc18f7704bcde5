/*
 * An anchor is one real reading, with what is needed to count on from it for the next 250 µs, which is its window.
 * Each CPU has its own anchor, because the CPUs' counters may differ.
 *
 * No thread ever waits for another: the other may be the very thread that a signal handler interrupted, or one that a
 * fork left behind. So a writer fills a spare slot, and then makes it the current one with a single atomic write. A
 * reader that finds its slot being rewritten reads the real clock. A writer that never finishes uses up one slot.
 */
#ifndef CLOCKBENCH_ANCHOR_H
#define CLOCKBENCH_ANCHOR_H

#include "cpu.h"
#include "rate.h"

#pragma GCC visibility push(hidden)

#define WINDOW_NANOS 250000
#define SLOTS_PER_CPU 4

/* The kernel's two coarse clocks at one tick. Their difference is exactly that of the wall and monotonic clocks. */
struct tick {
    int64_t wall_nanos;
    int64_t monotonic_nanos;
};

struct anchor {
    uint64_t count;
    int64_t nanos;
    uint64_t window_counts; /* This is zero while the counter's rate is not steady, so that no estimate is made. */
    struct tick tick;
    struct rate rate;
};

struct slot {
    uint64_t version; /* This is odd while the anchor is being written. */
    volatile struct anchor anchor;
};

/* The alignment keeps two CPUs' anchors off one cache line. */
struct cpu_anchors {
    _Alignas(128) uint32_t current_slot;
    uint32_t writes;
    struct slot slots[SLOTS_PER_CPU];
};

extern struct cpu_anchors anchors_by_cpu[MOST_CPUS];

static inline struct slot *load_slot(uint32_t cpu) {
    struct cpu_anchors *anchors = &anchors_by_cpu[cpu];
    return &anchors->slots[__atomic_load_n(&anchors->current_slot, __ATOMIC_ACQUIRE)];
}

/* Returns the version to give to was_whole after the slot has been read. */
static inline uint64_t begin_reading(const struct slot *slot) {
    return __atomic_load_n(&slot->version, __ATOMIC_ACQUIRE) & ~(uint64_t)1;
}

/* Tells whether all that was read from the slot since begin_reading belongs to one anchor. */
static inline bool was_whole(const struct slot *slot, uint64_t version) {
    __atomic_thread_fence(__ATOMIC_ACQUIRE);
    return __atomic_load_n(&slot->version, __ATOMIC_RELAXED) == version;
}

/* Makes a reading the CPU's next anchor, unless it was delayed. It must have been taken on that CPU, during that tick. */
void offer_anchor(uint32_t cpu, const struct reading *reading, struct tick tick);

#pragma GCC visibility pop
#endif
