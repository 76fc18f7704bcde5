#include "anchor.h"

#define SLOTS 16
#define ALLOWED_DELAY_NANOS 1000

static struct slot slots[SLOTS];
struct slot *current_slot = slots;

static void publish(struct slot *replaced, const struct anchor *anchor) {
    static unsigned turn;
    struct slot *slot = &slots[__atomic_add_fetch(&turn, 1, __ATOMIC_RELAXED) % SLOTS];
    uint64_t version = begin_reading(slot);
    if (slot == replaced
        || !__atomic_compare_exchange_n(&slot->version, &version, version + 1, false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED)) {
        return;
    }
    __atomic_thread_fence(__ATOMIC_RELEASE);
    slot->anchor = *anchor;
    __atomic_store_n(&slot->version, version + 2, __ATOMIC_RELEASE);
    __atomic_compare_exchange_n(&current_slot, &replaced, slot, false, __ATOMIC_RELEASE, __ATOMIC_RELAXED);
}

static uint64_t to_counts(int64_t nanos, const struct rate *rate) {
    return ((uint64_t)nanos << RATE_SHIFT) / rate->scaled_nanos_per_count;
}

/* An interrupt between the reading and the count after it would put the whole window behind by its length. */
static bool was_prompt(const struct reading *reading, const struct rate *rate, int64_t usual_cost_nanos) {
    int64_t allowed_delay = usual_cost_nanos > ALLOWED_DELAY_NANOS ? usual_cost_nanos : ALLOWED_DELAY_NANOS;
    return reading->count_after - reading->count_before <= to_counts(usual_cost_nanos + allowed_delay, rate);
}

void offer_anchor(const struct reading *reading, struct tick tick, int64_t usual_cost_nanos) {
    struct slot *slot = load_slot();
    uint64_t version = begin_reading(slot);
    struct anchor last = slot->anchor;
    if (!was_whole(slot, version)) {
        last = (struct anchor){0};
    }
    /* Another thread has anchored since this reading was taken. */
    if (last.nanos > reading->nanos && last.tick.monotonic_nanos == tick.monotonic_nanos) {
        return;
    }
    struct anchor next = {reading->count_after, reading->nanos, 0, tick, last.rate};
    bool rate_is_new = update_rate(&next.rate, reading);
    if (next.rate.steady && was_prompt(reading, &next.rate, usual_cost_nanos)) {
        next.window_counts = to_counts(WINDOW_NANOS, &next.rate);
    }
    if (next.window_counts > 0 || rate_is_new) {
        publish(slot, &next);
    }
}
