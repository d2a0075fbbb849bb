// Copies between targets, pixels and depths from RAM, and VI's scan-out.

FRAME_TEXTURE(0) uniform sampler2D source;
FRAME_TEXTURE(1) uniform sampler2D mask;
FRAME_BLOCK(RDP_BLOCK_PIXEL) uniform Tool {
    ivec4 shown;
    ivec2 size;
};

layout(location = 1) in vec4 weighted_coords;

// What RAM would hold. Only the pixels that the GPU blended have more than five bits.
ivec3 five_bits(ivec2 at) {
    at = clamp(at, shown.xy, shown.xy + shown.zw - 1);
    ivec3 color = to_bytes(texelFetch(source, at, 0)).rgb;
    return dither(color, ivec3(dither_at(at, SQUARE_ABOVE, SQUARE_BELOW)));
}

// VI undoes a dither by moving each channel a step towards each of the eight pixels around.
vec3 scan_out(vec2 place, vec3 color) {
    ivec2 at = ivec2(floor(place));
    if ((VARIANT & SCAN_16_BITS) != 0 && FRAME_EXACT == 1) {
        ivec3 middle = five_bits(at), sum = middle;
        for (int i = 0; i < 9; i++)
            if ((VARIANT & SCAN_RESTORE) != 0 && i != 4)
                sum += sign(five_bits(at + ivec2(i % 3, i / 3) - 1) - middle);
        color = vec3(sum) / 255.0;
    }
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
