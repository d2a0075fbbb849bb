#include "support/shell.h"

#define UNSEEN "ferry play echo.dol --headless --video none "
#define INTERPRET UNSEEN "--cpu interpreter "

TEST(a_script_reaches_the_game_and_its_text_reaches_standard_output) {
    Result result = shell("printf '10-14 A\\n20-24 stick=-1,0\\n' >in.txt;" INTERPRET
                          "--frames 30 --input in.txt --stats s.json --wav s.wav");
    assert_string_equal(result.out, "480 lines\nA 1, stick at rest\nA 0, stick at rest\n"
                                    "A 0, stick left\nA 0, stick at rest\n");
    assert_string_equal(result.err, "");
    assert_true(number_in("s.json", "frames") == 30);
    assert_true(number_in("s.json", "interpreted_share") == 1);
    assert_true(number_in("s.json", "peak_memory_bytes") > 1 << 20);
    assert_float_equal(number_in("s.json", "guest_seconds"), 0.5, 0.02);
    shell("test $(wc -c <s.wav) -gt 60000");
}

TEST(the_command_line_overrides_the_settings_file) {
    shell("mkdir ferry; printf '[console]\\nregion = pal\\n' >ferry/settings.ini");
    assert_string_equal(shell(INTERPRET "--frames 5").out, "528 lines\n");
    assert_string_equal(shell(INTERPRET "--frames 5 --set console.region=ntsc").out, "480 lines\n");
}

TEST(every_cpu_mode_gives_the_same_picture_and_sound) {
    shell(DRAWING "echo '10-30 A' >in.txt; for cpu in interpreter background mixed:7 wait; do"
                  "  ferry play echo.dol --headless --frames 20 --input in.txt --cpu $cpu"
                  "    --screenshot $cpu.png --wav $cpu.wav;"
                  "  cmp $cpu.png interpreter.png; cmp $cpu.wav interpreter.wav;"
                  "done");
    /* A state passes from each mode to the next. */
    shell("echo '10-30 A' >in.txt;" INTERPRET "--frames 20 --input in.txt >whole.txt;" INTERPRET
          "--frames 0 --save-state s; for cpu in wait interpreter mixed:7 wait; do " UNSEEN
          "--frames 5 --input in.txt --cpu $cpu --load-state s --save-state s; done >parts.txt;"
          "cmp whole.txt parts.txt");
    Glance picture = picture_in("wait.png");
    assert_true(picture.width == 640 && picture.height == 480);
    assert_true(picture.corner[0] > 240 && picture.corner[1] < 16 && picture.corner[2] < 16);
}

TEST(the_second_run_is_native_and_the_c_is_kept_on_request) {
    shell(UNSEEN "--frames 20 --stats first.json --set 'recompiler.keep_c=my c';"
                 "ls 'my c'/*.c;" UNSEEN "--frames 20 --stats second.json");
    assert_true(number_in("first.json", "units_compiled") > 0);
    assert_true(number_in("second.json", "units_loaded") > 0);
    assert_true(number_in("second.json", "interpreted_share") < 0.001);
}

TEST(with_no_working_compiler_the_game_runs_and_one_message_says_why_it_is_slow) {
    Result result = shell("CC=false " UNSEEN "--frames 20 --stats s.json");
    assert_string_equal(result.out, "480 lines\n");
    assert_contains(result.err, "false");
    assert_contains(result.err, "slow");
    assert_string_equal(strchr(result.err, '\n'), "\n");
    assert_true(number_in("s.json", "frames") == 20);
    assert_true(number_in("s.json", "interpreted_share") == 1);
}

TEST(a_game_that_exits_ends_the_run) {
    shell("echo '10-20 START' >in.txt;" INTERPRET "--input in.txt --stats s.json;"
          "grep '\"end\": \"exit\"' s.json");
    assert_in_range(number_in("s.json", "frames"), 10, 20);
}

TEST(a_stuck_game_is_reported_and_its_outputs_are_written) {
    Result result = shell_run("echo '10-20 Z' >in.txt;" INTERPRET "--input in.txt --stats s.json");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "illegal instruction");
    assert_contains(result.err, "call stack");
    shell("grep '\"end\": \"stuck\"' s.json");
}

TEST(a_signal_ends_the_run_and_its_outputs_are_written) {
    shell("mkfifo text; for signal in INT TERM; do"
          "  ferry play echo.dol --video none --stats $signal.json --wav $signal.wav >text &"
          "  read line <text; kill -$signal $!; wait $!;"
          "  grep '\"end\": \"signal\"' $signal.json; test -s $signal.wav;"
          "done");
}

TEST(without_a_game_the_demo_plays) {
    shell(DRAWING "ferry play --headless --cpu interpreter --frames 20 --screenshot demo.png"
                  "  --input \"$SOURCE_FOLDER/demo/tour.txt\"");
    assert_true(picture_in("demo.png").colors > 20);
}

int main(void) {
    return RUN_TESTS(.set_up = shell_start, .tear_down = shell_stop);
}
