#include "frame/rules.h"

#include <string.h>

static bool has_texture(const FrameDraw *draw, const char *name) {
    for (unsigned slot = 0; slot < FRAME_TEXTURES; slot++) {
        const FrameImage *texture = draw->material.textures[slot];
        if (texture && !strcmp(texture->name, name))
            return true;
    }
    return false;
}

static bool fits(const FrameRule *rule, const FrameDraw *draw, const uint32_t *traits) {
    for (unsigned i = 0; i < FRAME_TRAITS; i++)
        if (rule->asked >> i & 1 && (traits[i] < rule->least[i] || traits[i] > rule->most[i]))
            return false;
    return !*rule->texture || has_texture(draw, rule->texture);
}

FrameKind frame_rules_apply(const FrameRules *rules, const FrameDraw *draw) {
    const FrameState *state = &draw->material.state;
    const FrameImage *texture = NULL;
    for (unsigned slot = 0; slot < FRAME_TEXTURES && !texture; slot++)
        texture = draw->material.textures[slot];
    const uint32_t traits[FRAME_TRAITS] = {
        [FRAME_TRAIT_PERSPECTIVE] = draw->role != FRAME_ROLE_ORTHOGRAPHIC,
        [FRAME_TRAIT_DEPTH_TEST] = state->depth_compare != FRAME_COMPARE_ALWAYS,
        [FRAME_TRAIT_DEPTH_WRITE] = state->depth_write,
        [FRAME_TRAIT_BLEND] = state->blend != FRAME_BLEND_NONE,
        [FRAME_TRAIT_TRIANGLES] = draw->index_count / 3,
        [FRAME_TRAIT_TEXTURE_WIDTH] = texture ? texture->width : 0,
        [FRAME_TRAIT_TEXTURE_HEIGHT] = texture ? texture->height : 0,
        [FRAME_TRAIT_VIEWPORT_WIDTH] = (uint32_t)draw->view.width,
        [FRAME_TRAIT_VIEWPORT_HEIGHT] = (uint32_t)draw->view.height,
        [FRAME_TRAIT_TAG] = draw->marks.tag,
    };
    array_each(rule, &rules->list) {
        if (fits(rule, draw, traits))
            return rule->kind;
    }
    return FRAME_KIND_UNKNOWN;
}
