/* The worked example of docs/parity.md, with real states of three emulators. */
#include "testing.h"

/* The manifest's paths lead out of its folder, to the build's. */
#define EXAMPLE "cd parity;"
#define COMPARE EXAMPLE "ferry compare -o ../report "

static int capture(void **state) {
    shell_start(state);
    unsetenv("SDL_VIDEODRIVER");
    shell("for name in starhop starhop_ps1.elf starhop_n64.elf demo.elf; do"
          "  ln -s \"$FERRY_FOLDER/demo/$name\" .; done;"
          "mkdir parity; cd parity; for name in parity.ini jump.txt things.ini; do"
          "  cp \"$SOURCE_FOLDER/demo/parity/$name\" .; done;"
          "\"$SOURCE_FOLDER\"/demo/parity/capture \"$FERRY_FOLDER\"");
    shell(EXAMPLE "sed -i 's/^ticks = .*/&\\nevery = 100/' parity.ini;"
                  "ferry record --harvest >harvest.ini");
    shell(COMPARE "--images --bless");
    return 0;
}

static double score_at(const char *label, const char *channel) {
    char path[128];
    snprintf(path, sizeof path, "rows/%s/channels/%s/score", label, channel);
    return strtod(reported(path), NULL);
}

TEST(the_native_demo_matches_each_emulators_state) {
    static const char *const emulators[] = {"mednafen", "mupen64plus", "dolphin"};
    static const char *const channels[] = {"scene",    "progress", "flags",
                                           "position", "camera",   "actors"};
    for (size_t i = 0; i < COUNT_OF(emulators); i++) {
        for (size_t k = 0; k < COUNT_OF(channels); k++)
            if (score_at(emulators[i], channels[k]) != 1)
                fail_msg("%s scores %g on %s", emulators[i], score_at(emulators[i], channels[k]),
                         channels[k]);
        assert_true(score_at(emulators[i], "image") >= 0.9);
    }
    assert_reported("rows/dolphin/emulator", "dolphin");
    assert_reported("rows/dolphin/channels/camera/seeded", "false");
    assert_reported("rows/dolphin/channels/actors/seeded", "false");
    assert_string_not_equal(reported("rows/dolphin/channels/actors/fields/foes.place/original"),
                            "{}");
    assert_string_not_equal(reported("rows/dolphin/channels/flags/fields/taken/original"), "[]");
    assert_reported("rows/jump/channels/phases/score", "1.0");
    assert_reported("rows/jump/channels/cues/score", "1.0");
    assert_contains(shell(EXAMPLE "ferry coverage things.ini").out, "planet: 1 of 5 shown");

    /* Its stack is in MEM1, and it runs in the program. */
    assert_contains(shell("ferry info parity/states/dolphin.state").out, " r1 0x80");
    assert_contains(shell("ferry info parity/states/dolphin.state").out, " pc 0x8");
}

TEST(mupen64plus_gives_a_recording_and_a_harvested_state) {
    assert_contains(shell("cat parity/harvest.ini").out, "[state airborne-jump-");
    shell("ferry extract parity/states/airborne-* -o out");
    assert_true(picture_in("out/frame.png").colors > 20);
    assert_true(picture_in("parity/states/recordings/jump/1/0.png").width == 320);
}

TEST(each_planted_fault_comes_first_and_fails_the_check) {
    static const char *const faults[][3] = {{"camera", "mednafen", "camera"},
                                            {"flag", "mednafen", "flags"},
                                            {"mesh", "mednafen", "image"},
                                            {"cue", "jump", "cues"}};
    shell(COMPARE "--check --filter mednafen,jump");
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        setenv("STARHOP_FAULT", faults[i][0], true);
        Result result =
            shell_run("export STARHOP=\"$FERRY_FOLDER/demo/parity/faulty-native "
                      "../starhop/native/data\";" COMPARE "--check --filter mednafen,jump");
        assert_int_equal(result.status, 1);
        assert_reported("summary/failures/0/channel", faults[i][2]);
        assert_reported("summary/means/0/name", faults[i][2]);
        assert_reported("rows/0/label", faults[i][1]);
        assert_reported("rows/0/channels/0/name", faults[i][2]);
    }
}

int main(void) {
    return RUN_TESTS(.start = capture, .stop = shell_stop);
}
