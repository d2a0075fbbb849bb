/* AES-128 in CBC mode. Nettle has a call for encrypting, but only the parts for decrypting. */
#pragma once

#include <nettle/aes.h>
#include <nettle/cbc.h>

static inline void aes_decrypt_blocks(const void *key, size_t size, uint8_t *to,
                                      const uint8_t *from) {
    aes128_decrypt(key, size, to, from);
}

/* `iv` becomes the one for the data that follows. `to` may be `from`. */
static inline void aes_cbc_decrypt(const struct aes128_ctx *key, uint8_t iv[AES_BLOCK_SIZE],
                                   uint8_t *to, const uint8_t *from, size_t size) {
    cbc_decrypt(key, aes_decrypt_blocks, AES_BLOCK_SIZE, iv, size, to, from);
}
