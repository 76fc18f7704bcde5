#include "trap.h"

#include <sys/prctl.h>

#include "mode.h"
#include "next.h"

/*
 * A seccomp filter may kill a process for any system call that it did not expect. So this asks the kernel only once,
 * before the program can set a filter. Under glibc on x86-64 it need not ask: the loader has just read the counter.
 */
void check_for_inherited_trap(void) {
#if defined(__x86_64__)
    extern const char *gnu_get_libc_version(void) __attribute__((weak));
    if (gnu_get_libc_version) {
        return;
    }
#endif
    int setting = PR_TSC_ENABLE;
    next_prctl(PR_GET_TSC, (long)&setting, 0, 0, 0);
    if (setting != PR_TSC_ENABLE) {
        give_up_counter();
    }
}

/* libc's prctl takes variable arguments. Both processors pass those in the same registers as these fixed ones. */
int our_prctl(int option, long second, long third, long fourth, long fifth) REPLACES("prctl");

int our_prctl(int option, long second, long third, long fourth, long fifth) {
    if (option == PR_SET_TSC && (int)second != PR_TSC_ENABLE) {
        give_up_counter();
    }
    return next_prctl(option, second, third, fourth, fifth);
}
