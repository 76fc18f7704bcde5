/* Java 8 and 11 fetch clock_gettime from librt's handle, which would pass us by. */
#include <dlfcn.h>
#include <stddef.h>

#include "mode.h"
#include "next.h"
#include "symbols.h"

typedef void *symbol_finder(void *, const char *);

/* Out of line, so that nothing on our_dlsym's stack stands in the way of its tail call. */
static __attribute__((noinline)) symbol_finder *next_dlsym(void) {
    static symbol_finder *next;
    symbol_finder *found = __atomic_load_n(&next, __ATOMIC_RELAXED);
    if (!found) {
        found = find_next("dlsym");
        __atomic_store_n(&next, found, __ATOMIC_RELAXED);
    }
    return found;
}

void *our_dlsym(void *handle, const char *name) REPLACES("dlsym");

void *our_dlsym(void *handle, const char *name) {
    /* Only the JVM is answered. A library behind us that asked libc for the real function would call us for ever. */
    if (name && same_text(name, "clock_gettime") && mode_of(load_state()) != OFF
        && is_in_file(__builtin_return_address(0), "libjvm.so")) {
        return clock_gettime;
    }
    symbol_finder *next = next_dlsym();
    /* This must be a tail call: the real dlsym takes the meaning of RTLD_NEXT from its return address. */
    return next ? next(handle, name) : NULL;
}
