/* A whole console, whose CPU waits while a target works the devices as a program would. A target is
 * a table of moves, from which its input chooses until that runs out. Each aborts if ferry breaks a
 * promise. */
#pragma once

#include "base/endian.h"
#include "console/console.h"
#include "fuzz/guest/dice.h"

typedef enum GuestKind { GUEST_GAMECUBE, GUEST_WII, GUEST_N64 } GuestKind;

typedef struct Guest {
    GuestKind kind;
    Console *console;
    Machine *machine;
    ConsoleGame game;
    uint32_t ram_size; /* Of the first bank. */
    bool runs_code;    /* The CPU is left where it is. */
    bool ended;        /* It has exited, or is stuck. */
} Guest;

extern Guest guest;

typedef struct GuestMove {
    unsigned weight;
    void (*make)(void);
} GuestMove;

typedef struct GuestPlan {
    void (*prepare)(void); /* Or NULL. */
    GuestMove moves[20];   /* Ended by one with no weight. */
} GuestPlan;

extern const GuestPlan plan_gamecube, plan_gx, plan_dsp, plan_gekko, plan_ios, plan_bluetooth;
extern const GuestPlan plan_n64, plan_rdp, plan_gbi, plan_rsp, plan_vr4300, plan_states;

/* What all runs so far have come to, by which a test sees that its choices reach something. */
typedef struct GuestTally {
    uint64_t frames, draws, scenes, answers, reports, states;
} GuestTally;

extern GuestTally guest_tally;

void guest_start(GuestKind kind, bool draws);
/* Checks that the guest has made no file but its saves. */
void guest_stop(void);
void guest_prepare(const GuestPlan *plan);
void guest_move(const GuestPlan *plan);

/* Addresses are physical. */
uint32_t guest_read(uint32_t address, unsigned size);
void guest_write(uint32_t address, unsigned size, uint32_t value);
/* Leaves out what would lie outside RAM. */
void guest_store(uint32_t address, Bytes bytes);
/* One of a few places, so that devices meet there; or the end of RAM, or anywhere. */
uint32_t any_address(void);
enum { GUEST_PLACES = 0x100000, GUEST_PLACE_SIZE = 0x40000, GUEST_PLACES_END = 0x280000 };

void guest_run_ticks(uint64_t ticks);

/* Moves that every console has. */
void guest_wait(void);
void guest_end_frame(void);
void guest_scribble(void);
void guest_touch_pad(void);

/* viewer.c. With `draws`, frames and read-backs go to Vulkan, in a way that the dice choose. */
const FrameReader *viewer_start(bool draws);
void viewer_show(Frame *frame);
void viewer_stop(void);

/* ios.c, for the devices behind it. */
typedef struct GuestBuffer {
    uint32_t address, size;
} GuestBuffer;

GuestBuffer guest_place(Bytes bytes);
int32_t guest_open(const char *path);
/* Returns the answer, if that comes at once. */
int32_t guest_call(int32_t file, uint32_t code, GuestBuffer in, GuestBuffer out);

/* n64.c: a usual mode, but for one register in `wildness`, if that is not 0. */
void guest_set_n64_video(uint32_t origin, uint32_t width, unsigned wildness);
