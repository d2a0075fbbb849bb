/* RZIP, in which RetroArch compresses its saves and states: a header, and then zlib streams that
 * each have their size before them. */
#pragma once

#include "base/bytes.h"

bool rzip_recognise(Bytes head);
/* Other versions have other kinds of stream. */
bool rzip_is_first_version(Bytes file);
/* What the header says that it unpacks to. */
uint64_t rzip_size(Bytes file);
/* False unless the streams fill `plain`. */
bool rzip_unpack(Bytes file, uint8_t *plain, size_t size);
