/* Texture memory (TMEM), and a cache of decoded textures by their content. */
#include "base/log.h"
#include "console/gamecube/gx/recorder.h"
#include "formats/gx_texture_name.h"
#include "frame/images.h"

#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    TMEM_PALETTES = GX_TMEM_SIZE / 2,
    TMEM_PALETTE_STEP = 512,
};

/* Words only: the bytes are hashed. */
typedef struct Texture {
    uint32_t format, width, height, levels;
    uint32_t palette_format, mipmapped;
    /* What follows says where the texture is, and is no part of its content. */
    uint32_t palette_place, address;
    uint32_t preloaded, even, odd;
} Texture;

uint8_t *gx_tmem(Gx *gx) {
    GxTextures *textures = &gx->recorder->textures;
    if (!textures->tmem)
        textures->tmem = alloc_zeroed(GX_TMEM_ROOM, 1);
    return textures->tmem;
}

static uint8_t *tmem_line(Gx *gx, uint32_t line) {
    return gx_tmem(gx) + line * GX_LINE % GX_TMEM_SIZE;
}

static uint8_t *tmem_palette(Gx *gx, uint32_t place) {
    return gx_tmem(gx) + TMEM_PALETTES + place * TMEM_PALETTE_STEP;
}

/* A GameCube heeds a bit fewer of this address than of others, and games leave rubbish above. */
static uint32_t palette_address(const Gx *gx) {
    uint32_t address = gx_line_address(gx, gx->registers.bp[BP_PALETTE_ADDRESS]);
    return gx->address_mask == GX_ADDRESS_MASK ? address & GX_ADDRESS_MASK >> 1 : address;
}

static void load_palette(Gx *gx) {
    uint32_t size = gx_bp(gx, BP_PALETTE_LOAD, PALETTE_LINES) * GX_LINE;
    const uint8_t *ram = gx_ram(gx, palette_address(gx), size);
    uint8_t *palette = tmem_palette(gx, gx_bp(gx, BP_PALETTE_LOAD, PALETTE_PLACE));
    if (!ram || !gx_may_record(gx, size) || !memcmp(palette, ram, size))
        return;
    memcpy(palette, ram, size);
    gx_textures_invalidate(gx);
}

/* RGBA8 is split between two banks: alpha and red in one, green and blue in the other. */
static void preload(Gx *gx) {
    uint32_t banks = gx_bp(gx, BP_PRELOAD, PRELOAD_TYPE) == PRELOAD_SPLIT ? 2 : 1;
    uint32_t lines = banks * gx_bp(gx, BP_PRELOAD, PRELOAD_TILES);
    const uint8_t *ram =
        gx_ram(gx, gx_line_address(gx, gx->registers.bp[BP_PRELOAD_ADDRESS]), lines * GX_LINE);
    if (!ram || !gx_may_record(gx, lines * GX_LINE))
        return;
    for (uint32_t i = 0; i < lines; i++)
        memcpy(tmem_line(gx, gx_bp(gx, BP_PRELOAD_EVEN + i % banks, TMEM_LINE) + i / banks),
               ram + i * GX_LINE, GX_LINE);
    gx_textures_invalidate(gx);
}

void gx_tmem_load(Gx *gx, unsigned address) {
    if (address == BP_PRELOAD)
        preload(gx);
    else
        load_palette(gx);
}

static Texture describe(const Gx *gx, unsigned map) {
    const uint32_t *unit = &gx->registers.bp[gx_map_register(map, 0)];
    Texture texture = {
        .format = field_get(unit[MAP_IMAGE], IMAGE_FORMAT),
        .width = field_get(unit[MAP_IMAGE], PAIR_LOW) + 1,
        .height = field_get(unit[MAP_IMAGE], PAIR_HIGH) + 1,
        .levels = 1,
        .preloaded = field_get(unit[MAP_EVEN], EVEN_PRELOADED),
    };
    if (field_get(unit[MAP_FILTER], FILTER_LEVELS) != LEVELS_NONE) {
        texture.mipmapped = true;
        uint32_t wanted = 1 + (field_get(unit[MAP_LOD], LOD_MAX) + 15) / 16;
        texture.levels = MIN(wanted, frame_most_levels(texture.width, texture.height));
    }
    if (gx_texture_tile(texture.format).colors) {
        texture.palette_format = field_get(unit[MAP_PALETTE], PALETTE_FORMAT);
        texture.palette_place = field_get(unit[MAP_PALETTE], PALETTE_PLACE);
    }
    if (texture.preloaded) {
        texture.even = field_get(unit[MAP_EVEN], TMEM_LINE);
        texture.odd = field_get(unit[MAP_ODD], TMEM_LINE);
    } else {
        texture.address = gx_line_address(gx, unit[MAP_ADDRESS]);
    }
    return texture;
}

static size_t level_size(const Texture *texture, uint32_t level) {
    return gx_texture_size(texture->format, frame_level_size(texture->width, level),
                           frame_level_size(texture->height, level));
}

static GxPalette palette_of(Gx *gx, const Texture *texture) {
    size_t size = 2 * gx_texture_tile(texture->format).colors;
    return (GxPalette){texture->palette_format,
                       {size ? tmem_palette(gx, texture->palette_place) : NULL, size}};
}

/* Lays a preloaded texture out as it was in RAM. Its levels take turns between the two banks. */
static const uint8_t *gather_preloaded(Gx *gx, const Texture *texture, size_t size) {
    array_reserve(&gx->recorder->kept, size);
    uint8_t *out = gx->recorder->kept.items;
    uint32_t next[2] = {texture->even, texture->odd};
    for (uint32_t level = 0; level < texture->levels; level++)
        for (size_t line = 0; line < level_size(texture, level) / GX_LINE; line++) {
            unsigned bank = (level + (texture->format == GX_TEXTURE_RGBA8 ? line : 0)) % 2;
            out = mempcpy(out, tmem_line(gx, next[bank]++), GX_LINE);
        }
    return gx->recorder->kept.items;
}

static FrameImage *decode(const Texture *texture, const uint8_t *data, GxPalette palette) {
    FrameImage *image =
        frame_image_create(FRAME_IMAGE_PIXELS, texture->width, texture->height, texture->levels);
    uint8_t *out = image->pixels;
    for (uint32_t level = 0; level < texture->levels; level++) {
        uint32_t width = frame_level_size(texture->width, level);
        uint32_t height = frame_level_size(texture->height, level);
        gx_texture_decode(texture->format, data, width, height, palette, out);
        data += level_size(texture, level);
        out += (size_t)4 * width * height;
    }
    return image;
}

static FrameCachedTexture *remember(Gx *gx, uint64_t content, FrameImage *image) {
    gx_may_record(gx, frame_image_cost(image));
    return frame_textures_add(&gx->recorder->textures.cache, content, image);
}

/* The hash of all that decides a texture's pixels. */
static uint64_t hash_content(const Texture *texture, GxPalette palette, const void *data,
                             size_t size) {
    uint64_t hash = XXH3_64bits(texture, offsetof(Texture, palette_place));
    hash = XXH3_64bits_withSeed(palette.bytes.data, palette.bytes.size, hash);
    return XXH3_64bits_withSeed(data, size, hash);
}

static FrameCachedTexture *from_memory(Gx *gx, const Texture *texture) {
    size_t size = 0;
    for (uint32_t level = 0; level < texture->levels; level++)
        size += level_size(texture, level);
    if (!size) {
        log_guest("A GX texture has the unknown format %u", texture->format);
        return NULL;
    }
    gx_may_record(gx, size / GX_READ_DISCOUNT);
    const uint8_t *data = texture->preloaded ? gather_preloaded(gx, texture, size)
                                             : gx_ram(gx, texture->address, size);
    if (!data)
        return NULL;
    GxPalette palette = palette_of(gx, texture);
    uint64_t content = hash_content(texture, palette, data, size);
    FrameCachedTexture *cached = frame_textures_find(&gx->recorder->textures.cache, content);
    if (cached)
        return cached;
    FrameImage *image = decode(texture, data, palette);
    gx_texture_name(texture->format, data, texture->width, texture->height, texture->mipmapped,
                    palette, image->name);
    return remember(gx, content, image);
}

/* A copy whose texels are palette indices is coloured on the GPU. */
static FrameImage *color_copy(Gx *gx, const Texture *texture, FrameImage *indices) {
    GxPalette palette = palette_of(gx, texture);
    /* A palette is laid out like a texture one tile wide. */
    Texture table = {GX_TEXTURE_IA8 + MIN(texture->palette_format, GX_PALETTE_RGB5A3), 4,
                     palette.bytes.size / 8, .levels = 1};
    FrameImage *entries = decode(&table, palette.bytes.data, (GxPalette){0});
    FrameImage *image = frame_image_create(FRAME_IMAGE_COLOR, indices->width, indices->height, 1);
    const uint32_t index_mask = palette.bytes.size / 2 - 1;
    gx_record_tool(gx, (GxTool){GX_TOOL_PALETTE, 0}, image, indices, entries,
                   (Bytes){(const uint8_t *)&index_mask, sizeof index_mask});
    frame_image_release(entries);
    return image;
}

/* The format that has the same bits, with a palette's indices taken for intensities. */
static GxTextureFormat plain_format(GxTextureFormat format) {
    return format == GX_TEXTURE_C4      ? GX_TEXTURE_I4
           : format == GX_TEXTURE_C8    ? GX_TEXTURE_I8
           : format == GX_TEXTURE_C14X2 ? GX_TEXTURE_IA8
                                        : format;
}

/* NULL unless the GPU has some of the texture. A mipmapped one is left to a read-back. */
static FrameCachedTexture *from_copies(Gx *gx, const Texture *texture) {
    if (texture->preloaded || texture->levels > 1 || !gx->copies.count)
        return NULL;
    GxPlace place = {plain_format(texture->format), texture->width, texture->height,
                     texture->address};
    GxPalette palette = palette_of(gx, texture);
    /* The newest copy that lies there stands for them all. */
    uint64_t identity[] = {texture->address, 0};
    array_each(copy, &gx->copies) {
        if (gx_copy_meets(*copy, place.address, level_size(texture, 0)))
            identity[1] = (*copy)->serial;
    }
    if (!identity[1])
        return NULL;
    const GxCopy *copy = gx_copy_of(gx, &place);
    /* A plain copy is drawn into the same image each time, so one entry serves them all. */
    if (copy && !palette.bytes.size) {
        identity[0] = copy->image->id;
        identity[1] = 0;
    }
    uint64_t content = hash_content(texture, palette, identity, sizeof identity) + !copy;
    FrameCachedTexture *cached = frame_textures_find(&gx->recorder->textures.cache, content);
    if (cached)
        return cached;
    FrameImage *image = copy ? frame_image_retain(copy->image) : gx_gather(gx, &place);
    if (image && palette.bytes.size) {
        FrameImage *indices = image;
        image = color_copy(gx, texture, indices);
        frame_image_release(indices);
    }
    if (!image)
        return NULL;
    if (!copy || image != copy->image)
        map_put(&gx->recorder->textures.derived, image->id, image);
    return remember(gx, content, image);
}

FrameImage *gx_texture(Gx *gx, unsigned map) {
    Texture texture = describe(gx, map);
    Map *by_place = &gx->recorder->textures.by_place;
    uint64_t place = XXH3_64bits(&texture, sizeof texture);
    FrameCachedTexture *cached = map_get(by_place, place);
    if (!cached) {
        cached = from_copies(gx, &texture);
        if (!cached)
            cached = from_memory(gx, &texture);
        if (!cached)
            return NULL;
        map_put(by_place, place, cached);
    }
    return cached->image;
}

void gx_textures_invalidate(Gx *gx) {
    map_clear(&gx->recorder->textures.by_place, NULL);
    gx->changed |= GX_CHANGED_STATE;
}

void gx_textures_trim(Gx *gx) {
    gx_textures_invalidate(gx);
    map_clear(&gx->recorder->textures.derived, NULL);
    frame_textures_end_frame(&gx->recorder->textures.cache);
}

void gx_textures_release(GxTextures *textures) {
    map_clear(&textures->by_place, NULL);
    map_clear(&textures->derived, NULL);
    frame_textures_clear(&textures->cache);
    free(textures->tmem);
}
