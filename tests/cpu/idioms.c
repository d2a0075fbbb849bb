/* What is recognised in the instruction stream: idle loops, and programs that read FPSCR. */
#include "cpu/ppc/fpu.h"
#include "cpu/ppc/fpu_convert.h"
#include "machine/rig.h"
#include "support/testing.h"

/* The source ends with the loop's branch. */
static bool idles(const char *source) {
    Rig *rig = rig_create(source);
    bool idle = cpu_is_idle_loop(&rig->ppc->base, rig->assembler.pc - 4);
    rig_destroy(rig);
    return idle;
}

TEST(loops_that_only_look_are_idle) {
    assert_true(idles("top: b top"));
    assert_true(idles("top: ori r0,r0,0; sync; b top"));
    assert_true(idles("top: lwz r3,0(r4); cmpwi cr0,r3,0; beq top"));
    assert_true(idles("top: la r4,0xCC002000; lhz r3,0(r4); andi. r3,r3,1; bne top"));
    assert_true(idles("top: lwz r3,0(r4); cmpw cr0,r3,r5; bnelr; b top"));
    assert_true(idles("out: blr; top: lbz r3,0(r4); cmpwi cr0,r3,0; bne out; b top"));
}

TEST(loops_that_make_progress_are_not) {
    assert_false(idles("top: bdnz top"));
    assert_false(idles("top: addic. r3,r3,-1; bne top"));
    assert_false(idles("top: lwz r3,0(r3); cmpwi cr0,r3,0; bne top"));
    assert_false(idles("top: lbzu r3,1(r4); cmpwi cr0,r3,0; bne top"));
    assert_false(idles("top: mr r5,r3; lwz r3,0(r4); cmpw cr0,r3,r5; bne top"));
    assert_false(idles("top: stw r3,0(r4); b top"));
    assert_false(idles("top: mftb r3; cmpw cr0,r3,r4; blt top"));
    assert_false(idles("top: mfspr r3,22; cmpwi cr0,r3,0; bge top"));
    assert_false(idles("f: blr; top: bl f; b top"));
    assert_false(idles("top: bctr"));
}

static bool keeps_status(const char *source) {
    Rig *rig = rig_create(source);
    ppc_model.survey(&rig->ppc->base, RIG_CODE, rig->assembler.pc - RIG_CODE);
    bool keeps = rig->ppc->base.keeps_status;
    rig_destroy(rig);
    return keeps;
}

TEST(status_is_kept_for_a_program_that_reads_it) {
    assert_true(keeps_status("mffs f0"));
    assert_true(keeps_status("mcrfs cr0,cr1"));
    assert_true(keeps_status("fadd. f0,f1,f2; here: bc 12,5,here"));
}

TEST(status_is_not_kept_for_a_context_save_or_for_data) {
    assert_false(keeps_status("stfd f0,0(r3); stfd f1,8(r3); stfd f2,16(r3); stfd f3,24(r3)\n"
                              "stfd f4,32(r3); stfd f5,40(r3); stfd f6,48(r3); stfd f7,56(r3)\n"
                              "mffs f0"));
    assert_false(keeps_status(".long 0xFFFFFFFF; .long 0"));
    assert_false(keeps_status("mtfsf 255,f0; fadd f0,f1,f2"));
}

#define ACCESSOR "; blr; read: mffs f1; blr"

static Rig *run_a_long_while(const char *source) {
    Rig *rig = rig_create(source);
    ppc_model.survey(&rig->ppc->base, RIG_CODE, rig->assembler.pc - RIG_CODE);
    assert_true(rig->ppc->base.keeps_status);
    if (rig->ppc->status_left < UINT32_MAX)
        rig->ppc->status_left = 1000;
    rig_run(rig, 10000);
    return rig;
}

static bool still_keeps_status(const char *source) {
    Rig *rig = run_a_long_while(source);
    bool keeps = rig->ppc->base.keeps_status;
    rig_destroy(rig);
    return keeps;
}

TEST(an_accessor_that_is_never_called_costs_only_a_while) {
    assert_false(still_keeps_status("top: fadd f0,f1,f2; b top" ACCESSOR));
    assert_true(still_keeps_status("top: fadd f0,f1,f2; bl read; b top" ACCESSOR));
    assert_true(still_keeps_status("top: fadd f0,f1,f2; b top; mffs f1; blr"));
}

TEST(clearing_the_status_has_it_kept_again) {
    Rig *rig = run_a_long_while("li r3,2000; mtctr r3; top: fadd f0,f1,f2; bdnz top\n"
                                "mtfsf 255,f3; fdiv f0,f1,f2; bl read; end: b end" ACCESSOR);
    assert_true(cpu_double_bits(rig->cpu->fpr[1].ps0) & PPC_FPSCR_VXZDZ);
    rig_destroy(rig);
}

int main(void) {
    return RUN_TESTS();
}
