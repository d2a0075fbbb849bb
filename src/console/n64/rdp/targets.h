/* The colour and depth images that the RDP draws into, as targets on the GPU.
 *
 * A target is loaded from RAM when it is first used. From then until something touches that RAM,
 * only the GPU has the picture, and the RAM is watched. A touch reads the picture back; afterwards
 * the pixels that were changed in RAM, and no others, are laid over the target, so that text from
 * the CPU does not cost the rest its resolution. */
#pragma once

#include "console/n64/rdp/device.h"
#include "formats/n64_texture.h"
#include "machine/watch.h"

typedef struct RdpTarget {
    Rdp *rdp;
    uint32_t address, width, rows; /* As many rows as have been drawn or shown. */
    N64TextureFormat format;
    bool is_depth;
    FrameImage *image; /* At least that tall. */
    uint8_t *known;    /* What RAM held when the two last agreed. */
    Watch *watch;      /* While the GPU is ahead. */
    size_t watched[2]; /* From and to: the bytes that it was last seen to cover. */
    uint64_t serial;   /* Rises when the image changes. */

    uint32_t replaced; /* How many of the first bytes of depths have been, by transfers. */

    /* A fill of depths waits for the colour image that they will be used with. */
    FrameRect clear;
    uint16_t clear_value;
} RdpTarget;

typedef struct RdpTargets {
    ARRAY(RdpTarget *) all; /* The one used last is last. */
    uint64_t serial;
    FrameImage *scratch;

    /* What the registers name. The colour image may be a part of its target, from `origin` on. */
    RdpTarget *color, *depth;
    int32_t origin[2];
    uint32_t rows; /* How many of the image's are ready for drawing. */
} RdpTargets;

static inline uint32_t rdp_target_stride(const RdpTarget *target) {
    return n64_texture_size(target->format, target->width);
}

/* The format in which the RDP draws into an image of this size. */
N64TextureFormat rdp_target_format(unsigned size);

/* Readies the first rows of the colour image, and perhaps of the depth image, to be drawn into.
 * False if they are not in RAM. */
bool rdp_targets_bind(Rdp *rdp, uint32_t rows, bool with_depth);

/* Takes a fill, in the colour image's pixels, if that image is in truth one of depths. */
bool rdp_targets_fill_depth(Rdp *rdp, FrameRect area, uint16_t value);
/* Says that a fill has been recorded over this part of the colour image. */
void rdp_targets_filled(Rdp *rdp, FrameRect area);

/* The colour target with pixels of this format and width at `address`, and their place in it. */
RdpTarget *rdp_target_at(Rdp *rdp, uint32_t address, N64TextureFormat format, uint32_t width,
                         int32_t place[2]);
/* Brings the image up to date with RAM, for at least `rows` if it has room for them. */
void rdp_target_refresh(RdpTarget *target, uint32_t rows);

/* An image of this size, for a picture to be read while it is drawn into. */
FrameImage *rdp_targets_scratch(Rdp *rdp, uint32_t width, uint32_t height);

FrameTargetTest rdp_targets_hold;
void rdp_targets_end_frame(Rdp *rdp);
/* Puts every picture into RAM. */
void rdp_targets_settle(Rdp *rdp);
/* Forgets them all, and leaves RAM as it is. */
void rdp_targets_clear(Rdp *rdp);

/* pixels.c: between a target's image and its bytes in RAM. */
uint8_t *rdp_target_ram(const RdpTarget *target);
FrameImage *rdp_decode_picture(N64TextureFormat format, const uint8_t *bytes, uint32_t width,
                               uint32_t rows);
/* The depth, as a target holds it, that a pixel of a depth image stands for. */
float rdp_decode_depth(uint16_t value);
/* Reads the image back into RAM. */
WatchHandler rdp_target_settle;
/* Records the pixels between two offsets in RAM: all, or those that are not as they were known. */
void rdp_target_load(RdpTarget *target, uint32_t start, uint32_t end, bool all);
