/*
 * dlsym cannot do this job: we replace it, and before glibc 2.34 it is in libdl, which many programs do not load.
 * So this reads the objects' own tables.
 */
#include "symbols.h"

#include "imports.h"

struct tables {
    const Elf64_Sym *symbols;
    const char *names;
    const uint32_t *gnu_hash;
    const uint32_t *old_hash;
};

static bool holds(const struct dl_phdr_info *object, const void *address) {
    for (const Elf64_Phdr *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum; part++) {
        if (part->p_type == PT_LOAD && (uintptr_t)address - object->dlpi_addr - part->p_vaddr < part->p_memsz) {
            return true;
        }
    }
    return false;
}

static const void *table(const struct dl_phdr_info *object, Elf64_Sxword tag) {
    for (const Elf64_Phdr *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum; part++) {
        if (part->p_type != PT_DYNAMIC) {
            continue;
        }
        for (const Elf64_Dyn *entry = (const void *)(object->dlpi_addr + part->p_vaddr); entry->d_tag; entry++) {
            if (entry->d_tag == tag) {
                /* glibc has added the object's address to these entries, and musl has not. */
                const char *address = (const char *)entry->d_un.d_ptr;
                return holds(object, address) ? address : address + object->dlpi_addr;
            }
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

static const Elf64_Sym *find_in(const struct dl_phdr_info *object, const char *name) {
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

struct search {
    const char *name;
    bool past_this_library;
    void *address;
    bool indirect;
};

static int search_object(struct dl_phdr_info *object, __attribute__((unused)) size_t size, void *argument) {
    struct search *search = argument;
    if (!search->past_this_library) {
        search->past_this_library = holds(object, search_object);
        return 0;
    }
    const Elf64_Sym *symbol = find_in(object, search->name);
    if (symbol) {
        search->address = (void *)(object->dlpi_addr + symbol->st_value);
        search->indirect = ELF64_ST_TYPE(symbol->st_info) == STT_GNU_IFUNC;
    }
    return symbol != NULL;
}

void *find_next(const char *name) {
    struct search search = {.name = name};
    dl_iterate_phdr(search_object, &search);
    /* An indirect function, such as glibc's gettimeofday, returns the real one. Zero claims no feature of the CPU. */
    return search.indirect ? ((void *(*)(uint64_t))search.address)(0) : search.address;
}

static int check_object(struct dl_phdr_info *object, __attribute__((unused)) size_t size, void *argument) {
    const struct search *search = argument;
    const char *file = object->dlpi_name ?: "";
    for (const char *letter = file; *letter; letter++) {
        file = *letter == '/' ? letter + 1 : file;
    }
    return same_text(file, search->name) && holds(object, search->address);
}

bool is_in_file(const void *address, const char *name) {
    struct search search = {.name = name, .address = (void *)address};
    return dl_iterate_phdr(check_object, &search);
}
