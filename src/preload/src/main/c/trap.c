#include "trap.h"

#include <sys/prctl.h>
#include <sys/syscall.h>

#include "mode.h"
#include "next.h"
#include "symbols.h"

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
    call_kernel(SYS_prctl, PR_GET_TSC, (long)&setting, 0, 0, 0);
    if (setting != PR_TSC_ENABLE) {
        give_up_counter();
    }
}

static int (*next_prctl)(int, ...);

static __attribute__((constructor)) void find_next_prctl(void) {
    __atomic_store_n(&next_prctl, find_next("prctl"), __ATOMIC_RELAXED);
}

/* On both processors, variable arguments travel as fixed ones do. */
int our_prctl(int option, long second, long third, long fourth, long fifth) REPLACES("prctl");

int our_prctl(int option, long second, long third, long fourth, long fifth) {
    if (option == PR_SET_TSC && (int)second != PR_TSC_ENABLE) {
        give_up_counter();
    }
    int (*next)(int, ...) = __atomic_load_n(&next_prctl, __ATOMIC_RELAXED);
    return next ? next(option, second, third, fourth, fifth)
                : (int)call_kernel(SYS_prctl, option, second, third, fourth, fifth);
}
