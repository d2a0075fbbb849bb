/* GX's state in words, for captures. Each returns a FrameDraw.note. */
#pragma once

#include "console/gamecube/gx/gx.h"

/* Of the draw that the recorder has prepared, and of the copy that BP_COPY describes. */
uint32_t gx_note_draw(Gx *gx);
uint32_t gx_note_copy(Gx *gx);
