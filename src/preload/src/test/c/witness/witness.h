/*
 * A program that judges the library from inside a process. It asserts on order, and on error against the kernel's
 * readings on either side, so a busy machine can delay it but cannot fail it.
 */
#ifndef WITNESS_H
#define WITNESS_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "reads.h"

#define MICROS 1000L
#define MILLIS 1000000L
#define SECONDS 1000000000L

/* The most that a reading may be ahead: on a sound counter, and on any. */
#define SOUND_LEAD (1 * MICROS)
#define WINDOW (250 * MICROS)

#define REQUIRE(condition, ...) \
    do { \
        if (!(condition)) { \
            dprintf(STDERR_FILENO, __VA_ARGS__); \
            dprintf(STDERR_FILENO, " (%s, line %d)\n", __FILE__, __LINE__); \
            _exit(1); \
        } \
    } while (0)

/* The library's, and next-clock.c's. */
enum state { OFF, PASSING_ON, ANSWERING };
extern int clockbench_preload_state(void) __attribute__((weak));
extern _Atomic int next_clock_is_slow, next_clock_is_interrupted, next_clock_fakes_wall;
extern __thread long next_clock_reads;

/* check.c */
extern _Atomic int64_t allowed_lead;
extern _Atomic long wall_steps; /* Odd during a step. */
int64_t kernel(clockid_t clock);
int64_t check_reads(void);
void forget_order(void);
void read_for(int64_t nanos);
void await_estimates(void);
void await_state(enum state wanted);
void start_readers(int count);
void stop_readers(void);
void await_child(pid_t child);

/* bend.c */
void bend(int64_t jump_nanos, int percent_of_rate, int64_t odd_cpu_nanos);
extern __thread int64_t frozen_count; /* If not zero, this thread's counter. */

/* The scenarios. */
void agreement(void), interrupted_reads(void), timed_waits(void), slow_and_fast(void), standing_aside(void);
void jumps(void), stops(void), rates(void), cpus_differ(void), moves_between_cpus(void), unsteady_rate(void);
void signals(void), forks(void), stopped_process(void), new_namespace(void);
void arguments(void), faked_time(void);
void trapped_counter(void), inherited_trap(void), sandbox(void), refused_reads(void);
void wall_step(void), slews(void), switches(void);

#endif
