/* Files on the disc from which the program booted. Commands run one after another, in the order
 * given. A failure ends the command: there is no retrying, and no changing of discs. */
#pragma once

#include <dolphin/types.h>

#define DVD_RESULT_FATAL_ERROR (-1)

enum { DVD_STATE_FATAL_ERROR = -1, DVD_STATE_END, DVD_STATE_BUSY, DVD_STATE_WAITING };

typedef struct DVDDiskID {
    char gameName[4], company[2];
    u8 diskNumber, gameVersion, streaming, streamingBufSize;
    u8 padding[22];
} DVDDiskID;

typedef struct DVDFileInfo DVDFileInfo;

/* Called from the interrupt, with the number of bytes read or DVD_RESULT_FATAL_ERROR. */
typedef void (*DVDCallback)(s32 result, DVDFileInfo *file);

typedef struct DVDCommandBlock {
    struct DVDCommandBlock *next;
    u32 command, offset, length;
    void *addr;
    volatile s32 state, result;
    DVDCallback callback;
} DVDCommandBlock;

struct DVDFileInfo {
    DVDCommandBlock cb;
    u32 startAddr, length;
};

void DVDInit(void);
DVDDiskID *DVDGetCurrentDiskID(void);

/* Paths start at the root, in any letter case. -1 if there is no such entry, or no disc. */
s32 DVDConvertPathToEntrynum(const char *path);
BOOL DVDFastOpen(s32 entry, DVDFileInfo *file);
BOOL DVDOpen(const char *path, DVDFileInfo *file);
/* Waits for the file's command to end. */
BOOL DVDClose(DVDFileInfo *file);
#define DVDGetLength(file) ((file)->length)

/* `address` and `length` are multiples of 32, and `offset` of 4. */
BOOL DVDReadAsync(DVDFileInfo *file, void *address, s32 length, s32 offset, DVDCallback callback);
s32 DVDRead(DVDFileInfo *file, void *address, s32 length, s32 offset);
s32 DVDGetCommandBlockStatus(const DVDCommandBlock *block);

/* Only on the GameCube. Streams ADPCM sound to AI, again and again. A length of zero is the rest of
 * the file. */
BOOL DVDPrepareStreamAsync(DVDFileInfo *file, u32 length, u32 offset, DVDCallback callback);
s32 DVDStopStreamAtEnd(DVDCommandBlock *block);
s32 DVDCancelStream(DVDCommandBlock *block);
/* Whether it is playing. */
s32 DVDGetStreamErrorStatus(DVDCommandBlock *block);
