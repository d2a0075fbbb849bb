/* BMG, JSystem's messages. In the tree, the bytes of a control code are in braces, in hexadecimal,
 * and "{{" is a brace. What those bytes and a message's attributes mean is each game's own. */
#include "formats/asset.h"
#include "formats/charset.h"
#include "formats/hex.h"

enum { ALIGNMENT = 32, CONTROL = 0x1A, UTF16 = 2 };

static const char *encoding_of(const Layout *layout) {
    static const char *const names[] = {"CP1252", "CP1252", "UTF-16BE", "CP932", "UTF-8"};
    /* The oldest files state none, and Latin-1 keeps whatever bytes they have. */
    size_t number = layout_int(layout, "/encoding");
    return number && number < COUNT_OF(names) ? names[number] : "ISO-8859-1";
}

static unsigned width_of(const Layout *layout) {
    return layout_int(layout, "/encoding") == UTF16 ? 2 : 1;
}

/* Games put their own signs in the gaps of an encoding. Those stand as "{=" and their bytes. */
static void decode_run(const Layout *layout, ByteBuffer *run, ByteBuffer *text) {
    ByteBuffer decoded = {0};
    if (charset_convert("UTF-8", encoding_of(layout), buffer_bytes(run), &decoded)) {
        array_each(letter, &decoded)
            buffer_append(text, (uint8_t[]){*letter, '{'}, *letter == '{' ? 2 : 1);
    } else {
        buffer_append(text, "{=", 2);
        hex_encode(buffer_bytes(run), text);
        buffer_append(text, "}", 1);
    }
    run->count = 0;
    free(decoded.items);
}

/* A control code states its length, which includes the code and that byte. */
static void read_text(Layout *layout) {
    unsigned width = width_of(layout);
    ByteBuffer text = {0}, run = {0};
    for (unsigned unit; (unit = layout_word(layout, width, 0));) {
        if (unit != CONTROL) {
            buffer_append(&run, (uint8_t[]){unit >> 8, unit} + 2 - width, width);
            continue;
        }
        decode_run(layout, &run, &text);
        buffer_append(&text, "{", 1);
        for (size_t left = layout_word(layout, 1, 0); left > width + 1; left--)
            hex_encode((Bytes){&(uint8_t){layout_word(layout, 1, 0)}, 1}, &text);
        buffer_append(&text, "}", 1);
    }
    decode_run(layout, &run, &text);
    layout_set(layout, "text", tree_data(buffer_bytes(&text)));
    free(text.items);
    free(run.items);
}

/* Returns what follows the braces. */
static const char *encode_control(Layout *layout, const char *text, ByteBuffer *stored) {
    bool is_raw = text[1] == '=';
    const char *digits = text + 1 + is_raw, *end = strchrnul(digits, '}');
    size_t width = width_of(layout), size = (end - digits) / 2 + width + 1;
    if (!is_raw)
        buffer_append(stored, (uint8_t[]){0, CONTROL, size} + 2 - width, width + 1);
    if (!*end || (!is_raw && size > UINT8_MAX) ||
        !hex_decode((Bytes){(const uint8_t *)digits, end - digits}, stored))
        layout_fail(layout, ERROR_DAMAGED,
                    "a control code is bytes in hexadecimal, in braces; write a brace as {{");
    return end + !!*end;
}

static void write_text(Layout *layout) {
    const char *text = json_string_value(layout_value(layout, "text"));
    if (!text)
        layout_fail(layout, ERROR_DAMAGED, "'text' must be text, or null");
    ByteBuffer stored = {0};
    while (text && *text && !layout->has_failed) {
        size_t length = strcspn(text, "{");
        bool is_brace = text[length] && text[length + 1] == '{';
        if (!charset_convert(encoding_of(layout), "UTF-8",
                             (Bytes){(const uint8_t *)text, length + is_brace}, &stored))
            layout_fail(layout, ERROR_DAMAGED, "'text' has a character that %s lacks",
                        encoding_of(layout));
        text += length + 2 * is_brace;
        text = *text && !is_brace ? encode_control(layout, text, &stored) : text;
    }
    buffer_extend(&stored, width_of(layout));
    array_each(byte, &stored) layout_word(layout, 1, *byte);
    free(stored.items);
}

typedef ARRAY(LayoutSlot) Slots;

static void walk_entries(Layout *layout, Slots *texts) {
    size_t count = layout_count(layout, "/messages", 2);
    layout_fields(layout, "u16 entry_size group; u8 color spare");
    int64_t size = layout_int(layout, "entry_size");
    if (size < 4 || texts->count)
        layout_fail(layout, ERROR_DAMAGED,
                    "there must be one table of entries, of 4 bytes or more");
    layout_each(layout, "/messages", count, i) {
        array_push(texts, layout_slot(layout, 4));
        layout_data(layout, "attributes", size - 4, 1);
    }
}

/* The strings start with an empty one, which stands for no text at all. */
static void walk_texts(Layout *layout, const Slots *texts) {
    int64_t base = (int64_t)layout->position;
    bool has_null = !layout_word(layout, width_of(layout), 0);
    if (!texts->items)
        return;
    layout_each(layout, "/messages", texts->count, i) {
        if (layout->is_writing ? json_is_null(layout_value(layout, "text"))
                               : has_null && !texts->items[i].value) {
            layout_set(layout, "text", json_null());
            continue;
        }
        layout_follow(layout, texts->items[i], base, 1);
        (layout->is_writing ? write_text : read_text)(layout);
    }
}

static void walk_ids(Layout *layout) {
    size_t count = layout_count(layout, "/messages", 2);
    layout_fields(layout, "u8 form supplement; pad 4");
    layout_records(layout, "/messages", "u32 id", count);
}

/* A node is a message, a branch or an event. */
static void walk_flow(Layout *layout, LayoutSlot size, size_t start) {
    enum { EVENT = 3 };
    size_t nodes = layout_count(layout, "nodes", 2), branches = layout_count(layout, "branches", 2);
    layout_fields(layout, "pad 4");
    layout_each(layout, "nodes", nodes, i) {
        layout_fields(layout, "u8 type detail; u16 subject");
        layout_fields(layout,
                      layout_int(layout, "type") == EVENT ? "u32 argument" : "u16 first second");
    }
    layout_numbers(layout, "branches", "u16", branches);
    layout_data(layout, "rest", layout_length(layout, "rest", layout_rest(layout, size, start)), 1);
}

static void walk_section(Layout *layout, Slots *texts) {
    size_t start = layout->position;
    layout_fields(layout, "tag kind");
    LayoutSlot size = layout_slot(layout, 4);
    if (layout_is(layout, "kind", "INF1"))
        walk_entries(layout, texts);
    else if (layout_is(layout, "kind", "DAT1"))
        walk_texts(layout, texts);
    else if (layout_is(layout, "kind", "MID1"))
        walk_ids(layout);
    else if (layout_is(layout, "kind", "FLW1"))
        walk_flow(layout, size, start);
    else if (layout_is(layout, "kind", "FLI1")) {
        size_t count = layout_count(layout, "flows", 2);
        layout_fields(layout, "u8 =8; pad 5");
        layout_records(layout, "flows", "u32 id; u16 node; pad 2", count);
    } else if (layout_is(layout, "kind", "STR1"))
        layout_data(layout, "data", layout_length(layout, "data", layout_rest(layout, size, start)),
                    1);
    else
        layout_unknown(layout, "data", layout_rest(layout, size, start), "one of its sections");
    layout_finish(layout, size, start, ALIGNMENT);
}

/* The oldest files, which state no encoding, count their size in blocks. */
static void walk(Layout *layout) {
    layout_fields(layout, "tag =MESG =bmg1");
    LayoutSlot size = layout_slot(layout, 4);
    size_t count = layout_count(layout, "sections", 4);
    layout_fields(layout, "u8 encoding; pad 15");
    Slots texts = {0};
    layout_each(layout, "sections", count, i) walk_section(layout, &texts);
    free(texts.items);
    layout_fill(layout, size, layout->position / (layout_int(layout, "encoding") ? 1 : ALIGNMENT));
}

const AssetFormat asset_bmg = {"bmg",           "a BMG file of messages", ".bmg",
                               "MESG",          .layout = walk,           .cooks = true,
                               .has_json = true};
