/* A binary layout, described once as a function that walks over it.
 *
 * The same walk reads a file into a JSON tree, writes a tree as a file, and swaps a file's byte
 * order. Counts, sizes and offsets are left out of the tree and worked out on writing. After the
 * first failure every call does nothing and every loop ends, so a walk checks nothing itself. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "formats/tree.h"

#include <stdio.h>

enum { LAYOUT_MOST_VALUES = 1 << 23, LAYOUT_DEPTH = 12, LAYOUT_LARGEST_OUTPUT = 1 << 30 };

typedef struct LayoutStyle {
    bool is_little;
    /* The tree is a JSON file's: data is hexadecimal text, and no field may be missing. Otherwise
     * data is raw, and a missing field is written as zero. */
    bool is_for_people;
    const void *context; /* The walk's own. */
} LayoutStyle;

typedef struct Layout {
    LayoutStyle style;
    bool is_writing, has_failed;
    size_t position;
    Bytes input;
    uint8_t *swapped;
    ByteBuffer output;
    struct {
        json_t *object;
        const char *key;
        size_t index;
    } path[LAYOUT_DEPTH];
    unsigned depth;
    uint64_t bytes_left, values_left; /* Offsets can make a small file lead to much. */
    Error *error;
} Layout;

typedef void LayoutWalk(Layout *layout);

/* NULL on failure. No message names the file. */
json_t *layout_read(LayoutWalk *walk, Bytes file, LayoutStyle style, Error *error);
/* The caller frees the data of `file`. */
bool layout_write(LayoutWalk *walk, json_t *tree, LayoutStyle style, Bytes *file, Error *error);
/* Writes a tree of our own to a stream, and releases the tree. */
bool layout_put(LayoutWalk *walk, json_t *tree, FILE *stream, Error *error);
/* `copy` starts as the file's bytes. It ends in the other order, or half done after a failure. */
bool layout_swap(LayoutWalk *walk, Bytes file, LayoutStyle style, uint8_t *copy, Error *error);

/* The rest is for walks. Keys are the current object's, or after a slash the whole tree's. */

/* Fields in their order, as in "u16 width height; f32 scale[3]; char name[16]; pad 2".
 * The types are u8 to u32, s8 to s32 and f32; tag, four letters held as a number; char, Shift JIS
 * text; and pad and fill, so many bytes of 0 and of 255. In "tag =RARC; u16 =0xFEFF" the values are
 * constants, and the tag is checked. */
void layout_fields(Layout *layout, const char *fields);
/* One such field, under a key that the file chose. */
void layout_field_as(Layout *layout, const char *key, const char *fields);
void layout_numbers(Layout *layout, const char *key, const char *type, size_t count);
void layout_records(Layout *layout, const char *key, const char *fields, size_t count);
/* The bytes that the fields take, or one number of a type. */
size_t layout_size_of(const char *fields);
/* Some bits of a number that several values share. */
void layout_bits(Layout *layout, const char *key, const char *type, uint32_t mask, unsigned shift);

/* Bytes, in words of `width` that the tree holds big-endian. */
void layout_data(Layout *layout, const char *key, size_t size, unsigned width);
/* Bytes that nothing describes, so that the file's order cannot be swapped. */
void layout_unknown(Layout *layout, const char *key, size_t size, const char *what);
/* Text that ends with a zero: Shift JIS if `width` is 1, and UTF-16 if it is 2. */
void layout_text(Layout *layout, const char *key, unsigned width);

/* What the tree holds already. */
json_t *layout_value(const Layout *layout, const char *key);
int64_t layout_int(const Layout *layout, const char *key);
bool layout_is(const Layout *layout, const char *key, const char *text);
/* Takes the value. */
void layout_set(Layout *layout, const char *key, json_t *value);

/* On reading, each returns its last argument; on writing, what the tree has under the key. */
bool layout_has(const Layout *layout, const char *key, bool in_file);
size_t layout_length(const Layout *layout, const char *key, size_t in_file);
/* A number of `width` bytes that counts the elements, or the bytes of data, under the key. */
size_t layout_count(Layout *layout, const char *key, unsigned width);

/* Makes an element of an array the current object. False once the index reaches `count`. */
bool layout_enter(Layout *layout, const char *key, size_t index, size_t count);
void layout_leave(Layout *layout);
#define layout_each(layout, key, count, index)                                                     \
    for (size_t index = 0; layout_enter(layout, key, index, count); (index)++, layout_leave(layout))

/* An offset or a size, whose value is known only later when writing. */
typedef struct LayoutSlot {
    size_t position;
    unsigned width;
    uint64_t value; /* On reading. */
} LayoutSlot;

LayoutSlot layout_slot(Layout *layout, unsigned width);
void layout_fill(Layout *layout, LayoutSlot slot, uint64_t value);
/* Goes where an offset from `base` leads; on writing, that is the file's end. Returns the position
 * that it left. */
size_t layout_follow(Layout *layout, LayoutSlot offset, int64_t base, size_t alignment);
/* Goes past a part that began at `start`, by its size. */
void layout_finish(Layout *layout, LayoutSlot size, size_t start, size_t alignment);
/* The bytes from here to the end of such a part; zero on writing. */
size_t layout_rest(const Layout *layout, LayoutSlot size, size_t start);
/* On writing, keeps the next bytes for a table, so that what it points at comes after it. */
void layout_reserve(Layout *layout, size_t size);
/* A table of offsets from `base`, each to an element of the list under the key. */
void layout_list(Layout *layout, const char *key, size_t count, int64_t base, LayoutWalk *walk);
void layout_seek(Layout *layout, uint64_t position);
void layout_align(Layout *layout, size_t alignment, uint8_t filler);

/* A number that is in no tree: it returns what it read, or the value that it wrote. */
uint64_t layout_word(Layout *layout, unsigned width, uint64_t value);

void layout_fail(Layout *layout, ErrorKind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
