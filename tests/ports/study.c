/* Looking into a game: its functions, and scripts' commands. */
#include "ports/subject.h"

TEST(functions_are_found_with_and_without_symbols) {
    shell(WITH_AT "cp gamecube.iso bare.iso; cp n64.z64 bare.z64;"
                  "ferry info bare.iso --functions | grep -i ^0x80$(at gamecube main);"
                  "ferry info bare.z64 --functions | grep -i ^0x80$(at n64 add);"
                  "ferry info bare.iso --functions --symbols gamecube.elf | grep ' main$'");
    assert_contains(shell("ferry info wii.iso --disassemble add").out, "add r3,");
    assert_contains(shell("ferry info n64.z64 --disassemble add").out, "addu");
    assert_contains(shell("ferry info wii.iso --callers VIInit").out, "  main\n");
    assert_contains(shell("ferry info n64.z64 --callers n64_show").out, "  main\n");
    assert_refused("ferry info wii.iso --disassemble 0x81000000", 2, "no code at");
}

TEST(the_hottest_functions_have_their_counts) {
    assert_contains(shell("ferry info echo.elf --hottest=1 --frames 3").out, "main");
    shell("ferry info n64.z64 --hottest=99 --frames 40 | grep ' 21  add$'");
}

TEST(a_name_reaches_a_stack_trace_as_text) {
    Result result =
        shell_run("cp echo.dol bare.dol; llvm-nm-19 echo.elf | sed 's/ main$/ $(odd);%s/' >list;"
                  "echo '3-9 Z' >z.txt;" PLAY "bare.dol --symbols list --input z.txt");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "$(odd);%s");
}

TEST(scripts_write_call_and_log_on_each_console) {
    shell("printf '8 WRITE u32 lives = 0x10\\r\\n8-9 log u8 lives + 3\\n9 write f32 speed=-2\\n"
          "9 log f32 speed # why\\n9 call add(40, 2)' >s.txt");
    static const char *const commands[] = {PLAY "gamecube.iso --input s.txt",
                                           PLAY "wii.iso --input s.txt",
                                           PLAY "n64.z64 --input s.txt"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Result result = shell(commands[i]);
        assert_contains(result.out, "frame 9: u8 lives + 3 = 16 (0x10)\nframe 9: f32 speed = -2\n"
                                    "frame 9: add(40, 2) returns 42 (0x2A)\n");
        assert_contains(result.out, "lives 16, sum 22");
    }
    assert_refused("printf '\\n1 write u8 lives = 256' >s.txt;" PLAY "wii.iso --input s.txt", 1,
                   "s.txt:2: 256 does not fit");
    assert_refused("echo 1 screenshot ../x >s.txt;" PLAY "wii.iso --input s.txt", 1, "no folder");
}

TEST(a_burst_has_the_pictures_of_its_frames) {
    shell(
        DRAWING
        "echo '5-6 screenshot bar' >s.txt; play='ferry play echo.dol --headless --cpu interpreter';"
        "$play --frames 9 --input s.txt --shots 'a & b'; $play --frames 7 --screenshot 6.png;"
        "cmp 6.png 'a & b/bar-000006.png'");
    assert_int_equal(shell_run("cmp -s 6.png 'a & b/bar-000005.png'").status, 1);
}

int main(void) {
    return RUN_TESTS(.start = subject_start, .stop = shell_stop);
}
