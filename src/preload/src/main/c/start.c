/* The constructor, and CLOCKBENCH_PRELOAD. Reads that come before it are passed on. */
#include "imports.h"
#include "mode.h"
#include "next.h"
#include "say.h"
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

/* Not getenv, which bash replaces with one of its own. */
static const char *setting(void) {
    static const char prefix[] = "CLOCKBENCH_PRELOAD=";
    for (char **entry = environ; entry && *entry; entry++) {
        if (strncmp(*entry, prefix, sizeof prefix - 1) == 0) {
            return *entry + sizeof prefix - 1;
        }
    }
    return "";
}

static __attribute__((constructor)) void start(void) {
    if (!has_libc()) {
        return;
    }
    int saved_errno = errno;
    find_next_functions();
    struct options options = parse_options(setting());
    if (options.unknown) {
        say("off, since CLOCKBENCH_PRELOAD has an unknown word; it takes off, force and verbose, joined by commas");
    } else if (!options.off) {
        check_for_inherited_trap();
        start_modes(options.force, options.verbose);
    } else if (options.verbose) {
        say("off, as CLOCKBENCH_PRELOAD asks");
    }
    errno = saved_errno;
}
