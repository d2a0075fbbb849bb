#include "launcher/banner.h"

#include "base/buffer.h"
#include "base/little.h"
#include "support/testing.h"

static void put_be32s(ByteBuffer *file, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        store_be32(buffer_extend(file, 4), words[i]);
}

/* An archive with one file in one folder. `names` are theirs, each after a zero. */
static void put_u8(ByteBuffer *file, const char names[16], Bytes data) {
    const uint32_t header[] = {0x55AA382D, 0x20, 3 * 12 + 16, 0x60, 0, 0, 0, 0};
    const uint32_t nodes[] = {1 << 24, 0, 3, 1 << 24 | 1, 0, 3, 6, 0x60, data.size};
    put_be32s(file, header, COUNT_OF(header));
    put_be32s(file, nodes, COUNT_OF(nodes));
    buffer_append(file, names, 16);
    buffer_align(file, 0x20);
    buffer_append(file, data.data, data.size);
}

/* Its icon is 4 by 4 red texels, of which the last 15 are a reference to the first. */
static ByteBuffer wii_banner(void) {
    ByteBuffer tpl = {0}, icon = {0}, packed = {0}, file = {0};
    const uint32_t header[] = {0x20AF30, 1, 12, 20, 0, 4 << 16 | 4, 4, 0x40};
    put_be32s(&tpl, header, COUNT_OF(header));
    buffer_extend(&tpl, 0x40);
    tpl.items[0x40] = 0xF8;
    put_u8(&icon, (char[16]){"\0timg\0logo.tpl"}, buffer_bytes(&tpl));
    memcpy(buffer_extend(&packed, 0x20), "IMD5", 4);
    buffer_append(&packed, "LZ77", 4);
    buffer_le(&packed, 4, icon.count << 8 | 0x10);
    for (size_t at = 0; at < icon.count - 32; at += 8) {
        buffer_extend(&packed, 1);
        buffer_append(&packed, icon.items + at, 8);
    }
    buffer_append(&packed, "\x30\xF8\x00\xF0\x01\x90\x01", 7);
    memcpy(buffer_extend(&file, 0x600) + 0x40, "IMET", 4);
    memcpy(file.items + 0xB0, "\0C\0a\0f\0\xE9", 8);
    memcpy(file.items + 0xB0 + 0x2A, "\0002", 2);
    put_u8(&file, (char[16]){"\0meta\0icon.bin"}, buffer_bytes(&packed));
    free(tpl.items);
    free(icon.items);
    free(packed.items);
    return file;
}

static ByteBuffer gamecube_banner(void) {
    ByteBuffer file = {0};
    memcpy(buffer_extend(&file, 0x1960), "BNR1", 4);
    for (size_t at = 0x20; at < 0x1820; at += 2)
        file.items[at] = 0xFC;
    memcpy(file.items + 0x1820, "Short", 5);
    memcpy(file.items + 0x1840, "Maker", 5);
    memcpy(file.items + 0x1860, "Caf\xE9\r\n2 ", 8);
    return file;
}

static void assert_shows_red(ByteBuffer file, uint32_t width) {
    Banner banner = {0};
    Picture picture;
    Error error;
    banner_read_disc(&banner, buffer_bytes(&file), false);
    assert_string_equal(banner.title, "Café 2");
    assert_true(picture_decode(banner.png, &picture, &error));
    assert_int_equal(picture.width, width);
    assert_memory_equal(picture.pixels + picture.size - 4, "\xFF\0\0\xFF", 4);
    free(picture.pixels);
    banner_free(&banner);
    free(file.items);
}

TEST(both_consoles_banners_give_a_title_and_a_picture) {
    assert_shows_red(gamecube_banner(), 96);
    assert_shows_red(wii_banner(), 4);
}

TEST(a_damaged_banner_gives_what_is_left) {
    ByteBuffer files[] = {gamecube_banner(), wii_banner()};
    unsigned seed = 1, titles = 0;
    for (int round = 0; round < 600; round++) {
        const ByteBuffer *file = &files[round % 6 != 0];
        size_t size = round % 5 ? file->count : 1 + rand_r(&seed) % file->count;
        uint8_t *copy = memcpy(alloc_zeroed(size, 1), file->items, size);
        copy[size - 1 - rand_r(&seed) % MIN(size, 0x150U)] = rand_r(&seed);
        Banner banner = {0};
        banner_read_disc(&banner, (Bytes){copy, size}, false);
        titles += *banner.title != 0;
        banner_free(&banner);
        free(copy);
    }
    assert_in_range(titles, 480, 599);
    free(files[0].items);
    free(files[1].items);
}

TEST(a_meta_file_counts_up_to_its_fault) {
    Banner banner = {0};
    banner_read_meta(&banner, bytes_of_text("\xEF\xBB\xBF<app>\r\n<name> Cat &amp;\r\n Dog </name>"
                                            "<coder>Us</coder><long_description>a & b"));
    assert_string_equal(banner.title, "Cat & Dog");
    assert_string_equal(banner.maker, "Us");
}

int main(void) {
    return RUN_TESTS();
}
