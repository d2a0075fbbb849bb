/* The containers that libarchive knows. */
#pragma once

#include "formats/asset.h"

/* With Joliet's and Rock Ridge's names. */
bool common_build_iso9660(const Listing *listing, const AssetTarget *target, Error *error);
