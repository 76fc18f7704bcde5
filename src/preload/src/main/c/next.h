/* The functions that this library stands in front of: libc's, or those of a library preloaded after this one. */
#ifndef CLOCKBENCH_NEXT_H
#define CLOCKBENCH_NEXT_H

#include <sys/time.h>

#include "reads.h"

#pragma GCC visibility push(hidden)

/* Exports a function under libc's name. Its name in C differs, since libc's headers rule out null arguments. */
#define REPLACES(name) __asm__(name) __attribute__((visibility("default")))

#define NANOS_PER_SECOND 1000000000

/* Until find_next_functions has run, these make system calls. */
extern int (*next_clock_gettime)(clockid_t, struct timespec *);
extern int (*next_gettimeofday)(struct timeval *, void *);
extern int (*next_prctl)(int, long, long, long, long);

/* The vDSO's own, where there is one. Every estimate reads a coarse clock, and libc's wrapper would only add to it. */
extern int (*coarse_clock_gettime)(clockid_t, struct timespec *);

void find_next_functions(void);

/* A system call that needs nothing of libc. Like libc's, it returns -1 and sets errno. */
long call_kernel(long number, long first, long second, long third, long fourth, long fifth);

/* Returns -1 if the read fails. */
static inline int64_t real_nanos(clockid_t clock) {
    return read_clock(next_clock_gettime, clock);
}

static inline int64_t coarse_nanos(clockid_t coarse_clock) {
    return read_clock(coarse_clock_gettime, coarse_clock);
}

#pragma GCC visibility pop
#endif
