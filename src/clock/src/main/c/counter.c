/*
 * The kernel's fine clocks, computed as the vDSO computes them, but with a choice of fence.
 *
 * This is in C, not beside the coarse reader in Java, because the counter needs a crossing anyway, and because eight
 * MemorySegment loads per read use up the inlining budget of the calling method.
 */
#include <jni.h>

#include "reads.h"

#define FAILED INT64_MIN
#define MODE_COUNTER 1 /* The TSC on x86-64, the architected timer on arm64. */

struct page_head {
    uint32_t seq;
    int32_t clock_mode;
    uint64_t cycle_last;
};

struct page_scale {
    uint32_t mult;
    uint32_t shift;
};

struct page_entry {
    uint64_t sec;
    uint64_t shifted_nsec;
};

/* The scale is the kernel's current one, so NTP's steering and steps of the wall clock apply at once. */
static inline int64_t counter_nanos(int64_t head_address, int64_t scale_address, int64_t entry_address, int32_t ordered) {
    const volatile struct page_head *head = (const void *)(intptr_t)head_address;
    const volatile struct page_scale *scale = (const void *)(intptr_t)scale_address;
    const volatile struct page_entry *entry = (const void *)(intptr_t)entry_address;

    uint32_t seq = __atomic_load_n(&head->seq, __ATOMIC_ACQUIRE);
    if ((seq & 1) != 0 || head->clock_mode != MODE_COUNTER) {
        return FAILED;
    }
    uint64_t cycles = (uint64_t)(ordered ? read_counter_ordered() : read_counter()) - head->cycle_last;
    uint64_t nanos = entry->sec * 1000000000 + ((entry->shifted_nsec + cycles * scale->mult) >> (scale->shift & 63));
    __atomic_thread_fence(__ATOMIC_ACQUIRE);
    /*
     * Under 2^31 cycles, the product cannot overflow, and the kernel restarts the count every tick, whatever the
     * uptime. The same test rejects an unordered read that ran ahead of cycle_last.
     */
    return cycles >> 31 == 0 && head->seq == seq ? (int64_t)nanos : FAILED;
}

JNIEXPORT jlong JNICALL Java_clockbench_clock_Shim_counterNanos(
    STATIC_NATIVE, jlong head, jlong scale, jlong entry, jint ordered) {
    return counter_nanos(head, scale, entry, ordered);
}

JNIEXPORT jlong JNICALL Java_clockbench_clock_Shim_counterNanosAddress(STATIC_NATIVE) {
    return (jlong)(intptr_t)counter_nanos;
}
