/* Where the picture lies in a GameCube's or Wii's RAM, by the registers of its video interface. */
#pragma once

#include "base/field.h"

#include <stdbool.h>

/* Indices of words. Where two 16-bit registers share one, its name has both. */
enum {
    GX_VIDEO_VTR_DCR = 0x00 / 4,
    GX_VIDEO_TFBL = 0x1C / 4,
    GX_VIDEO_BFBL = 0x24 / 4,
    GX_VIDEO_HSW_HSR = 0x48 / 4,
    GX_VIDEO_VICLK_VISEL = 0x6C / 4,
    GX_VIDEO_SCALER_WIDTH = 0x70 / 4,
};

enum {
    VTR_ACV = FIELD(20, 10), /* Lines of picture in a field. */
    DCR_ENB = FIELD(0, 1),
    VICLK_54MHZ = FIELD(16, 1),
};

/* All zero while nothing is shown. */
typedef struct GxVideoScan {
    uint32_t address[2];    /* Physical: the top field, and the bottom one if there are two. */
    uint32_t fields;        /* 1 or 2. */
    uint32_t stride;        /* In bytes, from one line of a field to its next. */
    uint32_t width, height; /* Of the whole picture, in pixels. */
} GxVideoScan;

GxVideoScan gx_video_scan(const uint32_t *registers, uint32_t address_mask, bool second_field);
