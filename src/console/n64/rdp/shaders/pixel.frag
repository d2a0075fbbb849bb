// The combiner, the alpha test, decals, the blender and the dither. Every pixel counts as wholly
// covered by its triangle. shader.c defines the names in capitals that registers.inc does not.

FRAME_TEXTURE(RDP_DEPTH_TEXTURE) uniform sampler2D depths;

ivec2 pixel;
int random;
ivec4 shade, combined = ivec4(255);

int hash(ivec2 at) {
    uint bits = uint(at.x) * 0x9E3779B1u ^ uint(at.y) * 0x85EBCA77u ^ uint(seed) * 0xC2B2AE3Du;
    bits = (bits ^ bits >> 16) * 0x7FEB352Du;
    bits = (bits ^ bits >> 15) * 0x846CA68Bu;
    return int(bits ^ bits >> 16);
}

void find_shade() {
    vec4 color = weighted_shade / weighted_coords.w;
    if (has(TRAIT_FOG) && FRAME_EXACT == 0)
        color.a = fog_curve.x + fog_curve.y / max(abs(seen.z), 0.75 * length(seen));
    shade = ivec4(clamp(color + 0.25, 0.0, 255.0));
}

// The combiner

ivec4 term(int word, int operand) {
    ivec4 terms[TERMS] = {
        ivec4(0), ivec4(256), combined, texels[0], texels[1], unpack_rgba(primitive_color), shade,
        unpack_rgba(environment_color), nine_bits(ivec4((random & 7) << 6 | 32)), key_center,
        key_scale, nine_bits(ivec4(k4)), ivec4(k5), ivec4(level_part), ivec4(primitive_part)};
    int number = field_get(word, nth(TERM, operand));
    ivec4 value = terms[number % TERM_ALPHA];
    return number >= TERM_ALPHA ? value.aaaa : value;
}

ivec4 operand(int color, int alpha, int index) {
    return ivec4(term(color, index).rgb, term(alpha, index).a);
}

// In 256ths.
ivec4 equation(int color, int alpha) {
    ivec4 factor = (operand(color, alpha, 2) + 256 & 511) - 256;
    return (operand(color, alpha, 0) - operand(color, alpha, 1)) * factor +
           (operand(color, alpha, 3) << 8) + 128;
}

void combine(int color, int alpha) {
    combined = nine_bits(equation(color, alpha) >> 8);
}

int key_alpha() {
    ivec3 inside = (key_width.rgb << 4) - abs(equation(LAST_COLOR, LAST_ALPHA).rgb);
    return clamp(min(inside.r, min(inside.g, inside.b)), 0, 255);
}

// Dither

int color_threshold() {
    if (mode(OTHER_COLOR_DITHER) % 2 == DITHER_BAYER)
        return dither_at(pixel, BAYER_ABOVE, BAYER_BELOW);
    return dither_at(pixel, SQUARE_ABOVE, SQUARE_BELOW);
}

int alpha_dither() {
    int kind = mode(OTHER_ALPHA_DITHER);
    return FRAME_EXACT == 0 || kind == DITHER_NONE ? 0
           : kind == DITHER_NOISE                  ? random & 7
           : kind == DITHER_INVERSE                ? 7 - color_threshold()
                                                   : color_threshold();
}

// In eighths.
int coverage_of(int alpha) {
    return is(OTHER_COVERAGE_TIMES_ALPHA) ? (alpha == 255 ? 256 : alpha) >> 5 : 8;
}

// The alpha that the test and the blender get.
int final_alpha(int alpha) {
    if (is(OTHER_ALPHA_IS_COVERAGE))
        return is(OTHER_COVERAGE_TIMES_ALPHA) ? alpha : 255;
    return min(alpha + alpha_dither(), 255);
}

void test_alpha(int alpha) {
    int least = (is(OTHER_RANDOM_ALPHA) ? random >> 12 : blend_color) & 255;
    if (is(OTHER_ALPHA_TEST) && alpha < least)
        discard;
}

// A decal shows where its depth is within its own slope of what is there.
void test_decal(float depth) {
    const float step = 1.0 / RDP_DEPTH_RANGE / RDP_DEPTH_ROOM;
    float there = texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r;
    float slope = abs(dFdx(depth)) / frame_pixel.x + abs(dFdy(depth)) / frame_pixel.y;
    if (there == 0.0 || abs(depth - there) > 2.0 * slope + 16.0 * step + depth / 2048.0)
        discard;
}

// The blender. The GPU may have to add the target's colour, so here a colour is its own part, and
// in its alpha how much of the target's goes with that.

vec4 blender_color(int choice, vec4 so_far) {
    vec4 colors[4] = {so_far, vec4(0, 0, 0, 1), vec4(unpack_rgba(blend_color).rgb, 0),
                      vec4(unpack_rgba(fog_color).rgb, 0)};
    return colors[choice];
}

// Its factors have five bits, and the second is one step more than it says.
vec4 blend(int cycle, vec4 so_far, int alpha, bool last) {
    int next = cycle * BLENDER_NEXT;
    vec4 p = blender_color(mode(OTHER_P + next), so_far);
    vec4 m = blender_color(mode(OTHER_M + next), so_far);
    if (last && !is(OTHER_FORCE_BLEND))
        return p;
    ivec4 firsts = ivec4(alpha, fog_color & 255, min(shade.a + alpha_dither(), 255), 0);
    int a = firsts[mode(OTHER_A + next)], b = ivec4(255 - a, 255, 255, 0)[mode(OTHER_B + next)];
    if (FRAME_EXACT == 0)
        return (p * a + m * b) / 255.0;
    bool whole = last && mode(OTHER_A + next) == BLENDER_PIXEL &&
                 mode(OTHER_B + next) == BLENDER_INVERSE && a == 255;
    return whole ? p : (p * (a >> 3) + m * ((b >> 3) + 1)) / 32.0;
}

// An opaque pixel gets the target's precision, and its coverage for an alpha.
void write_opaque(ivec3 color, int alpha, ivec3 threshold) {
    if (trait(TRAIT_BITS) == RDP_16_BITS && FRAME_EXACT == 1)
        color = dither(color, threshold);
    frame_output((trait(TRAIT_BITS) == RDP_8_BITS ? color.rrrr : ivec4(color, alpha)) / 255.0, 1.0);
}

void write_blended(vec4 color, int coverage) {
#if FRAME_READS_TARGET
    color.rgb += color.a * vec3(to_bytes(frame_target()).rgb);
#endif
    if (has(TRAIT_BLENDS) && FRAME_READS_TARGET == 0) {
        vec3 own = trait(TRAIT_BITS) == RDP_8_BITS ? color.rrr : color.rgb;
        frame_output(vec4(floor(own) / 255.0, 1.0 - color.a), 1.0 - color.a);
        return;
    }
    int kind = mode(OTHER_COLOR_DITHER);
    ivec3 threshold = kind == DITHER_NONE    ? ivec3(7)
                      : kind == DITHER_NOISE ? ivec3(random) >> ivec3(3, 6, 9) & 7
                                             : ivec3(color_threshold());
    int alpha = (coverage - 1 & 7) << 5;
    bool marked = is(OTHER_ANTIALIAS) && trait(TRAIT_SHAPE) != RDP_RECTANGLE && coverage == 8;
    if (trait(TRAIT_BITS) == RDP_16_BITS)
        alpha = marked ? MARK_SMOOTH : 255 * (alpha >> 7);
#if FRAME_READS_TARGET
    // A crack is still one under a translucent cover.
    int under = to_bytes(frame_target()).a;
    if (trait(TRAIT_BITS) == RDP_16_BITS && color.a > 0.0 && alpha != 0)
        alpha = is_cleared(under) ? MARK_CLEARED : under == MARK_SMOOTH ? under : alpha;
#endif
    write_opaque(FRAME_EXACT == 1 ? ivec3(color.rgb) & 255 : min(ivec3(color.rgb), 255), alpha,
                 threshold);
}

// COMBINED in the first cycle is what the last left of the pixel before. This pixel stands in for
// that one, and white for the one before that. With two cycles, the first's alpha is tested.
void draw() {
    bool two_cycles = mode(OTHER_CYCLES) == CYCLES_TWO;
    if (has(TRAIT_FEEDBACK))
        combine(LAST_COLOR, LAST_ALPHA);
    if (two_cycles) {
        combine(FIRST_COLOR, FIRST_ALPHA);
        test_alpha(final_alpha(clamp(combined.a, 0, 255)));
    }
    ivec4 keyed = ivec4(term(LAST_COLOR, 0).rgb, key_alpha());
    combine(LAST_COLOR, LAST_ALPHA);
    ivec4 color = clamp(is(OTHER_KEY) ? keyed : combined, 0, 255);
    int coverage = coverage_of(color.a), alpha = final_alpha(color.a);
    if (!two_cycles)
        test_alpha(alpha);
    if (is(OTHER_ANTIALIAS) && coverage == 0)
        discard;
    vec4 blended = blend(0, vec4(color.rgb, 0), alpha, !two_cycles);
    if (two_cycles)
        blended = blend(1, blended, alpha, true);
    write_blended(blended, coverage);
}

// The fill colour's four bytes repeat along the line.
void fill() {
    ivec4 color = trait(TRAIT_BITS) == RDP_8_BITS ? ivec4(shade[pixel.x & 3]) : shade;
    if (trait(TRAIT_BITS) == RDP_16_BITS) {
        int bits = (pixel.x & 1) == 0 ? shade.r << 8 | shade.g : shade.b << 8 | shade.a;
        ivec2 alphas =
            has(TRAIT_COVERS) ? ivec2(MARK_CLEARED_TO_NOTHING, MARK_CLEARED) : ivec2(0, 255);
        color = ivec4((ivec3(bits) >> ivec3(11, 6, 1) & 31) * 33 >> 2, alphas[bits & 1]);
    }
    write_opaque(color.rgb, color.a, ivec3(7));
}

void main() {
    pixel = ivec2(frame_coord());
    random = hash(pixel);
    find_shade();
    look_up_texels();
#if WRITES_DEPTH
    float depth = gl_FragDepth = flat_depth;
#else
    float depth = gl_FragCoord.z;
#endif
    if (has(TRAIT_DECAL))
        test_decal(depth);
    if (mode(OTHER_CYCLES) == CYCLES_FILL) {
        fill();
    } else if (mode(OTHER_CYCLES) == CYCLES_COPY) {
        // Sixteen bits have one of alpha, which is the whole test.
        if (trait(TRAIT_BITS) == RDP_8_BITS)
            test_alpha(texels[0].a);
        else if (is(OTHER_ALPHA_TEST) && texels[0].a < 128)
            discard;
        write_opaque(texels[0].rgb, texels[0].a, ivec3(7));
    } else {
        draw();
    }
}
