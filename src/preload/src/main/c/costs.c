#include "costs.h"

#include <stdbool.h>

#include "next.h"

#define BATCHES 4
#define READS 8

static void read_really(void) {
    real_nanos(CLOCK_MONOTONIC);
}

/* The dear parts of an estimate. The fence stands in for the mark, which a trial must not move. */
static void read_as_an_estimate_does(void) {
    coarse_nanos(CLOCK_MONOTONIC_COARSE);
    volatile int64_t count = read_counter_ordered();
    (void)count;
}

/* The fastest batch, since an interrupt only adds. Each includes one real read, for its own timing. */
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
 * Estimates of the wall clock rest on the two coarse clocks, which a library behind us that fakes the time does not
 * reach. A tick or a step in between shows nothing either way.
 */
static bool coarse_clocks_fit(void) {
    int64_t coarse_wall = coarse_nanos(CLOCK_REALTIME_COARSE), coarse = coarse_nanos(CLOCK_MONOTONIC_COARSE);
    int64_t before = real_nanos(CLOCK_MONOTONIC), wall = real_nanos(CLOCK_REALTIME), after = real_nanos(CLOCK_MONOTONIC);
    int64_t between = wall - (coarse_wall - coarse);
    return coarse >= 0 && ((before <= between && between <= after) || coarse_wall != coarse_nanos(CLOCK_REALTIME_COARSE));
}

struct costs measure_costs(void) {
    int64_t real = batch_nanos(read_really) / (READS + 1);
    if (real <= 0 || !coarse_clocks_fit()) {
        return (struct costs){0};
    }
    int64_t estimate = (batch_nanos(read_as_an_estimate_does) - real) / READS;
    return (struct costs){real, estimate > 0 ? estimate : 0};
}
