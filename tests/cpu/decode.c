/* Decoding, effects and disassembly. The words and their text were checked with GNU objdump. */
#include "cpu/assembler.h"
#include "fpu/fpu_test.h"
#include "support/testing.h"

static const struct {
    uint32_t word;
    const char *text;
} samples[] = {
    {0x9421FFE0, "stwu r1,-32(r1)"},
    {0x7C0802A6, "mflr r0"},
    {0x3860FFFF, "li r3,-1"},
    {0x7C9F2378, "mr r31,r4"},
    {0x7C642E15, "addo. r3,r4,r5"},
    {0x3463FFFF, "addic. r3,r3,-1"},
    {0x5483103A, "rlwinm r3,r4,2,0,29"},
    {0x2B830007, "cmplwi cr7,r3,7"},
    {0x7C60202E, "lwzx r3,0,r4"},
    {0x7C60212D, "stwcx. r3,0,r4"},
    {0xBF810010, "stmw r28,16(r1)"},
    {0x7C72E3A6, "mtspr 914,r3"},
    {0x4C411382, "cror 2,1,2"},
    {0xEC2220FA, "fmadds f1,f2,f3,f4"},
    {0xFC201019, "frsp. f1,f2"},
    {0x102220D4, "ps_sum0 f1,f2,f3,f4"},
    {0xE023AFF8, "psq_l f1,-8(r3),1,2"},
    {0x1023228E, "psq_stx f1,r3,r4,0,5"},
    {0x4E800020, "blr"},
    {0x4E800421, "bctrl"},
    {0x4D820020, "beqlr"},
    {0x48000101, "bl 0x00000100"},
    {0x4200FFF8, "bdnz 0xfffffff8"},
};

TEST(words_and_text_correspond) {
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        char text[ASSEMBLY_SIZE];
        ppc_disassemble(samples[i].word, 0, text);
        assert_string_equal(text, samples[i].text);
        assert_int_equal(assemble_word(text), samples[i].word);
    }
}

static PpcName first_match(uint32_t word) {
    PpcName name = 0;
    while ((word & table_row(name)->encoding >> 32) != (uint32_t)table_row(name)->encoding)
        name++;
    return name;
}

TEST(the_first_matching_row_wins_for_every_pair_of_opcodes) {
    unsigned short seed[3] = {1};
    for (uint32_t i = 0; i < 1 << 16; i++) {
        uint32_t word = i >> 10 << 26 | i % 1024 << 1 | ((uint32_t)random_bits(seed) & 0x03FFF801);
        assert_int_equal(ppc_decode(word).name, first_match(word));
    }
}

TEST(no_row_is_hidden_by_another) {
    for (PpcName name = 0; name < PPC_NAMES; name++)
        assert_int_equal(ppc_decode((uint32_t)table_row(name)->encoding).name, name);
}

TEST(the_text_of_any_row_assembles_to_the_same_text) {
    unsigned short seed[3] = {2};
    for (unsigned i = 0; i < 20 * PPC_NAMES; i++) {
        const Row *row = table_row(i % PPC_NAMES);
        uint32_t word = (uint32_t)(row->encoding | (random_bits(seed) & ~(row->encoding >> 32)));
        char text[ASSEMBLY_SIZE], again[ASSEMBLY_SIZE];
        ppc_disassemble(word, 0, text);
        if (*text == 'b' || !strncmp(text, "mr.", 3) || !strncmp(text, "lis", 3) ||
            !strncmp(text, "mftb ", 5))
            continue;
        ppc_disassemble(assemble_word(text), 0, again);
        assert_string_equal(text, again);
    }
}

static void assert_effects(const char *text, RegisterSet reads, RegisterSet writes) {
    PpcInstruction in = ppc_decode(assemble_word(text));
    Effects effects = ppc_effects(&in);
    if (effects.opaque || set_any((effects.reads ^ reads) | (effects.writes ^ writes)))
        fail_msg("%s", text);
}

#define R(r) set_of(r)
#define CR(field) ((RegisterSet){0xFULL << (PPC_CR0 + 4 * (field))})

TEST(effects_name_each_bit_and_lane) {
    assert_effects("addi r3,0,1", SET_NONE, R(3));
    assert_effects("adde. r3,r0,r5", R(0) | R(5) | R(PPC_REG_CA) | R(PPC_REG_SO),
                   R(3) | R(PPC_REG_CA) | CR(0));
    assert_effects("rlwimi r3,r4,0,0,7", R(3) | R(4), R(3));
    assert_effects("stwux r3,r4,r5", R(3) | R(4) | R(5), R(4));
    assert_effects("lmw r30,8(r1)", R(1), R(30) | R(31));
    assert_effects("mtcrf 0x41,r3", R(3), CR(1) | CR(7));
    assert_effects("crxor 6,6,6", SET_NONE, R(PPC_CR0 + 6));
    assert_effects("lfd f1,0(r3)", R(3), R(PPC_PS0 + 1));
    assert_effects("lfs f1,0(r3)", R(3), R(PPC_PS0 + 1) | R(PPC_PS1 + 1));
    assert_effects("psq_st f1,0(r3),1,0", R(3) | R(PPC_PS0 + 1), SET_NONE);
    assert_effects("ps_merge10 f1,f2,f3", R(PPC_PS1 + 2) | R(PPC_PS0 + 3),
                   R(PPC_PS0 + 1) | R(PPC_PS1 + 1));
    assert_effects("bdnzlrl", R(PPC_REG_CTR) | R(PPC_REG_LR), R(PPC_REG_CTR) | R(PPC_REG_LR));
}

static bool stops(const char *text) {
    PpcInstruction in = ppc_decode(assemble_word(text));
    return ppc_branch(&in, 0x100).stops;
}

TEST(only_backward_branches_and_indirect_jumps_are_stops) {
    assert_true(stops("b 0") && stops("beq -4") && stops("bl -4") && stops("bctr") &&
                stops("blrl"));
    assert_false(stops("b 4") || stops("bl 4") || stops("blr") || stops("beqlr"));
}

int main(void) {
    return RUN_TESTS();
}
