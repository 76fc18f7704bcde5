#include "mode.h"

#include "costs.h"
#include "say.h"

/* Under a second, since reads that are passed on ask for a review only when their second changes. */
#define REVIEW_NANOS 500000000
/* Twice the longest tick. */
#define SETTLE_NANOS 20000000
#define LEAST_GAIN 2

uint64_t shared_state = OFF;
bool counter_given_up;

static bool forced, verbose;

static uint64_t to_state(enum mode mode, int64_t nanos) {
    return ((uint64_t)nanos & ~(uint64_t)MODE_MASK) | mode;
}

static bool replace_state(uint64_t from, uint64_t to) {
    return __atomic_compare_exchange_n(&shared_state, &from, to, false, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED);
}

void start_modes(bool even_if_fast, bool verbosely) {
    forced = even_if_fast;
    verbose = verbosely;
    replace_state(OFF, to_state(ASIDE, -REVIEW_NANOS));
}

static void report(enum mode mode, struct costs costs) {
    static enum mode reported = OFF;
    if (verbose && __atomic_exchange_n(&reported, mode, __ATOMIC_RELAXED) != mode) {
        say_mode(mode == COUNTING, costs);
    }
}

void review_mode(uint64_t state, int64_t nanos) {
    enum mode mode = mode_of(state);
    if (mode == CHANGING) {
        replace_state(state, to_state(SETTLING, nanos));
        return;
    }
    /* Unsigned, so that a review is also due if the kernel's clock went back. */
    uint64_t waited = (uint64_t)nanos - (state & ~(uint64_t)MODE_MASK);
    uint64_t claimed = to_state(mode, nanos);
    if (mode == OFF || waited < (mode == SETTLING ? SETTLE_NANOS : REVIEW_NANOS) || !replace_state(state, claimed)) {
        return;
    }
    struct costs costs = may_read_counter() ? measure_costs() : (struct costs){0};
    bool gains = costs.real_nanos > 0 && (forced || costs.real_nanos >= LEAST_GAIN * costs.estimate_nanos);
    enum mode wanted = gains ? COUNTING : ASIDE;
    if (mode != wanted && mode != SETTLING) {
        replace_state(claimed, to_state(CHANGING, nanos));
    } else if (replace_state(claimed, to_state(wanted, nanos))) {
        report(wanted, costs);
    }
}

/* For a program that wants to know: 0 if the library is off, 1 if it passes reads on, 2 if it answers them. */
__attribute__((visibility("default"))) int clockbench_preload_state(void) {
    enum mode mode = mode_of(load_state());
    return mode == OFF ? 0 : mode == COUNTING && may_read_counter() ? 2 : 1;
}
