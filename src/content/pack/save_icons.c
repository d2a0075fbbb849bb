/* What a memory card's browser needs to show a save. A game writes these out with its own data. */
#include "base/crc16.h"
#include "base/little.h"
#include "content/pack/release.h"
#include "formats/charset.h"

enum { ONE = 0x3F800000, HALF = 0x3F000000 }; /* As floats. */

static bool put_file(const Release *release, const char *name, ByteBuffer *file, Error *error) {
    bool done = stage_write(&release->packing->stage, name, buffer_bytes(file), error);
    free(file->items);
    return done;
}

/* The PlayStations' browsers want the wide letters of Shift JIS. Returns the bytes that they take.
 */
static size_t append_wide_title(ByteBuffer *file, const char *title, size_t room) {
    enum { WIDE_FORMS = 0xFEE0, WIDE_SPACE = 0x3000, MOST_LETTERS = 32 };
    ByteBuffer wide = {0};
    for (size_t i = 0; i < MOST_LETTERS && title[i]; i++)
        buffer_le(&wide, 2,
                  title[i] == ' '    ? WIDE_SPACE
                  : title[i] == '\'' ? u'’'
                  : title[i] == '"'  ? u'”'
                                     : WIDE_FORMS + title[i]);
    size_t start = file->count;
    charset_convert("CP932", "UTF-16LE", buffer_bytes(&wide), file);
    size_t size = file->count - start;
    buffer_extend(file, room - size);
    free(wide.items);
    return size;
}

/* The first two frames of a save of one block: the title and the palette, then one icon. */
bool save_icon_ps1(const Release *release, Error *error) {
    enum { ONE_ICON = 0x11, TITLE_ROOM = 92, FRAME_SIZE = 128 };
    Picture icon = picture_fit(&release->icon, 16, 16);
    Texels texels = picture_texels(&icon, TEXELS_PSX, "clut4");
    ByteBuffer file = {0};
    buffer_le(&file, 1, 'S', 'C', ONE_ICON, 1);
    append_wide_title(&file, release->title, TITLE_ROOM);
    buffer_append(&file, texels.palette.data, texels.palette.size);
    buffer_align(&file, FRAME_SIZE);
    buffer_append(&file, texels.data.data, texels.data.size);
    texels_free(&texels);
    free(icon.pixels);
    return put_file(release, "save/header.bin", &file, error);
}

/* A VMS header with one icon, for a file with no data yet. */
bool save_icon_vmu(const Release *release, Error *error) {
    enum { TEXTS_SIZE = 64, CRC = 0x46, RESERVED_SIZE = 20 };
    Picture icon = picture_fit(&release->icon, 32, 32);
    Texels texels = picture_texels(&icon, TEXELS_N64, "ci4");
    Picture palette = picture_of_palette(&texels);
    ByteBuffer file = {0};
    snprintf((char *)buffer_extend(&file, TEXTS_SIZE), TEXTS_SIZE, "%-16.16s%-32.32s%.15s",
             release->title, release->title, release->name);
    buffer_le(&file, 2, 1, 0, 0, 0, 0, 0);
    buffer_extend(&file, RESERVED_SIZE);
    picture_append(&palette, &pixels_argb4444, PIXELS_IN_ROWS, &file);
    buffer_append(&file, texels.data.data, texels.data.size);
    store_le(file.items + CRC, crc16(file.items, file.count), 2);
    free(palette.pixels);
    texels_free(&texels);
    free(icon.pixels);
    return put_file(release, "save/header.vms", &file, error);
}

/* A square with the picture on both faces, standing on the origin, where up is minus y. */
static bool put_ps2_model(const Release *release, Error *error) {
    enum { VERSION = 0x10000, PLAIN_TEXTURE = 7, VERTICES = 12, UNIT = 4096, SIDE = 3 * UNIT };
    static const uint8_t corners[VERTICES / 2][2] = {{0, 0}, {1, 0}, {0, 1},
                                                     {1, 0}, {1, 1}, {0, 1}};
    ByteBuffer file = {0};
    buffer_le(&file, 4, VERSION, 1, PLAIN_TEXTURE, ONE, VERTICES);
    for (size_t i = 0; i < VERTICES; i++) {
        int64_t u = corners[i % COUNT_OF(corners)][0], v = corners[i % COUNT_OF(corners)][1];
        int64_t face = i < COUNT_OF(corners) ? 1 : -1;
        buffer_le(&file, 2, face * (u * SIDE - SIDE / 2), (v - 1) * SIDE, -face * UNIT / 16, 0);
        buffer_le(&file, 2, 0, 0, -face * UNIT, 0, u * UNIT, v * UNIT, 0x8080, 0x8080);
    }
    buffer_le(&file, 4, 1, 1, ONE, 0, 1); /* An animation of one frame, */
    buffer_le(&file, 4, 0, 1, 0, ONE);    /* with one key for the one shape. */
    Picture icon = picture_fit_solid(&release->icon, 128, 128);
    picture_append(&icon, &pixels_abgr1555, PIXELS_IN_ROWS, &file);
    free(icon.pixels);
    return put_file(release, "save/icon.icn", &file, error);
}

bool save_icon_ps2(const Release *release, Error *error) {
    enum { SECOND_LINE = 6, LINE_SIZE = 32, TITLE_ROOM = 68, NAME_SIZE = 64, RESERVED_SIZE = 512 };
    ByteBuffer file = {0};
    buffer_append(&file, "PS2D", 4);
    buffer_le(&file, 4, 0, 0, 0x40);
    for (size_t corner = 0; corner < 4; corner++)
        buffer_le(&file, 4, 0x10, 0x20, 0x40, 0);
    buffer_le(&file, 4, ONE, 0, 0, 0, 0, ONE, 0, 0, 0, 0, ONE, 0); /* Where three lights point. */
    for (size_t light = 0; light < 4; light++) /* Their colours, and the ambient one. */
        buffer_le(&file, 4, HALF, HALF, HALF, 0);
    size_t size = append_wide_title(&file, release->title, TITLE_ROOM);
    store_le(file.items + SECOND_LINE, MIN(size, (size_t)LINE_SIZE), 2);
    for (size_t use = 0; use < 3; use++) /* When it is listed, copied and deleted. */
        snprintf((char *)buffer_extend(&file, NAME_SIZE), NAME_SIZE, "icon.icn");
    buffer_extend(&file, RESERVED_SIZE);
    return put_file(release, "save/icon.sys", &file, error) && put_ps2_model(release, error);
}
