#include "anchor.h"

struct cpu_anchors anchors_by_cpu[MOST_CPUS];

/* Gives up at once if another thread is writing the spare slot, or has replaced the current anchor meanwhile. */
static void publish(struct cpu_anchors *anchors, const struct slot *replaced, const struct anchor *anchor) {
    uint32_t old_index = (uint32_t)(replaced - anchors->slots);
    uint32_t index = __atomic_add_fetch(&anchors->writes, 1, __ATOMIC_RELAXED) % SLOTS_PER_CPU;
    struct slot *slot = &anchors->slots[index];
    uint64_t version = begin_reading(slot);
    if (slot == replaced
        || !__atomic_compare_exchange_n(&slot->version, &version, version + 1, false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED)) {
        return;
    }
    __atomic_thread_fence(__ATOMIC_RELEASE);
    slot->anchor = *anchor;
    __atomic_store_n(&slot->version, version + 2, __ATOMIC_RELEASE);
    __atomic_compare_exchange_n(&anchors->current_slot, &old_index, index, false, __ATOMIC_RELEASE, __ATOMIC_RELAXED);
}

/*
 * Tells whether a real reading took at most twice as long as the fastest so far.
 *
 * An interrupt of 50 µs within a reading would make every estimate in its window 50 µs late. It would also lower the
 * rates of the spans before and after it by the same amount, so that a wrong rate would seem steady.
 *
 * Each refused reading raises the figure for the fastest by an eighth, so that it follows a switch to a slower
 * clocksource. An accepted reading never raises it, because the first after a pause is slowed by cold caches.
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

void offer_anchor(uint32_t cpu, const struct reading *reading, struct tick tick) {
    if (!was_prompt(reading)) {
        return;
    }
    struct slot *slot = load_slot(cpu);
    uint64_t version = begin_reading(slot);
    struct anchor last = slot->anchor;
    if (!was_whole(slot, version)) {
        last = (struct anchor){0};
    }
    /* Another thread has made an anchor from a later reading, which is the better one. */
    if (last.nanos > reading->nanos && last.tick.monotonic_nanos == tick.monotonic_nanos) {
        return;
    }
    struct anchor next = {reading->count_after, reading->nanos, 0, tick, last.rate};
    bool rate_is_new = update_rate(&next.rate, reading);
    if (next.rate.steady) {
        next.window_counts = ((uint64_t)WINDOW_NANOS << RATE_SHIFT) / next.rate.scaled_nanos_per_count;
    }
    if (next.window_counts > 0 || rate_is_new) {
        publish(&anchors_by_cpu[cpu], slot, &next);
    }
}
