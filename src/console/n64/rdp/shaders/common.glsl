// Follows registers.inc and frame/fields.glsl, whose rule about branches holds here too.

#define trait(field) field_get(TRAITS, field)
#define has(field) flag(TRAITS, field)

// From 0 to 7.
int dither_at(ivec2 at, int above, int below) {
    return ((at.y & 2) == 0 ? above : below) >> (at.y & 1) * 16 + (at.x & 3) * 4 & 7;
}

// Down to five bits, after rounding up where the rest is over the threshold.
ivec3 dither(ivec3 color, ivec3 threshold) {
    return min(color + 7 - threshold, 255) & 0xF8;
}

bool is_cleared(int alpha) {
    return alpha == MARK_CLEARED || alpha == MARK_CLEARED_TO_NOTHING;
}
