/* --vr, with no runtime, with ferry's own, and with Monado. */
#include "support/shell.h"

#include "base/file.h"

#include <unistd.h>

#define SIMULATED                                                                                  \
    DRAWING "ferry play echo.dol --cpu interpreter --vr=simulated --set simulator.eye_size=96 "

TEST(what_is_missing_or_wrong_takes_one_line) {
    assert_refused(DRAWING "XR_RUNTIME_JSON=$PWD/none.json ferry play echo.dol --vr", 1,
                   "no OpenXR runtime");
    assert_refused("ferry play --vr=simulator", 2, "--vr=simulated");
    assert_refused("ferry play --vr simulated", 2, "--vr=simulated");
    assert_refused("ferry play --vr --video none", 2, "draws nothing");
    assert_refused("echo 1 haed=0,0,0 >s.txt;" SIMULATED "--set simulator.script=s.txt", 1,
                   "s.txt:1: ");
    Result lost = shell_run("echo 0.1 lost >s.txt;" SIMULATED
                            "--headless --set simulator.script=s.txt --screenshot s.png");
    assert_int_equal(lost.status, 1);
    assert_contains(lost.err, "runtime has gone");
    assert_true(picture_in("s.png").width > 0);
}

TEST(a_simulated_run_is_repeatable_and_leaves_the_game_as_it_is) {
    Result result =
        shell("echo 0.1-1 head=0,0,0,60 >s.txt; echo 0.1-0.2 right.a >>s.txt;"
              "for run in a b; do " SIMULATED
              "--headless --frames 20 --set simulator.script=s.txt --screenshot $run.png;"
              "done; cmp a.png b.png;" SIMULATED "--headless --frames 20 --wav vr.wav;"
              "ferry play echo.dol --cpu interpreter --headless --frames 20 --video none --wav "
              "flat.wav; cmp vr.wav flat.wav");
    assert_contains(result.out, "A 1, stick at rest\nA 0, stick at rest\n");
    assert_string_equal(result.err, "");
    Glance picture = picture_in("a.png");
    assert_true(picture.width == 192 && picture.height == 96 && picture.colors > 1);
}

TEST(the_game_goes_on_in_the_mirror_when_the_runtime_is_lost) {
    Result result = shell("echo 0.1 lost >s.txt; mkfifo said;" DRAWING UNDER_X "sh -ec '"
                          "timeout 60 ferry play echo.dol --cpu interpreter --vr=simulated --set "
                          "simulator.eye_size=96 "
                          "--set simulator.script=s.txt --set window.width=160 --set "
                          "window.height=120 >said 2>&1 & exec 3<said;"
                          "grep -m1 \"runtime has gone\" <&3; xdotool search --name echo.dol "
                          "windowfocus --sync key p keydown Return;"
                          "cat <&3'");
    assert_contains(result.out, "the game has exited");
}

/* The mean colour of what is lit in one eye, and how much greener its lower part is than its upper.
 */
typedef struct Seen {
    double count, color[3], grass;
} Seen;

static Seen look(const uint8_t *pixels, uint32_t width, uint32_t height, int side, bool bgr) {
    Seen seen = {0};
    double rows = 0, green_rows = 0;
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = side * width / 2; x < (side + 1) * width / 2; x++) {
            const uint8_t *pixel = pixels + (size_t)4 * (y * width + x);
            if (pixel[0] + pixel[1] + pixel[2] == 0)
                continue;
            seen.count++;
            for (int channel = 0; channel < 3; channel++)
                seen.color[channel] += pixel[bgr ? 2 - channel : channel];
            rows += y;
            green_rows += y * pixel[1];
        }
    }
    seen.grass = green_rows / seen.color[1] - rows / seen.count;
    for (int channel = 0; channel < 3; channel++)
        seen.color[channel] /= seen.count;
    return seen;
}

TEST(monado_shows_the_demo_to_both_eyes_and_the_validation_layers_are_silent) {
    enum { WIDTH = 640, HEIGHT = 360 };
    if (access(SOURCE_FOLDER "/.cache/monado/usr/bin/monado-service", X_OK) != 0)
        skip();
    shell(
        DRAWING
        "MONADO=\"$SOURCE_FOLDER/.cache/monado\" xvfb-run -a -s '-screen 0 640x360x24 -fbdir .' "
        "sh \"$SOURCE_FOLDER/tests/cli/monado.sh\";"
        "grep -q 'session: FOCUSED' ferry/vr.log; grep -q 'Core Validation' said.txt ferry/vr.log;"
        "grep -q 'Insert instance layer.*KHRONOS_validation' said.txt;"
        "! grep -E 'Validation (Error|Warning)|VALID_(ERROR|WARNING)|XR_ERROR' said.txt "
        "ferry/vr.log");
    Bytes screen;
    Error error;
    uint32_t width, height;
    uint8_t *own = pixels_in("eyes.png", &width, &height);
    assert_true(file_read("screen.xwd", SIZE_MAX, &screen, &error));
    for (int side = 0; side < 2; side++) {
        Seen shown =
            look(screen.data + screen.size - (size_t)4 * WIDTH * HEIGHT, WIDTH, HEIGHT, side, true);
        Seen meant = look(own, width, height, side, false);
        assert_true(shown.count > 8000 && shown.count < 60000 && shown.grass > 2 &&
                    meant.grass > 2);
        for (int channel = 0; channel < 3; channel++)
            assert_float_equal(shown.color[channel], meant.color[channel], 15);
    }
    free(own);
    file_free(&screen);
}

int main(void) {
    return RUN_TESTS(.set_up = shell_start, .tear_down = shell_stop);
}
