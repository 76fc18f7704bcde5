/*
 * Whether reads are answered from the counter, or passed on.
 *
 *     ASIDE -> CHANGING -> SETTLING -> ASIDE or COUNTING        COUNTING -> CHANGING
 *
 * An estimate may be a little either side of the kernel's time, so estimates and bare real readings must never meet.
 * Between them lie two modes that give real readings through the mark, for longer than any anchor lives. The wait is
 * counted from a reading taken in CHANGING, so a thread that stalls while it changes the mode cannot shorten it.
 * A read checks the mode again once it has its time, since it too may have stalled.
 */
#ifndef CLOCKBENCH_MODE_H
#define CLOCKBENCH_MODE_H

#include <stdbool.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

enum mode { OFF, ASIDE, CHANGING, SETTLING, COUNTING };

#define MODE_MASK 7

/* The mode, in the low bits of the monotonic time of its last review. One word, so that both change at once. */
extern uint64_t shared_state;

extern bool counter_given_up;

static inline uint64_t load_state(void) {
    return __atomic_load_n(&shared_state, __ATOMIC_ACQUIRE);
}

static inline enum mode mode_of(uint64_t state) {
    return (enum mode)(state & MODE_MASK);
}

/* Leaves OFF. */
void start_modes(bool even_if_fast, bool verbosely);

/* Reconsiders the mode, if that is due. The time is a real reading, taken after the state was loaded. */
void review_mode(uint64_t state, int64_t nanos);

/* Once this returns, the calling thread never reads the counter again, nor does any thread that it starts. */
static inline void give_up_counter(void) {
    __atomic_store_n(&counter_given_up, true, __ATOMIC_SEQ_CST);
}

static inline bool may_read_counter(void) {
    return !__atomic_load_n(&counter_given_up, __ATOMIC_RELAXED);
}

#pragma GCC visibility pop
#endif
