/* Captures, FIFO logs and texture packs as a user meets them, with guest/awkward.c for a game. */
#include "capture/awkward.h"
#include "support/shell.h"

#define PLAY "ferry play --headless --cpu interpreter "

TEST(a_capture_replays_as_the_game_looked_and_can_be_studied) {
    shell(DRAWING PLAY AWKWARD
          " --frames 41 --screenshot game.png --capture a;"
          "ferry convert a a.PNG; cmp game.png a.PNG;"
          "ferry play a --headless --frames 3 --screenshot again.png; cmp game.png again.png;"
          "ferry convert a 1.png --draw 1; ferry convert a 4.png --draw 4;"
          "cmp 4.png game.png; if cmp -s 1.png game.png; then exit 1; fi;"
          "ferry extract a -o out");
    assert_contains(shell("ferry info a").out, "  draw 5    copy ");
    assert_contains(shell("ferry info a --draw 3").out, "8x8 C8 at 0x");
    assert_contains(shell("ferry info a --draw 5").out, "the display at 0x");
    shell("ferry info a --json >a.json");
    assert_true(number_in("a.json", "draws") == 7);
    assert_int_equal(picture_in("out/copies/image-2.png").width, 8);
    assert_int_equal(picture_in("out/copies/draw-5.png").height, 480);
    assert_int_equal(picture_in("out/passes/pass-0.png").height, 528);
    assert_int_equal(picture_in("out/textures/tex1_8x8_68b71d42612e1918_4.png").width, 8);
    assert_refused("ferry info a --draw 7", 2, "7 draws");
    assert_refused("head -c 999 a >b; ferry play b --headless", 1, "cut short");
    assert_refused("ferry convert a a.wav", 1, "cannot become");
    assert_refused("ferry convert a", 2, "needs IN and OUT");
    assert_refused(PLAY "echo.dol --draw 1", 2, "needs a capture");
    assert_refused(PLAY "--video none --capture c", 2, "--capture");
    assert_refused(DRAWING PLAY "a --save-state s", 1, "no save states");
}

TEST(a_capture_of_each_version_still_opens) {
    shell(DRAWING
          "ferry convert " SAMPLES "/version-1.capture 1.png; cp " SAMPLES "/version-1.png 2.png;"
          "for n in 1 2; do ferry convert $n.png $n.bti --encoding rgba8; done; cmp 1.bti 2.bti");
}

TEST(a_log_plays_and_becomes_a_capture) {
    Bytes log = awkward_log();
    put_file("a.dff", log);
    file_free(&log);
    assert_contains(shell("ferry info a.dff").out, "frames        3\n");
    shell(DRAWING "ferry play a.dff --headless --video none --stats s.json;"
                  "ferry convert a.dff 2.png --frames 2; ferry convert a.dff 2.capture --frames 2;"
                  "ferry convert 2.capture again.png; cmp 2.png again.png");
    assert_true(number_in("s.json", "frames") == 3);
    assert_refused("head -c 1070000 a.dff >b; ferry info b", 1, "cut short");
}

/* The names are those that Dolphin 5.0-17995 dumps. */
TEST(a_dump_can_be_painted_over_and_used_as_a_pack) {
    shell(DRAWING PLAY AWKWARD
          " --frames 8 --set textures.dump=dump --screenshot plain.png --save-state plain");
    assert_string_equal(shell("ls dump/*").out, "tex1_8x8_34a5dbcac1186a5e_03951fdaeee17fdd_9.png\n"
                                                "tex1_8x8_68b71d42612e1918_4.png\n"
                                                "tex1_8x8_8c56ab5d3fe0dff5_4.png\n");
    Result result =
        shell(DRAWING
              "cp " SAMPLES "/../../packs/samples/bc7.png dump/*/*_68b*;"
              "for f in dump/*/*_8c5*; do echo no >$f; done;" PLAY AWKWARD
              " --frames 8 --set textures.folder=dump --screenshot packed.png --save-state packed "
              "--capture c;"
              "cmp plain packed; ferry convert c c.png; cmp plain.png c.png;"
              "ferry convert c d.png --set textures.folder=dump 2>/dev/null; cmp packed.png d.png");
    const char *report = strstr(result.err, "not a PNG or DDS");
    assert_true(report && !strstr(report + 1, "not a PNG or DDS"));
    assert_true(picture_in("packed.png").colors > 10 * picture_in("plain.png").colors);
}

int main(void) {
    return RUN_TESTS(.set_up = shell_start, .tear_down = shell_stop);
}
