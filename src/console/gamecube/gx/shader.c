/* The pipeline is written once, in shaders/. A state's shader is that text behind a few lines that
 * give the registers which shape it as constants, for the driver's compiler to fold. */
#include "console/gamecube/gx/recorder.h"

#include <stdio.h>
#include <string.h>
#include <xxhash.h>

extern const char gx_glsl_registers[], gx_glsl_common[], gx_glsl_transform[], gx_glsl_tev[],
    gx_glsl_tool[], gx_glsl_fill[], gx_glsl_copy[], gx_glsl_palette[], gx_glsl_scan_out[];

enum { SHADER_COST = 256 << 10 };

typedef struct Stage {
    uint32_t color, alpha, order, konst, indirect;
} Stage;

/* What is not in use is zero, so that states which draw alike share a shader. Words only: the bytes
 * are hashed. */
typedef struct Key {
    uint32_t shape, matrices, normals, colors, coords;
    uint32_t channels[4], channel_count;
    uint32_t texgens[8], texgen_count, dual_texture, normalized;
    uint32_t indirect_order, indirect_count;
    uint32_t swaps, maps, filters[FRAME_TEXTURES];
    uint32_t alpha_test, early_depth, depth_texture, fog, fog_range;
    uint32_t six_bits, dither, premultiply, constant_alpha;
    uint32_t stage_count;
    Stage stages[16];
} Key;

static void key_transform(const uint32_t *xf, Key *key) {
    key->channel_count = MIN(field_get(xf[XF_CHANNELS], CHANNELS_COUNT), 2);
    for (unsigned i = 0; i < 4; i++) {
        uint32_t control = i % 2 < key->channel_count ? xf[XF_CHANNEL + i] : 0;
        key->channels[i] = field_get(control, CHANNEL_LIT)
                               ? control
                               : control & field_mask(CHANNEL_VERTEX_MATERIAL);
    }
    key->texgen_count = MIN(field_get(xf[XF_TEXGENS], TEXGENS_COUNT), 8);
    key->dual_texture = xf[XF_DUAL_TEXTURE] & 1;
    for (unsigned i = 0; i < key->texgen_count; i++) {
        key->texgens[i] = xf[XF_TEXGEN + i];
        key->normalized |= field_get(xf[XF_POST + i], POST_NORMALIZE) << i;
    }
}

static void key_map(const uint32_t *bp, Key *key, uint32_t order) {
    unsigned map = field_get(order, ORDER_MAP);
    uint32_t filter = bp[gx_map_register(map, MAP_FILTER)];
    key->maps |= 1U << map;
    key->filters[map] = filter & ((field_mask(FILTER_DIAGONAL) << 1) - 1);
}

static void key_stages(const Gx *gx, Key *key) {
    const uint32_t *bp = gx->registers.bp;
    key->indirect_count = MIN(gx_bp(gx, BP_MODE, MODE_INDIRECT_STAGES), 4);
    for (unsigned i = 0; i < key->indirect_count; i++) {
        uint32_t order = gx_bp(gx, BP_INDIRECT_ORDER, gx_nth(INDIRECT_ORDER, i));
        key->indirect_order = field_set(key->indirect_order, gx_nth(INDIRECT_ORDER, i), order);
        key_map(bp, key, order);
    }
    key->stage_count = gx_bp(gx, BP_MODE, MODE_LAST_STAGE) + 1;
    for (unsigned i = 0; i < key->stage_count; i++) {
        key->stages[i] = (Stage){
            .color = bp[BP_COMBINER + 2 * i],
            .alpha = bp[BP_COMBINER + 2 * i + 1],
            .order = gx_bp(gx, BP_ORDER + i / 2, gx_nth(ORDER, i % 2)),
            .konst = gx_bp(gx, BP_KONST + i / 2, gx_nth(KONST_STAGE, i % 2)),
            .indirect = bp[BP_INDIRECT + i],
        };
        if (field_get(key->stages[i].order, ORDER_TEXTURED))
            key_map(bp, key, key->stages[i].order);
    }
    for (unsigned i = 0; i < 8; i++)
        key->swaps |= gx_bp(gx, BP_KONST + i, KONST_SWAP) << 4 * i;
}

static void key_output(const Gx *gx, Key *key) {
    const uint32_t *bp = gx->registers.bp;
    uint32_t references = field_mask(ALPHA_REFERENCE) | field_mask(gx_nth(ALPHA_REFERENCE, 1));
    key->alpha_test = bp[BP_ALPHA_TEST] & ~references;
    key->premultiply = gx_premultiplies(bp[BP_BLEND]);
    key->early_depth = gx_bp(gx, BP_PIXEL, PIXEL_EARLY_DEPTH);
    if (gx_bp(gx, BP_DEPTH_TEXTURE, DEPTH_TEXTURE_MODE))
        key->depth_texture = bp[BP_DEPTH_TEXTURE];
    if (gx_bp(gx, BP_FOG_C, FOG_TYPE)) {
        key->fog = bp[BP_FOG_C] & ~field_mask(FOG_FLOAT);
        key->fog_range = gx_bp(gx, BP_FOG_RANGE, RANGE_ENABLE);
    }
    if (gx_bp(gx, BP_PIXEL, PIXEL_FORMAT) == PIXEL_RGBA6) {
        /* A blended colour keeps its eight bits until it is copied. */
        key->six_bits = !gx_bp(gx, BP_BLEND, BLEND_ENABLE);
        key->dither = key->six_bits && gx_bp(gx, BP_BLEND, BLEND_DITHER);
        key->constant_alpha = gx_bp(gx, BP_CONSTANT_ALPHA, CONSTANT_ALPHA_ENABLE);
    }
}

/* Writing the source */

typedef struct Source {
    FILE *file;
    char *text;
    size_t size;
} Source;

static void source_begin(Source *source) {
    source->file = open_memstream(&source->text, &source->size);
    if (!source->file)
        abort();
    fprintf(source->file,
            "#define FIELD(shift, width) ((shift) << 8 | (width))\nconst int\n%s\nGX_END = 0;\n%s",
            gx_glsl_registers, gx_glsl_common);
}

static char *source_end(Source *source, const char *body) {
    fputs(body, source->file);
    fclose(source->file);
    return source->text;
}

typedef struct Constant {
    const char *name;
    uint32_t value;
} Constant;

static void define(Source *source, const Constant *constants) {
    for (; constants->name; constants++)
        fprintf(source->file, "#define %s %u\n", constants->name, constants->value);
}

#define DEFINE(source, ...) define(source, (const Constant[]){__VA_ARGS__, {0}})

/* An input that the vertex lacks is a constant zero. */
static void declare_inputs(Source *source, const FrameLayout *layout) {
    static const char *const inputs[] = {
        [INPUT_POSITION] = "vec3 position",
        [INPUT_MATRICES] = "uvec4 matrices0",
        "uvec4 matrices1",
        "uvec4 matrices2",
        [INPUT_FAR_END] = "vec4 far_end",
        [INPUT_NORMAL] = "vec3 normal0",
        "vec3 normal1",
        "vec3 normal2",
        [INPUT_COLOR] = "uvec4 color0",
        "uvec4 color1",
        [INPUT_COORDS] = "vec4 coords0",
        "vec4 coords1",
        "vec4 coords2",
        "vec4 coords3",
    };
    for (unsigned i = 0; i < COUNT_OF(inputs); i++)
        if (layout->attributes[i].format)
            fprintf(source->file, "layout(location = %u) in %s;\n", i, inputs[i]);
        else
            fprintf(source->file, "const %s = %.*s(0);\n", inputs[i], (int)strcspn(inputs[i], " "),
                    inputs[i]);
}

static char *vertex_source(const Key *key, const FrameLayout *layout) {
    Source source;
    source_begin(&source);
    declare_inputs(&source, layout);
    DEFINE(&source, {"SHAPE", key->shape}, {"HAS_MATRICES", key->matrices},
           {"NORMALS", key->normals}, {"COLORS", key->colors}, {"HAS_COORDS", key->coords},
           {"TEXGENS", key->texgen_count}, {"DUAL_TEXTURE", key->dual_texture});
    fputs("#define RUN_STAGES", source.file);
    for (unsigned i = 0; i < key->channel_count; i++)
        fprintf(source.file, " light_channel(%u, %#x, %#x);", i, key->channels[i] & 0xFFFF,
                key->channels[2 + i] & 0xFFFF);
    for (unsigned i = 0; i < key->texgen_count; i++)
        fprintf(source.file, " generate_coord(%u, %#x, %u);", i, key->texgens[i] & 0xFFFFFF,
                key->normalized >> i & 1);
    fputc('\n', source.file);
    return source_end(&source, gx_glsl_transform);
}

static char *fragment_source(const Key *key) {
    Source source;
    source_begin(&source);
    DEFINE(&source, {"TEXGENS", key->texgen_count}, {"ALPHA_TEST", key->alpha_test},
           {"EARLY_DEPTH", key->early_depth}, {"DEPTH_TEXTURE", key->depth_texture},
           {"FOG", key->fog}, {"FOG_RANGE", key->fog_range}, {"SIX_BITS", key->six_bits},
           {"PREMULTIPLY", key->premultiply}, {"DITHER", key->dither},
           {"REPLACE_ALPHA", key->constant_alpha});
    fprintf(source.file, "#define SWAP_TABLES int(%#xu)\n#define RUN_STAGES", key->swaps);
    for (unsigned i = 0; i < key->indirect_count; i++) {
        uint32_t order = field_get(key->indirect_order, gx_nth(INDIRECT_ORDER, i));
        unsigned map = field_get(order, ORDER_MAP);
        fprintf(source.file, " look_up_offset(map%u, %u, %#x, %#x);", map, i, order,
                key->filters[map]);
    }
    for (const Stage *stage = key->stages; stage < key->stages + key->stage_count; stage++) {
        fprintf(source.file, " offset_coord(%#x, %#x);", stage->order, stage->indirect);
        unsigned map = field_get(stage->order, ORDER_MAP);
        if (field_get(stage->order, ORDER_TEXTURED))
            fprintf(source.file, " look_up_texel(map%u, %#x, %#x, %#x);", map, stage->order,
                    key->filters[map], stage->alpha);
        fprintf(source.file, " combine(%#x, %#x, %#x, %#x);", stage->order, stage->color,
                stage->alpha, stage->konst);
    }
    fputc('\n', source.file);
    return source_end(&source, gx_glsl_tev);
}

static FrameShader *add(Gx *gx, uint64_t hash, const FrameLayout *layout, char *vertex,
                        char *fragment) {
    FrameShader *shader = frame_shader_create(layout, vertex, fragment);
    free(vertex);
    free(fragment);
    map_put(&gx->recorder->shaders, hash, shader);
    gx_may_record(gx, SHADER_COST);
    return shader;
}

static void release(void *shader) {
    frame_shader_release(shader);
}

FrameShader *gx_shader(Gx *gx, const GxVertexLoader *loader, unsigned shape, unsigned *maps) {
    const GxVertexInputs *inputs = &loader->inputs;
    Key key = {shape, inputs->matrices, inputs->normals, inputs->colors, .coords = inputs->coords};
    key_transform(gx->registers.xf, &key);
    key_stages(gx, &key);
    key_output(gx, &key);
    *maps = key.maps;

    uint64_t hash = XXH3_64bits(&key, offsetof(Key, stages) + key.stage_count * sizeof(Stage));
    FrameShader *shader = map_get(&gx->recorder->shaders, hash);
    if (shader)
        return shader;
    FrameLayout layout = loader->layout;
    if (shape != SHAPE_TRIANGLE)
        frame_layout_add(&layout, INPUT_FAR_END, FRAME_FORMAT_FLOAT4);
    return add(gx, hash, &layout, vertex_source(&key, &layout), fragment_source(&key));
}

FrameShader *gx_tool_shader(Gx *gx, GxTool tool) {
    static const char *const bodies[] = {
        [GX_TOOL_FILL] = gx_glsl_fill,
        [GX_TOOL_COPY] = gx_glsl_copy,
        [GX_TOOL_PALETTE] = gx_glsl_palette,
        [GX_TOOL_SCAN_OUT] = gx_glsl_scan_out,
    };
    uint64_t hash = XXH3_64bits(&tool, sizeof tool);
    FrameShader *shader = map_get(&gx->recorder->shaders, hash);
    if (shader)
        return shader;
    FrameLayout layout = {0};
    frame_layout_add(&layout, INPUT_POSITION, FRAME_FORMAT_FLOAT3);
    frame_layout_add(&layout, INPUT_COLOR, FRAME_FORMAT_BYTE4);
    Source vertex, fragment;
    source_begin(&vertex);
    declare_inputs(&vertex, &layout);
    source_begin(&fragment);
    DEFINE(&fragment, {"VARIANT", tool.variant});
    return add(gx, hash, &layout, source_end(&vertex, gx_glsl_tool),
               source_end(&fragment, bodies[tool.kind]));
}

void gx_shaders_trim(GxRecorder *recorder, size_t most) {
    if (recorder->shaders.count > most)
        map_clear(&recorder->shaders, release);
}
