/* os_program/ gives the same report in Dolphin, in ferry and natively. */
#include "support/shell.h"

/* Dolphin's JIT loses a register at the program's trap, so its cached interpreter runs it. */
static void check_console(const char *console) {
    setenv("PROGRAM", PROGRAM_FOLDER, 1);
    setenv("CONSOLE", console, 1);
    Result dolphin = shell(DOLPHIN "\"$PROGRAM/os_$CONSOLE.dol\" '*checks failed*' "
                                   "-C Dolphin.Core.FallbackRegion=1 -C Dolphin.Core.CPUCore=5");
    if (!strstr(dolphin.out, "\nsystem: ") || !strstr(dolphin.out, "\n0 checks failed"))
        fail_msg("%s", dolphin.out);
    Result played = shell("ferry play --headless --video none --cpu interpreter --frames 600 "
                          "\"$PROGRAM/os_$CONSOLE.dol\"");
    assert_string_equal(played.out, dolphin.out);
    assert_string_equal(played.err, "");
    if (!HAS_NATIVE)
        return;
    Result native = shell("\"$PROGRAM/os_$CONSOLE-native\" --headless --video none --frames 600");
    assert_string_equal(native.out, dolphin.out);
    assert_string_equal(native.err, "");
}

TEST(it_is_the_same_everywhere_on_a_gamecube) {
    check_console("gamecube");
}

TEST(it_is_the_same_everywhere_on_a_wii) {
    check_console("wii");
}

int main(void) {
    return RUN_TESTS(.start = shell_start, .stop = shell_stop);
}
