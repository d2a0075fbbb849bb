/* What ferry's own engines share: a port's, and the plugin in Mupen64Plus. */
#pragma once

#include "formats/hex.h"
#include "formats/picture.h"
#include "parity/values.h"

enum { PARITY_PROTOCOL = 1, PARITY_LARGEST_READ = 4096 };

/* NULL at the end, and at a line that is no JSON. */
static inline json_t *parity_read_line(FILE *stream) {
    char *text = NULL;
    size_t room = 0;
    json_t *line = getline(&text, &room, stream) > 0 ? json_loads(text, 0, NULL) : NULL;
    free(text);
    return line;
}

/* Takes the line. */
static inline void parity_write_line(FILE *stream, json_t *line) {
    json_dumpf(line, stream, JSON_COMPACT);
    fputc('\n', stream);
    fflush(stream);
    json_decref(line);
}

static inline json_t *parity_refusal(const char *reason) {
    return json_pack("{so}", "error", value_of_text(reason));
}

static inline uint32_t parity_request_word(const json_t *request, const char *key) {
    return tree_int(request, key);
}

/* The answer to 'read'. The byte at `a` is held at `a ^ swap`. */
static inline json_t *parity_answer_read(const json_t *request, Bytes memory, size_t offset,
                                         unsigned swap) {
    char text[2 * PARITY_LARGEST_READ];
    size_t size = MIN(parity_request_word(request, "size"), (uint32_t)PARITY_LARGEST_READ);
    size = MIN(size, memory.size - MIN(offset, memory.size));
    for (size_t i = 0; i < 2 * size; i++)
        text[i] = HEX_DIGITS[memory.data[(offset + i / 2) ^ swap] >> (i % 2 ? 0 : 4) & 15];
    return json_pack("{ss%}", "hex", text, 2 * size);
}

/* The answer to 'picture'. A PPM costs nothing to write, and is read once. */
static inline json_t *parity_answer_picture(const json_t *request, const uint8_t *pixels,
                                            uint32_t width, uint32_t height) {
    FILE *stream = fopen(tree_text(request, "file"), "we");
    if (!stream)
        return parity_refusal(strerror(errno));
    fprintf(stream, "P6 %u %u 255\n", width, height);
    for (size_t i = 0; i < (size_t)width * height; i++)
        fwrite_unlocked(pixels + 4 * i, 3, 1, stream);
    return fclose(stream) ? parity_refusal(strerror(errno)) : json_object();
}
