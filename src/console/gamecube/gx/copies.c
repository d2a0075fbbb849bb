#include "base/log.h"
#include "console/gamecube/gx/recorder.h"

#include <string.h>

/* With no call to watch_touch: GX runs with the watches paused. */
static uint8_t *ram_at(const GxCopy *copy, uint32_t address) {
    return machine_ram(copy->gx->machine, address, 1);
}

/* Bytes */

/* BT.601, as the copy unit rounds it. */
static int yuv_part(const uint8_t *rgb, unsigned part) {
    static const int weights[3][4] = {
        {66, 129, 25, 16}, {-38, -74, 112, 128}, {112, -94, -18, 128}};
    const int *w = weights[part];
    return ((w[0] * rgb[0] + w[1] * rgb[1] + w[2] * rgb[2] + 128) >> 8) + w[3];
}

/* A pair's colour is weighed 1:2:1 about its first pixel. */
static void encode_display_row(const uint8_t *rgba, uint32_t width, uint8_t *out) {
    for (uint32_t x = 0; x < width; x++) {
        uint32_t first = x & ~1U, part = 1 + x % 2;
        int sum = yuv_part(rgba + 4 * (MAX(first, 1) - 1), part) +
                  2 * yuv_part(rgba + 4 * first, part) +
                  yuv_part(rgba + 4 * MIN(first + 1, width - 1), part);
        *out++ = yuv_part(rgba + 4 * x, 0);
        *out++ = sum >> 2;
    }
}

static uint8_t *encode(const GxCopy *copy, const uint8_t *rgba) {
    uint8_t *bytes = alloc_zeroed(gx_area_size(copy->area), 1);
    uint32_t lines = copy->to_display ? 1 : gx_texture_tile(copy->format).height;
    for (uint32_t row = 0; lines && row < copy->area.rows; row++) {
        const uint8_t *in = rgba + (size_t)4 * copy->width * lines * row;
        uint8_t *out = bytes + row * copy->area.stride;
        if (copy->to_display)
            encode_display_row(in, copy->width, out);
        else
            gx_texture_encode(copy->format, in, copy->width, MIN(lines, copy->height - lines * row),
                              out);
    }
    return bytes;
}

/* Where a page was given up, the CPU may have drawn over the zeros already. No code can have been
 * fetched from here since they were written, so the machine need not hear of this. */
static void settle(void *context) {
    GxCopy *copy = context;
    GxRecorder *recorder = copy->gx->recorder;
    copy->watch = NULL;
    if (++copy->gx->settled > GX_COPIES_KEPT) {
        log_guest("Over %d copies were read back in one frame; the rest read as zeros",
                  GX_COPIES_KEPT);
        return;
    }
    uint8_t *pixels = frame_history_read(recorder ? recorder->history : NULL, copy->image);
    if (!pixels)
        return;
    copy->bytes = encode(copy, pixels);
    free(pixels);
    array_each(run, &copy->runs) {
        uint8_t *ram = ram_at(copy, run->start);
        const uint8_t *bytes = copy->bytes + (run->start - copy->area.address);
        for (uint32_t at = 0, size; (size = MIN(run->end - run->start - at, 4)); at += size)
            if (gx_is_zero(ram + at, size))
                memcpy(ram + at, bytes + at, size);
    }
}

bool gx_copy_is_intact(const GxCopy *copy) {
    if (copy->watch)
        return true;
    gx_may_record(copy->gx, copy->area.rows * copy->area.row_size / GX_READ_DISCOUNT);
    array_each(run, &copy->runs) {
        const uint8_t *ram = ram_at(copy, run->start);
        size_t size = run->end - run->start;
        if (copy->bytes ? memcmp(ram, copy->bytes + (run->start - copy->area.address), size) != 0
                        : !gx_is_zero(ram, size))
            return false;
    }
    return true;
}

/* The list */

/* A display's buffer nearly always has busy neighbours, and is hardly ever read. */
static void watch(GxCopy *copy) {
    uint32_t start = copy->runs.items[0].start, end = copy->runs.items[copy->runs.count - 1].end;
    watch_end(copy->watch);
    copy->watch = watch_begin(ram_at(copy, start), end - start, copy->to_display, settle, copy);
    if (copy->to_display)
        machine_guard_watch(copy->gx->machine, copy->watch);
}

static GxCopy *take(GxCopies *copies, size_t index) {
    GxCopy *copy = copies->items[index];
    copies->count--;
    memmove((void *)&copies->items[index], (const void *)&copies->items[index + 1],
            (copies->count - index) * sizeof(GxCopy *));
    return copy;
}

static void destroy(GxCopy *copy) {
    watch_end(copy->watch);
    frame_image_release(copy->image);
    free(copy->runs.items);
    free(copy->bytes);
    free(copy);
}

/* Takes the newer copy's runs out of the older one's. Returns whether any were in it. */
static bool subtract(GxCopy *older, const GxCopy *newer) {
    __typeof__(older->runs) left = {0};
    const GxRun *hole = newer->runs.items, *last = hole + newer->runs.count;
    bool met = false;
    array_each(run, &older->runs) {
        uint32_t at = run->start;
        for (; hole < last && hole->start < run->end; hole++) {
            if (hole->start > at)
                array_push(&left, (GxRun){at, hole->start});
            met |= hole->end > at;
            at = MAX(at, hole->end);
            if (at > run->end)
                break;
        }
        if (at < run->end)
            array_push(&left, (GxRun){at, run->end});
    }
    free(older->runs.items);
    older->runs = left;
    return met;
}

static void cover_older(GxCopies *copies, const GxCopy *newer) {
    for (size_t i = copies->count; i--;) {
        GxCopy *older = copies->items[i];
        if (!gx_copy_meets(older, newer->area.address, gx_area_size(newer->area)))
            continue;
        gx_may_fetch(newer->gx, (older->runs.count + newer->runs.count) * GX_LINE);
        if (!subtract(older, newer))
            continue;
        older->whole = false;
        if (!older->runs.count)
            destroy(take(copies, i));
        else if (older->watch)
            watch(older);
    }
}

static GxCopy *enter(Gx *gx, const GxCopy *shape) {
    GxCopyArea area = shape->area;
    GxCopy *copy = alloc_zeroed(1, sizeof *copy);
    *copy = *shape;
    copy->gx = gx;
    copy->serial = ++gx->copy_serial;
    copy->whole = true;
    if (area.stride <= area.row_size)
        array_push(&copy->runs, (GxRun){area.address, area.address + gx_area_size(area)});
    else
        for (uint32_t row = 0, at = area.address; row < area.rows; row++, at += area.stride)
            array_push(&copy->runs, (GxRun){at, at + area.row_size});
    cover_older(&gx->copies, copy);
    if (gx->copies.count == GX_COPIES_KEPT) {
        GxCopy *oldest = gx->copies.items[0];
        watch_touch(ram_at(oldest, oldest->runs.items[0].start), 1);
        destroy(take(&gx->copies, 0));
    }
    array_push(&gx->copies, copy);
    return copy;
}

static void zero(const GxCopy *copy, WatchSpan except) {
    array_each(run, &copy->runs) {
        uint8_t *start = ram_at(copy, run->start), *end = start + (run->end - run->start);
        uint8_t *from = MIN(MAX(except.start, start), end), *to = MIN(MAX(except.end, from), end);
        memset(start, 0, from - start);
        memset(to, 0, end - to);
    }
}

/* Most copies go where the same one went a frame ago. That takes no system call. */
static GxCopy *renew(Gx *gx, const GxCopy *shape) {
    for (size_t i = gx->copies.count; i--;) {
        GxCopy *copy = gx->copies.items[i];
        if (!copy->whole || memcmp(&copy->area, &shape->area, sizeof copy->area) != 0 ||
            copy->width != shape->width || copy->height != shape->height ||
            copy->to_display != shape->to_display)
            continue;
        take(&gx->copies, i);
        gx->copies.items[gx->copies.count++] = copy;
        copy->format = shape->format;
        copy->serial = ++gx->copy_serial;
        free(copy->bytes);
        copy->bytes = NULL;
        return copy;
    }
    return NULL;
}

GxCopy *gx_copies_add(Gx *gx, const GxCopy *shape) {
    watch_pause();
    GxCopy *copy = renew(gx, shape);
    if (!copy)
        copy = enter(gx, shape);
    if (copy->watch) {
        zero(copy, watch_untouched(copy->watch));
        watch_renew(copy->watch);
    } else {
        zero(copy, (WatchSpan){ram_at(copy, 0), ram_at(copy, 0)});
        machine_ram_written(gx->machine, copy->area.address, gx_area_size(copy->area));
        watch(copy);
    }
    watch_resume();
    return copy;
}

void gx_copies_restore(Gx *gx, const GxCopy *shape, bool settled) {
    GxCopy *copy = enter(gx, shape);
    watch_pause();
    if (settled)
        copy->bytes = encode(copy, copy->image->pixels);
    else if (copy->to_display || gx_copy_is_intact(copy))
        watch(copy);
    watch_resume();
}

void gx_copies_clear(Gx *gx) {
    while (gx->copies.count)
        destroy(gx->copies.items[--gx->copies.count]);
    free((void *)gx->copies.items);
    gx->copies = (GxCopies){0};
}
