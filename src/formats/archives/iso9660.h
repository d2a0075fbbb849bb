/* The file system of a CD's track. asset_iso9660 reads one that is alone in a file. */
#pragma once

#include "formats/cd_sector.h"
#include "formats/listing.h"

/* A member's place is its block, and a file of whole sectors has those as its bytes. The listing's
 * `root` is "plain" if it has ISO 9660's own names, which `wants_plain` asks for. */
bool iso9660_list(CdTrack track, bool wants_plain, Listing *listing, Error *error);
