// Copies between targets, pixels and depths from RAM, and VI's scan-out.

FRAME_TEXTURE(0) uniform sampler2D source;
FRAME_TEXTURE(1) uniform sampler2D mask;
FRAME_BLOCK(RDP_BLOCK_PIXEL) uniform Tool {
    ivec4 shown;
    ivec2 size;
};

layout(location = 1) in vec4 weighted_coords;

ivec4 fetch(ivec2 at) {
    return to_bytes(texelFetch(source, clamp(at, ivec2(0), textureSize(source, 0) - 1), 0));
}

// See MARK_SMOOTH.
ivec4 close_crack(ivec2 at, ivec4 pixel) {
    if (!is_cleared(pixel.a))
        return pixel;
    ivec4 above = fetch(at - ivec2(0, 1)), left = fetch(at - ivec2(1, 0));
    if (above.a == MARK_SMOOTH && fetch(at + ivec2(0, 1)).a == MARK_SMOOTH)
        return above;
    return left.a == MARK_SMOOTH && fetch(at + ivec2(1, 0)).a == MARK_SMOOTH ? left : pixel;
}

ivec2 neighbour(ivec2 at, int index) {
    return clamp(at + ivec2(index % 3, index / 3) - 1, shown.xy, shown.xy + shown.zw - 1);
}

// What RAM would hold. Only the pixels that the GPU blended have more than five bits.
ivec3 five_bits(ivec2 at, ivec4 pixel) {
    return dither(pixel.rgb, ivec3(dither_at(at, SQUARE_ABOVE, SQUARE_BELOW)));
}

// VI undoes a dither by moving each channel a step towards each of the eight pixels around.
ivec3 restore(ivec2 at) {
    ivec4 pixels[9];
    bool any_smooth = false, any_cleared = false;
    for (int i = 0; i < 9; i++) {
        pixels[i] = to_bytes(texelFetch(source, neighbour(at, i), 0));
        any_smooth = any_smooth || pixels[i].a == MARK_SMOOTH;
        any_cleared = any_cleared || is_cleared(pixels[i].a);
    }
    // Not an `if`: lavapipe works through both sides of one.
    for (int i = 0; i < 9 * int(any_smooth && any_cleared); i++)
        pixels[i] = close_crack(neighbour(at, i), pixels[i]);
    ivec3 middle = five_bits(at, pixels[4]), sum = middle;
    for (int i = 0; i < 9; i++)
        sum += sign(five_bits(neighbour(at, i), pixels[i]) - middle);
    return sum;
}

ivec3 scan_16_bits(vec2 place) {
    ivec2 at = ivec2(place * vec2(textureSize(source, 0)) / vec2(size));
    if (FRAME_EXACT == 1 && (VARIANT & SCAN_RESTORE) != 0)
        return restore(at);
    ivec4 pixel = close_crack(at, fetch(at));
    return FRAME_EXACT == 1 ? five_bits(at, pixel) : pixel.rgb;
}

vec3 scan_out(vec2 place, vec3 color) {
    ivec2 at = ivec2(floor(place));
    if ((VARIANT & SCAN_16_BITS) != 0)
        color = vec3(scan_16_bits(place)) / 255.0;
    if ((VARIANT & SCAN_GAMMA) != 0)
        color = sqrt(color);
    bool inside = all(greaterThanEqual(at, shown.xy)) && all(lessThan(at, shown.xy + shown.zw));
    return inside ? color : vec3(0);
}

void main() {
    vec2 place = weighted_coords.xy;
    vec4 color = frame_fetch(source, place, size);
    if ((VARIANT & TOOL_MASKED) != 0 && frame_fetch(mask, place, size).r == 0.0)
        discard;
    if (field_get(VARIANT, TOOL_KIND) == TOOL_SCAN_OUT)
        color = vec4(scan_out(place, color.rgb), 1);
#if WRITES_DEPTH
    gl_FragDepth = uintBitsToFloat(packUnorm4x8(color));
#endif
    frame_output(color, 1.0);
}
