/* The constructor reads CLOCKBENCH_PRELOAD, and decides whether the library may answer. Earlier reads are passed on. */
#include "cpu.h"
#include "imports.h"
#include "mode.h"
#include "next.h"
#include "sign.h"
#include "status.h"
#include "symbols.h"
#include "trap.h"

#define SEPARATORS ", "

struct options {
    bool off, force, verbose, unknown;
};

static bool is_word(const char *text, size_t length, const char *word) {
    return length == strlen(word) && strncasecmp(text, word, length) == 0;
}

static struct options parse_options(const char *text) {
    struct options options = {0};
    while (*(text += strspn(text, SEPARATORS))) {
        size_t length = strcspn(text, SEPARATORS);
        if (is_word(text, length, "off")) {
            options.off = true;
        } else if (is_word(text, length, "force")) {
            options.force = true;
        } else if (is_word(text, length, "verbose")) {
            options.verbose = true;
        } else {
            options.unknown = true;
        }
        text += length;
    }
    return options;
}

/* This reads environ itself, because bash replaces getenv with a function that does not work until bash has started. */
static const char *setting(void) {
    static const char prefix[] = "CLOCKBENCH_PRELOAD=";
    for (char **entry = environ; entry && *entry; entry++) {
        if (strncmp(*entry, prefix, sizeof prefix - 1) == 0) {
            return *entry + sizeof prefix - 1;
        }
    }
    return "";
}

/*
 * Another library that answers reads may change the time, as libfaketime does. An estimate would then mix its faked
 * readings with the kernel's coarse ones, and could be years off. So unless forced, the library answers only when it
 * alone stands between the program and libc.
 */
static void start_as_asked(struct options options) {
    struct neighbours clock = neighbours_for("clock_gettime"), day = neighbours_for("gettimeofday");
    bool earlier_library = clock.earlier || day.earlier, later_library = clock.later || day.later;
    if (options.verbose) {
        be_verbose();
    }
    if (options.unknown || options.off) {
        set_status(options.unknown ? OFF_FOR_UNKNOWN_WORD : OFF_AS_ASKED, NO_COSTS);
    } else if (!options.force && (earlier_library || later_library)) {
        set_status(earlier_library ? ASIDE_FOR_EARLIER_LIBRARY : ASIDE_FOR_LATER_LIBRARY, NO_COSTS);
    } else {
        check_for_inherited_trap();
        find_cpu_source();
        start_modes(options.force, earlier_library ? ANSWERING_AFTER_EARLIER_LIBRARY : ANSWERING);
    }
}

static __attribute__((constructor)) void start(void) {
    /* Where LD_PRELOAD names two copies of the library, the first does the work and calls past the second. */
    if (!has_libc() || is_later_copy()) {
        return;
    }
    int saved_errno = errno;
    find_next_functions();
    start_as_asked(parse_options(setting()));
    if (find_first(JVM_ENTRY)) {
        put_up_sign();
    }
    errno = saved_errno;
}
