/* ECMA-130, annexes A and C, with the changes that CD-ROM XA makes. */
#include "formats/cd_sector.h"

#include <pthread.h>
#include <string.h>

enum { ADDRESS = 12, FORM2_DATA_SIZE = 2324, P_PARITY = 2076, Q_PARITY = 2248, LEAD_IN = 150 };

static const uint8_t pattern[ADDRESS] = {0, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 0};

static uint32_t checksums[256];
static uint8_t thirds[256]; /* Each element of GF(256), divided by x + 1. */

static uint8_t twice(uint8_t value) {
    return value << 1 ^ (value & 0x80 ? 0x1D : 0);
}

static void make_tables(void) {
    for (unsigned i = 0; i < 256; i++) {
        checksums[i] = i;
        for (unsigned bit = 0; bit < 8; bit++)
            checksums[i] = checksums[i] >> 1 ^ (checksums[i] & 1 ? 0xD8018001 : 0);
        thirds[twice(i) ^ i] = i;
    }
}

bool cd_sector_recognise(Bytes bytes) {
    return bytes.size >= CD_SECTOR_SIZE && memcmp(bytes.data, pattern, sizeof pattern) == 0;
}

/* Two Reed-Solomon symbols for each of `count` vectors of 16-bit words, low and high bytes apart.
 * Vectors start `spacing` words apart, and go on in steps of `step` round the protected words. */
static void add_parity(uint8_t *sector, size_t parity, size_t count, size_t spacing, size_t step) {
    size_t words = (parity - ADDRESS) / 2;
    for (size_t vector = 0; vector < 2 * count; vector++) {
        uint8_t sum = 0, weighted = 0;
        for (size_t i = 0, word = vector / 2 * spacing; i < words / count; i++) {
            uint8_t symbol = sector[ADDRESS + 2 * word + vector % 2];
            sum ^= symbol;
            weighted = twice(weighted ^ symbol);
            word += step - (word + step >= words ? words : 0);
        }
        sector[parity + vector] = thirds[twice(weighted) ^ sum];
        sector[parity + 2 * count + vector] = sector[parity + vector] ^ sum;
    }
}

void cd_sector_finish(uint8_t sector[CD_SECTOR_SIZE], uint32_t block) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_tables);
    bool is_form2 = sector[CD_SUBHEADER + 2] & CD_FORM2;
    size_t end = CD_MODE2_DATA + (is_form2 ? FORM2_DATA_SIZE : CD_DATA_SIZE);
    uint32_t checksum = 0;
    for (size_t i = CD_SUBHEADER; i < end; i++)
        checksum = checksum >> 8 ^ checksums[(checksum ^ sector[i]) & 255];
    store_be32(sector + end, __builtin_bswap32(checksum));
    memset(sector + ADDRESS, 0, 4); /* In mode 2 the correction leaves the address out. */
    if (!is_form2) {
        add_parity(sector, P_PARITY, 43, 1, 43);
        add_parity(sector, Q_PARITY, 26, 43, 44);
    }
    memcpy(sector, pattern, sizeof pattern);
    block += LEAD_IN;
    const unsigned time[] = {block / 75 / 60, block / 75 % 60, block % 75};
    for (size_t i = 0; i < 3; i++)
        sector[ADDRESS + i] = time[i] / 10 << 4 | time[i] % 10;
    sector[CD_MODE] = 2;
}
