/* Makes a replacement texture from a pack's files. */
#pragma once

#include "base/error.h"
#include "frame/frame.h"
#include "packs/index.h"

/* With the mipmaps that the pack has or, if it has none and `needs_levels`, with computed ones.
 * A fault is left in `error`. If it lies in a mipmap, the levels before are still returned. */
FrameImage *pack_load(const PackIndex *index, const PackFile *file, bool needs_levels,
                      Error *error);
