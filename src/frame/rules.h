/* A port's own word on what its draws are. */
#pragma once

#include "frame/frame.h"

/* What a rule can ask of a draw, each as a number. */
typedef enum FrameTrait {
    FRAME_TRAIT_PERSPECTIVE,
    FRAME_TRAIT_DEPTH_TEST,
    FRAME_TRAIT_DEPTH_WRITE,
    FRAME_TRAIT_BLEND,
    FRAME_TRAIT_TRIANGLES,
    FRAME_TRAIT_TEXTURE_WIDTH, /* Of its first texture; 0 if it has none. */
    FRAME_TRAIT_TEXTURE_HEIGHT,
    FRAME_TRAIT_VIEWPORT_WIDTH,
    FRAME_TRAIT_VIEWPORT_HEIGHT,
    FRAME_TRAIT_TAG,
    FRAME_TRAITS
} FrameTrait;

typedef struct FrameRule {
    FrameKind kind;
    uint32_t asked; /* A bit for each trait that must lie in its range. */
    uint32_t least[FRAME_TRAITS], most[FRAME_TRAITS];
    char texture[FRAME_NAME_SIZE]; /* The name of one of its textures; empty for any. */
} FrameRule;

typedef struct FrameRules {
    ARRAY(FrameRule) list;
    bool ignores_marks;
} FrameRules;

/* The kind of the first rule that fits, or FRAME_KIND_UNKNOWN. */
FrameKind frame_rules_apply(const FrameRules *rules, const FrameDraw *draw);
