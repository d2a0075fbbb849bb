/* The cipher with which an extension scrambles all that is read from it. */
#pragma once

#include <stdint.h>

enum { CIPHER_SEED_SIZE = 16, CIPHER_PERIOD = 8 };

typedef struct Cipher {
    uint8_t addends[CIPHER_PERIOD], masks[CIPHER_PERIOD];
} Cipher;

/* From the bytes that the program wrote to the extension. */
Cipher cipher_create(const uint8_t seed[CIPHER_SEED_SIZE]);

static inline uint8_t cipher_encrypt(const Cipher *cipher, unsigned address, uint8_t plain) {
    unsigned place = address % CIPHER_PERIOD;
    return (uint8_t)(plain - cipher->addends[place]) ^ cipher->masks[place];
}
