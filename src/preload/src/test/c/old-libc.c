/*
 * Reads the clock for 100 ms, and exits with status 0 if glibc has found no vDSO. It has no start-up code of this
 * machine's libc, so it runs on glibc 2.17.
 */
#include <sys/auxv.h>
#include <unistd.h>

#include "reads.h"

__attribute__((force_align_arg_pointer)) void _start(void) {
    for (int64_t end = read_clock(clock_gettime, CLOCK_MONOTONIC) + 100000000; read_clock(clock_gettime, CLOCK_MONOTONIC) < end;) {
    }
    _exit(getauxval(AT_SYSINFO_EHDR) != 0);
}
