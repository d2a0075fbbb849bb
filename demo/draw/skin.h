/* The palettes of matrices that skins are drawn with. */
#pragma once

#include <dolphin/mtx.h>

/* GX must have finished with the last frame's palettes. */
void skin_begin_frame(void);

/* The skin that is drawn next bends between these two poses. */
void skin_place(const Mtx first, const Mtx second);
