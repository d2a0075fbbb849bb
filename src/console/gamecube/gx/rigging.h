/* What other views need to know of a draw. */
#pragma once

#include "console/gamecube/gx/device.h"

/* Sets the rigging, and the samplers of the textures that the draw already has. */
void gx_describe_draw(const Gx *gx, FrameDraw *draw);

/* Takes a write that its mask undoes as a mark, as sdk/include/ferry/marks.h makes them. */
void gx_mark(Gx *gx, uint32_t word);
