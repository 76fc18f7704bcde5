/* Times a real read and an estimate. The clocksource's name cannot tell which is faster: kvm-clock may be either. */
#ifndef CLOCKBENCH_COSTS_H
#define CLOCKBENCH_COSTS_H

#include <stdint.h>

#pragma GCC visibility push(hidden)

struct costs {
    int64_t real_nanos;
    int64_t estimate_nanos;
};

#define NO_COSTS ((struct costs){0, 0})

/* Takes as long as about forty real reads. Returns NO_COSTS where estimates cannot be made. */
struct costs measure_costs(void);

#pragma GCC visibility pop
#endif
