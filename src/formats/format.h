/* Tells what kind of file some bytes are, from the bytes alone. */
#pragma once

#include "base/bytes.h"

typedef enum Format {
    FORMAT_UNKNOWN,
    FORMAT_EMPTY,
    FORMAT_DOL,
    FORMAT_ELF, /* For any processor. */
    FORMAT_GAMECUBE_DISC,
    FORMAT_WII_DISC,
    FORMAT_PACKED_DISC, /* CISO, GCZ, WBFS, WDF, WIA or RVZ. */
    FORMAT_WAD,         /* A title for the Wii's internal memory. */
    FORMAT_N64_ROM,
    FORMAT_ARCHIVE, /* Zip, 7-Zip or RAR. */
    FORMAT_STATE,   /* One of ferry's own. */
    FORMAT_CAPTURE, /* The same. */
    FORMAT_FIFO_LOG,
    FORMAT_PNG,
    FORMAT_DDS,
    FORMAT_TEXT,
} Format;

/* This much of a file's start is enough to identify it. */
enum { FORMAT_HEAD_SIZE = 0x100 };

Format format_identify(Bytes file);
/* By its first bytes. False unless it is a regular file that opens: a pipe can be read only once.
 */
bool format_identify_path(const char *path, Format *format);

static inline bool format_is_disc(Format format) {
    return format == FORMAT_GAMECUBE_DISC || format == FORMAT_WII_DISC ||
           format == FORMAT_PACKED_DISC;
}

/* A word for reports, such as "dol". */
const char *format_name(Format format);
/* A phrase for messages, such as "a DOL executable". */
const char *format_description(Format format);
