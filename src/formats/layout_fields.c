/* The values of a layout, each between the file and the tree in either direction. */
#include "formats/charset.h"
#include "formats/disc/names.h"
#include "formats/hex.h"
#include "formats/layout.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>

typedef enum Kind { UNSIGNED, SIGNED, REAL, TAG, TEXT, PAD, FILL } Kind;

typedef struct Type {
    char name[5];
    Kind kind;
    unsigned width;
} Type;

static const Type types[] = {
    {"u8", UNSIGNED, 1}, {"u16", UNSIGNED, 2}, {"u32", UNSIGNED, 4}, {"s8", SIGNED, 1},
    {"s16", SIGNED, 2},  {"s32", SIGNED, 4},   {"f32", REAL, 4},     {"tag", TAG, 4},
    {"char", TEXT, 1},   {"pad", PAD, 1},      {"fill", FILL, 1},
};

typedef struct Field {
    const Type *type;
    char name[40];
    size_t count; /* Zero for a single value. */
} Field;

static const Type *find_type(const char *name) {
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (*name == *types[i].name && strcmp(name, types[i].name) == 0)
            return &types[i];
    return NULL;
}

static bool next_field(const char **cursor, Field *field) {
    while (*(*cursor += strspn(*cursor, " ;]"))) {
        size_t length = strcspn(*cursor, " ;[");
        *(char *)mempcpy(field->name, *cursor, length) = 0;
        *cursor += length;
        const Type *type = find_type(field->name);
        if (type) {
            field->type = type;
            continue;
        }
        field->count = **cursor == '[' ? strtoul(*cursor + 1, (char **)cursor, 10) : 0;
        if (field->type->kind >= PAD)
            field->count = strtoul(field->name, NULL, 10);
        return true;
    }
    return false;
}

size_t layout_size_of(const char *fields) {
    size_t size = 0;
    Field field = {.type = types};
    while (next_field(&fields, &field))
        size += field.type->width * MAX(field.count, 1);
    return size ? size : field.type->width;
}

/* The next bytes of the input or the output, or NULL. */
static uint8_t *take(Layout *layout, size_t size) {
    if (!layout->is_writing && size > layout->input.size - layout->position)
        layout_fail(
            layout, ERROR_DAMAGED,
            "%zu bytes are needed at byte %zu, past the end: the file is cut off or damaged", size,
            layout->position);
    if (__builtin_sub_overflow(layout->bytes_left, size, &layout->bytes_left))
        layout_fail(layout, ERROR_UNSUPPORTED, "the file leads to more data than the limit allows");
    layout_reserve(layout, size);
    if (layout->has_failed || !size)
        return NULL;
    layout->position += size;
    return (layout->is_writing ? layout->output.items : (uint8_t *)layout->input.data) +
           layout->position - size;
}

static void copy_words(uint8_t *to, const uint8_t *from, size_t size, unsigned width, bool swap) {
    size_t whole = swap ? size - size % width : 0;
    for (size_t i = 0; i < whole; i++)
        to[i] = from[i ^ (width - 1)];
    memcpy(to + whole, from + whole, size - whole);
}

/* A swap copies from the input, so that a value that is reached twice is swapped once. */
static uint8_t *take_words(Layout *layout, size_t size, unsigned width) {
    uint8_t *at = take(layout, size);
    if (at && layout->swapped && width > 1)
        copy_words(layout->swapped + layout->position - size, at, size, width, true);
    return at;
}

static uint64_t load(const Layout *layout, const uint8_t *at, unsigned width) {
    return at ? bytes_number((Bytes){at, width}, layout->style.is_little) : 0;
}

static void store(const Layout *layout, uint8_t *at, unsigned width, uint64_t value) {
    for (unsigned i = 0; at && i < width; i++, value >>= 8)
        at[layout->style.is_little ? i : width - 1 - i] = value;
}

uint64_t layout_word(Layout *layout, unsigned width, uint64_t value) {
    uint8_t *at = take_words(layout, width, width);
    if (layout->is_writing)
        store(layout, at, width, value);
    return load(layout, at, width);
}

/* JSON has no infinities or NaNs, so those are their bits, as text. */
static json_t *real_to_json(const Layout *layout, uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    if (!isfinite(value))
        return json_sprintf("0x%08" PRIX32, bits);
    for (int digits = 6; layout->style.is_for_people && digits < 9; digits++) {
        char text[32];
        snprintf(text, sizeof text, "%.*g", digits, value);
        if ((float)strtod(text, NULL) == value)
            return json_real(strtod(text, NULL));
    }
    return json_real(value);
}

static json_t *to_json(Layout *layout, const Type *type, uint64_t bits) {
    if (!layout->values_left--)
        layout_fail(layout, ERROR_UNSUPPORTED, "there are more values than the limit allows");
    assert(type->width);
    uint64_t sign = type->kind == SIGNED ? UINT64_C(1) << (8 * type->width - 1) : 0;
    return type->kind == REAL ? real_to_json(layout, bits)
                              : json_integer((json_int_t)((bits ^ sign) - sign));
}

static bool may_be_absent(Layout *layout, const char *key, const json_t *value) {
    if (!value && layout->style.is_for_people)
        layout_fail(layout, ERROR_DAMAGED, "'%s' is missing", key);
    return !value;
}

static uint32_t real_from_json(Layout *layout, const char *key, const json_t *value) {
    const char *text = json_string_value(value);
    if (text && strlen(text) == 10 && !strncmp(text, "0x", 2) && strspn(text + 2, HEX_DIGITS) == 8)
        return strtoul(text, NULL, 16);
    float real = (float)json_number_value(value);
    if (!json_is_number(value) || !isfinite(real))
        layout_fail(layout, ERROR_DAMAGED, "'%s' must be a number that fits a float", key);
    uint32_t bits;
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

static uint64_t from_json(Layout *layout, const char *key, const Type *type, const json_t *value) {
    if (may_be_absent(layout, key, value))
        return 0;
    if (type->kind == REAL)
        return real_from_json(layout, key, value);
    double range = ldexp(1, 8 * (int)type->width), least = type->kind == SIGNED ? -range / 2 : 0;
    double number = json_number_value(value);
    if (json_is_number(value) && number == floor(number) && number >= least &&
        number < least + range)
        return (int64_t)number;
    layout_fail(layout, ERROR_DAMAGED, "'%s' must be a whole number from %.0f to %.0f", key, least,
                least + range - 1);
    return 0;
}

static void walk_number(Layout *layout, const char *key, const Type *type) {
    if (layout->is_writing)
        layout_word(layout, type->width, from_json(layout, key, type, layout_value(layout, key)));
    else
        layout_set(layout, key, to_json(layout, type, layout_word(layout, type->width, 0)));
}

void layout_bits(Layout *layout, const char *key, const char *type_name, uint32_t mask,
                 unsigned shift) {
    const Type *type = find_type(type_name);
    uint64_t all = (UINT64_C(1) << 8 * type->width) - 1;
    uint8_t *at = take_words(layout, type->width, type->width);
    uint64_t word = load(layout, at, type->width);
    shift %= 32;
    if (!layout->is_writing) {
        layout_set(layout, key, to_json(layout, type, (word & mask) >> shift));
        return;
    }
    uint64_t bits = (from_json(layout, key, type, layout_value(layout, key)) & all) << shift;
    if (bits & ~(mask & all))
        layout_fail(layout, ERROR_DAMAGED, "'%s' does not fit the bits that it has", key);
    store(layout, at, type->width, (word & ~(uint64_t)mask) | bits);
}

void layout_numbers(Layout *layout, const char *key, const char *type_name, size_t count) {
    const Type *type = find_type(type_name);
    uint8_t *at = take_words(layout, count * type->width, type->width);
    if (layout->swapped)
        return;
    if (!layout->is_writing)
        layout_set(layout, key, json_array());
    json_t *array = layout_value(layout, key);
    if (layout->is_writing && !may_be_absent(layout, key, array) &&
        (!json_is_array(array) || json_array_size(array) != count))
        layout_fail(layout, ERROR_DAMAGED, "'%s' must be a list of %zu numbers", key, count);
    for (size_t i = 0; i < count && !layout->has_failed; i++, at += type->width)
        if (layout->is_writing)
            store(layout, at, type->width, from_json(layout, key, type, json_array_get(array, i)));
        else
            json_array_append_new(array, to_json(layout, type, load(layout, at, type->width)));
}

void layout_records(Layout *layout, const char *key, const char *fields, size_t count) {
    layout_each(layout, key, count, i) layout_fields(layout, fields);
}

static void read_data(Layout *layout, const char *key, Bytes data, unsigned width) {
    ByteBuffer words = {0}, digits = {0};
    if (data.size && layout->style.is_little && width > 1) {
        copy_words(buffer_extend(&words, data.size), data.data, data.size, width, true);
        data = buffer_bytes(&words);
    }
    if (layout->style.is_for_people) {
        hex_encode(data, &digits);
        data = buffer_bytes(&digits);
    }
    layout_set(layout, key, tree_data(data));
    free(words.items);
    free(digits.items);
}

static void write_data(Layout *layout, const char *key, uint8_t *to, size_t size, unsigned width) {
    const json_t *value = layout_value(layout, key);
    if (may_be_absent(layout, key, value))
        return;
    Bytes data = {(const uint8_t *)json_string_value(value), json_string_length(value)};
    ByteBuffer decoded = {0};
    bool is_valid = data.data && (!layout->style.is_for_people || hex_decode(data, &decoded));
    if (layout->style.is_for_people)
        data = buffer_bytes(&decoded);
    if (!is_valid || data.size != size)
        layout_fail(layout, ERROR_DAMAGED, "'%s' must be %zu bytes, in hexadecimal", key, size);
    else if (to && data.data)
        copy_words(to, data.data, size, width, layout->style.is_little);
    free(decoded.items);
}

void layout_data(Layout *layout, const char *key, size_t size, unsigned width) {
    uint8_t *at = take_words(layout, size, width);
    if (layout->is_writing)
        write_data(layout, key, at, size, width);
    else if (!layout->swapped && !layout->has_failed)
        read_data(layout, key, (Bytes){at, size}, width);
}

void layout_unknown(Layout *layout, const char *key, size_t size, const char *what) {
    if (layout->swapped)
        layout_fail(layout, ERROR_UNSUPPORTED, "the layout of %s is not known", what);
    layout_data(layout, key, layout_length(layout, key, size), 1);
}

static void set_text(Layout *layout, const char *key, const uint8_t *stored, size_t room) {
    char *raw = alloc_printf("%.*s", stored ? (int)room : 0, stored ? (const char *)stored : "");
    char *text = disc_text_decode(DISC_REGION_JAPAN, raw);
    layout_set(layout, key, json_string(text));
    free(text);
    free(raw);
}

static const char *get_text(Layout *layout, const char *key) {
    const json_t *value = layout_value(layout, key);
    if (!may_be_absent(layout, key, value) && !json_is_string(value))
        layout_fail(layout, ERROR_DAMAGED, "'%s' must be text", key);
    return json_is_string(value) ? json_string_value(value) : "";
}

/* The caller frees it. */
static char *encode_text(Layout *layout, const char *key, size_t room) {
    char *stored = disc_text_encode(DISC_REGION_JAPAN, get_text(layout, key));
    if (!stored)
        layout_fail(layout, ERROR_DAMAGED, "'%s' has a character that Shift JIS lacks", key);
    else if (strlen(stored) > room)
        layout_fail(layout, ERROR_DAMAGED, "'%s' is longer than %zu bytes", key, room);
    return stored ? stored : alloc_zeroed(1, 1);
}

/* A tag is text that is swapped as one word. */
static void walk_letters(Layout *layout, const char *key, size_t room, unsigned width) {
    uint8_t *at = take_words(layout, room, width), letters[256] = {0};
    if (layout->is_writing) {
        char *stored = encode_text(layout, key, room);
        memcpy(letters, stored, strnlen(stored, room));
        free(stored);
    }
    if (at && layout->is_writing)
        copy_words(at, letters, room, width, layout->style.is_little);
    else if (at) {
        copy_words(letters, at, room, width, layout->style.is_little);
        set_text(layout, key, letters, room);
    }
}

static void write_text(Layout *layout, const char *key, unsigned width) {
    ByteBuffer stored = {0};
    if (width == 1) {
        char *narrow = encode_text(layout, key, SIZE_MAX);
        buffer_append(&stored, narrow, strlen(narrow));
        free(narrow);
    } else {
        const char *text = get_text(layout, key);
        charset_convert("UTF-16BE", "UTF-8", bytes_of_text(text), &stored);
    }
    buffer_extend(&stored, width);
    uint8_t *at = take(layout, stored.count);
    if (at)
        copy_words(at, stored.items, stored.count, width, layout->style.is_little);
    free(stored.items);
}

void layout_text(Layout *layout, const char *key, unsigned width) {
    if (layout->is_writing) {
        write_text(layout, key, width);
        return;
    }
    Bytes stored = {layout->input.data + layout->position, 0};
    while (layout_word(layout, width, 0))
        stored.size += width;
    ByteBuffer text = {0};
    if (width == 1)
        set_text(layout, key, stored.data, stored.size);
    else if (charset_convert("UTF-8", layout->style.is_little ? "UTF-16LE" : "UTF-16BE", stored,
                             &text))
        layout_set(layout, key, tree_data(buffer_bytes(&text)));
    else
        layout_fail(layout, ERROR_DAMAGED, "'%s' is not UTF-16", key);
    free(text.items);
}

static void walk_constant(Layout *layout, const Type *type, const char *text) {
    if (type->kind != TAG) {
        layout_word(layout, type->width, strtoul(text, NULL, 0));
        return;
    }
    uint8_t letters[4] = {0};
    memcpy(letters, text, strnlen(text, sizeof letters));
    size_t position = layout->position;
    if (layout_word(layout, 4, load_be32(letters)) != load_be32(letters))
        layout_fail(layout, ERROR_DAMAGED, "'%s' is not at byte %zu, where it belongs", text,
                    position);
}

static void walk_field(Layout *layout, const char *key, const Field *field) {
    Kind kind = field->type->kind;
    if (kind >= PAD)
        for (size_t i = 0; i < field->count; i++)
            layout_word(layout, 1, kind == FILL ? 0xFF : 0);
    else if (*field->name == '=')
        walk_constant(layout, field->type, field->name + 1);
    else if (kind == TAG || kind == TEXT)
        walk_letters(layout, key, kind == TAG ? 4 : field->count, field->type->width);
    else if (field->count)
        layout_numbers(layout, key, field->type->name, field->count);
    else
        walk_number(layout, key, field->type);
}

void layout_field_as(Layout *layout, const char *key, const char *fields) {
    for (Field field = {.type = types}; !layout->has_failed && next_field(&fields, &field);)
        walk_field(layout, key ? key : field.name, &field);
}

void layout_fields(Layout *layout, const char *fields) {
    layout_field_as(layout, NULL, fields);
}
