/* S2DEX and S2DEX2: sprites and backgrounds, which become the RDP's loads and rectangles. */
#include "console/n64/gbi/interpreter.h"
#include "formats/n64_texture.h"

enum { SPRITE_SIZE = 24, TEXTURE_SIZE = 24, BACKGROUND_SIZE = 40, MATRIX_SIZE = 24 };
enum { LOAD_BLOCK = 0x1033, LOAD_TILE = 0xFC1034 };
enum { MODE_FILTER = 0x08, MODE_SHRINK = FIELD(4, 2), MODE_WIDEN = 0x40 };
enum { FLIP_S = 0x01, FLIP_T = 0x10, DRAWN_TILE = 0, LOADED_TILE = 7 };
enum { MOVE_MATRIX = 0, MOVE_SUBMATRIX = 2, WORD_STATUS = 8 };
enum { TMEM_WORD = 8, WIDEST_IMAGE = 1024 };

/* Each pair is x and y. */
typedef struct Sprite {
    float place[2], size[2], scale[2]; /* The scale is texels to a pixel. */
    float first[2];                    /* The texel at the corner. */
    bool flipped[2];
} Sprite;

static Reader read_at(Gbi *gbi, uint32_t segmented, uint32_t size) {
    return reader_at((Bytes){gbi_data(gbi, segmented, size), size}, 0);
}

static float read_fixed(Reader *reader, float unit) {
    return (float)(int16_t)reader_be16(reader) / unit;
}

static float read_scale(Reader *reader) {
    unsigned scale = reader_be16(reader);
    return (float)MAX(scale, 1U) / 1024;
}

static N64TextureFormat read_format(Reader *reader) {
    unsigned kind = reader_u8(reader) & 7;
    return kind << 2 | (reader_u8(reader) & 3);
}

static uint64_t box(unsigned tile, uint32_t x1, uint32_t y1) {
    return rdp_put(BOX_TILE, tile) | rdp_put(BOX_X1, x1) | rdp_put(BOX_Y1, y1);
}

static void set_tile(Gbi *gbi, unsigned tile, N64TextureFormat format, uint32_t line,
                     uint64_t more) {
    gbi_send(gbi, RDP_TILE,
             rdp_put(BOX_TILE, tile) | rdp_put(PICTURE_FORMAT, format) | rdp_put(TILE_LINE, line) |
                 more);
}

static void set_image(Gbi *gbi, N64TextureFormat format, uint32_t width, uint32_t address) {
    gbi_send(gbi, RDP_TEXTURE_IMAGE,
             rdp_put(PICTURE_FORMAT, format) | rdp_put(PICTURE_WIDTH, width - 1) |
                 rdp_put(PICTURE_ADDRESS, address));
}

/* Whether the status word lacked the flag, which it now has. */
static bool change_status(Gbi *gbi, uint32_t offset, uint32_t flag, uint32_t mask) {
    uint32_t *status = &gbi->status[offset / sizeof *status % GBI_STATUS_WORDS];
    if ((*status & mask) == flag)
        return false;
    *status = (*status & ~mask) | (flag & mask);
    return true;
}

static void load_texture(Gbi *gbi, uint32_t w0, uint32_t w1) {
    (void)w0;
    Reader reader = read_at(gbi, w1, TEXTURE_SIZE);
    uint32_t type = reader_be32(&reader), image = reader_be32(&reader);
    uint32_t address = reader_be16(&reader), last = reader_be16(&reader);
    uint32_t lines = reader_be16(&reader), status = reader_be16(&reader);
    uint32_t flag = reader_be32(&reader), mask = reader_be32(&reader);
    if (!change_status(gbi, status, flag, mask) || !gbi->scene)
        return;
    set_image(gbi, N64_TEXTURE_RGBA16, last + 1, gbi_address(gbi, image));
    set_tile(gbi, LOADED_TILE, N64_TEXTURE_RGBA16, type == LOAD_TILE ? (last + 1) / 4 : 0,
             rdp_put(TILE_ADDRESS, address));
    unsigned opcode = type == LOAD_BLOCK  ? RDP_LOAD_BLOCK
                      : type == LOAD_TILE ? RDP_LOAD_TILE
                                          : RDP_LOAD_PALETTE;
    gbi_send(gbi, opcode, box(LOADED_TILE, 4 * last, lines));
}

/* Also makes it the drawn tile. Shrinking takes half a texel or a whole one from each side. */
static Sprite read_sprite(Gbi *gbi, uint32_t segmented) {
    Reader reader = read_at(gbi, segmented, SPRITE_SIZE);
    uint32_t mode = gbi->scene->sprite_mode, last[2];
    float shrink = (float)field_get(mode, MODE_SHRINK);
    Sprite sprite;
    for (unsigned i = 0; i < 2; i++) {
        sprite.place[i] = read_fixed(&reader, 4);
        sprite.scale[i] = read_scale(&reader);
        float texels = (float)reader_be16(&reader) / 32;
        reader_be16(&reader);
        last[i] = 4 * (uint32_t)fmaxf(texels - 1, 0);
        sprite.size[i] = (texels - shrink + (mode & MODE_WIDEN ? 0.375F : 0)) / sprite.scale[i];
        sprite.first[i] = shrink / 2 - (mode & MODE_FILTER ? 0.5F : 0);
    }
    uint32_t line = reader_be16(&reader), address = reader_be16(&reader);
    N64TextureFormat format = read_format(&reader);
    uint32_t palette = reader_u8(&reader), flips = reader_u8(&reader);
    sprite.flipped[0] = flips & FLIP_S;
    sprite.flipped[1] = flips & FLIP_T;
    set_tile(gbi, DRAWN_TILE, format, line,
             rdp_put(TILE_ADDRESS, address) | rdp_put(TILE_PALETTE, palette));
    gbi_send(gbi, RDP_TILE_SIZE, box(DRAWN_TILE, last[0], last[1]));
    return sprite;
}

/* Without the filter, a sprite starts on a whole pixel. With it, it starts half a pixel early,
 * unless half a texel is taken off. */
static float snap(const GbiScene *scene, float place) {
    if (!(scene->sprite_mode & MODE_FILTER))
        return floorf(place + 0.25F);
    return field_get(scene->sprite_mode, MODE_SHRINK) & 1 ? place : place - 0.5F;
}

static float to_quarter(float place) {
    return floorf(4 * place + 1.0F / 64) / 4;
}

static void draw_upright(Gbi *gbi, const Sprite *sprite) {
    RdpRectangle shape = {.tile = DRAWN_TILE};
    for (unsigned i = 0; i < 2; i++) {
        shape.from[i] = to_quarter(sprite->place[i]);
        shape.to[i] = to_quarter(sprite->place[i] + sprite->size[i]);
        shape.steps[i] = sprite->flipped[i] ? -sprite->scale[i] : sprite->scale[i];
        shape.coords[i] = sprite->first[i];
        if (sprite->flipped[i])
            shape.coords[i] += sprite->size[i] * sprite->scale[i] - 1.0F / 32;
    }
    /* The RDP steps t from the top of a line, wherever in it the rectangle starts. */
    shape.coords[1] -= (shape.from[1] - floorf(shape.from[1])) * shape.steps[1];
    rdp_record_rectangle(gbi->rdp, &shape);
}

static void rectangle(Gbi *gbi, uint32_t w0, uint32_t w1) {
    (void)w0;
    Sprite sprite = read_sprite(gbi, w1);
    for (unsigned i = 0; i < 2; i++)
        sprite.place[i] = snap(gbi->scene, sprite.place[i]);
    draw_upright(gbi, &sprite);
}

static void relative_rectangle(Gbi *gbi, uint32_t w0, uint32_t w1) {
    (void)w0;
    const GbiScene *scene = gbi->scene;
    Sprite sprite = read_sprite(gbi, w1);
    for (unsigned i = 0; i < 2; i++) {
        sprite.place[i] =
            snap(scene, scene->sprite_origin[i]) + sprite.place[i] / scene->sprite_scale[i];
        sprite.size[i] /= scene->sprite_scale[i];
        sprite.scale[i] *= scene->sprite_scale[i];
    }
    draw_upright(gbi, &sprite);
}

static void turned_sprite(Gbi *gbi, uint32_t w0, uint32_t w1) {
    (void)w0;
    static const bool corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    const GbiScene *scene = gbi->scene;
    Sprite sprite = read_sprite(gbi, w1);
    float early = field_get(scene->sprite_mode, MODE_SHRINK) & 1 ? 0 : 0.5F;
    RdpPoint points[4];
    for (unsigned c = 0; c < 4; c++) {
        float place[2];
        for (unsigned i = 0; i < 2; i++)
            place[i] = scene->sprite_mode & MODE_FILTER ? scene->sprite_origin[i]
                                                        : snap(scene, scene->sprite_origin[i]);
        points[c] = (RdpPoint){.w = 1};
        for (unsigned i = 0; i < 2; i++) {
            float along = sprite.place[i] - early + (corners[c][i] ? sprite.size[i] : 0);
            place[0] += scene->sprite_matrix[0][i] * along;
            place[1] += scene->sprite_matrix[1][i] * along;
            points[c].coords[i] =
                sprite.first[i] +
                (corners[c][i] != sprite.flipped[i] ? sprite.size[i] * sprite.scale[i] : 0);
        }
        points[c].x = place[0];
        points[c].y = place[1];
    }
    rdp_record_polygon(gbi->rdp, (RdpPrimitive){.tile = DRAWN_TILE}, points, 4);
}

static void load_and_draw(Gbi *gbi, uint32_t w1, GbiHandler *draw) {
    load_texture(gbi, 0, w1);
    if (gbi->scene)
        draw(gbi, 0, w1 + TEXTURE_SIZE);
}

static void load_turned(Gbi *gbi, uint32_t w0, uint32_t w1) {
    (void)w0;
    load_and_draw(gbi, w1, turned_sprite);
}

static void load_rectangle(Gbi *gbi, uint32_t w0, uint32_t w1) {
    (void)w0;
    load_and_draw(gbi, w1, rectangle);
}

static void load_relative(Gbi *gbi, uint32_t w0, uint32_t w1) {
    (void)w0;
    load_and_draw(gbi, w1, relative_rectangle);
}

/* Backgrounds */

typedef struct Background {
    Sprite frame;
    uint32_t address, size[2], palette;
    N64TextureFormat format;
} Background;

static Background read_background(Gbi *gbi, uint32_t segmented, bool scaled) {
    Reader reader = read_at(gbi, segmented, BACKGROUND_SIZE);
    Background background = {0};
    Sprite *frame = &background.frame;
    for (unsigned i = 0; i < 2; i++) {
        frame->first[i] = (float)reader_be16(&reader) / 32;
        background.size[i] = reader_be16(&reader) / 4;
        frame->place[i] = floorf(read_fixed(&reader, 4));
        frame->size[i] = floorf((float)reader_be16(&reader) / 4);
    }
    background.address = gbi_address(gbi, reader_be32(&reader));
    reader_be16(&reader); /* How to load it. */
    background.format = read_format(&reader);
    background.palette = reader_be16(&reader);
    frame->flipped[0] = reader_be16(&reader) & FLIP_S;
    for (unsigned i = 0; i < 2; i++) {
        frame->scale[i] = scaled ? read_scale(&reader) : 1;
        float most = floorf(fmaxf((float)background.size[i] / frame->scale[i] - 0.25F, 0));
        frame->size[i] = fminf(frame->size[i], scaled ? most : WIDEST_IMAGE);
    }
    return background;
}

/* Loads `rows` of `width` texels, from a row's left edge plus `left`. Past its right edge, a row
 * runs on into the next. */
static void load_strip(Gbi *gbi, const Background *background, uint32_t left, uint32_t top,
                       uint32_t width, uint32_t rows) {
    N64TextureFormat format = background->format;
    bool nibbles = n64_texture_bits(format) == 4;
    size_t size = n64_texture_size(format, width) / (rdp_is_split(format) ? 2 : 1);
    uint32_t line = (size + TMEM_WORD - 1) / TMEM_WORD;
    set_image(gbi, format + nibbles, background->size[0] >> nibbles,
              background->address + n64_texture_size(format, top * background->size[0] + left));
    set_tile(gbi, LOADED_TILE, format + nibbles, line, 0);
    gbi_send(gbi, RDP_LOAD_TILE, box(LOADED_TILE, 4 * ((width - 1) >> nibbles), 4 * (rows - 1)));
    set_tile(gbi, DRAWN_TILE, format, line, rdp_put(TILE_PALETTE, background->palette));
    gbi_send(gbi, RDP_TILE_SIZE, box(DRAWN_TILE, 4 * (width - 1), 4 * (rows - 1)));
}

/* In strips that fit TMEM, each with a row to spare for the filter. The image repeats downwards. */
static void draw_column(Gbi *gbi, const Background *background, const Sprite *frame) {
    uint32_t left = (uint32_t)frame->first[0] & -2, height = background->size[1];
    uint32_t width = MIN((uint32_t)(frame->size[0] * frame->scale[0]) + 2, background->size[0]);
    uint32_t room = RDP_TMEM_SIZE >> rdp_mode(gbi->rdp, OTHER_PALETTE);
    uint32_t fit = MAX(room / (n64_texture_size(background->format, width) + 2 * TMEM_WORD), 2U);
    for (uint32_t line = 0; (float)line + 1 <= frame->size[1] && rdp_may_record(gbi->rdp, room);) {
        float t = fmodf(frame->first[1] + (float)line * frame->scale[1], (float)height);
        uint32_t top = t, rows = MIN(fit, height - top);
        float covered = (float)(top + rows - (top + rows < height)) - t;
        float lines = fminf(ceilf(covered / frame->scale[1]), frame->size[1] - (float)line);
        Sprite strip = *frame;
        strip.first[0] -= (float)left;
        strip.first[1] = t - (float)top;
        strip.place[1] += (float)line;
        strip.size[1] = fmaxf(floorf(lines), 1);
        load_strip(gbi, background, left, top, width, rows);
        draw_upright(gbi, &strip);
        line += (uint32_t)strip.size[1];
    }
}

/* It repeats to the right too, a row further down each time. */
static void draw_background(Gbi *gbi, const Background *background) {
    const Sprite *frame = &background->frame;
    float width = (float)background->size[0];
    if (!background->size[0] || !background->size[1] || background->size[0] > WIDEST_IMAGE)
        return;
    for (uint32_t x = 0; (float)x < frame->size[0] && rdp_may_record(gbi->rdp, RDP_TMEM_SIZE);) {
        float s = frame->first[0] + (float)x * frame->scale[0], rest = frame->size[0] - (float)x;
        Sprite column = *frame;
        column.first[0] = fmodf(s, width);
        column.first[1] += floorf(s / width);
        column.size[0] = fminf(ceilf((width - column.first[0]) / frame->scale[0]), rest);
        column.place[0] += frame->flipped[0] ? rest - column.size[0] : (float)x;
        draw_column(gbi, background, &column);
        x += (uint32_t)column.size[0];
    }
}

static void scaled_background(Gbi *gbi, uint32_t w0, uint32_t w1) {
    (void)w0;
    Background background = read_background(gbi, w1, true);
    draw_background(gbi, &background);
}

static void copied_background(Gbi *gbi, uint32_t w0, uint32_t w1) {
    (void)w0;
    Background background = read_background(gbi, w1, false);
    draw_background(gbi, &background);
}

/* The rest */

static void move_memory(Gbi *gbi, uint32_t w0, uint32_t w1) {
    GbiScene *scene = gbi->scene;
    unsigned index = field_get(w0, FIELD(0, 16));
    if (index != MOVE_MATRIX && index != MOVE_SUBMATRIX)
        return;
    Reader reader = read_at(gbi, w1, MATRIX_SIZE);
    for (unsigned i = 0; index == MOVE_MATRIX && i < 4; i++)
        scene->sprite_matrix[i / 2][i % 2] = (float)(int32_t)reader_be32(&reader) / 65536;
    for (unsigned i = 0; i < 2; i++)
        scene->sprite_origin[i] = read_fixed(&reader, 4);
    for (unsigned i = 0; i < 2; i++)
        scene->sprite_scale[i] = read_scale(&reader);
}

static void render_mode(Gbi *gbi, uint32_t w0, uint32_t w1) {
    (void)w0;
    gbi->scene->sprite_mode = w1;
}

static void move_word(Gbi *gbi, unsigned index, uint32_t offset, const GbiDialect *base,
                      uint32_t w0, uint32_t w1) {
    if (index == WORD_STATUS)
        gbi->status[offset / sizeof w1 % GBI_STATUS_WORDS] = w1;
    else
        base->commands[field_get(w0, GBI_OPCODE)].run(gbi, w0, w1);
}

static void move_word_1(Gbi *gbi, uint32_t w0, uint32_t w1) {
    move_word(gbi, field_get(w0, FIELD(0, 8)), field_get(w0, FIELD(8, 16)), &gbi_fast3d, w0, w1);
}

static void move_word_2(Gbi *gbi, uint32_t w0, uint32_t w1) {
    move_word(gbi, field_get(w0, FIELD(16, 8)), field_get(w0, FIELD(0, 16)), &gbi_f3dex2, w0, w1);
}

/* A texture rectangle's opcode also begins the choice of a list by a status word. */
static void rectangle_or_select(Gbi *gbi, uint32_t w0, uint32_t w1) {
    enum { SELECT_1 = 0xB0, SELECT_2 = 0x04, ADDRESS_HALF = FIELD(0, 16), EXTRA = FIELD(16, 8) };
    uint64_t next = gbi_take(gbi);
    uint32_t first = next >> 32, opcode = field_get(first, GBI_OPCODE);
    if (opcode != SELECT_1 && opcode != SELECT_2) {
        gbi->next -= sizeof next;
        gbi_texture_rectangle(gbi, w0, w1);
    } else if (change_status(gbi, field_get(w0, EXTRA), w1, next)) {
        gbi_call(gbi, first << 16 | field_get(w0, ADDRESS_HALF), !field_get(first, EXTRA));
    }
}

const GbiDialect gbi_s2dex = {.base = &gbi_f3dex,
                              .commands = {
                                  [0x01] = {.run = scaled_background},
                                  [0x02] = {.run = copied_background},
                                  [0x03] = {.run = rectangle},
                                  [0x04] = {.run = turned_sprite},
                                  [0x05] = {.run = move_memory},
                                  [0xB1] = {.run = render_mode},
                                  [0xB2] = {.run = relative_rectangle},
                                  [0xBC] = {move_word_1, .surveyed = true},
                                  [0xC1] = {load_texture, .surveyed = true},
                                  [0xC2] = {load_turned, .surveyed = true},
                                  [0xC3] = {load_rectangle, .surveyed = true},
                                  [0xC4] = {load_relative, .surveyed = true},
                                  [0xE4] = {rectangle_or_select, .surveyed = true},
                              }};

const GbiDialect gbi_s2dex2 = {.base = &gbi_f3dex2,
                               .commands = {
                                   [0x01] = {.run = rectangle},
                                   [0x02] = {.run = turned_sprite},
                                   [0x05] = {load_texture, .surveyed = true},
                                   [0x06] = {load_turned, .surveyed = true},
                                   [0x07] = {load_rectangle, .surveyed = true},
                                   [0x08] = {load_relative, .surveyed = true},
                                   [0x09] = {.run = scaled_background},
                                   [0x0A] = {.run = copied_background},
                                   [0x0B] = {.run = render_mode},
                                   [0xDA] = {.run = relative_rectangle},
                                   [0xDB] = {move_word_2, .surveyed = true},
                                   [0xDC] = {.run = move_memory},
                                   [0xE4] = {rectangle_or_select, .surveyed = true},
                               }};
