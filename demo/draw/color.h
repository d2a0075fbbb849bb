/* Colours, written 0xRRGGBBAA. */
#pragma once

#include "game/vec.h"

#include <dolphin/gx.h>

typedef u32 Color;

#define WHITE 0xffffffffu

static inline Color color_mix(Color from, Color to, float share) {
    const u32 even = 0x00ff00ff;
    u32 much = (int)(clamp(share, 0, 1) * 256), rest = 256 - much;
    return (((from & even) * rest + (to & even) * much) >> 8 & even) |
           (((from >> 8 & even) * rest + (to >> 8 & even) * much) & ~even);
}

static inline Color color_fade(Color color, float opacity) {
    return color_mix(color & ~0xffu, color, opacity);
}

static inline GXColor color_gx(Color color) {
    return (GXColor){color >> 24, color >> 16, color >> 8, color};
}

static inline u16 color_565(Color color) {
    GXColor parts = color_gx(color);
    return parts.r >> 3 << 11 | parts.g >> 2 << 5 | parts.b >> 3;
}
