/* Packs on disk. Each picture is one shade of grey, which tells which file was chosen. */
#include "packs/pack.h"

#include "base/log.h"
#include "formats/png.h"
#include "support/folder.h"

#include <libgen.h>
#include <stdio.h>

#define TEXELS "0123456789abcdef"
#define PALETTE "fedcba9876543210"
#define NAME(number) "tex1_8x8_" TEXELS "_" #number

enum { SIDE = 16, SIZE = 4 * SIDE * SIDE, ORIGINAL = -1 };

static void make_parent(const char *path) {
    char *copy = alloc_printf("%s", path);
    Error error;
    assert_true(file_make_folder(dirname(copy), &error));
    free(copy);
}

static void paint_sized(const char *path, unsigned side, uint8_t shade) {
    uint8_t pixels[SIZE];
    Error error;
    make_parent(path);
    assert_true(png_write(path, memset(pixels, shade, sizeof pixels), side, side, &error));
}

static void paint(const char *path, uint8_t shade) {
    paint_sized(path, SIDE, shade);
}

static void write_text(const char *path) {
    put_file(path, bytes_of_text("text"));
}

static Pack *open_pack(const char *root, const char *id) {
    return pack_open(&(PackOptions){root, id, 1 << 20, .waits = true});
}

/* A frame that draws a new texture of this name. Release the result. */
static FrameImage *draw(Pack *pack, const char *name, unsigned levels) {
    FrameImage *texture = frame_image_create(FRAME_IMAGE_PIXELS, 8, 8, levels);
    snprintf(texture->name, sizeof texture->name, "%s", name);
    pack_apply(pack, &(Frame){.draws = {&(FrameDraw){.material.textures[3] = texture}, 1, 1}});
    return texture;
}

static int shade_of(Pack *pack, const char *name) {
    FrameImage *texture = draw(pack, name, 1);
    int shade = texture->replacement ? texture->replacement->pixels[0] : ORIGINAL;
    frame_image_release(texture);
    return shade;
}

static void assert_shades(const char *root, const char *id, int first, int second, int third) {
    Pack *pack = open_pack(root, id);
    assert_int_equal(shade_of(pack, NAME(1)), first);
    assert_int_equal(shade_of(pack, NAME(2)), second);
    assert_int_equal(shade_of(pack, NAME(3)), third);
    pack_close(pack);
}

TEST(folders_are_chosen_by_the_games_id) {
    paint("t/GSHEFY/deep/er/" NAME(1) ".PNG", 10);
    paint("t/GSH/" NAME(1) ".png", 20);
    paint("t/GSH/" NAME(2) ".png", 21);
    paint("t/Other game/" NAME(3) ".png", 30);
    assert_int_equal(symlink("..", "t/GSHEFY/deep/loop"), 0);
    assert_shades("t", "GSHEFY", 10, ORIGINAL, ORIGINAL);
    assert_shades("t/", "GSHPFY", 20, 21, ORIGINAL);
    assert_null(open_pack("t", "RMGE01"));
    assert_null(open_pack("nowhere", "GSHEFY"));

    paint("t/A pack/" NAME(1) ".png", 40);
    write_text("t/A pack/z/ids/GSH.txt");
    write_text("t/Other game/all.txt");
    assert_shades("t", "GSHEFY", 40, ORIGINAL, 30);
    assert_shades("t", "RMGE01", ORIGINAL, ORIGINAL, 30);
    assert_shades("t/GSHEFY", "GSHEFY", 10, ORIGINAL, ORIGINAL);
    assert_shades("t/GSH", "unknown", 20, 21, ORIGINAL);
}

TEST(a_dollar_stands_for_either_hash) {
    paint("t/tex1_8x8_m_" TEXELS "_" PALETTE "_9.png", 1);
    paint("t/tex1_8x8_m_" TEXELS "_$_9.png", 2);
    paint("t/tex1_8x8_m_$_" PALETTE "_9.png", 3);
    paint("t/tex1_8x8_m_$_" TEXELS "_9.png", 4);
    paint("t/tex1_8x8_$_14.png", 5);
    Pack *pack = open_pack("t", "GSHEFY");
    assert_int_equal(shade_of(pack, "tex1_8x8_m_" TEXELS "_" PALETTE "_9"), 1);
    assert_int_equal(shade_of(pack, "tex1_8x8_m_" TEXELS "_" TEXELS "_9"), 2);
    assert_int_equal(shade_of(pack, "tex1_8x8_m_" PALETTE "_" PALETTE "_9"), 3);
    assert_int_equal(shade_of(pack, NAME(14)), 5);
    assert_int_equal(shade_of(pack, "tex1_8x8_" TEXELS "_" PALETTE "_9"), ORIGINAL);
    assert_int_equal(shade_of(pack, "odd"), ORIGINAL);
    pack_close(pack);
}

static void assert_levels(Pack *pack, const char *name, unsigned levels, uint8_t last_shade) {
    FrameImage *texture = draw(pack, name, 2);
    const FrameImage *image = texture->replacement;
    assert_int_equal(image->levels, levels);
    assert_int_equal(image->pixels[image->size - 1], last_shade);
    frame_image_release(texture);
}

TEST(mipmaps_are_the_packs_or_else_computed) {
    paint("t/" NAME(1) "_arb.png", 1);
    paint_sized("t/" NAME(1) "_arb_mip1.png", SIDE / 2, 2);
    paint_sized("t/more/" NAME(1) "_arb_mip2.png", SIDE / 4, 3);
    paint_sized("t/" NAME(1) "_arb_mip3.png", SIDE / 4, 4);
    paint("t/" NAME(2) ".png", 77);
    Pack *pack = open_pack("t", "GSHEFY");
    assert_levels(pack, NAME(1), 3, 3);
    assert_int_equal(pack_counts(pack).faults, 1);
    assert_levels(pack, NAME(2), 5, 77);
    pack_close(pack);
}

TEST(a_malformed_file_is_reported_once_and_skipped) {
    write_text("t/" NAME(1) ".dds");
    paint("t/" NAME(2) ".png", 2);
    paint("t/" NAME(3) ".png", 3);
    assert_int_equal(truncate("t/" NAME(3) ".png", 50), 0);
    Pack *pack = open_pack("t", "GSHEFY");
    uint64_t before = log_count(LOG_NOTICE);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(shade_of(pack, NAME(1)), ORIGINAL);
        assert_int_equal(shade_of(pack, NAME(2)), 2);
        assert_int_equal(shade_of(pack, NAME(3)), ORIGINAL);
    }
    assert_int_equal(log_count(LOG_NOTICE) - before, 2);
    pack_close(pack);
}

TEST(only_idle_pictures_give_way_when_memory_is_full) {
    paint("t/" NAME(1) ".png", 1);
    paint("t/" NAME(2) ".png", 2);
    paint("t/" NAME(3) ".png", 3);
    Pack *pack = pack_open(&(PackOptions){"t", "GSHEFY", 2 * SIZE, .waits = true});
    assert_int_equal(shade_of(pack, NAME(1)), 1);
    assert_int_equal(shade_of(pack, NAME(2)), 2);
    for (int i = 0; i < PACK_IDLE_FRAMES / 2 - 1; i++) {
        assert_int_equal(shade_of(pack, NAME(3)), ORIGINAL);
        assert_int_equal(shade_of(pack, NAME(1)), 1);
    }
    assert_int_equal(shade_of(pack, NAME(1)), 1);
    assert_int_equal(shade_of(pack, NAME(3)), 3);
    assert_int_equal(shade_of(pack, NAME(2)), ORIGINAL);
    assert_int_equal(pack_counts(pack).memory, 2 * SIZE);
    assert_int_equal(pack_counts(pack).loaded, 3);
    pack_close(pack);
}

TEST(in_play_the_original_shows_until_the_picture_is_read) {
    paint("t/" NAME(1) ".png", 1);
    Pack *pack = pack_open(&(PackOptions){"t", "GSHEFY", SIZE, .waits = false});
    assert_int_equal(shade_of(pack, NAME(1)), ORIGINAL);
    while (shade_of(pack, NAME(1)) != 1)
        usleep(100);
    assert_int_equal(pack_counts(pack).loaded, 1);
    pack_close(pack);
}

int main(void) {
    return RUN_TESTS(.set_up = folder_setup, .tear_down = folder_teardown);
}
