#include "console/debug_text.h"

enum { ESCAPE = 0x1B, DELETE = 0x7F, UTF8_C1_LEAD = 0xC2 };

static void send_line(DebugText *text) {
    text->line[text->length] = 0;
    text->length = 0;
    if (text->sink)
        text->sink(text->context, text->line);
}

static void append(DebugText *text, uint8_t byte) {
    bool after_lead = text->length && (uint8_t)text->line[text->length - 1] == UTF8_C1_LEAD;
    if (after_lead && byte >= 0x80 && byte < 0xA0) {
        text->length--; /* U+0080 to U+009F are control characters too. */
        return;
    }
    if (text->length == DEBUG_TEXT_LIMIT)
        send_line(text);
    text->line[text->length++] = (char)byte;
}

void debug_text_put(DebugText *text, uint8_t byte) {
    uint8_t previous = text->previous;
    text->previous = byte;
    if (byte == '\r' || byte == '\n') {
        text->in_sequence = false;
        if (previous != '\r' || byte != '\n')
            send_line(text);
    } else if (text->in_sequence) {
        text->in_sequence = byte < '@';
    } else if (previous == ESCAPE && byte == '[') {
        text->in_sequence = true;
    } else if (byte == '\t' || (byte >= ' ' && byte != DELETE)) {
        append(text, byte);
    }
}

void debug_text_flush(DebugText *text) {
    if (text->length)
        send_line(text);
}
