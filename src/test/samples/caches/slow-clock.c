/* Preloaded, this makes each fine read a system call and leaves the coarse ones cheap, as a slow clocksource does. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

int clock_gettime(clockid_t clock, struct timespec *time) {
    static int (*real)(clockid_t, struct timespec *);
    if (clock != CLOCK_REALTIME_COARSE && clock != CLOCK_MONOTONIC_COARSE) {
        return (int)syscall(SYS_clock_gettime, clock, time);
    }
    if (!real) {
        real = dlsym(RTLD_NEXT, "clock_gettime");
    }
    return real(clock, time);
}

int gettimeofday(struct timeval *time, void *zone) {
    return (int)syscall(SYS_gettimeofday, time, zone);
}
