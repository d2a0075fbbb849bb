/* The members of a frame's structs that a capture stores as plain numbers. The file lists their
 * names and sizes, so a member may be added, or an array lengthened: earlier files give it zeros.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    CAPTURE_FARTHEST = 2048
}; /* In pixels: how far a viewport reaches from its target's corner. */

typedef struct CaptureField {
    const char *name; /* NULL ends a table. */
    size_t offset, size;
    enum { CAPTURE_BYTES, CAPTURE_WORDS, CAPTURE_FLOATS } kind;
    uint32_t most; /* For each byte, or the one number; for floats, of their magnitude. 0 is any. */
} CaptureField;

typedef enum CaptureTable {
    CAPTURE_FACTS,
    CAPTURE_LAYOUT,
    CAPTURE_DRAW,
    CAPTURE_TABLES
} CaptureTable;

extern const CaptureField *const capture_tables[CAPTURE_TABLES];
