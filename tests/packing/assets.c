/* What pack makes of a tree, and what it leaves of the last run. */
#include "packing/testing.h"

#include "base/file.h"

#include <math.h>

/* In decibels, of two files of samples. */
static double signal_to_noise(const char *wanted_path, const char *found_path) {
    Bytes wanted = bytes_in(wanted_path), found = bytes_in(found_path);
    assert_true(found.size >= wanted.size);
    double signal = 0, noise = 1;
    for (size_t at = 0; at < wanted.size; at += 2) {
        double sample = (int16_t)load_be16(wanted.data + at);
        signal += sample * sample;
        noise += pow(sample - (int16_t)load_be16(found.data + at), 2);
    }
    file_free(&wanted);
    file_free(&found);
    return 10 * log10(signal / noise);
}

TEST(ffmpeg_hears_the_music) {
    shell("mkdir tree/Music;" FFMPEG
          "-f lavfi -i 'aevalsrc=sin(2000*t)/3|sin(3100*t)/4:s=32000:d=1' "
          "-map 0 tree/Music/a.wav -map 0 -f s16be wanted.raw;"
          "for target in gamecube wii dreamcast ps2 vita; do ferry pack tree --target $target -o "
          "$target; done;" FFMPEG "-i gamecube/Content/Music/a.ast -i wii/Content/Music/a.brstm -i "
          "dreamcast/Content/Music/a.wav "
          "-i ps2/Content/Music/a.ads -i vita/Content/Music/a.ogg "
          "$(for i in 0 1 2 3 4; do echo -map $i -af apad=pad_len=200 -f s16be $i.raw; done)");
    for (char name[] = "0.raw"; *name < '5'; ++*name)
        assert_true(signal_to_noise("wanted.raw", name) > 20);
}

/* Red, with green in the second pixel of the first row and blue in the first of the second. */
#define MARKED_PICTURE(size, path)                                                                 \
    FFMPEG "-f lavfi -i 'nullsrc=s=" size ",format=gbrp,geq=r=255*gt(X+Y\\,1)+255*eq(X+Y\\,0):"    \
           "g=255*eq(X\\,1)*eq(Y\\,0):b=255*eq(X\\,0)*eq(Y\\,1)' -frames 1 " path ";"

TEST(textures_have_each_targets_order_and_limits) {
    shell(MARKED_PICTURE("16x8", "tree/a.png") FFMPEG
          "-f lavfi -i testsrc=s=600x20 -frames 1 tree/wide.png");
    static const char *const cases[][3] = {
        {"dreamcast", "a.pvr",
         "50565254"
         "08010000"
         "010d0000"
         "10000800"
         "00f81f00e00700f8"},
        {"3ds", "a.t3x",
         "0100010300"
         "100008000000000400040000"
         "00000100"
         "00f8e0071f0000f8"},
        {"n64", "a.sprite",
         "0010000802020101"
         "f80107c1f801"},
        {"psp", "a.tm2", "00008000000000001f80e0831f80"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        shell_format("ferry pack tree --target %s --small 0 -o out;"
                     "od -An -v -tx1 out/Content/%s | tr -d ' \\n' | grep -q %s",
                     cases[i][0], cases[i][1], cases[i][2]);
    }
    Result result = shell("ferry pack tree --target ps1 -o out;"
                          "ferry convert out/Content/files.pak:wide.tim tim.png;"
                          "ferry pack tree --target wii --downscale 2 -o out;"
                          "ferry convert out/Content/files.pak:wide.tpl tpl.png");
    assert_non_null(strstr(result.err, "wide.png: scaled from 600 by 20 to 150 by 5"));
    assert_int_equal(picture_in("tim.png").width, 150);
    assert_int_equal(picture_in("tpl.png").height, 10);
    shell("ferry pack tree --target switch --small 0 -o out;" FFMPEG
          "-i out/Content/wide.dds -i tree/wide.png -lavfi "
          "'[0]format=gbrp[a];[1]format=gbrp[b];[a][b]psnr=f=psnr.txt' -f null -;"
          "grep -E 'psnr_avg:(2[5-9]|[3-9].)\\.' psnr.txt");
}

TEST(movies_are_scaled_and_keep_their_sound) {
    Result result = shell(
        FFMPEG "-f lavfi -i testsrc=s=400x200:r=15:d=0.2 -f lavfi -i sine=d=0.2 -map 0 -pix_fmt "
               "yuv420p tree/intro.y4m -map 1 tree/intro.wav;"
               "for target in gamecube dreamcast ps1; do ferry pack tree --target $target "
               "--movie-downscale 2 -o $target >/dev/null;"
               "ffprobe -v error -show_entries stream=codec_name,width -of csv=p=0 "
               "$target/Content/intro.* | tr -d ',\\n'; done;"
               "! grep -l intro.*wav */pack.json");
    assert_non_null(strstr(result.out, "thp192adpcm_thp"));
    assert_non_null(strstr(result.out, "mpeg1video160mp2"));
    assert_non_null(strstr(result.out, "mdec160"));
}

TEST(nothing_removed_stays_and_nothing_foreign_goes) {
    Result result =
        shell("ferry pack tree --target ps2 --executable mips.elf -o out; echo mine >out/notes;"
              "rm tree/text/old.txt; ferry pack tree --target ps2 --exclude levels/ -o out;"
              "test \"$(find out -type f | sort | xargs)\" = 'out/Content/files.pak out/notes "
              "out/pack.json'");
    assert_non_null(strstr(result.out, "removed text/old.txt\n"));
    assert_non_null(strstr(result.out, "removed levels/A level"));
    shell("echo mine >out/Content/more");
    assert_int_equal(shell_run("ferry pack tree --target ps2 -o out").status, 1);
    shell("test -f out/Content/more; ferry pack tree --target ps2 -o out --force; test ! -e "
          "out/Content/more");
    assert_refused("ferry pack tree --target ps2 -o tree/out", 2, "one inside the other");
    assert_refused("ferry pack tree --target saturn -o out", 2, "desktop, gamecube");
    assert_refused("ferry pack tree --target ps2 --save flashram -o out", 2, "no meaning for ps2");
}

TEST(it_warns_of_gaps_and_reports_the_budgets) {
    Result result = shell("mkdir tree/fonts; : >tree/text/empty; truncate -s 65M tree/huge;"
                          "echo 'version https://git-lfs.github.com/spec/v1' >tree/hero.png;"
                          "echo '{\"buffers\":[{\"uri\":\"hero.bin\"}]}' >tree/hero.gltf;"
                          "ferry pack tree --target n64 --require 'music/*' -o out");
    static const char *const warnings[] = {
        "fonts has no files", "text/empty is empty",         "Git LFS",         "needs hero.bin",
        "--require music/*",  "too large for the cartridge", "must be streamed"};
    for (size_t i = 0; i < COUNT_OF(warnings); i++)
        assert_non_null(strstr(result.err, warnings[i]));
    assert_non_null(strstr(result.out, "MiB of    64.0 (102%)"));
    result =
        shell_run("rm tree/huge; echo a >tree/text/OLD.txt; ferry pack tree --target n64 -o new");
    assert_non_null(strstr(result.err, "rename one"));
    shell("test ! -e new");
}

TEST(save_icons_come_from_a_png) {
    shell(MARKED_PICTURE(
        "32x32",
        "icon.png") "for target in dreamcast ps2 ps1; do ferry pack tree --target $target --icon "
                    "icon.png --title 'A game' -o $target; done;"
                    "python3 -c \"import binascii as b; h = open('dreamcast/save/header.vms', "
                    "'rb').read();"
                    "assert len(h) == 640 and h[:7] == b'A game ';"
                    "assert b.crc_hqx(h[:70] + bytes(2) + h[72:], 0) == h[70] + 256 * h[71];"
                    "assert [h[96 + 2 * i:][:2].hex() for i in divmod(h[128], 16)] == ['00ff', "
                    "'f0f0'];"
                    "s = open('ps2/save/icon.sys', 'rb').read();"
                    "assert len(s) == 964 and s[192:196].decode('sjis') == chr(0xFF21) + "
                    "chr(0x3000);"
                    "assert s[388:397] == b'icon.icn' + bytes(1)\";"
                    "test $(wc -c <ps2/save/icon.icn) = 33112; test $(wc -c <ps1/save/header.bin) "
                    "= 256");
}

int main(void) {
    return RUN_TESTS(.set_up = packing_start, .tear_down = shell_stop);
}
