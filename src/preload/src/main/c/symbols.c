/*
 * dlsym cannot do this job: we replace it, and before glibc 2.34 it is in libdl, which many programs do not load.
 * So this reads the objects' own tables. It calls nothing for that, since a sanitizer calls dlsym before anything works.
 */
#include "symbols.h"

#include <dlfcn.h>
#include <stdint.h>

#include "imports.h"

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

static bool defines(const struct tables *tables, uint32_t index, const char *name) {
    const Elf64_Sym *symbol = &tables->symbols[index];
    return symbol->st_shndx != SHN_UNDEF && same_text(tables->names + symbol->st_name, name);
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

static void *find_from(const struct link_map *object, const char *name) {
    for (; object; object = object->l_next) {
        const Elf64_Sym *symbol = find_in(object, name);
        if (symbol) {
            void *address = (void *)(object->l_addr + symbol->st_value);
            /* An indirect function, such as glibc's gettimeofday, returns the real one. Zero claims no CPU feature. */
            return ELF64_ST_TYPE(symbol->st_info) == STT_GNU_IFUNC ? ((void *(*)(uint64_t))address)(0) : address;
        }
    }
    return NULL;
}

/* The list that the loader keeps for debuggers. It needs no lock: what we seek was loaded at the start, and stays. */
static const struct link_map *first_object(void) {
    return &_r_debug ? _r_debug.r_map : &_dl_debug_addr ? _dl_debug_addr->r_map : NULL;
}

void *find_first(const char *name) {
    return find_from(first_object(), name);
}

void *find_next(const char *name) {
    const struct link_map *object = first_object();
    while (object && object->l_ld != _DYNAMIC) {
        object = object->l_next;
    }
    return object ? find_from(object->l_next, name) : NULL;
}

bool is_in_file(const void *address, const char *name) {
    int (*describe)(const void *, Dl_info *) = find_first("dladdr");
    Dl_info info;
    if (!describe || !describe(address, &info) || !info.dli_fname) {
        return false;
    }
    const char *file = info.dli_fname;
    for (const char *letter = file; *letter; letter++) {
        file = *letter == '/' ? letter + 1 : file;
    }
    return same_text(file, name);
}
