/* What the library is doing, and why. It is told to the program, on the sign, and if asked on standard error. */
#ifndef CLOCKBENCH_STATUS_H
#define CLOCKBENCH_STATUS_H

#include <stdbool.h>

#include "costs.h"

#pragma GCC visibility push(hidden)

/* Other releases read these numbers from the sign, so none may change. PreloadState.java explains each. */
enum status {
    NOT_STARTED = 0,
    OFF_AS_ASKED = 1,
    OFF_FOR_UNKNOWN_WORD = 2,
    DECIDING = 3,
    ASIDE_FOR_NO_GAIN = 4,
    ASIDE_FOR_UNUSABLE_COUNTER = 5,
    ASIDE_FOR_UNSTEADY_COUNTER = 6,
    ASIDE_FOR_EARLIER_LIBRARY = 7,
    ASIDE_FOR_LATER_LIBRARY = 8,
    ANSWERING = 9,
    ANSWERING_AFTER_EARLIER_LIBRARY = 10,
};

/* Makes set_status write each new status on standard error. */
void be_verbose(void);

/* The costs appear in the verbose line, where the status rests on them. */
void set_status(enum status status, struct costs costs);

enum status load_status(void);

#pragma GCC visibility pop
#endif
