/* Code whose shape tempts the optimiser. Each case is a function `f`, called again and again with
 * the round in r14. It adds what it finds to r16. r20 is 0 until `f` has been optimised. */
#include "cpu/ppc/fpu.h"
#include "recomp/twins.h"
#include "support/testing.h"

enum { PHASE = 300000 };

/* The decrementer's handler uses the stack, as a kernel's does. */
static const char driver[] =
    ".org 0x900; mtspr 272,r3; rlwinm r3,r1,0,4,31; stw r1,-24(r3); li r3,40; mtspr 22,r3\n"
    "    mfspr r3,272; rfi\n"
    ".org 0x80004000; li r3,40; mtspr 22,r3; mfmsr r3; ori r3,r3,0x8000; mtmsr r3\n"
    "round: bl f; mulli r16,r16,33; stw r16,0x100(r2); addi r14,r14,1; b round\n"
    "f:";

static Twins optimise(const char *f) {
    char *source = alloc_printf("%s%s", driver, f);
    Twins twins = twins_create(source, (RecompOptions){0});
    free(source);
    twins_run(&twins, PHASE);
    assert_true(twins_optimised_share(&twins) > 0.1);
    return twins;
}

static void carry_on(Twins *twins) {
    twins_each(rig, twins) rig->cpu->gpr[20] = 1;
    twins_run(twins, PHASE);
    recomp_finish(twins->recomp);
    twins_run(twins, PHASE);
    twins_destroy(twins);
}

static void check(const char *f) {
    Twins twins = optimise(f);
    carry_on(&twins);
}

TEST(an_interrupt_sees_the_stack_pointer_of_a_function_that_never_reads_it) {
    check("stwu r1,-32(r1); stw r31,28(r1); mr r31,r1; stw r14,8(r31); li r3,9; mtctr r3\n"
          "again: lwz r3,8(r31); add r16,r16,r3; bdnz again\n"
          "addi r11,r31,32; lwz r31,-4(r11); mr r1,r11; blr");
}

TEST(a_local_array_is_filled_through_a_copy_of_the_stack_pointer) {
    check("stwu r1,-48(r1); stw r14,16(r1); mr r9,r1; li r3,3; mtctr r3\n"
          "again: stwu r16,8(r9); lwz r3,16(r1); add r16,r16,r3; bdnz again\n"
          "addi r1,r1,48; blr");
}

TEST(a_local_array_is_filled_from_the_end_of_the_frame) {
    check("stwu r1,-32(r1); stw r14,20(r1); addi r9,r1,32; li r3,4; mtctr r3\n"
          "again: stwu r16,-4(r9); lwz r3,20(r1); add r16,r16,r3; bdnz again\n"
          "addi r1,r1,32; blr");
}

TEST(a_case_that_runs_late_writes_its_frame_through_a_pointer) {
    check("stwu r1,-32(r1); addi r17,r1,8; la r12,early; mulli r3,r20,8; add r12,r12,r3\n"
          "mtctr r12; bctr\n"
          "early: addi r1,r1,32; blr\n"
          "stw r14,8(r1); stw r16,0(r17); lwz r3,8(r1); add r16,r16,r3; addi r16,r16,1\n"
          "lwz r1,0(r1); blr");
}

TEST(a_caller_reads_results_that_the_convention_does_not_name) {
    check("mflr r30; la r12,g; mtctr r12; bctrl; mtlr r30\n"
          "adde r16,r16,r9; mfctr r3; add r16,r16,r3; psq_st f5,0(r2),0,0; bclr 12,29\n"
          "addi r16,r16,1; blr\n"
          "g: mulli r9,r14,7; addc r5,r16,r16; cmpw cr7,r5,r9; mtctr r5; stw r9,8(r2)\n"
          "psq_l f5,8(r2),0,0; ps_merge10 f5,f5,f5; blr");
}

/* gcc makes a mask with subfe on whatever a register holds. */
TEST(a_float_result_is_passed_on_by_a_caller_that_only_names_r3) {
    check("mflr r30; bl h; stfs f1,8(r2); lfs f1,0x20(r2); mtlr r30; blr\n"
          "h: mflr r29; bl g; subfc r9,r14,r16; subfe r3,r3,r3; stw r3,4(r2); mtlr r29; blr\n"
          "g: oris r3,r14,0x4000; stw r3,0(r2); lfs f1,0(r2); blr");
}

/* The caller breaks the convention out of sight of analysis, so only the host is protected. */
TEST(a_pointer_that_was_wrongly_taken_for_dead_is_checked_again) {
    char *source = alloc_printf("%s%s", driver,
                                "mflr r30; bl g; la r12,on; mtctr r12; bctr\n"
                                "on: stw r14,0(r9); li r9,0; mtlr r30; blr\n"
                                "g: lwz r9,0(r2); add r9,r9,r2; stw r14,4(r9); addi r9,r9,8; blr\n"
                                ".org 0x300; mr r9,r2; rfi");
    Twins twins = twins_create(source, (RecompOptions){0});
    for (unsigned i = 0; i < 300; i++)
        twins_each(rig, &twins) rig_run(rig, PHASE / 300);
    assert_true(twins_optimised_share(&twins) > 0.1);
    twins_destroy(&twins);
    free(source);
}

TEST(a_function_returns_past_the_data_that_follows_its_call) {
    check("mflr r30; bl g; .long 12345; mtlr r30; add r16,r16,r3; blr\n"
          "g: mflr r4; lwz r3,0(r4); addi r4,r4,4; mtlr r4; blr");
}

TEST(a_failed_guard_restores_a_bit_that_is_only_named_later) {
    check("rlwinm r4,r20,30,0,1; or r4,r4,r2; andi. r3,r14,1; lwz r5,0(r2); cror 8,2,2\n"
          "crxor 9,2,2; lwz r5,0(r4); bclr 12,8; addi r16,r16,1; blr");
}

TEST(the_pipe_is_drained_at_the_same_time_by_a_store_that_found_it_late) {
    check("mr r4,r2; cmpwi cr0,r20,0; beq write; la r4,0xCC008000\n"
          "write: li r3,300; mtctr r3; again: stfd f0,0(r4); bdnz again; blr");
}

TEST(a_denormal_is_flushed_by_frsp_in_non_ieee_mode) {
    check("mtfsb1 29; stw r20,0(r2); lfs f1,0(r2); frsp f1,f1; stfs f1,4(r2); blr");
}

TEST(an_enabled_exception_leaves_the_old_value_in_the_target) {
    Twins twins = optimise("stw r14,0(r2); lfd f2,0(r2); lfd f1,8(r2); fmr f3,f2; fdiv f3,f1,f1\n"
                           "stfd f3,16(r2); blr");
    twins_each(rig, &twins) rig->cpu->fpscr = PPC_FPSCR_VE;
    carry_on(&twins);
}

TEST(recursion_goes_deeper_than_the_host_stack) {
    check("rlwinm r3,r20,17,0,31; addi r3,r3,5; mflr r30; bl g; mtlr r30; blr\n"
          "g: addi r5,r3,0; li r4,0\n"
          "deeper: cmpw cr0,r4,r5; beqlr; addi r4,r4,1; bl deeper\n"
          "addi r16,r16,1; addic. r4,r4,-1; bnelr; mtlr r30; blr");
}

TEST(a_jump_table_is_rewritten) {
    Twins twins = optimise("andi. r3,r14,3; rlwinm r3,r3,2,0,29; la r4,table; lwzx r3,r4,r3\n"
                           "mtctr r3; bctr\n"
                           "one: addi r16,r16,1; two: addi r16,r16,2; three: addi r16,r16,3\n"
                           "four: blr; table: .long one; .long two; .long three; .long four");
    twins_each(rig, &twins) {
        store_be32(rig_at(rig, rig_label(rig, "table")), rig_label(rig, "three"));
        store_be32(rig_at(rig, rig_label(rig, "table") + 4), rig_label(rig, "round") + 4);
    }
    carry_on(&twins);
}

TEST(an_inlined_callee_is_replaced) {
    Twins twins = optimise("mflr r30; li r7,5; bl g; mtlr r30; blr; g: addi r16,r16,1; blr");
    twins_each(rig, &twins) {
        store_be32(rig_at(rig, rig_label(rig, "g")), assemble_word("add r16,r16,r14"));
        machine_ram_written(rig->machine, rig_label(rig, "g") - RIG_RAM, 4);
    }
    assert_true(recomp_stats(twins.recomp).units_dropped > 0);
    carry_on(&twins);
}

int main(void) {
    return RUN_TESTS(.set_up = folder_setup, .tear_down = folder_teardown);
}
