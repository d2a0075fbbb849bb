#include "ports/subject.h"

#define PORT "'ports/Café & \"co\"'"

TEST(a_new_port_finds_its_game_on_each_console) {
    Result result = shell("for game in gamecube.iso wii.iso n64.z64; do rm -rf ports;"
                          "ferry init $game -o " PORT " >/dev/null;" PLAY PORT " --disable example;"
                          "done | grep -c 'lives 3, sum 22'");
    assert_string_equal(result.out, "3\n");
    assert_refused("ferry init wii.iso -o " PORT, 2, "is a port already");
}

TEST(the_image_is_searched_for_and_then_remembered) {
    shell(
        "ferry init gamecube.iso -o found; rm -r ferry/images; mkdir far away; mv gamecube.iso far;"
        "sed -i 's/^file = .*/&\\nenabled = no/' found/port.ini");
    assert_refused(PLAY "found </dev/null", 2, "--image FILE");
    shell(PLAY "found --image far/gamecube.iso;" PLAY "found; mv far/gamecube.iso .");
    assert_contains(shell("cd away;" PLAY "../found").out, "lives 3");
}

TEST(another_game_is_told_from_another_region_or_revision) {
    shell("ferry init gamecube.iso -o told; cp gamecube.iso europe.iso;"
          "printf P | dd of=europe.iso bs=1 seek=3 conv=notrunc;"
          "ferry extract gamecube.iso -o later; cp echo.dol later/sys/main.dol");
    assert_refused(PLAY "told --image wii.iso", 1, "another game");
    assert_refused(PLAY "told --image europe.iso", 1, "another region");
    assert_refused(PLAY "told --image later", 1, "another revision");
    shell(WITH_AT
          "ferry init europe.iso -o told --add; ferry init later -o told --add;"
          "echo 04$(at gamecube lives) 00000009 >told/nine.txt;"
          "printf '[MOD nine]\\r\\n FILE = nine.txt ; why\\r\\ngames=gsbpfy' >>told/port.ini");
    assert_contains(shell(PLAY "told --disable example --image europe.iso").out, "lives 9");
    assert_contains(shell(PLAY "told --disable example --image gamecube.iso").out, "lives 3");
}

TEST(a_patch_is_left_alone_until_it_is_chosen) {
    shell("ferry init wii.iso -o mine; cp -r mine theirs; echo '#error built' "
          ">theirs/patches/example.c");
    assert_contains(shell(PLAY "theirs").err, "--trust");
    assert_null(strstr(shell_run(PLAY "theirs --trust").err, "--trust"));
    assert_null(strstr(shell_run(PLAY "theirs").err, "--trust"));
    shell("cp wii.iso mine; echo '#error built' >mine/patches/example.c;" PLAY "mine/wii.iso");
}

TEST(mistakes_are_refused_with_their_line) {
    static const char *const mistakes[][2] = {
        {"[mod a]\\nfile = ../echo.dol", "port.ini:5: ../echo.dol is not inside"},
        {"[patch a]\\nfile = /bin/sh", "port.ini:5: /bin/sh is not inside"},
        {"[mod a]\\nfile = link", "port.ini:5: link is not inside"},
        {"[mod a]\\nenabled = maybe", "port.ini:5: enabled is yes or no"},
        {"[mod a]\\npath = b", "port.ini:5: [mod a] has no key 'path'"},
        {"[mods]", "port.ini:4: expected [port]"},
        {"[mod a]\\nfile = b\\ngames = c", "there is no [game c]"},
        {"[vr]\\ncamera = absent", "port.ini:5: "},
    };
    shell("ferry init wii.iso -o wrong; ln -s ../echo.dol wrong/link;"
          "grep -A2 '^.game' wrong/port.ini >head");
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        char *command =
            alloc_printf("(cat head; printf '%s') >wrong/port.ini;" PLAY "wrong", mistakes[i][0]);
        assert_refused(command, 1, mistakes[i][1]);
        free(command);
    }
}

int main(void) {
    return RUN_TESTS(.start = subject_start, .stop = shell_stop);
}
