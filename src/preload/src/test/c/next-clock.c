/* Preloaded behind the library, this counts the fine reads that reach it, and slows, interrupts or fakes them when asked. */
#include <dlfcn.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

_Atomic int next_clock_is_slow, next_clock_is_interrupted, next_clock_fakes_wall;
__thread long next_clock_reads __attribute__((tls_model("initial-exec")));

int clock_gettime(clockid_t clock, struct timespec *time) {
    static int (*_Atomic real)(clockid_t, struct timespec *);
    if (clock == CLOCK_MONOTONIC || clock == CLOCK_REALTIME) {
        next_clock_reads++;
        if (next_clock_is_slow) {
            int result = (int)syscall(SYS_clock_gettime, clock, time);
            if (next_clock_is_interrupted && next_clock_reads % 3 == 0) {
                usleep(50);
            }
            if (next_clock_fakes_wall && clock == CLOCK_REALTIME) {
                time->tv_sec -= 86400;
            }
            return result;
        }
    }
    if (!real) {
        /* This passes through the library's dlsym. If RTLD_NEXT were then taken from there, we would find ourselves. */
        real = dlsym(RTLD_NEXT, "clock_gettime");
    }
    return real(clock, time);
}
