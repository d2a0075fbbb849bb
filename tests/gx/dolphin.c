/* The sweep against what Dolphin's software renderer drew for it (see record_dolphin.py).
 * Usage: test_gx_dolphin [FOLDER SEED], for pictures other than the short ones in reference/. */
#include "base/file.h"
#include "formats/png.h"
#include "rig.h"
#include "sweep.h"

#include <spng.h>
#include <stdio.h>

enum { EDGE_STEP = 24 };

static const char *folder = REFERENCE_FOLDER;
static uint32_t seed = 1;

static RenderPicture read_reference(const char *name) {
    char *path = alloc_printf("%s/%s.png", folder, name);
    Bytes file;
    Error error;
    if (!file_read(path, 16 << 20, &file, &error))
        fail_msg("%s", error.message);
    spng_ctx *png = spng_ctx_new(0);
    struct spng_ihdr header;
    assert_int_equal(spng_set_png_buffer(png, file.data, file.size), 0);
    assert_int_equal(spng_get_ihdr(png, &header), 0);
    assert_int_equal(header.width, SCREEN_WIDTH);
    assert_in_range(header.height, SWEEP_CELL, SCREEN_HEIGHT);
    size_t size = (size_t)4 * header.width * header.height;
    RenderPicture picture = {header.width, header.height, alloc_zeroed(size, 1)};
    assert_int_equal(spng_decode_image(png, picture.pixels, size, SPNG_FMT_RGBA8, 0), 0);
    spng_ctx_free(png);
    file_free(&file);
    free(path);
    return picture;
}

static uint32_t pixel_of(const RenderPicture *picture, int x, int y) {
    x = MIN(MAX(x, 0), (int)picture->width - 1);
    y = MIN(MAX(y, 0), (int)picture->height - 1);
    return load_be32(picture->pixels + 4 * (y * picture->width + x));
}

/* The display's halved colour spreads an edge two pixels sideways. */
static bool is_near_edge(const RenderPicture *picture, int x, int y) {
    for (int down = -1; down <= 1; down++)
        for (int across = -2; across <= 2; across++)
            if (rig_difference(pixel_of(picture, x, y), pixel_of(picture, x + across, y + down)) >
                EDGE_STEP)
                return true;
    return false;
}

/* A GPU's blender rounds otherwise: by one level, which YUV can make four, or by one step of a
 * frame buffer with six bits. */
static int tolerance_of(const char *page) {
    return !strcmp(page, "blending") ? 4 : !strcmp(page, "alpha") ? 9 : 2;
}

static void page_matches(void **state) {
    unsigned page = (const char *const *)*state - sweep_names;
    RenderPicture expected = read_reference(sweep_names[page]);
    int tolerance = tolerance_of(sweep_names[page]);
    rig_start(true);
    sweep_draw(page, seed, expected.height / SWEEP_CELL * SWEEP_COLUMNS, RIG_DISPLAY);
    rig_show_screen();
    double all = expected.width * expected.height, all_close = 0, inner = 0, inner_close = 0;
    for (unsigned y = 0; y < expected.height; y++)
        for (unsigned x = 0; x < expected.width; x++) {
            bool close = rig_difference(rig_pixel(x, y), pixel_of(&expected, x, y)) <= tolerance;
            bool is_inner = !is_near_edge(&expected, x, y);
            all_close += close;
            inner += is_inner;
            inner_close += is_inner && close;
        }
    free(expected.pixels);

    char *path = alloc_printf("%s-ferry.png", sweep_names[page]);
    Error error;
    assert_true(png_write(path, rig.picture.pixels, expected.width, expected.height, &error));
    printf("%s: within %d of Dolphin: %.2f%% of all pixels, %.2f%% away from edges\n", path,
           tolerance, 100 * all_close / all, 100 * inner_close / inner);
    free(path);
    assert_true(inner_close / inner >= 0.99);
    assert_true(all_close / all >= 0.95);
}

int main(int count, char **arguments) {
    if (count == 3) {
        folder = arguments[1];
        seed = strtoul(arguments[2], NULL, 10);
    }
    struct CMUnitTest tests[SWEEP_PAGES];
    for (unsigned page = 0; page < SWEEP_PAGES; page++)
        tests[page] = (struct CMUnitTest){sweep_names[page], page_matches,
                                          .initial_state = (void *)&sweep_names[page]};
    return cmocka_run_group_tests(tests, NULL, rig_tear_down);
}
