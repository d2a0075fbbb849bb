/* The PlayStation's back end, in Mednafen with the kit's own boot ROM. */
#include "base/file.h"
#include "kit/checks.h"

#define BUILT "\"$FERRY_FOLDER\"/tests/kit/"
#define SOURCE "\"$SOURCE_FOLDER\"/tests/kit/"
#define RUN "\"$FERRY_FOLDER\"/tests/mednafen/mednafen_run "
#define TRIAL RUN BUILT "trial/ps1/trial.cue --frames 2000 "
#define STRAINS RUN BUILT "strains/ps1/strains.cue "
#define KEYS UNDER_X SOURCE "ps1_keys.sh "

enum { SECTOR = 128, BLOCK = 64 * SECTOR, CARD_SIZE = 16 * BLOCK };

static void read_card(uint8_t card[CARD_SIZE]) {
    Bytes file;
    Error error;
    assert_true(file_read("cards/0.mcr", CARD_SIZE, &file, &error));
    assert_int_equal(file.size, CARD_SIZE);
    memcpy(card, file.data, CARD_SIZE);
    file_free(&file);
}

static void write_card(const uint8_t card[CARD_SIZE]) {
    put_file("cards/0.mcr", (Bytes){card, CARD_SIZE});
}

static uint8_t checksum(const uint8_t sector[SECTOR]) {
    uint8_t sum = 0;
    for (size_t i = 0; i < SECTOR; i++)
        sum ^= sector[i];
    return sum;
}

/* Makes a block another game's file. */
static void occupy(uint8_t card[CARD_SIZE], size_t block) {
    static const uint8_t entry[SECTOR] = "\x51\0\0\0\0\x20\0\0\xff\xff"
                                         "BASLUS-00000OTHER";
    uint8_t *place = memcpy(card + block * SECTOR, entry, SECTOR);
    place[SECTOR - 1] = checksum(place);
    memset(card + block * BLOCK, 0x5a, BLOCK);
}

TEST(it_draws_the_card_and_keeps_its_save_beside_others) {
    static uint8_t card[CARD_SIZE], before[CARD_SIZE];
    Result result = shell(TRIAL "--pictures 4 --saves cards --screenshot card.png");
    assert_trial_log(result.out, 1);
    assert_string_equal(result.err, "");
    assert_card_matches("card.png");
    read_card(card);
    assert_memory_equal(card + SECTOR,
                        "\x51\0\0\0\0\x20\0\0\xff\xff"
                        "BAGKTE-00000SAVE",
                        27);
    assert_int_equal(checksum(card + SECTOR), 0);
    assert_contains(shell("head -c 8260 cards/0.mcr | tail -c 68 | iconv -f CP932 -t UTF-8").out,
                    "SC\x11\x01ｔｒｉａｌ");

    /* The save moves to the last block of a card that is otherwise full. */
    memcpy(card + 15 * SECTOR, card + SECTOR, SECTOR);
    memcpy(card + 15 * BLOCK, card + BLOCK, BLOCK);
    for (size_t block = 1; block < 15; block++)
        occupy(card, block);
    write_card(memcpy(before, card, CARD_SIZE));
    assert_trial_log(shell(TRIAL "--until shown --saves cards").out, 2);
    read_card(card);
    assert_memory_equal(card, before, 15 * BLOCK);

    occupy(card, 15);
    write_card(memcpy(before, card, CARD_SIZE));
    assert_contains(shell(TRIAL "--until save: --saves cards").out,
                    "save: missing, then the disc or card is absent, full or failing");
    read_card(card);
    assert_memory_equal(card, before, CARD_SIZE);
}

TEST(sound_goes_on_through_a_load) {
    Result result =
        shell(RUN BUILT "loading/ps1/loading.cue --frames 900 --until done --wav a.wav");
    assert_string_equal(result.out, "loaded: yes, music plays\nloaded: yes, music plays\ndone\n");
    assert_string_equal(result.err, "");
    shell("ffmpeg -v error -i a.wav -af volume=4/3 whole.wav");
    assert_loading_sound("whole.wav");
}

TEST(what_strains_the_gpu_looks_as_on_the_gamecube) {
    Result result = shell(STRAINS "--frames 600 --pictures 2 --screenshot ps1.png");
    assert_string_equal(result.out, "ready: no failure\n");
    assert_string_equal(result.err, "");
    shell(DRAWING "ferry play --headless --cpu interpreter " BUILT
                  "strains/gamecube/strains.iso --frames 30 --screenshot gx.png");
    assert_pictures_match("ps1.png", "gx.png");
}

/* The stream lasts a quarter of a second. Its only silence is before it starts. */
TEST(a_script_is_exact_and_a_stream_loops_without_a_gap) {
    Result result =
        shell("printf '150-150 A UP stick=1,0\\n160-169 X Z cstick=0,-1\\n' >input;" STRAINS
              "--frames 200 --input input --wav a.wav");
    assert_string_equal(result.out, "ready: no failure\n"
                                    "pad: 401, stick 1 0, look 0 0\n"
                                    "pad: 000, stick 0 0, look 0 0\n"
                                    "pad: 044, stick 0 0, look 0 -1\n"
                                    "pad: 000, stick 0 0, look 0 0\n");
    result = shell("ffmpeg -i a.wav -af silencedetect=0.02:d=0.008 -f null - 2>&1 | "
                   "grep -o 'silence_[se][a-z]*'");
    assert_string_equal(result.out, "silence_start\nsilence_end\n");
}

TEST(mednafens_own_pads_are_read_and_shaken) {
    Result result = shell(KEYS "dualshock 'square lstick_left rstick_up' " STRAINS
                               "--frames 3600 --until shaken --save-state state");
    assert_contains(result.out, "pad: 002, stick -1 0, look 0 1\n");
    shell("gzip -dc state | LC_ALL=C grep -qaP 'rumble_param\\x02\\0\\0\\0\\x01\\xff'");
    shell(KEYS "gamepad 'square down' " STRAINS "--frames 3600 --until 'pad: 802, stick 0 -1'");
}

TEST(swapped_content_boots_and_a_damaged_file_is_named) {
    Result result =
        shell("cp " BUILT "strains/ps1/strains.bin " BUILT "strains/ps1/strains.cue .;"
              "cp -r " BUILT
              "strains_content tree; ferry convert tree/squares.png whole.tim --encoding clut8;"
              "rm tree/squares.png; head -c 3000 whole.tim >tree/squares.tim;"
              "ferry pack tree --target ps1 --keep '*.tim' -o new >report;"
              "ferry swap-content strains.bin --content new/Content >report;" RUN
              "strains.cue --frames 600 --until ready");
    assert_string_equal(result.out, "kit: squares.png: damaged, or in another format\n"
                                    "ready: damaged, or in another format\n");
}

TEST(the_rom_says_why_it_does_not_boot) {
    Result result =
        shell_run("mkdir tree; echo text >tree/a; printf 'PS-X EXE%2040s' '' >bad.exe;"
                  "ferry pack tree --target ps1 --executable bad.exe -o out >report 2>&1;" RUN
                  "out/bad.cue --frames 10");
    assert_int_equal(result.status, 1);
    assert_string_equal(result.out, "Fatal: the program lies outside main memory\n");
}

TEST(no_code_relies_on_an_interlock) {
    Result result = shell(
        "for program in " BUILT "trial_ps1.elf \"$FERRY_FOLDER\"/ps1_boot.elf; do "
        "python3 " SOURCE "ps1_hazards.py \"$program\"; done | sed 's/^[0-9]\\{4,\\} /Many /'");
    assert_string_equal(result.out, "Many instructions\nMany instructions\n");
}

int main(void) {
    return RUN_TESTS(.set_up = shell_start, .tear_down = shell_stop);
}
