#include "formats/gx_video.h"

#include "base/alloc.h"

enum {
    DCR_NIN = FIELD(2, 1), /* Not interlaced. */
    FB_ADDRESS = FIELD(0, 24),
    FB_POFF = FIELD(28, 1),   /* Both fields' addresses are in units of 32 bytes. */
    HSW_STD = FIELD(16, 8),   /* From one line of a field to its next, in units of 32 bytes. */
    HSW_WPL = FIELD(24, 7),   /* The width, in the same units. */
    HSR_ENB = FIELD(12, 1),   /* The scaler stretches each line, */
    SRCWIDTH = FIELD(16, 10), /* and takes only so many of its pixels. */
    UNIT = 32,
};

static uint32_t shown_width(const uint32_t *registers) {
    uint32_t read = field_get(registers[GX_VIDEO_HSW_HSR], HSW_WPL) * UNIT / 2;
    uint32_t scaled = field_get(registers[GX_VIDEO_SCALER_WIDTH], SRCWIDTH) & ~1U;
    return field_get(registers[GX_VIDEO_HSW_HSR], HSR_ENB) && scaled ? MIN(scaled, read) : read;
}

GxVideoScan gx_video_scan(const uint32_t *registers, uint32_t address_mask, bool second_field) {
    uint32_t unit = field_get(registers[GX_VIDEO_TFBL], FB_POFF) ? UNIT : 1;
    uint32_t top = field_get(registers[GX_VIDEO_TFBL], FB_ADDRESS) * unit & address_mask;
    uint32_t bottom = field_get(registers[GX_VIDEO_BFBL], FB_ADDRESS) * unit & address_mask;
    GxVideoScan scan = {.address = {top},
                        .fields = 1,
                        .stride = field_get(registers[GX_VIDEO_HSW_HSR], HSW_STD) * UNIT,
                        .width = shown_width(registers),
                        .height = field_get(registers[GX_VIDEO_VTR_DCR], VTR_ACV)};
    if (!field_get(registers[GX_VIDEO_VTR_DCR], DCR_ENB) || !scan.width || !scan.height)
        return (GxVideoScan){0};
    if (field_get(registers[GX_VIDEO_VTR_DCR], DCR_NIN) ||
        field_get(registers[GX_VIDEO_VICLK_VISEL], VICLK_54MHZ))
        return scan;
    uint32_t first = MIN(top, bottom), second = MAX(top, bottom);
    /* Some homebrew draws every line but points both fields at the first. A console would skip the
     * odd lines; they are shown, as they are in the emulators that it was written for. */
    if (second == first &&
        scan.stride == 2 * UNIT * field_get(registers[GX_VIDEO_HSW_HSR], HSW_WPL))
        second += scan.stride / 2;
    if (second != first && second - first < scan.stride) {
        /* The fields are alternate lines of one picture. */
        scan = (GxVideoScan){{first, second}, 2, scan.stride, scan.width, 2 * scan.height};
    } else if (second_field && bottom) {
        scan.address[0] = bottom;
    }
    return scan;
}
