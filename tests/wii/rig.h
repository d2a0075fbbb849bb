/* A Wii whose CPU only waits, so that a test can send IOS requests through the mailbox itself.
 * Tests run in a new folder. */
#pragma once

#include "console/wii/wii.h"
#include "support/folder.h"

extern Wii *wii;

/* Replaces the console with a new one. */
void rig_start(ConsoleOptions options);
void rig_stop(void);
int rig_set_up(void **state);
int rig_tear_down(void **state);

void run_ticks(uint64_t ticks);
void run_frames(unsigned count);

uint8_t *ram(uint32_t address);

/* Copies into MEM2, or with NULL makes room there. */
IosBuffer place(const void *data, size_t size);
#define WORDS(...)                                                                                 \
    place_words((const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / 4)
IosBuffer place_words(const uint32_t *words, size_t count);
IosBuffer place_path(const char *path);

/* Sends a request, waits until IOS has taken it, and returns its address. */
uint32_t post(IosCommand command, int32_t file, const uint32_t arguments[5]);
/* Takes answers until that request's has come, or else returns IOS_LATER. */
int32_t await(uint32_t request, unsigned milliseconds);

int32_t call(IosCommand command, int32_t file, uint32_t first, uint32_t second);
int32_t open_path(const char *path, uint32_t mode);
uint32_t post_control(int32_t file, uint32_t code, IosBuffer in, IosBuffer out);
int32_t control(int32_t file, uint32_t code, IosBuffer in, IosBuffer out);

/* The last `out_count` buffers are outputs. */
#define VECTORS(file, code, out_count, ...)                                                        \
    vectors(file, code, out_count, (const IosBuffer[]){__VA_ARGS__},                               \
            sizeof((const IosBuffer[]){__VA_ARGS__}) / sizeof(IosBuffer))
int32_t vectors(int32_t file, uint32_t code, unsigned out_count, const IosBuffer *buffers,
                size_t count);

#define NOTHING ((IosBuffer){0})

bool exists(const char *path);

/* Makes an extracted Wii disc in the folder "disc", and puts it in the drive. */
Disc *insert_disc(void);
