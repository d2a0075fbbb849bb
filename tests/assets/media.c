/* Sound, movies and textures. ffmpeg decodes what ferry wrote, and must find both what went in and
 * what ferry itself finds. */
#include "assets/testing.h"
#include "base/file.h"

#include <math.h>

#define FFMPEG "ffmpeg -nostdin -v error -y "

/* In decibels, over the shorter of two files of samples or of pixels, after their first bytes. */
static double likeness(const char *first, size_t skip, const char *second, size_t other_skip,
                       unsigned width) {
    Bytes a, b;
    Error error;
    assert_true(file_read(first, SIZE_MAX, &a, &error));
    assert_true(file_read(second, SIZE_MAX, &b, &error));
    size_t count = MIN(a.size - skip, b.size - other_skip) / width;
    assert_in_range(count, 1500, 1 << 20);
    double signal = 0, noise = 1e-3;
    for (size_t i = 0; i < count; i++) {
        double x = width == 2 ? ((const int16_t *)(a.data + skip))[i] : a.data[skip + i];
        double y =
            width == 2 ? ((const int16_t *)(b.data + other_skip))[i] : b.data[other_skip + i];
        signal += width == 2 ? x * x : 255 * 255;
        noise += (x - y) * (x - y);
    }
    file_free(&a);
    file_free(&b);
    return 10 * log10(signal / noise);
}

/* ffmpeg does not round as the DSP and the PlayStation's sound chip do, and keeps VAG's first
 * frame. */
TEST(ffmpeg_hears_the_same_sound) {
    static const struct {
        const char *source, *output;
        size_t skip;
        unsigned agreement;
    } cases[] = {
        {"movie.wav", "a.afc", 0, 150},  {"movie.wav", "a.ast", 0, 150},
        {"movie.wav", "a.brstm", 0, 40}, {"movie.wav", "a.xa", 0, 150},
        {"mono.wav", "a.vag", 56, 45},   {"movie.y4m", "a.thp", 0, 40},
        {"movie.y4m", "a.str", 0, 150},
    };
    shell(FFMPEG "-i movie.wav -f s16le movie.raw -ac 1 -t 0.1 -f s16le mono.raw");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *command =
            alloc_printf("set -- %s; ferry convert %s $1; ferry convert $1 ours.wav --force;"
                         "case $1 in *.xa) f='-f psxstr';; esac;" FFMPEG "$f -i $1 -f s16le theirs",
                         cases[i].output, cases[i].source);
        shell(command);
        double kept =
            likeness(cases[i].skip ? "mono.raw" : "movie.raw", 0, "theirs", cases[i].skip, 2);
        double agreement = likeness("ours.wav", 44, "theirs", cases[i].skip, 2);
        if (kept < 27 || agreement < cases[i].agreement)
            fail_msg("%s keeps %.0f dB and agrees to %.0f dB", cases[i].output, kept, agreement);
        free(command);
    }
}

TEST(an_ast_from_ffmpeg_is_read_exactly_with_its_loop) {
    shell(FFMPEG
          "-i movie.wav -c:a pcm_s16be_planar -loopstart 100 a.ast -f s16le raw; ferry convert "
          "a.ast a.wav;"
          "tail -c $(wc -c <raw) a.wav | cmp - raw; ferry info a.wav | grep 'loop_start *1890$'");
}

TEST(ffmpeg_hears_the_same_stream_from_the_drive) {
    shell(
        "for i in $(seq 60); do printf '\\026\\045\\026\\045%028d' $((i * i * 7919)); done >a.adp;"
        "ferry convert a.adp a.wav;" FFMPEG "-f adp -i a.adp -f s16le theirs");
    assert_in_range(likeness("a.wav", 44, "theirs", 0, 2), 60, 250);
}

TEST(ffmpeg_sees_the_same_pictures) {
    shell("for f in thp str; do ferry convert movie.$f $f.y4m; done;" FFMPEG
          "-i movie.y4m -i movie.thp -i movie.str -i thp.y4m -i str.y4m $(for i in 0 1 2 3 4; do "
          "echo -map $i:v -f rawvideo $i; done);"
          "test $(cat 0 1 2 3 4 | wc -c) = $((5 * 6 * 48 * 48))");
    assert_in_range(likeness("0", 0, "1", 0, 1), 30, 99);
    assert_in_range(likeness("0", 0, "2", 0, 1), 36, 99);
    assert_in_range(likeness("1", 0, "3", 0, 1), 55, 200);
    assert_in_range(likeness("2", 0, "4", 0, 1), 50, 200);
    assert_contains(shell("head -n 1 str.y4m").out, "W48 H32 F15:1 ");
    assert_refused("head -c 9000 movie.thp >cut; ferry convert cut cut.y4m", 1,
                   "cut: frame 3: it is cut off");
}

TEST(a_loop_survives_every_format) {
    shell("printf '\\0\\1\\0\\0\\0\\0\\1\\2' | dd of=mono.dsp bs=1 seek=12 conv=notrunc; ferry "
          "convert mono.dsp loop.wav;"
          "cp loop.wav waves/bank/7.wav; ferry convert waves loop.wsys --force;"
          "for f in dsp afc ast brstm aifc vag; do ferry convert loop.wav loop.$f; done;"
          "for f in loop.[abdv]* loop.wsys:bank/7.wav; do ferry info $f | grep 'loop_start *224$'; "
          "done;"
          "ferry info loop.aifc | grep 'loop_end *1890$'");
    assert_refused("rm bank.aw; ferry extract loop.wsys -o out", 1,
                   "bank.aw, which is not beside it");
}

TEST(sound_of_any_depth_gives_the_same_file) {
    shell(FFMPEG "-i mono.wav -c:a pcm_f32le a.wav -c:a pcm_s24le b.wav c.flac -f wav - >d.wav;"
                 "for f in a.wav b.wav c.flac d.wav; do ferry convert $f x.dsp --force; cmp x.dsp "
                 "mono.dsp; done");
    shell("for f in ast brstm; do ferry convert movie.wav p.$f --encoding pcm16; ferry convert "
          "p.$f $f.wav; done; cmp ast.wav brstm.wav; cmp -i 44:78 ast.wav movie.wav");
    assert_refused("ferry convert movie.wav y.dsp", 1, "2 channels, and a .dsp file holds 1");
}

TEST(textures_keep_their_pixels_and_settings) {
    shell(
        "ferry convert picture.png a.tpl; ferry convert a.tpl a.bti; ferry convert a.bti a.tim "
        "--encoding rgb24;"
        "ferry convert a.tim a.bin --to n64-texels --encoding rgba32;" FFMPEG
        "-i picture.png -pix_fmt rgba -f rawvideo raw; cmp raw a.bin;"
        "ferry convert picture.png b.bti --like picture.bti; cmp b.bti picture.bti;"
        "for f in bti tpl tim; do ferry convert picture.$f $f.png; ferry convert $f.png $f --to "
        "n64-texels --encoding rgba32; done;"
        "ferry convert picture.png c --to n64-texels --encoding ci8; ferry convert c c.png --from "
        "n64-texels --encoding ci8 --size 48x32;"
        "mkdir p; cp picture.png p/2.png; ferry convert flag.bmd p/10.png; ferry convert p p.tpl");
    assert_in_range(likeness("raw", 0, "bti", 0, 1), 24, 60);
    assert_in_range(likeness("raw", 0, "tpl", 0, 1), 24, 60);
    assert_in_range(likeness("raw", 0, "tim", 0, 1), 24, 60);
    assert_contains(shell("ferry info p.tpl").out, " 1 rgba8 4 4 1\n");
    assert_refused("ferry convert p.tpl p.png", 2, "p.tpl:0.png");
}

TEST(imagemagick_sees_the_same_tim) {
    shell("for e in clut4 clut8 rgb16 rgb24; do ferry convert picture.png $e.tim --encoding $e; "
          "ferry convert $e.tim $e.png;"
          "compare -metric AE $e.tim $e.png null:; done");
}

int main(void) {
    return RUN_TESTS(.set_up = samples_start, .tear_down = shell_stop);
}
