/* These are the functions that the program would call without this library: libc's, or a later library's. */
#ifndef CLOCKBENCH_NEXT_H
#define CLOCKBENCH_NEXT_H

#include <sys/time.h>

#include "reads.h"

#pragma GCC visibility push(hidden)

/* Exports a function under libc's name. Its name in C differs, since libc's headers rule out null arguments. */
#define REPLACES(name) __asm__(name) __attribute__((visibility("default")))

#define NANOS_PER_SECOND 1000000000

/* These work at any time. If one is called before the constructor, it runs find_next_functions itself. */
extern int (*next_clock_gettime)(clockid_t, struct timespec *);
extern int (*next_gettimeofday)(struct timeval *, void *);
extern int (*next_prctl)(int, long, long, long, long);

/* Every estimate reads a coarse clock. This is the vDSO's function where there is one, which saves libc's wrapper. */
extern int (*coarse_clock_gettime)(clockid_t, struct timespec *);

void find_next_functions(void);

/* Makes a system call without libc, with zero as any sixth argument. On failure it returns -1 and sets errno. */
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
