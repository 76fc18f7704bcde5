#include "rate.h"

#define SHORTEST_SPAN_NANOS 4000000
#define AGREEMENT_PARTS 128

/* The rate is lowered by one such part: 490 ppm, about the most that NTP steers a clock's frequency by. */
#define MARGIN_PARTS 2048

bool update_rate(struct rate *rate, const struct reading *reading) {
    uint64_t nanos = (uint64_t)(reading->nanos - rate->span_start_nanos);
    if (nanos < SHORTEST_SPAN_NANOS) {
        return false;
    }
    /* From before the first reading to after the last: a delay in either can only lower the rate. */
    int64_t counts = (int64_t)(reading->count_after - rate->span_start_count);
    for (; nanos >> (64 - RATE_SHIFT) != 0; nanos /= 2) {
        counts /= 2;
    }
    uint64_t measured = counts > 0 ? (nanos << RATE_SHIFT) / (uint64_t)counts : 0;
    measured -= measured / MARGIN_PARTS;
    uint64_t last = rate->scaled_nanos_per_count;
    uint64_t difference = measured > last ? measured - last : last - measured;
    *rate = (struct rate){measured, difference < measured / AGREEMENT_PARTS, reading->count_before, reading->nanos};
    return true;
}
