/*
 * This reads the objects' own symbol tables. It cannot use dlsym, because this library replaces that, and before glibc
 * 2.34 it is in libdl, which many programs do not load. It calls nothing in libc to read them, because a sanitizer
 * calls our dlsym before libc works.
 */
#include "symbols.h"

#include <dlfcn.h>
#include <stdint.h>

#include "imports.h"
#include "reads.h"

/* Every release of this library exports this function, by which a copy under any file name is known. */
#define OWN_FUNCTION "clockbench_preload_state"

struct tables {
    const Elf64_Sym *symbols;
    const char *names;
    const uint32_t *gnu_hash;
    const uint32_t *old_hash;
};

static const void *table(const struct link_map *object, Elf64_Sxword tag) {
    for (const Elf64_Dyn *entry = object->l_ld; entry && entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == tag) {
            /* glibc has added the object's address to these entries, but not to the vDSO's, and musl has to none. */
            return (const char *)entry->d_un.d_ptr + (entry->d_un.d_ptr - object->l_addr > UINT32_MAX ? object->l_addr : 0);
        }
    }
    return NULL;
}

/* Only a function counts. glibc 2.17 exports a variable named __vdso_clock_gettime, and calling that kills the process. */
static bool defines(const struct tables *tables, uint32_t index, const char *name) {
    const Elf64_Sym *symbol = &tables->symbols[index];
    int type = ELF64_ST_TYPE(symbol->st_info);
    return symbol->st_shndx != SHN_UNDEF && (type == STT_FUNC || type == STT_GNU_IFUNC)
           && same_text(tables->names + symbol->st_name, name);
}

static const Elf64_Sym *find_by_gnu_hash(const struct tables *tables, const char *name) {
    uint32_t bucket_count = tables->gnu_hash[0], first_index = tables->gnu_hash[1], filter_words = tables->gnu_hash[2];
    const uint32_t *buckets = tables->gnu_hash + 4 + 2 * filter_words, *chains = buckets + bucket_count;
    uint32_t hash = 5381;
    for (const char *letter = name; *letter; letter++) {
        hash = hash * 33 + (uint8_t)*letter;
    }
    for (uint32_t index = bucket_count ? buckets[hash % bucket_count] : 0; index != 0; index++) {
        if (defines(tables, index, name)) {
            return &tables->symbols[index];
        }
        if (chains[index - first_index] & 1) {
            break;
        }
    }
    return NULL;
}

static const Elf64_Sym *find_in(const struct link_map *object, const char *name) {
    struct tables tables = {
        table(object, DT_SYMTAB), table(object, DT_STRTAB), table(object, DT_GNU_HASH), table(object, DT_HASH)};
    if (tables.gnu_hash) {
        return find_by_gnu_hash(&tables, name);
    }
    uint32_t symbol_count = tables.old_hash ? tables.old_hash[1] : 0;
    for (uint32_t index = 1; index < symbol_count; index++) {
        if (defines(&tables, index, name)) {
            return &tables.symbols[index];
        }
    }
    return NULL;
}

/* Returns the address of an object's function, or null if there is no object. */
static void *function_in(const struct link_map *object, const char *name) {
    const Elf64_Sym *symbol = object ? find_in(object, name) : NULL;
    if (!symbol) {
        return NULL;
    }
    void *address = (void *)(object->l_addr + symbol->st_value);
    /* An indirect function, such as glibc's gettimeofday, returns the real one. Its argument lists the CPU's features. */
    return ELF64_ST_TYPE(symbol->st_info) == STT_GNU_IFUNC ? ((void *(*)(uint64_t))address)(0) : address;
}

/* Returns this object or the first after it that has the function, or null. */
static const struct link_map *object_with(const struct link_map *object, const char *name) {
    while (object && !find_in(object, name)) {
        object = object->l_next;
    }
    return object;
}

/* The loader keeps this list for debuggers. It needs no lock, because the objects that a process starts with stay in it. */
static const struct link_map *first_object(void) {
    return &_r_debug ? _r_debug.r_map : &_dl_debug_addr ? _dl_debug_addr->r_map : NULL;
}

static bool is_this_library(const struct link_map *object) {
    return object && object->l_ld == _DYNAMIC;
}

static const struct link_map *next_object_with(const char *name) {
    const struct link_map *object = first_object();
    while (object && !is_this_library(object)) {
        object = object->l_next;
    }
    while (object && find_in(object, OWN_FUNCTION)) {
        object = object_with(object->l_next, name);
    }
    return object;
}

void *find_first(const char *name) {
    return function_in(object_with(first_object(), name), name);
}

void *find_next(const char *name) {
    return function_in(next_object_with(name), name);
}

static const char *file_name(const char *path) {
    const char *file = path;
    for (const char *letter = path; *letter; letter++) {
        file = *letter == '/' ? letter + 1 : file;
    }
    return file;
}

/* glibc had clock_gettime in librt until 2.29. musl's libc is also its loader, and goes by either name. */
static bool is_libc(const struct link_map *object) {
    static const char *const prefixes[] = {"libc.so", "librt.so", "ld-musl-", "libc.musl-"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        if (strncmp(file_name(object->l_name), prefixes[i], strlen(prefixes[i])) == 0) {
            return true;
        }
    }
    return false;
}

struct neighbours neighbours_for(const char *name) {
    const struct link_map *first = object_with(first_object(), name), *next = next_object_with(name);
    /* The vDSO is in the list and has these functions, but the loader never binds a call to it. */
    if (first && find_in(first, VDSO_CLOCK_GETTIME)) {
        first = object_with(first->l_next, name);
    }
    return (struct neighbours){.earlier = !is_this_library(first), .later = next && !is_libc(next)};
}

bool is_later_copy(void) {
    return !is_this_library(object_with(first_object(), OWN_FUNCTION));
}

bool is_in_file(const void *address, const char *name) {
    int (*describe)(const void *, Dl_info *) = find_first("dladdr");
    Dl_info info;
    return describe && describe(address, &info) && info.dli_fname && same_text(file_name(info.dli_fname), name);
}
