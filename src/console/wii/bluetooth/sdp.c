#include "console/wii/bluetooth/sdp.h"

#include "base/alloc.h"
#include "console/wii/bluetooth/wiimote.h"

#include <string.h>

enum { ERROR_RESPONSE = 1, SEARCH = 2, ATTRIBUTES = 4, SEARCH_ATTRIBUTES = 6 };
enum { BAD_HANDLE = 2, BAD_SYNTAX = 3, BAD_CONTINUATION = 5 };
enum { FIRST_HANDLE = 0x10000, PART_LIMIT = 38, DESCRIPTOR_LIST = 0x0206 };

/* Data elements start with a type and a size. */
enum { TYPE_UUID = 3, TYPE_SEQUENCE = 6, SHORT_TEXT = 0x25, SHORT_LIST = 0x35, LONG_LIST = 0x36 };
#define U8(value) 0x08, value
#define U16(value) 0x09, BE16(value)
#define HANDLE(index) 0x0A, 0, 1, 0, index
#define UUID(value) 0x19, BE16(value)
#define FLAG(value) 0x28, value
#define LIST(...) SHORT_LIST, sizeof((const uint8_t[]){__VA_ARGS__}), __VA_ARGS__

enum { SDP = 0x0001, HIDP = 0x0011, L2CAP = 0x0100, BROWSE = 0x1002, HID = 0x1124, PNP = 0x1200 };

/* The value is an element, or a text, or else the HID descriptor. */
typedef struct Attribute {
    uint16_t id;
    uint8_t size, element[17];
    const char *text;
} Attribute;

#define VALUE(...) .size = sizeof((const uint8_t[]){__VA_ARGS__}), .element = {__VA_ARGS__}

static const Attribute hid[] = {
    {0x0000, VALUE(HANDLE(0))},
    {0x0001, VALUE(LIST(UUID(HID)))},
    {0x0004, VALUE(LIST(LIST(UUID(L2CAP), U16(0x11)), LIST(UUID(HIDP))))},
    {0x0005, VALUE(LIST(UUID(BROWSE)))},
    {0x0006, VALUE(LIST(U16(0x656E), U16(0x6A), U16(0x100)))}, /* English, in UTF-8. */
    {0x0009, VALUE(LIST(LIST(UUID(HID), U16(0x100))))},
    {0x000D, VALUE(LIST(LIST(LIST(UUID(L2CAP), U16(0x13)), LIST(UUID(HIDP)))))},
    {0x0100, .text = WIIMOTE_NAME},
    {0x0101, .text = WIIMOTE_NAME},
    {0x0102, .text = "Nintendo"},
    {0x0200, VALUE(U16(0x100))}, /* Release */
    {0x0201, VALUE(U16(0x111))}, /* Parser version */
    {0x0202, VALUE(U8(4))},      /* Subclass: a joystick */
    {0x0203, VALUE(U8(0x33))},   /* Country */
    {0x0204, VALUE(FLAG(0))},    /* Virtual cable */
    {0x0205, VALUE(FLAG(1))},    /* Reconnects by itself */
    {.id = DESCRIPTOR_LIST},
    {0x0207, VALUE(LIST(LIST(U16(0x409), U16(0x100))))},
    {0x0208, VALUE(FLAG(0))},    /* SDP disabled */
    {0x0209, VALUE(FLAG(1))},    /* Battery */
    {0x020A, VALUE(FLAG(1))},    /* Wakes the host */
    {0x020B, VALUE(U16(0x100))}, /* Profile version */
    {0x020C, VALUE(U16(0xC80))}, /* Supervision timeout */
    {0x020D, VALUE(FLAG(0))},    /* Normally connectable */
    {0x020E, VALUE(FLAG(0))},    /* Boot device */
};

static const Attribute identity[] = {
    {0x0000, VALUE(HANDLE(1))},
    {0x0001, VALUE(LIST(UUID(PNP)))},
    {0x0004, VALUE(LIST(LIST(UUID(L2CAP), U16(1)), LIST(UUID(SDP))))},
    {0x0005, VALUE(LIST(UUID(BROWSE)))},
    {0x0009, VALUE(LIST(LIST(UUID(PNP), U16(0x100))))},
    {0x0200, VALUE(U16(0x100))},  /* Specification */
    {0x0201, VALUE(U16(0x057E))}, /* Vendor */
    {0x0202, VALUE(U16(0x0306))}, /* Product */
    {0x0203, VALUE(U16(0x0600))}, /* Version */
    {0x0204, VALUE(FLAG(1))},     /* Primary record */
    {0x0205, VALUE(U16(2))},      /* The vendor's number is USB's. */
};

static const struct {
    const Attribute *attributes;
    size_t count;
    uint16_t uuids[4];
} records[] = {
    {hid, COUNT_OF(hid), {HID, L2CAP, HIDP, BROWSE}},
    {identity, COUNT_OF(identity), {PNP, L2CAP, SDP, BROWSE}},
};

/* Requests */

static Bytes take_element(Reader *reader, unsigned *type) {
    uint8_t head = reader_u8(reader), size = head & 7;
    *type = head >> 3;
    return reader_bytes(reader, size == 5   ? reader_u8(reader)
                                : size == 6 ? reader_be16(reader)
                                : size == 7 ? reader_be32(reader)
                                            : 1U << size);
}

static Bytes take_list(Reader *reader) {
    unsigned type;
    Bytes list = take_element(reader, &type);
    reader->overrun |= type != TYPE_SEQUENCE || !list.size;
    return list;
}

/* A longer UUID holds the short one in its first four bytes. */
static bool record_matches(unsigned record, Bytes pattern) {
    for (Reader reader = reader_at(pattern, 0); reader.position < pattern.size;) {
        unsigned type;
        Bytes uuid = take_element(&reader, &type);
        if (type != TYPE_UUID || uuid.size < 2)
            return false;
        uint32_t wanted = uuid.size < 4 ? load_be16(uuid.data) : load_be32(uuid.data);
        bool found = false;
        for (size_t i = 0; i < COUNT_OF(records[record].uuids); i++)
            found |= records[record].uuids[i] == wanted;
        if (!found)
            return false;
    }
    return true;
}

/* The list holds ids, and ranges of them. */
static bool is_wanted(unsigned id, Bytes list) {
    for (Reader reader = reader_at(list, 0); reader.position < list.size;) {
        unsigned type;
        Bytes range = take_element(&reader, &type);
        if (range.size < 2)
            return false;
        if (id >= load_be16(range.data) && id <= load_be16(range.data + range.size - 2))
            return true;
    }
    return false;
}

/* Answers */

/* Large enough for all records together. */
typedef struct Text {
    size_t size;
    uint8_t data[1024];
} Text;

static void add(Text *text, Bytes bytes) {
    memcpy(text->data + text->size, bytes.data, bytes.size);
    text->size += bytes.size;
}

static size_t open_list(Text *text) {
    add(text, BYTES(LONG_LIST, 0, 0));
    return text->size;
}

static void close_list(Text *text, size_t start) {
    store_be16(text->data + start - 2, text->size - start);
}

static void add_value(Text *text, const Attribute *attribute) {
    if (attribute->size) {
        add(text, (Bytes){attribute->element, attribute->size});
    } else if (attribute->text) {
        add(text, BYTES(SHORT_TEXT, strlen(attribute->text)));
        add(text, bytes_of_text(attribute->text));
    } else {
        Packet descriptor = {0};
        wiimote_describe(&descriptor);
        unsigned size = descriptor.size;
        add(text, BYTES(SHORT_LIST, size + 6, SHORT_LIST, size + 4, U8(0x22), SHORT_TEXT, size));
        add(text, packet_bytes(&descriptor));
    }
}

static void add_record(Text *text, unsigned record, Bytes wanted) {
    size_t start = open_list(text);
    for (size_t i = 0; i < records[record].count; i++) {
        const Attribute *attribute = &records[record].attributes[i];
        if (is_wanted(attribute->id, wanted)) {
            add(text, BYTES(U16(attribute->id)));
            add_value(text, attribute);
        }
    }
    close_list(text, start);
}

static int search(Reader *request, Packet *body) {
    Bytes pattern = take_list(request);
    unsigned most = reader_be16(request), count = 0;
    Packet handles = {0};
    for (unsigned record = 0; record < COUNT_OF(records) && count < most; record++) {
        if (record_matches(record, pattern)) {
            packet_add(&handles, BYTES(0, 1, 0, record));
            count++;
        }
    }
    packet_add(body, BYTES(BE16(count), BE16(count)));
    packet_add(body, packet_bytes(&handles));
    packet_add(body, BYTES(0));
    return 0;
}

/* The state that continues an answer is the place that it has reached. */
static int send_part(Reader *request, const Text *text, size_t most, Packet *body) {
    Bytes state = reader_bytes(request, reader_u8(request));
    size_t start = state.size == 2 ? load_be16(state.data) : 0;
    if (start >= text->size || (state.size && state.size != 2))
        return BAD_CONTINUATION;
    size_t size = MIN(MIN(most, (size_t)PART_LIMIT), text->size - start), end = start + size;
    packet_add(body, BYTES(BE16(size)));
    packet_add(body, (Bytes){text->data + start, size});
    packet_add(body, end < text->size ? BYTES(2, BE16(end)) : BYTES(0));
    return 0;
}

static int attributes(Reader *request, Packet *body) {
    uint32_t record = reader_be32(request) - FIRST_HANDLE;
    unsigned most = reader_be16(request);
    if (record >= COUNT_OF(records))
        return BAD_HANDLE;
    Text text = {0};
    add_record(&text, record, take_list(request));
    return send_part(request, &text, most, body);
}

static int search_attributes(Reader *request, Packet *body) {
    Bytes pattern = take_list(request);
    unsigned most = reader_be16(request);
    Bytes wanted = take_list(request);
    Text text = {0};
    size_t start = open_list(&text);
    for (unsigned record = 0; record < COUNT_OF(records); record++)
        if (record_matches(record, pattern))
            add_record(&text, record, wanted);
    close_list(&text, start);
    return send_part(request, &text, most, body);
}

void sdp_answer(Bytes request, Packet *answer) {
    Reader reader = reader_at(request, 0);
    unsigned kind = reader_u8(&reader), transaction = reader_be16(&reader);
    reader_be16(&reader);
    Packet body = {0};
    int error = kind == SEARCH              ? search(&reader, &body)
                : kind == ATTRIBUTES        ? attributes(&reader, &body)
                : kind == SEARCH_ATTRIBUTES ? search_attributes(&reader, &body)
                                            : BAD_SYNTAX;
    if (reader.overrun)
        error = BAD_SYNTAX;
    if (error)
        body = (Packet){2, {BE16(error)}};
    packet_add(answer,
               BYTES(error ? ERROR_RESPONSE : kind + 1, BE16(transaction), BE16(body.size)));
    packet_add(answer, packet_bytes(&body));
}
