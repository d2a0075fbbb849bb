/* Action Replay and GameShark codes, and Dolphin's patches. */
#include "base/field.h"
#include "mods/internal.h"

static const uint32_t ram_start = 0x80000000;

typedef struct Line {
    uint32_t command, value;
} Line;

static Line next_line(Reader *reader) {
    uint32_t command = reader_be32(reader);
    return (Line){command, reader_be32(reader)};
}

static bool has_lines(const Reader *reader) {
    return reader->position < reader->bytes.size && !reader->overrun;
}

/* Action Replay */

enum {
    AR_ADDRESS = FIELD(0, 25),
    AR_SIZE = FIELD(25, 2),
    AR_TEST = FIELD(27, 3), /* If 0, the line acts. */
    AR_VARIANT = FIELD(30, 2),
    AR_SPECIAL = FIELD(29, 3), /* In the value, after a command of 0. */
};
enum { AR_WRITE, AR_THROUGH_POINTER, AR_ADD, AR_MASTER };
enum { AR_SKIP_ONE, AR_SKIP_TWO, AR_SKIP_BLOCK, AR_SKIP_ALL };
enum { AR_END = 0, AR_END_BLOCK = 2, AR_TWO_LINES = 4, AR_FLOAT = 3, AR_LONGEST_FILL = 1 << 20 };

static uint32_t ar_address(uint32_t word) {
    return ram_start | field_get(word, AR_ADDRESS);
}

static unsigned ar_size(uint32_t word) {
    return MIN(1U << field_get(word, AR_SIZE), 4U);
}

static uint32_t add_floats(uint32_t a, uint32_t b) {
    union {
        uint32_t bits;
        float value;
    } x = {a}, y = {b};
    x.value += y.value;
    return x.bits;
}

/* What is above a byte's or a halfword's value is a count, or an offset from the pointer. */
static void ar_act(Mods *mods, Line line) {
    uint32_t address = ar_address(line.command), size = ar_size(line.command);
    uint32_t upper = size == 4 ? 0 : line.value >> 8 * size;
    uint32_t old = code_read(mods, address, size), pointer = code_read(mods, address, 4);
    unsigned variant = field_get(line.command, AR_VARIANT);
    for (uint32_t i = 0; variant == AR_WRITE && i <= upper; i++)
        code_write(mods, address + i * size, size, line.value);
    if (variant == AR_THROUGH_POINTER && mods_ram(mods->machine, pointer, size))
        code_write(mods, pointer + upper * size, size, line.value);
    if (variant == AR_ADD)
        code_write(mods, address, size,
                   field_get(line.command, AR_SIZE) == AR_FLOAT ? add_floats(old, line.value)
                                                                : old + line.value);
}

static bool ar_holds(Mods *mods, Line line) {
    unsigned size = ar_size(line.command), field = FIELD(0, 8 * size);
    uint32_t a = code_read(mods, ar_address(line.command), size), b = field_get(line.value, field);
    int32_t signed_a = (int32_t)a, signed_b = (int32_t)b; /* Only a word has a sign. */
    const bool results[] = {false,   a == b,  a != b, (signed_a < signed_b), (signed_a > signed_b),
                            (a < b), (a > b), a & b};
    return results[field_get(line.command, AR_TEST)];
}

/* A copy, or a row of writes whose address and value each move by a step. */
static void ar_two_lines(Mods *mods, uint32_t head, Line line) {
    uint32_t to = ar_address(head), size = ar_size(head);
    if (field_get(head, AR_SIZE) == AR_FLOAT) {
        uint32_t from = ar_address(line.command);
        bool follows = line.value >> 24;
        code_copy(mods, follows ? code_read(mods, to, 4) : to,
                  follows ? code_read(mods, from, 4) : from, line.value & 0x7FFF);
        return;
    }
    for (uint32_t i = 0; i < (line.value >> 16 & 0xFF); i++)
        code_write(mods, to + i * size * (int16_t)line.value, size,
                   line.command + i * field_get_signed(line.value, FIELD(24, 8)));
}

static void ar_skip(Reader *reader, unsigned how) {
    for (unsigned count = 0; has_lines(reader) && (how > AR_SKIP_TWO || count <= how); count++) {
        Line line = next_line(reader);
        if (how == AR_SKIP_BLOCK && !line.command &&
            field_get(line.value, AR_SPECIAL) == AR_END_BLOCK)
            return;
    }
}

/* A code that has been decrypted may still start with the line that says which game it is for. */
static Reader ar_lines(Bytes lines) {
    enum { MASTER_OR_REGION = 0x90 };
    bool is_labelled =
        lines.size > CODE_LINE && lines.data[0] < 0x10 &&
        (load_be32(lines.data + 4) & ~((uint32_t)MASTER_OR_REGION << 24)) == 0x08000000;
    return reader_at(lines, is_labelled ? CODE_LINE : 0);
}

static void run_action_replay(Mods *mods, Reader reader) {
    while (has_lines(&reader)) {
        Line line = next_line(&reader);
        unsigned special = field_get(line.value, AR_SPECIAL);
        if (!line.command && special == AR_END)
            return;
        if (!line.command && special == AR_TWO_LINES)
            ar_two_lines(mods, line.value, next_line(&reader));
        else if (line.command && !field_get(line.command, AR_TEST))
            ar_act(mods, line);
        else if (line.command && !ar_holds(mods, line))
            ar_skip(&reader, field_get(line.command, AR_VARIANT));
    }
}

static const char *ar_flaw(Reader *reader) {
    Line line = next_line(reader);
    if (!line.command && field_get(line.value, AR_SPECIAL) == AR_TWO_LINES)
        next_line(reader);
    else if (line.command && !(line.command >> 25) && line.value >> 8 >= AR_LONGEST_FILL)
        return "fills more than the limit of 1 MiB";
    return NULL;
}

/* GameShark */

enum {
    GS_REPEAT = 0x50,
    GS_WRITE = 0x80,
    GS_BUTTON = 0x88,
    GS_UNCACHED = 0xA0,
    GS_IF_EQUAL = 0xD0,
    GS_IF_DIFFERENT = 0xD2,
    GS_NO_EXPANSION = 0xEE,
    GS_AT_BOOT = 0xF0,
};

/* The lowest bit of the type is the size. */
static unsigned gs_type(Line line) {
    return line.command >> 24 & ~1U;
}

static void run_gameshark(Mods *mods, Reader reader, bool at_boot) {
    enum { RAM_SIZE_WORD = 0x318, UNEXPANDED = 4 << 20 };
    for (bool holds = true; has_lines(&reader);) {
        Line line = next_line(&reader), repeat = {1 << 8, 0};
        if (gs_type(line) == GS_REPEAT) {
            repeat = line;
            line = next_line(&reader);
        }
        uint32_t type = gs_type(line), size = 1 + (line.command >> 24 & 1);
        uint32_t address = ram_start | (line.command & 0xFFFFFF);
        if (type == GS_IF_EQUAL || type == GS_IF_DIFFERENT) {
            bool equal =
                code_read(mods, address, size) == field_get(line.value, FIELD(0, 8 * size));
            holds &= equal == (type == GS_IF_EQUAL);
            continue;
        }
        bool writes = type == GS_WRITE || type == GS_UNCACHED || (type == GS_AT_BOOT && at_boot) ||
                      (type == GS_BUTTON && mods->button);
        for (uint32_t i = 0; holds && writes && i < (repeat.command >> 8 & 0xFF); i++)
            code_write(mods, address + i * (repeat.command & 0xFF), size,
                       line.value + i * repeat.value);
        if (type == GS_NO_EXPANSION && at_boot)
            code_write(mods, ram_start + RAM_SIZE_WORD, 4, UNEXPANDED);
        holds = true;
    }
}

static const char *gs_flaw(Reader *reader) {
    /* The last three only set up the device. */
    static const uint8_t known[] = {
        GS_BUTTON,  GS_WRITE,        GS_UNCACHED, GS_IF_EQUAL, GS_IF_DIFFERENT,
        GS_AT_BOOT, GS_NO_EXPANSION, 0xCC,        0xDE,        0xFE};
    Line line = next_line(reader);
    if (gs_type(line) == GS_REPEAT)
        line = next_line(reader);
    return reader->overrun || memchr(known, (int)gs_type(line), sizeof known)
               ? NULL
               : "has a line of a type that the GameShark lacks";
}

static void run_on_frame(Mods *mods, Reader reader) {
    while (has_lines(&reader)) {
        Line write = next_line(&reader), test = next_line(&reader);
        unsigned size = test.command & ~ON_FRAME_COMPARES;
        if (!(test.command & ON_FRAME_COMPARES) ||
            code_read(mods, write.command, size) == test.value)
            code_write(mods, write.command, size, write.value);
    }
}

static Reader lines_of(CodeKind kind, Bytes lines) {
    return kind == CODE_ACTION_REPLAY ? ar_lines(lines) : reader_at(lines, 0);
}

const char *cheat_flaw(CodeKind kind, Bytes lines) {
    Reader reader = lines_of(kind, lines);
    const char *flaw = NULL;
    while (kind != CODE_ON_FRAME && !flaw && has_lines(&reader))
        flaw = kind == CODE_GAMESHARK ? gs_flaw(&reader) : ar_flaw(&reader);
    return reader.overrun ? "lacks its last line" : flaw;
}

void cheat_run(Mods *mods, const Code *code, bool at_boot) {
    Reader reader = lines_of(code->kind, buffer_bytes(&code->lines));
    mods->writer = code->name;
    if (code->kind == CODE_GAMESHARK)
        run_gameshark(mods, reader, at_boot);
    else
        (code->kind == CODE_ON_FRAME ? run_on_frame : run_action_replay)(mods, reader);
}
