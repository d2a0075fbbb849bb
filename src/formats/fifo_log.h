/* Dolphin's FIFO logs (.dff): GX's registers, and then for each frame its commands, with display
 * lists written out, and the memory that they read. */
#pragma once

#include "base/alloc.h"
#include "base/bytes.h"
#include "base/error.h"

enum { FIFO_LOG_VERSION = 6 };
#define FIFO_LOG_SIZE_LIMIT ((size_t)4 << 30)

/* Bytes that RAM holds from a place in the frame's commands on. */
typedef struct FifoUpdate {
    uint32_t position, address;
    Bytes bytes;
    bool is_texture;
} FifoUpdate;

typedef struct FifoFrame {
    Bytes commands;
    size_t first_update, update_count;
} FifoFrame;

/* It points into the file. */
typedef struct FifoLog {
    unsigned version;
    bool is_wii;
    char id[9];                   /* Of the game, from version 6 on; letters and digits. */
    uint32_t ram_size, ram2_size; /* As the file claims them from version 5 on, or else zero. */
    Bytes bp, cp, xf_memory, xf_registers; /* Little-endian words. */
    Bytes tmem;                            /* From version 4 on. */
    ARRAY(FifoFrame) frames;               /* At least one. */
    ARRAY(FifoUpdate) updates;
} FifoLog;

/* No message names the file. Release with fifo_log_free, even after a failure. */
bool fifo_log_parse(Bytes file, FifoLog *log, Error *error);
void fifo_log_free(FifoLog *log);
