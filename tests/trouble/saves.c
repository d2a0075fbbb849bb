#include "trouble/trouble.h"

#define KEEP "$PLAY $game --frames 120 --set saves.folder=$game.saves "
/* What a game finds, on a line. */
#define HAD KEEP "| grep had;"

/* The kit's numbers for buttons A and B. */
#define A "had 1\n"
#define B "had 2\n"

/* The kit has two slots, so a third save replaces one. A cartridge's file is kept as a card's is.
 */
#define SWEEP(trouble)                                                                             \
    "for game in gamecube.dol wii.dol; do rm -rf old; for input in a b; do "                       \
    "$PLAY $game --frames 60 --set saves.folder=old --input $input; done;"                         \
    "steps=$(sweep.sh " trouble " $PLAY ../$game --frames 60 --input ../a --set saves.folder=.);"  \
    "[ $steps -ge 8 ]; done"

TEST(a_kill_at_any_step_leaves_the_old_save_or_the_new) {
    shell(SWEEP("kill"));
}

TEST(a_disk_that_fills_at_any_step_leaves_the_old_save_and_says_so) {
    shell("STRIDE=$((STRIDE + 1));" SWEEP("full"));
}

TEST(a_save_is_tried_again_until_the_disk_has_room) {
    Result result =
        shell(EACH_CONSOLE "sabotage write $game.saves/ 1-2 ENOSPC " KEEP
                           "--input a --frames 800 >log 2>&1;"
                           "[ $(grep -c 'could not be kept.*No space left' log) = 1 ];"
                           "sed -n '/kept after all/,$p' log | grep -q second;" HAD "done");
    assert_string_equal(result.out, A A A);
}

TEST(a_save_that_cannot_be_written_at_the_end_is_put_elsewhere) {
    Result result =
        shell(EACH_CONSOLE "mkdir $game.saves; status=0;"
                           "sabotage write $game.saves 1- EROFS " KEEP
                           "--input a >out 2>log || status=$?; [ $status = 1 ];"
                           "grep -q saved out; grep -q 'cannot be written to' log;"
                           "cp -r \"$(sed -n 's/.*copy it there from //p' log)\"/. .;" HAD "done");
    assert_string_equal(result.out, A A A);
}

TEST(games_play_with_no_home) {
    Result result =
        shell(EACH_CONSOLE "env -u XDG_DATA_HOME -u XDG_CONFIG_HOME -u XDG_CACHE_HOME "
                           "HOME=/dev/null ferry play $game --video none --frames 40 "
                           "--cpu interpreter 2>log; grep -q 'cannot be written to' log; done");
    assert_string_equal(result.out, "had 0\nhad 0\nhad 0\n");
}

/* The game's second line is "saved", and the file is not written until later. */
#define ONCE_SAVED "sabotage write out 2 "

TEST(a_signal_ends_a_run_with_its_save_written) {
    Result result = shell("set -- INT TERM HUP;" EACH_CONSOLE ONCE_SAVED
                          "\"kill -$1 \\$VICTIM\" env --default-signal " KEEP
                          "--input a --frames 80000000 >out; shift;" HAD "done");
    assert_string_equal(result.out, A A A);
}

TEST(a_saves_folder_that_is_deleted_in_play_is_made_again) {
    Result result =
        shell(EACH_CONSOLE ONCE_SAVED "\"rm -r $game.saves\" " KEEP "--input a >out;" HAD "done");
    assert_string_equal(result.out, A A A);
}

TEST(a_headless_run_whose_reader_leaves_ends_with_its_save_written) {
    Result result = shell("game=wii.dol;" KEEP "--input a --frames 80000000 | grep -q saved;" HAD);
    assert_string_equal(result.out, A);
    assert_contains(result.err, "standard output could not be written");
}

TEST(closed_streams_lead_into_no_file) {
    Result result = shell("game=gamecube.dol; $PLAY echo.dol --frames 9 --wav open.wav >/dev/null;"
                          "$PLAY echo.dol --frames 9 --wav closed.wav >&- 2>&- || true;"
                          "cmp open.wav closed.wav;" KEEP "--input b <&- >&- 2>&- || true;" HAD);
    assert_string_equal(result.out, B);
}

TEST(a_limit_on_the_size_of_files_is_an_error_and_no_crash) {
    Result result = shell_run("game=gamecube.dol; ulimit -f 64;" KEEP "--input a");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "File too large");
    assert_contains(result.err, "could be written nowhere");
}

TEST(a_runs_outputs_are_whole_wherever_it_stops) {
    shell("STRIDE=$((STRIDE + 2)); mkdir old; $PLAY echo.dol --frames 3 --wav old/sound "
          "--save-state old/state;"
          "for trouble in kill full; do steps=$(sweep.sh $trouble $PLAY ../echo.dol --frames 5 "
          "--wav sound --save-state state); [ $steps -ge 8 ]; done");
}

int main(void) {
    return RUN_TROUBLE_TESTS();
}
