#include "next.h"

#include <sys/syscall.h>

#include "imports.h"
#include "symbols.h"

long call_kernel(long number, long first, long second, long third, long fourth, long fifth) {
#if defined(__x86_64__)
    register long r10 __asm__("r10") = fourth, r8 __asm__("r8") = fifth, r9 __asm__("r9") = 0;
    long result = number;
    __asm__ volatile("syscall"
                     : "+a"(result)
                     : "D"(first), "S"(second), "d"(third), "r"(r10), "r"(r8), "r"(r9)
                     : "rcx", "r11", "memory");
#else
    register long x0 __asm__("x0") = first, x1 __asm__("x1") = second, x2 __asm__("x2") = third;
    register long x3 __asm__("x3") = fourth, x4 __asm__("x4") = fifth, x5 __asm__("x5") = 0, x8 __asm__("x8") = number;
    __asm__ volatile("svc 0" : "+r"(x0) : "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5), "r"(x8) : "memory");
    long result = x0;
#endif
    if (result < 0) {
        errno = (int)-result;
        return -1;
    }
    return result;
}

/* These three stand in where no later object has the function, as in a glibc before 2.17 with no librt loaded. */
static int kernel_clock_gettime(clockid_t clock, struct timespec *time) {
    return (int)call_kernel(SYS_clock_gettime, clock, (long)time, 0, 0, 0);
}

static int kernel_gettimeofday(struct timeval *time, void *zone) {
    return (int)call_kernel(SYS_gettimeofday, (long)time, (long)zone, 0, 0, 0);
}

static int kernel_prctl(int option, long second, long third, long fourth, long fifth) {
    return (int)call_kernel(SYS_prctl, option, second, third, fourth, fifth);
}

/*
 * An allocator, or another library's constructor, may call these three before our constructor has run. They too must
 * reach a later library, or they would get the real time in a process whose time is faked.
 */
static int early_clock_gettime(clockid_t clock, struct timespec *time) {
    find_next_functions();
    return next_clock_gettime(clock, time);
}

static int early_gettimeofday(struct timeval *time, void *zone) {
    find_next_functions();
    return next_gettimeofday(time, zone);
}

static int early_prctl(int option, long second, long third, long fourth, long fifth) {
    find_next_functions();
    return next_prctl(option, second, third, fourth, fifth);
}

int (*next_clock_gettime)(clockid_t, struct timespec *) = early_clock_gettime;
int (*next_gettimeofday)(struct timeval *, void *) = early_gettimeofday;
int (*next_prctl)(int, long, long, long, long) = early_prctl;
int (*coarse_clock_gettime)(clockid_t, struct timespec *) = early_clock_gettime;

void find_next_functions(void) {
    __atomic_store_n(&next_clock_gettime, find_next("clock_gettime") ?: kernel_clock_gettime, __ATOMIC_RELEASE);
    __atomic_store_n(&next_gettimeofday, find_next("gettimeofday") ?: kernel_gettimeofday, __ATOMIC_RELEASE);
    __atomic_store_n(&next_prctl, find_next("prctl") ?: kernel_prctl, __ATOMIC_RELEASE);
    coarse_clock_gettime = find_first(VDSO_CLOCK_GETTIME) ?: next_clock_gettime;
}
