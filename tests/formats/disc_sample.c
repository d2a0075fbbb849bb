#include "formats/disc_sample.h"

#include "formats/disc/extract.h"
#include "formats/disc/junk.h"

#include <bzlib.h>
#include <fcntl.h>
#include <nettle/aes.h>
#include <nettle/cbc.h>
#include <nettle/sha1.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

enum { BLOCK = 0x8000, PLAIN_SECTOR = 0x7C00, NOISE_SIZE = 70001, JUNK_START = 1001 };

static const uint8_t junk_seed[DISC_JUNK_SEED_SIZE] = "any sixty-eight bytes will do for a seed";

void run(const char *command) {
    if (system(command) != 0)
        fail_msg("failed: %s", command);
}

void put(const char *path, const void *data, size_t size) {
    unlink(path);
    patch(path, 0, data, size);
}

void patch(const char *path, uint64_t offset, const void *data, size_t size) {
    int file = open(path, O_WRONLY | O_CREAT, 0666);
    assert_int_equal(pwrite(file, data, size, (off_t)offset), size);
    close(file);
}

static void make_folder(const char *name, bool is_wii) {
    Error error;
    assert_true(file_make_folder(name, &error) && chdir(name) == 0);
    assert_true(file_make_folder("sys", &error) && file_make_folder("files/stage/deep", &error) &&
                file_make_folder("files/void", &error));
    uint8_t header[DISC_HEADER_SIZE] = "GFYE01\1\2", bi2[DISC_BI2_SIZE] = {[0x1B] = 1};
    store_be32(header + (is_wii ? 0x18 : 0x1C), is_wii ? 0x5D1C9EA3 : 0xC2339F3D);
    memcpy(header + 0x20, "Caf\xE9\33", sizeof "Caf\xE9\33");
    put("sys/boot.bin", header, sizeof header);
    put("sys/bi2.bin", bi2, sizeof bi2);
    put("sys/apploader.img", (uint8_t[0x60]){"2020/01/01"}, 0x60);
    patch("sys/apploader.img", 0x17, "\x40", 1);
    put("sys/main.dol", (uint8_t[0x120]){[2] = 1, [0x48] = 0x80, [0x93] = 0x20, [0x11F] = 7},
        0x120);

    static uint8_t data[NOISE_SIZE];
    unsigned seed = 1;
    for (size_t i = 0; i < sizeof data; i++)
        data[i] = rand_r(&seed) % (i < BLOCK ? 256 : 4);
    put("files/stage/deep/noise.bin", data, sizeof data);
    memset(data, 0, sizeof data);
    put("files/zeros", data, sizeof data);
    disc_junk_fill(junk_seed, JUNK_START, data + JUNK_START, BLOCK - JUNK_START);
    put("files/junk", data, BLOCK);
    put("files/empty", "", 0);
    put("files/été.txt", "summer\n", 7);
    put("files/_last", "end", 3);
    assert_int_equal(chdir(".."), 0);
}

static Disc *open_disc(const char *path) {
    Error error;
    Disc *disc = disc_open(path, &error);
    if (!disc)
        fail_msg("%s", error.message);
    return disc;
}

void write_iso(const char *from, const char *to) {
    Error error;
    Disc *disc = open_disc(from);
    size_t size = disc_info(disc)->size;
    uint8_t *image = alloc_zeroed(size, 1);
    assert_true(disc_read(disc, 0, image, size, &error));
    put(to, image, size);
    free(image);
    disc_close(disc);
}

int sample_start(void **state) {
    folder_setup(state);
    make_folder("gamecube", false);
    make_folder("wii", true);
    write_iso("gamecube", "gamecube.iso");
    write_iso("wii", "wii.iso");
    return 0;
}

static bool is_zero(const uint8_t *data, size_t size) {
    return data[0] == 0 && memcmp(data, data + 1, size - 1) == 0;
}

/* Writes the blocks that are not zero from `place` on, and notes each one's number in `table`. */
static void write_sparse(const char *from, const char *to, size_t place, uint16_t *table) {
    Bytes image = bytes_in(from);
    unlink(to);
    for (size_t i = 0; i < image.size / BLOCK; i++) {
        if (is_zero(image.data + i * BLOCK, BLOCK))
            continue;
        patch(to, place * BLOCK, image.data + i * BLOCK, BLOCK);
        store_be16(&table[i], place++);
    }
    file_free(&image);
}

void write_ciso(const char *from, const char *to) {
    uint16_t table[100] = {0};
    write_sparse(from, to, 1, table);
    uint8_t header[8 + COUNT_OF(table)] = {'C', 'I', 'S', 'O', 0, BLOCK >> 8};
    for (size_t i = 0; i < COUNT_OF(table); i++)
        header[8 + i] = table[i] != 0;
    patch(to, 0, header, sizeof header);
}

void write_wbfs(const char *from, const char *to) {
    uint16_t table[100] = {0};
    write_sparse(from, to, 18, table); /* The table of a whole disc takes the blocks before. */
    patch(to, 0, (uint8_t[]){'W', 'B', 'F', 'S', [8] = 9, 15, [12] = 1}, 13);
    patch(to, 0x300, table, sizeof table);
}

void write_gcz(const char *from, const char *to) {
    Bytes image = bytes_in(from);
    uint64_t count = image.size / BLOCK, stored = 0;
    unlink(to);
    for (size_t i = 0; i < count; i++) {
        uint8_t block[BLOCK];
        uLongf size = BLOCK;
        bool grew = compress2(block, &size, image.data + i * BLOCK, BLOCK, 1) != Z_OK;
        if (grew)
            memcpy(block, image.data + i * BLOCK, size = BLOCK);
        patch(to, 32 + 8 * i, &(uint64_t){stored | (uint64_t)grew << 63}, 8);
        patch(to, 32 + 8 * count + 4 * i, &(uint32_t){adler32(1, block, size)}, 4);
        patch(to, 32 + 12 * count + stored, block, size);
        stored += size;
    }
    patch(to, 0, (uint64_t[]){0xB10BC001, stored, image.size, count << 32 | BLOCK}, 32);
    file_free(&image);
}

static void sha1(const uint8_t *data, size_t size, uint8_t *digest) {
    struct sha1_ctx hash;
    sha1_init(&hash);
    sha1_update(&hash, size, data);
    sha1_digest(&hash, SHA1_DIGEST_SIZE, digest);
}

void rehash_wia(uint8_t *file) {
    sha1(file + 0x48, 0xDC, file + 0x10);
    sha1(file, 0x34, file + 0x34);
}

typedef struct RvzWriter {
    uint8_t file[1 << 20];
    size_t size;
    WiaMethod method;
} RvzWriter;

/* Returns the stored size. */
static size_t append(RvzWriter *writer, const void *data, size_t size) {
    uint8_t *to = writer->file + writer->size;
    unsigned room = sizeof writer->file - writer->size;
    if (writer->method == WIA_ZSTD) {
        size = ZSTD_compress(to, room, data, size, 1);
    } else if (writer->method == WIA_BZIP2) {
        assert_int_equal(BZ2_bzBuffToBuffCompress((char *)to, &room, (char *)data, size, 1, 0, 0),
                         BZ_OK);
        size = room;
    } else {
        memcpy(to, data, size);
    }
    writer->size += (size + 3) / 4 * 4;
    return size;
}

static void append_group(RvzWriter *writer, const uint8_t *block, uint8_t *group) {
    uint8_t junk[BLOCK] = {0}, runs[4 + JUNK_START + 4 + sizeof junk_seed] = {0};
    disc_junk_fill(junk_seed, JUNK_START, junk + JUNK_START, BLOCK - JUNK_START);
    store_be32(runs, JUNK_START);
    store_be32(runs + 4 + JUNK_START, 0x80000000 | (BLOCK - JUNK_START));
    memcpy(runs + 8 + JUNK_START, junk_seed, sizeof junk_seed);
    bool is_junk = memcmp(block, junk, BLOCK) == 0;
    store_be32(group, writer->size / 4);
    size_t size = is_junk ? append(writer, runs, sizeof runs) : append(writer, block, BLOCK);
    store_be32(group + 4, size | (uint32_t)(writer->method != WIA_NONE) << 31);
    store_be32(group + 8, is_junk ? sizeof runs : 0);
}

static void append_table(RvzWriter *writer, size_t field, const void *table, size_t count,
                         size_t entry_size) {
    store_be32(writer->file + field, count);
    store_be64(writer->file + field + 4, writer->size);
    store_be32(writer->file + field + 12, append(writer, table, count * entry_size));
}

void write_rvz(const char *from, const char *to, WiaMethod method) {
    static RvzWriter writer;
    writer = (RvzWriter){"RVZ\1\1\0\0\0\0\3\0\0\0\0\0\xDC", 0x124, method};
    Bytes image = bytes_in(from);
    uint8_t groups[100][12] = {0}, raw[24] = {0};
    for (size_t i = 0; i < image.size / BLOCK; i++)
        if (!is_zero(image.data + i * BLOCK, BLOCK))
            append_group(&writer, image.data + i * BLOCK, groups[i]);
    store_be64(raw, 0x80);
    store_be64(raw + 8, image.size - 0x80);
    store_be32(raw + 20, image.size / BLOCK);
    append_table(&writer, 0xFC, raw, 1, sizeof raw);
    append_table(&writer, 0x10C, groups, image.size / BLOCK, sizeof *groups);
    store_be64(writer.file + 0x24, image.size);
    store_be64(writer.file + 0x2C, writer.size);
    store_be32(writer.file + 0x4C, method);
    store_be32(writer.file + 0x54, BLOCK);
    memcpy(writer.file + 0x58, image.data, 0x80);
    rehash_wia(writer.file);
    put(to, writer.file, writer.size);
    file_free(&image);
}

void write_with_wit(void) {
    run("set -e; wit -q copy wii wit.iso --trunc --enc decrypt; truncate -s %32K wit.iso;"
        "wit -q copy wit.iso wii.wia --compr purge@1;"
        "wit -q copy gamecube.iso 1.wdf --wdf1; wit -q copy wit.iso 2.wdf --wdf2 --enc decrypt;"
        "for method in none purge bzip2 lzma lzma2; do"
        "  wit -q copy gamecube.iso $method.wia --compr $method.1@1;"
        "done");
}

static void encrypt(const void *key, const uint8_t *first_iv, uint8_t *data, size_t size) {
    struct aes128_ctx aes;
    uint8_t iv[AES_BLOCK_SIZE];
    memcpy(iv, first_iv, sizeof iv);
    aes128_set_encrypt_key(&aes, key);
    cbc_aes128_encrypt(&aes, iv, size, data, data);
}

void write_pressed(const char *to, const char key[16]) {
    static const uint8_t title_key[16] = "this title's key";
    Bytes image = bytes_in("wii.iso");
    size_t count = (image.size - SAMPLE_PARTITION_DATA + PLAIN_SECTOR - 1) / PLAIN_SECTOR;
    uint8_t *head =
        memcpy(alloc_zeroed(SAMPLE_PARTITION_DATA, 1), image.data, SAMPLE_PARTITION_DATA);
    uint8_t *ticket = head + SAMPLE_PARTITION, iv[16] = {0};
    head[0x60] = head[0x61] = 0;
    store_be32(ticket + 0x2BC, count * BLOCK / 4);
    memcpy(ticket + 0x1BF, title_key, sizeof title_key);
    memcpy(iv, ticket + 0x1DC, 8);
    if (key)
        encrypt(key, iv, ticket + 0x1BF, sizeof title_key);
    put(to, head, SAMPLE_PARTITION_DATA);
    for (size_t i = 0; i < count; i++) {
        uint8_t sector[BLOCK] = {0};
        size_t start = SAMPLE_PARTITION_DATA + i * PLAIN_SECTOR;
        memcpy(sector + 0x400, image.data + start, MIN(image.size - start, (size_t)PLAIN_SECTOR));
        for (size_t block = 0; block < 31; block++)
            sha1(sector + 0x400 * (block + 1), 0x400, sector + 20 * block);
        if (key) {
            encrypt(title_key, (uint8_t[16]){0}, sector, 0x400);
            encrypt(title_key, sector + 0x3D0, sector + 0x400, PLAIN_SECTOR);
        }
        patch(to, SAMPLE_PARTITION_DATA + i * BLOCK, sector, BLOCK);
    }
    free(head);
    file_free(&image);
}

void write_keys(const char key[16]) {
    run("mkdir -p ferry; truncate -s 1024 ferry/keys.bin");
    patch("ferry/keys.bin", 0x114, key, 16);
}

void assert_sample(const char *path, const char *container, bool is_wii) {
    assert_true(disc_recognise(path));
    Disc *disc = open_disc(path);
    const DiscInfo *info = disc_info(disc);
    assert_string_equal(info->container, container);
    assert_string_equal(info->id, "GFYE01");
    assert_string_equal(info->title, "Café ");
    assert_int_equal(info->is_wii, is_wii);
    assert_int_equal(info->region, DISC_REGION_AMERICA);
    disc_close(disc);
    Error error;
    if (!disc_extract(path, "out", NULL, NULL, &error))
        fail_msg("%s", error.message);
    run(is_wii ? "diff -r wii/files out/files && cmp wii/sys/main.dol out/sys/main.dol"
               : "diff -r gamecube/files out/files && cmp gamecube/sys/main.dol out/sys/main.dol");
    file_remove_tree("out");
}

void assert_unreadable(const char *path, ErrorKind kind, const char *cause) {
    Error error;
    assert_false(disc_extract(path, "out", NULL, NULL, &error));
    assert_contains(error.message, cause);
    assert_contains(error.message, path);
    assert_int_equal(error.kind, kind);
    assert_int_equal(access("out", F_OK), -1);
}
