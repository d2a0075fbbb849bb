/* The renderer that serves a guest which reads its picture back (see frame/history.h). It has a
 * Vulkan device of its own, which it starts at first use. */
#pragma once

#include "frame/history.h"

FrameReader *render_reader_create(void);
/* NULL is allowed. */
void render_reader_destroy(FrameReader *reader);
