/*
 * speed LIBRARY: what the library adds where it stands aside. Run it with that library in LD_PRELOAD, on a fast clock.
 * Both sides are timed by turns, and each figure is a median.
 */
#include <dlfcn.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <sys/wait.h>

#include "reads.h"

#define TURNS 501
#define READS 20000

typedef int day_getter(struct timeval *, void *);

static time_getter *real_clock;

static double time_reads(void *function, clockid_t clock) {
    struct timespec time;
    int64_t start = read_clock(real_clock, CLOCK_MONOTONIC);
    for (int i = 0; i < READS; i++) {
        ((time_getter *)function)(clock, &time);
    }
    return (double)(read_clock(real_clock, CLOCK_MONOTONIC) - start) / READS;
}

static double time_days(void *function, __attribute__((unused)) clockid_t clock) {
    struct timeval time;
    int64_t start = read_clock(real_clock, CLOCK_MONOTONIC);
    for (int i = 0; i < READS; i++) {
        ((day_getter *)function)(&time, NULL);
    }
    return (double)(read_clock(real_clock, CLOCK_MONOTONIC) - start) / READS;
}

/* date reads the clock, so its start includes the library's first review. */
static double time_start(void *environment, __attribute__((unused)) clockid_t clock) {
    pid_t child;
    int64_t start = read_clock(real_clock, CLOCK_MONOTONIC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, "/dev/null", 1, 0);
    if (posix_spawn(&child, "/bin/date", &actions, NULL, (char *[]){"date", NULL}, environment) != 0) {
        abort();
    }
    waitpid(child, NULL, 0);
    posix_spawn_file_actions_destroy(&actions);
    return (double)(read_clock(real_clock, CLOCK_MONOTONIC) - start);
}

static int by_value(const void *one, const void *other) {
    return (*(const double *)one > *(const double *)other) - (*(const double *)one < *(const double *)other);
}

static void compare(const char *what, double (*time)(void *, clockid_t), clockid_t clock, void *without, void *with) {
    static double bare[TURNS], added[TURNS];
    for (int turn = 0; turn < TURNS; turn++) {
        bare[turn] = time(without, clock);
        added[turn] = time(with, clock) - bare[turn];
    }
    qsort(bare, TURNS, sizeof *bare, by_value);
    qsort(added, TURNS, sizeof *added, by_value);
    printf("%-24s %10.1f ns without, %+10.1f ns with the library\n", what, bare[TURNS / 2], added[TURNS / 2]);
}

int main(int count, char **arguments) {
    void *libc = dlopen("libc.so.6", RTLD_LAZY);
    real_clock = dlsym(libc, "clock_gettime");
    char *preload;
    if (count != 2 || real_clock == clock_gettime || asprintf(&preload, "LD_PRELOAD=%s", arguments[1]) < 0) {
        fputs("usage: LD_PRELOAD=LIBRARY speed LIBRARY\n", stderr);
        return 2;
    }
    compare("CLOCK_MONOTONIC", time_reads, CLOCK_MONOTONIC, real_clock, clock_gettime);
    compare("CLOCK_REALTIME", time_reads, CLOCK_REALTIME, real_clock, clock_gettime);
    compare("CLOCK_MONOTONIC_COARSE", time_reads, CLOCK_MONOTONIC_COARSE, real_clock, clock_gettime);
    compare("gettimeofday", time_days, 0, dlsym(libc, "gettimeofday"), gettimeofday);
    compare("start of a process", time_start, 0, (char *[]){NULL}, (char *[]){preload, NULL});
}
