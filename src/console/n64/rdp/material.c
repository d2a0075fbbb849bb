/* The registers as a batch: its targets, shader, fixed state and blocks. */
#include "console/n64/rdp/recorder.h"
#include "frame/flat.h"
#include "frame/matrix.h"
#include "frame/region.h"

#include <math.h>
#include <string.h>

enum { DRAW_COST = 1024, MATRIX_SIZE = sizeof(float[3][4]) };

/* As shaders/texture.glsl declares it. */
typedef struct PixelBlock {
    uint32_t primitive, environment, fog, blend;
    int32_t key_center[4], key_scale[4], key_width[4];
    int32_t convert[4];
    int32_t k4, k5, primitive_part, min_level;
    int32_t last_level, seed;
    float depth, unused;
    float fog_curve[2];
} PixelBlock;

static uint32_t setting(const Rdp *rdp, unsigned opcode, unsigned field) {
    return rdp_field(rdp->registers.set[opcode], field);
}

/* The key */

static uint64_t mask_of(unsigned field) {
    return rdp_put(field, UINT32_MAX);
}

/* Whether the blender's result has some of the target's colour in it. With no coverage kept, the
 * blending that only smooths edges is never done. */
static bool blends(const Rdp *rdp) {
    bool two = rdp_mode(rdp, OTHER_CYCLES) == CYCLES_TWO;
    unsigned last = two ? BLENDER_NEXT : 0;
    return rdp_mode(rdp, OTHER_CYCLES) <= CYCLES_TWO &&
           (rdp_mode(rdp, OTHER_P + last) == BLENDER_MEMORY ||
            (rdp_mode(rdp, OTHER_FORCE_BLEND) && rdp_mode(rdp, OTHER_M + last) == BLENDER_MEMORY) ||
            (two && (rdp_mode(rdp, OTHER_P) == BLENDER_MEMORY ||
                     rdp_mode(rdp, OTHER_M) == BLENDER_MEMORY)));
}

/* The modes that the shader reads, of those that matter now. */
static uint64_t key_modes(const Rdp *rdp, unsigned texels) {
    uint64_t kept = mask_of(OTHER_CYCLES);
    if (rdp_mode(rdp, OTHER_CYCLES) != CYCLES_FILL)
        kept |= mask_of(OTHER_ALPHA_TEST) | mask_of(OTHER_RANDOM_ALPHA);
    if (rdp_mode(rdp, OTHER_CYCLES) <= CYCLES_TWO) {
        kept |= mask_of(OTHER_KEY) | mask_of(OTHER_COLOR_DITHER) | mask_of(OTHER_ALPHA_DITHER) |
                mask_of(OTHER_BLENDER) | mask_of(OTHER_FORCE_BLEND) | mask_of(OTHER_ANTIALIAS) |
                mask_of(OTHER_ALPHA_IS_COVERAGE) | mask_of(OTHER_COVERAGE_TIMES_ALPHA) |
                mask_of(OTHER_DETAIL) | mask_of(OTHER_SHARPEN);
        kept |= texels ? mask_of(OTHER_FILTER) | mask_of(OTHER_AVERAGE) | mask_of(OTHER_RGB_0) : 0;
        kept |= texels > 1 ? mask_of(OTHER_RGB_1) | mask_of(OTHER_CONVERT_FIRST) : 0;
    }
    return rdp->registers.set[RDP_MODES] & kept;
}

static bool uses_depth(const Rdp *rdp) {
    return rdp_mode(rdp, OTHER_CYCLES) <= CYCLES_TWO &&
           (rdp_mode(rdp, OTHER_DEPTH_TEST) || rdp_mode(rdp, OTHER_DEPTH_WRITE));
}

static void set_trait(RdpKey *key, unsigned field, uint32_t value) {
    key->traits = field_set(key->traits, field, value);
}

static bool has_trait(const RdpKey *key, unsigned field) {
    return field_get(key->traits, field);
}

static bool chooses_levels(const Rdp *rdp) {
    return rdp_mode(rdp, OTHER_CYCLES) <= CYCLES_TWO && rdp_mode(rdp, OTHER_LEVELS);
}

static unsigned make_key(const Rdp *rdp, const RdpPrimitive *primitive, RdpKey *key) {
    const RdpTargets *targets = &rdp->recorder->targets;
    unsigned terms = rdp_key_combiner(rdp, key), texels = field_get(key->traits, TRAIT_TEXELS);
    uint64_t modes = key_modes(rdp, texels);
    key->modes[0] = modes;
    key->modes[1] = modes >> 32;
    bool depth = targets->depth && uses_depth(rdp), model = primitive->shape == RDP_MODEL;
    set_trait(key, TRAIT_SHAPE, primitive->shape);
    set_trait(key, TRAIT_BITS, field_get(targets->color->format, FIELD(0, 2)));
    set_trait(key, TRAIT_LEVELS,
              texels && chooses_levels(rdp) && (primitive->levels || rdp_mode(rdp, OTHER_DETAIL)));
    set_trait(key, TRAIT_BLENDS, blends(rdp));
    set_trait(key, TRAIT_AFFINE, model && primitive->affine);
    set_trait(key, TRAIT_DECAL,
              depth && rdp_mode(rdp, OTHER_DEPTH_TEST) &&
                  rdp_mode(rdp, OTHER_DEPTH_MODE) == DEPTH_DECAL);
    set_trait(key, TRAIT_FLAT_DEPTH,
              depth && model && (!primitive->has_depth || rdp_mode(rdp, OTHER_PRIMITIVE_DEPTH)));
    return terms;
}

/* A blended pixel is its own part, and in its alpha all that is not the target's part. A decal
 * tests the depth itself. */
static FrameState fixed_state(const Rdp *rdp, const RdpPrimitive *primitive, const RdpKey *key) {
    FrameState state = {.cull = primitive->cull};
    if (rdp->recorder->targets.depth && uses_depth(rdp) && !has_trait(key, TRAIT_DECAL)) {
        state.depth_compare =
            rdp_mode(rdp, OTHER_DEPTH_TEST) ? FRAME_COMPARE_GREATER : FRAME_COMPARE_ALWAYS;
        state.depth_write = rdp_mode(rdp, OTHER_DEPTH_WRITE);
    }
    if (has_trait(key, TRAIT_BLENDS)) {
        state.blend = FRAME_BLEND_ADD;
        state.traits = FRAME_CAN_BLEND_ITSELF;
        state.source_factor = state.source_alpha_factor = FRAME_FACTOR_ONE;
        state.target_factor = state.target_alpha_factor = FRAME_FACTOR_INVERSE_SOURCE_ALPHA;
    }
    return state;
}

/* The blocks */

static void put_key(const Rdp *rdp, PixelBlock *block) {
    static const uint16_t fields[3][4] = {
        {RDP_KEY_R, KEY_CENTER, KEY_SCALE, KEY_RED_WIDTH},
        {RDP_KEY_GB, KEY_GREEN_CENTER, KEY_GREEN_SCALE, KEY_GREEN_WIDTH},
        {RDP_KEY_GB, KEY_CENTER, KEY_SCALE, KEY_BLUE_WIDTH}};
    for (unsigned i = 0; i < 3; i++) {
        block->key_center[i] = setting(rdp, fields[i][0], fields[i][1]);
        block->key_scale[i] = setting(rdp, fields[i][0], fields[i][2]);
        block->key_width[i] = setting(rdp, fields[i][0], fields[i][3]);
    }
}

/* What the shader does not read is zero, so that changing it does not end a batch. */
static PixelBlock pixel_block(const Rdp *rdp, const RdpPrimitive *primitive, const RdpKey *key,
                              unsigned terms) {
    static const uint16_t convert[] = {CONVERT_K0, CONVERT_K1, CONVERT_K2, CONVERT_K3};
    const uint64_t *set = rdp->registers.set;
    PixelBlock block = {
        .primitive = terms & 1 << TERM_PRIMITIVE ? set[RDP_PRIMITIVE_COLOR] : 0,
        .environment = terms & 1 << TERM_ENVIRONMENT ? set[RDP_ENVIRONMENT_COLOR] : 0,
        .fog = set[RDP_FOG_COLOR],
        .blend = set[RDP_BLEND_COLOR],
        .k4 = setting(rdp, RDP_CONVERT, CONVERT_K4),
        .k5 = setting(rdp, RDP_CONVERT, CONVERT_K5),
        .primitive_part = setting(rdp, RDP_PRIMITIVE_COLOR, PRIMITIVE_LEVEL_PART),
        .min_level = setting(rdp, RDP_PRIMITIVE_COLOR, PRIMITIVE_MIN_LEVEL),
        .last_level = primitive->levels,
        .seed = rdp->recorder->seed,
    };
    put_key(rdp, &block);
    for (unsigned i = 0; i < COUNT_OF(convert); i++)
        block.convert[i] = 2 * rdp_field_signed(set[RDP_CONVERT], convert[i]) + 1;
    if (has_trait(key, TRAIT_FLAT_DEPTH))
        block.depth = rdp_stored_depth(rdp_flat_depth(rdp));
    return block;
}

/* Fog goes by z / w, which is a constant plus another over the distance. Other views work it out
 * for each pixel, as they see vertices that the game's own has behind it. */
static void bind_fog(Rdp *rdp, const RdpPrimitive *primitive, const RdpLens *given,
                     PixelBlock *block) {
    FrameLens lens = frame_lens(given->rows);
    float rows[3][4];
    frame_matrix_store(rows, 3, lens.to_camera);
    rdp->recorder->draw.material.blocks[RDP_BLOCK_FOG] =
        frame_record_block(&rdp->recorder->frames, RDP_BLOCK_FOG, rows, sizeof rows);
    block->fog_curve[0] = lens.depth[0] * (float)primitive->fog[0] + (float)primitive->fog[1];
    block->fog_curve[1] = lens.depth[1] * (float)primitive->fog[0];
}

static void bind_textures(Rdp *rdp, const RdpPrimitive *primitive, const RdpKey *key) {
    FrameMaterial *material = &rdp->recorder->draw.material;
    unsigned count = field_get(key->traits, TRAIT_TEXELS);
    if (has_trait(key, TRAIT_LEVELS))
        count = MIN(primitive->levels + 1U + rdp_mode(rdp, OTHER_DETAIL), (unsigned)RDP_TILES);
    /* With levels but only one of them, both texels are the first tile's. */
    unsigned step = !chooses_levels(rdp) || has_trait(key, TRAIT_LEVELS);
    if (count)
        rdp_bind_tiles(rdp, primitive->tile, step, count, has_trait(key, TRAIT_LEVELS), material);
    if (has_trait(key, TRAIT_DECAL))
        material->textures[RDP_DEPTH_TEXTURE] = rdp->recorder->targets.depth->image;
}

/* The batch */

/* Moves a view of the colour image to where that lies in its target. */
static bool place_view(const RdpTargets *targets, FrameView *view) {
    const FrameImage *image = targets->color->image;
    view->x += (float)targets->origin[0];
    view->y += (float)targets->origin[1];
    view->scissor.x += targets->origin[0];
    view->scissor.y += targets->origin[1];
    view->scissor = frame_rect_common(
        view->scissor, (FrameRect){0, 0, (int32_t)image->width, (int32_t)image->height});
    return view->scissor.width > 0 && view->scissor.height > 0;
}

static FrameRole flat_view(const Rdp *rdp, const RdpPrimitive *primitive, FrameView *view) {
    const FrameImage *image = rdp->recorder->targets.color->image;
    *view = frame_flat_view(image->width, image->height);
    view->scissor = rdp_scissor(rdp);
    if (primitive->shape == RDP_RECTANGLE || !primitive->has_depth)
        return FRAME_ROLE_ORTHOGRAPHIC;
    memcpy(view->projection, rdp_made_up_lens, sizeof view->projection);
    return FRAME_ROLE_PROJECTED;
}

/* Fills in recorder->draw, with the targets bound. */
static bool describe(Rdp *rdp, const RdpPrimitive *primitive, const RdpLens *lens, RdpKey *key) {
    RdpRecorder *recorder = rdp->recorder;
    FrameDraw *draw = &recorder->draw;
    *draw = (FrameDraw){.rigging.matrix_block = RDP_BLOCK_MATRICES};
    draw->role =
        lens ? rdp_lens_view(rdp, lens, &draw->view) : flat_view(rdp, primitive, &draw->view);
    if (!place_view(&recorder->targets, &draw->view))
        return false;
    unsigned terms = make_key(rdp, primitive, key);
    PixelBlock block = pixel_block(rdp, primitive, key, terms);
    if (draw->role == FRAME_ROLE_PERSPECTIVE && primitive->fog[0]) {
        set_trait(key, TRAIT_FOG, true);
        bind_fog(rdp, primitive, lens, &block);
    }
    bind_textures(rdp, primitive, key);
    draw->note = frame_notes_wanted() ? rdp_note(rdp, primitive, key) : 0;
    draw->material.shader = rdp_shader(rdp, key);
    draw->material.state = fixed_state(rdp, primitive, key);
    draw->material.blocks[RDP_BLOCK_MATRICES] = lens ? recorder->matrices.offset : 0;
    draw->material.blocks[RDP_BLOCK_PIXEL] =
        frame_record_block(&recorder->frames, RDP_BLOCK_PIXEL, &block, sizeof block);
    return true;
}

/* `cover` is NULL, or a box that the primitive fills. */
static void prepare(Rdp *rdp, const RdpPrimitive *primitive, const RdpLens *lens, int32_t rows,
                    const FrameRect *cover) {
    RdpRecorder *recorder = rdp->recorder;
    RdpTargets *targets = &recorder->targets;
    recorder->primitive = *primitive;
    recorder->batch = 0;
    if (rdp->changed & RDP_CHANGED_TEXELS)
        memset(recorder->decoded, 0, sizeof recorder->decoded);
    if (rows <= 0 || !rdp_may_record(rdp, DRAW_COST))
        return;
    if (!recorder->frames.frame->draws.count)
        recorder->seed = machine_now(rdp->host.machine);
    RdpKey key = {0};
    set_trait(&key, TRAIT_COVERS, cover && rdp_mode(rdp, OTHER_CYCLES) == CYCLES_FILL);
    if (!rdp_targets_bind(rdp, rows, uses_depth(rdp)) || !describe(rdp, primitive, lens, &key))
        return;
    if (cover) {
        FrameRect *box = &recorder->draw.view.scissor;
        *box = frame_rect_common(*box, (FrameRect){cover->x + targets->origin[0],
                                                   cover->y + targets->origin[1], cover->width,
                                                   cover->height});
        if (box->width <= 0 || box->height <= 0)
            return;
        if (!has_trait(&key, TRAIT_TEXELS) && !has_trait(&key, TRAIT_BLENDS))
            recorder->draw.role = FRAME_ROLE_CLEAR;
    }
    bool attached = targets->depth && !has_trait(&key, TRAIT_DECAL);
    frame_record_draw(&recorder->frames, targets->color->image,
                      attached ? targets->depth->image : NULL, &recorder->draw);
    recorder->batch = ++recorder->batches ? recorder->batches : ++recorder->batches;
    rdp->changed = cover ? RDP_CHANGED_STATE : 0;
}

static bool is_current(Rdp *rdp, const RdpPrimitive *primitive) {
    return !rdp->changed && !memcmp(primitive, &rdp->recorder->primitive, sizeof *primitive) &&
           rdp->recorder->batch && rdp_may_record(rdp, 0);
}

static int32_t rows_of(FrameRect box) {
    return box.width > 0 && box.height > 0 ? box.y + box.height : 0;
}

uint32_t rdp_begin_model(Rdp *rdp, const RdpPrimitive *primitive, const RdpLens *lens) {
    RdpRecorder *recorder = rdp->recorder;
    if (recorder->matrices.free < 3 && rdp_may_record(rdp, RDP_MATRICES * MATRIX_SIZE)) {
        recorder->matrices.offset =
            frame_record_open_block(&recorder->frames, RDP_MATRICES * MATRIX_SIZE);
        recorder->matrices.free = RDP_MATRICES;
        recorder->matrices.serial++;
        rdp->changed |= RDP_CHANGED_STATE;
    }
    if (is_current(rdp, primitive))
        return recorder->batch;
    /* Under a scissor box that was meant for a larger image, other data follows the viewport. */
    int32_t bottom = (int32_t)ceilf(lens->center[1] + fabsf(lens->scale[1]));
    int32_t rows = rows_of(rdp_lens_reach(rdp, lens));
    prepare(rdp, primitive, lens, MIN(rows, MAX(bottom, 1)), NULL);
    return recorder->batch;
}

uint32_t rdp_begin_flat(Rdp *rdp, const RdpPrimitive *primitive, float bottom) {
    int32_t rows = (int32_t)fminf(ceilf(fmaxf(bottom, 0)), (float)rows_of(rdp_scissor(rdp)));
    if (rows <= 0)
        return 0;
    if (!is_current(rdp, primitive) || (uint32_t)rows > rdp->recorder->targets.rows)
        prepare(rdp, primitive, NULL, rows, NULL);
    return rdp->recorder->batch;
}

uint32_t rdp_begin_cover(Rdp *rdp, const RdpPrimitive *primitive, FrameRect area) {
    prepare(rdp, primitive, NULL, rows_of(area), &area);
    return rdp->recorder->batch;
}

void rdp_place_matrix(Rdp *rdp, RdpMatrix *matrix) {
    RdpRecorder *recorder = rdp->recorder;
    if (matrix->block != recorder->matrices.serial)
        matrix->slot = RDP_MATRICES - recorder->matrices.free--;
    uint32_t offset = recorder->matrices.offset + matrix->slot * MATRIX_SIZE;
    memcpy(recorder->frames.frame->parameters.items + offset, matrix->rows, MATRIX_SIZE);
    frame_record_matrix(&recorder->frames, offset, matrix->mesh);
    matrix->block = recorder->matrices.serial;
    matrix->batch = recorder->batch;
}
