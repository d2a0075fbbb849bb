/* A console with a program in it, as the player sees it. It needs no host around it, and the same
 * file, options and pads always give the same run. Use it from one thread at a time. */
#pragma once

#include "base/language.h"
#include "base/pad.h"
#include "base/sound.h"
#include "formats/disc.h"
#include "machine/machine.h"

typedef struct Console Console;
typedef struct DspChip DspChip;
typedef struct Executable Executable;
typedef struct Frame Frame;
typedef struct FrameReader FrameReader;
typedef struct RspChip RspChip;
typedef struct Playback Playback;
typedef struct StateFile StateFile;

typedef enum ConsoleRegion { CONSOLE_NTSC, CONSOLE_PAL } ConsoleRegion;

/* One line of the guest's debug text, without its ending or any control character but tab. */
typedef void ConsoleTextSink(void *context, const char *line);

enum { CONSOLE_MOTION_PLUS_PROOF_SIZE = 192 };

/* What is in a Nintendo 64's controllers. */
typedef enum ConsolePak {
    CONSOLE_PAK_BOTH,
    CONSOLE_PAK_MEMORY,
    CONSOLE_PAK_RUMBLE,
    CONSOLE_PAK_NONE,
} ConsolePak;

/* Where the SD card is. The last three take an adapter, and are in the order of EXI's channels. */
typedef enum ConsoleSdSlot {
    CONSOLE_SD_USUAL, /* A Wii's own slot, or a GameCube's slot B. */
    CONSOLE_SD_SLOT_A,
    CONSOLE_SD_SLOT_B,
    CONSOLE_SD_SERIAL_PORT,
} ConsoleSdSlot;

typedef struct ConsoleN64Options {
    bool unexpanded;     /* It has 4 MiB of RAM, not 8. */
    bool microcode_only; /* The RSP runs every task, and none is taken as a display list. */
    ConsolePak pak;
    unsigned eeprom_kilobits; /* 4 or 16; 0 leaves it to the ROM. */
} ConsoleN64Options;

/* A source port: a game that is compiled for the host, and takes the place of a GameCube's or a
 * Wii's CPU. Its first bank of RAM goes on past the console's, to hold its globals and stacks, and
 * devices read the numbers that it computes in the host's byte order. */
typedef struct ConsoleSource {
    DiscLabel label; /* For a folder of bare files, and for its saves when it has no disc. */
    const CpuModel *cpu;
    uint32_t ram_size;
    /* `original` is the disc's own program, or empty. Both last as long as the console. */
    void (*attach)(Machine *machine, const Executable *original);
} ConsoleSource;

/* Zero is an NTSC console with a fixed calendar, which records nothing and tells nobody. */
typedef struct ConsoleOptions {
    ConsoleRegion region; /* A disc that boots brings its own. */
    bool real_calendar;   /* The clock starts at the host's local time, not at a fixed date. */
    unsigned days_ahead;  /* Of either. */
    bool widescreen;      /* A Wii is set to 16:9, */
    bool only_50_hertz;   /* and a PAL one offers games no 60 Hz mode. */
    bool record_frames;
    const FrameReader *reader; /* With those. Without it, a game reads its pictures as zeros. */
    const char *saves_folder;  /* It need not exist yet. With NULL, saves are thrown away. */
    const char *import_path;   /* Of saves to copy in first, or NULL. */
    const char *sd_folder;     /* The SD card. Without it, a Wii has one among the saves. */
    ConsoleSdSlot sd_slot;
    bool sd_is_fat16;
    /* Empty for ferry's own. Read only by console_create. */
    Bytes dsp_rom, dsp_coefficients;
    Bytes motion_plus_proof; /* Empty, or of the size above. Read only by console_create. */
    ConsoleTextSink *text_sink;
    SoundSink *sound_sink; /* Gets sound without gaps, silence too, in step with guest time. */
    void *sink_context;
    Language language;
    ConsoleN64Options n64;
    const ConsoleSource *source; /* console_create takes it from the game. */
} ConsoleOptions;

typedef struct ConsoleInfo {
    const char *console;   /* "gamecube", "wii" or "n64". */
    const char *format;    /* As format_name gives it, or a disc's container. */
    char id[32];           /* Letters and digits that stay with a program: safe as a file's name. */
    uint64_t program_hash; /* Of what the program loads, whatever file or container holds it. */
} ConsoleInfo;

enum { CONSOLE_MOST_DISCS = 8 };

/* What is played. It must outlive the console. */
typedef struct ConsoleGame {
    Bytes program; /* A program's or a ROM's file; without one, the first disc boots. */
    char *path;    /* Of that file, or NULL. A program that lies on the SD card is told where. */
    Disc *discs[CONSOLE_MOST_DISCS]; /* The first is in the drive. */
    unsigned disc_count;
    /* NULL, or the program_hash of each earlier `program` whose states load too, latest first, and
     * then 0. A state holds all the code, so that one then runs. */
    const uint64_t *former_hashes;
    Playback *playback; /* If not NULL, it is played instead, by a console with no machine. */
    const ConsoleSource *source; /* If not NULL, it runs in place of the first disc's program. */
} ConsoleGame;

/* Open a program or a disc, and then any further discs. Their messages name the path. Release with
 * console_close. */
bool console_open(const char *path, ConsoleGame *game, Error *error);
bool console_add_disc(const char *path, ConsoleGame *game, Error *error);
void console_close(ConsoleGame *game);

/* What a file holds, without starting it. No message below names the file. */
bool console_identify(Bytes file, ConsoleInfo *info, Error *error);

/* Reads a program's file, or a ROM, which may be in an archive. It refuses a foreign file by its
 * first bytes whatever its size. This message alone names the path. Release with file_free. */
bool console_read_file(const char *path, Bytes *file, Error *error);

/* Loads the game, ready to run. A disc's apploader runs here. */
Console *console_create(ConsoleGame game, const ConsoleOptions *options, Error *error);
/* Sends an unfinished line of debug text to its sink first. */
void console_destroy(Console *console);

const ConsoleInfo *console_info(const Console *console);
const uint64_t *console_former_hashes(const Console *console); /* See ConsoleGame; never NULL. */
Machine *console_machine(Console *console);
/* NULL in a console that has none. */
DspChip *console_dsp(Console *console);
RspChip *console_rsp(Console *console);

/* The name of the function that holds an effective address, or NULL. */
const char *console_symbol(const Console *console, uint32_t effective_address);

/* A pad keeps its state until it is set again. All are unplugged at first. */
void console_set_pad(Console *console, unsigned port, const Pad *pad);
bool console_rumble(const Console *console, unsigned port);

/* Opens the lid, and closes it a second later on the next of the game's discs, if it has any. */
void console_change_disc(Console *console);

/* Runs to the next video retrace, or for as long as that would take when video is off. Fails,
 * with ERROR_GUEST, when the guest can never go on. */
bool console_run_frame(Console *console, Error *error);

/* Saves are written a number of frames after the game changes them. This lets a frame's time pass
 * for them, in a pause. */
void console_tend_saves(Console *console);

/* What was drawn and shown since the last call, for the caller to release; NULL without
 * `record_frames`. With it, call this after every console_run_frame. */
Frame *console_take_frame(Console *console);

/* Retraces a second, as the guest has set its video up. */
double console_retrace_rate(const Console *console);

/* Whether the guest has exited or asked for a reset. Further frames then run no guest code. */
bool console_finished(const Console *console);

/* Retraces since the game began, counting those before the state that was loaded. */
uint64_t console_retraces(const Console *console);

/* Fails for a source port, whose state is the host's own. */
bool console_has_states(const Console *console, Error *error);

/* A save state's file, made between frames; the caller frees the data. Pictures that cannot be read
 * back are blank in it. */
bool console_save_state(Console *console, Bytes *file, Error *error);

/* Whether it is of this very program, and not of another revision or another game. */
bool console_owns_state(const Console *console, const StateFile *state);

/* Changes nothing if it fails. Otherwise console_take_frame then gives the state's picture. */
bool console_load_state(Console *console, const StateFile *state, Error *error);
