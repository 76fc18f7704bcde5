/*
 * The library replaces dlsym for two reasons. Java 8 and 11 look clock_gettime up in librt, and so would bypass the
 * library. And the java launcher looks up the JVM's entry point, which tells the library that it is in a JVM.
 */
#include <dlfcn.h>
#include <stddef.h>

#include "mode.h"
#include "next.h"
#include "sign.h"
#include "symbols.h"

typedef void *symbol_finder(void *, const char *);

/* This is never inlined, because a variable on our_dlsym's stack could keep the compiler from making its tail call. */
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
    if (name && same_text(name, JVM_ENTRY)) {
        put_up_sign();
    }
    /* Only the JVM gets our function. A later library that asked for libc's and got ours would call us in an endless loop. */
    if (name && same_text(name, "clock_gettime") && mode_of(load_state()) != OFF
        && is_in_file(__builtin_return_address(0), "libjvm.so")) {
        return clock_gettime;
    }
    symbol_finder *next = next_dlsym();
    /* This must be a tail call: the real dlsym takes the meaning of RTLD_NEXT from its return address. */
    return next ? next(handle, name) : NULL;
}
