/* What pack makes of a program: booted by other emulators, or else read by other tools. */
#include "packing/testing.h"

static void assert_greets(const char *image, const char *greeting) {
    Result theirs = strstr(image, ".z64")
                        ? shell_format("\"$FERRY_FOLDER\"/tests/mupen/mupen_run %s --video none "
                                       "--frames 60 --until greeting:",
                                       image)
                        : shell_format(DOLPHIN "%s '*greeting: *'", image);
    Result ours =
        shell_format("ferry play %s --headless --cpu interpreter --video none --frames 20", image);
    assert_contains(theirs.out, greeting);
    assert_contains(ours.out, greeting);
}

static void assert_boots_before_and_after_a_swap(const char *target, const char *options,
                                                 const char *image) {
    shell_format("ferry pack tree --target %s --name game %s -o out", target, options);
    assert_greets(image, GREETING("hello"));
    assert_string_equal(shell_format(GREET("again") "rm tree/text/old.txt; seq 90000 >tree/more;"
                                                    "ferry pack tree --target %s -o new >/dev/null;"
                                                    "ferry swap-content %s --content new/Content",
                                     target, image)
                            .out,
                        "removed text/old.txt\n");
    assert_greets(image, GREETING("again"));
}

TEST(a_gamecube_disc_boots) {
    assert_boots_before_and_after_a_swap(
        "gamecube", "--executable greet_gamecube.elf --add psx.exe", "out/game.iso");
    shell("wit -q extract out/game.iso x; diff -r x/*/files/Content new/Content;"
          "cmp x/*/files/psx.exe psx.exe; cmp x/*/sys/main.dol out/sd/apps/game/boot.dol;"
          "test $(head -c 4 x/*/files/opening.bnr) = BNR1");
}

TEST(a_wii_disc_boots) {
    assert_boots_before_and_after_a_swap("wii", "--executable greet_wii.dol --title 'A <&> B'",
                                         "out/game.iso");
    shell("cd out/sd/apps/game; cmp boot.dol ../../../../greet_wii.dol; diff -r Content "
          "../../../Content;"
          "python3 -c \"import xml.etree.ElementTree as x; assert "
          "x.parse('meta.xml').findtext('name') == 'A <&> B'\"");
    assert_int_equal(picture_in("out/sd/apps/game/icon.png").width, 128);
}

TEST(a_rom_boots) {
    assert_boots_before_and_after_a_swap("n64", "--executable greet_n64.z64 --save eeprom16k",
                                         "out/game.z64");
    assert_string_equal(shell("od -An -j 60 -N 4 -tx1 out/game.z64").out, " 45 44 45 20\n");
}

TEST(the_playstations_discs_read_back) {
    Result result =
        shell("ferry pack tree --target ps2 --executable mips.elf -o out;"
              "xorriso -osirrox on -indev out/mips.iso -extract / x 2>/dev/null; chmod -R u+w x;"
              "diff -r x/Content out/Content; cmp x/MAIN.ELF mips.elf; grep -q 'BOOT2.*MAIN.ELF;1' "
              "x/SYSTEM.CNF;"
              "isoinfo -i out/mips.iso -x '/CONTENT/FILES.PAK;1' | cmp - out/Content/files.pak");
    assert_non_null(strstr(result.err, "--boot"));
    result = shell(
        "mkdir tree/music;" FFMPEG
        "-f lavfi -i sine=r=37800:d=0.3 tree/music/a.wav; seq 9000 | head -c 32768 >licence;"
        "ferry pack tree --target ps1 --executable psx.exe --boot licence -o out;" CHECK
        "raw out/psx.bin;"
        "cmp -n 32768 track.iso licence; isoinfo -i track.iso -x '/MAIN.EXE;1' | cmp - psx.exe;"
        "isoinfo -i track.iso -x '/CONTENT/LEVELS/A_LEVEL_.DAT;1' | cmp - tree/levels/A*;"
        "grep -q '\"psx.bin\"' out/psx.cue; ferry convert out/psx.bin:Content/music/a.xa a.wav;"
        "ferry convert out/Content/music/a.xa b.wav; cmp a.wav b.wav");
    assert_non_null(strstr(result.err, "only 8 and 3"));
    assert_null(strstr(result.err, "--boot"));
}

TEST(a_cdi_reads_back) {
    Result result = shell(
        "ferry pack tree --target dreamcast --executable sh4.bin -o out;" CHECK "cdi out/sh4.cdi;"
        "mkdir x; isoinfo -J -i track.iso -x /Content/files.pak | cmp - out/Content/files.pak;"
        "isoinfo -i track.iso -x '/1ST_READ.BIN;1' >scrambled; if cmp -s scrambled sh4.bin; then "
        "false; fi;"
        "test \"$(od -An -v -w32 -tx1 scrambled | sort)\" = \"$(od -An -v -w32 -tx1 sh4.bin | "
        "sort)\";"
        "head -c 15 track.iso");
    assert_non_null(strstr(result.out, "SEGA SEGAKATANA"));
    assert_non_null(strstr(result.err, "IP.BIN"));
    result =
        shell_run("ferry pack tree --target dreamcast --executable sh4.bin --boot psx.exe -o out");
    assert_non_null(strstr(result.err, "an IP.BIN of 32,768 bytes"));
}

TEST(the_handhelds_packages_read_back) {
    Result result =
        shell("ferry pack tree --target psp --executable mips.elf --title 'A game' -o out;"
              "diff -r out/Content out/ms0/PSP/GAME/mips/Content;" CHECK
              "pbp out/ms0/PSP/GAME/mips/EBOOT.PBP; cmp data.psp mips.elf");
    assert_non_null(strstr(result.out, "CATEGORY=MG\n"));
    assert_non_null(strstr(result.out, "TITLE=A game\n"));
    assert_int_equal(picture_in("icon0.png").width, 144);
    result = shell("printf 'SCE\\0self' >a.self; ferry pack tree --target vita --executable a.self "
                   "--id ABCD00001 -o out;"
                   "mkdir x; python3 -m zipfile -e out/a.vpk x; diff -r x/Content out/Content; cmp "
                   "x/eboot.bin a.self;" CHECK
                   "sfo x/sce_sys/param.sfo; od -An -j 24 -N 2 -tx1 x/sce_sys/icon0.png");
    assert_non_null(strstr(result.out, "TITLE_ID=ABCD00001\n"));
    assert_non_null(strstr(result.out, " 08 03\n"));
    assert_int_equal(picture_in("x/sce_sys/icon0.png").corner[2] / 8, 0x90 / 8);
    shell(
        "{ printf '3DSX \\0'; head -c 26 /dev/zero; printf code; } >a.3dsx;"
        "ferry pack tree --target 3ds --executable a.3dsx -o out; cp out/sd/3ds/a/a.3dsx once.3dsx;"
        "test $(tail -c +45 once.3dsx | head -c 8) = codeSMDH; test $(wc -c <once.3dsx) = 14064;"
        "ferry pack tree --target 3ds --executable once.3dsx --name a --title a -o out; cmp "
        "once.3dsx out/sd/3ds/a/a.3dsx");
}

TEST(the_folders_have_their_layouts) {
    shell("printf 'SCE\\0self' >a.self; ferry pack tree --target ps3 --executable a.self --id "
          "ABCD00001 -o out;"
          "cd out/game/ABCD00001; cmp USRDIR/EBOOT.BIN ../../../a.self; diff -r USRDIR/Content "
          "../../Content;" CHECK "sfo PARAM.SFO | grep -q CATEGORY=HG; test -s ICON0.PNG");
    shell("printf '0123456789abcdefNRO0' >a.nro; ferry pack tree --target switch --executable "
          "a.nro -o out;"
          "cmp out/sd/switch/a/a.nro a.nro; diff -r out/sd/switch/a/Content out/Content; test ! -e "
          "out/game;"
          "ferry pack tree --target desktop --executable /bin/true -o out; out/app/true");
    assert_non_null(
        strstr(shell_run("ferry pack tree --target switch --executable a.self -o out").err,
               "must be an NRO"));
}

int main(void) {
    return RUN_TESTS(.set_up = packing_start, .tear_down = shell_stop);
}
