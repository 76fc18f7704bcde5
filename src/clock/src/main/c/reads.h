/* The reads that the shims and the preload library are made of. */
#ifndef CLOCKBENCH_READS_H
#define CLOCKBENCH_READS_H

#include <stdint.h>
#include <time.h>

/* JNI finds a function by the name of its class. The agent's copy of that class is in another package. */
#ifndef SHIM_PACKAGE
#define SHIM_PACKAGE clockbench_clock
#endif
#define PASTE(kind, package, method) kind##_##package##_Shim_##method
#define SYMBOL(kind, package, method) PASTE(kind, package, method)
#define NATIVE(method) SYMBOL(Java, SHIM_PACKAGE, method)
#define CRITICAL(method) SYMBOL(JavaCritical, SHIM_PACKAGE, method)

/* Both JNI parameters that every static native receives and none of ours needs. */
#define STATIC_NATIVE __attribute__((unused)) JNIEnv *env, __attribute__((unused)) jclass type

/*
 * Beside the JNI function of each hot read stands a JavaCritical_ one. HotSpot calls that instead from compiled code,
 * by default up to JDK 15, and on 16 and 17 under -XX:+CriticalJNINatives. It must be brief, and must not call the JVM.
 */

#if defined(__x86_64__)
#define VDSO_CLOCK_GETTIME "__vdso_clock_gettime"
#else
#define VDSO_CLOCK_GETTIME "__kernel_clock_gettime"
#endif

static inline int64_t to_nanos(const struct timespec *time) {
    return (int64_t)time->tv_sec * 1000000000 + time->tv_nsec;
}

typedef int time_getter(clockid_t, struct timespec *);

/* Returns -1 where the kernel lacks the clock. */
static inline int64_t read_clock(time_getter *get_time, int32_t clock) {
    struct timespec now;
    return get_time(clock, &now) == 0 ? to_nanos(&now) : -1;
}

/* The CPU may take this reading before earlier instructions have finished. */
static inline int64_t read_counter(void) {
#if defined(__x86_64__)
    return (int64_t)__builtin_ia32_rdtsc();
#else
    int64_t ticks;
    __asm__ volatile("mrs %0, cntvct_el0" : "=r"(ticks));
    return ticks;
#endif
}

static inline int64_t read_counter_ordered(void) {
#if defined(__x86_64__)
    __asm__ volatile("lfence" ::: "memory"); /* Not rdtscp, which some hypervisors hide. */
#else
    __asm__ volatile("isb" ::: "memory");
#endif
    return read_counter();
}

#endif
