/* Patches, as their author runs them. */
#include "testing.h"

#define PLAY "ferry play " SUBJECT ".dol" QUIETLY
#define INTERPRET PLAY "--cpu interpreter "
#define WRITE(text) "printf '#include <ferry/patch.h>\\n%s\\n' '" text "' >p.c; "

/* 80,000 turns, with three rounds of count_down in each, and 41 calls for each fibonacci(7). */
#define COUNTS "report: 80000 240000 160000 164, waited, 284762\n"

static void assert_alike_in_every_tier(const char *play) {
    char *command = alloc_printf("%s --cpu interpreter --stats a.json >a 2>a.log; %s --cpu mixed:1 "
                                 "--stats b.json >b 2>b.log;"
                                 "cmp a b; cat b.log >&2; grep report a.log >&2; uniq -c a",
                                 play, play);
    Result result = shell(command);
    free(command);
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
    const struct CMUnitTest tests[] = {
        SHELL_TEST(hooks_hold_in_every_tier_of_the_powerpc),
        SHELL_TEST(hooks_hold_in_every_tier_of_the_mips),
        SHELL_TEST(only_an_edited_patch_is_compiled_again),
        SHELL_TEST(settings_and_kept_variables_reach_a_patch),
        SHELL_TEST(a_mistake_in_a_patch_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
