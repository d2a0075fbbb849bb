/* JPA, JSystem's particles, in a JPC file: emitters made of blocks, and the textures that they
 * share. Version 1 is The Wind Waker's, and version 2 that of the later games. */
#include "formats/textures/texture.h"

enum { ALIGNMENT = 32, SCROLLS = 1 << 24 };

#define BLENDING "u16 blend; u8 alpha_test alpha_references[2] depth texture_flags"
#define FADES "f32 fade_in fade_out start_time end_time; u8 cycle; pad 3"

static const struct {
    const char *kind, *fields[2];
} blocks[] = {
    {"BEM1",
     {"u32 flags; f32 volume_sweep volume_least; u16 volume_size divisions; f32 rate rate_random;"
      "u8 rate_step spare; s16 last_frame first_frame life; f32 life_random speed_outward "
      "speed_axial speed_random speed_directed speed_ratio spread drag drag_random moment "
      "moment_random acceleration acceleration_random scale[3] position[3] direction[3];"
      "s16 rotation[3]; pad 2",
      "u32 flags user; f32 scale[3] position[3] direction[3] speed_outward speed_axial "
      "speed_random speed_directed spread speed_ratio rate rate_random life_random volume_sweep "
      "volume_least drag moment; s16 rotation[3] last_frame first_frame life;"
      "u16 volume_size divisions; u8 rate_step; pad 3"}},
    {"ESP1",
     {"u32 flags spare; f32 alpha_times[2] alphas[3] alpha_wave[3] alpha_wave_random "
      "scale_times[2] scales_x[2] scales_y[2] scale_random; s16 scale_cycles[2];"
      "f32 angle spin angle_random spin_random spin_direction",
      "u32 flags; f32 scale_times[2] scales_x[2] scales_y[2] scale_random; s16 scale_cycles[2];"
      "f32 alpha_times[2] alphas[3] alpha_wave[3] angle angle_random spin spin_random "
      "spin_direction"}},
    {"ETX1",
     {"u32 flags; f32 matrix[6]; s8 exponent; pad 3; u8 indirect_texture sub_texture "
      "second_texture; pad 1",
      "u32 flags; f32 matrix[6]; s8 exponent indirect_texture second_texture; pad 1"}},
    {"SSP1",
     {"u32 flags; f32 position_random speed speed_random inherited_speed gravity timing;"
      "s16 life rate; u8 step; pad 3; f32 scale[2] spin inherited_scale inherited_alpha "
      "inherited_color; u8 primary[4] environment[4] texture; pad 3",
      "u32 flags; f32 position_random speed speed_random inherited_speed gravity scale[2] "
      "inherited_scale inherited_alpha inherited_color; u8 primary[4] environment[4]; f32 timing;"
      "s16 life rate; u8 step texture; s16 spin"}},
    {"FLD1",
     {"u32 flags; f32 strength strength_random reach position[3] direction[3] parameters[3];" FADES,
      "u32 flags; f32 position[3] direction[3] parameters[3];" FADES}},
};

static bool is_old(const Layout *layout) {
    return layout_is(layout, "/version", "1-00");
}

static void walk_color_keys(Layout *layout, const char *key, LayoutSlot offset, size_t start,
                            size_t count) {
    if (count && layout_has(layout, key, offset.value)) {
        layout_follow(layout, offset, (int64_t)start, 4);
        layout_records(layout, key, "u16 frame; u8 color[4]", count);
    }
}

static void walk_shape(Layout *layout, size_t start) {
    layout_fields(layout, "u32 flags");
    LayoutSlot primary = layout_slot(layout, 2), environment = layout_slot(layout, 2);
    layout_fields(layout, is_old(layout) ? "f32 size[2]; s16 loop_offset;" BLENDING
                                         : "f32 size[2];" BLENDING);
    size_t textures = layout_count(layout, "texture_keys", 1);
    layout_fields(layout, "u8 texture color_flags");
    size_t primaries = layout_count(layout, "primary_keys", 1);
    size_t environments = layout_count(layout, "environment_keys", 1);
    layout_fields(layout, "s16 last_color_frame; u8 primary[4] environment[4]");
    if (is_old(layout))
        layout_fields(layout,
                      "f32 tiling[2] offset[2] scale[2] offset_step[2] scale_step[2] angle_step");
    else
        layout_fields(layout, "u8 random_start loop_masks[2]; pad 3");
    if (!is_old(layout) && layout_int(layout, "flags") & SCROLLS)
        layout_fields(layout,
                      "f32 offset[2] scale[2] angle offset_step[2] scale_step[2] angle_step");
    layout_numbers(layout, "texture_keys", "u8", textures);
    walk_color_keys(layout, "primary_keys", primary, start, primaries);
    walk_color_keys(layout, "environment_keys", environment, start, environments);
}

static void walk_keys(Layout *layout) {
    layout_fields(layout, is_old(layout) ? "u8 target; pad 3" : "u8 target");
    size_t count = layout_count(layout, "keys", 1);
    layout_fields(layout, is_old(layout) ? "u8 spare loops; pad 13" : "u8 spare loops");
    layout_records(layout, "keys", "f32 frame value slope_in slope_out", count);
}

static void walk_block(Layout *layout, size_t textures) {
    size_t start = layout->position, i = 0;
    layout_fields(layout, "tag kind");
    LayoutSlot size = layout_slot(layout, 4);
    layout_fields(layout, is_old(layout) ? "pad 4" : "");
    while (i < COUNT_OF(blocks) && !layout_is(layout, "kind", blocks[i].kind))
        i++;
    if (i < COUNT_OF(blocks))
        layout_fields(layout, blocks[i].fields[!is_old(layout)]);
    else if (layout_is(layout, "kind", "BSP1"))
        walk_shape(layout, start);
    else if (layout_is(layout, "kind", "KFA1"))
        walk_keys(layout);
    else if (layout_is(layout, "kind", "TDB1"))
        layout_numbers(layout, "textures", "u16", textures);
    else
        layout_unknown(layout, "data", layout_rest(layout, size, start), "one of its blocks");
    layout_finish(layout, size, start, is_old(layout) ? ALIGNMENT : 4);
}

static void walk_emitter(Layout *layout) {
    layout_fields(layout, is_old(layout) ? "tag =JEFF =jpa1; u32 spare" : "u16 id");
    size_t count = layout_count(layout, "blocks", is_old(layout) ? 4 : 2);
    layout_fields(layout,
                  is_old(layout)
                      ? "u32 size; u8 key_blocks field_blocks textures; pad 1; u16 id; pad 6"
                      : "u8 field_blocks key_blocks textures spare");
    size_t textures = layout_int(layout, "textures");
    layout_each(layout, "blocks", count, i) walk_block(layout, textures);
}

static void walk(Layout *layout) {
    layout_fields(layout, "tag =JPAC version");
    if (!is_old(layout) && !layout_is(layout, "version", "2-10"))
        layout_fail(layout, ERROR_UNSUPPORTED, "its version is neither 1-00 nor 2-10");
    size_t emitters = layout_count(layout, "emitters", 2),
           count = layout_count(layout, "textures", 2);
    LayoutSlot textures = layout_slot(layout, 4);
    layout_fields(layout, is_old(layout) ? "pad 16" : "");
    layout_each(layout, "emitters", emitters, i) walk_emitter(layout);
    if (!is_old(layout))
        layout_follow(layout, textures, 0, ALIGNMENT);
    layout_each(layout, "textures", count, i) {
        size_t start = layout->position;
        layout_fields(layout, "tag =TEX1");
        LayoutSlot size = layout_slot(layout, 4);
        layout_fields(layout, "pad 4; char name[20]");
        bti_walk(layout);
        layout_finish(layout, size, start, ALIGNMENT);
    }
}

static bool read_textures(const Asset *asset, const AssetOptions *options, Textures *textures,
                          Error *error) {
    (void)options;
    json_t *tree = asset_tree(asset, error);
    bool done = tree;
    tree_each(bti, tree, "textures") done =
        done && bti_add(textures, tree_text(bti, "name"), bti, error);
    json_decref(tree);
    return done;
}

const AssetFormat asset_jpa = {"jpa",
                               "a JPC file of particles",
                               ".jpc",
                               "JPAC",
                               .layout = walk,
                               .cooks = true,
                               .has_json = true,
                               .read_textures = read_textures};
