/* Patches, as their author runs them. */
#include "testing.h"

#define PLAY "ferry play " SUBJECT ".dol" QUIETLY
#define INTERPRET PLAY "--cpu interpreter "

/* 80,000 turns, with three rounds of count_down in each, and 41 calls for each fibonacci(7). */
#define COUNTS "report: 80000 240000 160000 164, waited, 284762\n"

static void assert_alike_in_every_tier(const char *play) {
    Result result = shell_format("%s --cpu interpreter --stats a.json >a 2>a.log; %s --cpu mixed:1 "
                                 "--stats b.json >b 2>b.log;"
                                 "cmp a b; cat b.log >&2; grep report a.log >&2; uniq -c a",
                                 play, play);
    assert_contains(result.out, "4 " PATCHED);
    assert_contains(strstr(result.err, "\n") + 1, COUNTS);
    assert_contains(result.err, COUNTS "ferry");
    assert_true(number_in("a.json", "instructions_executed") ==
                number_in("b.json", "instructions_executed"));
    assert_true(number_in("b.json", "interpreted_share") < 0.9);
}

TEST(hooks_hold_in_every_tier_of_the_powerpc) {
    assert_alike_in_every_tier(PLAY "--patch " EVERYTHING);
}

TEST(hooks_hold_in_every_tier_of_the_mips) {
    shell("(echo '#define FOR_N64'; cat " EVERYTHING ") >n64.c");
    assert_alike_in_every_tier("ferry play " SUBJECT "_n64.z64" QUIETLY "--patch n64.c");
    assert_contains(shell("cat a").out, "....FROM the ROM\n");
}

TEST(only_an_edited_patch_is_compiled_again) {
    shell(
        "mkdir 'é & b'; cd 'é & b'; echo '#include \"n.h\"' >a.c; echo 'int n;' >n.h; cp n.h b.c");
    const char *play = INTERPRET "--frames 1 --patch 'é & b/a.c' --patch 'é & b/b.c'";
    assert_string_equal(shell(play).err,
                        "ferry: compiling é & b/a.c\nferry: compiling é & b/b.c\n");
    shell("echo 'int m;' >>'é & b/n.h'");
    assert_string_equal(shell(play).err, "ferry: compiling é & b/a.c\n");
}

TEST(settings_and_kept_variables_reach_a_patch) {
    shell("mkdir ferry; printf '[patch-other]\\nx = y\\n[patch-everything]\\nlives = 4\\n' "
          ">ferry/settings.ini; cp " EVERYTHING " .");
    Result result = shell(INTERPRET "--patch everything.c --frames 20 --save-state s");
    assert_contains(result.out, "Pippin has 4");
    assert_contains(shell(INTERPRET "--patch everything.c --frames 20 --load-state s").err, COUNTS);
    assert_refused(INTERPRET "--patch everything.c --set patch-everything.lives=21", 2, "1 to 20");
    assert_refused(INTERPRET "--patch everything.c --set patch-everything.life=2", 2, "no patch");
    assert_refused(INTERPRET "--frames 1 --save-state plain >log;" INTERPRET
                             "--patch everything.c --load-state plain",
                   1, "without the memory that everything allocates");
    assert_refused(INTERPRET "--patch everything.c --frames 1 --save-state s >log", 1,
                   "is waiting for a function");
}

TEST(a_hook_has_floats_where_the_game_switches_the_fpu_lazily) {
    shell(
        WRITE("FERRY_HOOK(a, .symbol = \"wait_a_frame\") {"
              "    ferry_set(*FERRY_AT(be_s16, ferry_symbol(\"hero\")), -1); }"
              "FERRY_HOOK(b, .symbol = \"lazily\") { ferry_write_code(ferry_symbol(\"hero\"), 0); }"
              "FERRY_HOOK(c, .symbol = \"bump\") {"
              "    if (!ferry_get(*FERRY_AT(be_s16, ferry_symbol(\"hero\"))))"
              "        ferry_return((int)ferry_call(ferry_symbol(\"mix\"), 1, 2.0F, 3.0, 4, 5, "
              "6.0F).real); }"));
    assert_contains(shell(INTERPRET "--patch p.c").out, "lazily 654321\n");
    assert_contains(
        shell("ferry play " SUBJECT "_n64.z64" QUIETLY "--cpu interpreter --patch p.c").out,
        "lazily 654321\n");
}

TEST(a_hook_finds_code_jumps_there_and_sets_a_float) {
    shell(WRITE("FERRY_CHOICE(way, \"Way\", \"own\", \"other\");"
                "FERRY_HOOK(a, .symbol = \"measure\") {"
                "    uint32_t from = ferry_symbol(\"bump\");"
                "    if (ferry_setting(way) && ferry_pc() == ferry_symbol(\"measure\") &&"
                "        ferry_is_memory(from, 256) && !ferry_is_memory(0x817FFFFE, 4) &&"
                "        !ferry_find(from, 256, \"deadbeef\")) {"
                "        ferry_set_register(3, 1000);"
                "        ferry_jump(ferry_find(from, 256, \"38805151 3863????\")); } }"
                "FERRY_HOOK(b, .symbol = \"mix\") { ferry_set_float_register(1, 7); }"));
    assert_contains(shell(INTERPRET "--patch p.c").out, "mix 654371, Pip has 3, 3\n");
    assert_contains(shell(INTERPRET "--patch p.c --set patch-p.way=other").out,
                    "Pip has 3, 1081\n");
}

/* The places are those in which gcc -mabi=o64 puts the same arguments. */
TEST(calls_follow_o64_when_a_patch_asks) {
    shell(WRITE("FERRY_START(s) { ferry_use_o64(); }"
                "FERRY_FRAME(f) { if (ferry_frame() == 30) {"
                "    ferry_call(ferry_symbol(\"mix\"), 1, 2.0F, 3.1, 4, 5, 6.0F);"
                "    ferry_call(ferry_symbol(\"twice\"), 1.0F, 2.0F, 3); } }"
                "FERRY_HOOK(a, .symbol = \"mix\", .takes = \"ifdiif\") {"
                "    be_u32 *stack = ferry_memory(ferry_register(29), 48);"
                "    ferry_log(\"%u %x %x %u %u %x, %.1f\", ferry_register(4), ferry_register(5),"
                "        ferry_register(6), ferry_register(7), ferry_get(stack[9]),"
                "        ferry_get(stack[11]), ferry_float_argument(2)); }"
                "FERRY_HOOK(b, .symbol = \"twice\") { if (ferry_frame() == 30)"
                "    ferry_log(\"%g %g %u\", ferry_float_register(12), ferry_float_register(13),"
                "        ferry_register(6)); }"));
    Result result = shell("ferry play " SUBJECT "_n64.z64" QUIETLY "--cpu interpreter --patch p.c");
    assert_contains(result.err, "a: 1 40000000 cccccccd 4 5 40c00000, 3.1\n");
    assert_contains(result.err, "b: 1 2 3\n");
}

static void assert_fails(const char *command, const char *cause) {
    Result result = shell_run(command);
    assert_int_equal(result.status, 1);
    assert_contains(result.err, cause);
}

TEST(a_mistake_in_a_patch_is_named) {
    assert_fails(
        WRITE("FERRY_HOOK(h, .symbol = \"overlay_add\", .expect = \"38805151 60000000\") {}")
            INTERPRET "--patch p.c",
        "p: h expects 60000000 at 8000");
    assert_fails(WRITE("FERRY_HOOK(h, .symbol = \"twice\") { ferry_memory(0, 4); }") INTERPRET
                 "--patch p.c",
                 "p: h: the 4 bytes at 00000000 are not in the game's RAM");
    assert_fails(WRITE("FERRY_FRAME(f) { ferry_call(ferry_symbol(\"main\")); }") INTERPRET
                 "--patch p.c",
                 "has not returned within a frame");
    assert_fails(WRITE("FERRY_FRAME(f) { ferry_typo(); }") INTERPRET "--patch p.c", "p.c:2");
}

int main(void) {
    return RUN_TESTS(.set_up = shell_start, .tear_down = shell_stop);
}
