/*
 * The mark is the latest monotonic time that any thread was given, and no thread is ever given an earlier one. The
 * order of readings depends on the mark alone. It cannot depend on the counter, because a kernel learns that a counter
 * is faulty only after it has misbehaved.
 */
#ifndef CLOCKBENCH_MARK_H
#define CLOCKBENCH_MARK_H

#include <stdbool.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

/*
 * Each write to the mark takes its cache line from every other CPU, which costs more than the rest of a read. So for
 * 1 ms after two threads have collided on it, the mark moves only in steps of 400 ns, and most reads write nothing.
 * A step is about as long as one read of a slow clock.
 */
#define CROWDED_STEP_NANOS 400
#define CROWDED_FOR_NANOS 1000000

extern struct mark {
    _Alignas(128) int64_t nanos;
    int64_t collided_at;
} mark;

static inline int64_t load_mark(void) {
    return __atomic_load_n(&mark.nanos, __ATOMIC_ACQUIRE);
}

/* Returns the time to give out for an estimate: the estimate itself, or the mark if that is later or within a step. */
static inline int64_t raise_mark_roughly(int64_t nanos) {
    int64_t seen = load_mark();
    bool crowded = (uint64_t)(nanos - __atomic_load_n(&mark.collided_at, __ATOMIC_RELAXED)) < CROWDED_FOR_NANOS;
    /* Two CPUs' estimates differ a little, so the CPU that is behind collides by finding the mark ahead of it. */
    if (!crowded && nanos < seen) {
        __atomic_store_n(&mark.collided_at, nanos, __ATOMIC_RELAXED);
    }
    while (nanos > seen + (crowded ? CROWDED_STEP_NANOS : 0)) {
        if (__atomic_compare_exchange_n(&mark.nanos, &seen, nanos, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) {
            return nanos;
        }
        if (!crowded) {
            __atomic_store_n(&mark.collided_at, nanos, __ATOMIC_RELAXED);
            crowded = true;
        }
    }
    return seen;
}

/* Returns the time to give out for a real reading, which is never less than it. Load mark_before before that reading. */
int64_t raise_mark(int64_t mark_before, int64_t nanos);

#pragma GCC visibility pop
#endif
