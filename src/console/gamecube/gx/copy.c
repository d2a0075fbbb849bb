/* Copies from the EFB to a texture or to the display's buffer (XFB), and the clear that follows. */
#include "base/log.h"
#include "console/gamecube/gx/recorder.h"

enum { XFB_MAX_LINES = 1024, SCALE_ONE = 256 };

/* As shaders/copy.frag declares it. */
typedef struct CopyBlock {
    FrameRect source;
    uint32_t weights[3]; /* Of the line above, this one and the one below, in 64ths. */
    float line_step;     /* EFB lines to each line of the copy. */
} CopyBlock;

typedef struct Plan {
    CopyBlock block;
    GxCopy copy;
} Plan;

/* The texture format that has the same tiles. */
static GxTextureFormat tiled_like(uint32_t format) {
    return format <= COPY_RGBA8 ? format : format < COPY_RG8 ? GX_TEXTURE_I8 : GX_TEXTURE_IA8;
}

static void plan_display_copy(const Gx *gx, Plan *plan) {
    uint32_t scale = MAX(gx_bp(gx, BP_COPY_SCALE, COPY_SCALE), 1);
    bool is_step = gx_bp(gx, BP_COPY, COPY_SCALE_IS_STEP);
    uint32_t lines = is_step ? SCALE_ONE : scale, per = is_step ? scale : SCALE_ONE;
    plan->block.line_step = (float)per / (float)lines;
    plan->copy.height = MIN(1 + (plan->copy.height - 1) * lines / per, (uint32_t)XFB_MAX_LINES);
    plan->copy.area.row_size = plan->copy.width * GX_XFB_PIXEL_SIZE;
    plan->copy.area.rows = plan->copy.height;
}

static void plan_texture_copy(const Gx *gx, Plan *plan) {
    uint32_t halve = gx_bp(gx, BP_COPY, COPY_HALVE);
    plan->copy.width = frame_level_size(plan->copy.width, halve);
    plan->copy.height = frame_level_size(plan->copy.height, halve);
    GxTextureFormat tiles = plan->copy.format =
        tiled_like(gx_bp(gx, BP_COPY, COPY_FORMAT_HIGH) << 3 | gx_bp(gx, BP_COPY, COPY_FORMAT_LOW));
    plan->copy.area.row_size = gx_texture_size(tiles, plan->copy.width, 1);
    plan->copy.area.rows = (plan->copy.height - 1) / gx_texture_tile(tiles).height + 1;
}

static Plan plan_copy(const Gx *gx) {
    const uint32_t *bp = gx->registers.bp;
    Plan plan = {
        .copy.width = gx_bp(gx, BP_COPY_LAST, PAIR_LOW) + 1,
        .copy.height = gx_bp(gx, BP_COPY_LAST, PAIR_HIGH) + 1,
        .copy.area.address = gx_line_address(gx, bp[BP_COPY_ADDRESS]),
        .copy.area.stride = gx_bp(gx, BP_COPY_STRIDE, COPY_STRIDE) * GX_LINE,
        .copy.to_display = gx_bp(gx, BP_COPY, COPY_TO_DISPLAY),
    };
    plan.block = (CopyBlock){
        .source = {gx_bp(gx, BP_COPY_CORNER, PAIR_LOW), gx_bp(gx, BP_COPY_CORNER, PAIR_HIGH),
                   plan.copy.width, plan.copy.height},
        .line_step = 1,
    };
    /* Seven weights: two samples of the line above, three of this one, two of the one below. */
    static const uint8_t line_of_weight[] = {0, 0, 1, 1, 1, 2, 2};
    for (unsigned i = 0; i < COUNT_OF(line_of_weight); i++)
        plan.block.weights[line_of_weight[i]] +=
            gx_bp(gx, BP_COPY_FILTER + i / 4, gx_nth(FILTER_WEIGHT, i % 4));
    (plan.copy.to_display ? plan_display_copy : plan_texture_copy)(gx, &plan);
    return plan;
}

/* Whether a copy leaves colours as they are, but for its filter. */
static bool only_moves(const CopyBlock *block, uint32_t variant) {
    FrameRect source = block->source;
    return field_get(variant, COPY_TO_DISPLAY) && field_get(variant, COPY_STEPS_BY_ONE) &&
           field_get(variant, COPY_PIXEL_FORMAT) == PIXEL_RGB8 && !field_get(variant, COPY_GAMMA) &&
           block->weights[0] + block->weights[1] + block->weights[2] == 64 &&
           source.x + source.width <= GX_EFB_WIDTH && source.y + source.height <= GX_EFB_HEIGHT;
}

static void record_copy(Gx *gx, const Plan *plan, GxCopy *copy) {
    GxRecorder *recorder = gx->recorder;
    if (!copy->image) {
        gx_may_record(gx, (size_t)4 * copy->width * copy->height);
        copy->image = frame_image_create(FRAME_IMAGE_COLOR, copy->width, copy->height, 1);
    }
    unsigned format = gx_bp(gx, BP_PIXEL, PIXEL_FORMAT);
    uint32_t variant = field_set(gx->registers.bp[BP_COPY], COPY_CLEAR, 0);
    variant = field_set(variant, COPY_PIXEL_FORMAT, format);
    variant =
        field_set(variant, COPY_MIXES_LINES, plan->block.weights[0] || plan->block.weights[2]);
    variant = field_set(variant, COPY_STEPS_BY_ONE, plan->block.line_step == 1);
    Frame *frame = recorder->frames.frame;
    size_t index = frame->draws.count;
    gx_record_tool(gx, (GxTool){GX_TOOL_COPY, variant}, copy->image,
                   format == PIXEL_DEPTH ? recorder->depth : recorder->color, NULL,
                   (Bytes){(const uint8_t *)&plan->block, sizeof plan->block});
    if (index < frame->draws.count && only_moves(&plan->block, variant)) {
        frame->draws.items[index].moved = plan->block.source;
        frame->draws.items[index].deflickers = field_get(variant, COPY_MIXES_LINES);
    }
    gx_textures_invalidate(gx);
    gx->changed |= GX_CHANGED_ARRAYS;
}

/* A clear heeds the write masks, but no test and no blending. */
static void record_clear(Gx *gx, FrameRect area) {
    const uint32_t *bp = gx->registers.bp;
    uint32_t masks = field_mask(BLEND_WRITE_COLOR) | field_mask(BLEND_WRITE_ALPHA);
    FrameState state = gx_pixel_state(gx, 0, bp[BP_BLEND] & masks, 0);
    state.depth_write = gx_bp(gx, BP_DEPTH, DEPTH_WRITE);
    state.keep_alpha = !gx_bp(gx, BP_BLEND, BLEND_WRITE_ALPHA);
    gx_record_fill(gx, area, bp[BP_CLEAR_AR] << 16 | (bp[BP_CLEAR_GB] & 0xFFFF), bp[BP_CLEAR_DEPTH],
                   state);
}

void gx_copy(Gx *gx) {
    Plan plan = plan_copy(gx);
    GxCopyArea area = plan.copy.area;
    if (plan.copy.to_display) {
        FrameRect source = plan.block.source;
        uint16_t *shown = gx->registers.shown;
        shown[0] = MIN(MAX(shown[0], source.x + source.width), GX_EFB_WIDTH);
        shown[1] = MIN(MAX(shown[1], source.y + source.height), GX_EFB_HEIGHT);
    }
    if (!machine_ram(gx->machine, area.address, gx_area_size(area))) {
        log_guest("GX was told to copy its picture to 0x%08X, outside RAM", area.address);
    } else if (gx_may_fetch(gx, area.rows * area.row_size)) {
        GxCopy *copy = gx_copies_add(gx, &plan.copy);
        if (gx->recorder)
            record_copy(gx, &plan, copy);
    }
    if (gx->recorder && gx_bp(gx, BP_COPY, COPY_CLEAR))
        record_clear(gx, plan.block.source);
}
