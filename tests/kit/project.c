/* ferry init --game, as a new user follows it. */
#include "support/shell.h"

#define ODD "'Bob'\\''s \"#1\" game; $HOME'"
#define RUN_RIGHT "echo '1-900 stick=1,0' >input;"
#define HEADLESS " --headless --video none --frames 90 --input input"

static void assert_plays(const char *command, const char *title) {
    Result result = shell(command);
    assert_contains(result.out, title);
    assert_contains(result.out, "gem: 6 left, at step 38\n");
}

TEST(a_new_game_builds_for_every_target) {
    shell("ferry init --game " ODD "; make -C " ODD " >log || { tail -20 log; false; };"
          "ln -s " ODD "/build/game out;" RUN_RIGHT);
    assert_plays("ferry play out/wii/game.iso --cpu interpreter" HEADLESS,
                 "Bob's \"#1\" game; $HOME: 7 gems");
    assert_plays("ferry play out/n64/game.z64 --cpu interpreter" HEADLESS, ": 7 gems");
    assert_plays("\"$FERRY_FOLDER\"/tests/mednafen/mednafen_run out/ps1/game.cue --frames 900 "
                 "--input input --until 'gem: 6'",
                 ": 7 gems");
    if (HAS_NATIVE)
        assert_plays("out/native/game" HEADLESS, ": 7 gems");
    assert_refused("ferry init --game " ODD, 1, "is already there");

    /* The next build packs what has changed, and the content that it had before is stale. */
    shell("cp -r out/gamecube/Content old; cd " ODD "; sed -i '1s/^-1/4/' content/level.csv;"
          "touch -d '1 minute' content/level.csv; make gamecube");
    if (HAS_NATIVE)
        assert_contains(shell("out/native/game" HEADLESS).out, "The content is stale");
    const char *play = "ferry play out/gamecube/game.iso --cpu interpreter" HEADLESS;
    assert_contains(shell(play).out, ": 8 gems");
    shell("ferry swap-content out/gamecube/game.iso --content old");
    assert_contains(shell(play).out, "The content is stale");
}

TEST(an_installed_ferry_starts_a_game) {
    shell("cmake --install \"$FERRY_FOLDER\" --prefix \"$PWD/first\" >log; mv first 'its place';"
          "'its place/bin/ferry' init --game gems; make -C gems gamecube >log;"
          "! grep -F \"$SOURCE_FOLDER/kit\" gems/build/build.ninja;" RUN_RIGHT);
    assert_plays("ferry play gems/build/game/gamecube/game.iso --cpu interpreter" HEADLESS,
                 "gems: 7 gems");
}

int main(void) {
    return RUN_TESTS(.set_up = shell_start, .tear_down = shell_stop);
}
