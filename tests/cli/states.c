#include "support/shell.h"

#define DEMO "ferry play --headless --cpu interpreter --input \"$SOURCE_FOLDER/demo/tour.txt\" "
#define ECHO "ferry play echo.dol --headless --video none --cpu interpreter "

/* The picture of a state is there before any frame has run. */
TEST(saving_loading_and_going_on_is_the_same_as_never_stopping) {
    shell(DRAWING DEMO "--video none --frames 130 --save-state start;" DEMO
                       "--load-state start --frames 8 --save-state whole --screenshot whole.png "
                       "--wav whole.wav;" DEMO
                       "--load-state start --frames 5 --save-state parts --screenshot saved.png "
                       "--wav first.wav;" DEMO
                       "--load-state parts --frames 0 --screenshot loaded.png;" DEMO
                       "--load-state parts --frames 3 --save-state parts --screenshot parts.png "
                       "--wav second.wav;"
                       "cmp saved.png loaded.png; cmp whole.png parts.png; cmp whole parts;"
                       "tail -qc +45 first.wav second.wav | cmp -i 0:44 - whole.wav");
    assert_true(picture_in("loaded.png").colors > 100);
}

TEST(a_script_goes_on_from_the_frame_of_the_state) {
    shell("printf '10-14 A\\n' >in.txt;" ECHO "--frames 8 --input in.txt --save-state s");
    Result result = shell(ECHO "--frames 5 --input in.txt --load-state s --stats s.json");
    assert_string_equal(result.out, "A 1, stick at rest\n");
    assert_true(number_in("s.json", "frames") == 5);
    assert_true(number_in("s.json", "interpreted_share") == 1);
}

/* Those releases print the same line. */
TEST(a_state_of_an_earlier_releases_demo_plays_that_demo) {
    Result result = shell("echo '10-200 stick=0,1' >in.txt; for release in first second third; do "
                          "ferry play --headless --video none --cpu interpreter --input in.txt "
                          "--frames 130 --load-state "
                          "\"$SOURCE_FOLDER/tests/player/samples/$release-demo.state\"; done");
    assert_string_equal(result.out, "star: CLOVER, 1 stars, 5 gems, 1.35 s\n"
                                    "star: CLOVER, 1 stars, 5 gems, 1.35 s\n"
                                    "star: CLOVER, 1 stars, 5 gems, 1.35 s\n");
}

TEST(a_bad_state_is_refused_and_no_file_changes) {
    shell(ECHO "--frames 2 --save-state s; head -c 500 s >cut; cp s kept");
    assert_refused(ECHO "--load-state cut --save-state s", 1, "cut: the state is cut short");
    assert_refused(ECHO "--load-state echo.elf", 1, "an ELF file");
    assert_refused(ECHO "--load-state absent", 1, "absent: No such file");
    assert_refused(DEMO "--load-state s --save-state s", 1, "s: the state is of another game");
    assert_refused(ECHO "--load-state s --wav s", 2, "would replace this input");
    assert_refused(ECHO "--save-state echo.dol", 2, "would replace this input");
    shell("cmp s kept");
}

TEST(a_state_is_identified_and_its_memory_extracted) {
    Result result =
        shell(ECHO "--frames 1 --save-state s >log; ferry extract s -o out; ferry info s");
    assert_contains(result.out, "format        state\nconsole       gamecube\n");
    result = shell("wc -c <out/ram.bin; od -An -tx1 -j32 -N4 out/ram.bin; ls out");
    assert_string_equal(result.out, "25165824\n 0d 15 ea 5e\nram.bin\nscratchpad.bin\n");
    assert_refused("ferry play s --headless", 1, "--load-state");
}

int main(void) {
    return RUN_TESTS(.set_up = shell_start, .tear_down = shell_stop);
}
