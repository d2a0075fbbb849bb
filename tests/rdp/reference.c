/* The sweep against pictures that angrylion's RDP, which is exact, drew from the same RAM.
 *
 * With `FOLDER SEED`, it draws whole pages. It leaves its own pictures in the current folder, and
 * NAME.ram for each reference that FOLDER lacks: the commands start at 0x10000 and end with a full
 * sync, and the picture is the 320 by 240 pixels at 0x100000. */
#include "base/file.h"
#include "formats/png.h"
#include "rig.h"
#include "sweep.h"

#include <stdio.h>

static const char *folder = REFERENCE_FOLDER;
static uint32_t seed = 1;
static unsigned rows = 1;

static double share_alike(const Picture *reference, int tolerance) {
    unsigned alike = 0, count = rows * SWEEP_CELL * SCREEN_WIDTH;
    assert_int_equal(reference->width * reference->height, count);
    for (unsigned i = 0; i < count; i++)
        alike += rig_difference(load_be32(reference->pixels + 4 * i) >> 8,
                                rig_pixel(i % SCREEN_WIDTH, i / SCREEN_WIDTH)) <= tolerance;
    return (double)alike / count;
}

static void page_matches(void **state) {
    const SweepPage *page = *state;
    rig_start(true, page->format);
    sweep_draw(page, seed, rows);
    char path[1024];
    snprintf(path, sizeof path, "%s/%s.png", folder, page->name);
    Bytes file;
    Error error, ignored;
    if (!file_read(path, 1 << 20, &file, &error)) {
        snprintf(path, sizeof path, "%s.ram", page->name);
        file_write(path, (Bytes){rig.ram, RIG_RAM_SIZE}, &ignored);
        fail_msg("%s", error.message);
    }
    Picture reference;
    assert_true(png_decode(file, &reference, &error));
    file_free(&file);
    rig_show();
    snprintf(path, sizeof path, "%s.ferry.png", page->name);
    assert_true(png_write(path, rig.picture.pixels, SCREEN_WIDTH, SCREEN_HEIGHT, &error));
    double share = share_alike(&reference, page->tolerance);
    free(reference.pixels);
    print_message("%s: %.2f%% within %d\n", page->name, 100 * share, page->tolerance);
    assert_true(share >= page->share);
}

int main(int count, char **arguments) {
    if (count == 3) {
        folder = arguments[1];
        seed = strtoul(arguments[2], NULL, 10);
        rows = SCREEN_HEIGHT / SWEEP_CELL;
    }
    for (unsigned i = 0; i < SWEEP_PAGES; i++)
        tests_add((struct CMUnitTest){sweep_pages[i].name, page_matches,
                                      .initial_state = (void *)&sweep_pages[i]});
    return RUN_TESTS(.stop = rig_tear_down);
}
