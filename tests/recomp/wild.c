/* Random words run as code, on random registers: no tier may crash or fail to stop. */
#include "base/field.h"
#include "base/log.h"
#include "cpu/ppc/fpu.h"
#include "fpu/fpu_test.h"
#include "recomp/twins.h"
#include "support/testing.h"

enum { WORDS = 192, STRIDE = 300, OPENINGS = 8, PROGRAMS = 20 /* For each seed. */ };

/* Faults skip their instruction, for as long as the handlers survive. */
#define SKIP "mfspr r3,26; addi r3,r3,4; mtspr 26,r3; rfi;"
static const char handlers[] = ".org 0x300;" SKIP ".org 0x600;" SKIP ".org 0x700;" SKIP
                               ".org 0x800;" SKIP ".org 0x900; rfi; .org 0xC00; rfi";

/* Even bits would be mostly illegal, and branch out of sight. */
static uint32_t any_word(unsigned short seed[3]) {
    uint32_t bits = (uint32_t)random_bits(seed);
    if (!random_below(seed, 32))
        return bits;
    bool branches = !random_below(seed, 6);
    PpcName name = branches ? PPC_b + random_below(seed, 4) : random_below(seed, PPC_NAMES);
    uint64_t encoding = table_row(name)->encoding;
    uint32_t word = (uint32_t)encoding | (bits & ~(encoding >> 32));
    if (name == PPC_b || name == PPC_bc)
        word = field_set(word, name == PPC_b ? FIELD(1, 25) : FIELD(1, 15),
                         2 * (random_below(seed, 32) - 16));
    return word;
}

static uint32_t any_value(unsigned short seed[3]) {
    static const uint32_t places[] = {0,          RIG_CODE,     RIG_CODE,
                                      RIG_DATA,   RIG_UNCACHED, RIG_DEVICE,
                                      RIG_LOCKED, RIG_PIPE,     RIG_RAM + RIG_RAM_SIZE};
    if (!random_below(seed, 4))
        return (uint32_t)random_bits(seed);
    return places[random_below(seed, COUNT_OF(places))] + random_below(seed, 64) * 4 - 8;
}

static void scramble(PpcCpu *cpu, unsigned short seed[3]) {
    for (unsigned r = 0; r < 32; r++) {
        cpu->gpr[r] = any_value(seed);
        cpu->cr[r] = random_below(seed, 2);
        cpu->fpr[r].ps0 = cpu_double_from_bits(random_operand(seed));
    }
    cpu->lr = any_value(seed);
    cpu->ctr = any_value(seed);
    cpu->pc += 4 * WORDS / OPENINGS * random_below(seed, OPENINGS);
    if (random_below(seed, 16))
        return;
    cpu->msr ^= (uint32_t)random_bits(seed) & (PPC_MSR_DR | PPC_MSR_PR | PPC_MSR_EE | PPC_MSR_FP);
    cpu->fpscr = random_below(seed, 1 << 8);
    cpu->spr[PPC_IBAT0U + random_below(seed, 16)] = any_value(seed) | random_below(seed, 4);
    cpu->spr[PPC_SDR1] = any_value(seed);
    cpu->spr[PPC_GQR0 + random_below(seed, 8)] = (uint32_t)random_bits(seed);
}

static Rig *create(unsigned short seed[3]) {
    Rig *rig = rig_create(handlers);
    for (uint32_t i = 0; i < WORDS; i++)
        store_be32(rig_at(rig, RIG_CODE + 4 * i), any_word(seed));
    return rig;
}

static void run(Rig *rig, unsigned short seed[3], unsigned starts) {
    const PpcCpu first = *rig->cpu;
    while (starts--) {
        uint64_t before = machine_now(rig->machine);
        *rig->cpu = first;
        scramble(rig->cpu, seed);
        rig_run(rig, STRIDE);
        assert_in_range(machine_now(rig->machine) - before, 1, 2 * CPU_OVERDUE);
    }
    Error error;
    if (machine_stuck(rig->machine, &error))
        assert_contains(error.message, "stuck at");
}

TEST(the_interpreter_runs_any_words) {
    for (uint64_t i = PROGRAMS * test_seeds().first; i < PROGRAMS * (test_seeds().last + 1); i++) {
        unsigned short seed[3] = {1, (unsigned short)i, (unsigned short)(i >> 16)};
        Rig *rig = create(seed);
        run(rig, seed, 100);
        rig_destroy(rig);
    }
}

TEST(native_code_runs_any_words) {
    uint64_t notices = log_count(LOG_NOTICE), compiled = 0;
    for (uint64_t i = test_seeds().first; i <= test_seeds().last; i++) {
        unsigned short seed[3] = {2, (unsigned short)i, (unsigned short)(i >> 16)};
        Rig *rig = create(seed);
        RecompOptions options = {
            .mode = RECOMP_MIXED, .seed = i, .image = {(uint8_t *)&i, sizeof i}};
        Recomp *recomp = recomp_create(rig->machine, &options);
        run(rig, seed, 1000);
        compiled += recomp_stats(recomp).instructions_compiled;
        recomp_destroy(recomp);
        rig_destroy(rig);
    }
    assert_true(compiled > 0);
    assert_int_equal(log_count(LOG_NOTICE), notices);
}

int main(void) {
    return RUN_TESTS(.set_up = folder_setup, .tear_down = folder_teardown);
}
