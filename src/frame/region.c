#include "frame/region.h"

static int32_t right(FrameRect rect) {
    return rect.x + rect.width;
}

static int32_t bottom(FrameRect rect) {
    return rect.y + rect.height;
}

static FrameRect between(int32_t x, int32_t y, int32_t end_x, int32_t end_y) {
    return (FrameRect){x, y, end_x - x, end_y - y};
}

static bool is_empty(FrameRect rect) {
    return rect.width <= 0 || rect.height <= 0;
}

FrameRect frame_rect_common(FrameRect a, FrameRect b) {
    return between(MAX(a.x, b.x), MAX(a.y, b.y), MIN(right(a), right(b)),
                   MIN(bottom(a), bottom(b)));
}

bool frame_region_meets(const FrameRegion *region, FrameRect rect) {
    for (unsigned i = 0; i < region->count; i++)
        if (!is_empty(frame_rect_common(region->rects[i], rect)))
            return true;
    return false;
}

/* With no room left, the last rectangle grows around the new one. */
static void append(FrameRegion *region, FrameRect rect) {
    if (is_empty(rect))
        return;
    if (region->count == COUNT_OF(region->rects)) {
        FrameRect last = region->rects[--region->count];
        rect = between(MIN(last.x, rect.x), MIN(last.y, rect.y), MAX(right(last), right(rect)),
                       MAX(bottom(last), bottom(rect)));
    }
    region->rects[region->count++] = rect;
}

void frame_region_add(FrameRegion *region, FrameRect rect) {
    for (unsigned i = 0; i < region->count; i++) {
        FrameRect common = frame_rect_common(region->rects[i], rect);
        if (common.width == rect.width && common.height == rect.height)
            return;
    }
    frame_region_remove(region, rect);
    append(region, rect);
}

void frame_region_remove(FrameRegion *region, FrameRect rect) {
    const FrameRegion before = *region;
    region->count = 0;
    for (unsigned i = 0; i < before.count; i++) {
        FrameRect all = before.rects[i], hole = frame_rect_common(all, rect);
        if (is_empty(hole)) {
            append(region, all);
            continue;
        }
        append(region, between(all.x, all.y, right(all), hole.y));
        append(region, between(all.x, hole.y, hole.x, bottom(hole)));
        append(region, between(right(hole), hole.y, right(all), bottom(hole)));
        append(region, between(all.x, bottom(hole), right(all), bottom(all)));
    }
}
