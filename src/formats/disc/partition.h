/* The plain data of a Wii partition, however the image holds it. Messages do not name the image. */
#pragma once

#include "formats/disc/image.h"

/* Fills in `plain`, which is to be closed even after a failure if it has a `close`, and the
 * partition's part of `contents`, which lasts until then. */
bool disc_partition_open(const Disc *disc, uint64_t offset, DiscImage *plain,
                         DiscContents *contents, Error *error);
