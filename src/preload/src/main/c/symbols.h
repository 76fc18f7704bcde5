/* Look-ups among the loaded objects. */
#ifndef CLOCKBENCH_SYMBOLS_H
#define CLOCKBENCH_SYMBOLS_H

#include <stdbool.h>

#pragma GCC visibility push(hidden)

/* The first function of this name in any object, or in one loaded after this library. Null if there is none. */
void *find_first(const char *name);
void *find_next(const char *name);

/* Whether the address lies in a loaded file of this name, in any folder. */
bool is_in_file(const void *address, const char *name);

/* Not strcmp, which a sanitizer replaces with one that cannot run until its own calls of dlsym have returned. */
static inline bool same_text(const char *one, const char *other) {
    for (; *one && *one == *other; one++, other++) {
    }
    return *one == *other;
}

#pragma GCC visibility pop
#endif
