/* Which target stands for which RAM. No two stand for the same bytes. */
#include "base/log.h"
#include "console/n64/rdp/recorder.h"

#include <string.h>

enum {
    MOST_TARGETS = 32,
    MOST_ROWS = 1024, /* All that a scissor box can reach. */
    FURTHEST_DEPTH = 0xFFFC,
    /* A picture this large has busy neighbours, and its first and last pages matter little. */
    LENIENT_SIZE = 64 << 10,
    RARE_DARK_GREY = 0x0842,
    PAGE = 4096,
    TARGET_COST = 1 << 20,
};

N64TextureFormat rdp_target_format(unsigned size) {
    return size == RDP_32_BITS   ? N64_TEXTURE_RGBA32
           : size == RDP_16_BITS ? N64_TEXTURE_RGBA16
                                 : N64_TEXTURE_I8;
}

static uint32_t size_of(const RdpTarget *target) {
    return target->rows * rdp_target_stride(target);
}

static void take_out(RdpTargets *targets, const RdpTarget *target) {
    size_t index = 0;
    while (targets->all.items[index] != target)
        index++;
    memmove((void *)&targets->all.items[index], (const void *)&targets->all.items[index + 1],
            (--targets->all.count - index) * sizeof(RdpTarget *));
}

static void settle(RdpTarget *target) {
    if (target->watch)
        watch_touch(rdp_target_ram(target), size_of(target));
}

static void destroy(RdpTarget *target) {
    RdpTargets *targets = &target->rdp->recorder->targets;
    take_out(targets, target);
    targets->color = targets->color == target ? NULL : targets->color;
    targets->depth = targets->depth == target ? NULL : targets->depth;
    target->rdp->changed |= RDP_CHANGED_TARGET;
    watch_end(target->watch);
    frame_image_release(target->image);
    free(target->known);
    free(target);
}

/* Depths mean nothing at another width, so those are not worth reading back. */
static void evict_others(const RdpTarget *target, uint32_t size) {
    RdpTargets *targets = &target->rdp->recorder->targets;
    for (size_t i = targets->all.count; i--;) {
        RdpTarget *other = targets->all.items[i];
        if (other == target || other->address >= target->address + size ||
            target->address >= other->address + size_of(other))
            continue;
        if (!(other->is_depth && target->is_depth))
            settle(other);
        destroy(other);
    }
}

static void set_height(RdpTarget *target, uint32_t height) {
    settle(target);
    frame_image_release(target->image);
    target->image = frame_image_create(target->is_depth ? FRAME_IMAGE_DEPTH : FRAME_IMAGE_COLOR,
                                       target->width, height, 1);
    target->known = alloc_resize(target->known, height, rdp_target_stride(target));
    target->rows = target->replaced = 0;
    rdp_may_record(target->rdp, TARGET_COST + frame_image_cost(target->image));
}

/* Nothing says how tall an image is. A scissor box a little short of a TV's lines has a border. */
static uint32_t likely_height(const Rdp *rdp, uint32_t rows) {
    static const uint16_t screens[] = {240, 288, 480, 576};
    FrameRect box = rdp_scissor(rdp);
    uint32_t height = MAX(rows, (uint32_t)MAX(box.y + box.height, 1));
    for (size_t i = 0; i < COUNT_OF(screens); i++)
        if (height <= screens[i] && height >= screens[i] * 4 / 5)
            return screens[i];
    return height;
}

static RdpTarget *create(Rdp *rdp, RdpTarget shape, uint32_t height) {
    RdpTargets *targets = &rdp->recorder->targets;
    if (targets->all.count == MOST_TARGETS) {
        settle(targets->all.items[0]);
        destroy(targets->all.items[0]);
    }
    RdpTarget *target = alloc_zeroed(1, sizeof *target);
    *target = shape;
    target->rdp = rdp;
    set_height(target, height);
    array_push(&targets->all, target);
    return target;
}

static RdpTarget *find(Rdp *rdp, const RdpTarget *shape, int32_t place[2]) {
    array_each(item, &rdp->recorder->targets.all) {
        RdpTarget *target = *item;
        uint32_t offset = shape->address - target->address,
                 bytes = n64_texture_size(shape->format, 1);
        if (target->format != shape->format || target->width != shape->width ||
            target->is_depth != shape->is_depth || (offset && offset >= size_of(target)) ||
            offset % bytes)
            continue;
        place[0] = offset / bytes % target->width;
        place[1] = offset / bytes / target->width;
        return target;
    }
    return NULL;
}

RdpTarget *rdp_target_at(Rdp *rdp, uint32_t address, N64TextureFormat format, uint32_t width,
                         int32_t place[2]) {
    return find(rdp, &(RdpTarget){.address = address, .width = width, .format = format}, place);
}

/* An image that would reach too far down the target that it starts in gets one of its own. */
static RdpTarget *find_to_draw(Rdp *rdp, const RdpTarget *shape, uint32_t rows, int32_t place[2]) {
    RdpTarget *target = find(rdp, shape, place);
    if (target && place[1] + rows <= MOST_ROWS)
        return target;
    place[0] = place[1] = 0;
    return NULL;
}

static bool fits(const RdpTarget *target, const Rdp *rdp, uint32_t rows) {
    return target->address + rows * rdp_target_stride(target) <= rdp->host.ram_size;
}

static void note_watched(RdpTarget *target) {
    uint8_t *ram = rdp_target_ram(target);
    WatchSpan span = target->watch ? watch_untouched(target->watch) : (WatchSpan){ram, ram};
    target->watched[0] = span.start - ram;
    target->watched[1] = span.end - ram;
}

/* Depths are read a few at a time, if ever, so the pages that they share are not worth a watch. */
static void watch(RdpTarget *target) {
    uint32_t start = target->address, end = start + size_of(target);
    bool lenient = size_of(target) >= LENIENT_SIZE;
    if (lenient && target->is_depth) {
        start = (start + PAGE - 1) & -PAGE;
        end &= -PAGE;
    }
    watch_end(target->watch);
    target->watch = watch_begin(rdp_target_ram(target) + (start - target->address), end - start,
                                lenient, rdp_target_settle, target);
    if (lenient)
        machine_guard_watch(target->rdp->host.machine, target->watch);
    note_watched(target);
}

/* libdragon clears its depths with the RSP's DMA, a piece after another. */
void rdp_before_transfer(Rdp *rdp, uint32_t address, uint32_t size) {
    for (size_t i = 0; rdp->recorder && i < rdp->recorder->targets.all.count; i++) {
        RdpTarget *target = rdp->recorder->targets.all.items[i];
        uint32_t start = address - target->address;
        if (!target->is_depth || start > target->replaced || start >= size_of(target))
            continue;
        watch_end(target->watch);
        target->watch = NULL;
        target->replaced = MAX(target->replaced, MIN(start + size, size_of(target)));
        rdp->changed |= RDP_CHANGED_TARGET;
    }
}

static void load_replaced(RdpTarget *target) {
    const uint8_t *ram = rdp_target_ram(target);
    uint32_t rows = target->replaced / rdp_target_stride(target);
    uint32_t size = rows * rdp_target_stride(target);
    target->replaced = 0;
    if (!size)
        return;
    target->clear = (FrameRect){0};
    if (memcmp(ram, ram + 2, size - 2) != 0) {
        rdp_target_load(target, 0, size, true);
        return;
    }
    memcpy(target->known, ram, size);
    target->clear = (FrameRect){0, 0, (int32_t)target->width, (int32_t)rows};
    target->clear_value = load_be16(ram);
}

static void grow(RdpTarget *target, uint32_t rows) {
    uint32_t start = size_of(target), end = rows * rdp_target_stride(target);
    evict_others(target, end);
    target->rows = rows;
    rdp_target_load(target, start, end, true);
    if (target->watch)
        watch(target);
}

/* What was not watched may have been written. */
void rdp_target_refresh(RdpTarget *target, uint32_t rows) {
    note_watched(target);
    watch_pause();
    load_replaced(target);
    rdp_target_load(target, 0, target->watched[0], false);
    rdp_target_load(target, target->watched[1], size_of(target), false);
    if (rows > target->rows && rows <= target->image->height && fits(target, target->rdp, rows))
        grow(target, rows);
    watch_resume();
}

static void ready(RdpTarget *target, uint32_t rows, uint32_t height) {
    RdpTargets *targets = &target->rdp->recorder->targets;
    if (height > target->image->height) {
        rows = MAX(rows, target->rows);
        set_height(target, height);
    }
    rdp_target_refresh(target, rows);
    if (!target->watch)
        watch(target);
    take_out(targets, target);
    array_push(&targets->all, target);
}

static RdpTarget color_shape(const Rdp *rdp) {
    uint64_t image = rdp->registers.set[RDP_COLOR_IMAGE];
    N64TextureFormat format = rdp_target_format(rdp_field(image, PICTURE_SIZE));
    return (RdpTarget){.address = rdp_field(image, PICTURE_ADDRESS) & -n64_texture_size(format, 1),
                       .width = rdp_field(image, PICTURE_WIDTH) + 1,
                       .format = format};
}

static uint32_t depth_address(const Rdp *rdp) {
    return rdp_field(rdp->registers.set[RDP_DEPTH_IMAGE], PICTURE_ADDRESS) & -2;
}

static RdpTarget depth_shape(uint32_t address, uint32_t width) {
    return (RdpTarget){
        .address = address, .width = width, .format = N64_TEXTURE_RGBA16, .is_depth = true};
}

static void record_clear(RdpTarget *depth, FrameImage *color) {
    if (!depth->clear.width)
        return;
    FrameImage *value = frame_image_create(FRAME_IMAGE_PIXELS, 1, 1, 1);
    memcpy(value->pixels, (float[]){rdp_decode_depth(depth->clear_value)}, sizeof(float));
    uint64_t content = depth->clear_value;
    FrameTextureCache *cache = &depth->rdp->recorder->textures;
    FrameCachedTexture *cached = frame_textures_find(cache, content);
    if (cached)
        frame_image_release(value);
    else
        cached = frame_textures_add(cache, content, value);
    rdp_record_tool(depth->rdp,
                    &(RdpTool){field_set(0, TOOL_KIND, TOOL_DEPTHS), FRAME_ROLE_CLEAR, color,
                               depth->image, cached->image, .area = depth->clear});
    depth->clear = (FrameRect){0};
}

/* The depth image lies as far into its target as the colour image does into its own. */
static void bind_depth(Rdp *rdp, uint32_t rows) {
    RdpTargets *targets = &rdp->recorder->targets;
    RdpTarget *color = targets->color;
    uint32_t skipped = 2 * (targets->origin[1] * color->width + targets->origin[0]);
    RdpTarget shape = depth_shape(depth_address(rdp) - skipped, color->width);
    uint32_t size = rows * rdp_target_stride(&shape);
    if (skipped > depth_address(rdp) || !fits(&shape, rdp, rows) ||
        (shape.address < color->address + size_of(color) &&
         color->address < shape.address + size)) {
        log_guest("The RDP's depth image is outside RAM, or over its colour image");
        return;
    }
    int32_t place[2];
    RdpTarget *depth = find(rdp, &shape, place);
    if (!depth || depth->address != shape.address)
        depth = create(rdp, shape, color->image->height);
    ready(depth, rows, color->image->height);
    if (depth->image->height > color->image->height)
        ready(color, rows, depth->image->height);
    record_clear(depth, color->image);
    targets->depth = depth;
}

bool rdp_targets_bind(Rdp *rdp, uint32_t rows, bool with_depth) {
    RdpTargets *targets = &rdp->recorder->targets;
    bool stale = rdp->changed & RDP_CHANGED_TARGET || !targets->color || rows > targets->rows;
    if (stale) {
        RdpTarget shape = color_shape(rdp);
        targets->color = targets->depth = NULL;
        RdpTarget *color = find_to_draw(rdp, &shape, rows, targets->origin);
        if (!fits(color ? color : &shape, rdp, targets->origin[1] + rows)) {
            log_guest("The RDP draws outside RAM, at %08X", shape.address);
            return false;
        }
        if (!color)
            color = create(rdp, shape, likely_height(rdp, rows));
        rows += targets->origin[1];
        ready(color, rows, rows > color->image->height ? likely_height(rdp, rows) : rows);
        targets->color = color;
        targets->rows = color->rows - targets->origin[1];
    }
    if (with_depth && !targets->depth)
        bind_depth(rdp, targets->origin[1] + targets->rows);
    targets->color->serial = ++targets->serial;
    return true;
}

static bool covers(FrameRect outer, FrameRect inner) {
    return outer.x <= inner.x && outer.y <= inner.y &&
           outer.x + outer.width >= inner.x + inner.width &&
           outer.y + outer.height >= inner.y + inner.height;
}

/* Pages that are not watched show the CPU's writes only by a change, so a fill leaves there a value
 * that the CPU is unlikely to write. */
static void stamp_unwatched(RdpTarget *target, FrameRect area, uint16_t value) {
    if (!target->watch || area.width != (int32_t)target->width)
        return;
    uint8_t *ram = rdp_target_ram(target);
    size_t stride = rdp_target_stride(target), start = area.y * stride;
    size_t end = start + area.height * stride;
    const size_t runs[2][2] = {{start, MIN(end, target->watched[0])},
                               {MAX(start, target->watched[1]), end}};
    watch_pause();
    for (unsigned i = 0; i < 2; i++) {
        for (size_t at = runs[i][0]; at < runs[i][1]; at++)
            target->known[at] = at % 2 ? value : value >> 8;
        if (runs[i][0] < runs[i][1])
            memcpy(ram + runs[i][0], target->known + runs[i][0], runs[i][1] - runs[i][0]);
    }
    watch_resume();
}

void rdp_targets_filled(Rdp *rdp, FrameRect area) {
    RdpTargets *targets = &rdp->recorder->targets;
    area.y += targets->origin[1];
    if (!targets->origin[0])
        stamp_unwatched(targets->color, area, RARE_DARK_GREY);
}

/* Games clear their depths by naming them as the colour image, often before they name them as the
 * depth image. A wrong guess costs one read-back. */
bool rdp_targets_fill_depth(Rdp *rdp, FrameRect area, uint16_t value) {
    RdpTarget color = color_shape(rdp), shape = depth_shape(color.address, color.width);
    int32_t place[2] = {0};
    if (color.format != N64_TEXTURE_RGBA16 || find(rdp, &color, place))
        return false;
    RdpTarget *depth = find_to_draw(rdp, &shape, area.y + area.height, place);
    uint32_t rows = place[1] + area.y + area.height;
    if ((!depth && shape.address != depth_address(rdp) && value != FURTHEST_DEPTH) ||
        !fits(depth ? depth : &shape, rdp, rows) ||
        place[0] + area.x + area.width > (int32_t)shape.width)
        return false;
    if (!depth)
        depth = create(rdp, shape, likely_height(rdp, rows));
    ready(depth, rows, rows);
    area = (FrameRect){area.x + place[0], area.y + place[1], area.width, area.height};
    if (!covers(area, depth->clear))
        record_clear(depth, rdp_targets_scratch(rdp, depth->width, depth->image->height));
    depth->clear = area;
    depth->clear_value = value;
    stamp_unwatched(depth, area, value);
    rdp->changed |= RDP_CHANGED_TARGET;
    return true;
}

FrameImage *rdp_targets_scratch(Rdp *rdp, uint32_t width, uint32_t height) {
    FrameImage **scratch = &rdp->recorder->targets.scratch;
    if (!*scratch || (*scratch)->width != width || (*scratch)->height != height) {
        frame_image_release(*scratch);
        *scratch = frame_image_create(FRAME_IMAGE_COLOR, width, height, 1);
        rdp_may_record(rdp, TARGET_COST + frame_image_cost(*scratch));
    }
    return *scratch;
}

bool rdp_targets_hold(void *context, const FrameImage *image) {
    const Rdp *rdp = context;
    array_each(target, &rdp->recorder->targets.all) {
        if ((*target)->image == image)
            return true;
    }
    return false;
}

void rdp_targets_end_frame(Rdp *rdp) {
    array_each(target, &rdp->recorder->targets.all) {
        note_watched(*target);
    }
}

void rdp_targets_settle(Rdp *rdp) {
    array_each(target, &rdp->recorder->targets.all) {
        settle(*target);
    }
}

void rdp_targets_clear(Rdp *rdp) {
    RdpTargets *targets = &rdp->recorder->targets;
    for (size_t i = targets->all.count; i--;)
        destroy(targets->all.items[i]);
    free((void *)targets->all.items);
    frame_image_release(targets->scratch);
    *targets = (RdpTargets){.serial = targets->serial};
}
