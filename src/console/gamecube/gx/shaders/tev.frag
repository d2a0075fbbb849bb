// The pixel pipeline, in the hardware's integers: indirect textures, the texture environment (TEV),
// the alpha test, depth textures and fog. shader.c defines the names in capitals that registers.inc
// does not; RUN_STAGES calls look_up_offset, offset_coord, look_up_texel and combine.

#if EARLY_DEPTH
FRAME_EARLY_DEPTH
#endif

struct Map {
    ivec2 size;
    int filtering, lod;
};

FRAME_BLOCK(BLOCK_PIXEL) uniform Pixel {
    ivec4 initial_colors[4], konst_colors[4];
    Map maps[8];
    ivec4 indirect_matrices[3];
    ivec2 indirect_scales;
    int alpha_references, constant_alpha;
    ivec4 fog_words[3]; // From BP_FOG_RANGE on, and then the depth texture's bias.
};

FRAME_TEXTURE(0) uniform sampler2D map0;
FRAME_TEXTURE(1) uniform sampler2D map1;
FRAME_TEXTURE(2) uniform sampler2D map2;
FRAME_TEXTURE(3) uniform sampler2D map3;
FRAME_TEXTURE(4) uniform sampler2D map4;
FRAME_TEXTURE(5) uniform sampler2D map5;
FRAME_TEXTURE(6) uniform sampler2D map6;
FRAME_TEXTURE(7) uniform sampler2D map7;

layout(location = 0) in vec4 channels[2];
layout(location = 2) in vec3 coords[COORD_SLOTS];
#if HAS_OWN_DEPTH
layout(location = 10) in vec4 beyond_sides;
layout(location = 11) in vec4 own_depth;
layout(location = 12) flat in vec3 frozen;
#endif
#if FRAME_EXACT
layout(location = 15) in float channel_weight;
#else
const float channel_weight = 1.0;
#endif

ivec4 registers[4], result;
ivec4 texel = ivec4(255), raw_texel = ivec4(0);
ivec3 offsets[4] = {ivec3(0), ivec3(0), ivec3(0), ivec3(0)};
ivec2 stage_coord = ivec2(0); // Coordinates count 128ths of a texel.
int bump = 0;

// Textures

vec2 texels_of(int order) {
    int index = field_get(order, ORDER_COORD);
    vec3 coord = coords[index < TEXGENS ? index : 0];
    int map = field_get(order, ORDER_MAP);
    return frame_place(map, coord.xy / coord.z, vec2(maps[map].size));
}

// Taken a little before the pixel's centre, as by Dolphin's software renderer, so that a centre on
// the edge between two texels does not flicker between them.
ivec2 coord_of(int order) {
    vec2 texels = texels_of(order);
    return ivec2((texels - 0.005 * (dFdx(texels) + dFdy(texels))) * 128.0);
}

// The level, in sixteenths, is the same across a square of four pixels. It goes by the larger of
// the steps in s and t, through a logarithm that is linear between powers of two.
int level_of(Map map, int filtering, vec2 texels) {
    vec2 odd = vec2(ivec2(gl_FragCoord.xy) & 1), across = dFdxFine(texels), down = dFdyFine(texels);
    across = abs(across - odd.y * dFdyFine(across));
    down = abs(down - odd.x * dFdxFine(down));
    vec2 steps = flag(filtering, FILTER_DIAGONAL) ? across + down : max(across, down);
    int lod = (floatBitsToInt(max(steps.x, steps.y)) >> 19) - (127 << 4);
    return lod + (field_get_signed(map.filtering, FILTER_BIAS) >> 1);
}

// Repeating and mirroring are done with a mask, so they are right only for powers of two.
int wrap_texel(int at, int size, int mode) {
    return mode == WRAP_REPEAT   ? at & size - 1
           : mode == WRAP_MIRROR ? mix(at, ~at, (at & size) != 0) & size - 1
                                 : clamp(at, 0, size - 1);
}

ivec2 wrap_texels(ivec2 at, ivec2 size, int filtering) {
    return ivec2(wrap_texel(at.x, size.x, field_get(filtering, FILTER_WRAP_S)),
                 wrap_texel(at.y, size.y, field_get(filtering, FILTER_WRAP_T)));
}

// Filtering has seven bits of fraction and rounds down, which no GPU's own does.
ivec4 filter_level(sampler2D image, Map map, int filtering, ivec2 coord, int level, bool linear) {
    ivec2 size = max(map.size >> level, 1);
    coord = (coord >> level) - 64 * int(linear);
    ivec2 first = wrap_texels(coord >> 7, size, filtering);
    vec4 color = texelFetch(image, first, level);
    if (flag(filtering, FILTER_MAGNIFY) || flag(filtering, FILTER_MINIFY)) {
        ivec2 next = wrap_texels((coord >> 7) + 1, size, filtering);
        vec2 part = vec2(coord & 127) * (float(linear) / 128.0);
        vec4 below = texelFetch(image, ivec2(first.x, next.y), level);
        color = mix(mix(color, texelFetch(image, ivec2(next.x, first.y), level), part.x),
                    mix(below, texelFetch(image, next, level), part.x), part.y);
    }
    return ivec4(color * 255.0 + 1.0 / 16384.0);
}

ivec4 look_up(sampler2D image, int order, int filtering, ivec2 coord) {
    Map map = maps[field_get(order, ORDER_MAP)];
    if (FRAME_EXACT == 0) {
        float bias = field_get_signed(map.filtering, FILTER_BIAS) / 32.0;
        return to_bytes(frame_sample(image, (vec2(coord) + 0.5) / vec2(128 * map.size), bias));
    }
    int levels = field_get(filtering, FILTER_LEVELS);
    int lod = level_of(map, filtering, texels_of(order));
    bool magnify = flag(filtering, FILTER_MAGNIFY), minify = flag(filtering, FILTER_MINIFY);
    bool linear = magnify == minify || lod <= 0 ? magnify : minify;
    lod = min(max(lod, field_get(map.lod, LOD_MIN)), field_get(map.lod, LOD_MAX));
    if (levels != LEVELS_LINEAR)
        lod = levels == LEVELS_NONE ? 0 : lod + 8 & ~15;
    // One level or two. On lavapipe, unlike a branch, a loop saves the work that it leaves out.
    ivec4 sum = ivec4(0);
    int level = lod >> 4, weight = 16 - (lod & 15);
    do {
        sum += weight * filter_level(image, map, filtering, coord, level, linear);
        weight = 16 - weight;
    } while (all(bvec2(levels == LEVELS_LINEAR, ++level << 4 < lod + 16)));
    return sum >> 4;
}

void look_up_offset(sampler2D image, int stage, int order, int filtering) {
    int scale = field_get(indirect_scales[stage >> 1], nth(INDIRECT_SCALE, stage & 1));
    ivec2 shifts = ivec2(field_get(scale, INDIRECT_SCALE_S), field_get(scale, INDIRECT_SCALE_T));
    offsets[stage] = look_up(image, order, filtering, coord_of(order) >> shifts).abg;
}

ivec2 matrix_column(int word) {
    return ivec2(field_get_signed(word, COLUMN_S), field_get_signed(word, COLUMN_T));
}

// A dynamic matrix is the coordinate itself, times the offset's s or t.
ivec2 transform_offset(int control, ivec3 offset, ivec2 coord) {
    ivec4 words = indirect_matrices[max(field_get(control, INDIRECT_MATRIX) - 1, 0)];
    int dynamic = field_get(control, INDIRECT_DYNAMIC);
    ivec2 product = matrix_column(words.x) * offset.x + matrix_column(words.y) * offset.y +
                    matrix_column(words.z) * offset.z;
    ivec2 moved = dynamic == 0 ? product >> 3 : coord * offset[dynamic - 1] >> 8;
    int scale = field_get(words.x, COLUMN_SCALE) | field_get(words.y, COLUMN_SCALE) << 2 |
                (field_get(words.z, COLUMN_SCALE) & 1) << 4;
    return moved << max(scale - 17, 0) >> max(17 - scale, 0);
}

int wrap(int coord, int mode) {
    return mode == 0 ? coord : mode < 6 ? coord & (512 * 128 >> mode) - 1 : 0;
}

void offset_coord(int order, int control) {
    // Of each byte, the top 8, 5, 4 or 3 bits are the offset and the rest the bump alpha.
    int format = field_get(control, INDIRECT_FORMAT), spare = format == 0 ? 0 : format + 2;
    ivec3 bytes = offsets[field_get(control, INDIRECT_STAGE)];
    int source = field_get(control, INDIRECT_BUMP);
    bump = source == 0 ? 0 : bytes[max(source - 1, 0)] << (8 - spare & 7) & 0xF8;
    ivec3 biased = ivec3(field_get(control, INDIRECT_BIAS)) >> ivec3(0, 1, 2) & 1;
    ivec3 offset = (bytes >> spare) + biased * (format == 0 ? -128 : 1);

    ivec2 coord = coord_of(order);
    ivec2 moved = ivec2(wrap(coord.x, field_get(control, INDIRECT_WRAP_S)),
                        wrap(coord.y, field_get(control, INDIRECT_WRAP_T)));
    if (flag(control, INDIRECT_MATRIX))
        moved += transform_offset(control, offset, coord);
    if (flag(control, INDIRECT_ADD))
        moved += stage_coord;
    stage_coord = moved << 8 >> 8;
}

ivec4 swap(ivec4 color, int table) {
    ivec4 from = ivec4(SWAP_TABLES >> 8 * table) >> ivec4(0, 2, 4, 6) & 3;
    return ivec4(color[from.r], color[from.g], color[from.b], color[from.a]);
}

void look_up_texel(sampler2D image, int order, int filtering, int alpha) {
    raw_texel = TEXGENS == 0 ? ivec4(0) : look_up(image, order, filtering, stage_coord);
    texel = swap(raw_texel, field_get(alpha, SWAP_TEXEL));
}

// The combiners

ivec4 raster_color(int channel, int table) {
    vec4 shade = channels[channel & 1] * (1.0 / channel_weight);
    if (channel < 2)
        return swap(ivec4(clamp(shade + 1.0 / 64.0, 0.0, 255.0)), table);
    return ivec4(channel == RASTER_BUMP              ? bump
                 : channel == RASTER_BUMP_NORMALIZED ? bump | bump >> 5
                                                     : 0);
}

// Eight fractions, four gaps, four whole colours, and then each one's red, green, blue and alpha.
ivec4 konst_color(int choice) {
    if (choice < 12)
        return ivec4(choice < 8 ? 256 - 32 * choice - int(choice < 4) : 0);
    ivec4 color = konst_colors[choice & 3] & 255;
    return choice < 16 ? ivec4(color.rgb, 0) : ivec4(color[choice >> 2 & 3]);
}

// Sources come in one order for both combiners: four registers, the texel, the raster colour.
ivec4 source_of(int choice, ivec4 raster) {
    return choice < 4 ? registers[choice & 3] : choice == 4 ? texel : raster;
}

ivec4 operand(int color, int alpha, ivec4 raster, ivec4 konst) {
    ivec4 source = source_of(color >> 1, raster);
    ivec3 rgb = color < 12    ? ((color & 1) == 0 ? source.rgb : source.aaa)
                : color == 14 ? konst.rgb
                              : ivec3(color == 12 ? 255 : color == 13 ? 128 : 0);
    return ivec4(rgb, alpha < 6 ? source_of(alpha, raster).a : alpha == 6 ? konst.a : 0);
}

// Compares red, two bytes, three bytes or each channel by itself.
ivec4 comparison(int control, ivec4 a, ivec4 b) {
    int width = field_get(control, TEV_SCALE);
    if (width != 3) {
        int mask = (256 << 8 * width) - 1;
        a = ivec4((a.r | a.g << 8 | a.b << 16) & mask);
        b = ivec4((b.r | b.g << 8 | b.b << 16) & mask);
    }
    return ivec4(flag(control, TEV_SUBTRACT) ? equal(a, b) : greaterThan(a, b));
}

ivec4 combiner(int control, ivec4 a, ivec4 b, ivec4 c, ivec4 d) {
    int bias = field_get(control, TEV_BIAS), scale = field_get(control, TEV_SCALE);
    bool subtract = flag(control, TEV_SUBTRACT), halve = scale == SCALE_HALF;
    ivec4 value;
    if (bias == BIAS_COMPARE) {
        value = d + comparison(control, a, b) * c;
    } else {
        int up = halve ? 0 : scale, rounding = halve ? 0 : subtract ? 127 : 128;
        ivec4 mixed = ((a << 8) + (b - a) * (c + (c >> 7)) << up) + rounding >> 8;
        value = d + (bias == 1 ? 128 : bias == 2 ? -128 : 0) << up;
        value = (subtract ? value - mixed : value + mixed) >> int(halve);
    }
    return flag(control, TEV_CLAMP) ? clamp(value, 0, 255) : clamp(value, -1024, 1023);
}

void combine(int order, int color, int alpha, int konsts) {
    ivec4 raster = raster_color(field_get(order, ORDER_CHANNEL), field_get(alpha, SWAP_RASTER));
    ivec4 konst = ivec4(konst_color(field_get(konsts, KONST_COLOR)).rgb,
                        konst_color(field_get(konsts, KONST_ALPHA)).a);
    ivec4 a = operand(field_get(color, COLOR_A), field_get(alpha, ALPHA_A), raster, konst) & 255;
    ivec4 b = operand(field_get(color, COLOR_B), field_get(alpha, ALPHA_B), raster, konst) & 255;
    ivec4 c = operand(field_get(color, COLOR_C), field_get(alpha, ALPHA_C), raster, konst) & 255;
    ivec4 d = operand(field_get(color, COLOR_D), field_get(alpha, ALPHA_D), raster, konst);
    result = ivec4(combiner(color, a, b, c, d).rgb, combiner(alpha, a, b, c, d).a);
    registers[field_get(color, TEV_TARGET)].rgb = result.rgb;
    registers[field_get(alpha, TEV_TARGET)].a = result.a;
}

// After the last stage

bool alpha_compare(int alpha, int which) {
    int reference = field_get(alpha_references, nth(ALPHA_REFERENCE, which));
    int wanted = field_get(ALPHA_TEST, nth(ALPHA_COMPARE, which));
    int found = COMPARE_LESS << sign(alpha - reference) + 1; // Or equal, or greater.
    return wanted == COMPARE_ALWAYS || (wanted & found) != 0;
}

bool alpha_passes(int alpha) {
    bool a = alpha_compare(alpha, 0), b = alpha_compare(alpha, 1);
    int logic = field_get(ALPHA_TEST, ALPHA_LOGIC);
    return logic == LOGIC_AND   ? a && b
           : logic == LOGIC_OR  ? a || b
           : logic == LOGIC_XOR ? a != b
                                : a == b;
}

int fog_register(int address) {
    return fog_words[address - BP_FOG_RANGE >> 2][address - BP_FOG_RANGE & 3];
}

#if HAS_OWN_DEPTH
float triangle_depth() {
    float depth = mix(own_depth.z / own_depth.w, dot(frozen, vec3(frame_device_coord(), 1)),
                      (OWN_DEPTH & OWN_DEPTH_FROZEN) != 0);
    return clamp(depth, 0.0, 1.0);
}

bool is_rejected() {
    const float all_corners = 0.99999;
    return any(greaterThan(max(beyond_sides, own_depth.xyxy), vec4(all_corners)));
}
#else
#define triangle_depth() gl_FragCoord.z
#define is_rejected() false
#endif

int pixel_depth() {
    int depth = min(int(triangle_depth() * GX_DEPTH_RANGE), GX_DEPTH_RANGE - 1);
    if (DEPTH_TEXTURE == 0)
        return depth;
    int format = field_get(DEPTH_TEXTURE, DEPTH_TEXTURE_FORMAT);
    ivec4 t = raw_texel;
    int value = format == 0 ? t.a : format == 1 ? t.a << 8 | t.r : t.r << 16 | t.g << 8 | t.b;
    if (field_get(DEPTH_TEXTURE, DEPTH_TEXTURE_MODE) == DEPTH_TEXTURE_ADD)
        value += depth;
    return value + fog_words[2].w & GX_DEPTH_RANGE - 1;
}

// Entry n of the table is how much further than its depth a pixel 32 (n + 1) from the centre is.
float range_factor(int entry) {
    if (entry < 0)
        return 1.0;
    return field_get(fog_register(BP_FOG_TABLE + (entry >> 1)), nth(FOG_FACTOR, entry & 1)) / 256.0;
}

float fog_density(int depth) {
    float a = intBitsToFloat(fog_register(BP_FOG_A) << 12);
    float c = intBitsToFloat(fog_register(BP_FOG_C) << 12);
    int shift = field_get(fog_register(BP_FOG_SHIFT), FOG_SHIFT);
    float range = flag(FOG, FOG_ORTHOGRAPHIC)
                      ? a * depth / GX_DEPTH_RANGE
                      : a * GX_DEPTH_RANGE / (fog_register(BP_FOG_B) - (depth >> shift));
    if (FOG_RANGE != 0) {
        int center = field_get(fog_register(BP_FOG_RANGE), RANGE_CENTER) - GX_SCREEN_BIAS;
        float place = min(abs(frame_coord().x - center) / 32.0, 9.999);
        range *= mix(range_factor(int(place) - 1), range_factor(int(place)), fract(place));
    }
    float density = clamp(range - c, 0.0, 1.0);
    int type = field_get(FOG, FOG_TYPE);
    if ((type & FOG_EXPONENTIAL) == 0)
        return density;
    bool backwards = (type & FOG_BACKWARDS) != 0;
    float x = backwards ? 1.0 - density : density;
    float clear = exp2(-8.0 * x * ((type & FOG_SQUARED) != 0 ? x : 1.0));
    return backwards ? clear : 1.0 - clear;
}

// Blending

// `other` is the target's colour for the source's factor, and the other way round.
ivec4 weigh(ivec4 color, int code, ivec4 other, int source_alpha, int target_alpha) {
    ivec4 factor = code < FACTOR_OTHER_COLOR    ? ivec4(0)
                   : code < FACTOR_SOURCE_ALPHA ? other
                   : ivec4(code < FACTOR_TARGET_ALPHA ? source_alpha : target_alpha);
    factor ^= 255 * (code & 1);
    return color * (factor + (factor >> 7));
}

ivec4 blend(ivec4 source) {
    ivec4 target = to_bytes(frame_target());
    target = SIX_BITS != 0 ? narrow(target, ivec4(6)) : ivec4(target.rgb, 255);
    if (!flag(BLEND, BLEND_ENABLE)) {
        ivec4 table = -(ivec4(field_get(BLEND, BLEND_LOGIC)) >> ivec4(0, 1, 2, 3) & 1);
        return (source & (target & table[0] | ~target & table[1]) |
                ~source & (target & table[2] | ~target & table[3])) & 255;
    }
    if (flag(BLEND, BLEND_SUBTRACT))
        return max(target - source, 0);
    ivec4 sum = weigh(source, field_get(BLEND, BLEND_SOURCE), target, source.a, target.a) +
                weigh(target, field_get(BLEND, BLEND_TARGET), source, source.a, target.a);
    return min(sum >> 8, 255);
}

// Where the GPU is left to blend, the colour keeps its eight bits until it is copied.
void write_pixel(ivec4 color) {
    bool is_final = FRAME_READS_TARGET != 0 || !flag(BLEND, BLEND_ENABLE);
    if (FRAME_READS_TARGET != 0)
        color = blend(color);
    else if (PREMULTIPLY != 0)
        color.rgb = color.rgb * (color.a + (color.a >> 7)) >> 8;
    if (is_final && flag(BLEND, BLEND_DITHER)) {
        ivec2 odd = ivec2(gl_FragCoord.xy) & 1;
        color.rgb += 2 * (odd.x ^ odd.y) + odd.y - (color.rgb >> 6);
    }
    int alpha = REPLACE_ALPHA != 0 ? field_get(constant_alpha, CONSTANT_ALPHA) : color.a;
    ivec4 written = narrow(ivec4(color.rgb, alpha), ivec4(is_final && SIX_BITS != 0 ? 6 : 8));
    frame_output(vec4(written) / 255.0, color.a / 255.0);
}

void main() {
    registers = initial_colors;

    RUN_STAGES

    ivec4 color = result & 255;
    // The second condition always holds; see common.glsl.
    if (all(bvec2(any(bvec2(!alpha_passes(color.a), is_rejected())), gl_FragCoord.x > 0.0)))
        discard;
    int depth = pixel_depth();
#if WRITES_DEPTH
    gl_FragDepth = float(depth) / GX_DEPTH_RANGE;
#endif
    if (FOG != 0) {
        int density = int(fog_density(depth) * 256.0);
        ivec3 fog = unpack_rgba(fog_register(BP_FOG_COLOR)).gba;
        color.rgb = color.rgb * (256 - density) + fog * density >> 8;
    }
    write_pixel(color);
}
