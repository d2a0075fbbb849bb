/* Turns one asset into another format, by way of whatever both have: textures, sound, frames,
 * triangles, files or a tree. */
#pragma once

#include "formats/asset.h"

/* The source must be unpacked. The message does not name it. */
bool convert_asset(const Asset *source, const AssetFormat *to, const AssetTarget *target,
                   Error *error);

/* The ordinary formats that a format can become, with NULL after the last. */
enum { CONVERT_MOST_FORMS = 3 };
void convert_ordinary_forms(const AssetFormat *format,
                            const AssetFormat *forms[CONVERT_MOST_FORMS]);
bool convert_can_write(const AssetFormat *format);

typedef struct ConvertRequest {
    const char *out;
    const AssetFormat *from, *to; /* NULL leaves them to the bytes and the ending. */
    const AssetFormat *compression;
    const Stage *stage; /* For the folder of `out`. */
    AssetOptions options;
} ConvertRequest;

/* Writes the output, and any files that go beside it, to the stage. */
bool convert_file(Asset *source, const ConvertRequest *request, Error *error);
