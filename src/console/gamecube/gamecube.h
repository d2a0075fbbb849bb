/* The GameCube around the CPU: its devices' state, and what joins them to each other and the host.
 */
#pragma once

#include "console/debug_text.h"
#include "console/gamecube/ai.h"
#include "console/gamecube/aram.h"
#include "console/gamecube/audio_dma.h"
#include "console/gamecube/card.h"
#include "console/gamecube/clock.h"
#include "console/gamecube/di.h"
#include "console/gamecube/drive.h"
#include "console/gamecube/dsp.h"
#include "console/gamecube/exi.h"
#include "console/gamecube/font.h"
#include "console/gamecube/gx/gx.h"
#include "console/gamecube/ipl.h"
#include "console/gamecube/mi.h"
#include "console/gamecube/mixer.h"
#include "console/gamecube/pi.h"
#include "console/gamecube/sd_gecko.h"
#include "console/gamecube/si.h"
#include "console/gamecube/stream.h"
#include "console/gamecube/vi.h"
#include "console/save_file.h"

enum { GAMECUBE_RAM_SIZE = 24 << 20 };

/* All that the guest can observe of the devices, GX and the contents of ARAM aside. */
typedef struct GamecubeState {
    Pi pi;
    Mi mi;
    Vi vi;
    Si si;
    Exi exi;
    Ipl ipl;
    Card card;
    SdGecko sd_gecko;
    Di di;
    Drive drive;
    Stream stream;
    Mixer mixer;
    Ai ai;
    AudioDma audio_dma;
    Aram aram;
    Dsp dsp;
    uint64_t dma_bytes; /* Moved in this field. */
} GamecubeState;

typedef enum GamecubeEvent {
    EVENT_VI,
    EVENT_SI_POLL,
    EVENT_SI_TRANSFER,
    EVENT_EXI,
    EVENT_CARD,
    EVENT_DI,
    EVENT_LID,
    EVENT_AI,
    EVENT_AUDIO_DMA,
    EVENT_AUDIO_START,
    EVENT_ARAM,
    EVENT_DSP,
    GAMECUBE_EVENTS,
} GamecubeEvent;

typedef struct GamecubeTimer {
    Gamecube *gamecube;
    DeviceEvent *handler;
    MachineEvent event;
} GamecubeTimer;

struct Gamecube {
    GamecubeState state;
    uint8_t *aram_bytes;
    DspChip *dsp_chip;
    Machine *machine;
    Gx *gx;
    bool in_wii; /* The devices are part of a Wii. */

    /* The host's side. */
    ConsoleOptions options;
    ConsoleGame game;
    SaveFile card_file, sram_file;
    StreamCache stream_cache;
    MixerInput mixer_input;
    GamecubeTimer timers[GAMECUBE_EVENTS];
    Frame *frame; /* The last one, until it is taken. */
    DebugText text;
    Bytes fonts[FONT_KINDS]; /* Each is made when the guest first reads it. */
    SdCard *sd_card;         /* Or NULL, but never in a Wii. */
    char *sd_folder;         /* The one that is on it, or NULL. */
};

/* A console with empty RAM, its devices as the boot ROM leaves them. */
Gamecube *gamecube_create(const ConsoleOptions *options, Error *error);
Gamecube *gamecube_create_in_wii(const ConsoleOptions *options, Error *error);
void gamecube_destroy(Gamecube *gamecube);

void gamecube_tend_saves(Gamecube *gamecube); /* See console_tend_saves. */
/* Runs one video field, and leaves its frame in `frame`. */
bool gamecube_run_frame(Gamecube *gamecube, Error *error);
/* Leaves in `frame` what has been drawn, and the picture of the last whole field. */
void gamecube_scan_out(Gamecube *gamecube);

/* Between frames. Returns the time as the state has it. */
uint64_t gamecube_state(Gamecube *gamecube, State *state);

/* For the devices */

static inline uint64_t gamecube_now(const Gamecube *gamecube) {
    return machine_now(gamecube->machine);
}

/* A length of real time, given in a GameCube's ticks, in this console's. */
static inline uint64_t gamecube_ticks(const Gamecube *gamecube, uint64_t ticks) {
    return gamecube->in_wii ? ticks + ticks / 2 : ticks;
}

static inline uint32_t gamecube_ticks_per_second(const Gamecube *gamecube) {
    return gamecube_ticks(gamecube, GAMECUBE_TICKS_PER_SECOND);
}

static inline bool gamecube_runs_source(const Gamecube *gamecube) {
    return gamecube->options.source;
}

/* The bits of an address that DMA uses. A Wii has three more, to reach its second RAM, and so has a
 * source port, to reach its globals. */
static inline uint32_t gamecube_dma_mask(const Gamecube *gamecube) {
    return gamecube->in_wii || gamecube_runs_source(gamecube) ? WII_DMA_ADDRESS_MASK
                                                              : DMA_ADDRESS_MASK;
}

static inline void gamecube_schedule(Gamecube *gamecube, GamecubeEvent event, uint64_t due) {
    machine_schedule(gamecube->machine, gamecube->timers[event].event, due);
}

static inline void gamecube_cancel(Gamecube *gamecube, GamecubeEvent event) {
    machine_cancel(gamecube->machine, gamecube->timers[event].event);
}

/* Sets the event if the device is running, and otherwise cancels it. */
static inline void gamecube_schedule_if(Gamecube *gamecube, GamecubeEvent event, bool running,
                                        uint64_t due) {
    if (running)
        gamecube_schedule(gamecube, event, due);
    else
        gamecube_cancel(gamecube, event);
}

/* Transfers move their bytes at once, so a guest could keep the host busy for ever with them. This
 * is more than the CPU can send to the FIFO in a field, and far more than any device can move. */
enum { GAMECUBE_DMA_FIELD_LIMIT = 192 << 20 };

/* The RAM for a transfer. NULL, with a report, if any of it lies outside or past that limit. */
uint8_t *gamecube_dma(Gamecube *gamecube, uint32_t address, uint32_t size);
