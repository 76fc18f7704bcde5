/* Natives of clockbench.probe.Kernel, where each is documented. */
#define _GNU_SOURCE
#include <errno.h>
#include <jni.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <sched.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/timex.h>
#include <sys/wait.h>
#include <unistd.h>

#include "reads.h"

static int64_t read_clock_in_kernel(int32_t clock) {
    struct timespec now;
    return syscall(SYS_clock_gettime, clock, &now) == 0 ? to_nanos(&now) : -1;
}

JNIEXPORT jlong JNICALL Java_clockbench_probe_Kernel_nothing(STATIC_NATIVE) {
    return 0;
}

JNIEXPORT jlong JNICALL JavaCritical_clockbench_probe_Kernel_nothing(void) {
    return 0;
}

JNIEXPORT jlong JNICALL Java_clockbench_probe_Kernel_nothingAddress(STATIC_NATIVE) {
    return (jlong)(intptr_t)JavaCritical_clockbench_probe_Kernel_nothing;
}

JNIEXPORT jlong JNICALL Java_clockbench_probe_Kernel_unorderedCounter(STATIC_NATIVE) {
    return read_counter();
}

JNIEXPORT jlong JNICALL JavaCritical_clockbench_probe_Kernel_unorderedCounter(void) {
    return read_counter();
}

JNIEXPORT jlong JNICALL Java_clockbench_probe_Kernel_unorderedCounterAddress(STATIC_NATIVE) {
    return (jlong)(intptr_t)JavaCritical_clockbench_probe_Kernel_unorderedCounter;
}

JNIEXPORT jlong JNICALL Java_clockbench_probe_Kernel_libcNanos(STATIC_NATIVE, jint clock) {
    return read_clock(clock_gettime, clock);
}

JNIEXPORT jlong JNICALL Java_clockbench_probe_Kernel_syscallNanos(STATIC_NATIVE, jint clock) {
    return read_clock_in_kernel(clock);
}

JNIEXPORT jlong JNICALL Java_clockbench_probe_Kernel_counter(STATIC_NATIVE) {
    return read_counter_ordered();
}

JNIEXPORT jlong JNICALL Java_clockbench_probe_Kernel_counterHertz(STATIC_NATIVE) {
    int64_t hertz = 0;
#if defined(__aarch64__)
    __asm__("mrs %0, cntfrq_el0" : "=r"(hertz));
#endif
    return hertz;
}

JNIEXPORT jboolean JNICALL Java_clockbench_probe_Kernel_mayRunOn(STATIC_NATIVE, jint cpu) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 && CPU_ISSET(cpu, &allowed);
}

JNIEXPORT jboolean JNICALL Java_clockbench_probe_Kernel_pinTo(STATIC_NATIVE, jint cpu) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(cpu, &one);
    return sched_setaffinity(0, sizeof one, &one) == 0;
}

struct trial {
    jint clock;
    jint reads;
    jint system_calls;
};

/* A filter cannot be removed, and a Java thread reads the clock on its way out: hence a thread of our own. */
static void *count_under_filter(void *argument) {
    struct trial *trial = argument;
    struct sock_filter fail_clock_gettime[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clock_gettime, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog program = {sizeof fail_clock_gettime / sizeof *fail_clock_gettime, fail_clock_gettime};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0) {
        return NULL;
    }
    if (read_clock_in_kernel(trial->clock) != -1) {
        return NULL; /* A sandbox accepted the filter and does not apply it. */
    }
    trial->system_calls = 0;
    for (jint i = 0; i < trial->reads; i++) {
        trial->system_calls += read_clock(clock_gettime, trial->clock) == -1;
    }
    return NULL;
}

JNIEXPORT jint JNICALL Java_clockbench_probe_Kernel_countSystemCalls(STATIC_NATIVE, jint clock, jint reads) {
    struct trial trial = {clock, reads, -1};
    pthread_t thread;
    if (pthread_create(&thread, NULL, count_under_filter, &trial) == 0) {
        pthread_join(thread, NULL);
    }
    return trial.system_calls;
}

/* The kernel's maximum error stops here, in microseconds, when no daemon renews it. */
#define ERROR_LIMIT 16000000

/* The tick is in microseconds, at the 100 Hz that user space sees. chrony moves it for what freq cannot hold. */
#define NOMINAL_TICK 10000
#define FREQ_PER_TICK (100 * 65536L)

/* With no mode set, adjtimex changes nothing. */
static jlong read_ntp_state(void) {
    struct timex ntp = {.modes = 0};
    if (syscall(SYS_adjtimex, &ntp) < 0) {
        return INT64_MIN;
    }
    jlong correction = ntp.freq + (ntp.tick - NOMINAL_TICK) * FREQ_PER_TICK;
    return 2 * correction + (!(ntp.status & STA_UNSYNC) && ntp.maxerror < ERROR_LIMIT);
}

/* A filter may answer by killing the caller, as systemd's do: under one, a child process asks. */
JNIEXPORT jlong JNICALL Java_clockbench_probe_Kernel_ntpState(STATIC_NATIVE) {
    if (prctl(PR_GET_SECCOMP) != SECCOMP_MODE_FILTER) {
        return read_ntp_state();
    }
    jlong *answer = mmap(NULL, sizeof *answer, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (answer == MAP_FAILED) {
        return INT64_MIN;
    }
    *answer = INT64_MIN;
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_DUMPABLE, 0);
        *answer = read_ntp_state();
        _exit(0);
    }
    if (child > 0) {
        waitpid(child, NULL, 0);
    }
    jlong state = *answer;
    munmap(answer, sizeof *answer);
    return state;
}
