#include "ports/subject.h"

TEST(a_folder_replaces_and_adds_files_on_both_discs) {
    shell("mkdir -p 'ä & b/new' later/files; printf 'a longer greeting' >'ä & b/GREETING.TXT';"
          "printf more >'ä & b/new/extra.txt'; printf last >later/files/greeting.txt");
    for (int wii = 0; wii < 2; wii++) {
        Result result =
            shell(wii ? PLAY "wii.iso --mod 'ä & b'" : PLAY "gamecube.iso --mod 'ä & b'");
        assert_contains(result.out, "greeting.txt a longer greeting.\nnew/extra.txt more.\n");
    }
    Result result = shell(PLAY "wii.iso --mod 'ä & b' --mod later");
    assert_contains(result.out, "greeting.txt last.\n");
    assert_contains(result.err, "conflict: 'ä & b' and 'later' both change greeting.txt");
    assert_refused("ln -s ../../echo.dol later/files/out;" PLAY "wii.iso --mod later", 1,
                   "leads out");
    assert_refused(PLAY "n64.z64 --mod later", 2, "not a disc");
}

TEST(xdelta_patches_a_rom_a_disc_and_a_file) {
    shell("for f in n64.z64 gamecube.iso; do LC_ALL=C sed 's/lives %u/LIVES %u/' $f >new;"
          "xdelta3 -S lzma -W 16384 -s $f new $f.xdelta; done;"
          "dd if=n64.z64 of=swapped.v64 conv=swab");
    assert_contains(shell(PLAY "swapped.v64 --mod n64.z64.xdelta").out, "LIVES 3");
    assert_contains(shell(PLAY "gamecube.iso --mod gamecube.iso.xdelta").out, "LIVES 3");
    assert_refused(PLAY "echo.dol --mod n64.z64.xdelta", 1, "for another game");
    shell("ferry init wii.iso -o port; printf 'PATCH\\0\\0\\0\\0\\1jEOF' >port/j.ips;"
          "printf '[mod j]\\nfile = j.ips\\ntarget = files/greeting.txt' >>port/port.ini");
    assert_contains(shell(PLAY "port --disable example").out, "jello");
    assert_contains(shell(PLAY "port --disable example --disable j").out, "hello");
    assert_refused(PLAY "port --disable k", 2, "nothing called 'k'");
}

TEST(patches_to_the_same_bytes_conflict) {
    shell("for v in a b; do printf \"PATCH\\0\\0\\040\\0\\1${v}EOF\" >$v.ips; done");
    assert_contains(shell(PLAY "n64.z64 --mod a.ips --mod b.ips").err, "change the image at 0x20");
}

TEST(riivolution_changes_files_and_memory) {
    shell(WITH_AT
          "mkdir -p sd/riivolution sd/Mod/E/new; printf XY >sd/Mod/part.bin;"
          "printf more >sd/Mod/E/new/extra.txt; cat >sd/riivolution/mod.xml <<END\n"
          "<wiidisc version='1'><id game='RSB'><region type='E'/></id><options><section name='S'>\n"
          "<option name='Files' default='1'><choice name='On'><patch id='f'/></choice></option>\n"
          "<option name='Lives'><choice name='Few'/>\n"
          "<choice name='Many'><param name='n' value='63'/><patch id='m'/></choice></option>\n"
          "<option id='x'><choice name='On'><patch id='m'/></choice></option></section>\n"
          "<macro name='Five' id='x'><param name='n' value='05'/></macro></options><patch id='f' "
          "root='/mod'>\n"
          "<file disc='greeting.txt' external='PART.bin' offset='4'/>\n"
          "<folder disc='/' external='{\\$__region}' create='true'/></patch>\n"
          "<patch id='m'><memory offset='0x80$(at wii lives)' value='000000{\\$n}' "
          "original='00000003'/>\n"
          "<memory offset='0x80$(at wii lives)' value='00000001' original='00000004'/></patch>\n"
          "</wiidisc>\nEND");
#define RIIVOLUTION " --mod sd/riivolution/mod.xml"
    assert_contains(shell(PLAY "wii.iso" RIIVOLUTION).out, "hellXY.\nnew/extra.txt more.\nlives 3");
    assert_contains(shell(PLAY "wii.iso --disable files --enable Lives=Many" RIIVOLUTION).out,
                    "hello.\nlives 99");
    assert_contains(shell(PLAY "wii.iso --enable Five" RIIVOLUTION).out, "lives 5");
    assert_refused(PLAY "gamecube.iso" RIIVOLUTION, 1, "mod.xml:1: the mod is for the game RSB");
    assert_refused("sed -i 's|PART.bin|../../echo.dol|' sd/riivolution/mod.xml;" PLAY
                   "wii.iso" RIIVOLUTION,
                   1, "leads out");
}

/* Defines `mod ELEMENT`, which writes own.xml with one patch. */
#define WITH_MOD                                                                                   \
    "mod() { echo \"<WiiDisc><options><section><option name='A' default='1'><choice><patch "       \
    "id='a'/></choice></option></section></options><patch id='a'>$1</patch></WiiDisc>\" "          \
    ">own.xml; };"

TEST(riivolution_is_read_as_it_is_saved) {
    assert_contains(shell(WITH_AT WITH_MOD
                          "mod \"<memory offset='0x80$(at wii lives)' value='00000063'/>\";"
                          "iconv -t UTF-16 own.xml >wide.xml;" PLAY "wii.iso --mod wide.xml")
                        .out,
                    "lives 99");
    assert_contains(
        shell("sed -i \"s/id='a'>/id='b'>/\" own.xml;" PLAY "wii.iso --mod own.xml").err,
        "own.xml:1: no patch has the id 'a'");
    assert_refused(WITH_MOD "mod \"<memory value='00'/>\";" PLAY "wii.iso --mod own.xml", 1,
                   "own.xml:1: a patch to memory needs an offset");
}

#define OWN_SAVES " --mod own.xml --set saves.folder=kept;"
#define SAVE "wii/title/00010000/52534245/data/save"

TEST(riivolution_keeps_a_mods_saves_apart) {
    shell(WITH_MOD "mkdir -p kept/wii/shared2 $(dirname kept/" SAVE "); echo old >kept/" SAVE ";"
                   "echo mii >kept/wii/shared2/miis; own=kept/mods/RSBEFY-saves-rsb;"
                   "mod \"<savegame external='/Saves/{\\$__gameid}'/>\";" PLAY "wii.iso" OWN_SAVES
                   "grep -q old $own/" SAVE " || exit 1; echo new >$own/" SAVE ";" PLAY
                   "wii.iso" OWN_SAVES "grep -q new $own/" SAVE " && grep -q old kept/" SAVE);
    shell(WITH_MOD
          "mod \"<savegame external='../../x' clone='false'/>\";" PLAY "wii.iso" OWN_SAVES
          "cd kept/mods/RSBEFY-------x && grep -q mii wii/shared2/miis && test ! -e " SAVE);
    /* The console reads the mod's card and not the game's. */
    assert_refused("mkdir -p kept/mods/GSBEFY-------x/gamecube;"
                   "echo bad >kept/mods/GSBEFY-------x/gamecube/GSBEFY.raw;" PLAY
                   "gamecube.iso" OWN_SAVES,
                   1, "-x/gamecube/GSBEFY.raw");
}

TEST(gecko_codes_insert_and_run_instructions) {
    shell(WITH_AT
          "cat >gecko.txt <<END\n"
          "Subtract\nC2$(at wii add) 00000001\n7C641850 00000000\n\n" /* subf r3,r4,r3 */
          "Seven\nC0000000 00000003\n3C608000 6463$(at wii lives | sed 's/^/00/; s/....$//')\n"
          "6063$(at wii lives | cut -c3-) 38000007\n90030000 4E800020\nEND");
    assert_contains(shell(PLAY "wii.iso --mod gecko.txt").out, "lives 7, sum 18");
    assert_contains(shell(PLAY "wii.iso --mod gecko.txt --disable Subtract").out,
                    "lives 7, sum 22");
}

/* The function has run by the time that the condition holds. */
TEST(codes_change_instructions_that_have_run) {
    shell(WITH_AT "printf '[ActionReplay]\\n+$A\\n0C%s 00000005\\n04%s 7C641850\\n' "
                  "$(at gamecube lives) $(at gamecube add) >replay.ini;"
                  "n=0; for half in 03E0 0008 0085 1023; do " /* jr ra; subu v0,a0,a1 */
                  "printf 'D0%06X 0005\\n81%06X %s\\n' $((0x$(at n64 lives) + 3)) "
                  "$((0x$(at n64 add) + n)) $half; n=$((n + 2)); done >shark.txt;"
                  "echo '8 write lives = 5' >five.txt");
    assert_contains(shell(PLAY "gamecube.iso --mod replay.ini --input five.txt").out, "5, sum 18");
    assert_contains(shell(PLAY "n64.z64 --mod shark.txt --input five.txt").out, "5, sum 18");
}

TEST(codes_that_disagree_conflict) {
    Result result = shell(WITH_AT "for n in 1 2; do echo Code $n; echo 04$(at wii lives) 0000000$n;"
                                  "done >both.txt;" PLAY "wii.iso --mod both.txt");
    assert_contains(result.err, "conflict: 'Code 1' and 'Code 2'");
    assert_contains(result.out, "lives 2");
}

int main(void) {
    return RUN_TESTS(.start = subject_start, .stop = shell_stop);
}
