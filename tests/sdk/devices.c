/* The SDK's device libraries. One program checks them, and has to print the same in Dolphin, in
 * ferry and natively. */
#include "base/file.h"
#include "cpu/dsp/assemble.h"
#include "formats/card_image.h"
#include "support/shell.h"

#include <math.h>

#define HERE "\"$SOURCE_FOLDER\"/tests/sdk/devices/"
#define UNSEEN "--headless --video none --frames 4000"
#define CARD "saves/gamecube/GDVEFY.raw"

typedef enum Runner { FERRY, NATIVE, IN_DOLPHIN } Runner;
enum { OWN_RUNNERS = 1 + HAS_NATIVE };

static int make_discs(void **state) {
    enum { WORDS = 256 };
    static uint16_t code[DSP_CODE_WORDS];
    uint8_t bytes[2 * WORDS];
    Error error;
    shell_start(state);
    Bytes source = bytes_in(SOURCE_FOLDER "/tests/sdk/devices/adder.dsp");
    if (!dsp_assemble((const char *)source.data, code, &error))
        fail_msg("%s", error.message);
    file_free(&source);
    for (size_t i = 0; i < WORDS; i++)
        store_be16(bytes + 2 * i, code[i]);
    put_file("adder", (Bytes){bytes, sizeof bytes});
    shell(HERE "discs.sh");
    return 0;
}

static void author(const char *console, const char *parts) {
    shell_format("printf '%%s\\n' %s >%s/files/parts; ferry-author image %s game.iso", parts,
                 console, console);
}

/* The lines that the program prints are compared as one, with "end" taken off. */
static void expect(Runner runner, const char *console, const char *options, const char *lines) {
    static const char *const starts[] = {
        [FERRY] = "ferry play game.iso --cpu interpreter " UNSEEN,
        [NATIVE] = "\"$FERRY_FOLDER\"/tests/sdk/devices_$console-native game.iso " UNSEEN,
        [IN_DOLPHIN] = DOLPHIN "game.iso '> end' -a LLE",
    };
    Result result =
        shell_format("console=%s; %s %s >printed; sed 's/^> //' printed | paste -sd ' '", console,
                     starts[runner], options);
    char *wanted = alloc_printf("%s end\n", lines);
    assert_string_equal(result.out, wanted);
    free(wanted);
}

static void expect_in_ferry(const char *console, const char *options, const char *lines) {
    for (Runner runner = FERRY; runner < (Runner)OWN_RUNNERS; runner++)
        expect(runner, console, options, lines);
}

static void assert_card_has(size_t wanted) {
    Error error;
    Bytes image = bytes_in(CARD), save;
    size_t count = 0;
    assert_true(card_image_check(image, &error));
    for (unsigned i = 0; i < CARD_FILES; i++) {
        assert_true(card_image_read_save(image, i, &save, &error));
        count += save.size > 0;
        file_free(&save);
    }
    assert_int_equal(count, wanted);
    file_free(&image);
}

TEST(the_gamecubes_libraries_agree_everywhere) {
    static const char parts[] = "files reads archives aram audio stream dsp card movie";
    author("gamecube", parts);
    expect_in_ferry("gamecube", "--set saves.folder=saves", parts);
    assert_card_has(1);
    expect(IN_DOLPHIN, "gamecube", "-C Dolphin.Core.SlotA=1", parts);
}

TEST(the_wiis_libraries_agree_everywhere) {
    static const char parts[] = "files reads aram audio dsp nand settings remote";
    author("wii", parts);
    shell("echo all A pointer=0.4,0.4 tilt=0.25,0 nunchuk_stick=0,-1 >held.txt;"
          "mkdir -p dolphin/Config; printf '%s\\n' [Wiimote1] Extension=Nunchuk Buttons/A=1"
          " IR/Right=0.4 IR/Up=0.4 Tilt/Right=0.25 Nunchuk/Stick/Down=1 "
          ">dolphin/Config/WiimoteNew.ini");
    expect_in_ferry("wii", "--input held.txt --set console.language=french", parts);
    expect(IN_DOLPHIN, "wii",
           "-C SYSCONF.IPL.LNG=3 -C SYSCONF.IPL.AR=False -C Dolphin.Input.BackgroundInput=True",
           parts);
}

/* In slot B Dolphin keeps a folder of saves, for which it reads and writes the tables itself. */
TEST(saves_go_to_dolphin_and_back) {
    Error error;
    author("gamecube", "letters");
    shell("rm -rf saves dolphin; mkdir -p 'dolphin/GC/USA/Card B'");
    expect(OWN_RUNNERS - 1, "gamecube", "--set saves.folder=saves", "A has 0, mended 0 letters");
    Bytes image = bytes_in(CARD), save;
    assert_true(card_image_read_save(image, 0, &save, &error));
    put_file("dolphin/GC/USA/Card B/letter.gci", save);
    put_file("dolphin/GC/MemoryCardA.USA.251.raw", image);
    file_free(&save);
    file_free(&image);
    setenv("KEEP_FILES", "yes", true);
    expect(IN_DOLPHIN, "gamecube",
           "-C Dolphin.Core.SlotA=1 -C Dolphin.Core.SlotB=8 -C Dolphin.Core.MemoryCardSize=2",
           "A has 1, mended 0 B has 1, mended 0 letters");
    unsetenv("KEEP_FILES");
    expect_in_ferry("gamecube", "--set saves.import=dolphin/GC/MemoryCardA.USA.251.raw",
                    "A has 2, mended 0 letters");
    expect_in_ferry("gamecube", "--set 'saves.import=dolphin/GC/USA/Card B'",
                    "A has 2, mended 0 letters");
}

/* With both of the directory's changes lost, the map still holds the letter's block. */
TEST(a_card_that_was_pulled_out_is_mended) {
    author("gamecube", "letters");
    shell("rm -rf saves");
    expect(FERRY, "gamecube", "--set saves.folder=saves", "A has 0, mended 0 letters");
    uint8_t empty[16 * CARD_MEGABIT];
    card_image_format(empty, sizeof empty, false);
    Bytes image = bytes_in(CARD);
    memcpy(empty + 3 * CARD_BLOCK, image.data + 3 * CARD_BLOCK, 2 * CARD_BLOCK);
    memset(empty + 2 * CARD_BLOCK, 0xFF, CARD_BLOCK);
    file_free(&image);
    put_file(CARD, (Bytes){empty, sizeof empty});
    expect(FERRY, "gamecube", "--set saves.folder=saves", "A has 0, mended 2 letters");
    expect(FERRY, "gamecube", "--set saves.folder=saves", "A has 1, mended 0 letters");
    assert_card_has(2);
}

/* Loading a state, with newer saves on the card, shows the program a change of cards. */
TEST(nothing_is_written_to_a_card_that_has_changed) {
    author("gamecube", "letters");
    shell("rm -rf saves; mv game.iso letters.iso");
    author("gamecube", "swap");
    shell("play='ferry play --headless --video none --cpu interpreter --set saves.folder=saves';"
          "$play letters.iso --frames 200; $play game.iso --frames 40 --save-state mounted;"
          "$play letters.iso --frames 200");
    expect(FERRY, "gamecube", "--set saves.folder=saves --load-state mounted", "swap");
}

TEST(a_remote_that_lies_still_goes_to_sleep) {
    author("wii", "sleep");
    shell("echo all remote=1 SIDEWAYS >still.txt");
    expect(OWN_RUNNERS - 1, "wii", "--input still.txt", "sleep");
}

TEST(commands_wait_for_the_right_disc) {
    static const char *const consoles[] = {"gamecube", "wii"};
    for (size_t i = 0; i < COUNT_OF(consoles); i++) {
        author(consoles[i], "change");
        setenv("CONSOLE", consoles[i], true);
        shell("rm -rf second; cp -r $CONSOLE second; echo second >'second/files/a second';"
              "rm second/files/movie.*;"
              "printf '\\1' | dd of=second/sys/boot.bin bs=1 seek=6 conv=notrunc;"
              "ferry-author image second second.iso");
        expect_in_ferry(consoles[i],
                        "--disc second.iso --change-disc 30 --change-disc 130 --change-disc 260",
                        "change");
    }
}

TEST(pads_are_read_in_each_mode) {
    author("gamecube", "pads");
    expect_in_ferry("gamecube", "--input " HERE "pads.txt", "pads");
}

/* The share of the sound's power that lies at one pitch. */
static double share_at(const char *path, double hertz) {
    enum { RATE = 24, HEADER_SIZE = 44, WINDOW = 1024 };
    Bytes wave = bytes_in(path);
    double rate = __builtin_bswap32(load_be32(wave.data + RATE)), power = 0, pure = 0;
    const int16_t(*samples)[2] = (const void *)(wave.data + HEADER_SIZE);
    for (size_t start = 0; start + WINDOW <= (wave.size - HEADER_SIZE) / 4; start += WINDOW) {
        double sine = 0, cosine = 0;
        for (size_t i = start; i < start + WINDOW; i++) {
            sine += samples[i][0] * sin(2 * M_PI * hertz * i / rate);
            cosine += samples[i][0] * cos(2 * M_PI * hertz * i / rate);
            power += samples[i][0] * samples[i][0];
        }
        pure += 2 * (sine * sine + cosine * cosine) / WINDOW;
    }
    file_free(&wave);
    return pure / power;
}

TEST(four_remotes_point_change_extensions_and_speak) {
    author("wii", "remotes");
    expect_in_ferry("wii", "--input " HERE "remotes.txt --wav speaker.wav", "remotes");
    assert_true(share_at("speaker.wav", 500) > 0.85);
}

int main(void) {
    return RUN_TESTS(.start = make_discs, .stop = shell_stop);
}
