/* The library as a guest in a process that does unusual things. */
#include <dlfcn.h>
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/time.h>

#include "witness.h"

static int64_t before_constructors = -1;

static void read_early(void) {
    before_constructors = read_clock(clock_gettime, CLOCK_MONOTONIC);
}

static void (*const early)(void) __attribute__((section(".preinit_array"), used)) = read_early;

void arguments(void) {
#if defined(__GLIBC__) /* musl has no preinit_array. */
    REQUIRE(before_constructors > 0 && before_constructors <= kernel(CLOCK_MONOTONIC), "an early read was wrong");
#endif
    await_estimates();
    int (*volatile get_day)(struct timeval *, void *) = gettimeofday;
    time_getter *volatile get_time = clock_gettime;
    struct timeval day;
    struct timespec time;
    struct timezone zone = {-1, -1};
    REQUIRE(get_day(NULL, NULL) == 0 && get_day(&day, &zone) == 0, "gettimeofday failed");
    REQUIRE(labs(day.tv_sec - kernel(CLOCK_REALTIME) / SECONDS) < 600, "gettimeofday with a zone gave a wrong time");
#if defined(__GLIBC__)
    REQUIRE(zone.tz_dsttime == 0, "the zone was not filled in");
#endif
    REQUIRE(get_time(CLOCK_MONOTONIC, NULL) == -1 && errno == EFAULT, "a null time was not the kernel's to refuse");
    REQUIRE(get_time(4711, &time) == -1 && errno == EINVAL, "an unknown clock was not refused");
    int64_t before = kernel(CLOCK_BOOTTIME), boot = read_clock(clock_gettime, CLOCK_BOOTTIME);
    REQUIRE(before <= boot && boot <= kernel(CLOCK_BOOTTIME), "another clock was not passed on");
    REQUIRE(!dlsym(RTLD_DEFAULT, "no such name") && dlerror(), "dlsym lost its error");
    REQUIRE(dlsym(RTLD_NEXT, "clockbench_preload_state"), "RTLD_NEXT did not start from the caller");
    char name[16];
    REQUIRE(prctl(PR_SET_NAME, "named") == 0 && prctl(PR_GET_NAME, name) == 0 && !strcmp(name, "named"), "prctl failed");
    REQUIRE(prctl(-1) == -1 && errno == EINVAL, "prctl lost its error");
    errno = EDOM;
    read_for(10 * MILLIS);
    REQUIRE(errno == EDOM, "a read changed errno");
}

void faked_time(void) {
    next_clock_fakes_wall = true;
    for (int64_t end = kernel(CLOCK_MONOTONIC) + 100 * MILLIS; kernel(CLOCK_MONOTONIC) < end;) {
        REQUIRE(read_clock(clock_gettime, CLOCK_REALTIME) < kernel(CLOCK_REALTIME) - 3600 * SECONDS, "the fake was undone");
    }
}

/* With the counter trapped, the witness cannot use the vDSO either. */
static void read_without_counter(int64_t nanos) {
    int64_t last = read_clock(clock_gettime, CLOCK_MONOTONIC);
    for (int64_t end = last + nanos; last < end;) {
        int64_t now = read_clock(clock_gettime, CLOCK_MONOTONIC);
        REQUIRE(now >= last && read_clock(clock_gettime, CLOCK_REALTIME) > 0, "time went back, or a read failed");
        last = now;
    }
    REQUIRE(clockbench_preload_state() == PASSING_ON, "the library does not pass reads on");
}

void trapped_counter(void) {
    await_estimates();
    REQUIRE(prctl(PR_SET_TSC, PR_TSC_SIGSEGV) == 0, "the counter cannot be trapped");
    read_without_counter(600 * MILLIS);
#if !defined(__GLIBC__) /* glibc's loader would not survive it. */
    execl("/proc/self/exe", "witness", "inherited_trap", NULL);
#endif
}

void inherited_trap(void) {
    read_without_counter(100 * MILLIS);
}

static void filter(unsigned on_clock_gettime, unsigned on_others) {
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_exit_group, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clock_gettime, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, on_clock_gettime),
        BPF_STMT(BPF_RET | BPF_K, on_others),
    };
    struct sock_fprog program = {sizeof rules / sizeof *rules, rules};
    REQUIRE(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0,
            "no filter can be set");
}

/* Any system call but clock_gettime kills the process, through the library's start and a later review. */
void sandbox(void) {
    kernel(CLOCK_MONOTONIC);
    filter(SECCOMP_RET_ALLOW, SECCOMP_RET_KILL_PROCESS);
    await_estimates();
    read_for(600 * MILLIS);
    _exit(0);
}

void refused_reads(void) {
    await_estimates();
    filter(SECCOMP_RET_ERRNO | EPERM, SECCOMP_RET_ALLOW);
    usleep(1000);
    struct timespec time;
    REQUIRE(clock_gettime(CLOCK_MONOTONIC, &time) == -1 && errno == EPERM, "the kernel's refusal was not passed on");
    next_clock_is_slow = false;
    check_reads();
}
