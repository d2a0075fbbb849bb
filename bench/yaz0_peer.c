/* Usage: yaz0_peer IN OUT
 * Yaz0 as it is customarily decoded, a byte at a time with no checks. Debian has no decoder. */
#include "base/alloc.h"
#include "base/file.h"

#include <stdio.h>

static void decode(const uint8_t *in, uint8_t *out, const uint8_t *end) {
    while (out < end)
        for (unsigned flags = *in++, bit = 0x80; bit && out < end; bit >>= 1) {
            if (flags & bit) {
                *out++ = *in++;
                continue;
            }
            unsigned reference = load_be16(in);
            const uint8_t *from = out - (reference & 0xFFF) - 1;
            in += 2;
            for (unsigned length = reference >> 12 ? (reference >> 12) + 2 : *in++ + 18U; length--;)
                *out++ = *from++;
        }
}

int main(int count, char **words) {
    Bytes packed;
    Error error;
    if (count != 3 || !file_read(words[1], SIZE_MAX, &packed, &error))
        return 1;
    size_t size = load_be32(packed.data + 4);
    uint8_t *plain = alloc_resize(NULL, size, 1);
    decode(packed.data + 16, plain, plain + size);
    FILE *stream = fopen(words[2], "wb");
    bool done = stream && fwrite(plain, 1, size, stream) == size;
    free(plain);
    return !stream || fclose(stream) != 0 || !done;
}
