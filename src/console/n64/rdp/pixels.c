/* A target's pixels on their way to RAM and from it. */
#include "console/n64/rdp/recorder.h"

#include <math.h>
#include <string.h>

/* A depth is a float whose exponent counts the leading ones of 18 bits. Two bits of slope follow.
 */
enum { DEPTH_EXPONENT = FIELD(13, 3), DEPTH_MANTISSA = FIELD(2, 11), DEPTH_BITS = 18 };
enum { MOST_EXPONENT = 7, MOST_SHIFT = 6 };

static unsigned mantissa_shift(unsigned exponent) {
    return MOST_SHIFT - MIN(exponent, (unsigned)MOST_SHIFT);
}

float rdp_decode_depth(uint16_t value) {
    unsigned exponent = field_get(value, DEPTH_EXPONENT);
    uint32_t z = RDP_DEPTH_RANGE - (RDP_DEPTH_RANGE >> exponent) +
                 (field_get(value, DEPTH_MANTISSA) << mantissa_shift(exponent));
    return rdp_stored_depth((float)z / RDP_DEPTH_RANGE);
}

static uint16_t encode_depth(float stored) {
    float steps = RDP_DEPTH_RANGE - 1 - stored * RDP_DEPTH_ROOM * RDP_DEPTH_RANGE;
    uint32_t z = fminf(fmaxf(steps, 0), RDP_DEPTH_RANGE - 1);
    unsigned exponent = MIN(__builtin_clz(~(z << (32 - DEPTH_BITS))), MOST_EXPONENT);
    return field_set(field_set(0, DEPTH_EXPONENT, exponent), DEPTH_MANTISSA,
                     z >> mantissa_shift(exponent));
}

uint8_t *rdp_target_ram(const RdpTarget *target) {
    return machine_ram(target->rdp->host.machine, target->address, 1);
}

/* To RAM */

static void encode_depths(const RdpTarget *target, const uint8_t *pixels, uint8_t *bytes) {
    for (size_t i = 0; i < (size_t)target->width * target->rows; i++) {
        float stored;
        memcpy(&stored, pixels + i * sizeof stored, sizeof stored);
        store_be16(bytes + 2 * i, encode_depth(stored));
    }
    FrameRect clear = target->clear;
    for (int32_t y = clear.y; y < clear.y + clear.height; y++)
        for (int32_t x = clear.x; x < clear.x + clear.width; x++)
            store_be16(bytes + 2 * (y * target->width + x), target->clear_value);
}

/* See MARK_SMOOTH. The pixel keeps its own mark, so that no crack is closed from another. */
static void close_cracks(const RdpTarget *target, uint8_t *pixels) {
    const ptrdiff_t steps[] = {4 * (ptrdiff_t)target->width, 4};
    for (uint32_t y = 0; y < target->rows; y++)
        for (uint32_t x = 0; x < target->width; x++, pixels += 4) {
            if (pixels[3] != MARK_CLEARED && pixels[3] != MARK_CLEARED_TO_NOTHING)
                continue;
            const bool inside[] = {y && y + 1 < target->rows, x && x + 1 < target->width};
            for (unsigned i = 2; i--;)
                if (inside[i] && pixels[3 - steps[i]] == MARK_SMOOTH &&
                    pixels[3 + steps[i]] == MARK_SMOOTH)
                    memcpy(pixels, pixels - steps[i], 3);
        }
}

/* The GPU blends in eight bits. Those pixels are dithered here, as in shaders/tool.frag; the others
 * have five bits already, and stay as they are. */
static void dither(const RdpTarget *target, uint8_t *pixels) {
    for (uint32_t y = 0; y < target->rows; y++) {
        uint32_t row = (y & 2 ? SQUARE_BELOW : SQUARE_ABOVE) >> 16 * (y & 1);
        for (uint32_t i = 0; i < 4 * target->width; i++, pixels++) {
            unsigned raised = *pixels + (i % 4 == 3 ? 0 : 7 - (row >> (i & 12) & 7));
            *pixels = MIN(raised, 255);
        }
    }
}

/* Where nothing was watching, the CPU may have drawn, or begun to use the memory for something
 * else. What it has changed stays. There so do zeros, which it may have written over zeros. */
static void write_row(RdpTarget *target, const uint8_t *bytes, size_t start, size_t end) {
    static const uint8_t zeros[4];
    uint8_t *ram = rdp_target_ram(target), *known = target->known;
    const size_t *watched = target->watched;
    bool untouched = start >= watched[0] && end <= watched[1] &&
                     !memcmp(ram + start, known + start, end - start);
    size_t size = untouched ? end - start : n64_texture_size(target->format, 1);
    for (size_t at = start; at < end; at += size) {
        bool safe = (at >= watched[0] && at < watched[1]) || memcmp(ram + at, zeros, size) != 0;
        if (untouched || (safe && !memcmp(ram + at, known + at, size)))
            memcpy(ram + at, memcpy(known + at, bytes + at, size), size);
    }
}

void rdp_target_settle(void *context) {
    RdpTarget *target = context;
    Rdp *rdp = target->rdp;
    target->watch = NULL;
    rdp->changed |= RDP_CHANGED_TARGET;
    uint8_t *pixels = frame_history_read(rdp->recorder->history, target->image);
    if (!pixels)
        return;
    size_t count = (size_t)target->width * target->rows, size = n64_texture_size(target->format, 1);
    uint8_t *bytes = alloc_zeroed(count, size);
    if (target->is_depth) {
        encode_depths(target, pixels, bytes);
    } else {
        if (target->format == N64_TEXTURE_RGBA16) {
            close_cracks(target, pixels);
            dither(target, pixels);
        }
        n64_texture_encode(target->format, pixels, count, bytes);
    }
    for (size_t row = 0, stride = rdp_target_stride(target); row < target->rows; row++)
        write_row(target, bytes, row * stride, (row + 1) * stride);
    machine_ram_written(rdp->host.machine, target->address, count * size);
    rdp_may_record(rdp, 4 * count);
    free(bytes);
    free(pixels);
}

/* From RAM */

FrameImage *rdp_decode_picture(N64TextureFormat format, const uint8_t *bytes, uint32_t width,
                               uint32_t rows) {
    FrameImage *image = frame_image_create(FRAME_IMAGE_PIXELS, width, rows, 1);
    n64_texture_decode(format, bytes, (size_t)width * rows, (N64Palette){0}, image->pixels);
    /* Unlike the texture unit, the blender and VI leave the low bits of a channel zero. */
    uint8_t *pixels = image->pixels;
    for (size_t i = 0, size = image->size; format == N64_TEXTURE_RGBA16 && i < size; i += 4)
        store_be32(pixels + i, load_be32(pixels + i) & 0xF8F8F8FF);
    return image;
}

/* Each texel is the bytes of a float. */
static FrameImage *decode_depths(const uint8_t *bytes, uint32_t width, uint32_t rows) {
    FrameImage *image = frame_image_create(FRAME_IMAGE_PIXELS, width, rows, 1);
    for (size_t i = 0; i < (size_t)width * rows; i++)
        memcpy(image->pixels + 4 * i, (float[]){rdp_decode_depth(load_be16(bytes + 2 * i))}, 4);
    return image;
}

/* White where a pixel differs. */
static FrameImage *find_changes(const RdpTarget *target, const uint8_t *now, const uint8_t *before,
                                uint32_t rows) {
    FrameImage *mask = frame_image_create(FRAME_IMAGE_PIXELS, target->width, rows, 1);
    size_t size = n64_texture_size(target->format, 1);
    for (size_t i = 0; i < (size_t)target->width * rows; i++) {
        uint8_t differs = 0;
        for (size_t byte = i * size; byte < (i + 1) * size; byte++)
            differs |= now[byte] ^ before[byte];
        memset(mask->pixels + 4 * i, differs ? 255 : 0, 4);
    }
    return mask;
}

static void record_rows(RdpTarget *target, const uint8_t *bytes, uint32_t top, uint32_t rows,
                        bool all) {
    Rdp *rdp = target->rdp;
    uint8_t *known = target->known + top * rdp_target_stride(target);
    RdpTool tool = {
        .variant = field_set(all ? 0 : TOOL_MASKED, TOOL_KIND,
                             target->is_depth ? TOOL_DEPTHS : TOOL_COLORS),
        .role = all || target->is_depth ? FRAME_ROLE_COPY : FRAME_ROLE_ORTHOGRAPHIC,
        .color = target->is_depth ? rdp_targets_scratch(rdp, target->width, target->image->height)
                                  : target->image,
        .depth = target->is_depth ? target->image : NULL,
        .source = target->is_depth ? decode_depths(bytes, target->width, rows)
                                   : rdp_decode_picture(target->format, bytes, target->width, rows),
        .mask = all ? NULL : find_changes(target, bytes, known, rows),
        .area = {0, (int32_t)top, (int32_t)target->width, (int32_t)rows},
    };
    if (rdp_may_record(rdp, 2 * tool.source->size))
        rdp_record_tool(rdp, &tool);
    frame_image_release(tool.source);
    frame_image_release(tool.mask);
    memcpy(known, bytes, rows * rdp_target_stride(target));
    target->serial = ++rdp->recorder->targets.serial;
}

void rdp_target_load(RdpTarget *target, uint32_t start, uint32_t end, bool all) {
    const uint8_t *ram = rdp_target_ram(target);
    uint32_t stride = rdp_target_stride(target);
    for (uint32_t size; !all && (size = MIN(end - start, stride - start % stride)); start += size)
        if (memcmp(ram + start, target->known + start, size) != 0)
            break;
    for (uint32_t size; !all && (size = MIN(end - start, (end - 1) % stride + 1)); end -= size)
        if (memcmp(ram + end - size, target->known + end - size, size) != 0)
            break;
    if (start >= end)
        return;
    /* Whole rows, with what lies outside the range as it is known. */
    uint32_t top = start / stride, rows = (end + stride - 1) / stride - top;
    uint8_t *bytes = alloc_resize(NULL, rows, stride);
    if (!all)
        memcpy(bytes, target->known + top * stride, rows * stride);
    memcpy(bytes + start % stride, ram + start, end - start);
    record_rows(target, bytes, top, rows, all);
    free(bytes);
}
