// Follows registers.inc in every shader.
//
// No branch may depend on uniforms alone: make the value a constant, or select with mix. lavapipe
// 22.3 recompiles such a shader whenever it is bound, leaks the result, and can crash.

// Macros, so that a field of a constant is itself a constant.
#define field_get(word, field) (int(word) >> ((field) >> 8) & (1 << ((field) & 255)) - 1)
#define flag(word, field) (field_get(word, field) != 0)
#define field_get_signed(word, field) bitfieldExtract(int(word), (field) >> 8, (field) & 255)
#define nth(first, index) ((first) + FIELD((index) * ((first) & 255), 0))

ivec4 to_bytes(vec4 color) {
    return ivec4(color * 255.0 + 0.5);
}

ivec4 unpack_rgba(int word) {
    return ivec4(word) >> ivec4(24, 16, 8, 0) & 255;
}

// Keeps the top bits of each channel, and repeats them below.
ivec4 narrow(ivec4 color, ivec4 bits) {
    color &= ivec4(0xFF00) >> bits;
    return color | color >> bits | color >> 2 * bits;
}

// BT.601, as the copy unit rounds it.
ivec3 to_yuv(ivec3 c) {
    ivec3 sums = c.r * ivec3(66, -38, 112) + c.g * ivec3(129, -74, -94) + c.b * ivec3(25, 112, -18);
    return (sums + 128 >> 8) + ivec3(16, 128, 128);
}
