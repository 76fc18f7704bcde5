/* What can happen to a thread in the middle of a read. */
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/wait.h>
#include <ucontext.h>

#include "witness.h"

#if defined(__x86_64__)
#define TRAP_FLAG 0x100

static volatile long steps_left;
static volatile int64_t handler_nanos, handler_saw;

static void spin_past_window(void) {
    for (int64_t end = kernel(CLOCK_MONOTONIC) + WINDOW; kernel(CLOCK_MONOTONIC) < end;) {
    }
}

static void on_step(__attribute__((unused)) int signal, __attribute__((unused)) siginfo_t *info, void *context) {
    if (--steps_left > 0) {
        return;
    }
    ((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL] &= ~TRAP_FLAG;
    int64_t frozen = frozen_count;
    frozen_count = 0;
    read_for(handler_nanos);
    handler_saw = read_clock(clock_gettime, CLOCK_MONOTONIC);
    frozen_count = frozen;
}

static __attribute__((noinline)) void set_stepping(bool on) {
    uint64_t flags = __builtin_ia32_readeflags_u64();
    __builtin_ia32_writeeflags_u64(on ? flags | TRAP_FLAG : flags & ~TRAP_FLAG);
}

/*
 * Steps through one read, and after so many instructions reads in a signal handler, for long enough to replace the
 * anchor. The interrupted read's counter stands still, or it would find its reading too slow to publish.
 * Returns whether the read had that many instructions.
 */
static bool interrupt_after(long steps, bool while_anchoring) {
    await_estimates();
    if (while_anchoring) {
        spin_past_window();
    }
    int64_t before = read_clock(clock_gettime, CLOCK_MONOTONIC_COARSE);
    frozen_count = read_counter_ordered();
    handler_nanos = (while_anchoring ? 2 : 18) * WINDOW; /* The longer reuses every slot. */
    steps_left = steps;
    handler_saw = 0;
    set_stepping(true);
    int64_t now = read_clock(clock_gettime, CLOCK_MONOTONIC);
    set_stepping(false);
    frozen_count = 0;
    REQUIRE(now >= before && now <= kernel(CLOCK_MONOTONIC) + WINDOW, "a read interrupted at step %ld was wrong", steps);
    int64_t next = read_clock(clock_gettime, CLOCK_MONOTONIC);
    REQUIRE(next >= now && next >= handler_saw, "time went back after a signal at step %ld", steps);
    return handler_saw != 0;
}

void signals(void) {
    allowed_lead = WINDOW;
    sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_step, .sa_flags = SA_SIGINFO}, NULL);
    for (int while_anchoring = 0; while_anchoring < 2; while_anchoring++) {
        long steps = 1;
        while (interrupt_after(steps, while_anchoring)) {
            steps++;
        }
        printf("interrupted at each of %ld instructions\n", steps);
        REQUIRE(steps > 50, "the read was not stepped through");
    }
}
#else
static void on_alarm(__attribute__((unused)) int signal) {
    read_clock(clock_gettime, CLOCK_MONOTONIC);
}

/* A program cannot step through itself here. */
void signals(void) {
    await_estimates();
    signal(SIGALRM, on_alarm);
    ualarm(300, 300);
    read_for(100 * MILLIS);
    ualarm(0, 0);
}
#endif

/* A child must keep its parent's order, and get the counter's speed whatever the other threads left half done. */
void forks(void) {
    start_readers(2);
    for (int i = 0; i < 60; i++) {
        await_estimates();
        pid_t child = fork();
        if (child == 0) {
            read_for(2 * WINDOW);
            await_estimates();
            _exit(0);
        }
        await_child(child);
    }
    stop_readers();
}

static volatile sig_atomic_t told_to_end;

static void on_term(__attribute__((unused)) int signal) {
    told_to_end = true;
}

void stopped_process(void) {
    await_estimates();
    signal(SIGTERM, on_term);
    pid_t child = fork();
    if (child == 0) {
        start_readers(2);
        while (!told_to_end) {
            await_estimates();
        }
        _exit(0);
    }
    for (int i = 0; i < 12; i++) {
        usleep(20000);
        kill(child, SIGSTOP);
        waitpid(child, NULL, WUNTRACED);
        usleep(50 << i);
        kill(child, SIGCONT);
    }
    kill(child, SIGTERM);
    await_child(child);
}

static void fork_into_namespace(int seconds) {
    REQUIRE(unshare(CLONE_NEWTIME) == 0, "no time namespace can be made");
    int offsets = open("/proc/self/timens_offsets", O_WRONLY);
    REQUIRE(dprintf(offsets, "monotonic %d 0\n", seconds) > 0, "the namespace's offset was refused");
    await_estimates();
    pid_t child = fork();
    if (child == 0) {
        forget_order();
        read_for(10 * MILLIS);
        await_estimates();
        _exit(0);
    }
    await_child(child);
}

/* With no exec, the child has its parent's anchor and mark, and a kernel's clock that has moved. */
void new_namespace(void) {
    fork_into_namespace(1000);
    fork_into_namespace(-1);
}
