/* ferry compare, record and coverage, on the toy game and an engine that is a script. */
#include "testing.h"

#define STATE(label, file) "printf '[state %s]\\nfile = " file "\\n' '" label "' >>parity.ini;"
#define PART(text) "printf '" text "\\n' >>parity.ini;"

static int start(void **state) {
    setenv("PATH", "/usr/bin:/bin", true); /* A version manager's python3 is slow to start. */
    shell_start(state);
    shell("cp " HERE "/engine.py .; cp " HERE "/toy.ini parity.ini; mkdir states;"
          "python3 -IS " HERE "/toy.py states/a:3:1 states/menu:7:2;" STATE("town", "a"));
    return 0;
}

static Result failing(const char *command) {
    Result result = shell_run(command);
    assert_int_equal(result.status, 1);
    return result;
}

TEST(a_script_is_scored_through_the_protocol) {
    Result result =
        shell(STATE("pause", "menu") "FAULTS='camera=4 hole=32' ferry compare --images");
    assert_contains(result.out, "camera           0.750  1 state\n");
    assert_contains(result.err, "100%  2 of 2 states");
    assert_reported("rows/town/note", "The gate was met at tick 5.");
    assert_reported("rows/town/channels/camera/fields/0/original", "[1,-80]");
    assert_reported("rows/town/channels/camera/fields/0/port", "[5,-80]");
    assert_reported("rows/town/channels/camera/seeded", "false");
    assert_reported("rows/town/channels/flags/seeded", "true");
    assert_reported("rows/town/channels/image/score", "0.75");
    assert_reported("rows/1/reason", "the port has no menus");
    assert_reported("summary/classes/menu", "{\"states\":1,\"seeded\":0}");
    assert_int_equal(picture_in("report/pictures/0-2.png").width, 3 * 64 + 8);
    shell("grep -q 'data:image/png;base64,iVBOR' report/report.html; tail -1 report/.gitignore | "
          "grep -qx '[*]'");
    shell("sed -i 's/deadline = 20/deadline = 3/' parity.ini; ferry compare --filter tow,x");
    assert_reported("rows/town/note", "The gate was not met in 3 ticks, so this is tick 2.");
    assert_reported("rows/1", "null");
}

TEST(an_engine_that_misbehaves_costs_one_state) {
    shell(STATE("crash", "a") STATE("nonsense", "a") STATE("shape", "a") STATE("flood", "a")
              STATE("refuse", "a") STATE("last", "a") "FAULTS=reusable=1 ferry compare --jobs 1");
    assert_reported("summary/scored", "2");
    assert_contains(reported("rows/crash/reason"), "SIGKILL at 'seed'; it said: ");
    assert_contains(reported("rows/nonsense/reason"), "not one JSON object: Loading...");
    assert_contains(reported("rows/shape/reason"), "has no \"values\"");
    assert_contains(reported("rows/flood/reason"), "is over 16 MiB");
    assert_contains(reported("rows/refuse/reason"), "no such scene");
    shell(STATE(
        "hang",
        "a") "sed -i 's/timeout = 300/timeout = 0.5/' parity.ini; ferry compare --filter hang");
    assert_contains(reported("rows/hang/reason"), "did not answer");
}

TEST(a_damaged_or_unknown_state_is_named_and_the_rest_are_scored) {
    Result result =
        shell("head -c 999 states/a >states/cut; echo words >states/text; mkdir states/in; cp "
              "states/a states/in/x;" STATE("cut", "cut") STATE("text", "text")
                  STATE("gone", "gone") STATE("other", "a")
                      PART("fingerprint = 00000000") "printf '[state found]\\nfingerprint = "
                                                     "%.12s\\n' $(sha256sum <states/a | tr -d -) "
                                                     ">>parity.ini; ferry compare");
    assert_reported("summary/scored", "2");
    assert_reported("rows/found/score", "1.0");
    assert_contains(result.out, "unreadable: cut: ");
    assert_contains(reported("rows/text/reason"), "not a save state of");
    assert_reported("rows/gone/status", "missing");
    assert_contains(reported("rows/other/reason"), "not 00000000");
}

TEST(the_ratchet_holds_each_channel_of_each_state) {
    assert_refused("ferry compare --check", 1, "make it with --bless");
    shell(STATE("mod", "a")
              PART("patched = yes") "ferry compare --images --bless; cp baseline.json first");
    Result result = failing("FAULTS=hole=16 ferry compare --check");
    assert_contains(result.out, "slipped: town: image fell from 1 to 0.875\n");
    assert_contains(result.out, "drift: mod: image fell");
    assert_reported("summary/means/image/count", "1");
    shell("FAULTS=camera=3 ferry compare --check --filter mod");

    /* What a run does not measure stays. */
    shell("ferry compare --bless --filter town; mv states/a states/b; ferry compare --bless; cmp "
          "first baseline.json");
    result = failing("ferry compare --check");
    assert_contains(result.out, "slipped: nothing was seeded\nslipped: town: was not scored");
    shell("mv states/b states/a; sed -i '/^.channel flags/,+2d' parity.ini");
    assert_contains(failing("ferry compare --check").out, "town: flags was 1, and is not measured");
    shell("ferry compare --bless; ! grep flags baseline.json; grep image baseline.json");
    assert_contains(failing(STATE("refuse", "a") "ferry compare --check").out,
                    "refuse: was not scored");

    assert_refused("echo '{}' >baseline.json; ferry compare --bless", 1, "not a baseline");
    assert_contains(shell("rm -r states; ferry compare --check").out,
                    "SKIPPED: there is no library");
}

TEST(blessing_keeps_what_another_manifest_or_a_wrong_condition_hides) {
    shell("ferry compare --bless; cp baseline.json first;"
          "sed 's/state town/state port/' parity.ini >wii.ini; ferry compare wii.ini --bless;"
          "grep port wii.ini.baseline.json; cmp first baseline.json");
    shell("sed -i 's/mode == 3/mode == 4/' parity.ini; ferry compare --bless;"
          "cmp first baseline.json");
    shell("sed -i 's/mode == 7/mode == 3/' parity.ini; ferry compare --bless;"
          "test $(grep -c town baseline.json) = 0");
}

TEST(a_stray_cue_in_a_silent_sequence_slips_unless_it_starts_on_a_patched_disc) {
    shell(PART("[cue far]\\nid = 9\\nwhen = eye[0] > 50\\n[sequence quiet]\\nfrom = town\\nticks = "
               "3") "ferry compare --bless --filter quiet");
    assert_contains(failing("FAULTS=camera=99 ferry compare --check --filter quiet").out,
                    "slipped: quiet: cues fell from 1 to 0\n");
    assert_contains(shell("sed -i 's/^file = a/&\\npatched = yes/' parity.ini;"
                          "FAULTS=camera=99 ferry compare --check --filter quiet")
                        .out,
                    "drift: quiet: cues fell");
}

TEST(labels_stay_text_and_other_folders_are_left_alone) {
    shell(STATE("<b>a</b> & \"b\" | *c* `d` ../e", "a") "ferry compare --images --filter '<b>'");
    assert_reported("rows/0/label", "<b>a</b> & \"b\" | *c* `d` ../e");
    shell("grep -F '&#60;b&#62;a&#60;/b&#62; &#38; &#34;b&#34; | *c*' report/report.html;"
          "grep -F '&#60;/b&#62; &#38; \"b\" \\| \\*c\\* \\`d\\`' report/report.md");
    shell(STATE("boss [!] 2", "a") "ferry compare --filter boss");
    assert_reported("rows/0/label", "boss [!] 2");
    assert_refused("ferry compare -o .", 2, "holds other files");
    assert_refused("ferry compare --filter nothing", 2, "no label has 'nothing'");
}

TEST(a_movie_state_scores_the_best_of_the_nearby_frames) {
    /* Only frame 3 has the state's colour, which is 200, 96, 48. */
    shell("python3 -IS " HERE "/toy.py states/film:9:4;" STATE("film", "film") PART(
        "[class movie]\\nwhen = mode == 9\\nmovie = {scene}.y4m\\nframe = clock\\nnearby "
        "= 2") "python3 -ISc \"import sys; sys.stdout.buffer.write(b'YUV4MPEG2 W64 H48 "
               "F15:1 XCOLORRANGE=FULL\\n'"
               " + b''.join(b'FRAME\\n' + bytes([122 if i == 3 else 30] * 3072 + [86] * "
               "768 + [184] * 768)"
               " for i in range(9)))\" >town04.y4m; ferry compare --images --filter film");
    assert_reported("rows/film/score", "1.0");
    assert_reported("rows/film/channels/0/note", "frame 3 of the movie");
    assert_reported("rows/film/channels/1", "null");
}

TEST(sequences_are_aligned_by_phase_and_their_cues_are_counted) {
    shell("echo '0-9 A' >walk.txt;" PART("[sequence walk]\\ninput = walk.txt\\nticks = 60\\nphase "
                                         "= mode\\nevery = 30") "ferry record; ORIGINAL=slow=3 "
                                                                "ferry record --twice");
    assert_contains(shell("ferry record").err, "/1 is up to date");
    shell("FAULTS='slow=10 late=18 cue=1' ferry compare --filter walk --images");
    /* Cue 2 comes 18 ticks later in a phase that starts 10 later. */
    assert_reported("rows/walk/channels/cues/note", "1 matched, 1 mistimed, 1 missing, 1 extra");
    assert_reported("rows/walk/channels/cues/fields/cue 2/note", "8 ticks late");
    assert_reported("rows/walk/channels/cues/score", "0.333333");
    assert_reported("rows/walk/channels/cue_ids/score", "0.666666");
    assert_reported("rows/walk/channels/phases/score", "1.0");
    assert_reported("rows/walk/channels/timing/score", "0.714285");
    assert_reported("rows/walk/channels/timing/floor", "0.904761");
    assert_reported("rows/walk/channels/camera/fields/0/original", "[1,-100]");
    assert_reported("rows/walk/channels/image/score", "1.0");
    assert_reported("rows/walk/reused", "[\"original\"]");

    shell("sed -i 's/^timeout.*/depends = engine.py/' parity.ini; ferry record --port; ferry "
          "compare --filter walk");
    assert_reported("rows/walk/reused", "[\"original\",\"port\"]");
    assert_reported("rows/walk/score", "1.0");
    shell("echo >>engine.py; ferry compare --filter walk");
    assert_reported("rows/walk/reused", "[\"original\"]");
    shell("echo '20 A' >>walk.txt; ferry compare --filter walk");
    assert_reported("rows/walk/reused", "[]");
}

TEST(coverage_ranks_the_places_with_most_to_capture) {
    Result result = shell(
        STATE("pause", "menu") "printf '[scene]\\ntown01 = Rim, east\\ntown03 = Well, "
                               "at=cave\\ntown04 = Peak, weight=1.5\\n"
                               "town05 = Lake, at = cave\\n' >list.ini; ferry coverage list.ini");
    assert_string_equal(result.out, "scene: 1 of 4 shown\n"
                                    "  scene town01 Rim, east: in town\n"
                                    "  scene town02 is not in the list: in pause\n"
                                    "Capture next:\n"
                                    "1. +44.4% at cave\n  scene town03 Well\n  scene town05 Lake\n"
                                    "2. +33.3%\n  scene town04 Peak\n");
    assert_refused("echo '[foe]' >>list.ini; ferry coverage list.ini", 1,
                   "list.ini:6: the manifest has no [coverage foe]");
}

int main(void) {
    return RUN_TESTS(.set_up = start, .tear_down = shell_stop);
}
