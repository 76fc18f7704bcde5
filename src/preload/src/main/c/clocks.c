/*
 * The program's calls of clock_gettime and gettimeofday arrive here. Start reading in this file.
 *
 * Where the kernel's clock is slow, the library takes a real reading now and then (anchor.h), and in between estimates
 * the time from the CPU's counter (nanos.h). One shared mark keeps all readings in order (mark.h). Where the kernel's
 * clock is fast, the library passes each read on (mode.h). sign.h shows other processes which of the two it is doing.
 */
#include "nanos.h"

/* Reads that are passed on ask for a review of the mode once a second. This is the last such second of each clock. */
static time_t reviewed_second[2];

static inline bool is_passing_on(void) {
    return mode_of(load_state()) <= ASIDE;
}

static __attribute__((noinline, cold)) void ask_for_review(clockid_t clock, time_t second) {
    __atomic_store_n(&reviewed_second[clock], second, __ATOMIC_RELAXED);
    kernel_nanos(CLOCK_MONOTONIC);
}

/* Tells whether a real reading may be given out as it is. It may not if the mode changed while it was taken. */
static inline bool may_stand(clockid_t clock, time_t second) {
    if (__builtin_expect(!is_passing_on(), false)) {
        return false;
    }
    if (second != __atomic_load_n(&reviewed_second[clock], __ATOMIC_RELAXED)) {
        ask_for_review(clock, second);
    }
    return true;
}

/* Returns an estimate if there is one, or else a real reading. Returns -1 if the call is to be passed on after all. */
static inline __attribute__((always_inline)) int64_t our_nanos(clockid_t clock) {
    int64_t nanos = mode_of(load_state()) == COUNTING ? estimated_nanos(clock) : -1;
    return nanos >= 0 ? nanos : kernel_nanos(clock);
}

static inline __attribute__((always_inline)) int answer_timespec(clockid_t clock, struct timespec *time) {
    int64_t nanos = our_nanos(clock);
    if (nanos < 0) {
        return next_clock_gettime(clock, time);
    }
    time->tv_sec = (time_t)((uint64_t)nanos / NANOS_PER_SECOND);
    time->tv_nsec = (long)((uint64_t)nanos % NANOS_PER_SECOND);
    return 0;
}

static inline __attribute__((always_inline)) int answer_timeval(struct timeval *time) {
    int64_t nanos = our_nanos(CLOCK_REALTIME);
    if (nanos < 0) {
        return next_gettimeofday(time, NULL);
    }
    time->tv_sec = (time_t)((uint64_t)nanos / NANOS_PER_SECOND);
    time->tv_usec = (suseconds_t)((uint64_t)nanos % NANOS_PER_SECOND / 1000);
    return 0;
}

int our_clock_gettime(clockid_t clock, struct timespec *time) REPLACES("clock_gettime");

int our_clock_gettime(clockid_t clock, struct timespec *time) {
    if ((clock != CLOCK_REALTIME && clock != CLOCK_MONOTONIC) || !time) {
        return next_clock_gettime(clock, time);
    }
    if (is_passing_on()) {
        int result = next_clock_gettime(clock, time);
        if (result != 0 || may_stand(clock, time->tv_sec)) {
            return result;
        }
    }
    return answer_timespec(clock, time);
}

int our_gettimeofday(struct timeval *time, void *zone) REPLACES("gettimeofday");

int our_gettimeofday(struct timeval *time, void *zone) {
    if (is_passing_on() || zone || !time) {
        int result = next_gettimeofday(time, zone);
        if (result != 0 || !time || may_stand(CLOCK_REALTIME, time->tv_sec)) {
            return result;
        }
    }
    return answer_timeval(time);
}
