#include "capture/fields.h"

#include "frame/frame.h"

#define MEMBER(type, member, kind, most)                                                           \
    {#member, offsetof(type, member), sizeof(((type *)0)->member), CAPTURE_##kind, most}
#define DRAW(member, kind, most) MEMBER(FrameDraw, member, kind, most)
#define STATE(member, most) DRAW(material.state.member, BYTES, most)

static const CaptureField draw_fields[] = {
    DRAW(material.blocks, WORDS, 0),
    STATE(cull, FRAME_CULL_ALL),
    STATE(depth_compare, FRAME_COMPARE_GREATER_EQUAL),
    STATE(depth_write, true),
    STATE(keep_color, true),
    STATE(keep_alpha, true),
    STATE(blend, FRAME_BLEND_LOGIC),
    STATE(source_factor, FRAME_FACTOR_INVERSE_TARGET_ALPHA),
    STATE(target_factor, FRAME_FACTOR_INVERSE_TARGET_ALPHA),
    STATE(source_alpha_factor, FRAME_FACTOR_INVERSE_TARGET_ALPHA),
    STATE(target_alpha_factor, FRAME_FACTOR_INVERSE_TARGET_ALPHA),
    STATE(logic, 15),
    STATE(traits, FRAME_CAN_BLEND_ITSELF | FRAME_MULTISAMPLED),
    DRAW(material.samplers, BYTES, FRAME_SAMPLERS - 1),
    DRAW(view.projection, FLOATS, 0),
    DRAW(view.x, FLOATS, CAPTURE_FARTHEST),
    DRAW(view.y, FLOATS, CAPTURE_FARTHEST),
    DRAW(view.width, FLOATS, 2 * CAPTURE_FARTHEST),
    DRAW(view.height, FLOATS, 2 * CAPTURE_FARTHEST),
    DRAW(view.far_depth, FLOATS, 1),
    DRAW(view.near_depth, FLOATS, 1),
    DRAW(view.scissor, WORDS, CAPTURE_FARTHEST),
    DRAW(rigging.matrix_block, BYTES, FRAME_BLOCKS - 1),
    DRAW(rigging.light_block, BYTES, FRAME_BLOCKS - 1),
    DRAW(rigging.lights, BYTES, 0),
    DRAW(rigging.screen_textures, BYTES, 0),
    DRAW(rigging.light_offset, BYTES, 0),
    DRAW(rigging.light_stride, BYTES, 0),
    DRAW(role, WORDS, FRAME_ROLE_PROJECTED),
    DRAW(marks.kind, WORDS, FRAME_KINDS - 1),
    DRAW(marks.tag, WORDS, 0),
    DRAW(index_count, WORDS, 0),
    DRAW(vertex_count, WORDS, 0),
    {0},
};

static const CaptureField layout_fields[] = {
    MEMBER(FrameLayout, stride, BYTES, 0),
    MEMBER(FrameLayout, attributes, BYTES, 0),
    {0},
};

static const CaptureField facts_fields[] = {
    MEMBER(FrameFacts, flags, WORDS, 0),
    MEMBER(FrameFacts, camera, FLOATS, 0),
    MEMBER(FrameFacts, player, FLOATS, 0),
    MEMBER(FrameFacts, up, FLOATS, 0),
    MEMBER(FrameFacts, forward, FLOATS, 0),
    MEMBER(FrameFacts, pointer_depth, FLOATS, 0),
    {0},
};

const CaptureField *const capture_tables[CAPTURE_TABLES] = {facts_fields, layout_fields,
                                                            draw_fields};
