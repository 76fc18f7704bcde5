/* The checks that every scenario makes of every reading, and the threads that make them. */
#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/time.h>
#include <sys/wait.h>

#include "witness.h"

#define PATIENCE (120 * SECONDS)
#define MOST_READERS 8

_Atomic int64_t allowed_lead = SOUND_LEAD;
_Atomic long wall_steps;

/* The latest readings of any thread. The wall clock's is of the time since the last step. */
static _Atomic int64_t latest_monotonic, latest_wall;

/* libc's own function, past all that is preloaded. */
int64_t kernel(clockid_t clock) {
    static time_getter *_Atomic real;
    if (!real) {
        real = dlsym(dlopen("libc.so.6", RTLD_LAZY), "clock_gettime");
        REQUIRE(real && real != clock_gettime, "libc's own clock_gettime was not found");
    }
    return read_clock(real, clock);
}

void forget_order(void) {
    latest_monotonic = latest_wall = 0;
}

static void raise_latest(_Atomic int64_t *latest, int64_t nanos) {
    for (int64_t seen = *latest; nanos > seen && !atomic_compare_exchange_weak(latest, &seen, nanos);) {
    }
}

/* Returns how far the reading was surely behind. */
static int64_t check_monotonic(void) {
    /* The floor is a real reading from before the current tick: no reading may be behind by more than that tick's age. */
    static __thread int64_t last_before, last_tick, floor;
    int64_t before = kernel(CLOCK_MONOTONIC), tick = kernel(CLOCK_MONOTONIC_COARSE), latest = latest_monotonic;
    floor = tick != last_tick ? last_before : floor;
    last_before = before;
    last_tick = tick;
    int64_t lead = allowed_lead;
    int64_t now = read_clock(clock_gettime, CLOCK_MONOTONIC);
    int64_t after = kernel(CLOCK_MONOTONIC);
    REQUIRE(now >= latest, "monotonic time went back by %ld ns", latest - now);
    REQUIRE(now - after <= lead || now - after <= allowed_lead, "monotonic time was %ld ns ahead", now - after);
    REQUIRE(now >= tick && (now >= floor || floor > before), "monotonic time was %ld ns behind", before - now);
    raise_latest(&latest_monotonic, now);
    return before - now;
}

static int64_t check_wall(void) {
    long steps = wall_steps;
    int64_t latest = latest_wall, lead = allowed_lead;
    int64_t tick = kernel(CLOCK_REALTIME_COARSE), before = kernel(CLOCK_REALTIME);
    int64_t now = read_clock(clock_gettime, CLOCK_REALTIME);
    struct timeval day;
    REQUIRE(gettimeofday(&day, NULL) == 0, "gettimeofday failed");
    int64_t later = day.tv_sec * SECONDS + day.tv_usec * MICROS, after = kernel(CLOCK_REALTIME);
    if (steps % 2 == 1 || steps != wall_steps) {
        return 0;
    }
    lead = lead > allowed_lead ? lead : allowed_lead;
    REQUIRE(steps > 0 || now >= latest, "wall time went back by %ld ns", latest - now);
    REQUIRE(later > now - MICROS, "gettimeofday was %ld ns before clock_gettime", now - later);
    REQUIRE(now - after <= lead && later - after <= lead, "wall time was %ld ns ahead", later - after);
    REQUIRE(now >= tick, "wall time was %ld ns behind", before - now);
    raise_latest(&latest_wall, now);
    return before - now;
}

/* Reads both clocks, and returns the greater of their lags. */
int64_t check_reads(void) {
    int64_t monotonic = check_monotonic(), wall = check_wall();
    return monotonic > wall ? monotonic : wall;
}

void read_for(int64_t nanos) {
    for (int64_t end = kernel(CLOCK_MONOTONIC) + nanos; kernel(CLOCK_MONOTONIC) < end;) {
        check_reads();
    }
}

/* Reads until ten checks in a row have not reached the real clock. Without it, a library that did nothing would pass. */
void await_estimates(void) {
    int64_t end = kernel(CLOCK_MONOTONIC) + PATIENCE;
    for (int in_a_row = 0; in_a_row < 10 || clockbench_preload_state() != ANSWERING;) {
        long reads = next_clock_reads;
        check_reads();
        in_a_row = reads == next_clock_reads ? in_a_row + 1 : 0;
        REQUIRE(kernel(CLOCK_MONOTONIC) < end, "the library never answered from the counter");
    }
}

void await_state(enum state wanted) {
    int64_t start = kernel(CLOCK_MONOTONIC);
    while (clockbench_preload_state() != (int)wanted) {
        check_reads();
        REQUIRE(kernel(CLOCK_MONOTONIC) - start < PATIENCE, "the library never reached state %d", wanted);
    }
    printf("state %d after %ld ms\n", wanted, (kernel(CLOCK_MONOTONIC) - start) / MILLIS);
}

static pthread_t readers[MOST_READERS];
static _Atomic int reader_count;
static _Atomic int64_t worst_lag;

static void *keep_reading(void *number) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((intptr_t)number % 2, &one);
    sched_setaffinity(0, sizeof one, &one); /* Where that CPU is not ours, any will do. */
    while (reader_count > 0) {
        raise_latest(&worst_lag, check_reads());
    }
    return NULL;
}

void start_readers(int count) {
    reader_count = count;
    worst_lag = 0;
    for (intptr_t i = 0; i < count; i++) {
        REQUIRE(pthread_create(&readers[i], NULL, keep_reading, (void *)i) == 0, "a reader did not start");
    }
}

void stop_readers(void) {
    for (int i = atomic_exchange(&reader_count, 0); i-- > 0;) {
        pthread_join(readers[i], NULL);
    }
    printf("at most %ld us behind\n", worst_lag / MICROS);
}

void await_child(pid_t child) {
    int status = -1;
    REQUIRE(child > 0 && waitpid(child, &status, 0) == child && status == 0, "a child ended with status %#x", status);
}
