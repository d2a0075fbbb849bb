/* Loads and stores as far as they reach plain memory or the pipe. Emitted code includes this too.
 */
#pragma once

#include "cpu/ppc/meaning_float.h"

typedef enum PpcOutcome { PPC_DECLINED, PPC_DONE, PPC_PIPE_IS_FULL } PpcOutcome;

/* Memory outside the direct window, or null. */
CPU_INLINE uint8_t *ppc_find_elsewhere(PpcCore *c, CpuSite *site, uint32_t address, unsigned size,
                                       bool write) {
    uint8_t *at = ppc_mapped(c, address, write);
    if (at) {
        site->saw |= CPU_SAW_MAPPED;
        return at;
    }
    const PpcPage *page = &c->pages[write][(address >> CPU_PAGE_SHIFT) % PPC_RECENT_PAGES];
    if (page->last != ((address + size - 1) | ((1 << CPU_PAGE_SHIFT) - 1)) ||
        !(c->cpu.msr & PPC_MSR_DR))
        return 0;
    site->saw |= CPU_SAW_SPECIAL;
    return cpu_direct(c, CPU_DIRECT_BASE + address + page->shift);
}

CPU_INLINE PpcOutcome ppc_try_load(PpcCore *c, CpuSite *site, uint32_t address, unsigned size,
                                   uint64_t *value) {
    const uint8_t *at;
    if (LIKELY(cpu_is_direct(c, address))) {
        at = cpu_direct(c, address);
    } else {
        at = ppc_find_elsewhere(c, site, address, size, false);
        if (!at)
            return PPC_DECLINED;
    }
    *value = cpu_load(at, size);
    return PPC_DONE;
}

CPU_INLINE PpcOutcome ppc_try_store(PpcCore *c, CpuSite *site, uint32_t address, unsigned size,
                                    uint64_t value) {
    uint8_t *at;
    if (LIKELY(cpu_is_direct(c, address))) {
        at = cpu_direct(c, address);
    } else {
        if (address == c->pipe_address) {
            site->saw |= CPU_SAW_PIPE;
            return ppc_gather(c, &c->pipe_fill, size, value) ? PPC_PIPE_IS_FULL : PPC_DONE;
        }
        at = ppc_find_elsewhere(c, site, address, size, true);
        if (!at)
            return PPC_DECLINED;
    }
    cpu_store(at, size, value);
    return PPC_DONE;
}

/* ppc_try_NAME(c, site, d, address, quantiser) does all but update the base. `d` is the GPR or
 * PpcFpr, and `quantiser` the number of the GQR plus 8 if only one lane is in memory. */
#define rD (*(uint32_t *)d)
#define rS rD
#define D0 ((PpcFpr *)d)->ps0
#define D1 ((PpcFpr *)d)->ps1
#define VALUE value
#define PPC_TRY_LOAD(size, ...)                                                                    \
    if (!ppc_try_load(c, site, address, size, &value))                                             \
        return PPC_DECLINED;                                                                       \
    __VA_ARGS__;                                                                                   \
    return PPC_DONE
#define PPC_TRY_STORE(size, ...)                                                                   \
    __VA_ARGS__;                                                                                   \
    return ppc_try_store(c, site, address, size, value)
#define PPC_TRY_QUANTISED_LOAD(...)                                                                \
    uint32_t format = ppc_see_format(site, ppc_format(c, quantiser % 8, false));                   \
    PPC_TRY_LOAD(ppc_quantised_size(format, quantiser / 8),                                        \
                 ppc_quantised_load(d, value, format, quantiser / 8))
#define PPC_TRY_QUANTISED_STORE(...)                                                               \
    uint32_t format = ppc_see_format(site, ppc_format(c, quantiser % 8, true));                    \
    PPC_TRY_STORE(ppc_quantised_size(format, quantiser / 8),                                       \
                  value = ppc_quantised_store(d, format, quantiser / 8))
#define PPC_TRY_ACCESS(name, kind, encoding, detail, syntax, ...)                                  \
    CPU_INLINE PpcOutcome ppc_try_##name(PpcCore *c, CpuSite *site, void *d, uint32_t address,     \
                                         unsigned quantiser) {                                     \
        uint64_t value;                                                                            \
        bool aligns = (detail) & PPC_FLOATING;                                                     \
        (void)quantiser;                                                                           \
        if ((aligns || PPC_##kind >= PPC_QUANTISED_LOAD) &&                                        \
            UNLIKELY(CORE->blocked & ppc_blockers(PPC_##kind, encoding) ||                         \
                     (aligns && address % 4)))                                                     \
            return PPC_DECLINED;                                                                   \
        PPC_TRY_##kind((detail) & PPC_SIZE, __VA_ARGS__);                                          \
    }
PPC_MEMORY_ROWS(PPC_TRY_ACCESS)
#undef rD
#undef rS
#undef D0
#undef D1
#undef VALUE
