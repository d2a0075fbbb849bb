/* Everything that has a shape of its own. Models stand on the origin and face +z. */
#pragma once

#include "draw/view.h"

/* The first are the kinds of prop. */
typedef enum Model {
    MODEL_BODY = PROP_KIND_COUNT,
    MODEL_EAR,
    MODEL_ARM,
    MODEL_LEG,
    MODEL_GEM,
    MODEL_STAR,
    MODEL_EMPTY_STAR,
    MODEL_BLOB,
    MODEL_SPRING,
    MODEL_PAD,
    MODEL_HOOP,
    MODEL_TOWER,
    MODEL_LANTERN,
    MODEL_GIANT,
    MODEL_COUNT,
} Model;

void models_init(void);

/* Draws a model in its own material, or in the current one. */
void model_draw(Model model, const Mtx pose);
void model_draw_as_is(Model model, const Mtx pose);

/* Draws one of the rabbit's skins between two bones, in a material for skins. */
void model_draw_bent(Model model, const Mtx first, const Mtx second);
