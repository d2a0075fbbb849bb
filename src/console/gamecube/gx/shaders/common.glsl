// Follows registers.inc and frame/fields.glsl, whose rule about branches holds here too.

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
