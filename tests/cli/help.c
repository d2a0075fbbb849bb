/* What is made from the tables of commands: examples, suggestions, the manual and completion. */
#include "support/shell.h"

#define EACH_COMMAND "for name in $(ferry --help | sed -n 's/^  \\([a-z-]*\\) .*/\\1/p'); do "

/* None of the files is there, so one that is understood ends with status 1 at the worst. */
TEST(every_command_has_an_example_that_it_understands) {
    Result result =
        shell(DRAWING EACH_COMMAND "example=$(ferry $name --help | sed -n 's/^  \\$ //p');"
                                   "case $example in \"ferry $name \"?*) ;; *) exit 1; esac;"
                                   "test $name != doctor || example=\"$example --help\";"
                                   "$example >log 2>&1 || test $? = 1 || { cat log; exit 1; };"
                                   "echo $name; done");
    assert_contains(result.out, "play\n");
    assert_contains(result.out, "swap-content\n");
    shell("ferry play --headless --video none --cpu interpreter --frames 0"
          " $(ferry help play | sed -n 's/^  \\$ ferry play game.rvz//p')");
}

TEST(a_mistyped_name_gets_the_nearest) {
    static const char *const cases[][2] = {
        {"ferry paly", "did you mean play?"},
        {"ferry PLAY", "did you mean play?"},
        {"ferry swap", "did you mean swap-content?"},
        {"ferry --doctor", "did you mean doctor?"},
        {"ferry --opne", "did you mean --open?"},
        {"ferry --vr --ste x", "did you mean --set?"},
        {"ferry --headless", "type 'ferry play --headless'"},
        {"ferry --frames=3 'a b.dol'", "type 'ferry play --frames=3 \"a b.dol\"'"},
        {"ferry --vr play", "type 'ferry play --vr'"},
        {"ferry --set a=b play echo.dol", "type 'ferry play --set a=b echo.dol'"},
        {"ferry --json info echo.dol", "type 'ferry info --json echo.dol'"},
        {"ferry version", "did you mean --version?"},
        {"ferry help exrtact", "did you mean extract?"},
        {"ferry zebra", "see 'ferry --help'"},
        {"ferry ''", "see 'ferry --help'"},
        {"ferry $(printf %0200d 0)", "see 'ferry --help'"},
        {"ferry play --haedless", "did you mean --headless?"},
        {"ferry play -headless", "did you mean --headless?"},
        {"ferry play --load_state=s", "did you mean --load-state?"},
        {"ferry play --zebra", "see 'ferry play --help'"},
        {"ferry play --set picture.resoluton=2", "did you mean picture.resolution?"},
        {"ferry play --set fulscreen=on", "did you mean window.fullscreen?"},
        {"ferry play --set keyboard.strat=X", "did you mean keyboard.start?"},
        {"ferry play --set picture.zebra=1", "lists them"},
        {"ferry doctor now", "takes only options"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(cases[i][0], 2, cases[i][1]);
}

TEST(a_path_in_place_of_a_command_is_played) {
    shell("ferry echo.dol --headless --video none --cpu interpreter --frames 3 --stats s.json");
    assert_true(number_in("s.json", "frames") == 3);
    assert_refused("ferry absent.rvz", 1, "absent.rvz");
}

TEST(the_manual_page_has_every_option_and_groff_finds_no_fault) {
    Result result =
        shell("ferry --manual | groff -man -ww -Tascii -P-cbou -rLL=300n >page;"
              "grep -q sound.volume= page; grep -qe --open page;" EACH_COMMAND
              "ferry $name --help | sed -n 's/^  \\(\\$ \\(.*\\)\\|\\(--[a-z-]*\\).*\\)/\\2\\3/p';"
              "done | while read -r line; do grep -qFe \"$line\" page || echo $line; done");
    assert_string_equal(result.out, "");
    assert_string_equal(result.err, "");
}

TEST(bash_completes_commands_options_and_settings) {
    static const char *const cases[][2] = {
        {"ferry co", "convert cook compare coverage\n"},
        {"ferry play game.rvz --hea", "--headless\n"},
        {"ferry play --set sound.vol", "sound.volume=\n"},
        {"ferry play --set console.region=p", "pal\n"},
        {"ferry play --video ", "vulkan none\n"},
        {"ferry game.rvz --cpu i", "interpreter\n"},
        {"ferry build --target s", "steam-frame\n"},
        {"ferry pack --target gamec", "gamecube\n"},
        {"ferry play ", "\n"},
        {"ferry --v", "--version --vr\n"},
        {"ferry --vr --o", "--open\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        setenv("LINE", cases[i][0], true);
        Result result = shell("bash -c '. \"$SOURCE_FOLDER/packaging/ferry.bash\"; COMP_LINE=$LINE;"
                              "COMP_POINT=${#LINE}; _ferry ferry; echo \"${COMPREPLY[*]}\"'");
        assert_string_equal(result.out, cases[i][1]);
    }
}

int main(void) {
    return RUN_TESTS(.start = shell_start, .stop = shell_stop);
}
