/* Gathers the bytes that a guest writes to a debug port into lines that are safe to print. */
#pragma once

#include "console/console.h"

enum { DEBUG_TEXT_LIMIT = 4096 }; /* A longer line is split. */

typedef struct DebugText {
    ConsoleTextSink *sink; /* May be NULL. */
    void *context;
    uint8_t previous;
    bool in_sequence; /* Inside a terminal's control sequence, which is dropped whole. */
    size_t length;
    char line[DEBUG_TEXT_LIMIT + 1];
} DebugText;

/* A carriage return, a line feed or the two together end a line. */
void debug_text_put(DebugText *text, uint8_t byte);

/* Sends an unfinished line, if there is one. */
void debug_text_flush(DebugText *text);
