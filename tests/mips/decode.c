/* The table against words that another disassembler has read, and loops that are idle. */
#include "cpu/mips/decode.h"
#include "machine/rig.h"
#include "support/testing.h"

/* GNU objdump reads the words alike. */
TEST(words_are_disassembled) {
    static const struct {
        uint32_t word;
        const char *text;
    } samples[] = {
        {0x27bdffe8, "addiu sp,sp,-24"},  {0x8fbf0014, "lw ra,20(sp)"},
        {0x3c088040, "lui t0,0x8040"},    {0x0043102b, "sltu v0,v0,v1"},
        {0x0004103f, "dsra32 v0,a0,0"},   {0x0085001e, "ddiv a0,a1"},
        {0x98820003, "lwr v0,3(a0)"},     {0x5440fffe, "bnel v0,zero,0x80000ffc"},
        {0x0c000800, "jal 0x80002000"},   {0x0320f809, "jalr ra,t9"},
        {0x46041082, "mul.s f2,f2,f4"},   {0x4620610d, "trunc.w.d f4,f12"},
        {0x46801021, "cvt.d.w f0,f2"},    {0x4602003c, "c.s 12,f0,f2"},
        {0x45030004, "bc1tl 0x80001014"}, {0x44820800, "mtc1 v0,f1"},
        {0x401a6800, "mfc0 k0,13"},       {0x42000018, "eret"},
        {0xbd190000, "cache 25,0(t0)"},   {0x7c000000, ".word 0x7c000000"},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        char text[ASSEMBLY_SIZE];
        mips_disassemble(samples[i].word, 0x80001000, text);
        assert_string_equal(text, samples[i].text);
    }
}

TEST(an_odd_register_is_half_of_a_pair_only_while_fr_is_clear) {
    MipsInstruction load = mips_decode(0xc4810000); /* lwc1 f1,0(a0) */
    assert_false(set_any(mips_effects(&load, true).writes ^ set_of(MIPS_HIGH_HALF + 0)));
    assert_false(set_any(mips_effects(&load, false).writes ^ set_of(MIPS_LOW_HALF + 1)));
}

/* The last two words are the loop's branch and its slot. */
static bool words_idle(const uint32_t *words, size_t count) {
    Rig *rig = rig_create_bare(&mips_model);
    for (size_t i = 0; i < count; i++)
        store_be32(rig_at(rig, RIG_CODE + 4 * i), words[i]);
    bool idle = cpu_is_idle_loop(machine_cpu(rig->machine), RIG_CODE + 4 * (count - 2));
    rig_destroy(rig);
    return idle;
}

#define idles(...) words_idle((uint32_t[]){__VA_ARGS__}, COUNT_OF(((uint32_t[]){__VA_ARGS__})))
#define BRANCH(opcode, rs, words) ((opcode) << 26 | (rs) << 21 | ((words) & 0xFFFF))
enum {
    NOP,
    LOAD_V0 = 0x0c820000 | 1U << 31,
    COUNT_V1 = 0x24630001,
    BEQ = 4,
    BNE = 5,
    BNEL = 21,
    V0 = 2
};

TEST(loops_that_only_look_are_idle) {
    assert_true(idles(BRANCH(BEQ, 0, -1), NOP));
    assert_true(idles(LOAD_V0, BRANCH(BNE, V0, -2), NOP));
    assert_true(idles(LOAD_V0, BRANCH(BNEL, V0, 9), COUNT_V1, BRANCH(BEQ, 0, -4), NOP));
    assert_true(
        idles(LOAD_V0, BRANCH(BNE, V0, 3), NOP, BRANCH(BEQ, 0, 9), NOP, BRANCH(BEQ, 0, -6), NOP));
}

TEST(loops_that_work_in_a_slot_or_never_get_round_are_not) {
    assert_false(idles(LOAD_V0, BRANCH(BNE, V0, -2), COUNT_V1));
    assert_false(idles(LOAD_V0, BRANCH(BNE, V0, 9), COUNT_V1, BRANCH(BEQ, 0, -4), NOP));
    assert_false(idles(BRANCH(BEQ, 0, 9), NOP, BRANCH(BEQ, 0, -3), NOP));
}

int main(void) {
    return RUN_TESTS();
}
