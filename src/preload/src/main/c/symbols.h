/* Finds functions in the program and its libraries, which the loader calls objects. */
#ifndef CLOCKBENCH_SYMBOLS_H
#define CLOCKBENCH_SYMBOLS_H

#include <stdbool.h>

#pragma GCC visibility push(hidden)

/* Returns the first function of this name in any object, or null. */
void *find_first(const char *name);

/* Returns the first function of this name after this library and any other copy of it, or null. */
void *find_next(const char *name);

/* Who else has a function that this library replaces. */
struct neighbours {
    bool earlier; /* The program's calls go to another object first. */
    bool later;   /* The calls that this library passes on go to an object that is not libc. */
};

struct neighbours neighbours_for(const char *name);

/* Tells whether another copy of this library was loaded before this one. */
bool is_later_copy(void);

/* Tells whether the address lies in a loaded file of this name, in any folder. */
bool is_in_file(const void *address, const char *name);

/* This stands in for strcmp, which a sanitizer replaces with one that cannot run until its calls of dlsym have returned. */
static inline bool same_text(const char *one, const char *other) {
    for (; *one && *one == *other; one++, other++) {
    }
    return *one == *other;
}

#pragma GCC visibility pop
#endif
