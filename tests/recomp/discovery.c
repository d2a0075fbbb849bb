/* Functions, jump tables and live registers, as analysis finds them in code that has not run. */
#include "machine/rig.h"
#include "recomp/emit/emit.h"
#include "support/testing.h"

static Rig *rig;
static Program program;

/* The function at the label `f`. */
static Function *analyse(const char *source) {
    rig = rig_create(source);
    machine_declare_code(rig->machine, RIG_CODE, rig->assembler.pc - RIG_CODE);
    program = (Program){.machine = rig->machine,
                        .cpu = &rig->ppc->base,
                        .convention = backend_convention(backend_for(&ppc_model))};
    program_refresh(&program);
    return program_function(&program, rig_label(rig, "f"));
}

static int forget(void **state) {
    (void)state;
    program_clear(&program);
    rig_destroy(rig);
    return 0;
}

static Block *block_at(const Function *f, const char *label) {
    return function_block(f, rig_label(rig, label));
}

static BlockEnd end_of(const Function *f, const char *label) {
    assert_non_null(block_at(f, label));
    return block_at(f, label)->kind;
}

#define CASES "one: li r3,1; blr; two: li r3,2; blr; three: li r3,3; blr; other: blr;"

static void assert_has_table(const Function *f) {
    const Block *jump = block_at(f, "jump");
    assert_int_equal(jump->kind, END_SWITCH);
    assert_int_equal(jump->table, rig_label(rig, "table"));
    assert_int_equal(jump->table_size, 3);
    assert_ptr_equal(jump->cases.items[0], block_at(f, "three"));
    assert_ptr_equal(jump->cases.items[1], block_at(f, "one"));
    assert_ptr_equal(jump->cases.items[2], block_at(f, "two"));
}

TEST(blocks_end_at_branches_and_at_their_targets) {
    Function *f =
        analyse("bl f; f: li r3,9; top: bl g; back: bdnz top; done: blr; lost: blr; g: blr");
    assert_int_equal(f->blocks.count, 4);
    assert_int_equal(end_of(f, "f"), END_FALL);
    assert_int_equal(end_of(f, "top"), END_CALL);
    assert_int_equal(end_of(f, "back"), END_BRANCH);
    assert_int_equal(end_of(f, "done"), END_RETURN);
    assert_ptr_equal(block_at(f, "back")->taken, block_at(f, "top"));
    assert_ptr_equal(block_at(f, "back")->next, block_at(f, "done"));
}

TEST(a_jump_to_a_called_address_is_a_tail_call) {
    Function *f = analyse("bl f; bl g; f: beq cold; warm: b g; g: blr; cold: b far; far: blr");
    assert_int_equal(end_of(f, "warm"), END_TAIL);
    assert_int_equal(end_of(f, "far"), END_RETURN);
    assert_null(block_at(f, "g"));
    assert_int_equal(program_container(&program, rig_label(rig, "warm")), f->entry);
}

TEST(a_call_that_runs_into_another_function_never_returns) {
    Function *f = analyse("bl f; bl g; f: bl halt; g: blr; halt: b halt");
    assert_int_equal(f->blocks.count, 1);
}

TEST(a_call_that_only_finds_its_own_address_is_none) {
    Function *f = analyse("f: bl here; here: mflr r3; blr");
    assert_false(program_is_called(&program, rig_label(rig, "here")));
    assert_int_equal(end_of(f, "f"), END_BRANCH);
}

TEST(data_is_not_code) {
    Function *f = analyse("f: beq data; rest: rfi; blr; data: .long 0");
    assert_int_equal(f->blocks.count, 2);
    assert_int_equal(end_of(f, "rest"), END_NOWHERE);
    assert_int_equal(program_function(&program, rig_label(rig, "data"))->blocks.count, 0);
    assert_int_equal(program_function(&program, RIG_UNMAPPED)->blocks.count, 0);
}

TEST(a_table_of_addresses_is_read) {
    assert_has_table(
        analyse("bl f; f: cmplwi cr0,r3,2; bgt other\n"
                "jump: la r4,table; rlwinm r3,r3,2,0,29; lwzx r3,r4,r3; mtctr r3; bctr;" CASES
                "table: .long three; .long one; .long two"));
}

TEST(a_table_of_offsets_is_read) {
    assert_has_table(
        analyse("bl f; f: cmplwi cr0,r3,2; bgt other\n"
                "jump: la r4,table; rlwinm r3,r3,2,0,29; lwzx r3,r3,r4; add r3,r3,r4\n"
                "mtctr r3; bctr;" CASES
                ".org 0x80080000; table: .long three-table; .long one-table; .long two-table"));
}

TEST(a_table_is_found_through_a_pointer_and_a_sum) {
    assert_has_table(analyse(
        "bl f; f: cmplwi cr0,r3,2; bgt other\n"
        "jump: la r4,pointer; lwz r4,0(r4); rlwinm r3,r3,2,0,29; add r3,r3,r4\n"
        "lwz r3,0(r3); mtctr r3; bctr;" CASES "table: .long three; .long one; .long two; .long 0\n"
        "pointer: .long table"));
}

TEST(a_table_ends_where_that_of_the_next_function_begins) {
    assert_has_table(
        analyse("bl f; bl g; f: cmplwi cr0,r3,2; bgt other\n"
                "jump: la r4,table; rlwinm r3,r3,2,0,29; lwzx r3,r4,r3; mtctr r3; bctr;" CASES
                "g: blr; its_case: blr\n"
                "table: .long three; .long one; .long two; .long its_case"));
}

TEST(a_table_of_functions_gives_no_cases) {
    Function *f = analyse("bl f; bl g; f: la r4,table; rlwinm r3,r3,2,29,29; lwzx r3,r4,r3\n"
                          "mtctr r3; bctr; g: blr; table: .long g; .long g");
    assert_int_equal(f->blocks.count, 1);
    assert_int_equal(block_at(f, "f")->table_size, 0);
}

TEST(a_target_that_has_been_seen_becomes_a_case) {
    Function *f = analyse("la r3,two; bl f; end: b end; f: mtctr r3; bctr;" CASES);
    assert_null(block_at(f, "two"));
    rig_run(rig, 100);
    program_refresh(&program);
    f = program_function(&program, rig_label(rig, "f"));
    assert_int_equal(end_of(f, "two"), END_RETURN);
    assert_null(block_at(f, "one"));
}

TEST(a_frame_escapes_when_a_pointer_into_it_is_made) {
    Function *f = analyse("f: stwu r1,-16(r1); stw r3,8(r1); addi r1,r1,16; blr\n"
                          "g: stwu r1,-16(r1); addi r3,r1,8; addi r1,r1,16; blr");
    assert_false(f->frame_escapes);
    assert_true(program_function(&program, rig_label(rig, "g"))->frame_escapes);
}

TEST(liveness_sees_through_a_call_to_each_bit_and_lane) {
    Function *f = analyse("bl f; f: mflr r0; bl g; add r3,r6,r7; mtlr r0; blr\n"
                          "g: ps_merge11 f1,f2,f2; mr r6,r5; bclr 12,5; blr");
    RegisterSet live = live_at(&program, f, f->entry, SET_NONE);
    assert_true(set_has(live, 5) && set_has(live, 7));
    assert_false(set_has(live, 6) || set_has(live, 3));
    assert_true(set_has(live, PPC_PS1 + 2) && !set_has(live, PPC_PS0 + 2));
    assert_true(set_has(live, PPC_CR0 + 5) && !set_has(live, PPC_CR0 + 6));
}

TEST(what_callers_read_is_live_after_a_return) {
    Function *f = analyse("bl f; li r8,0; adde r3,r8,r9; end: b end; f: blr; unused: blr");
    RegisterSet out = convention_live_out(&program, f);
    assert_true(set_has(out, 9) && set_has(out, PPC_REG_CA) && set_has(out, 31));
    assert_false(set_has(out, 8));
    out = convention_live_out(&program, program_function(&program, rig_label(rig, "unused")));
    assert_true(set_has(out, 8));
}

int main(void) {
    return RUN_TESTS(.tear_down = forget);
}
