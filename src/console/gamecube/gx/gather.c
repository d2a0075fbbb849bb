/* Textures that lie where copies do: several copies, part of one, or one in another format. */
#include "console/gamecube/gx/recorder.h"
#include "frame/images.h"

/* As shaders/gather.frag declares it. */
typedef struct GatherBlock {
    int32_t offset; /* From the copy's first byte to the texture's. */
    uint32_t tiles_across, stride, unused;
    uint32_t copy_size[2];
} GatherBlock;

const GxCopy *gx_copy_of(Gx *gx, const GxPlace *place) {
    for (size_t i = gx->copies.count; i--;) {
        const GxCopy *copy = gx->copies.items[i];
        GxCopyArea area = copy->area;
        if (area.address == place->address && copy->whole && !copy->to_display &&
            (copy->format == place->format || copy->format == GX_COPY_ANY_FORMAT) &&
            copy->width == place->width && copy->height == place->height &&
            (area.stride == area.row_size || area.rows == 1))
            return gx_copy_is_intact(copy) ? copy : NULL;
    }
    return NULL;
}

static GxRun within(GxRun run, const GxPlace *place, uint32_t size) {
    uint32_t start = MIN(MAX(run.start, place->address) - place->address, size);
    return (GxRun){start, MAX(MIN(MAX(run.end, place->address) - place->address, size), start)};
}

/* How many of the texture's bytes are pending, or 0 if some are not in whole tiles of a plain copy.
 */
static uint32_t pending_size(const Gx *gx, const GxPlace *place, uint32_t size) {
    uint32_t tile = gx_texture_tile(place->format).size, pending = 0;
    array_each(each, &gx->copies) {
        const GxCopy *copy = *each;
        if (!copy->watch || !gx_copy_meets(copy, place->address, size))
            continue;
        if (copy->to_display || copy->format > GX_TEXTURE_RGBA8 ||
            (copy->area.stride < copy->area.row_size && copy->area.rows > 1))
            return 0;
        array_each(run, &copy->runs) {
            GxRun part = within(*run, place, size);
            if (part.start % tile || part.end % tile)
                return 0;
            pending += part.end - part.start;
        }
    }
    return pending;
}

/* Tiles from `first` to before `end` are the end of a row, whole rows, and the start of one. */
static void draw_tiles(Gx *gx, const GxPlace *place, const GxCopy *copy, FrameImage *image,
                       uint32_t first, uint32_t end) {
    GxTextureTile tile = gx_texture_tile(place->format);
    uint32_t across = (place->width - 1) / tile.width + 1;
    GatherBlock block = {place->address - copy->area.address, across,
                         MAX(copy->area.stride, copy->area.row_size),
                         .copy_size = {copy->width, copy->height}};
    GxTool tool = {GX_TOOL_GATHER, field_set(copy->format, GATHER_TO, place->format)};
    while (first < end) {
        uint32_t column = first % across, columns = MIN(across - column, end - first);
        uint32_t rows = columns == across ? (end - first) / across : 1;
        FrameRect area = {column * tile.width, first / across * tile.height, columns * tile.width,
                          rows * tile.height};
        gx_record_tool_in(gx, tool, image, area, copy->image,
                          (Bytes){(const uint8_t *)&block, sizeof block});
        first += columns * rows;
    }
}

FrameImage *gx_gather(Gx *gx, const GxPlace *place) {
    uint32_t size = gx_texture_size(place->format, place->width, place->height);
    const uint8_t *ram = machine_ram(gx->machine, place->address, size);
    uint32_t pending = ram && place->format <= GX_TEXTURE_RGBA8 ? pending_size(gx, place, size) : 0;
    if (!pending)
        return NULL;
    /* The rest is as RAM has it. */
    FrameImage *image =
        pending < size ? frame_target_with_pixels(FRAME_IMAGE_COLOR, place->width, place->height)
                       : frame_image_create(FRAME_IMAGE_COLOR, place->width, place->height, 1);
    if (pending < size)
        gx_texture_decode(place->format, ram, place->width, place->height, (GxPalette){0},
                          image->pixels);
    uint32_t tile = gx_texture_tile(place->format).size;
    array_each(each, &gx->copies) {
        const GxCopy *copy = *each;
        if (!copy->watch || !gx_copy_meets(copy, place->address, size))
            continue;
        array_each(run, &copy->runs) {
            GxRun part = within(*run, place, size);
            draw_tiles(gx, place, copy, image, part.start / tile, part.end / tile);
        }
    }
    return image;
}
