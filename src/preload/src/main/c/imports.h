/*
 * This lists all that the library takes from libc. Each symbol is weak, because a program may be dynamic and yet load no libc, as Go's
 * position-independent ones are, and the loader would refuse to start it for a missing symbol.
 */
#ifndef CLOCKBENCH_IMPORTS_H
#define CLOCKBENCH_IMPORTS_H

#include <errno.h>
#include <link.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>
#include <unistd.h>

extern struct r_debug *_dl_debug_addr; /* This is musl's counterpart of glibc's _r_debug. */
extern const ptrdiff_t __rseq_offset;  /* glibc has these two from 2.35. */
extern const unsigned int __rseq_size;

#pragma weak __errno_location
#pragma weak __rseq_offset
#pragma weak __rseq_size
#pragma weak _dl_debug_addr
#pragma weak _r_debug
#pragma weak environ
#pragma weak strcspn
#pragma weak strlen
#pragma weak strncasecmp
#pragma weak strncmp
#pragma weak strspn

static inline bool has_libc(void) {
    return __errno_location != NULL;
}

#endif
