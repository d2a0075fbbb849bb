/* The sound formats that only packing writes. */
#pragma once

#include "formats/asset.h"

extern const AssetFormat sound_vorbis, sound_yamaha, sound_ads;
