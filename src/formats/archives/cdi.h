/* DiscJuggler's images, in which Dreamcast programs are burnt: all tracks, then a footer. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "formats/cd_sector.h"

typedef struct Cdi {
    CdTrack track; /* The last of data, without its pregap. */
    bool is_last;  /* No track follows it. */
    uint32_t version;
    size_t footer, fields; /* Offsets: of the footer, and of the track's numbers in it. */
    size_t disc_length;    /* The offset of the disc's count of blocks, or zero. */
} Cdi;

bool cdi_parse(Bytes file, Cdi *cdi, Error *error);
/* All that follows the track once it has grown by some blocks. The caller frees the data. */
Bytes cdi_grown_footer(Bytes file, const Cdi *cdi, uint32_t blocks);

/* A disc with a silent session and then one whose track has no blocks yet. The same. */
Bytes cdi_blank(const char *label);
