/*
 * The mode says whether reads are estimated from the counter (COUNTING) or passed on (OFF and ASIDE). OFF is for good.
 * In the other modes, a review twice a second times both ways of reading, and may change the mode:
 *
 *     ASIDE or COUNTING -> CHANGING -> SETTLING -> ASIDE or COUNTING
 *
 * An estimate may be a little before or after the kernel's time. If one thread got estimates while another got the
 * kernel's readings directly, time could go back. So CHANGING and SETTLING give real readings through the mark for
 * 20 ms, which is longer than any anchor lives. The 20 ms count from a reading taken in CHANGING, so a thread that
 * stalls while it changes the mode cannot shorten them. A reader may stall too, so it checks the mode again once it
 * has its time.
 */
#ifndef CLOCKBENCH_MODE_H
#define CLOCKBENCH_MODE_H

#include <stdbool.h>
#include <stdint.h>

#include "status.h"

#pragma GCC visibility push(hidden)

enum mode { OFF, ASIDE, CHANGING, SETTLING, COUNTING };

#define MODE_MASK 7

/* The low three bits are the mode, and the rest is the monotonic time of its last review, so that both change at once. */
extern uint64_t shared_state;

extern bool counter_given_up;

static inline uint64_t load_state(void) {
    return __atomic_load_n(&shared_state, __ATOMIC_ACQUIRE);
}

static inline enum mode mode_of(uint64_t state) {
    return (enum mode)(state & MODE_MASK);
}

/* Leaves the mode OFF. The second argument is the status to show whenever the library answers. */
void start_modes(bool even_if_fast, enum status while_answering);

/* Reviews the mode, if a review is due. The time must be a real reading, taken after the state was loaded. */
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
