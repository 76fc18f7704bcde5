/* Lines on standard error. They may be written from a signal handler, so stdio is of no use. */
#ifndef CLOCKBENCH_SAY_H
#define CLOCKBENCH_SAY_H

#include <stdbool.h>

#include "costs.h"

#pragma GCC visibility push(hidden)

void say(const char *text);

void say_mode(bool counting, struct costs costs);

#pragma GCC visibility pop
#endif
