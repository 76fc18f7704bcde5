/* A dynamic program that loads no libc, as Go's position-independent ones are. It only exits with status 0. */
#include <sys/syscall.h>

void _start(void) {
#if defined(__x86_64__)
    __asm__ volatile("syscall" : : "a"(SYS_exit), "D"(0));
#else
    __asm__ volatile("mov x8, %0; mov x0, 0; svc 0" : : "i"(SYS_exit));
#endif
}
