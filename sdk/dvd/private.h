/* Between the queue of commands and each console's way to the drive. */
#pragma once

#include <dolphin/dvd.h>

#define DVD_READ 0xa8000000u
#define DVD_PLAY_STREAM 0xe1000000u
#define DVD_CANCEL_STREAM 0xe1010000u
#define DVD_ASK_IF_STREAMING 0xe2000000u

/* The console's side starts a command, and calls dvd_finish from the interrupt at its end. */
void dvd_start(const DVDCommandBlock *block);
void dvd_finish(BOOL worked, u32 answer);
