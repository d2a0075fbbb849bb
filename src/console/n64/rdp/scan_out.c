/* The picture on the TV: the frame buffer's own pixels, at the place that VI gives them. */
#include "console/n64/rdp/recorder.h"
#include "formats/n64_video.h"
#include "frame/region.h"

#include <string.h>
#include <xxhash.h>

enum { SLACK = 8 };

/* Words only: the bytes are hashed. */
typedef struct Scan {
    uint32_t address, stride, format, variant; /* The stride is in pixels. */
    uint32_t width, height;                    /* Of the picture. */
    FrameRect area;                            /* Where the frame buffer lies in it. */
} Scan;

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

static Scan make_scan(Rdp *rdp, const N64VideoScan *video) {
    Scan scan = {
        video->address,          video->stride,
        video->format,           .width = video->width,
        .height = video->height, .area = {video->left, video->top, video->columns, video->rows}};
    if (video->is_interlaced)
        join_fields(rdp->recorder, &scan);
    bool small = scan.format == N64_TEXTURE_RGBA16;
    scan.variant = field_set(0, TOOL_KIND, TOOL_SCAN_OUT) | (small ? SCAN_16_BITS : 0) |
                   (video->has_gamma ? SCAN_GAMMA : 0) |
                   (video->restores && small ? SCAN_RESTORE : 0);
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
    FrameFilters filters = {scan->variant & SCAN_GAMMA,
                            scan->variant & SCAN_16_BITS ? MARK_SMOOTH : 0,
                            {MARK_CLEARED, MARK_CLEARED_TO_NOTHING}};
    if (!*picture || (*picture)->width != scan->width || (*picture)->height != scan->height ||
        memcmp(&(*picture)->filters, &filters, sizeof filters) != 0) {
        frame_image_release(*picture);
        *picture = frame_image_create(FRAME_IMAGE_COLOR, scan->width, scan->height, 1);
        (*picture)->filters = filters;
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
    N64VideoScan video = n64_video_scan(vi);
    if (!video.is_on)
        return NULL;
    Scan scan = make_scan(rdp, &video);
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
