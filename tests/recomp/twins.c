#include "recomp/twins.h"

#include "cpu/mips/state.h"
#include "cpu/ppc/fpu_convert.h"

#include <inttypes.h>
#include <string.h>

enum { LONGEST_STRIDE = 3000 };

Twins twins_join(Rig *rigs[2], RecompOptions options) {
    Twins twins = {{rigs[0], rigs[1]}, NULL, options};
    twins.options.mode = RECOMP_MIXED;
    twins.options.keep_c = getenv("FERRY_KEEP_C");
    twins.recomp = recomp_create(twins.rigs[1]->machine, &twins.options);
    return twins;
}

Twins twins_create(const char *source, RecompOptions options) {
    if (!options.image.data)
        options.image = (Bytes){(const uint8_t *)source, strlen(source)};
    return twins_join((Rig *[]){rig_create(source), rig_create(source)}, options);
}

void twins_destroy(Twins *twins) {
    recomp_destroy(twins->recomp);
    twins_each(rig, twins) rig_destroy(rig);
}

/* Yields whether they differ. */
static bool report(const char *name, uint32_t index, uint64_t interpreted, uint64_t native) {
    if (interpreted != native)
        print_error("%s[%#x]: interpreted %#" PRIx64 ", native %#" PRIx64 "\n", name, index,
                    interpreted, native);
    return interpreted != native;
}

#define DIFFER(field) report(#field, i, a->field, b->field)

static bool mips_differs(const MipsCpu *a, const MipsCpu *b, bool strict) {
    uint32_t i = 0;
    unsigned count = DIFFER(pc) + DIFFER(gpr[MIPS_SP]) + DIFFER(fcsr) + DIFFER(spin.seen);
    if (strict)
        count += DIFFER(hi) + DIFFER(lo) + DIFFER(condition);
    for (; i < 32; i++)
        count += DIFFER(cop0[i]) + (strict && DIFFER(gpr[i]) + DIFFER(fpr[i].bits));
    return count;
}

static bool ppc_differs(const PpcCore *first, const PpcCore *second, bool strict) {
    const PpcCpu *a = &first->cpu, *b = &second->cpu;
    uint32_t i = 0;
    if (DIFFER(pc) + DIFFER(msr) + DIFFER(gpr[1]) +
        report("pipe", i, first->pipe_fill, second->pipe_fill))
        return true;
    if (!strict)
        return false;
    unsigned count = DIFFER(lr) + DIFFER(ctr) + DIFFER(xer_ca) + DIFFER(xer_so) + DIFFER(xer_ov) +
                     DIFFER(xer_rest) + DIFFER(reserved) + DIFFER(fpscr) + DIFFER(unnormal_lanes);
    for (; i < 32; i++)
        count += DIFFER(gpr[i]) + DIFFER(cr[i]) +
                 report("ps0", i, cpu_double_bits(a->fpr[i].ps0), cpu_double_bits(b->fpr[i].ps0)) +
                 report("ps1", i, cpu_double_bits(a->fpr[i].ps1), cpu_double_bits(b->fpr[i].ps1));
    for (i = 0; i < PPC_SPRS; i++)
        count += DIFFER(spr[i]);
    return count;
}

static bool memory_differs(const Rig *a, const Rig *b) {
    if (!memcmp(rig_at(a, RIG_DATA), rig_at(b, RIG_DATA), RIG_DATA_SIZE))
        return false;
    for (uint32_t at = RIG_DATA; at < RIG_DATA + RIG_DATA_SIZE; at += 4)
        report("memory", at, load_be32(rig_at(a, at)), load_be32(rig_at(b, at)));
    return true;
}

static void compare(const Twins *twins, uint32_t from) {
    const Rig *a = twins->rigs[0], *b = twins->rigs[1];
    const uint32_t i = 0;
    Cpu *cpu = machine_cpu(a->machine);
    bool strict = twins->options.strict;
    bool registers =
        a->ppc ? ppc_differs(&a->ppc->core, &b->ppc->core, strict)
               : mips_differs(mips_registers(cpu), mips_registers(machine_cpu(b->machine)), strict);
    if (registers + report("time", i, machine_now(a->machine), machine_now(b->machine)) +
        DIFFER(traffic) + memory_differs(a, b))
        fail_msg("seed %" PRIu64 ": the tiers part between %08x and %08x, by tick %" PRIu64,
                 twins->options.seed, from, *cpu->pc, machine_now(a->machine));
}

void twins_run(Twins *twins, uint64_t ticks) {
    const Machine *machine = twins->rigs[0]->machine;
    for (uint64_t end = machine_now(machine) + ticks; machine_now(machine) < end;) {
        uint64_t stride = 1 + (machine_now(machine) * 0x9E3779B97F4A7C15 >> 40) % LONGEST_STRIDE;
        uint32_t from = *machine_cpu(twins->rigs[0]->machine)->pc;
        twins_each(rig, twins) rig_run(rig, stride);
        compare(twins, from);
    }
}

static double counted_branches(const Rig *rig) {
    const Cpu *cpu = machine_cpu(rig->machine);
    double count = 0;
    array_each(page, &cpu->site_pages) {
        const CpuSite *first = &cpu->core.sites[*page / 4];
        for (const CpuSite *site = first; site < first + CPU_PAGE / 4; site++)
            count += cpu_site_counts(site) ? (double)site->passed + site->taken : 0;
    }
    return count;
}

double twins_optimised_share(const Twins *twins) {
    return 1 - counted_branches(twins->rigs[1]) / counted_branches(twins->rigs[0]);
}

Seeds test_seeds(void) {
    char *text = getenv("FERRY_SEEDS");
    if (!text)
        return (Seeds){1, 2};
    uint64_t first = strtoull(text, &text, 10);
    return (Seeds){first, *text ? strtoull(text + 1, NULL, 10) : first};
}
