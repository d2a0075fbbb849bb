/* A finished disc or ROM, and how it is written again round other files. Messages do not name it.
 */
#pragma once

#include "formats/archives/cdi.h"
#include "formats/disc.h"
#include "formats/listing.h"
#include "formats/n64_rom.h"

enum { IMAGE_ROM_LIMIT = 64 << 20, IMAGE_CD_BLOCKS = 360000 };

typedef struct Image Image;
struct Image {
    const Asset *asset;
    const char *console; /* A profile's name. */
    Listing files;
    /* Takes a listing as files.h makes one. The stream is at the start of an empty file. */
    bool (*write)(const Image *image, const Listing *files, FILE *stream, Error *error);

    Cdi cdi;       /* Of an ISO image, only the track. */
    Listing plain; /* A CD's files, by ISO 9660's own names. */

    DiscRegion region;
    bool is_wii;
    uint64_t partition, volume; /* Offsets in the image. */
    DiscExtent apploader, dol;

    N64Rom rom;
    size_t file_system; /* Its offset in the ROM, or zero. */
};

/* Each fills in an image that has only its asset. Call image_close even after a failure. */
bool image_open_iso(Image *image, Error *error);
bool image_open_cdi(Image *image, Error *error);
bool image_open_disc(Image *image, Error *error);
/* The ROM need have no file system: it then gets one, of the variant in `files.root`. */
bool image_open_rom(Image *image, Error *error);

static inline void image_close(Image *image) {
    listing_close(&image->files);
    listing_close(&image->plain);
    n64_rom_free(&image->rom);
}

/* Appends libdragon's table of contents to a ROM's boot code, and then a program that it names. */
void image_start_rom(ByteBuffer *rom, Bytes program);
