#include "mode.h"

#include "costs.h"
#include "rate.h"

/* Reads that are passed on ask for a review once a second. This is shorter, so that each of those finds one due. */
#define REVIEW_NANOS 500000000
/* An anchor lives for one tick at most, and a kernel's longest tick is 10 ms. */
#define SETTLE_NANOS 20000000
/* The library answers only where a real read takes at least twice as long as an estimate. */
#define LEAST_GAIN 2

uint64_t shared_state = OFF;
bool counter_given_up;

static bool forced;
static enum status answering_status;

static uint64_t to_state(enum mode mode, int64_t nanos) {
    return ((uint64_t)nanos & ~(uint64_t)MODE_MASK) | mode;
}

static bool replace_state(uint64_t from, uint64_t to) {
    return __atomic_compare_exchange_n(&shared_state, &from, to, false, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED);
}

void start_modes(bool even_if_fast, enum status while_answering) {
    forced = even_if_fast;
    answering_status = while_answering;
    set_status(DECIDING, NO_COSTS);
    replace_state(OFF, to_state(ASIDE, -REVIEW_NANOS));
}

/* On an unsteady counter the mode stays COUNTING, to notice when that ends, but most reads are real ones. */
static enum status status_in(enum mode mode, struct costs costs) {
    if (mode == COUNTING) {
        return is_rate_mostly_steady() ? answering_status : ASIDE_FOR_UNSTEADY_COUNTER;
    }
    return costs.real_nanos > 0 ? ASIDE_FOR_NO_GAIN : ASIDE_FOR_UNUSABLE_COUNTER;
}

void review_mode(uint64_t state, int64_t nanos) {
    enum mode mode = mode_of(state);
    if (mode == CHANGING) {
        replace_state(state, to_state(SETTLING, nanos));
        return;
    }
    /* The difference is unsigned, so that a review is also due if the kernel's clock went back. */
    uint64_t waited = (uint64_t)nanos - (state & ~(uint64_t)MODE_MASK);
    uint64_t claimed = to_state(mode, nanos);
    if (mode == OFF || waited < (mode == SETTLING ? SETTLE_NANOS : REVIEW_NANOS) || !replace_state(state, claimed)) {
        return;
    }
    struct costs costs = may_read_counter() ? measure_costs() : NO_COSTS;
    bool gains = costs.real_nanos > 0 && (forced || costs.real_nanos >= LEAST_GAIN * costs.estimate_nanos);
    enum mode wanted = gains ? COUNTING : ASIDE;
    if (mode != wanted && mode != SETTLING) {
        set_status(DECIDING, NO_COSTS);
        replace_state(claimed, to_state(CHANGING, nanos));
    } else if (replace_state(claimed, to_state(wanted, nanos))) {
        set_status(status_in(wanted, costs), costs);
    }
}
