/* Native programs, as a user runs them. */
#include "base/file.h"
#include "capture/capture.h"
#include "support/shell.h"

#define PORT "\"$PROGRAM/host_port-native\" --headless --video none --frames 600 "
#define COOKED "\"$PROGRAM/host_cooked-native\" --headless --video none --frames 600 "

TEST(it_draws_and_sounds_as_the_console_build_does) {
    Result result = shell(
        "set -- --headless --frames 6;"
        "\"$PROGRAM/host_scene-native\" \"$@\" --screenshot native.png --wav native.wav --capture "
        "native.cap;"
        "ferry play \"$PROGRAM/host_scene.dol\" --cpu interpreter \"$@\" --screenshot console.png "
        "--wav console.wav;"
        "cmp native.png console.png; tail -c 4 native.wav >n; tail -c 4 console.wav | cmp - n;"
        "od -An -td2 n");
    int left, right;
    assert_int_equal(sscanf(result.out, "%d %d", &left, &right), 2);
    assert_true(left < -1000 && right > 4000);
    assert_string_equal(result.err, "");

    static const uint8_t colors[] = {4, 2, 1, 6,
                                     3, 5, 4, 2}; /* A bit each for red, green and blue. */
    uint32_t width, height;
    uint8_t(*pixels)[4] = pixels_in("native.png", &width, &height);
    for (size_t i = 0; i < sizeof colors; i++) {
        const uint8_t *pixel = pixels[(size_t)40 * width + 40 + 80 * i];
        assert_int_equal((pixel[0] > 128) << 2 | (pixel[1] > 128) << 1 | (pixel[2] > 128),
                         colors[i]);
    }
    free(pixels);
    /* The mark, FERRY_LEFT, is on all of its 13 draws. */
    result = shell("ferry info native.cap --json | grep -c '\"tag\": 1048573'");
    assert_string_equal(result.out, "13\n");
}

TEST(loops_that_wait_end_at_the_same_time_in_every_run) {
    Result first = shell("ACT=wait " PORT);
    assert_non_null(strstr(first.out, "after 59 retraces"));
    for (int i = 0; i < 3; i++)
        assert_string_equal(shell("ACT=wait " PORT).out, first.out);
    assert_string_equal(first.err, "");
}

TEST(a_loop_that_counts_while_it_waits_ends_too) {
    Result result = shell("ACT=count " PORT);
    assert_string_equal(result.out, "it counted\n");
    assert_non_null(strstr(result.err, "may not repeat"));
}

TEST(a_crash_is_explained_and_loses_no_save) {
    for (int run = 1; run <= 2; run++) {
        Result result = shell_run("ACT=crash " PORT "--set saves.folder=saves");
        assert_int_equal(result.status, 1);
        assert_int_equal(result.out[strlen("run ")], '0' + run);
        assert_non_null(strstr(result.err, "the game used the address 0x10,"));
        assert_non_null(strstr(result.err, "(store_at"));
        assert_non_null(strstr(result.err, "(save_and_crash)"));
    }
    shell("test -f saves/gamecube/GHBEFY.raw");
    assert_refused("ACT=pipe " PORT, 1, "used the hardware at 0xcc008000");
    assert_refused("ACT=printf " PORT, 1, "used the address 0x10");
    assert_refused("ACT=overflow " PORT, 1, "overflowed a thread's stack");
    assert_refused("ACT=constant " PORT, 1, "which is constant");
    assert_refused("ACT=foreign " PORT, 1, "not in the console's memory");
    assert_refused("ACT=panic " PORT ">panic.txt", 1, "the game has panicked");
    shell("grep -q 'No way' panic.txt");
}

TEST(a_failing_exit_fails_the_run_and_loses_no_save) {
    for (int run = 1; run <= 2; run++) {
        Result result = shell_run("ACT=exit " PORT "--set saves.folder=exit_saves");
        assert_int_equal(result.status, 1);
        assert_int_equal(result.out[strlen("run ")], '0' + run);
        assert_contains(result.err, "the game exited with status 3");
    }
}

TEST(its_vr_profile_reads_its_globals) {
    Bytes file;
    Capture capture;
    Error error;
    assert_true(file_read("native.cap", CAPTURE_SIZE_LIMIT, &file, &error));
    assert_true(capture_unpack(file, &capture, &error));
    assert_memory_equal(capture.frame->facts.player, ((float[]){1.5F, -2, 3}), 3 * sizeof(float));
    assert_true(capture.frame->facts.flags & FRAME_WANTS_SCREEN);
    frame_destroy(capture.frame);
    file_free(&file);
}

/* The player stops the game's thread for each of a script's screenshots. */
TEST(it_goes_on_after_a_screenshot_in_a_spin) {
    shell("echo '2-4 screenshot' >s; \"$PROGRAM/host_scene-native\" --headless --frames 6 --input "
          "s --screenshot last.png; test -f frame-000003.png; cmp last.png native.png");
}

TEST(scripts_name_its_globals) {
    Result result =
        shell("printf '1 log u16 level\\n2 write u16 level = 0x304\\n3 log u8 level' >s;"
              "ACT=idle " PORT "--input s --frames 5");
    assert_string_equal(result.out,
                        "frame 1: u16 level = 258 (0x102)\nframe 3: u8 level = 4 (0x4)\n");
    assert_refused("echo '1 call main' >s;" PORT "--input s", 1, "cannot call");
}

TEST(it_has_no_save_states) {
    assert_refused(PORT "--save-state s.state", 2, "a source port has no save states");
    assert_refused(PORT "--load-state echo.dol", 2, "a source port has no save states");
    assert_refused(PORT "--fast", 2, "see 'host_port-native --help'");
    shell(PORT "--help >help; grep -q -- --vr help; test $(grep -c 'state' help) = 0");
}

static void make_disc(const char *console, const char *id) {
    setenv("CONSOLE", console, 1);
    setenv("ID", id, 1);
    shell("rm -rf disc; mkdir -p disc/files/text; printf hello >disc/files/text/hello.txt;"
          "\"$AUTHOR\" label $CONSOLE $ID Title disc; cp echo.dol disc/sys/main.dol;"
          "head -c 32 /dev/zero >disc/sys/apploader.img; \"$AUTHOR\" image disc disc.iso");
}

TEST(it_reads_an_image_a_folder_or_a_cooked_one) {
    make_disc("gamecube", "GHBEFY");
    Result want = shell("echo GHBEFY has hello and $(od -An -tx1 -j258 -N4 echo.dol | tr -d ' ')");
    assert_string_equal(shell("ACT=read " PORT "disc.iso").out, want.out);
    assert_string_equal(shell("ACT=read " PORT "disc").out, want.out);
    assert_string_equal(shell("ACT=read " PORT "disc/files").out, "GHBEFY has hello\n");
    shell("ferry cook disc.iso -o cooked");
    assert_string_equal(shell("ACT=read " COOKED "cooked").out, want.out);
}

TEST(wrong_content_is_named_at_the_start) {
    make_disc("gamecube", "GHBPFY");
    assert_refused(COOKED, 1, "Harbour's content is missing");
    assert_refused(COOKED "absent", 1, "Harbour's content is missing (absent:");
    assert_refused(COOKED "disc.iso", 1, "disc.iso is not cooked");
    assert_refused(PORT "disc.iso", 1, "is the disc GHBPFY, and Harbour needs GHBEFY");
    shell("ferry cook disc.iso -o good; cp -r good old; cp -r good cut; cp -r good part;" COOKED
          "good;"
          "sed -i 's/\"output\": \"[0-9]*/\"output\": \"0/' old/.ferry-cooked.json;"
          "sed -i 's/true/false/' cut/.ferry-cooked.json; rm part/files/text/hello.txt");
    assert_refused(COOKED "old", 1, "was cooked by another version");
    assert_refused(COOKED "cut", 1, "cut is stale: its cooking did not finish");
    assert_refused(COOKED "part", 1, "part is stale: files/text/hello.txt is missing");
    make_disc("wii", "GHBEFY");
    assert_refused(PORT "disc.iso", 1, "this disc is for the Wii");
}

int main(void) {
    setenv("PROGRAM", PROGRAM_FOLDER, 1);
    setenv("AUTHOR", AUTHOR, 1);
    return RUN_TESTS(.start = shell_start, .stop = shell_stop);
}
