#include "launcher/banner.h"

#include "base/file.h"
#include "formats/charset.h"
#include "formats/gx_texture.h"
#include "formats/listing.h"
#include "formats/png.h"
#include "formats/textures/texture.h"

#include <expat.h>

/* As one line, unless that is empty. */
static void put_text(char to[256], const char *text, size_t size) {
    size_t length = 0;
    for (size_t i = 0; i < size && text[i] && length < 255; i++) {
        bool is_blank = (unsigned char)text[i] <= ' ';
        if (!is_blank || (length && to[length - 1] != ' '))
            to[length++] = (char)(is_blank ? ' ' : text[i]);
    }
    length -= length && to[length - 1] == ' ';
    if (length)
        to[length] = 0;
}

static void put_encoded(char to[256], const char *encoding, Bytes text) {
    ByteBuffer plain = {0};
    if (charset_convert("UTF-8", encoding, text, &plain))
        put_text(to, (const char *)plain.items, plain.count);
    free(plain.items);
}

/* The picture, and then for each language a short title and maker and a long title and maker. */
static void read_gamecube(Banner *banner, Bytes file, bool is_japanese) {
    enum { PICTURE = 0x20, WIDTH = 96, HEIGHT = 32, SHORT = 0x20, LONG = 0x40 };
    Reader reader = reader_at(file, PICTURE);
    Bytes texels = reader_bytes(&reader, gx_texture_size(GX_TEXTURE_RGB5A3, WIDTH, HEIGHT));
    for (int i = 0; i < 4 && !is_japanese; i++) {
        Bytes text = reader_bytes(&reader, i < 2 ? SHORT : LONG);
        text.size = text.size ? strnlen((const char *)text.data, text.size) : 0;
        put_encoded(i % 2 ? banner->maker : banner->title, "WINDOWS-1252", text);
    }
    if (!texels.size)
        return;
    uint8_t pixels[4 * WIDTH * HEIGHT], opacity = 0;
    gx_texture_decode(GX_TEXTURE_RGB5A3, texels.data, WIDTH, HEIGHT, (GxPalette){0}, pixels);
    for (size_t i = 3; i < sizeof pixels; i += 4)
        opacity |= pixels[i];
    Error ignored;
    if (opacity)
        png_encode(pixels, WIDTH, HEIGHT, &banner->png, &ignored);
}

/* A Wii's is an IMET header and a U8 archive, whose meta/icon.bin is an IMD5 header and another
 * archive, often compressed. That has a layout and its textures. */

/* Flags come highest first, and a set one is 4 bits of length and 12 of distance. */
static ByteBuffer unpack_lz77(Reader *reader) {
    enum { SHORTEST = 3 };
    ByteBuffer plain = {0};
    size_t size = reader_le32(reader) >> 8;
    for (unsigned step = 0, flags = 0; plain.count < size && !reader->overrun; step++) {
        flags = step % 8 ? flags << 1 : reader_u8(reader);
        if (!(flags & 0x80)) {
            array_push(&plain, reader_u8(reader));
            continue;
        }
        unsigned word = reader_be16(reader), distance = (word & 0xFFF) + 1;
        for (unsigned left = (word >> 12) + SHORTEST; left && distance <= plain.count; left--)
            array_push(&plain, plain.items[plain.count - distance]);
    }
    return plain;
}

static bool open_u8(Bytes file, Asset *asset, Listing *listing) {
    Error ignored;
    *asset = asset_of("", file);
    return asset->format == &asset_u8 && listing_open(asset, listing, &ignored);
}

/* The layout is not drawn, so this is a guess at which texture shows the game. */
static size_t promise(const Member *member) {
    if (!asset_has_ending(&asset_tpl, member->name))
        return 0;
    bool is_named = strcasestr(member->name, "logo") || strcasestr(member->name, "title");
    return member->bytes.size + (is_named ? ASSET_SIZE_LIMIT : 0);
}

static void read_icon(Banner *banner, Bytes file) {
    Asset archive;
    Listing listing = {0};
    const Member *best = NULL;
    if (open_u8(file, &archive, &listing))
        array_each(member, &listing.members) {
            if (!member->is_folder && promise(member) > (best ? promise(best) : 0))
                best = member;
        }
    Asset tpl = asset_of("", best ? best->bytes : (Bytes){0});
    Textures textures = {0};
    Error ignored;
    if (tpl.format == &asset_tpl &&
        asset_tpl.read_textures(&tpl, &(AssetOptions){0}, &textures, &ignored) &&
        textures.all.count)
        texture_to_png(&textures.all.items->texels, &banner->png, &ignored);
    textures_free(&textures);
    asset_close(&tpl);
    listing_close(&listing);
    asset_close(&archive);
}

static Bytes rest(Bytes file, size_t at) {
    return at < file.size ? (Bytes){file.data + at, file.size - at} : (Bytes){0};
}

static void read_wii(Banner *banner, Bytes file) {
    enum { ENGLISH_NAME = 0xB0, NAME_LINE = 0x2A, ARCHIVE = 0x600, IMD5_SIZE = 0x20 };
    Reader reader = reader_at(file, ENGLISH_NAME);
    char lines[2][256] = {0};
    for (int i = 0; i < 2; i++)
        put_encoded(lines[i], "UTF-16BE", reader_bytes(&reader, NAME_LINE));
    char *name = alloc_printf("%s %s", lines[0], lines[1]);
    put_text(banner->title, name, SIZE_MAX);
    free(name);

    Asset archive;
    Listing listing = {0};
    const Member *member = open_u8(rest(file, ARCHIVE), &archive, &listing)
                               ? listing_find(&listing, "meta/icon.bin")
                               : NULL;
    Bytes icon = member ? rest(member->bytes, IMD5_SIZE) : (Bytes){0};
    reader = reader_at(icon, 4);
    ByteBuffer plain = bytes_have_tag(icon, 0, "LZ77\x10") ? unpack_lz77(&reader) : (ByteBuffer){0};
    read_icon(banner, plain.count ? buffer_bytes(&plain) : icon);
    free(plain.items);
    listing_close(&listing);
    asset_close(&archive);
}

void banner_read_disc(Banner *banner, Bytes file, bool is_japanese) {
    enum { IMET = 0x40 };
    if (bytes_have_tag(file, 0, "BNR1") || bytes_have_tag(file, 0, "BNR2"))
        read_gamecube(banner, file, is_japanese);
    else if (bytes_have_tag(file, IMET, "IMET"))
        read_wii(banner, file);
}

/* Many a meta.xml is not well formed, so what comes before the fault counts. */

typedef struct Meta {
    Banner *banner;
    ByteBuffer text; /* Since the last tag. */
} Meta;

static void start_element(void *meta, const char *name, const char **attributes) {
    (void)name, (void)attributes;
    ((Meta *)meta)->text.count = 0;
}

static void add_text(void *meta, const char *text, int size) {
    buffer_append(&((Meta *)meta)->text, text, size);
}

static void end_element(void *context, const char *name) {
    Meta *meta = context;
    if (!strcmp(name, "name") || !strcmp(name, "coder"))
        put_text(*name == 'n' ? meta->banner->title : meta->banner->maker,
                 (const char *)meta->text.items, meta->text.count);
}

void banner_read_meta(Banner *banner, Bytes file) {
    Meta meta = {.banner = banner};
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, &meta);
    XML_SetElementHandler(parser, start_element, end_element);
    XML_SetCharacterDataHandler(parser, add_text);
    XML_Parse(parser, (const char *)file.data, (int)file.size, true);
    XML_ParserFree(parser);
    free(meta.text.items);
}

void banner_free(Banner *banner) {
    file_free(&banner->png);
}
