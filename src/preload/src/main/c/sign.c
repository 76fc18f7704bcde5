#include "sign.h"

#include <sys/mman.h>
#include <sys/syscall.h>

#include "imports.h"
#include "next.h"
#include "status.h"

/* A unit is the largest page that either processor has. PreloadState.java has the same two numbers. */
#define UNIT_BYTES 65536L
#define UNITS 16

static long address;
static enum status shown = NOT_STARTED;

static bool protect(int first_unit, int units, int protection) {
    return call_kernel(SYS_mprotect, address + first_unit * UNIT_BYTES, units * UNIT_BYTES, protection, 0, 0) == 0;
}

/* The first call widens the gap and the second narrows it, so a reader sees either the old status or the new. */
static bool show(enum status status) {
    return protect(1, (int)status, PROT_NONE) && protect(1 + (int)status, UNITS - 1 - (int)status, PROT_WRITE);
}

void update_sign(void) {
    /* A thread that finds another at work leaves it to that one, which looks at the status again when it is done. */
    static bool busy;
    bool works = __atomic_load_n(&address, __ATOMIC_SEQ_CST) != 0;
    while (works && load_status() != __atomic_load_n(&shown, __ATOMIC_SEQ_CST)
           && !__atomic_exchange_n(&busy, true, __ATOMIC_SEQ_CST)) {
        enum status status = load_status();
        works = show(status);
        __atomic_store_n(&shown, works ? status : NOT_STARTED, __ATOMIC_SEQ_CST);
        __atomic_store_n(&busy, false, __ATOMIC_SEQ_CST);
    }
}

void put_up_sign(void) {
    static bool tried;
    if (__atomic_exchange_n(&tried, true, __ATOMIC_RELAXED)) {
        return;
    }
    int saved_errno = errno;
    long mapped = call_kernel(SYS_mmap, 0, UNITS * UNIT_BYTES, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1);
    if (mapped != -1) {
        __atomic_store_n(&address, mapped, __ATOMIC_SEQ_CST);
        update_sign();
    }
    errno = saved_errno;
}
