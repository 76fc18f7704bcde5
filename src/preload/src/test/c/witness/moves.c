/* A thread that moves between two CPUs whose counters differ. The library must be one built with bent-counter.h. */
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include "witness.h"

#define TRIES 50000
#define LENGTH (30 * MICROS)

static void move_to(int cpu) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(cpu, &one);
    REQUIRE(sched_setaffinity(0, sizeof one, &one) == 0, "CPU %d is not ours", cpu);
}

static void work(void) {
    for (int64_t end = kernel(CLOCK_MONOTONIC) + LENGTH; kernel(CLOCK_MONOTONIC) < end;) {
    }
}

/* The tries take it in turn to sleep and to work, and to start on each CPU. The move is part of the 30 µs or more. */
void moves_between_cpus(void) {
    bend(0, 100, 200 * MICROS);
    prctl(PR_SET_TIMERSLACK, 1);
    setpriority(PRIO_PROCESS, 0, -20); /* On a busy machine, each move would otherwise wait for milliseconds. */
    await_estimates();
    long estimated = 0;
    int64_t shortest[2] = {SECONDS, SECONDS};
    for (int try = 0; try < 2 * TRIES; try++) {
        bool sleeps = try / 2 % 2;
        long real_reads = next_clock_reads;
        int64_t start = read_clock(clock_gettime, CLOCK_MONOTONIC);
        move_to(try % 2);
        sleeps ? (void)nanosleep(&(struct timespec){0, LENGTH}, NULL) : work();
        int64_t length = read_clock(clock_gettime, CLOCK_MONOTONIC) - start;
        estimated += real_reads == next_clock_reads;
        shortest[sleeps] = length < shortest[sleeps] ? length : shortest[sleeps];
    }
    printf("the shortest work of 30 us took %ld ns, and sleep %ld ns; %ld of %d tries had no real read\n",
           shortest[0], shortest[1], estimated, 2 * TRIES);
    REQUIRE(shortest[1] >= LENGTH - 2 * MICROS, "a sleep seemed to end early");
    REQUIRE(shortest[0] >= LENGTH - 2 * MICROS, "work seemed shorter than it was");
    REQUIRE(estimated > TRIES / 100, "too few tries were answered from the counter");
}
