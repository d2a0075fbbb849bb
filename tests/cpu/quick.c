/* Arithmetic as the interpreter does it on the host, against the exact unit that it falls back on.
 */
#include "cpu/ppc/fpu.h"
#include "fpu/fpu_test.h"
#include "machine/rig.h"
#include "support/testing.h"

enum { TRIALS = 4000 };

static double any_lane(unsigned short seed[3], bool single) {
    uint64_t bits = random_operand(seed);
    if (!random_below(seed, 32))
        bits |= PPC_DOUBLE_INFINITY;
    if (!random_below(seed, 8)) /* Products and quotients of these land near the least normal. */
        bits = (bits & ~PPC_DOUBLE_INFINITY) |
               (uint64_t)(random_below(seed, 2) ? PPC_SINGLE_MIN_EXPONENT : PPC_DOUBLE_BIAS - 1)
                   << PPC_DOUBLE_FRACTION_BITS;
    return cpu_double_from_bits(single ? ppc_load_single(ppc_store_single(bits)) : bits);
}

static void compute_exactly(PpcCpu *cpu, const PpcInstruction *in) {
    const PpcFpr *a = &cpu->fpr[in->a], *b = &cpu->fpr[in->b];
    if (in->kind == PPC_COMPARE && (in->name == PPC_ps_cmpu1 || in->name == PPC_ps_cmpo1))
        ppc_fpu_compare(cpu, 0, a->ps1, b->ps1, false);
    else if (in->kind == PPC_COMPARE)
        ppc_fpu_compare(cpu, 0, a->ps0, b->ps0, false);
    else if (in->kind == PPC_DOUBLE || in->kind == PPC_CONVERT)
        ppc_fpu_arithmetic(cpu, in->row->detail, PPC_FPU_DOUBLE, in->d, in->a, in->b, in->c);
    else
        ppc_fpu_arithmetic(cpu, in->row->detail,
                           in->kind == PPC_PAIRED ? PPC_FPU_PAIRED : PPC_FPU_SINGLE, in->d, in->a,
                           in->b, in->c);
}

/* Yields whether the quick form did it. */
static bool try_once(Rig *rig, const PpcInstruction *in, unsigned short seed[3]) {
    PpcCpu *cpu = rig->cpu;
    bool singles = random_below(seed, 2);
    for (unsigned r = 0; r < 4; r++)
        cpu->fpr[r] =
            (PpcFpr){any_lane(seed, singles || random_below(seed, 2)), any_lane(seed, true)};
    PpcCpu exact = *cpu;
    compute_exactly(&exact, in);
    CpuSite *site = &rig->ppc->base.core.sites[RIG_CODE / 4];
    site->saw = 0;
    cpu->pc = RIG_CODE;
    rig_run(rig, 1);
    if (cpu_double_bits(cpu->fpr[0].ps0) != cpu_double_bits(exact.fpr[0].ps0) ||
        cpu_double_bits(cpu->fpr[0].ps1) != cpu_double_bits(exact.fpr[0].ps1) ||
        memcmp(cpu->cr, exact.cr, sizeof cpu->cr) != 0)
        fail_msg("%s of a = %a, %a; b = %a, %a; c = %a, %a gives %a, %a and not %a, %a",
                 in->row->name, cpu->fpr[1].ps0, cpu->fpr[1].ps1, cpu->fpr[2].ps0, cpu->fpr[2].ps1,
                 cpu->fpr[3].ps0, cpu->fpr[3].ps1, cpu->fpr[0].ps0, cpu->fpr[0].ps1,
                 exact.fpr[0].ps0, exact.fpr[0].ps1);
    return !(site->saw & CPU_SAW_SPECIAL);
}

static void try_every_row(uint32_t fpscr) {
    unsigned short seed[3] = {(unsigned short)fpscr};
    for (PpcName name = 0; name < PPC_NAMES; name++) {
        const Row *row = table_row(name);
        if (row->kind != PPC_COMPARE && (row->kind < PPC_DOUBLE || row->kind > PPC_PAIRED))
            continue;
        uint32_t operands = (1 << 16 | 2 << 11 | 3 << 6) & ~(row->encoding >> 32);
        PpcInstruction in = ppc_decode((uint32_t)row->encoding | operands);
        Rig *rig = rig_create(".long 0; end: b end");
        store_be32(rig_at(rig, RIG_CODE), in.word);
        rig->cpu->fpscr = fpscr;
        unsigned quick = 0;
        for (unsigned i = 0; i < TRIALS; i++)
            quick += try_once(rig, &in, seed);
        assert_true(quick > TRIALS / 20);
        rig_destroy(rig);
    }
}

TEST(quick_forms_are_exact_in_ieee_mode) {
    try_every_row(0);
}

TEST(quick_forms_are_exact_in_non_ieee_mode) {
    try_every_row(PPC_FPSCR_NI);
}

TEST(the_host_has_its_denormals_back_after_a_run) {
    Rig *rig = rig_create("mtfsb1 29; end: b end");
    rig_run(rig, 10);
    volatile float least = __FLT_MIN__;
    assert_true(least / 2 > 0);
    rig_destroy(rig);
}

int main(void) {
    return RUN_TESTS();
}
