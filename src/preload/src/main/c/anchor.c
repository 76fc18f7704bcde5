#include "anchor.h"

#define SLOTS 16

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

/*
 * A delay within a reading would put its window behind, and lower the rates of the spans on both sides of it so evenly
 * that they seem steady. So a reading may take twice as long as the fastest. That creeps up while readings are refused,
 * as after a switch of clocksource, but not while they pass: the first after a pause finds the caches cold.
 */
static bool was_prompt(const struct reading *reading) {
    static uint64_t fastest_counts;
    uint64_t counts = reading->count_after - reading->count_before;
    uint64_t fastest = __atomic_load_n(&fastest_counts, __ATOMIC_RELAXED);
    bool prompt = counts <= 2 * fastest + 1;
    if (counts < fastest || !prompt) {
        __atomic_store_n(&fastest_counts, prompt ? counts : fastest + fastest / 8 + 1, __ATOMIC_RELAXED);
    }
    return prompt;
}

void offer_anchor(const struct reading *reading, struct tick tick) {
    if (!was_prompt(reading)) {
        return;
    }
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
    if (next.rate.steady) {
        next.window_counts = ((uint64_t)WINDOW_NANOS << RATE_SHIFT) / next.rate.scaled_nanos_per_count;
    }
    if (next.window_counts > 0 || rate_is_new) {
        publish(slot, &next);
    }
}
