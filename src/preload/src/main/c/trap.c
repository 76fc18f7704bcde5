#include "trap.h"

#include <sys/prctl.h>

#include "mode.h"
#include "next.h"

/*
 * A seccomp filter may kill a process for any system call that it did not expect. So we ask once, before the program
 * can set one, and not at all under glibc on x86-64, whose loader has just read the counter itself.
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

/* On both processors, variable arguments travel as fixed ones do. */
int our_prctl(int option, long second, long third, long fourth, long fifth) REPLACES("prctl");

int our_prctl(int option, long second, long third, long fourth, long fifth) {
    if (option == PR_SET_TSC && (int)second != PR_TSC_ENABLE) {
        give_up_counter();
    }
    return next_prctl(option, second, third, fourth, fifth);
}
