/* Zip, 7-Zip and RAR files, in which ROMs are often kept. */
#pragma once

#include "base/error.h"
#include "formats/format.h"

/* Unpacks the one member that is of this format, whatever its name. Release with file_free. */
bool archive_unpack_only(Bytes file, Format format, size_t limit, Bytes *member, Error *error);

/* libarchive's reader, for those three formats. */
struct archive *archive_create_reader(void);
