#include "costs.h"

#include <stdbool.h>

#include "cpu.h"
#include "next.h"

#define BATCHES 4
#define READS 8
#define TRIES 3

static void read_really(void) {
    real_nanos(CLOCK_MONOTONIC);
}

/* Does the slow parts of an estimate. A trial must not move the mark, so the counter's fence stands in for that cost. */
static void read_as_an_estimate_does(void) {
    current_cpu();
    coarse_nanos(CLOCK_MONOTONIC_COARSE);
    volatile int64_t count = read_counter_ordered();
    current_cpu();
    (void)count;
}

/* Returns the time of the fastest batch, since an interrupt can only add time. It includes one real read, which times it. */
static int64_t batch_nanos(void (*read)(void)) {
    int64_t fastest = INT64_MAX;
    for (int batch = 0; batch < BATCHES; batch++) {
        int64_t start = real_nanos(CLOCK_MONOTONIC);
        for (int i = 0; i < READS; i++) {
            read();
        }
        int64_t nanos = real_nanos(CLOCK_MONOTONIC) - start;
        fastest = nanos < fastest ? nanos : fastest;
    }
    return fastest;
}

/*
 * Tells whether the real wall and monotonic clocks differ by as much as the two coarse clocks do, which every estimate
 * of the wall clock assumes. They do not when this library is forced to answer in front of one that fakes the time.
 */
static bool coarse_clocks_fit(void) {
    for (int try = 0; try < TRIES; try++) {
        int64_t coarse_wall = coarse_nanos(CLOCK_REALTIME_COARSE), coarse = coarse_nanos(CLOCK_MONOTONIC_COARSE);
        int64_t before = real_nanos(CLOCK_MONOTONIC), wall = real_nanos(CLOCK_REALTIME), after = real_nanos(CLOCK_MONOTONIC);
        int64_t between = wall - (coarse_wall - coarse);
        /* A tick or a step among those readings spoils the comparison, so it is made again. */
        if (coarse_wall == coarse_nanos(CLOCK_REALTIME_COARSE)) {
            return coarse >= 0 && before <= between && between <= after;
        }
    }
    return false;
}

struct costs measure_costs(void) {
    int64_t real = batch_nanos(read_really) / (READS + 1);
    if (real <= 0 || current_cpu() >= MOST_CPUS || !coarse_clocks_fit()) {
        return NO_COSTS;
    }
    int64_t estimate = (batch_nanos(read_as_an_estimate_does) - real) / READS;
    return (struct costs){real, estimate > 0 ? estimate : 0};
}
