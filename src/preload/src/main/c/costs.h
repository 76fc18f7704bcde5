/* What a read costs here and now, each way. No name of a clocksource tells that. */
#ifndef CLOCKBENCH_COSTS_H
#define CLOCKBENCH_COSTS_H

#include <stdint.h>

#pragma GCC visibility push(hidden)

/* Both are zero where estimates cannot be made. */
struct costs {
    int64_t real_nanos;
    int64_t estimate_nanos;
};

/* Takes as long as about forty real reads. */
struct costs measure_costs(void);

#pragma GCC visibility pop
#endif
