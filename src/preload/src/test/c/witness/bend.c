/* The counter as a library built with bent-counter.h sees it, and the faults of a counter. */
#include <sched.h>

#include "witness.h"

#define ROUNDS 6

struct shape {
    int64_t real_start, bent_start, odd_cpu_counts;
    int percent_of_rate;
};

static const struct shape *_Atomic shape = &(struct shape){.percent_of_rate = 100};
__thread int64_t frozen_count;

static int64_t along(const struct shape *line, int64_t count) {
    return line->bent_start + (int64_t)((__int128)(count - line->real_start) * line->percent_of_rate / 100);
}

int64_t bend_counter(int64_t count) {
    const struct shape *now = shape;
    return frozen_count ?: along(now, count) + (now->odd_cpu_counts && sched_getcpu() % 2 ? now->odd_cpu_counts : 0);
}

static int64_t to_counts(int64_t nanos) {
    static double counts_per_nano;
    if (counts_per_nano == 0) {
        int64_t start = kernel(CLOCK_MONOTONIC), first = read_counter_ordered();
        usleep(20000);
        counts_per_nano = (double)(read_counter_ordered() - first) / (double)(kernel(CLOCK_MONOTONIC) - start);
    }
    return (int64_t)((double)nanos * counts_per_nano);
}

/* A reader may hold the old shape for any time, so none is freed. */
void bend(int64_t jump_nanos, int percent_of_rate, int64_t odd_cpu_nanos) {
    struct shape *next = malloc(sizeof *next);
    int64_t jump = to_counts(jump_nanos), count = read_counter_ordered();
    *next = (struct shape){count, along(shape, count) + jump, to_counts(odd_cpu_nanos), percent_of_rate};
    shape = next;
}

/* Each fault strikes while the library trusts the counter, and it must come to trust it again. */
static void suffer(int64_t jump_nanos, int percent_of_rate, int64_t odd_cpu_nanos) {
    allowed_lead = WINDOW;
    start_readers(2);
    for (int round = 0; round < ROUNDS; round++) {
        read_for(10 * MILLIS);
        await_estimates();
        bend(jump_nanos, percent_of_rate, odd_cpu_nanos);
        read_for(15 * MILLIS);
        bend(0, 100, 0);
    }
    await_estimates();
    stop_readers();
}

/* A jump of less than a window is the harder kind: nothing shows it until the next anchor. */
void jumps(void) {
    suffer(SECONDS, 100, 0);
    suffer(-SECONDS, 100, 0);
    suffer(2 * WINDOW, 100, 0);
    suffer(100 * MICROS, 100, 0);
    suffer(-100 * MICROS, 100, 0);
}

void stops(void) {
    suffer(0, 0, 0);
}

static void settle_at_rate(int percent) {
    allowed_lead = WINDOW;
    bend(0, percent, 0);
    for (int span = 0; span < 4; span++) {
        read_for(5 * MILLIS);
    }
    await_estimates();
    allowed_lead = SOUND_LEAD;
    read_for(20 * MILLIS);
}

void rates(void) {
    suffer(0, 110, 0);
    suffer(0, 90, 0);
    settle_at_rate(110);
    settle_at_rate(100);
}

void cpus_differ(void) {
    suffer(0, 100, SECONDS);
    suffer(0, 100, 100 * MICROS);
}

/* While the rate keeps changing, every read is a real one, so the library must not say that it answers. */
void unsteady_rate(void) {
    allowed_lead = WINDOW;
    await_estimates();
    for (int change = 0; clockbench_preload_state() == ANSWERING; change++) {
        REQUIRE(change < 2000, "the library still says that it answers");
        bend(0, 50 + change * 37 % 100, 0);
        read_for(4 * MILLIS);
    }
    bend(0, 100, 0);
    await_estimates();
}
