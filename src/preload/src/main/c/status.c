#include "status.h"

#include "mode.h"
#include "say.h"
#include "sign.h"

static const char *const lines[] = {
    [OFF_AS_ASKED] = "off, as CLOCKBENCH_PRELOAD asks",
    [OFF_FOR_UNKNOWN_WORD] = "off, since CLOCKBENCH_PRELOAD has an unknown word; it takes off, force and verbose, joined by commas",
    [ASIDE_FOR_NO_GAIN] = "standing aside: a read takes # ns, and would take about # ns from the CPU's counter",
    [ASIDE_FOR_UNUSABLE_COUNTER] = "standing aside: the CPU's counter cannot be used, or the real clocks cannot be followed",
    [ASIDE_FOR_UNSTEADY_COUNTER] = "standing aside: the CPU's counter does not run at a steady rate",
    [ASIDE_FOR_EARLIER_LIBRARY] = "standing aside: a library before this one answers reads of the time",
    [ASIDE_FOR_LATER_LIBRARY] = "standing aside: a library after this one answers reads of the time, and may change it",
    [ANSWERING] = "answering from the CPU's counter: a read takes # ns without it, about # ns with it",
    [ANSWERING_AFTER_EARLIER_LIBRARY] = "answering from the CPU's counter, but only the reads that an earlier library passes on",
};

static enum status current = NOT_STARTED;
static bool verbose;

void be_verbose(void) {
    verbose = true;
}

enum status load_status(void) {
    return __atomic_load_n(&current, __ATOMIC_SEQ_CST);
}

void set_status(enum status status, struct costs costs) {
    static enum status last_said = NOT_STARTED;
    __atomic_store_n(&current, status, __ATOMIC_SEQ_CST);
    update_sign();
    /* A mistyped setting is told even without verbose, since it switches the library off. */
    bool wanted = lines[status] && (verbose || status == OFF_FOR_UNKNOWN_WORD);
    if (wanted && __atomic_exchange_n(&last_said, status, __ATOMIC_RELAXED) != status) {
        say(lines[status], (int64_t[]){costs.real_nanos, costs.estimate_nanos});
    }
}

/* A program may call this. It returns 0 if the library is off, 1 if it passes reads on, and 2 if it answers them. */
__attribute__((visibility("default"))) int clockbench_preload_state(void) {
    enum status status = load_status();
    return status < DECIDING ? 0 : status >= ANSWERING && may_read_counter() ? 2 : 1;
}
