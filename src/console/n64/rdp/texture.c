/* Tiles as images: each is decoded from TMEM as far as its coordinates can reach, and kept by its
 * content. */
#include "console/n64/rdp/recorder.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

enum {
    WORD = 8,
    HALF = RDP_TMEM_SIZE / 2,
    MOST_MASK = 10,
    WIDEST = 1 << MOST_MASK,
    MOST_TEXELS = 1 << 16, /* TMEM has an eighth of these. */
    LAST_RIGHT_SHIFT = 10,
    CHROMA_BIAS = 128,
};

/* Words only: the bytes are hashed. */
typedef struct Texels {
    uint32_t format, width, height, line;
    uint32_t palette_format, colors;
    /* What follows says where they are, and is no part of their content. */
    uint32_t start, palette_start;
} Texels;

static bool copies(const Rdp *rdp) {
    return rdp_mode(rdp, OTHER_CYCLES) == CYCLES_COPY;
}

/* Fills in one axis, and returns how it wraps. With no mask it is clamped, but never in a copy. */
static FrameWrap describe_axis(const Rdp *rdp, unsigned number, unsigned axis,
                               RdpTileBlock *block) {
    uint32_t bits = rdp_field(rdp->registers.tiles[number], axis ? TILE_T : TILE_S);
    int32_t low = rdp_field(rdp->registers.tile_sizes[number], axis ? BOX_Y0 : BOX_X0);
    int32_t high = rdp_field(rdp->registers.tile_sizes[number], axis ? BOX_Y1 : BOX_X1);
    int32_t last = (high / 4 - low / 4) & (WIDEST - 1), shift = field_get(bits, AXIS_SHIFT);
    unsigned mask = MIN(field_get(bits, AXIS_MASK), (unsigned)MOST_MASK);
    bool clamps = !copies(rdp) && (field_get(bits, AXIS_CLAMP) || !mask);
    bool wraps = mask && (!clamps || last >= 1 << mask);
    block->scale[axis] =
        shift <= LAST_RIGHT_SHIFT ? 1.0F / (float)(1 << shift) : (float)(1 << (16 - shift));
    block->low[axis] = 8 * low;
    block->least[axis] = clamps ? 0 : INT32_MIN;
    block->high[axis] = clamps ? 8 * high : INT32_MAX;
    block->last[axis] = 32 * last;
    block->mask[axis] = mask ? (1 << mask) - 1 : -1;
    block->mirror[axis] = mask && field_get(bits, AXIS_MIRROR) ? 1 << mask : 0;
    block->size[axis] = block->image_size[axis] = wraps ? 1 << mask : last + 1;
    return !wraps ? FRAME_WRAP_CLAMP : block->mirror[axis] ? FRAME_WRAP_MIRROR : FRAME_WRAP_REPEAT;
}

/* Returns the tile's sampler. */
static uint8_t describe_tile(const Rdp *rdp, unsigned number, RdpTileBlock *block) {
    enum { FILTERED = FRAME_SAMPLER_MAGNIFY | FRAME_SAMPLER_MINIFY };
    bool yuv = rdp_field(rdp->registers.tiles[number], PICTURE_FORMAT) == N64_TEXTURE_YUV16;
    *block = (RdpTileBlock){.bias = yuv ? CHROMA_BIAS : 0};
    uint8_t sampler = describe_axis(rdp, number, 0, block);
    sampler |= describe_axis(rdp, number, 1, block) << FRAME_SAMPLER_T;
    block->size[1] = block->image_size[1] = MIN(block->size[1], MOST_TEXELS / block->size[0]);
    return sampler | FRAME_SAMPLER_LEVELS |
           (rdp_mode(rdp, OTHER_FILTER) && !copies(rdp) ? FILTERED : 0);
}

/* A copy moves bits, whatever they were meant for. */
static Texels describe_texels(const Rdp *rdp, unsigned number, const RdpTileBlock *block) {
    uint64_t tile = rdp->registers.tiles[number];
    Texels texels = {rdp_field(tile, PICTURE_FORMAT), block->size[0], block->size[1],
                     rdp_field(tile, TILE_LINE) * WORD,
                     .start = rdp_field(tile, TILE_ADDRESS) * WORD};
    if (copies(rdp) && rdp_field(tile, PICTURE_SIZE))
        texels.format = rdp_target_format(rdp_field(tile, PICTURE_SIZE));
    if (!rdp_mode(rdp, OTHER_PALETTE))
        return texels;
    bool small = n64_texture_bits(texels.format) == 4;
    texels.palette_format =
        rdp_mode(rdp, OTHER_PALETTE_IA) && !copies(rdp) ? N64_TEXTURE_IA16 : N64_TEXTURE_RGBA16;
    texels.colors = small ? 16 : 256;
    texels.palette_start =
        HALF + (small ? rdp_field(tile, TILE_PALETTE) * texels.colors * WORD : 0);
    return texels;
}

/* Texels have only the lower half if palettes or their own other halves have the upper. */
static uint32_t room_of(const Texels *texels) {
    return texels->colors || rdp_is_split(texels->format) ? HALF : RDP_TMEM_SIZE;
}

static uint32_t row_size(const Texels *texels) {
    uint32_t size = n64_texture_size(texels->format, texels->width) >> rdp_is_split(texels->format);
    return (size + WORD - 1) & -WORD;
}

static uint64_t hash_content(const uint8_t *tmem, const Texels *texels) {
    uint32_t room = room_of(texels), start = texels->start % room;
    uint32_t size = MIN((texels->height - 1) * texels->line + row_size(texels), room);
    uint32_t first = MIN(size, room - start);
    uint64_t hash = XXH3_64bits(texels, offsetof(Texels, start));
    for (unsigned half = 0; half <= rdp_is_split(texels->format); half++) {
        hash = XXH3_64bits_withSeed(tmem + half * HALF + start, first, hash);
        hash = XXH3_64bits_withSeed(tmem + half * HALF, size - first, hash);
    }
    return XXH3_64bits_withSeed(tmem + texels->palette_start, texels->colors * WORD, hash);
}

/* Lays a row out as it was in RAM. */
static void gather_row(const uint8_t *tmem, const Texels *texels, uint32_t row, uint8_t *out) {
    uint32_t unit = texels->format == N64_TEXTURE_YUV16 ? 1 : rdp_is_split(texels->format) ? 2 : 4;
    for (uint32_t i = 0; i < row_size(texels); i += unit) {
        uint32_t at = ((texels->start + row * texels->line + i) ^ (row & 1) << 2) % room_of(texels);
        out = mempcpy(out, tmem + at, unit);
        if (rdp_is_split(texels->format))
            out = mempcpy(out, tmem + HALF + at, unit);
    }
}

static void decode(const uint8_t *tmem, const Texels *texels, uint8_t *rgba, size_t stride) {
    uint8_t colors[2 * 256], bytes[4 * WIDEST];
    for (uint32_t i = 0; i < texels->colors; i++)
        memcpy(colors + 2 * i, tmem + texels->palette_start + i * WORD, 2);
    N64Palette palette = {texels->palette_format, {colors, 2 * texels->colors}};
    for (uint32_t row = 0; row < texels->height; row++) {
        gather_row(tmem, texels, row, bytes);
        n64_texture_decode(texels->format, bytes, texels->width, palette, rgba + row * stride);
    }
}

/* An image with the tiles one above another. */
static FrameImage *find_image(Rdp *rdp, const Texels *tiles, unsigned count) {
    RdpRecorder *recorder = rdp->recorder;
    uint64_t content = 0;
    uint32_t width = 0, height = 0;
    for (const Texels *texels = tiles; texels < tiles + count; texels++) {
        content = 31 * content + hash_content(recorder->tmem, texels);
        width = MAX(width, texels->width);
        height += texels->height;
    }
    FrameCachedTexture *cached = frame_textures_find(&recorder->textures, content);
    if (cached)
        return cached->image;
    FrameImage *image = frame_image_create(FRAME_IMAGE_PIXELS, width, height, 1);
    uint8_t *rgba = memset(image->pixels, 0, image->size);
    for (const Texels *texels = tiles; texels < tiles + count; texels++) {
        decode(recorder->tmem, texels, rgba, 4 * width);
        rgba += 4 * width * texels->height;
    }
    snprintf(image->name, sizeof image->name, "n64_%ux%u_%016" PRIx64, width, height,
             XXH3_64bits(image->pixels, image->size));
    rdp_may_record(rdp, image->size);
    return frame_textures_add(&recorder->textures, content, image)->image;
}

static FrameImage *decoded(Rdp *rdp, unsigned number, const RdpTileBlock *block) {
    __auto_type known = &rdp->recorder->decoded[number];
    uint32_t modes =
        copies(rdp) | rdp_mode(rdp, OTHER_PALETTE) << 1 | rdp_mode(rdp, OTHER_PALETTE_IA) << 2;
    if (!known->image || known->modes != modes || rdp->changed & RDP_CHANGED_TEXELS) {
        Texels texels = describe_texels(rdp, number, block);
        known->image = find_image(rdp, &texels, 1);
        known->modes = modes;
    }
    return known->image;
}

/* A picture that is being drawn into is read from a copy. */
static FrameImage *borrowed(Rdp *rdp, const RdpTarget *target, FrameRect area,
                            RdpTileBlock *block) {
    FrameImage *image = target->image;
    memcpy(block->origin, (int32_t[]){area.x, area.y}, sizeof block->origin);
    memcpy(block->size, (int32_t[]){area.width, area.height}, sizeof block->size);
    memcpy(block->image_size, (uint32_t[]){image->width, image->height}, sizeof block->image_size);
    if (target != rdp->recorder->targets.color)
        return image;
    FrameImage *copy = rdp_targets_scratch(rdp, image->width, image->height);
    rdp_record_tool(rdp, &(RdpTool){field_set(0, TOOL_KIND, TOOL_COPY), FRAME_ROLE_COPY, copy,
                                    .source = image, .area = area, .from = {area.x, area.y}});
    return copy;
}

static FrameImage *stack(Rdp *rdp, unsigned first, unsigned count, RdpTileBlock *blocks) {
    Texels tiles[RDP_TILES];
    for (unsigned i = 0; i < count; i++) {
        blocks[i].size[1] = MIN(blocks[i].size[1], WIDEST / 2);
        tiles[i] = describe_texels(rdp, (first + i) % RDP_TILES, &blocks[i]);
        blocks[i].origin[1] = i ? blocks[i - 1].origin[1] + blocks[i - 1].size[1] : 0;
    }
    FrameImage *image = find_image(rdp, tiles, count);
    for (unsigned i = 0; i < count; i++) {
        blocks[i].image_size[0] = image->width;
        blocks[i].image_size[1] = image->height;
    }
    return image;
}

void rdp_bind_tiles(Rdp *rdp, unsigned first, unsigned step, unsigned count, bool stacked,
                    FrameMaterial *material) {
    RdpTileBlock blocks[RDP_TILES];
    for (unsigned i = 0; i < count; i++) {
        unsigned number = (first + i * step) % RDP_TILES;
        uint8_t sampler = describe_tile(rdp, number, &blocks[i]);
        if (stacked)
            continue;
        FrameRect area;
        const RdpTarget *target = rdp_tmem_borrow(rdp, rdp->registers.tiles[number], &area);
        material->textures[i] =
            target ? borrowed(rdp, target, area, &blocks[i]) : decoded(rdp, number, &blocks[i]);
        material->samplers[i] =
            target ? sampler & (FRAME_SAMPLER_MAGNIFY | FRAME_SAMPLER_MINIFY) : sampler;
    }
    if (stacked)
        material->textures[0] = material->textures[1] = stack(rdp, first, count, blocks);
    material->blocks[RDP_BLOCK_TILES] =
        frame_record_block(&rdp->recorder->frames, RDP_BLOCK_TILES, blocks, count * sizeof *blocks);
}
