/* The check that Wii sectors and WIA files make of their parts. */
#pragma once

#include "base/bytes.h"

#include <nettle/sha1.h>
#include <string.h>

static inline bool disc_sha1_matches(Bytes bytes, const uint8_t *expected) {
    struct sha1_ctx hash;
    uint8_t digest[SHA1_DIGEST_SIZE];
    sha1_init(&hash);
    sha1_update(&hash, bytes.size, bytes.data);
    sha1_digest(&hash, sizeof digest, digest);
    return memcmp(digest, expected, sizeof digest) == 0;
}
