/*
 * faked [OFFSET...]: prints by how many days each way of reading the time differs from the kernel's own answer, which
 * libfaketime does not reach. Given offsets, it sets FAKETIME to each in turn, reads for 60 ms, and prints a line
 * whenever the differences change.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include "reads.h"

#define DAY_SECONDS 86400
#define READING_NANOS 60000000

/* The vDSO and libc's syscall function are both avoided, since some builds of libfaketime replace the latter. */
static int ask_kernel(clockid_t clock, struct timespec *time) {
    long result = SYS_clock_gettime;
    __asm__ volatile("syscall" : "+a"(result) : "D"((long)clock), "S"(time) : "rcx", "r11", "memory");
    return (int)result;
}

static long days_off(clockid_t clock, int64_t seconds) {
    int64_t difference = seconds - read_clock(ask_kernel, clock) / 1000000000;
    return (difference + (difference < 0 ? -DAY_SECONDS : DAY_SECONDS) / 2) / DAY_SECONDS;
}

static void print_if_changed(void) {
    static char last[100];
    struct timespec wall, monotonic;
    struct timeval day;
    clock_gettime(CLOCK_REALTIME, &wall);
    clock_gettime(CLOCK_MONOTONIC, &monotonic);
    gettimeofday(&day, NULL);
    char line[sizeof last];
    snprintf(line, sizeof line, "wall %ld, gettimeofday %ld, monotonic %ld", days_off(CLOCK_REALTIME, wall.tv_sec),
             days_off(CLOCK_REALTIME, day.tv_sec), days_off(CLOCK_MONOTONIC, monotonic.tv_sec));
    if (strcmp(line, last) != 0) {
        puts(strcpy(last, line));
    }
}

int main(int count, char **offsets) {
    for (int i = 0; i < 10; i++) {
        print_if_changed();
    }
    for (int i = 1; i < count; i++) {
        setenv("FAKETIME", offsets[i], 1);
        for (int64_t end = read_clock(ask_kernel, CLOCK_MONOTONIC) + READING_NANOS; read_clock(ask_kernel, CLOCK_MONOTONIC) < end;) {
            print_if_changed();
        }
    }
}
