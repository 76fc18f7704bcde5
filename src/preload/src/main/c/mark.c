#include "mark.h"

/* Far more than any estimate can be ahead, which is one window. */
#define LONGEST_HOLD_NANOS 10000000

struct mark mark;

int64_t raise_mark(int64_t mark_before, int64_t nanos) {
    int64_t seen = mark_before;
    /*
     * The kernel's own clock went back: the process is in another time namespace, or was restored on another machine.
     * To hold the mark would stop its time, perhaps for weeks.
     */
    if (seen - nanos > LONGEST_HOLD_NANOS) {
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
