// The texture unit, in the hardware's integers. Coordinates count 32nds of a texel.

#define mode(field) \
    field_get((field) >> 8 < 32 ? LOWER_MODES : UPPER_MODES, (field) & FIELD(31, 255))
#define is(field) (mode(field) != 0)

struct Tile {
    vec2 scale;
    ivec2 low, least, high, last, mask, mirror;
    ivec2 origin, size, image_size; // The tile is a part of its image.
    int bias;
};

FRAME_BLOCK(RDP_BLOCK_PIXEL) uniform Pixel {
    int primitive_color, environment_color, fog_color, blend_color;
    ivec4 key_center, key_scale, key_width;
    ivec4 convert;
    int k4, k5, primitive_part, min_level;
    int last_level, seed;
    float flat_depth, unused;
    vec2 fog_curve;
};
FRAME_BLOCK(RDP_BLOCK_TILES) uniform Tiles {
    Tile tiles[RDP_TILES];
};

FRAME_TEXTURE(0) uniform sampler2D first_image;
FRAME_TEXTURE(1) uniform sampler2D second_image;

layout(location = 0) in vec4 weighted_shade;
layout(location = 1) in vec4 weighted_coords;
layout(location = 2) flat in vec4 limits;
layout(location = 3) in vec3 seen;

ivec4 texels[2] = {ivec4(0), ivec4(0)};
int level_part = 0;

// The RDP samples at a pixel's top left corner. A rectangle's vertices allow for that already; in
// smaller pixels, its unfiltered texels are moved back to the console's.
vec2 find_coords(out float step) {
    vec2 coords = weighted_coords.xy / weighted_coords.z;
    vec2 across = dFdx(coords), down = dFdy(coords), most = max(abs(across), abs(down));
    step = 32.0 * max(most.x, most.y);
    if (trait(TRAIT_SHAPE) != RDP_RECTANGLE)
        return 32.0 * (coords - 0.5 * (across + down));
    if (FRAME_EXACT == 1)
        return 32.0 * coords;
    vec2 native = min(max(abs(across) / frame_pixel.x, abs(down) / frame_pixel.y), 1.0);
    vec2 half_step = max(native - most, 0.0) / 2.0;
    if (is(OTHER_FILTER))
        return 32.0 * clamp(coords, limits.xy, limits.zw);
    return 32.0 * clamp(coords + half_step, limits.xy, limits.zw + 2.0 * half_step);
}

ivec2 wrap(Tile tile, ivec2 at) {
    at = mix(at, ~at, notEqual(at & tile.mirror, ivec2(0))) & tile.mask;
    return tile.origin + clamp(at, ivec2(0), tile.size - 1);
}

ivec4 fetch(sampler2D image, Tile tile, ivec2 at) {
    if (FRAME_EXACT == 1)
        return to_bytes(texelFetch(image, at, 0));
    return to_bytes(frame_fetch(image, vec2(at) + 0.5, tile.image_size));
}

// Three texels: the corners of the half of their square that holds the point.
ivec4 filter_exactly(sampler2D image, Tile tile, vec2 coords) {
    ivec2 at = ivec2(floor(coords * tile.scale + 1.0 / 64.0));
    at = mix(max(at - tile.low, tile.least), tile.last, greaterThanEqual(at, tile.high));
    ivec2 first = wrap(tile, at >> 5);
    if (!is(OTHER_FILTER))
        return fetch(image, tile, first);
    ivec2 next = wrap(tile, (at >> 5) + 1), part = at & 31;
    ivec4 right = fetch(image, tile, ivec2(next.x, first.y));
    ivec4 below = fetch(image, tile, ivec2(first.x, next.y));
    bool upper = part.x + part.y >= 32;
    ivec4 corner = fetch(image, tile, upper ? next : first);
    ivec2 weights = upper ? 32 - part.yx : part;
    ivec4 color = corner + (weights.x * (right - corner) + weights.y * (below - corner) + 16 >> 5);
    if (!is(OTHER_AVERAGE))
        return color;
    ivec4 average = fetch(image, tile, first) + right + below + corner + 2 >> 2;
    return part == ivec2(16) ? average : color;
}

// The GPU's filter and wrapping, which also serve a larger image in the tile's place.
ivec4 filter_smoothly(sampler2D image, Tile tile, vec2 coords) {
    vec2 at = (coords * tile.scale - vec2(tile.low) + 1.0 / 64.0) / 32.0;
    at += is(OTHER_FILTER) ? 0.5 : 0.0;
    vec2 inset = vec2(is(OTHER_FILTER) ? 0.5 : 1.0 / 64.0);
    vec2 clamped = clamp(at, inset, vec2(tile.last) / 32.0 + 1.0 - inset);
    at = mix(at, clamped, equal(tile.least, ivec2(0)));
    return to_bytes(frame_sample(image, (at + vec2(tile.origin)) / vec2(tile.image_size), 0.0));
}

ivec4 look_up(sampler2D image, Tile tile, vec2 coords) {
    ivec4 texel = FRAME_EXACT == 1 || has(TRAIT_LEVELS) ? filter_exactly(image, tile, coords)
                                                        : filter_smoothly(image, tile, coords);
    return texel - ivec4(tile.bias, tile.bias, 0, 0);
}

// Nine bits run from -128 to 383, and a factor's from -256 to 255.
ivec4 nine_bits(ivec4 value) {
    return (value + 128 & 511) - 128;
}

// The texel is U, V, Y.
ivec4 from_yuv(ivec4 texel) {
    ivec3 sums = ivec3(0, convert[1], convert[3]) * texel.r +
                 ivec3(convert[0], convert[2], 0) * texel.g;
    return nine_bits(ivec4(texel.b + (sums + 128 >> 8), texel.b));
}

// Sets level_part, and returns the two tiles, counted from the primitive's.
ivec2 choose_level(float step) {
    int lod = int(min(step, 16384.0)), level = max(findMSB(lod) - 5, 0);
    bool magnified = lod < 32, distant = level >= last_level;
    if (is(OTHER_SHARPEN) || is(OTHER_DETAIL))
        level_part = magnified ? (max(lod, min_level) << 3) - (is(OTHER_SHARPEN) ? 256 : 0)
                               : lod << 3 >> level & 255;
    else
        level_part = distant ? 255 : magnified ? 0 : lod << 3 >> level & 255;
    level = min(level, last_level);
    if (is(OTHER_DETAIL))
        return level + (magnified ? ivec2(0, 1) : ivec2(1, distant ? 1 : 2));
    return level + ivec2(0, distant || (magnified && !is(OTHER_SHARPEN)) ? 0 : 1);
}

void look_up_texels() {
    float step;
    vec2 coords = find_coords(step);
    ivec2 chosen = choose_level(step);
    chosen = has(TRAIT_LEVELS) ? min(chosen, RDP_TILES - 1) : ivec2(0, 1);
    if (trait(TRAIT_TEXELS) >= 1) {
        texels[0] = look_up(first_image, tiles[chosen[0]], coords);
        if (!is(OTHER_RGB_0) && mode(OTHER_CYCLES) != CYCLES_COPY)
            texels[0] = from_yuv(texels[0]);
    }
    if (trait(TRAIT_TEXELS) == 2) {
        texels[1] =
            is(OTHER_CONVERT_FIRST) ? texels[0] : look_up(second_image, tiles[chosen[1]], coords);
        if (!is(OTHER_RGB_1))
            texels[1] = from_yuv(texels[1]);
    }
}
