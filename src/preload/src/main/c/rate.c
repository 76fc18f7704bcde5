#include "rate.h"

#define SHORTEST_SPAN_NANOS 4000000

/* Two spans agree if their rates differ by less than 1 part in 128. */
#define AGREEMENT_PARTS 128

/* The rate is lowered by 1 part in 2,048, or 490 ppm, so that estimates stay behind a clock that NTP slows by as much. */
#define MARGIN_PARTS 2048

/* A span that disagrees with the one before adds 1 to the doubt, up to 32, and one that agrees takes 1 away. */
#define MOST_DOUBT 32

static int doubt;

/* Two threads may lose each other's update, which does no harm. */
static void count_span(bool steady) {
    int old = __atomic_load_n(&doubt, __ATOMIC_RELAXED);
    if (steady ? old > 0 : old < MOST_DOUBT) {
        __atomic_store_n(&doubt, steady ? old - 1 : old + 1, __ATOMIC_RELAXED);
    }
}

bool is_rate_mostly_steady(void) {
    return __atomic_load_n(&doubt, __ATOMIC_RELAXED) <= MOST_DOUBT / 2;
}

bool update_rate(struct rate *rate, const struct reading *reading) {
    if (rate->span_start_nanos == 0) {
        *rate = (struct rate){0, false, reading->count_before, reading->nanos};
        return true;
    }
    uint64_t nanos = (uint64_t)(reading->nanos - rate->span_start_nanos);
    if (nanos < SHORTEST_SPAN_NANOS) {
        return false;
    }
    /* The counts run from before the first reading to after the last, so a delay in either can only lower the rate. */
    int64_t counts = (int64_t)(reading->count_after - rate->span_start_count);
    for (; nanos >> (64 - RATE_SHIFT) != 0; nanos /= 2) {
        counts /= 2;
    }
    uint64_t measured = counts > 0 ? (nanos << RATE_SHIFT) / (uint64_t)counts : 0;
    measured -= measured / MARGIN_PARTS;
    uint64_t last = rate->scaled_nanos_per_count;
    uint64_t difference = measured > last ? measured - last : last - measured;
    *rate = (struct rate){measured, difference < measured / AGREEMENT_PARTS, reading->count_before, reading->nanos};
    /* A CPU's first span has nothing to agree with, and counts against the counter only if that stood still. */
    if (last > 0 || measured == 0) {
        count_span(rate->steady);
    }
    return true;
}
