/* DragonFS, libdragon's file system, alone or in a ROM. asset_dragonfs reads and writes it.
 *
 * A program reads only the variant that it was built for: "2.0", "2.0-indexed" or "2.1". A listing
 * has that as its `root`, and the writer takes it from there, or from the options' encoding. */
#pragma once

#include "base/bytes.h"

/* Where it starts in a big-endian ROM, or NULL. */
const uint8_t *dragonfs_find(Bytes rom);
