/* The Nintendo 64's back end, in Mupen64Plus and in ferry. */
#include "kit/checks.h"

#include "base/endian.h"
#include "base/file.h"
#include "base/little.h"

#include <math.h>

#define BUILT "\"$FERRY_FOLDER\"/tests/kit/"
#define TRIAL BUILT "trial/n64/trial.z64 "
#define LOADING BUILT "loading/n64/loading.z64 "
#define EXTREMES BUILT "n64_extremes/n64/n64_extremes.z64 "
#define MUPEN "\"$FERRY_FOLDER\"/tests/mupen/mupen_run "
#define PLAY "ferry play --headless --cpu interpreter --set n64.memory=4 "

TEST(mupen_draws_the_card_and_keeps_the_save) {
    Result result = shell("mkdir saves;" MUPEN TRIAL "--frames 1000 --until shown --saves saves "
                          "--screenshot card.png --save-state card.st");
    assert_trial_log(result.out, 1);
    assert_card_matches("card.png");
    shell("ferry extract card.st -o state");
    assert_card_matches("state/frame.png");

    result = shell("printf '200-201 A\\n203-209 B START stick=-1,0\\n' >input;" MUPEN TRIAL
                   "--frames 215 --video none --saves saves --input input");
    assert_trial_log(result.out, 2);
    assert_contains(result.out, "pad: 001, stick 0 0\npad: 000, stick 0 0\n"
                                "pad: 082, stick -1 0\nmupen: pad 1 rumbles\n"
                                "pad: 000, stick 0 0\nmupen: pad 1 is still\n");
}

TEST(ferry_draws_the_card) {
    Result result = shell(DRAWING PLAY TRIAL "--frames 75 --screenshot card.png");
    assert_trial_log(result.out, 1);
    assert_card_matches("card.png");
}

TEST(sound_goes_on_through_a_load) {
    Result result = shell(MUPEN LOADING "--frames 1000 --until done --video none --wav sound.wav");
    assert_string_equal(result.out, "loaded: yes, music plays\nloaded: yes, music plays\ndone\n");
    assert_loading_sound("sound.wav");
}

enum { LOOP_START = 1003, LOOP_END = 2870, STREAM_SAMPLES = 3000 };

static void write_looping_wav(const char *path) {
    enum { RATE = 32000, SAMPLER_SIZE = 60 };
    ByteBuffer file = {0};
    buffer_append(&file, "RIFF....WAVEfmt ", 16);
    buffer_le(&file, 4, 16, 0x10001, RATE, 2 * RATE, 16 << 16 | 2);
    buffer_append(&file, "smpl", 4);
    buffer_le(&file, 4, SAMPLER_SIZE, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, LOOP_START, LOOP_END - 1, 0,
              0);
    buffer_append(&file, "data", 4);
    buffer_le(&file, 4, 2 * STREAM_SAMPLES);
    for (int i = 0; i < STREAM_SAMPLES; i++)
        buffer_le(&file, 2, lrint(30000 * cos(i * i / 4000.0)));
    store_le(file.items + 4, file.count - 8, 4);
    put_file(path, buffer_bytes(&file));
    free(file.items);
}

TEST(a_stream_is_decoded_exactly_and_goes_round_its_loop) {
    shell("mkdir -p tree/Music/act; echo text >tree/a.txt");
    write_looping_wav("tree/Music/act/loop.wav");
    Result result = shell(
        "ferry pack tree --target n64 --executable " BUILT "n64_stream_n64.z64 --name game -o out "
        ">report; ferry convert out/Content/Music/act/loop.aifc decoded.wav;" MUPEN
        "out/game.z64 --frames 30 --video none --wav heard.wav");
    assert_contains(result.out, "stream: no failure");
    Bytes heard = bytes_in("heard.wav"), decoded = bytes_in("decoded.wav");
    const uint8_t *wanted = (uint8_t *)memmem(decoded.data, decoded.size, "data", 4) + 8;
    const uint8_t *found = (uint8_t *)memmem(heard.data, heard.size, "data", 4) + 8;
    while (found < heard.data + heard.size && !load_be32(found))
        found += 4;
    assert_true(heard.data + heard.size - found > 4 * 3 * LOOP_END);
    for (int i = 0; found < heard.data + heard.size; found += 4) {
        assert_int_equal((int16_t)load_either16(found, true),
                         (int16_t)load_either16(wanted + 2 * i, true) >> 1);
        i = i + 1 == LOOP_END ? LOOP_START : i + 1;
    }
    file_free(&heard);
    file_free(&decoded);
}

static void assert_extremes_match(const char *script) {
    setenv("SCRIPT", script, 1);
    shell(DRAWING "echo \"$SCRIPT\" >input;" PLAY BUILT "n64_extremes/gamecube/n64_extremes.iso "
                  "--input input --frames 14 --screenshot gx.png;" MUPEN EXTREMES
                  "--input input --frames 1000 --until 'shown: no failure' --screenshot n64.png");
    assert_pictures_match("n64.png", "gx.png");
}

TEST(triangles_that_every_plane_cuts_are_drawn_as_by_gx) {
    assert_extremes_match("0-1000 B");
}

TEST(more_than_a_list_holds_is_drawn_as_by_gx) {
    assert_extremes_match("0-1000 A");
}

TEST(a_rom_without_its_files_says_so) {
    assert_contains(shell(PLAY BUILT "trial_n64.z64 --frames 20 --video none").out,
                    "content is missing");
}

int main(void) {
    return RUN_TESTS(.set_up = shell_start, .tear_down = shell_stop);
}
