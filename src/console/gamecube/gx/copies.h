/* Copies from the EFB, as the guest's RAM sees them.
 *
 * A copy is drawn into an image and stays on the GPU. Its place in RAM is zeroed and watched, and
 * only a touch there settles it: reads the image back and writes its bytes. */
#pragma once

#include "base/alloc.h"
#include "formats/gx_texture.h"
#include "frame/frame.h"
#include "machine/watch.h"

typedef struct Gx Gx;

/* In place of a format, for a copy from a save state that does not name it. */
#define GX_COPY_ANY_FORMAT ((GxTextureFormat) - 1)

enum { GX_COPIES_KEPT = 512, GX_XFB_PIXEL_SIZE = 2 };

/* The rows of RAM that a copy covers. */
typedef struct GxCopyArea {
    uint32_t address, stride, row_size, rows;
} GxCopyArea;

static inline uint32_t gx_area_size(GxCopyArea area) {
    return (area.rows - 1) * area.stride + area.row_size;
}

typedef struct GxRun {
    uint32_t start, end; /* Addresses. */
} GxRun;

typedef struct GxCopy {
    GxCopyArea area;
    uint32_t width, height;
    bool to_display;        /* Its bytes are YUYV, */
    GxTextureFormat format; /* or else a texture. */

    Gx *gx;
    FrameImage *image; /* NULL when not recording. */
    uint64_t serial;   /* Rises with each copy. */
    ARRAY(GxRun) runs; /* In order: what no later copy has covered. */
    bool whole;        /* That is all of it. */
    Watch *watch;      /* While it is pending; */
    uint8_t *bytes; /* afterwards, what it was in RAM from `area.address` on, if that is known. */
} GxCopy;

typedef ARRAY(GxCopy *) GxCopies; /* Oldest first. */

/* Enters a pending copy with the first five members of `shape`, whose area lies in RAM. It keeps
 * the image of an equal copy that it replaces, and otherwise has none. */
GxCopy *gx_copies_add(Gx *gx, const GxCopy *shape);
/* The same for one from a save state, which has its image, and whose RAM is left as it is. */
void gx_copies_restore(Gx *gx, const GxCopy *shape, bool settled);
/* Forgets them all, and leaves RAM as it is. */
void gx_copies_clear(Gx *gx);

static inline bool gx_copy_meets(const GxCopy *copy, uint32_t address, uint32_t size) {
    return copy->runs.items[0].start < address + size &&
           address < copy->runs.items[copy->runs.count - 1].end;
}

/* Whether RAM holds what the image shows, or would if it were read. */
bool gx_copy_is_intact(const GxCopy *copy);
