/* The picture on the TV: display copies, under whatever the CPU has written over them. */
#include "console/gamecube/gx/recorder.h"
#include "frame/images.h"

#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum { PAIR_SIZE = 4, MAX_SIZE = 2048, MAX_LAYERS = 8 };

/* As shaders/scan_out.frag declares it. */
typedef struct ScanBlock {
    uint32_t addresses[2], interlaced, stride;
    uint32_t copy_address, copy_stride, copy_size[2];
} ScanBlock;

typedef struct Layers {
    const GxCopy *copies[MAX_LAYERS]; /* Newest first. */
    unsigned count;
    bool cpu_drew;
    uint64_t signature;
} Layers;

static uint32_t row_size(const GxScanOut *scan) {
    return (scan->width + 1) / 2 * PAIR_SIZE;
}

static bool is_scanned(const GxScanOut *scan, const GxCopy *copy) {
    uint32_t field_size = (scan->height - 1) / scan->fields * scan->stride + row_size(scan);
    for (unsigned i = 0; i < scan->fields; i++)
        if (gx_copy_meets(copy, scan->address[i], field_size))
            return true;
    return false;
}

/* Narrows a span of RAM by the ends that still hold a pending copy's zeros. */
static WatchSpan outside_pending(const Layers *layers, WatchSpan span) {
    for (unsigned i = 0; i < layers->count; i++) {
        const GxCopy *copy = layers->copies[i];
        WatchSpan zeros = copy->watch && copy->runs.count == 1 ? watch_untouched(copy->watch)
                                                               : (WatchSpan){span.end, span.end};
        if (zeros.start <= span.start && span.start < zeros.end)
            span.start = MIN(zeros.end, span.end);
        else if (zeros.start < span.end && span.end <= zeros.end)
            span.end = zeros.start;
    }
    return span;
}

/* Zeroes the pairs of a line that are as a settled copy left them. */
static void hide_settled(const GxCopy *copy, uint32_t address, uint8_t *line, uint32_t size) {
    uint32_t end = gx_area_size(copy->area);
    for (uint32_t x = 0, at = address - copy->area.address; x < size;
         x += PAIR_SIZE, at += PAIR_SIZE)
        if (at < end && at + PAIR_SIZE <= end && !memcmp(line + x, copy->bytes + at, PAIR_SIZE))
            memset(line + x, 0, PAIR_SIZE);
}

/* What the CPU has drawn on a line, with zeros elsewhere. Returns whether there is any. */
static bool read_line(Gx *gx, const GxScanOut *scan, const Layers *layers, uint32_t y,
                      uint8_t *line) {
    uint32_t address = scan->address[y % scan->fields] + y / scan->fields * scan->stride;
    uint32_t size = row_size(scan);
    uint8_t *ram = machine_ram(gx->machine, address, size);
    WatchSpan span = ram ? outside_pending(layers, (WatchSpan){ram, ram + size}) : (WatchSpan){0};
    if (span.start == span.end)
        return false;
    memset(line, 0, size);
    memcpy(line + (span.start - ram), span.start, span.end - span.start);
    for (unsigned i = 0; i < layers->count; i++)
        if (layers->copies[i]->bytes)
            hide_settled(layers->copies[i], address, line, size);
    return !gx_is_zero(line, size);
}

/* Any other copy that is scanned gets there by way of RAM. */
static Layers find_layers(Gx *gx, const GxScanOut *scan) {
    Layers layers = {.signature = XXH3_64bits(scan, sizeof *scan)};
    for (size_t i = gx->copies.count; i--;) {
        const GxCopy *copy = gx->copies.items[i];
        if (!is_scanned(scan, copy))
            continue;
        if (copy->to_display && copy->area.stride && layers.count < MAX_LAYERS) {
            layers.copies[layers.count++] = copy;
            layers.signature = XXH3_64bits_withSeed(&copy->serial, 8, layers.signature);
        } else {
            gx_ram(gx, copy->runs.items[0].start, 1);
        }
    }
    uint8_t line[MAX_SIZE * GX_XFB_PIXEL_SIZE];
    for (uint32_t y = 0; y < scan->height; y++)
        if (read_line(gx, scan, &layers, y, line)) {
            layers.cpu_drew = true;
            layers.signature = XXH3_64bits_withSeed(line, row_size(scan), layers.signature + y);
        }
    return layers;
}

/* The bytes as they are in RAM: each texel is Y, U, Y, V. */
static FrameImage *read_lines(Gx *gx, const GxScanOut *scan, const Layers *layers) {
    size_t size = row_size(scan);
    FrameImage *image = frame_image_create(FRAME_IMAGE_PIXELS, size / PAIR_SIZE, scan->height, 1);
    for (uint32_t y = 0; y < scan->height; y++)
        if (!read_line(gx, scan, layers, y, image->pixels + y * size))
            memset(image->pixels + y * size, 0, size);
    return image;
}

static void record_layers(Gx *gx, const GxScanOut *scan, const Layers *layers) {
    FrameImage *ram = layers->cpu_drew ? read_lines(gx, scan, layers) : NULL;
    ScanBlock block = {
        {scan->address[0], scan->address[1]}, scan->fields - 1, .stride = scan->stride};
    uint32_t variant = ram ? SCAN_FROM_RAM : 0;
    for (unsigned i = MAX(layers->count, 1); i--; variant |= SCAN_OVER_OTHERS) {
        const GxCopy *copy = layers->copies[i];
        if (copy) {
            variant |= SCAN_FROM_COPY;
            block.copy_address = copy->area.address;
            block.copy_stride = copy->area.stride;
            block.copy_size[0] = copy->image->width;
            block.copy_size[1] = copy->image->height;
        }
        gx_record_tool(gx, (GxTool){GX_TOOL_SCAN_OUT, variant}, gx->recorder->screen.picture,
                       copy ? copy->image : NULL, ram,
                       (Bytes){(const uint8_t *)&block, sizeof block});
    }
    frame_image_release(ram);
}

FrameImage *gx_record_scan_out(Gx *gx, const GxScanOut *scan) {
    if (!scan->fields || !scan->width || !scan->height || MAX(scan->width, scan->height) > MAX_SIZE)
        return NULL;
    GxScreen *screen = &gx->recorder->screen;
    Layers layers = find_layers(gx, scan);
    if (screen->picture && screen->signature == layers.signature)
        return screen->picture;
    frame_target_fit(&screen->picture, scan->width, scan->height);
    screen->signature = layers.signature;
    record_layers(gx, scan, &layers);
    return screen->picture;
}
