/* A seed is ten random bytes, and six that are computed from them in one of seven ways. The way
 * that was used selects the two substitution boxes that make the cipher. */
#include "console/wii/bluetooth/cipher.h"

#include <stdbool.h>

enum { WAYS = 7, BOXES = 8, CHECKS = 6, FIRST_CHECK = 10 };

#include "console/wii/bluetooth/cipher_boxes.inc"

/* The tables below hold places in the seed. */
static const struct {
    uint8_t mask, rotation, subtrahend, final_mask;
} checks[CHECKS] = {{2, 1, 4, 0}, {8, 3, 6, 5}, {5, 2, 6, 7},
                    {3, 1, 7, 9}, {8, 9, 4, 2}, {4, 7, 0, 5}};

static const uint8_t addend_places[CIPHER_PERIOD][2] = {{11, 6}, {13, 4}, {10, 2}, {15, 7},
                                                        {14, 5}, {12, 0}, {9, 3},  {8, 1}};
static const uint8_t mask_places[CIPHER_PERIOD][2] = {{15, 8}, {10, 5}, {12, 9}, {13, 0},
                                                      {11, 2}, {14, 1}, {6, 4},  {7, 3}};

static bool made_in_way(const uint8_t *seed, unsigned way) {
    for (int i = 0; i < CHECKS; i++) {
        unsigned value = way_constants[way][i] ^ check_box[seed[checks[i].mask]];
        value = value * 0x101 >> check_box[seed[checks[i].rotation]] % 8;
        value -= check_box[seed[checks[i].subtrahend]];
        if ((uint8_t)(value ^ check_box[seed[checks[i].final_mask]]) != seed[FIRST_CHECK + i])
            return false;
    }
    return true;
}

Cipher cipher_create(const uint8_t seed[CIPHER_SEED_SIZE]) {
    unsigned way = 0; /* A seed that fits none, such as all zeros, gets an eighth. */
    while (way < WAYS && !made_in_way(seed, way))
        way++;
    const uint8_t *first = boxes[way], *second = boxes[(way + 1) % BOXES];
    Cipher cipher;
    for (int i = 0; i < CIPHER_PERIOD; i++) {
        cipher.addends[i] = first[seed[addend_places[i][0]]] ^ second[seed[addend_places[i][1]]];
        cipher.masks[i] = first[seed[mask_places[i][0]]] ^ second[seed[mask_places[i][1]]];
    }
    return cipher;
}
