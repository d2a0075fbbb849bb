/* What a swap keeps, and what it refuses. */
#include "packing/testing.h"

/* `disc` has boot code in its first sectors, and a file after its content. */
#define AUTHOR(boot_key, options)                                                                  \
    "mkdir -p disc/Content disc/Zone; echo '" boot_key " = cdrom:' >disc/SYSTEM.CNF;"              \
    "seq 50000 >disc/Content/gone-now.bin; seq 7000 >'disc/Zone/A module with a long name.irx';"   \
    ": >disc/Zone/empty; seq 9000 | head -c 32768 >boot;"                                          \
    "xorrisofs -quiet " options                                                                    \
    " -V MY_GAME -G boot -o game.iso disc 2>/dev/null; cp game.iso old.iso;"

#define KEPT_NAMES(image) "$(isoinfo -f -i " image " | grep -v CONTENT | sort)"

TEST(an_iso_keeps_the_rest_and_gets_joliet) {
    Result result = shell(AUTHOR(
        "BOOT2",
        "-iso-level 1") "echo é >tree/Café; chmod 640 game.iso; ln -s game.iso link;"
                        "ferry swap-content link --content tree; test -L link; test $(stat -c %a "
                        "game.iso) = 640;"
                        "mkdir x; LC_ALL=C.UTF-8 bsdtar -xf game.iso -C x; chmod -R u+w x; diff -r "
                        "x/Content tree; diff -r x/Zone disc/Zone;"
                        "cmp -n 32768 game.iso boot; test \"" KEPT_NAMES(
                            "game.iso") "\" = \"" KEPT_NAMES("old.iso") "\";"
                                                                        "isoinfo -d -i game.iso | "
                                                                        "grep -c -e 'id: MY_GAME' "
                                                                        "-e '^Joliet'");
    assert_string_equal(result.out, "removed gone-now.bin\n2\n");
}

TEST(many_files_fill_many_sectors_with_distinct_names) {
    shell(AUTHOR("BOOT", "-J") "for i in $(seq 150); do mkdir \"tree/a long folder $i\"; echo $i "
                               ">\"tree/a long name $i.text\"; done;"
                               "ferry swap-content game.iso --content tree;"
                               "xorriso -osirrox on -indev game.iso -extract / x 2>/dev/null; "
                               "chmod -R u+w x; diff -r x/Content tree;"
                               "test -z \"$(isoinfo -f -i game.iso | sort | uniq -d)\"; test "
                               "$(isoinfo -p -i game.iso | wc -l) = 156");
}

TEST(a_playstations_files_stay_at_their_blocks) {
    shell(AUTHOR("BOOT", "") "seq 200000 >tree/large; ferry swap-content game.iso --content tree;"
                             "for image in old game; do isoinfo -l -i $image.iso | grep -e IRX -e "
                             "CNF | sed 's/.*\\[//' >$image.txt; done;"
                             "test -s old.txt; cmp old.txt game.txt");
    shell("ferry pack tree --target ps1 --executable psx.exe -o out; cp out/psx.bin game.bin;"
          "ferry swap-content game.bin --content tree;" CHECK "raw game.bin;"
          "isoinfo -i track.iso -x '/MAIN.EXE;1' | cmp - psx.exe; isoinfo -J -i track.iso -x "
          "/Content/large | cmp - tree/large;"
          "head -c 2352 /dev/zero >>game.bin");
    assert_refused("ferry swap-content game.bin --content tree", 1, "CD audio");
}

TEST(a_cdi_keeps_its_sessions_and_its_size_if_it_can) {
    shell("{ printf 'SEGA SEGAKATANA %80s%-16s' '' GAME.BIN; seq 9000; } | head -c 32768 >IP.BIN;"
          "ferry pack tree --target dreamcast --executable sh4.bin --boot IP.BIN -o out; cp "
          "out/sh4.cdi game.cdi;"
          "ferry convert game.cdi:GAME.BIN program; seq 20000 >tree/more; ferry swap-content "
          "game.cdi --content tree;"
          "test $(wc -c <game.cdi) = $(wc -c <out/sh4.cdi); cmp -n 1413504 game.cdi out/sh4.cdi;"
          "test \"$(tail -c 800 game.cdi | cksum)\" = \"$(tail -c 800 out/sh4.cdi | cksum)\";"
          "for count in 20000 200000; do seq $count >tree/more; ferry swap-content game.cdi "
          "--content tree;" CHECK "cdi game.cdi; cmp -n 32768 track.iso IP.BIN; isoinfo -J -i "
          "track.iso -x /Content/more | cmp - tree/more;"
          "isoinfo -i track.iso -x '/GAME.BIN;1' | cmp - program; done;"
          "test $(wc -c <game.cdi) -gt $(wc -c <out/sh4.cdi)");
}

TEST(a_cdi_with_its_files_in_the_first_session_keeps_its_size) {
    shell(AUTHOR(
        "BOOT",
        "-J") "ferry pack tree --target dreamcast --executable sh4.bin -o out;" CHECK
              "twice out/sh4.cdi; cp game.cdi old.cdi; ferry swap-content game.cdi --content tree;"
              "test $(wc -c <game.cdi) = $(wc -c <old.cdi); head -c $(wc -c <game.iso) game.cdi "
              ">first.iso;"
              "isoinfo -J -i first.iso -x /Content/text/old.txt | grep -q old; ferry extract "
              "game.cdi -o x;"
              "diff -r x/Content tree; diff -r x/Zone disc/Zone; seq 300000 >tree/more;"
              "ferry swap-content game.cdi --content tree; ferry extract game.cdi -o y;"
              "diff -r y/Content tree; diff -r y/Zone disc/Zone");
}

/* The table of contents is given a last file, as libdragon's tools add. */
TEST(a_roms_last_file_moves_with_its_entry) {
    shell(
        "head -c 4096 greet_n64.z64 >ipl3; ferry pack tree --target n64 --executable mips.elf "
        "--boot ipl3 --dragonfs 2.1 --add psx.exe -o out;"
        "python3 -c \"r = bytearray(open('out/mips.z64', 'rb').read()); r[0x100F] = 3;"
        "r[0x1090:0x1094] = len(r).to_bytes(4, 'big'); open('game.z64', 'wb').write(r + b'LAST')\";"
        "dd if=game.z64 of=game.v64 conv=swab; seq 90000 >tree/more;"
        "for order in z64 v64; do ferry swap-content game.$order --content tree; done;"
        "dd if=game.v64 conv=swab | cmp - game.z64; ferry extract game.z64 -o x; diff -r x/Content "
        "tree; cmp x/psx.exe psx.exe;"
        "python3 -c \"r = open('game.z64', 'rb').read(); assert b'DragonFS 2.1' in r;"
        "assert r[int.from_bytes(r[0x1090:0x1094], 'big'):][:4] == b'LAST'\"");
}

TEST(a_rom_with_no_content_folder_has_it_at_the_root) {
    shell("ferry convert tree files.dfs; cp greet_n64.z64 game.z64; truncate -s 1028K game.z64; "
          "cat files.dfs >>game.z64;"
          "rm tree/text/old.txt; mkdir other; echo a >other/a; { cat game.z64; echo unnamed; } "
          ">tail.z64");
    assert_string_equal(shell("ferry swap-content game.z64 --content tree").out,
                        "removed text/old.txt\n");
    assert_refused("ferry swap-content game.z64 --content other", 1, "--folder");
    shell("ferry swap-content tail.z64 --content other --folder /; tail -c 8 tail.z64 | grep "
          "unnamed; truncate -s 63M tree/huge");
    assert_refused("ferry swap-content game.z64 --content tree", 1, "holds 64 MiB");
    assert_refused(
        "truncate -s 1M tree/huge; ferry swap-content tail.z64 --content tree --folder /", 1,
        "cannot move");
}

TEST(a_refusal_changes_nothing) {
    shell(AUTHOR(
        "BOOT2",
        "") "mkdir -p empty/inner odd; echo >'odd/a?'; ferry pack tree --target dreamcast -o out");
    static const char *const cases[][2] = {
        {"game.iso --content empty", "is empty"},
        {"game.iso --content out/Content", "packed for dreamcast"},
        {"game.iso --content out", "its Content folder"},
        {"game.iso --content odd", "a name on a CD"},
        {"game.iso --content absent", "No such file"},
        {"game.iso --content tree --folder Zone/empty", "no folder"},
        {"game.iso --content tree -o old.iso", "--force"},
        {"greet_n64.z64 --content tree", "no DragonFS"},
        {"echo.dol --content tree", "a DOL executable"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *command = alloc_printf("ferry swap-content %s", cases[i][0]);
        assert_refused(command, 1, cases[i][1]);
        free(command);
    }
    assert_refused("trap '' XFSZ; ulimit -f 100; ferry swap-content game.iso --content tree", 1,
                   "game.iso");
    shell("ferry swap-content game.iso --content tree -o new.iso; cmp game.iso old.iso; ! ls -a | "
          "grep ferry-");
}

int main(void) {
    return RUN_TESTS(.set_up = packing_start, .tear_down = shell_stop);
}
