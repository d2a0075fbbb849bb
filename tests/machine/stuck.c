/* Guests that can never go on are told from those that only fault a lot. */
#include "machine/rig.h"
#include "support/testing.h"

static const char *name_the_start(void *context, uint32_t address) {
    (void)context;
    return address - RIG_CODE < 8 ? "start" : NULL;
}

/* The message is empty if the guest is not stuck. */
static Error report(const char *source) {
    Rig *rig = rig_create(source);
    Error error = {0};
    machine_set_namer(rig->machine, name_the_start, NULL);
    rig_run(rig, 100000);
    assert_int_equal(machine_stuck(rig->machine, &error), error.kind == ERROR_GUEST);
    assert_int_equal(machine_now(rig->machine) < 100000, error.kind == ERROR_GUEST);
    rig_destroy(rig);
    return error;
}

static void assert_reports(const char *source, const char *part) {
    Error error = report(source);
    assert_contains(error.message, part);
}

TEST(a_fault_with_no_handler_is_reported_by_its_first_cause) {
    assert_reports("lwz r3,16(0)",
                   "80004000 (start) on a read from unmapped or protected address 00000010");
    assert_reports("stw r3,16(0)", "a write to");
    assert_reports("lfd f0,2(r2)", "a misaligned access to 80080002");
    assert_reports("bctr", "at 00000000 on a jump to where there is no code");
    assert_reports(".long 0", "an illegal instruction");
    assert_reports("tw 31,r0,r0", "a trap");
    assert_reports("li r3,0x4030; mtmsr r3; mfmsr r3", "a privileged instruction");
    assert_reports("li r3,0x30; mtmsr r3; fmr f0,f1", "floating point while it is turned off");
}

TEST(a_handler_that_mends_nothing_is_no_help) {
    assert_reports("lwz r3,16(0); .org 0x300; addi r4,r4,1; rfi", "address 00000010");
    assert_reports("lwz r3,16(0); .org 0x300; halt: b halt", "address 00000010");
}

TEST(a_crash_screen_is_reported_once_it_has_shown_for_a_while) {
    Rig *rig = rig_create("mfmsr r3; ori r3,r3,0x8000; mtmsr r3; lwz r3,16(0)\n"
                          "screen: lwz r3,0(r2); b screen\n"
                          ".org 0x300; la r3,screen; mtspr 26,r3; li r3,0x30; mtspr 27,r3; rfi");
    Error error;
    rig_run(rig, 100000000);
    assert_false(machine_stuck(rig->machine, &error));
    rig_run(rig, 500000000);
    assert_true(machine_stuck(rig->machine, &error));
    assert_contains(error.message, "at 8000400c on a read");
    rig_destroy(rig);
}

TEST(a_handler_that_lets_the_guest_go_on_is) {
    Error error = report("top: lwz r3,16(0); b top\n"
                         ".org 0x300; mfspr r4,26; addi r4,r4,4; mtspr 26,r4; rfi");
    assert_string_equal(error.message, "");
}

TEST(floating_point_that_is_switched_lazily_is_no_fault) {
    Error error = report("li r3,2; mtspr 22,r3; mfmsr r3; ori r3,r3,0x8000; mtmsr r3\n"
                         "top: fmr f0,f1; addi r4,r4,1; b top\n"
                         ".org 0x800; mfspr r5,27; ori r5,r5,0x2000; mtspr 27,r5; rfi\n"
                         ".org 0x900; mfspr r5,27; rlwinm r5,r5,0,19,17; mtspr 27,r5\n"
                         "li r5,2; mtspr 22,r5; rfi");
    assert_string_equal(error.message, "");
}

#define ENTER "mflr r0; stw r0,4(r1); stwu r1,-16(r1);"

TEST(the_call_stack_follows_the_chain_of_frames) {
    assert_reports("bl f; f:" ENTER "bl g; g:" ENTER ".long 0",
                   "call stack: 80004014, 80004004 (start)");
}

TEST(a_chain_that_loops_or_leaves_ram_ends_the_call_stack) {
    assert_reports("stw r1,0(r1); .long 0", "call stack: 00000000");
    assert_reports("li r3,-2; stw r3,0(r1); .long 0", "call stack: 00000000");
    assert_reports("li r1,-1; .long 0", "call stack: 00000000");
}

/* One block of RAM, with a return in each page, is mapped at address after address. */
TEST(code_at_ever_new_addresses_is_stopped_before_it_takes_all_memory) {
    Rig *rig = rig_create("addis r3,0,2; ori r3,r3,2; mtspr 531,r3; addis r4,0,0x1000\n"
                          "next: rlwinm r3,r4,0,0,14; ori r3,r3,2; mtspr 530,r3\n"
                          "mtspr 9,r4; bctrl; addi r4,r4,0x1000; b next");
    for (uint32_t at = 0x20000; at < 0x40000; at += CPU_PAGE)
        store_be32(rig_at(rig, RIG_RAM + at), 0x4E800020);
    Error error;
    rig_run(rig, 20000);
    assert_true(machine_stuck(rig->machine, &error));
    assert_contains(error.message, "over 4 MiB of addresses");
    assert_in_range(machine_cpu(rig->machine)->code.count, 1024, 1030);
    rig_destroy(rig);
}

int main(void) {
    return RUN_TESTS();
}
