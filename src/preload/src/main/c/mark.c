#include "mark.h"

/* An estimate is at most 250 µs ahead of the kernel, so a mark that is 10 ms ahead has another cause. */
#define MOST_LEAD_NANOS 10000000

struct mark mark;

int64_t raise_mark(int64_t mark_before, int64_t nanos) {
    int64_t seen = mark_before;
    /*
     * The kernel's own clock went back: the process is in another time namespace, or was restored on another machine.
     * The mark follows it back, since the process's time would otherwise stand still, perhaps for weeks.
     */
    if (seen - nanos > MOST_LEAD_NANOS) {
        __atomic_compare_exchange_n(&mark.nanos, &seen, nanos, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
        return nanos;
    }
    while (nanos > seen) {
        if (__atomic_compare_exchange_n(&mark.nanos, &seen, nanos, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) {
            return nanos;
        }
    }
    return seen;
}
