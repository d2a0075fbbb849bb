/* What an asset is and holds, for `ferry info`. */
#pragma once

#include "formats/asset.h"

/* Unpacks it. NULL on failure; the message does not name it. */
json_t *describe_asset(Asset *asset, Error *error);
/* Adds "members": the path of each file in it, with the size if that is known. */
bool describe_members(const Asset *asset, json_t *object, Error *error);
