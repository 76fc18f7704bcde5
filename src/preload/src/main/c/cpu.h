/*
 * Tells which CPU the calling thread is on, with no system call.
 *
 * The usual reason for a slow clock is that the kernel found the CPUs' counters to differ, sometimes by hundreds of
 * microseconds. So a count is only ever compared with an earlier count of the same CPU.
 */
#ifndef CLOCKBENCH_CPU_H
#define CLOCKBENCH_CPU_H

#include <stddef.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

/* A thread on a CPU with this number or a higher one always reads the real clock. */
#define MOST_CPUS 1024
#define UNKNOWN_CPU MOST_CPUS

/*
 * From glibc 2.35, the kernel keeps the CPU's number in each thread's own storage (rseq), this many bytes from the
 * thread pointer. It is zero under any other libc.
 */
extern ptrdiff_t cpu_number_offset;

/* Chooses how current_cpu learns the number. The constructor calls it once. */
void find_cpu_source(void);

/* Learns the number where there is no rseq. It takes a few nanoseconds more. */
uint32_t ask_for_cpu(void);

static inline uint32_t current_cpu(void) {
    if (cpu_number_offset == 0) {
        return ask_for_cpu();
    }
#if defined(__x86_64__)
    uint32_t cpu;
    __asm__ volatile("movl %%fs:(%1), %0" : "=r"(cpu) : "r"(cpu_number_offset));
    return cpu;
#else
    return *(volatile uint32_t *)((char *)__builtin_thread_pointer() + cpu_number_offset);
#endif
}

#pragma GCC visibility pop
#endif
