#include "nanos.h"

#include "imports.h"

#define TRIES 3

/* Takes a real reading with both coarse clocks, and returns whether all three fell within one tick of the kernel. */
static bool take_reading(bool with_counter, struct reading *reading, struct tick *tick) {
    for (int try = 0; try < TRIES; try++) {
        tick->wall_nanos = coarse_nanos(CLOCK_REALTIME_COARSE);
        tick->monotonic_nanos = coarse_nanos(CLOCK_MONOTONIC_COARSE);
        reading->count_before = with_counter ? (uint64_t)read_counter_ordered() : 0;
        reading->nanos = real_nanos(CLOCK_MONOTONIC);
        reading->count_after = with_counter ? (uint64_t)read_counter_ordered() : 0;
        if (tick->wall_nanos == coarse_nanos(CLOCK_REALTIME_COARSE)) {
            return tick->wall_nanos >= 0 && tick->monotonic_nanos >= 0;
        }
    }
    return false;
}

static int64_t read_and_renew(clockid_t clock) {
    uint64_t state = load_state();
    uint32_t cpu = current_cpu();
    bool counting = mode_of(state) == COUNTING && cpu < MOST_CPUS && may_read_counter();
    int64_t mark_before = load_mark();
    struct reading reading;
    struct tick tick;
    bool of_one_tick = take_reading(counting, &reading, &tick);
    bool on_one_cpu = current_cpu() == cpu;
    if (reading.nanos < 0) {
        return -1;
    }
    int64_t nanos = raise_mark(mark_before, reading.nanos);
    if (counting && of_one_tick && on_one_cpu) {
        offer_anchor(cpu, &reading, tick);
    }
    review_mode(state, reading.nanos);
    if (clock == CLOCK_MONOTONIC) {
        return nanos;
    }
    if (of_one_tick) {
        return nanos + tick.wall_nanos - tick.monotonic_nanos;
    }
    /* The wall clock's offset is unknown, so the kernel's own wall time is given out, and the mark is raised past it. */
    int64_t wall = real_nanos(CLOCK_REALTIME);
    mark_before = load_mark();
    int64_t after = real_nanos(CLOCK_MONOTONIC);
    if (after >= 0) {
        raise_mark(mark_before, after);
    }
    return wall;
}

int64_t kernel_nanos(clockid_t clock) {
    if (mode_of(load_state()) == OFF) {
        return -1;
    }
    int saved_errno = errno;
    int64_t nanos = read_and_renew(clock);
    errno = saved_errno;
    return nanos;
}
