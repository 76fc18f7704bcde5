/*
 * The high-water mark: the latest monotonic time that any thread was given. Order rests on this alone, and never on
 * the counter, since a kernel learns that a counter is unsound only after it has misbehaved.
 */
#ifndef CLOCKBENCH_MARK_H
#define CLOCKBENCH_MARK_H

#include <stdbool.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

/*
 * Each write takes the mark's cache line from every other CPU. So for a while after two threads have collided, it
 * moves in steps, about as long as one read of a slow clock, and most reads write nothing.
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

/* Returns the time to give out for this estimate. */
static inline int64_t raise_mark_roughly(int64_t nanos) {
    int64_t seen = load_mark();
    bool crowded = (uint64_t)(nanos - __atomic_load_n(&mark.collided_at, __ATOMIC_RELAXED)) < CROWDED_FOR_NANOS;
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

/* Returns the time to give out for a real reading, and never less than it. The mark was loaded before the reading. */
int64_t raise_mark(int64_t mark_before, int64_t nanos);

#pragma GCC visibility pop
#endif
