/* The picture on the TV: display copies, under whatever the CPU has written over them. */
#include "console/gamecube/gx/recorder.h"

#include <string.h>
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

/* NULL outside RAM. */
static const uint8_t *scan_line(Gx *gx, const GxScanOut *scan, uint32_t y) {
    return machine_ram(gx->machine,
                       scan->address[y % scan->fields] + y / scan->fields * scan->stride,
                       row_size(scan));
}

static bool is_scanned(const GxScanOut *scan, GxCopyArea area) {
    uint32_t field_size = (scan->height - 1) / scan->fields * scan->stride + row_size(scan);
    for (unsigned i = 0; i < scan->fields; i++)
        if (area.address < scan->address[i] + field_size &&
            scan->address[i] < area.address + gx_area_size(area))
            return true;
    return false;
}

static Layers find_layers(Gx *gx, const GxScanOut *scan) {
    Layers layers = {.signature = XXH3_64bits(scan, sizeof *scan)};
    for (size_t i = gx->recorder->copies.count; i-- && layers.count < MAX_LAYERS;) {
        const GxCopy *copy = &gx->recorder->copies.items[i];
        if (copy->to_display && copy->area.stride && is_scanned(scan, copy->area)) {
            layers.copies[layers.count++] = copy;
            layers.signature = XXH3_64bits_withSeed(&copy->serial, 8, layers.signature);
        }
    }
    for (uint32_t y = 0; y < scan->height; y++) {
        const uint8_t *line = scan_line(gx, scan, y);
        if (line && !gx_is_zero(line, row_size(scan))) {
            layers.cpu_drew = true;
            layers.signature = XXH3_64bits_withSeed(line, row_size(scan), layers.signature + y);
        }
    }
    return layers;
}

/* The bytes as they are in RAM: each texel is Y, U, Y, V. */
static FrameImage *read_lines(Gx *gx, const GxScanOut *scan) {
    size_t size = row_size(scan);
    FrameImage *image = frame_image_create(FRAME_IMAGE_PIXELS, size / PAIR_SIZE, scan->height, 1);
    for (uint32_t y = 0; y < scan->height; y++) {
        const uint8_t *line = scan_line(gx, scan, y);
        if (line)
            memcpy(image->pixels + y * size, line, size);
        else
            memset(image->pixels + y * size, 0, size);
    }
    return image;
}

static void record_layers(Gx *gx, const GxScanOut *scan, const Layers *layers) {
    FrameImage *ram = layers->cpu_drew ? read_lines(gx, scan) : NULL;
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
    if (!screen->picture || screen->picture->width != scan->width ||
        screen->picture->height != scan->height) {
        frame_image_release(screen->picture);
        screen->picture = frame_image_create(FRAME_IMAGE_COLOR, scan->width, scan->height, 1);
    }
    screen->signature = layers.signature;
    record_layers(gx, scan, &layers);
    return screen->picture;
}
