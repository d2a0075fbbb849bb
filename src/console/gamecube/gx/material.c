/* Gathers the registers that a draw depends on into a FrameDraw. */
#include "console/gamecube/gx/notes.h"
#include "console/gamecube/gx/recorder.h"
#include "console/gamecube/gx/rigging.h"

#include <string.h>

enum { DRAW_COST = 4096 };

/* The parameter blocks, as shaders/transform.vert and shaders/tev.frag declare them. */

typedef struct VertexBlock {
    uint32_t ambient[2], material[2];
    float half_size[2]; /* Of a line or point, in clip space. */
    float viewport[2];
    struct {
        float scale[2];
        float step; /* Across a line or point. */
        float unused;
    } coords[8];
    GxDepthBlock depth;
    float last_normals[3][4];
} VertexBlock;

typedef struct PixelBlock {
    int32_t colors[2][4][4];
    struct {
        uint32_t size[2];
        uint32_t filter, lod;
    } maps[FRAME_TEXTURES];
    uint32_t indirect_matrices[3][4];
    uint32_t indirect_scales[2], alpha_test, constant_alpha;
    uint32_t fog[BP_FOG_COLOR + 1 - BP_FOG_RANGE], depth_bias;
} PixelBlock;

static FrameFactor blend_factor(unsigned code, FrameFactor other_color, bool has_alpha) {
    const FrameFactor factors[] = {
        FRAME_FACTOR_ZERO,
        FRAME_FACTOR_ONE,
        other_color,
        other_color + 1,
        FRAME_FACTOR_SOURCE_ALPHA,
        FRAME_FACTOR_INVERSE_SOURCE_ALPHA,
        has_alpha ? FRAME_FACTOR_TARGET_ALPHA : FRAME_FACTOR_ONE,
        has_alpha ? FRAME_FACTOR_INVERSE_TARGET_ALPHA : FRAME_FACTOR_ZERO,
    };
    return factors[code];
}

static void set_blend(FrameState *state, uint32_t blend, bool has_alpha, bool replace_alpha) {
    if (!field_get(blend, BLEND_ENABLE)) {
        if (gx_blends(blend)) {
            state->blend = FRAME_BLEND_LOGIC;
            state->logic = field_get(blend, BLEND_LOGIC);
        }
        return;
    }
    if (field_get(blend, BLEND_SUBTRACT)) {
        state->blend = FRAME_BLEND_SUBTRACT;
        state->source_factor = state->target_factor = FRAME_FACTOR_ONE;
    } else {
        state->blend = FRAME_BLEND_ADD;
        state->source_factor =
            blend_factor(field_get(blend, BLEND_SOURCE), FRAME_FACTOR_TARGET, has_alpha);
        state->target_factor =
            blend_factor(field_get(blend, BLEND_TARGET), FRAME_FACTOR_SOURCE, has_alpha);
    }
    state->source_alpha_factor = replace_alpha ? FRAME_FACTOR_ONE : state->source_factor;
    state->target_alpha_factor = replace_alpha ? FRAME_FACTOR_ZERO : state->target_factor;
    if (gx_premultiplies(blend))
        state->source_factor = FRAME_FACTOR_ONE;
}

FrameState gx_pixel_state(const Gx *gx, uint32_t depth, uint32_t blend, uint32_t constant_alpha) {
    bool has_alpha = gx_bp(gx, BP_PIXEL, PIXEL_FORMAT) == PIXEL_RGBA6;
    FrameState state = {
        .keep_color = !field_get(blend, BLEND_WRITE_COLOR),
        .keep_alpha = !field_get(blend, BLEND_WRITE_ALPHA) || !has_alpha,
        .traits = gx_bp(gx, BP_MODE, MODE_MULTISAMPLE) ? FRAME_MULTISAMPLED : 0,
    };
    if (field_get(depth, DEPTH_TEST)) {
        /* The same order as FrameCompare's, but with "always" last. */
        state.depth_compare = (field_get(depth, DEPTH_COMPARE) + 1) % 8;
        state.depth_write = field_get(depth, DEPTH_WRITE);
    }
    set_blend(&state, blend, has_alpha, field_get(constant_alpha, CONSTANT_ALPHA_ENABLE));
    return state;
}

static void set_block(GxRecorder *recorder, unsigned slot, const void *data, size_t size) {
    recorder->draw.material.blocks[slot] = frame_record_block(&recorder->frames, slot, data, size);
}

static void set_vertex_block(Gx *gx, unsigned shape, unsigned normals) {
    static const float steps[8] = {0, 1.0F / 16, 1.0F / 8, 1.0F / 4, 1.0F / 2, 1, 1, 1};
    const uint32_t *xf = gx->registers.xf;
    const FrameView *view = &gx->recorder->draw.view;
    VertexBlock block = {
        .ambient = {xf[XF_AMBIENT], xf[XF_AMBIENT + 1]},
        .material = {xf[XF_MATERIAL], xf[XF_MATERIAL + 1]},
        .viewport = {view->width, view->height},
        .depth = gx_depth_prepare(gx, view),
    };
    gx_normals_prepare(gx, normals, block.last_normals);
    bool line = shape == SHAPE_LINE;
    float size = (float)gx_bp(gx, BP_LINE_POINT, line ? LINE_WIDTH : POINT_SIZE) / 6;
    block.half_size[0] = size / view->width;
    block.half_size[1] = size / view->height;
    for (unsigned i = 0; i < MIN(field_get(xf[XF_TEXGENS], TEXGENS_COUNT), 8); i++) {
        unsigned sizes = BP_COORD_SIZE + 2 * i;
        block.coords[i].scale[0] = gx_bp(gx, sizes, COORD_LAST) + 1;
        block.coords[i].scale[1] = gx_bp(gx, sizes + 1, COORD_LAST) + 1;
        if (gx_bp(gx, sizes, line ? COORD_LINE_STEP : COORD_POINT_STEP))
            block.coords[i].step =
                steps[gx_bp(gx, BP_LINE_POINT, line ? LINE_COORD_STEP : POINT_COORD_STEP)];
    }
    set_block(gx->recorder, BLOCK_VERTEX, &block, sizeof block);
}

static void set_pixel_block(Gx *gx) {
    const uint32_t *bp = gx->registers.bp;
    PixelBlock block = {
        .indirect_scales = {bp[BP_INDIRECT_SCALE], bp[BP_INDIRECT_SCALE + 1]},
        .alpha_test = bp[BP_ALPHA_TEST],
        .constant_alpha = bp[BP_CONSTANT_ALPHA],
        .depth_bias = bp[BP_DEPTH_TEXTURE_BIAS],
    };
    for (unsigned i = 0; i < 8; i++) {
        const uint32_t *pair = &gx->registers.tev_colors[i / 4][i % 4 * 2];
        int32_t *color = block.colors[i / 4][i % 4];
        color[0] = field_get_signed(pair[0], TEV_COLOR_LOW);
        color[1] = field_get_signed(pair[1], TEV_COLOR_HIGH);
        color[2] = field_get_signed(pair[1], TEV_COLOR_LOW);
        color[3] = field_get_signed(pair[0], TEV_COLOR_HIGH);
    }
    for (unsigned map = 0; map < FRAME_TEXTURES; map++) {
        const FrameImage *image = gx->recorder->draw.material.textures[map];
        block.maps[map].size[0] = block.maps[map].size[1] = 1;
        if (!image)
            continue;
        block.maps[map].size[0] = image->width;
        block.maps[map].size[1] = image->height;
        block.maps[map].filter = bp[gx_map_register(map, MAP_FILTER)];
        uint32_t lod = bp[gx_map_register(map, MAP_LOD)], last = 16 * (image->levels - 1);
        block.maps[map].lod = field_set(lod, LOD_MAX, MIN(field_get(lod, LOD_MAX), last));
    }
    for (unsigned i = 0; i < 3; i++)
        memcpy(block.indirect_matrices[i], bp + BP_INDIRECT_MATRIX + 3 * i, 3 * sizeof *bp);
    memcpy(block.fog, bp + BP_FOG_RANGE, sizeof block.fog);
    set_block(gx->recorder, BLOCK_PIXEL, &block, sizeof block);
}

/* Returns whether a draw in this state can show. */
static bool set_state(Gx *gx, const GxVertexLoader *loader, unsigned shape) {
    const uint32_t *bp = gx->registers.bp;
    FrameDraw *draw = &gx->recorder->draw;
    unsigned cull = shape == SHAPE_TRIANGLE ? gx_bp(gx, BP_MODE, MODE_CULL) : 0, maps;
    if (!loader->inputs.position || !gx_view(gx, &draw->view))
        return false;
    draw->role =
        gx->registers.xf[XF_ORTHOGRAPHIC] & 1 ? FRAME_ROLE_ORTHOGRAPHIC : FRAME_ROLE_PERSPECTIVE;
    draw->material.state = gx_pixel_state(gx, bp[BP_DEPTH], bp[BP_BLEND], bp[BP_CONSTANT_ALPHA]);
    /* Triangles that are all culled are kept too, as a frozen depth may be theirs. */
    static const uint8_t culls[] = {[CULL_BACK] = FRAME_CULL_ANTICLOCKWISE,
                                    [CULL_FRONT] = FRAME_CULL_CLOCKWISE,
                                    [CULL_ALL] = FRAME_CULL_ALL};
    draw->material.state.cull = culls[cull];
    draw->material.state.traits |= gx_blends(bp[BP_BLEND]) ? FRAME_CAN_BLEND_ITSELF : 0;
    draw->material.shader = gx_shader(gx, loader, shape, &maps);
    for (unsigned map = 0; map < FRAME_TEXTURES; map++)
        draw->material.textures[map] = maps >> map & 1 ? gx_texture(gx, map) : NULL;
    gx_describe_draw(gx, draw);
    set_vertex_block(gx, shape, loader->inputs.normals);
    set_pixel_block(gx);
    return true;
}

static const GxVertexLoader *find_loader(Gx *gx, unsigned format) {
    GxRecorder *recorder = gx->recorder;
    if (gx->changed & GX_CHANGED_FORMATS)
        recorder->loaders_known = 0;
    if (gx->changed & (GX_CHANGED_FORMATS | GX_CHANGED_ARRAYS))
        recorder->loaders_bound = 0;
    if (!(recorder->loaders_known >> format & 1))
        gx_vertex_loader_build(gx, format, &recorder->loaders[format]);
    if (!(recorder->loaders_bound >> format & 1))
        gx_vertex_loader_bind(gx, &recorder->loaders[format]);
    recorder->loaders_known |= 1U << format;
    recorder->loaders_bound |= 1U << format;
    return &recorder->loaders[format];
}

void gx_prepare_draw(Gx *gx, unsigned format, unsigned shape) {
    GxRecorder *recorder = gx->recorder;
    if (!gx_may_record(gx, DRAW_COST)) {
        recorder->visible = false;
        return;
    }
    const GxVertexLoader *loader = find_loader(gx, format);
    if (gx->changed & GX_CHANGED_STATE || shape != recorder->shape ||
        memcmp(&loader->inputs, &recorder->inputs, sizeof loader->inputs) != 0)
        recorder->visible = set_state(gx, loader, shape);
    gx_matrices_prepare(gx);
    if (gx->changed & GX_CHANGED_LIGHTS)
        set_block(recorder, BLOCK_LIGHTS, gx->registers.xf + XF_POST_MATRICES,
                  (XF_LIGHTS_END - XF_POST_MATRICES) * sizeof(uint32_t));
    recorder->format = format;
    recorder->shape = shape;
    recorder->inputs = loader->inputs;
    recorder->draw.note = recorder->visible && frame_notes_wanted() ? gx_note_draw(gx) : 0;
    gx->changed = 0;
    if (recorder->visible)
        frame_record_draw(&recorder->frames, recorder->color, recorder->depth, &recorder->draw);
}
