#include "formats/dds.h"

#include "base/alloc.h"
#include "formats/bc.h"

enum { AT_FLAGS = 8, AT_LEVELS = 28, AT_FORMAT_FLAGS = 80, AT_CAPS_2 = 112, HEADER_SIZE = 128 };
enum { HAS_LEVELS = 0x20000 };
enum { FORMAT_HAS_ALPHA = 1, FORMAT_HAS_CODE = 4, FORMAT_IS_RGB = 0x40 };
enum { CAPS_CUBE = 0x200, CAPS_VOLUME = 0x200000, DIMENSION_2D = 3, DX10_CUBE = 4 };
enum { NO_BYTE = 0xFF };

typedef struct Layout {
    BcDecoder *decode; /* Without one, a block is a single texel. */
    uint8_t size;      /* Of a block. */
    uint8_t places[4]; /* Of red, green, blue and alpha among such a texel's bytes. */
} Layout;

/* Consoles filter and blend without regard to gamma, so the sRGB twins are read the same way. */
static const struct {
    char code[4];
    uint8_t dxgi, dxgi_srgb;
    Layout layout;
} layouts[] = {
    {{'D', 'X', 'T', '1'}, 71, 72, {bc1_decode, .size = 8}},
    {{'D', 'X', 'T', '3'}, 74, 75, {bc2_decode, .size = 16}},
    {{'D', 'X', 'T', '5'}, 77, 78, {bc3_decode, .size = 16}},
    {{0}, 98, 99, {bc7_decode, .size = 16}},
    {{0}, 28, 29, {NULL, 4, {0, 1, 2, 3}}},
    {{0}, 87, 91, {NULL, 4, {2, 1, 0, 3}}},
    {{0}, 88, 93, {NULL, 4, {2, 1, 0, NO_BYTE}}},
};

static bool unsupported(Error *error) {
    return error_set(error, ERROR_UNSUPPORTED,
                     "the DDS texture's format is not BC1, BC2, BC3, BC7 or 8-bit RGB or RGBA");
}

static bool not_flat(Error *error) {
    return error_set(error, ERROR_UNSUPPORTED, "the DDS file holds a cube, a volume or an array");
}

static bool read_masks(Reader *format, bool has_alpha, Layout *layout, Error *error) {
    uint32_t bits = reader_le32(format);
    *layout = (Layout){.size = bits / 8, .places[3] = NO_BYTE};
    if (bits != 24 && bits != 32)
        return unsupported(error);
    for (unsigned channel = 0; channel < 3U + has_alpha; channel++) {
        uint32_t mask = reader_le32(format);
        unsigned place = mask ? __builtin_ctz(mask) / 8 : 0;
        if (place >= layout->size || mask != 0xFFU << 8 * place)
            return unsupported(error);
        layout->places[channel] = place;
    }
    return true;
}

/* Leaves `data` after the extended header, if there is one. */
static bool read_layout(Reader *data, Layout *layout, Error *error) {
    Reader format = reader_at(data->bytes, AT_FORMAT_FLAGS);
    uint32_t flags = reader_le32(&format), dxgi = 0;
    const uint8_t *code = reader_bytes(&format, 4).data;
    if (!(flags & FORMAT_HAS_CODE))
        return flags & FORMAT_IS_RGB ? read_masks(&format, flags & FORMAT_HAS_ALPHA, layout, error)
                                     : unsupported(error);
    if (!memcmp(code, "DX10", 4)) {
        dxgi = reader_le32(data);
        uint32_t dimension = reader_le32(data), kind = reader_le32(data), count = reader_le32(data);
        reader_le32(data);
        if (!data->overrun && (dimension != DIMENSION_2D || kind & DX10_CUBE || count > 1))
            return not_flat(error);
    }
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        *layout = layouts[i].layout;
        if (data->overrun || dxgi == layouts[i].dxgi || dxgi == layouts[i].dxgi_srgb ||
            (*code && !memcmp(code, layouts[i].code, 4)))
            return true;
    }
    return unsupported(error);
}

static void decode_blocks(const Layout *layout, const uint8_t *data, size_t width, size_t height,
                          uint8_t *out) {
    uint8_t texels[BC_TEXELS][4];
    for (size_t y = 0; y < height; y += BC_SIDE)
        for (size_t x = 0; x < width; x += BC_SIDE, data += layout->size) {
            layout->decode(data, texels);
            for (size_t row = 0; row < BC_SIDE && y + row < height; row++)
                memcpy(out + 4 * ((y + row) * width + x), texels[BC_SIDE * row],
                       4 * MIN((size_t)BC_SIDE, width - x));
        }
}

static void decode_texels(const Layout *layout, const uint8_t *data, size_t count, uint8_t *out) {
    for (; count--; data += layout->size)
        for (unsigned i = 0; i < 4; i++)
            *out++ = layout->places[i] == NO_BYTE ? UINT8_MAX : data[layout->places[i]];
}

/* Appends a level, or returns false if the file does not hold all of it. */
static bool add_level(Reader *data, const Layout *layout, Picture *picture) {
    size_t width = MAX(picture->width >> picture->levels, 1U);
    size_t height = MAX(picture->height >> picture->levels, 1U);
    size_t side = layout->decode ? BC_SIDE : 1;
    Bytes blocks = reader_bytes(data, ((width + side - 1) / side) * ((height + side - 1) / side) *
                                          layout->size);
    if (data->overrun)
        return false;
    picture->pixels = alloc_resize(picture->pixels, picture->size + 4 * width * height, 1);
    if (layout->decode)
        decode_blocks(layout, blocks.data, width, height, picture->pixels + picture->size);
    else
        decode_texels(layout, blocks.data, width * height, picture->pixels + picture->size);
    picture->size += 4 * width * height;
    picture->levels++;
    return true;
}

static uint32_t word_at(Bytes file, size_t offset) {
    Reader reader = reader_at(file, offset);
    return reader_le32(&reader);
}

/* As in Dolphin, a file that ends among its mipmaps keeps those that are whole. */
bool dds_decode(Bytes file, Picture *picture, Error *error) {
    Reader header = reader_at(file, AT_FLAGS), data = reader_at(file, HEADER_SIZE);
    if (data.overrun)
        return error_set(error, ERROR_DAMAGED, "the DDS texture is cut short in its header");
    uint32_t flags = reader_le32(&header), height = reader_le32(&header);
    *picture = (Picture){reader_le32(&header), .height = height};
    Layout layout;
    if (word_at(file, AT_CAPS_2) & (CAPS_CUBE | CAPS_VOLUME))
        return not_flat(error);
    if (!picture_check_size(picture->width, height, error) || !read_layout(&data, &layout, error))
        return false;
    uint32_t levels = flags & HAS_LEVELS ? word_at(file, AT_LEVELS) : 1;
    uint32_t most = 32 - __builtin_clz(picture->width | height);
    levels = levels && levels < most ? levels : most;
    while (picture->levels < levels && add_level(&data, &layout, picture)) {
    }
    return picture->levels || error_set(error, ERROR_DAMAGED, "the DDS texture is cut short");
}
