/* Start-up, frames, the log and the save. */
#pragma once

#include <kit/draw.h>

/* ferry_game defines this. */
typedef struct KitGame {
    const char *title;
    const char *id; /* Four capitals or digits, which name the save. */
    bool has_content;
    const uint8_t *pack, *pack_end; /* If the content's pack is linked into the program. */
    uint32_t content_stamp;         /* When the content's sources had last changed, in seconds. */
    const char *content_sources;    /* Their folder, in a native program. */
    int timed_frames;               /* If not 0, kit_stats_log is called after every so many. */
} KitGame;
extern const KitGame kit_game;

/* Content that is missing, unpacked, another target's or stale is named in the log and on the
 * screen. Only from stale content can the player go on. */
void kit_init(void);

const char *kit_target(void); /* "native", "gamecube", "wii", "n64" or "ps1". */
int kit_retrace_rate(void);   /* 50 or 60. */

/* True if a step of the game is due, and then kit_pad has that step's sample. Sixty fall due in a
 * second on every target, also at 50 Hz. No more than KIT_MOST_STEPS are owed, as after a load. */
enum { KIT_STEP_RATE = 60, KIT_MOST_STEPS = 6 };
bool kit_step(void);

void kit_frame_begin(KitColor background);
/* Shows the picture, at a retrace that is at least the interval after the last one's. */
void kit_frame_end(void);
void kit_set_interval(int retraces); /* 1 at first. */

uint32_t kit_microseconds(void); /* By the console's clock. It wraps. */

/* One line to the debug channel. The formats are printf's for integers and text. */
void kit_log(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Times are microseconds, since the last kit_stats_log. Work is a frame less its wait for the
 * retrace. Main memory counts the program and the back end's buffers. */
typedef struct KitStats {
    uint32_t frames, mean_frame, mean_work, most_work;
    uint32_t memory_used, memory_peak, memory_size;
    uint32_t video_used, video_size, sound_used, sound_size; /* 0 where main memory serves. */
} KitStats;
KitStats kit_stats(void);
void kit_stats_log(const char *label);

/* A game has one save. It is kept twice, so losing power while storing leaves the last one whole.
 * Loading fills `size` bytes, with zeros past what was stored; if it fails it fills none.
 * After a load that found no card, storing replaces no save until another load has read it. */
enum { KIT_SAVE_SIZE = 2032 };
KitResult kit_save_load(void *data, size_t size);
KitResult kit_save_store(const void *data, size_t size);
