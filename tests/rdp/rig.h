/* The RDP with RAM under it and a renderer over it. stream.h writes its commands. */
#pragma once

#include "console/n64/rdp/rdp.h"
#include "render/reader.h"
#include "stream.h"
#include "support/screen.h"

enum {
    RIG_RAM_SIZE = 4 << 20,
    RIG_COMMANDS = 0x10000,
    RIG_SCREEN = 0x100000,
    RIG_SPARE = 0x180000,
    RIG_DEPTH = 0x200000,
    RIG_HEAP = 0x280000,
};

enum { DP_START, DP_END, DP_CURRENT, DP_STATUS };
enum { VI_CONTROL, VI_ORIGIN, VI_WIDTH, VI_ACROSS = 9, VI_DOWN, VI_X_SCALE = 12, VI_Y_SCALE };

typedef struct Rig {
    Machine *machine;
    Rdp *rdp;
    uint8_t *ram, dmem[4096];
    unsigned interrupts;
    uint32_t start, end, heap; /* The commands that have not run lie between the first two. */
    uint32_t vi[RDP_VI_REGISTERS];
    Renderer *renderer; /* These two are kept from test to test. */
    FrameReader *reader;
    RenderPicture picture;
} Rig;

extern Rig rig;

/* A fresh RDP, with commands waiting that make RIG_SCREEN the colour image. VI shows it. */
void rig_start(bool record, unsigned format);
/* For cmocka: that with 32 bits, and the end of a group. */
int rig_set_up(void **state);
int rig_tear_down(void **state);

/* Runs what is waiting as RDP commands. */
void rig_run(void);
/* Runs what is waiting as RDP commands, and takes what follows as a display list. */
void rig_begin_list(void);
/* Offers that list as a task of the microcode with this name, and returns the RSP's ticks. */
uint32_t rig_run_list(const char *name);

/* Runs what is waiting, ends the frame, and renders it into rig.picture. */
void rig_show(void);
/* As RGB. */
uint32_t rig_pixel(unsigned x, unsigned y);
int rig_difference(uint32_t a, uint32_t b);

#define assert_pixel(x, y, color)                                                                  \
    do {                                                                                           \
        if (rig_difference(rig_pixel(x, y), color) > 2)                                            \
            fail_msg("pixel %d,%d is %06X, not %06X", x, y, rig_pixel(x, y), (unsigned)(color));   \
    } while (0)
