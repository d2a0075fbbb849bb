/* The members of a frame's structs that a capture stores as plain numbers, in the file's order. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct CaptureField {
    const char *name; /* NULL ends a table. */
    size_t offset, size;
    enum { CAPTURE_BYTES, CAPTURE_WORDS, CAPTURE_FLOATS } kind;
    uint32_t most; /* For each byte, or the one number; for floats, of their magnitude. 0 is any. */
} CaptureField;

extern const CaptureField capture_draw_fields[], capture_layout_fields[], capture_facts_fields[];
