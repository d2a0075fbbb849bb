#include "support/shell.h"

/* Whatever runtime the host has is left alone. */
#define DOCTOR "XR_RUNTIME_JSON=$PWD/none.json ferry doctor"
#define NO_DRIVER "VK_ICD_FILENAMES=$PWD/none.json VK_DRIVER_FILES=$PWD/none.json "

TEST(a_sound_host_passes_and_nothing_is_left_or_lost) {
    Result result = shell("mkdir ferry; echo last run >ferry/vr.log;" DOCTOR);
    assert_contains(result.out, "ok       compiler ");
    assert_contains(result.out, ", with Vulkan 1.");
    assert_contains(result.out, "ok       sound ");
    assert_contains(result.out, "ok       fonts ");
    assert_contains(result.out, "absent   OpenXR ");
    assert_string_equal(result.err, "");
    assert_string_equal(shell("rmdir ferry/saves; ls -A ferry; cat ferry/vr.log").out,
                        "vr.log\nlast run\n");
}

TEST(what_only_makes_games_worse_is_a_warning_with_a_remedy) {
    Result result =
        shell("mkdir -p ferry/games; echo words >ferry/games/GALE01.ini;"
              "echo '<fontconfig/>' >fonts.conf; TMPDIR=$PWD FONTCONFIG_FILE=$PWD/fonts.conf "
              "SDL_AUDIODRIVER=none XDG_CACHE_HOME=$PWD/echo.dol " DOCTOR);
    assert_contains(result.out, "warning  settings   one game will not start; ");
    assert_contains(result.out, "warning  display    none opens");
    assert_contains(result.out, "warning  sound ");
    assert_contains(result.out, "warning  fonts ");
    assert_contains(result.out, "warning  cache ");
    assert_contains(result.out, "set XDG_CACHE_HOME");
    assert_contains(result.out, "ok       saves ");
}

TEST(a_home_that_takes_no_saves_is_a_warning) {
    Result result = shell("CC=false XDG_DATA_HOME=$PWD/echo.dol " DOCTOR);
    assert_contains(result.out, "warning  saves ");
    assert_contains(result.out, "Games play, but");
}

TEST(what_stops_games_is_status_1) {
    Result result = shell_run("CC=false " NO_DRIVER DOCTOR);
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "FAILED   Vulkan ");
    assert_contains(result.out, "warning  compiler   the C compiler (false) failed");
    result = shell_run("printf '[sound]\\nvolum = 3\\n' >ferry/settings.ini; CC=false " DOCTOR);
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "settings.ini:2: there is no setting 'sound.volum'; did you mean");
    result = shell_run("echo saves.folder=$PWD/echo.dol/s >ferry/settings.ini; CC=false " DOCTOR);
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "FAILED   settings ");
}

int main(void) {
    return RUN_TESTS(.set_up = shell_start, .tear_down = shell_stop);
}
