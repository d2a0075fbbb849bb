/* The sweep against what Dolphin's software renderer has just drawn for it (record_dolphin.py).
 * Usage: test_gx_dolphin [SEED ROWS], in the folder of its pictures. */
#include "formats/picture.h"
#include "formats/png.h"
#include "render/renderer.h"
#include "rig.h"
#include "sweep_pages.h"

#include <stdio.h>

enum { EDGE_STEP = 24, TOLERANCE = 2 };

static uint32_t seed = 1, rows = 1;

void stream_finish(void) {
    rig_flush();
}

uint32_t stream_peek(uint32_t offset) {
    return gx_efb_read(rig.gx, offset);
}

uint16_t stream_bound(unsigned which) {
    return gx_pe_read(rig.gx, 0x10 + 2 * which);
}

static RenderPicture read_reference(unsigned screen) {
    char path[32];
    snprintf(path, sizeof path, "dolphin-%u.png", screen);
    Picture picture;
    Error error;
    if (!picture_read(path, &picture, &error))
        fail_msg("%s", error.message);
    assert_true(picture.width == SCREEN_WIDTH && picture.height == SCREEN_HEIGHT);
    return (RenderPicture){picture.width, picture.height, picture.pixels};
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

static RenderPicture expected;

/* Draws the screen, unless it is the one that was drawn last. */
static void show(unsigned screen) {
    static unsigned shown;
    if (expected.pixels && screen == shown)
        return;
    free(expected.pixels);
    expected.pixels = NULL;
    rig_start(true);
    gx_pe_write(rig.gx, 8, SWEEP_PEEK_ALPHA);
    sweep_draw(screen, seed, rows);
    rig_show_screen();
    char *path = alloc_printf("ferry-%u.png", screen);
    Error error;
    assert_true(png_write(path, rig.picture.pixels, SCREEN_WIDTH, SCREEN_HEIGHT, &error));
    free(path);
    expected = read_reference(shown = screen);
}

static void page_matches(void **state) {
    const SweepPage *page = *state;
    unsigned height = rows * SWEEP_CELL, top = (page - sweep_pages) * height;
    double all = SCREEN_WIDTH * height, all_close = 0, inner = 0, inner_close = 0;
    for (unsigned line = top; line < top + height; line++) {
        show(line / SCREEN_HEIGHT);
        for (unsigned x = 0, y = line % SCREEN_HEIGHT; x < SCREEN_WIDTH; x++) {
            bool close = rig_difference(rig_pixel(x, y), pixel_of(&expected, x, y)) <= TOLERANCE;
            bool is_inner = !is_near_edge(&expected, x, y);
            all_close += close;
            inner += is_inner;
            inner_close += is_inner && close;
        }
    }
    printf("%s: within %d of Dolphin: %.2f%% of all pixels, %.2f%% away from edges\n", page->name,
           TOLERANCE, 100 * all_close / all, 100 * inner_close / inner);
    /* Only a shader that can read its target blends exactly. lavapipe's can. */
    if (!rig.renderer->reads_in_order &&
        (page->draw == sweep_blending || page->draw == sweep_logic))
        skip();
    assert_true(inner_close / inner >= 0.99);
    assert_true(all_close / all >= 0.95);
}

int main(int count, char **arguments) {
    if (count == 3) {
        seed = strtoul(arguments[1], NULL, 10);
        rows = strtoul(arguments[2], NULL, 10);
    }
    for (unsigned page = 0; page < SWEEP_PAGES; page++)
        tests_add((struct CMUnitTest){sweep_pages[page].name, page_matches,
                                      .initial_state = (void *)&sweep_pages[page]});
    int failed = RUN_TESTS(.stop = rig_tear_down);
    free(expected.pixels);
    return failed;
}
