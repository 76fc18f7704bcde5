/* A sound counter. */
#include <errno.h>
#include <pthread.h>

#include "witness.h"

#define SOUND_LAG (2 * MICROS)

static void agree(long reads) {
    await_estimates();
    long late = 0, real_reads = next_clock_reads;
    int64_t start = kernel(CLOCK_MONOTONIC);
    for (long i = 0; i < reads; i++) {
        late += check_reads() > SOUND_LAG;
    }
    real_reads = next_clock_reads - real_reads;
    printf("%ld of %ld were over 2 us behind; %ld real reads in %ld ms\n",
           late, reads, real_reads, (kernel(CLOCK_MONOTONIC) - start) / MILLIS);
    REQUIRE(late <= reads / 1000, "too many readings were late");
    REQUIRE(real_reads < reads, "over a third of the reads were real ones");
}

void agreement(void) {
    agree(10000000);
}

/* An interrupt within a real read must spoil neither the window that follows, nor the rate. */
void interrupted_reads(void) {
    await_estimates();
    next_clock_is_interrupted = true;
    agree(3000000);
}

static struct timespec to_timespec(int64_t nanos) {
    return (struct timespec){nanos / SECONDS, nanos % SECONDS};
}

static void sleep_until(clockid_t clock, int64_t deadline) {
    struct timespec until = to_timespec(deadline);
    REQUIRE(clock_nanosleep(clock, TIMER_ABSTIME, &until, NULL) == 0, "a sleep failed");
}

static void wait_until(clockid_t clock, int64_t deadline) {
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    pthread_condattr_t attributes;
    pthread_cond_t never;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, clock);
    pthread_cond_init(&never, &attributes);
    struct timespec until = to_timespec(deadline);
    pthread_mutex_lock(&mutex);
    while (pthread_cond_timedwait(&never, &mutex, &until) != ETIMEDOUT) {
    }
    pthread_mutex_unlock(&mutex);
}

/* The deadline is the library's, and the kernel ends the wait by its own clock. Each must find the other on time. */
void timed_waits(void) {
    for (int i = 0; i < 400; i++) {
        await_estimates();
        clockid_t clock = i % 2 ? CLOCK_REALTIME : CLOCK_MONOTONIC;
        int64_t length = (50 + i) * MICROS, start = kernel(clock), deadline = read_clock(clock_gettime, clock) + length;
        REQUIRE(deadline <= kernel(clock) + length + SOUND_LEAD, "a wait would end late");
        (i / 2 % 2 ? sleep_until : wait_until)(clock, deadline);
        int64_t by_library = read_clock(clock_gettime, clock) - deadline, by_kernel = kernel(clock) - start - length;
        REQUIRE(by_library >= -5 * MICROS && by_kernel >= -5 * MICROS, "a wait ended early: %ld, %ld ns", by_library, by_kernel);
    }
}

/* More readers than CPUs, so that some are stalled in mid-read at each change. */
void slow_and_fast(void) {
    start_readers(4);
    await_estimates();
    next_clock_is_slow = false;
    await_state(PASSING_ON);
    read_for(100 * MILLIS);
    next_clock_is_slow = true;
    await_state(ANSWERING);
    await_estimates();
    stop_readers();
}

void standing_aside(void) {
    next_clock_is_slow = false;
    allowed_lead = 0;
    long reads = next_clock_reads;
    for (int64_t end = kernel(CLOCK_MONOTONIC) + 100 * MILLIS; kernel(CLOCK_MONOTONIC) < end; reads += 2) {
        REQUIRE(check_reads() <= 0 && clockbench_preload_state() != ANSWERING, "a reading was not the kernel's own");
    }
    REQUIRE(next_clock_reads >= reads, "some reads were not passed on");
}
