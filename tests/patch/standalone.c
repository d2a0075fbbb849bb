/* Standalone builds, as an author makes them and a player runs them. */
#include "testing.h"

#define READER "\"$FERRY_FOLDER/tests/content/reader.iso\""
/* With nothing on the path, and nothing in the user's folders. */
#define ALONE "PATH= CC=false XDG_CACHE_HOME=$PWD/new XDG_DATA_HOME=$PWD/new "

TEST(a_moved_build_plays_its_port_as_ferry_does) {
    shell("cp " SUBJECT ".elf game.elf; ferry init game.elf -o port;"
          "cp " EVERYTHING " port/patches/example.c; echo text | tee secret >port/README;"
          "ln -s ../secret port/link; bsdtar -a -cf port/europe.zip game.elf;"
          "ferry play game.elf" QUIETLY "--cpu interpreter --save-state port/start");
    Result built = shell("ferry build port -o out; LC_ALL=C ls -m out/game");
    assert_string_equal(built.out, "README, native, patches, port.ini, program.elf\n");
    assert_contains(built.err, "port/europe.zip is left out");
    assert_contains(built.err, "nothing is optimised yet");
    Result result =
        shell("mv out 'é & b'; " ALONE "'é & b/play'" QUIETLY "--stats s.json | uniq -c");
    assert_contains(result.out, "4 " PATCHED);
    assert_contains(shell("ldd 'é & b/play' | grep libspng").out, "é & b/lib/libspng");
    assert_true(number_in("s.json", "misses") > 0); /* Its overlays, and what hooks branch to. */

    assert_contains(shell("ferry build port -o again; diff -r again 'é & b'").err,
                    " 0 compiled now");
    result = shell("ferry build port -o again --learned new/ferry/learned;" ALONE
                   "again/play" QUIETLY "--stats t.json");
    assert_null(strstr(result.err, " 0 learned"));
    assert_contains(result.out, PATCHED);
    assert_true(number_in("t.json", "interpreted_share") <
                number_in("s.json", "interpreted_share"));

    /* A CPU without AVX-512 takes the other copy of the code. */
    shell("rm -r again/game/native/learned-better;" ALONE "again/play" QUIETLY
          "--stats u.json >log");
    assert_true(number_in("u.json", "interpreted_share") <
                number_in("s.json", "interpreted_share"));

    assert_refused("ferry build port -o port", 2, "neither empty nor an earlier build");
    assert_refused("sed -i 's/(.*)/(other)/' again/game/native/package.json; again/play", 1,
                   "(other), and this is ferry");
    assert_refused("cd 'é & b'; sed -i 's/linux-[^\"]*/abacus/' game/native/package.json; ./play",
                   1, "was built for abacus");
}

TEST(a_disc_stays_outside_and_its_module_is_native) {
    shell("ferry build " READER " -o out; ferry play " READER QUIETLY "--cpu interpreter >expected;"
          "test -z \"$(find out -name '*.iso' -o -name '*.rel')\"");
    assert_refused(ALONE "out/play" QUIETLY, 2, "needs your own copy");
    assert_refused(ALONE "out/play echo.dol" QUIETLY, 1, "echo.dol");
    Result result = shell("cp " READER " out/mine.iso; FERRY_DEBUG=1 " ALONE "out/play" QUIETLY
                          "| cmp - expected");
    assert_contains(result.err, "debug: 812");    /* It missed the apploader, */
    assert_null(strstr(result.err, "debug: 80")); /* but none of the program or its module. */
}

TEST(a_build_draws_the_same_frames_and_carries_its_shaders) {
    shell(DRAWING "ferry play " RING
                  " --headless --frames 9 --cpu interpreter --screenshot a.png >a;"
                  "ferry build " RING " -o out; ls out/game/native/shaders/* >list;" ALONE
                  "out/play --headless --frames 9 --screenshot b.png --stats s.json >b;"
                  "cmp a b && cmp a.png b.png");
    assert_in_range(picture_in("b.png").colors, 5, SIZE_MAX);
    assert_true(number_in("s.json", "interpreted_share") < 0.01);
}

int main(void) {
    return RUN_TESTS(.set_up = shell_start, .tear_down = shell_stop);
}
