/* The pipeline is written once, in shaders/. A state's shader is that text behind a few lines that
 * give the registers which shape it; see frame/source.h. */
#include "console/gamecube/gx/recorder.h"

extern const char gx_glsl_registers[], gx_glsl_common[], gx_glsl_transform[], gx_glsl_tev[],
    gx_glsl_tool[], gx_glsl_fill[], gx_glsl_copy[], gx_glsl_gather[], gx_glsl_palette[],
    gx_glsl_regroup[], gx_glsl_scan_out[];

enum { SHADER_COST = 256 << 10 };

/* The statements in write_vertex and write_fragment name the words of these by their places. */

typedef struct Channel {
    uint32_t color, alpha;
} Channel;

typedef struct Texgen {
    uint32_t control, post;
} Texgen;

typedef struct Lookup {
    uint32_t order, texture, filter; /* `texture` is one more than the map, or 0 for none. */
} Lookup;

typedef struct Stage {
    Lookup lookup;
    uint32_t color, alpha, konst, indirect;
} Stage;

/* What is not in use is zero, so that states which draw alike share a shader. Words only. */
typedef struct Key {
    uint32_t shape, normals, colors, coords;
    uint32_t channel_count, texgen_count, dual_texture;
    uint32_t swaps, maps;
    uint32_t alpha_test, early_depth, depth_texture, fog, fog_range;
    uint32_t own_depth, six_bits, blend, premultiply, constant_alpha;
    uint32_t indirect_count, stage_count;
    Channel channels[2];
    Texgen texgens[8];
    Lookup indirects[4];
    Stage stages[16];
} Key;

static uint32_t key_channel(uint32_t control) {
    return control &
           (field_get(control, CHANNEL_LIT) ? 0xFFFF : field_mask(CHANNEL_VERTEX_MATERIAL));
}

static void key_transform(const uint32_t *xf, Key *key) {
    key->channel_count = MIN(field_get(xf[XF_CHANNELS], CHANNELS_COUNT), 2);
    for (unsigned i = 0; i < key->channel_count; i++)
        key->channels[i] =
            (Channel){key_channel(xf[XF_CHANNEL + i]), key_channel(xf[XF_CHANNEL + 2 + i])};
    key->texgen_count = MIN(field_get(xf[XF_TEXGENS], TEXGENS_COUNT), 8);
    key->dual_texture = xf[XF_DUAL_TEXTURE] & 1;
    for (unsigned i = 0; i < key->texgen_count; i++)
        key->texgens[i] = (Texgen){
            xf[XF_TEXGEN + i] & 0xFFFFFF,
            xf[XF_POST + i] &
                (key->dual_texture ? field_mask(POST_MATRIX) | field_mask(POST_NORMALIZE) : 0)};
}

static Lookup key_lookup(const uint32_t *bp, Key *key, uint32_t order) {
    unsigned map = field_get(order, ORDER_MAP);
    uint32_t filter = bp[gx_map_register(map, MAP_FILTER)];
    key->maps |= 1U << map;
    return (Lookup){order, map + 1, filter & ((field_mask(FILTER_DIAGONAL) << 1) - 1)};
}

static void key_stages(const Gx *gx, Key *key) {
    const uint32_t *bp = gx->registers.bp;
    key->indirect_count = MIN(gx_bp(gx, BP_MODE, MODE_INDIRECT_STAGES), 4);
    for (unsigned i = 0; i < key->indirect_count; i++)
        key->indirects[i] =
            key_lookup(bp, key, gx_bp(gx, BP_INDIRECT_ORDER, gx_nth(INDIRECT_ORDER, i)));
    key->stage_count = gx_bp(gx, BP_MODE, MODE_LAST_STAGE) + 1;
    for (unsigned i = 0; i < key->stage_count; i++) {
        uint32_t order = gx_bp(gx, BP_ORDER + i / 2, gx_nth(ORDER, i % 2));
        key->stages[i] = (Stage){
            .lookup = field_get(order, ORDER_TEXTURED) ? key_lookup(bp, key, order)
                                                       : (Lookup){.order = order},
            .color = bp[BP_COMBINER + 2 * i],
            .alpha = bp[BP_COMBINER + 2 * i + 1],
            .konst = gx_bp(gx, BP_KONST + i / 2, gx_nth(KONST_STAGE, i % 2)),
            .indirect = bp[BP_INDIRECT + i],
        };
    }
    for (unsigned i = 0; i < 8; i++)
        key->swaps |= gx_bp(gx, BP_KONST + i, KONST_SWAP) << 4 * i;
}

static uint32_t key_blend(uint32_t blend) {
    uint32_t enable = field_mask(BLEND_ENABLE), subtract = enable | field_mask(BLEND_SUBTRACT);
    if (!gx_blends(blend))
        return 0;
    if (!(blend & enable))
        return blend & (field_mask(BLEND_LOGIC_ENABLE) | field_mask(BLEND_LOGIC));
    return (blend & subtract) == subtract
               ? subtract
               : blend & (enable | field_mask(BLEND_SOURCE) | field_mask(BLEND_TARGET));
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
    key->own_depth = gx_own_depth(gx);
    key->early_depth &= !key->own_depth;
    key->six_bits = gx_bp(gx, BP_PIXEL, PIXEL_FORMAT) == PIXEL_RGBA6;
    key->blend = key_blend(bp[BP_BLEND]);
    if (key->six_bits) {
        key->blend |= bp[BP_BLEND] & field_mask(BLEND_DITHER);
        key->constant_alpha = gx_bp(gx, BP_CONSTANT_ALPHA, CONSTANT_ALPHA_ENABLE);
    }
}

/* Writing the source */

static void write_common(FrameSource *source) {
    frame_source_fields(source, gx_glsl_registers);
    fputs(gx_glsl_common, source->file);
}

static void write_inputs(FrameSource *source) {
    static const struct {
        const char *type, *name;
    } inputs[] = {
        [INPUT_POSITION] = {"vec3", "position"},
        [INPUT_MATRICES] = {"uvec4", "matrices0"},
        {"uvec4", "matrices1"},
        {"uvec4", "matrices2"},
        [INPUT_FAR_END] = {"vec4", "far_end"},
        [INPUT_NORMAL] = {"vec3", "normal0"},
        {"vec3", "normal1"},
        {"vec3", "normal2"},
        [INPUT_COLOR] = {"uvec4", "color0"},
        {"uvec4", "color1"},
        [INPUT_COORDS] = {"vec4", "coords0"},
        {"vec4", "coords1"},
        {"vec4", "coords2"},
        {"vec4", "coords3"},
    };
    for (unsigned i = 0; i < COUNT_OF(inputs); i++)
        frame_source_input(source, i, inputs[i].type, inputs[i].name);
}

static void write_constants(FrameSource *source, const Key *key) {
    write_common(source);
    frame_source_define(source, "OWN_DEPTH", &key->own_depth);
    fprintf(source->file, "#define HAS_OWN_DEPTH %u\n", key->own_depth != 0);
    frame_source_define(source, "TEXGENS", &key->texgen_count);
    fprintf(source->file, "#define COORD_SLOTS %u\n",
            source->general ? 8 : MAX(key->texgen_count, 1));
}

static void write_vertex(FrameSource *source, const void *words) {
    const Key *key = words;
    write_constants(source, key);
    write_inputs(source);
    frame_source_define(source, "SHAPE", &key->shape);
    frame_source_define(source, "NORMALS", &key->normals);
    frame_source_define(source, "COLORS", &key->colors);
    frame_source_define(source, "HAS_COORDS", &key->coords);
    frame_source_define(source, "DUAL_TEXTURE", &key->dual_texture);
    fputs("#define RUN_STAGES", source->file);
    frame_source_repeat(source, &key->channel_count, key->channels, sizeof(Channel),
                        (const FrameStatement[]){{"light_channel($i, $0, $1);", NULL}, {0}});
    frame_source_repeat(source, &key->texgen_count, key->texgens, sizeof(Texgen),
                        (const FrameStatement[]){{"generate_coord($i, $0, $1);", NULL}, {0}});
    fprintf(source->file, "\n%s", gx_glsl_transform);
}

static void write_fragment(FrameSource *source, const void *words) {
    static const FrameStatement indirect[] = {{"look_up_offset(map$t, $i, $0, $2);", "$1"}, {0}};
    static const FrameStatement stage[] = {
        {"offset_coord($0, $6);", NULL},
        {"look_up_texel(map$t, $0, $2, $4);", "$1"},
        {"combine($0, $3, $4, $5);", NULL},
        {0},
    };
    const Key *key = words;
    write_constants(source, key);
    fprintf(source->file, "#define EARLY_DEPTH %u\n#define WRITES_DEPTH %u\n", key->early_depth,
            key->own_depth || (key->depth_texture && !key->early_depth));
    frame_source_define(source, "ALPHA_TEST", &key->alpha_test);
    frame_source_define(source, "DEPTH_TEXTURE", &key->depth_texture);
    frame_source_define(source, "FOG", &key->fog);
    frame_source_define(source, "FOG_RANGE", &key->fog_range);
    frame_source_define(source, "SIX_BITS", &key->six_bits);
    frame_source_define(source, "PREMULTIPLY", &key->premultiply);
    frame_source_define(source, "BLEND", &key->blend);
    frame_source_define(source, "REPLACE_ALPHA", &key->constant_alpha);
    frame_source_define(source, "SWAP_TABLES", &key->swaps);
    fputs("#define RUN_STAGES", source->file);
    frame_source_repeat(source, &key->indirect_count, key->indirects, sizeof(Lookup), indirect);
    frame_source_repeat(source, &key->stage_count, key->stages, sizeof(Stage), stage);
    fprintf(source->file, "\n%s", gx_glsl_tev);
}

static FrameShader *find(Gx *gx, const FrameProgram *program, const FrameLayout *layout,
                         const void *key, size_t size) {
    FrameShaders *shaders = &gx->recorder->shaders;
    size_t known = shaders->by_key.count;
    FrameShader *shader = frame_shaders_find(shaders, program, layout, key, size);
    gx_may_record(gx, (shaders->by_key.count - known) * SHADER_COST);
    return shader;
}

static const FrameProgram pipeline = {write_vertex, write_fragment};

FrameShader *gx_shader(Gx *gx, const GxVertexLoader *loader, unsigned shape, unsigned *maps) {
    const GxVertexInputs *inputs = &loader->inputs;
    Key key = {shape, inputs->normals, inputs->colors, .coords = inputs->coords};
    key_transform(gx->registers.xf, &key);
    key_stages(gx, &key);
    key_output(gx, &key);
    *maps = key.maps;
    FrameLayout layout = loader->layout;
    if (shape != SHAPE_TRIANGLE)
        frame_layout_add(&layout, INPUT_FAR_END, FRAME_FORMAT_FLOAT4);
    return find(gx, &pipeline, &layout, &key,
                offsetof(Key, stages) + key.stage_count * sizeof(Stage));
}

static void write_tool_vertex(FrameSource *source, const void *tool) {
    (void)tool;
    write_common(source);
    write_inputs(source);
    fputs(gx_glsl_tool, source->file);
}

static void write_tool_fragment(FrameSource *source, const void *words) {
    static const char *const bodies[] = {
        [GX_TOOL_FILL] = gx_glsl_fill,       [GX_TOOL_COPY] = gx_glsl_copy,
        [GX_TOOL_GATHER] = gx_glsl_gather,   [GX_TOOL_PALETTE] = gx_glsl_palette,
        [GX_TOOL_REGROUP] = gx_glsl_regroup, [GX_TOOL_SCAN_OUT] = gx_glsl_scan_out,
    };
    const GxTool *tool = words;
    write_common(source);
    frame_source_define(source, "VARIANT", &tool->variant);
    fputs(bodies[tool->kind], source->file);
}

FrameShader *gx_tool_shader(Gx *gx, GxTool tool) {
    static const FrameProgram program = {write_tool_vertex, write_tool_fragment};
    FrameLayout layout = {0};
    frame_layout_add(&layout, INPUT_POSITION, FRAME_FORMAT_FLOAT3);
    frame_layout_add(&layout, INPUT_COLOR, FRAME_FORMAT_BYTE4);
    return find(gx, &program, &layout, &tool, sizeof tool);
}

void gx_shaders_announce(Gx *gx) {
    static const Key keys[] = {{.early_depth = 1}, {0}, {.depth_texture = 1}, {.own_depth = 1}};
    FrameRecorder *frames = &gx->recorder->frames;
    for (unsigned kind = 0; kind <= GX_TOOL_SCAN_OUT; kind++)
        frame_record_expect(frames, gx_tool_shader(gx, (GxTool){kind, 0}));
    for (unsigned i = 0; i < COUNT_OF(keys); i++)
        frame_record_expect(frames, find(gx, &pipeline, &(FrameLayout){0}, &keys[i], sizeof(Key)));
}
