/* The picture on the TV: the frame buffer's own pixels, at the place that VI gives them. */
#include "console/n64/rdp/recorder.h"
#include "frame/region.h"

#include <string.h>
#include <xxhash.h>

enum {
    VI_CONTROL,
    VI_ORIGIN,
    VI_WIDTH,
    VI_LINES = 6,
    VI_ACROSS = 9,
    VI_DOWN,
    VI_X_SCALE = 12,
    VI_Y_SCALE
};

enum {
    CONTROL_SIZE = FIELD(0, 2),
    CONTROL_GAMMA = FIELD(3, 1),
    CONTROL_INTERLACED = FIELD(6, 1),
    CONTROL_RESTORE = FIELD(16, 1),
    ORIGIN = FIELD(0, 24),
    WIDTH = FIELD(0, 12),
    START = FIELD(16, 10),
    END = FIELD(0, 10),
    SCALE = FIELD(0, 12), /* Pixels to one of the TV's, in 1024ths. */
    OFFSET = FIELD(16, 12),
    SCALE_ONE = 1024,
    MOST_NTSC_LINES = 550,
    TV_WIDTH = 640,
    SLACK = 8,
};

/* Where a TV's picture starts, in its pixels and half lines, and how many lines a field has. */
typedef struct Standard {
    int32_t left, top, lines;
} Standard;

/* Words only: the bytes are hashed. */
typedef struct Scan {
    uint32_t address, stride, format, variant; /* The stride is in pixels. */
    uint32_t width, height;                    /* Of the picture. */
    FrameRect area;                            /* Where the frame buffer lies in it. */
} Scan;

static int32_t scaled(int32_t size, uint32_t scale) {
    return (size * (int32_t)scale + SCALE_ONE / 2) >> 10;
}

/* The two fields start a row apart. Both are shown at once, from the upper. */
static void join_fields(RdpRecorder *recorder, Scan *scan) {
    uint32_t *origins = recorder->screen.origins, address = scan->address;
    size_t count = COUNT_OF(recorder->screen.origins);
    bool known = false;
    for (size_t i = 0; i < count; i++) {
        known |= origins[i] == address;
        if (origins[i] == address - n64_texture_size(scan->format, scan->stride))
            scan->address = origins[i];
    }
    if (!known) {
        memmove(origins + 1, origins, (count - 1) * sizeof *origins);
        origins[0] = address;
    }
}

static Scan read_registers(Rdp *rdp, const uint32_t *vi) {
    bool pal = field_get(vi[VI_LINES], END) > MOST_NTSC_LINES;
    bool interlaced = field_get(vi[VI_CONTROL], CONTROL_INTERLACED);
    Standard tv = pal ? (Standard){128, 44, 288} : (Standard){108, 34, 240};
    uint32_t across = field_get(vi[VI_X_SCALE], SCALE), down = field_get(vi[VI_Y_SCALE], SCALE);
    int32_t left = field_get(vi[VI_ACROSS], START), top = field_get(vi[VI_DOWN], START);
    Scan scan = {field_get(vi[VI_ORIGIN], ORIGIN), field_get(vi[VI_WIDTH], WIDTH),
                 rdp_target_format(field_get(vi[VI_CONTROL], CONTROL_SIZE)),
                 .width = scaled(TV_WIDTH, across)};
    scan.area.x = scaled(left - tv.left, across);
    scan.area.width = scaled((int32_t)field_get(vi[VI_ACROSS], END) - left, across);
    /* A field may also step over the other's rows by a width of two. */
    if (interlaced && scan.stride >= 2 * scan.width) {
        scan.stride /= 2;
        down *= 2;
    }
    scan.height = scaled(tv.lines, down);
    scan.area.y = scaled((top - tv.top) / 2 & (interlaced ? -2 : -1), down);
    scan.area.height = scaled(((int32_t)field_get(vi[VI_DOWN], END) - top) / 2, down);
    scan.area.width = MIN(scan.area.width, (int32_t)scan.stride);
    uint32_t skipped = field_get(vi[VI_Y_SCALE], OFFSET) / SCALE_ONE * !interlaced * scan.stride +
                       field_get(vi[VI_X_SCALE], OFFSET) / SCALE_ONE;
    scan.address &= -n64_texture_size(scan.format, 1);
    scan.address += n64_texture_size(scan.format, skipped);
    if (interlaced)
        join_fields(rdp->recorder, &scan);
    bool small = scan.format == N64_TEXTURE_RGBA16;
    scan.variant = field_set(0, TOOL_KIND, TOOL_SCAN_OUT) | (small ? SCAN_16_BITS : 0) |
                   (field_get(vi[VI_CONTROL], CONTROL_GAMMA) ? SCAN_GAMMA : 0) |
                   (field_get(vi[VI_CONTROL], CONTROL_RESTORE) && small ? SCAN_RESTORE : 0);
    return scan;
}

/* The target that has the picture, brought up to date. VI often reads a few rows past the last that
 * was drawn, where there may be other data: those are left black. */
static RdpTarget *shown_target(Rdp *rdp, const Scan *scan, int32_t place[2]) {
    RdpTarget *target = rdp_target_at(rdp, scan->address, scan->format, scan->stride, place);
    uint32_t rows = place[1] + scan->area.height;
    if (!target || place[0] + scan->area.width > (int32_t)target->width + SLACK ||
        rows > target->image->height + SLACK)
        return NULL;
    rdp_target_refresh(target, rows > target->rows + SLACK ? MIN(rows, target->image->height) : 0);
    return target;
}

/* The rows that lie in RAM. */
static Bytes shown_bytes(Rdp *rdp, const Scan *scan) {
    size_t stride = n64_texture_size(scan->format, scan->stride);
    size_t room = rdp->host.ram_size - MIN(scan->address, rdp->host.ram_size);
    size_t size = MIN((size_t)scan->area.height, room / stride) * stride;
    Bytes bytes = {machine_ram(rdp->host.machine, scan->address, size), size};
    if (size)
        watch_touch(bytes.data, size);
    return bytes;
}

static FrameImage *decode(const Scan *scan, Bytes bytes) {
    uint32_t rows = bytes.size / n64_texture_size(scan->format, scan->stride);
    return rdp_decode_picture(scan->format, bytes.data, scan->stride, rows);
}

static void record(Rdp *rdp, const Scan *scan, FrameImage *source, uint32_t rows,
                   const int32_t place[2]) {
    FrameImage **picture = &rdp->recorder->screen.picture;
    if (!*picture || (*picture)->width != scan->width || (*picture)->height != scan->height) {
        frame_image_release(*picture);
        *picture = frame_image_create(FRAME_IMAGE_COLOR, scan->width, scan->height, 1);
    }
    FrameRect shown = {place[0], place[1], scan->area.width, scan->area.height};
    rdp_record_tool(
        rdp, &(RdpTool){scan->variant, FRAME_ROLE_SCAN_OUT, *picture, .source = source,
                        .area = {0, 0, (int32_t)scan->width, (int32_t)scan->height},
                        .from = {place[0] - scan->area.x, place[1] - scan->area.y},
                        .shown = frame_rect_common(
                            shown, (FrameRect){0, 0, (int32_t)source->width, (int32_t)rows})});
}

FrameImage *rdp_record_scan_out(Rdp *rdp, const uint32_t *vi) {
    if (field_get(vi[VI_CONTROL], CONTROL_SIZE) < RDP_16_BITS)
        return NULL;
    Scan scan = read_registers(rdp, vi);
    if (!scan.width || !scan.height || scan.area.width <= 0 || scan.area.height <= 0)
        return NULL;
    int32_t place[2] = {0};
    RdpTarget *target = shown_target(rdp, &scan, place);
    Bytes bytes = target ? (Bytes){(const uint8_t *)&target->serial, sizeof target->serial}
                         : shown_bytes(rdp, &scan);
    if (!bytes.size)
        return NULL;
    __auto_type screen = &rdp->recorder->screen;
    uint64_t signature =
        XXH3_64bits_withSeed(bytes.data, bytes.size, XXH3_64bits(&scan, sizeof scan));
    if (screen->picture && screen->signature == signature)
        return screen->picture;
    screen->signature = signature;
    FrameImage *source = target ? frame_image_retain(target->image) : decode(&scan, bytes);
    record(rdp, &scan, source, target ? target->rows : source->height,
           target ? place : (int32_t[2]){0});
    frame_image_release(source);
    return screen->picture;
}
