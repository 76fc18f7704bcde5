#include "cpu.h"

#include "imports.h"
#include "symbols.h"

/* The kernel's struct rseq starts with two 32-bit numbers, of which cpu_id is the second. */
#define RSEQ_CPU_ID_OFFSET 4

ptrdiff_t cpu_number_offset;

#if defined(__x86_64__)
static long (*vdso_getcpu)(uint32_t *cpu, uint32_t *node, void *unused);

uint32_t ask_for_cpu(void) {
    uint32_t cpu;
    return vdso_getcpu && vdso_getcpu(&cpu, NULL, NULL) == 0 ? cpu : UNKNOWN_CPU;
}
#else
/* The vDSO of arm64 has no getcpu. That architecture gives all its CPUs one counter, so they can share one anchor. */
uint32_t ask_for_cpu(void) {
    return 0;
}
#endif

void find_cpu_source(void) {
    if (&__rseq_size && __rseq_size > 0) {
        cpu_number_offset = __rseq_offset + RSEQ_CPU_ID_OFFSET;
    }
#if defined(__x86_64__)
    vdso_getcpu = find_first("__vdso_getcpu");
#endif
}
