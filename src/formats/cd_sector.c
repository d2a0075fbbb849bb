/* ECMA-130, annexes A and C, with the changes that CD-ROM XA makes. */
#include "formats/cd_sector.h"

#include <pthread.h>
#include <string.h>

enum { ADDRESS = 12, FORM2_DATA_SIZE = 2324, P_PARITY = 2076, Q_PARITY = 2248 };
enum { ROWS = 26, COLUMNS = 43, SLICE = 16 };

static const uint8_t pattern[ADDRESS] = {0, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 0};

static uint32_t checksums[SLICE][256]; /* Of a byte with so many zeros after it. */
static uint16_t diagonal_offsets[ROWS * COLUMNS];

static void make_tables(void) {
    for (unsigned i = 0; i < 256; i++) {
        checksums[0][i] = i;
        for (unsigned bit = 0; bit < 8; bit++)
            checksums[0][i] = checksums[0][i] >> 1 ^ (checksums[0][i] & 1 ? 0xD8018001 : 0);
    }
    for (size_t k = 1; k < SLICE; k++)
        for (size_t i = 0; i < 256; i++)
            checksums[k][i] = checksums[k - 1][i] >> 8 ^ checksums[0][checksums[k - 1][i] & 255];
    for (size_t i = 0, words = (size_t)ROWS * COLUMNS; i < words; i++)
        diagonal_offsets[i] =
            ADDRESS + 2 * ((i % ROWS * COLUMNS + i / ROWS * (COLUMNS + 1)) % words);
}

bool cd_sector_recognise(Bytes bytes) {
    return bytes.size >= CD_SECTOR_SIZE && memcmp(bytes.data, pattern, sizeof pattern) == 0;
}

typedef uint8_t Row __attribute__((vector_size(32)));

static inline Row twice_each(Row row) {
    return (row + row) ^ ((Row)(row >= 0x80) & 0x1D);
}

/* Divides by x + 1 in GF(256): each bit takes in those below it, and 0x0B is 0x1D treated so. */
static inline Row third_of_each(Row row) {
    row ^= row << 1;
    row ^= row << 2;
    row ^= row << 4;
    return row ^ ((Row)(row >= 0x80) & 0x0B);
}

/* Two Reed-Solomon symbols for each column of a table. It reads up to a Row past the table. */
__attribute__((always_inline)) static inline void add_parity(uint8_t *parity, const uint8_t *table,
                                                             size_t rows, size_t columns) {
    Row sums[3] = {0}, weighted[3] = {0}, row;
    size_t count = (columns + sizeof(Row) - 1) / sizeof(Row);
    for (size_t i = 0; i < rows; i++)
        for (size_t k = 0; k < count; k++) {
            memcpy(&row, table + i * columns + k * sizeof row, sizeof row);
            sums[k] ^= row;
            weighted[k] = twice_each(weighted[k] ^ row);
        }
    for (size_t k = 0; k < count; k++) {
        weighted[k] = third_of_each(twice_each(weighted[k]) ^ sums[k]);
        sums[k] ^= weighted[k];
    }
    memcpy(parity, weighted, columns);
    memcpy(parity + columns, sums, columns);
}

/* P protects the columns of the sector's 16-bit words, and Q their diagonals. */
static void add_correction(uint8_t *sector) {
    add_parity(sector + P_PARITY, sector + ADDRESS, ROWS - 2, 2 * (size_t)COLUMNS);
    uint16_t diagonals[ROWS * COLUMNS + sizeof(Row)] = {0};
#pragma GCC unroll 13
    for (size_t i = 0; i < (size_t)ROWS * COLUMNS; i++)
        memcpy(&diagonals[i], sector + diagonal_offsets[i], 2);
    add_parity(sector + Q_PARITY, (const uint8_t *)diagonals, COLUMNS, 2 * (size_t)ROWS);
}

static uint32_t checksum_of(const uint8_t *data, size_t size) {
    uint32_t checksum = 0;
    for (; size >= SLICE; data += SLICE, size -= SLICE) {
        uint32_t before = checksum;
        checksum = 0;
#pragma GCC unroll 16
        for (size_t i = SLICE; i--;)
            checksum ^= checksums[SLICE - 1 - i][data[i] ^ (i < 4 ? before >> 8 * i & 255 : 0)];
    }
    while (size--)
        checksum = checksum >> 8 ^ checksums[0][(checksum ^ *data++) & 255];
    return checksum;
}

void cd_sector_finish(uint8_t sector[CD_SECTOR_SIZE], uint32_t block) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_tables);
    bool is_form2 = sector[CD_SUBHEADER + 2] & CD_FORM2;
    size_t end = CD_MODE2_DATA + (is_form2 ? FORM2_DATA_SIZE : CD_DATA_SIZE);
    uint32_t checksum = checksum_of(sector + CD_SUBHEADER, end - CD_SUBHEADER);
    store_be32(sector + end, __builtin_bswap32(checksum));
    memset(sector + ADDRESS, 0, 4); /* In mode 2 the correction leaves the address out. */
    if (!is_form2)
        add_correction(sector);
    memcpy(sector, pattern, sizeof pattern);
    block += CD_PREGAP;
    const unsigned time[] = {block / 75 / 60, block / 75 % 60, block % 75};
    for (size_t i = 0; i < 3; i++)
        sector[ADDRESS + i] = time[i] / 10 << 4 | time[i] % 10;
    sector[CD_MODE] = 2;
}

CdTrack cd_track_of(Bytes image) {
    return (CdTrack){image,
                     .sector_size = cd_sector_recognise(image) ? CD_SECTOR_SIZE : CD_DATA_SIZE};
}

Bytes cd_track_sectors(CdTrack track, uint64_t block, uint64_t count) {
    Reader reader = block < track.first_block
                        ? reader_at(track.earlier, block * track.sector_size)
                        : reader_at(track.bytes, (block - track.first_block) * track.sector_size);
    return reader_bytes(&reader, count * track.sector_size);
}

Bytes cd_track_data(CdTrack track, uint64_t block) {
    Reader reader = {.bytes = cd_track_sectors(track, block, 1)};
    bool has_subheader = track.sector_size == CD_MODE2_SIZE;
    if (track.sector_size == CD_SECTOR_SIZE) {
        reader_bytes(&reader, CD_MODE);
        has_subheader = reader_u8(&reader) == 2;
    }
    reader_bytes(&reader, has_subheader ? CD_MODE2_DATA - CD_SUBHEADER : 0);
    return reader_bytes(&reader, CD_DATA_SIZE);
}
