#include "formats/disc/partition.h"

#include "base/file.h"
#include "formats/aes.h"
#include "formats/disc/layout.h"
#include "formats/disc/sha1.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum {
    SECTOR_DATA_IV = 0x3D0, /* Among the hashes, as they are stored. */
    HASHED_BLOCK_SIZE = 0x400,
    /* keys.bin, as BootMii writes it: a line of text, the OTP memory and the SEEPROM. */
    KEYS_SIZE = 0x400,
    KEYS_COMMON_KEY = 0x114,
    KEYS_KOREAN_KEY = 0x274,
};

typedef struct Partition {
    const DiscImage *image;
    const DiscContents *contents;
    uint64_t data_offset;
    void *plain; /* The container's own plain form, if it has one. */
    bool is_encrypted;
    struct aes128_ctx key;
    uint64_t held; /* One more than the number of the sector in `sector`. */
    uint8_t sector[SECTOR_SIZE];
    uint8_t header[PARTITION_HEADER_SIZE];
    uint8_t tmd[PARTITION_SIGNED_LIMIT], certificates[PARTITION_SIGNED_LIMIT];
} Partition;

static void decrypt(const struct aes128_ctx *key, const uint8_t *first_iv, uint8_t *to,
                    const uint8_t *from, size_t size) {
    uint8_t iv[AES_BLOCK_SIZE];
    memcpy(iv, first_iv, sizeof iv);
    aes_cbc_decrypt(key, iv, to, from, size);
}

static bool read_common_key(bool korean, struct aes128_ctx *key, Error *error) {
    char *path = file_home_path(FILE_HOME_CONFIG, "keys.bin");
    Bytes keys = {0};
    bool ok = access(path, F_OK) == 0
                  ? file_read(path, 1 << 16, &keys, error)
                  : error_set(error, ERROR_UNSUPPORTED,
                              "this Wii image is encrypted: copy the keys.bin of your own console "
                              "to %s. RVZ images and extracted folders need no key",
                              path);
    if (ok && keys.size != KEYS_SIZE)
        ok = error_set(error, ERROR_DAMAGED,
                       "%s has %zu bytes, but the keys.bin that BootMii writes has %d", path,
                       keys.size, KEYS_SIZE);
    if (ok)
        aes128_set_decrypt_key(key, keys.data + (korean ? KEYS_KOREAN_KEY : KEYS_COMMON_KEY));
    file_free(&keys);
    free(path);
    return ok;
}

static bool find_title_key(Partition *partition, Error *error) {
    const uint8_t *ticket = partition->header;
    struct aes128_ctx common;
    if (!read_common_key(ticket[TICKET_KEY_INDEX] == 1, &common, error))
        return false;
    uint8_t iv[AES_BLOCK_SIZE] = {0}, key[AES128_KEY_SIZE];
    memcpy(iv, ticket + TICKET_TITLE_ID, sizeof(uint64_t));
    decrypt(&common, iv, key, ticket + TICKET_TITLE_KEY, sizeof key);
    aes128_set_decrypt_key(&partition->key, key);
    return true;
}

/* A sector starts with the SHA-1 of each block of its data. */
static bool matches_hashes(const uint8_t *sector) {
    for (size_t i = 0; i < SECTOR_DATA_SIZE / HASHED_BLOCK_SIZE; i++) {
        Bytes block = {sector + SECTOR_HASHES_SIZE + i * HASHED_BLOCK_SIZE, HASHED_BLOCK_SIZE};
        if (!disc_sha1_matches(block, sector + i * SHA1_DIGEST_SIZE))
            return false;
    }
    return true;
}

static bool overlaps(DiscExtent extent, uint64_t sector) {
    return extent.size && extent.offset / SECTOR_DATA_SIZE <= sector &&
           sector <= (extent.offset + extent.size - 1) / SECTOR_DATA_SIZE;
}

/* Scrubbing blanks such sectors, and a game that rounds up the length of a read may touch one. */
static bool is_unused(const DiscContents *contents, uint64_t sector) {
    array_each(file, &contents->files) {
        if (overlaps(file->extent, sector))
            return false;
    }
    return contents->files.count > 0 && !overlaps(contents->apploader, sector) &&
           !overlaps(contents->dol, sector) && !overlaps(contents->fst, sector);
}

static bool load_sector(Partition *partition, uint64_t number, Error *error) {
    if (partition->held == number + 1)
        return true;
    partition->held = 0;
    const DiscImage *image = partition->image;
    uint64_t offset = partition->data_offset + number * SECTOR_SIZE;
    uint8_t stored[SECTOR_SIZE], *sector = partition->sector;
    if (!image->read(image->source, offset, partition->is_encrypted ? stored : sector, SECTOR_SIZE,
                     error))
        return false;
    if (partition->is_encrypted) {
        decrypt(&partition->key, (uint8_t[AES_BLOCK_SIZE]){0}, sector, stored, SECTOR_HASHES_SIZE);
        decrypt(&partition->key, stored + SECTOR_DATA_IV, sector + SECTOR_HASHES_SIZE,
                stored + SECTOR_HASHES_SIZE, SECTOR_DATA_SIZE);
    }
    bool is_sound = matches_hashes(sector);
    if (!is_sound)
        memset(sector, 0, SECTOR_SIZE);
    if (is_sound || is_unused(partition->contents, number)) {
        partition->held = number + 1;
        return true;
    }
    if (number == 0 && partition->is_encrypted)
        return error_set(error, ERROR_DAMAGED,
                         "keys.bin does not decrypt this image: either it lacks the %s key, or the "
                         "image is damaged",
                         partition->header[TICKET_KEY_INDEX] == 1 ? "Korean" : "common");
    return error_set(error, ERROR_DAMAGED,
                     "the image is damaged: the sector at 0x%" PRIx64 " does not match its hashes",
                     offset);
}

/* wit decrypts an image without saying so in its header. */
static bool prepare_decryption(Partition *partition, Error *error) {
    const DiscImage *image = partition->image;
    if (!image->read(image->source, partition->data_offset, partition->sector, SECTOR_SIZE, error))
        return false;
    partition->is_encrypted = !matches_hashes(partition->sector);
    return !partition->is_encrypted || find_title_key(partition, error);
}

static bool read_sectors(void *source, uint64_t offset, uint8_t *to, size_t size, Error *error) {
    Partition *partition = source;
    while (size > 0) {
        size_t start = offset % SECTOR_DATA_SIZE, count = MIN(size, SECTOR_DATA_SIZE - start);
        if (!load_sector(partition, offset / SECTOR_DATA_SIZE, error))
            return false;
        memcpy(to, partition->sector + SECTOR_HASHES_SIZE + start, count);
        offset += count, to += count, size -= count;
    }
    return true;
}

static bool read_unhashed(void *source, uint64_t offset, uint8_t *to, size_t size, Error *error) {
    const Partition *partition = source;
    const DiscImage *image = partition->image;
    return image->read(image->source, partition->data_offset + offset, to, size, error);
}

static bool read_decrypted(void *source, uint64_t offset, uint8_t *to, size_t size, Error *error) {
    const Partition *partition = source;
    return partition->image->read_plain(partition->plain, offset, to, size, error);
}

static uint64_t decrypted_block_end(const void *source, uint64_t offset) {
    const Partition *partition = source;
    return partition->image->plain_block_end(partition->plain, offset);
}

static bool read_held(const DiscImage *image, uint64_t offset, uint8_t *to, size_t size,
                      Error *error) {
    if (offset > image->size || size > image->size - offset)
        return error_set(error, ERROR_DAMAGED,
                         "the image is cut off in a partition's header; copy it again");
    return size == 0 || image->read(image->source, offset, to, size, error);
}

static bool read_signed_part(const Partition *partition, uint64_t start, unsigned field,
                             uint8_t *room, Bytes *part, Error *error) {
    *part = (Bytes){room, load_be32(partition->header + field)};
    if (part->size > PARTITION_SIGNED_LIMIT)
        return error_set(error, ERROR_DAMAGED, "a partition's header is damaged");
    uint64_t offset = (uint64_t)load_be32(partition->header + field + 4) << 2;
    return read_held(partition->image, start + offset, room, part->size, error);
}

bool disc_partition_open(const Disc *disc, uint64_t offset, DiscImage *plain,
                         DiscContents *contents, Error *error) {
    const DiscImage *image = &disc->image;
    Partition *partition = alloc_zeroed(1, sizeof *partition);
    partition->image = image;
    partition->contents = contents;
    *plain = (DiscImage){.source = partition, .close = free};
    if (!read_held(image, offset, partition->header, PARTITION_HEADER_SIZE, error) ||
        !read_signed_part(partition, offset, PARTITION_TMD, partition->tmd, &contents->tmd,
                          error) ||
        !read_signed_part(partition, offset, PARTITION_CERTIFICATES, partition->certificates,
                          &contents->certificates, error))
        return false;
    contents->partition_offset = offset;
    contents->ticket = (Bytes){partition->header, TICKET_SIZE};
    contents->title_id = load_be64(partition->header + TICKET_TITLE_ID);

    partition->data_offset =
        offset + ((uint64_t)load_be32(partition->header + PARTITION_DATA) << 2);
    uint64_t stored = image->size - MIN(image->size, partition->data_offset);
    if (image->find_plain)
        partition->plain = image->find_plain(image->source, partition->data_offset, &plain->size);
    if (partition->plain) {
        plain->read = read_decrypted;
        plain->block_end = decrypted_block_end;
    } else if (disc->info.header[HEADER_NO_HASHES]) {
        plain->read = read_unhashed;
        plain->size = stored;
    } else {
        uint64_t size = (uint64_t)load_be32(partition->header + PARTITION_DATA_SIZE) << 2;
        plain->read = read_sectors;
        plain->size = MIN(size, stored) / SECTOR_SIZE * SECTOR_DATA_SIZE;
        return disc->info.header[HEADER_NO_ENCRYPTION] || plain->size == 0 ||
               prepare_decryption(partition, error);
    }
    return true;
}
