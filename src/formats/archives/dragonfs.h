/* DragonFS, libdragon's file system, alone or in a ROM. asset_dragonfs reads and writes it. */
#pragma once

#include "base/bytes.h"

/* Where it starts in a big-endian ROM, or NULL. */
const uint8_t *dragonfs_find(Bytes rom);
