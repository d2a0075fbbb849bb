/* GX with RAM under it and, if wanted, a renderer over it. stream.h writes to its FIFO. */
#pragma once

#include "console/gamecube/gx/gx.h"
#include "render/reader.h"
#include "stream.h"
#include "support/screen.h"

enum {
    RIG_RAM_SIZE = 24 << 20,
    RIG_FIFO = 0x10000,
    RIG_FIFO_SIZE = 0x10000,
    RIG_DISPLAY = 0x100000,
    RIG_HEAP = 0x400000,
};

/* The registers, by the names in libogc and YAGCD. */
enum { CP_STATUS = 0, CP_OVERFLOW = 1, CP_UNDERFLOW = 2, CP_IDLE = 12, CP_AT_BREAKPOINT = 16 };
enum {
    CP_CONTROL = 2,
    CP_READ = 1,
    CP_BREAK = 2,
    CP_OVERFLOW_INTERRUPT = 4,
    CP_UNDERFLOW_INTERRUPT = 8,
    CP_LINK = 16,
    CP_BREAK_INTERRUPT = 32
};
enum {
    CP_BASE = 0x20,
    CP_END = 0x24,
    CP_HIGH = 0x28,
    CP_LOW = 0x2C,
    CP_DISTANCE = 0x30,
    CP_WRITE_AT = 0x34,
    CP_READ_AT = 0x38,
    CP_BREAK_AT = 0x3C
};
enum {
    PE_INTERRUPTS = 0x0A,
    PE_ENABLE_BOTH = 3,
    PE_CLEAR_TOKEN = 4,
    PE_CLEAR_FINISH = 8,
    PE_TOKEN = 0x0E
};

typedef struct Rig {
    Machine *machine;
    Gx *gx;
    uint8_t *ram;
    bool raised[GX_INTERRUPTS];
    uint32_t write_at, heap;
    Renderer *renderer;  /* Made at first use, and kept from test to test, */
    FrameReader *reader; /* as is this. */
    RenderPicture picture;
} Rig;

extern Rig rig;

/* Replaces the console with a fresh one whose FIFO is linked and running. */
void rig_start(bool record);
/* For cmocka: a recording console in stream_reset's state; and the end of a group. */
int rig_set_up(void **state);
int rig_tear_down(void **state);

void rig_set_pointer(uint32_t offset, uint32_t value);
uint32_t rig_pointer(uint32_t offset);
/* Pads the stream to a whole line with no-ops, so that all of it runs. */
void rig_flush(void);

/* A progressive picture of the screen's size at RIG_DISPLAY. */
extern const GxScanOut rig_scan;
/* Ends the frame, which the caller owns. */
Frame *rig_frame(const GxScanOut *scan);
/* Ends the frame and renders it into rig.picture. */
void rig_show(const GxScanOut *scan);
/* Copies the screen to the display and shows it. */
void rig_show_screen(void);

/* As RGBA, like the stream's colours. */
uint32_t rig_pixel(unsigned x, unsigned y);
/* The most by which red, green or blue differs. */
int rig_difference(uint32_t a, uint32_t b);

/* The way through YUV costs a few levels. */
#define assert_pixel(x, y, color)                                                                  \
    do {                                                                                           \
        if (rig_difference(rig_pixel(x, y), color) > 3)                                            \
            fail_msg("pixel %d,%d is %08X, not %08X", x, y, rig_pixel(x, y), (unsigned)(color));   \
    } while (0)

#define BLACK 0x000000FFU
#define WHITE 0xFFFFFFFFU
#define RED 0xFF0000FFU
#define GREEN 0x00FF00FFU
#define BLUE 0x0000FFFFU
