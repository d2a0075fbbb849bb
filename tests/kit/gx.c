/* The GX back end, in ferry and in Dolphin; and what it says of content that is wrong. */
#include "kit/checks.h"

#define BUILT "\"$FERRY_FOLDER\"/tests/kit/"
#define KEEPING "KEEP_FILES=yes " DOLPHIN
#define PLAY "ferry play --headless --cpu interpreter "
#define EXTRACT "ferry extract " BUILT "loading/gamecube/loading.iso -o disc;"
#define REPACK(options)                                                                            \
    "mkdir -p tree; echo text >tree/a.txt; ferry pack tree -o out " options " >report;"            \
    "rm -rf disc/files/Content; mv out/Content disc/files; rm -r out;"

TEST(the_gamecube_draws_the_card_and_reads_its_pad) {
    Result result =
        shell(DRAWING "printf '70-71 A\\n73-74 B START stick=-1,0\\n' >input;" PLAY BUILT
                      "trial/gamecube/trial.iso --frames 80 --input input "
                      "--screenshot card.png");
    assert_trial_log(result.out, 1);
    assert_contains(result.out, "pad: 001, stick 0 0\npad: 000, stick 0 0\n"
                                "pad: 082, stick -1 0\npad: 000, stick 0 0\n");
    assert_card_matches("card.png");
}

TEST(dolphin_keeps_the_save_on_both_consoles) {
    for (int run = 1; run <= 2; run++) {
        assert_trial_log(shell(KEEPING BUILT "trial/gamecube/trial.iso shown").out, run);
        assert_trial_log(shell(KEEPING BUILT "trial/wii/trial.iso shown").out, run);
    }
}

/* Dolphin's drive takes time to seek. It starts a new file when the rate changes. */
static void record_in_dolphin(const char *image) {
    setenv("IMAGE", image, 1);
    Result result =
        shell(KEEPING BUILT "loading/$IMAGE done -C Dolphin.DSP.DumpAudio=True "
                            "-C Dolphin.DSP.DumpAudioSilent=True;"
                            "mv \"$(ls -S dolphin/Dump/Audio/*dsp* | head -1)\" sound.wav");
    assert_string_equal(result.out, "loaded: yes, music plays\nloaded: yes, music plays\ndone\n");
    assert_loading_sound("sound.wav");
}

TEST(sound_goes_on_through_a_load) {
    record_in_dolphin("gamecube/loading.iso");
    record_in_dolphin("wii/loading.iso");
}

static void assert_start_says(const char *change, const char *text) {
    shell(change);
    assert_contains(shell(PLAY "disc --video none --frames 20").out, text);
}

TEST(wrong_content_is_named_at_start_up) {
    assert_start_says(EXTRACT "rm disc/files/Content/files.pak", "content is not packed");
    assert_start_says(
        "echo some other file, long enough for a header >disc/files/Content/files.pak",
        "content is damaged");
    assert_start_says(REPACK("--target n64"), "it was packed for n64");
    assert_start_says(REPACK("--target gamecube --stamp 1000"), "stale: it is older");
    assert_start_says("printf '\\2' | dd of=disc/files/Content/files.pak bs=1 seek=4 conv=notrunc",
                      "stale: another version");
    assert_start_says(REPACK("--target gamecube --stamp 4000000000"), "kit: song.mod: missing");
    assert_start_says("rm -r disc/files/Content", "content is missing");
}

#if HAS_NATIVE
TEST(the_native_program_finds_its_content_and_draws_the_card) {
    assert_trial_log(
        shell(BUILT "trial/native/trial --headless --frames 80 --screenshot card.png").out, 1);
    assert_card_matches("card.png");
    shell(BUILT "loading/native/loading --headless --video none --frames 240 --wav sound.wav");
    assert_loading_sound("sound.wav");
}
#endif

int main(void) {
    return RUN_TESTS(.set_up = shell_start, .tear_down = shell_stop);
}
