/* The picture on the TV, from a state's memory and its display registers. */
#include "base/alloc.h"
#include "base/field.h"
#include "formats/gx_video.h"
#include "formats/n64_video.h"
#include "formats/picture.h"
#include "formats/states/internal.h"
#include "formats/states/ps1.h"

#include <assert.h>

enum { LARGEST_SIDE = 2048 };

static bool create(Picture *picture, int64_t width, int64_t height, Error *error) {
    if (MIN(width, height) <= 0 || MAX(width, height) > LARGEST_SIDE)
        return error_set(error, ERROR_UNSUPPORTED, "the display was off");
    *picture = picture_black(width, height);
    assert(picture->pixels);
    return true;
}

static bool lacks_frame(Picture *picture, const char *remedy, Error *error) {
    free(picture->pixels);
    *picture = (Picture){0};
    return error_set(error, ERROR_UNSUPPORTED, "the frame is not in the state's memory: %s",
                     remedy);
}

/* PlayStation */

enum {
    MODE_WIDTH = FIELD(0, 2),
    MODE_TALL = FIELD(2, 1), /* Only when interlaced. */
    MODE_24_BITS = FIELD(4, 1),
    MODE_INTERLACED = FIELD(5, 1),
    MODE_368 = FIELD(6, 1),
};

static bool show_ps1(const Snapshot *snapshot, Picture *picture, Error *error) {
    enum { ROW_SIZE = 2 * PS1_VRAM_WIDTH };
    const SnapshotGpu *gpu = &snapshot->gpu;
    unsigned clocks = field_get(gpu->mode, MODE_368)
                          ? 7
                          : (unsigned[]){10, 8, 5, 4}[field_get(gpu->mode, MODE_WIDTH)];
    unsigned fields =
        1 + (field_get(gpu->mode, MODE_TALL) && field_get(gpu->mode, MODE_INTERLACED));
    int64_t width = (int64_t)(gpu->right / clocks) - gpu->left / clocks;
    if (!create(picture, gpu->is_off ? 0 : width, ((int64_t)gpu->bottom - gpu->top) * fields,
                error))
        return false;
    uint8_t *to = picture->pixels;
    for (uint32_t y = 0; y < picture->height; y++) {
        const uint8_t *row = snapshot->vram.data + (gpu->y + y) % PS1_VRAM_HEIGHT * ROW_SIZE;
        for (uint32_t x = 0; x < picture->width; x++, to += 4) {
            const uint8_t *at = row + (gpu->x + x) % PS1_VRAM_WIDTH * 2;
            for (unsigned i = 0; i < 3; i++)
                to[i] = field_get(gpu->mode, MODE_24_BITS)
                            ? row[(2 * gpu->x + 3 * x + i) % ROW_SIZE]
                            : (at[0] | at[1] << 8) >> 5 * i << 3;
        }
    }
    return true;
}

/* Nintendo 64 */

static bool show_n64(const Snapshot *snapshot, Picture *picture, Error *error) {
    N64VideoScan scan = n64_video_scan(snapshot->vi);
    if (!create(picture, scan.is_on ? scan.width : 0, scan.height, error))
        return false;
    n64_video_draw(&scan, snapshot->ram, snapshot->swaps_words, picture->pixels);
    return true;
}

/* GameCube and Wii */

static bool show_gx(const Snapshot *snapshot, Picture *picture, Error *error) {
    GxVideoScan scan = gx_video_scan(snapshot->vi, 0x1FFFFFFF, snapshot->second_field);
    if (!create(picture, scan.width, scan.height, error))
        return false;
    /* What Dolphin and ferry put in place of a picture that they have not copied to memory. */
    static const uint8_t dolphin_filler[4] = {1, 254, 1, 254}, nothing[4] = {0};
    size_t fillers = 0, zeros = 0;
    uint8_t row[2 * LARGEST_SIDE], *to = picture->pixels;
    for (uint32_t y = 0; y < scan.height; y++) {
        uint32_t at = scan.address[y % scan.fields] + y / scan.fields * scan.stride;
        if (!snapshot_read(snapshot, 0x80000000 | at, 2 * scan.width, row))
            return lacks_frame(picture, "VI points outside it", error);
        for (uint32_t x = 0; x < scan.width; x++, to += 4) {
            const uint8_t *pair = row + x / 2 * 4;
            fillers += !memcmp(pair, dolphin_filler, 4);
            zeros += !memcmp(pair, nothing, 4);
            float luma = 1.164F * (float)(row[2 * x] - 16), u = pair[1] - 128, v = pair[3] - 128;
            float rgb[3] = {luma + 1.596F * v, luma - 0.392F * u - 0.813F * v, luma + 2.017F * u};
            for (unsigned i = 0; i < 3; i++)
                to[i] = (uint8_t)MIN(MAX(rgb[i], 0), 255);
        }
    }
    if (fillers > scan.width * scan.height / 2)
        return lacks_frame(picture, "turn off Dolphin's 'Store XFB Copies to Texture Only'", error);
    return zeros <= scan.width * scan.height / 2 ||
           lacks_frame(picture, "nothing was drawn into it", error);
}

bool snapshot_picture(const Snapshot *snapshot, Picture *picture, Error *error) {
    *picture = (Picture){0};
    if (snapshot->console == SNAPSHOT_PS1)
        return show_ps1(snapshot, picture, error);
    if (!snapshot->has_vi)
        return error_set(error, ERROR_UNSUPPORTED, "the state's display registers were not found");
    return (snapshot->console == SNAPSHOT_N64 ? show_n64 : show_gx)(snapshot, picture, error);
}
