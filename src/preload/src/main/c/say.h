/* Writes the library's lines on standard error. A signal handler may be the caller, so stdio cannot be used. */
#ifndef CLOCKBENCH_SAY_H
#define CLOCKBENCH_SAY_H

#include <stdint.h>

/* Each # in the text is replaced by the next of the numbers, which must not be negative. */
__attribute__((visibility("hidden"))) void say(const char *text, const int64_t *numbers);

#endif
