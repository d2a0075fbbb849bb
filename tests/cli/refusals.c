#include "support/shell.h"

#define PLAY "ferry play --headless --video none --cpu interpreter --frames 5 "

TEST(wrong_usage_is_one_line_and_status_2) {
    static const char *const cases[][2] = {
        {"ferry fly", "no command 'fly'"},
        {"ferry info", "needs a FILE"},
        {"ferry info echo.dol --json=yes", "no option '--json=yes'"},
        {PLAY "--fast", "no option '--fast'"},
        {PLAY "-xy", "no option '-xy'"},
        {PLAY "echo.dol echo.elf", "takes one GAME"},
        {PLAY "--frames", "--frames needs a value"},
        {PLAY "--wav --stats s.json", "--wav needs a value"},
        {PLAY "--frames -1", "whole number"},
        {PLAY "--frames 10s", "whole number"},
        {PLAY "--frames 99999999999999999999", "whole number"},
        {PLAY "--change-disc 3", "needs a disc"},
        {PLAY "--change-disc soon", "a frame's number"},
        {PLAY "--cpu jit", "not 'jit'"},
        {PLAY "--cpu mixed:", "mixed:NUMBER"},
        {PLAY "--video opengl", "not 'opengl'"},
        {PLAY "--screenshot s.png", "draws nothing"},
        {PLAY "--set region=pal", "did you mean console.region?"},
        {PLAY "--set console.region=mars", "ntsc or pal"},
        {PLAY "--wav out --stats ./out", "two outputs"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(cases[i][0], 2, cases[i][1]);
}

TEST(a_dsp_rom_of_the_wrong_size_is_named) {
    shell("head -c 4096 /dev/zero >coef.bin");
    assert_refused(PLAY "echo.dol --set sound.dsp_rom=coef.bin", 1, "coef.bin has 4096 bytes");
}

TEST(a_bad_game_is_one_line_and_status_1) {
    shell(": >empty.dol; echo 'a letter' >text.dol; mkdir folder.dol; cp /bin/sh host.elf;"
          "head -c 2000 echo.dol >cut.dol; head -c 100 echo.dol >stub.dol;"
          "head -c 2000 echo.elf >cut.elf; truncate -s 20G huge.dol");
    static const char *const names[] = {"missing.dol", "empty.dol", "text.dol",
                                        "folder.dol",  "host.elf",  "cut.dol",
                                        "stub.dol",    "cut.elf",   "huge.dol"};
    static const char *const commands[] = {"ferry info", "ferry play", PLAY "--stats s.json"};
    for (size_t i = 0; i < COUNT_OF(names) * COUNT_OF(commands); i++) {
        const char *name = names[i / COUNT_OF(commands)];
        char *command = alloc_printf("%s %s", commands[i % COUNT_OF(commands)], name);
        assert_refused(command, 1, name);
        free(command);
    }
    assert_string_equal(shell("find . -name 's.json*'").out, "");
}

TEST(a_bad_script_or_settings_file_is_named_with_its_line) {
    assert_refused("printf '1 A\\n2 JUMP\\n' >in.txt;" PLAY "echo.dol --input in.txt", 1,
                   "in.txt:2: ");
    assert_refused(PLAY "echo.dol --input echo.elf", 1, "echo.elf: not UTF-8 text");
    assert_refused("mkdir ferry; echo 'sound.volume = loud' >ferry/settings.ini;" PLAY "echo.dol",
                   1, "settings.ini:1: ");
}

/* The game prints as it starts, so silence shows that it never did. */
TEST(an_output_that_cannot_be_written_is_refused_before_the_run) {
    assert_refused(PLAY "echo.dol --stats nowhere/s.json", 1, "nowhere/s.json: cannot be written");
    assert_refused(PLAY "echo.dol --wav .", 1, "Is a directory");
    assert_refused("ferry play echo.dol --screenshot echo.elf/s.png", 1, "Not a directory");
    assert_refused(PLAY "echo.dol --set recompiler.keep_c=echo.elf/c", 1, "Not a directory");
}

TEST(an_output_never_replaces_an_input) {
    assert_refused("ln -s echo.dol link;" PLAY "echo.dol --wav link", 2, "replace this input");
    shell("cmp echo.dol \"$ECHO_PROGRAM.dol\"");
}

TEST(a_host_that_lacks_something_is_told_what) {
    assert_refused(DRAWING "ferry play echo.dol", 1, "--headless");
    assert_refused("VK_ICD_FILENAMES=none ferry play echo.dol --headless --frames 1", 1, "Vulkan");
    assert_refused("ferry --version >/dev/full", 1, "standard output");
}

int main(void) {
    return RUN_TESTS(.set_up = shell_start, .tear_down = shell_stop);
}
