/* A device's shaders, made from one GLSL text and a key of 32-bit words that holds its state.
 *
 * Each shader is written twice by the same function. In the special text the key's words are
 * numbers, which the driver folds. In the general text they are read when it runs, so that one
 * shader, which is compiled once, gives the same pixels for every key and vertex layout. What the
 * function prints by itself goes into both: each value of it needs a general shader of its own, so
 * keep that for what GLSL cannot decide at run time, such as an early depth test. */
#pragma once

#include "base/map.h"
#include "frame/frame.h"

#include <stdio.h>

typedef struct FrameSource {
    FILE *file; /* Takes the text. */
    bool general;
    const uint32_t *key;
    const FrameLayout *layout;
} FrameSource;

/* Begins a text with a device's list of `NAME = value,` for its registers, and fields.glsl. */
void frame_source_fields(FrameSource *source, const char *list);

/* Makes `name` stand for `word`, which lies in the key, as an int. */
void frame_source_define(FrameSource *source, const char *name, const uint32_t *word);

/* Declares the input at a location, of the type vec2, vec3, vec4 or uvec4. If the vertex has no
 * such attribute, it is zero. */
void frame_source_input(FrameSource *source, unsigned location, const char *type, const char *name);

/* In `text`, $0 to $9 stand for the words of a record, and $i for its number. */
typedef struct FrameStatement {
    const char *text;
    /* NULL, or $0 to $9: a word that is zero to leave the statement out, and otherwise one more
     * than the number of a texture. That number stands for $t, so that map$t can name a sampler. */
    const char *texture;
} FrameStatement;

/* Prints, on one line, the statements up to one with no text, for each of `*count` records of
 * `size` bytes. The count and the records lie in the key. */
void frame_source_repeat(FrameSource *source, const uint32_t *count, const void *records,
                         size_t size, const FrameStatement *statements);

typedef struct FrameProgram {
    void (*write_vertex)(FrameSource *source, const void *key);
    void (*write_fragment)(FrameSource *source, const void *key);
} FrameProgram;

/* Zero is empty. */
typedef struct FrameShaders {
    Map by_key, general;
} FrameShaders;

/* The shader for a key of at most FRAME_CONSTANTS words, of which those that are not in use are
 * zero. It lasts until the cache is trimmed. */
FrameShader *frame_shaders_find(FrameShaders *shaders, const FrameProgram *program,
                                const FrameLayout *layout, const void *key, size_t size);

enum { FRAME_SHADERS_KEPT = 4096 };
/* Forgets every shader if there are more than `most`. */
void frame_shaders_trim(FrameShaders *shaders, size_t most);
