/* Files on the GameCube's memory card in slot A. Every call waits for its end. A card that has to
 * be unlocked first, as Nintendo's own do on a console, is refused. */
#pragma once

#include <dolphin/types.h>

enum {
    CARD_RESULT_READY = 0,
    CARD_RESULT_WRONGDEVICE = -2,
    CARD_RESULT_NOCARD = -3,
    CARD_RESULT_NOFILE = -4,
    CARD_RESULT_IOERROR = -5,
    CARD_RESULT_BROKEN = -6,
    CARD_RESULT_EXIST = -7,
    CARD_RESULT_NOENT = -8,
    CARD_RESULT_INSSPACE = -9,
    CARD_RESULT_LIMIT = -11,
    CARD_RESULT_NAMETOOLONG = -12,
};

enum { CARD_READ_SIZE = 512, CARD_BLOCK_SIZE = 8192, CARD_WORKAREA_SIZE = 5 * CARD_BLOCK_SIZE };

typedef struct CARDFileInfo {
    s32 chan, fileNo;
} CARDFileInfo;

/* `chan` is 0. This and all buffers are aligned to 32 bytes. Mount just before each use: a change
 * of cards goes unnoticed, and `on_detach` is not called. */
s32 CARDMount(s32 chan, void *work_area, void (*on_detach)(s32 chan, s32 result));

/* A file belongs to the game that the disc's id names. Its size is in whole blocks. */
s32 CARDOpen(s32 chan, const char *name, CARDFileInfo *file);
s32 CARDCreate(s32 chan, const char *name, u32 size, CARDFileInfo *file);

/* Reads are in units of CARD_READ_SIZE, and writes in blocks. */
s32 CARDRead(CARDFileInfo *file, void *data, s32 length, s32 offset);
s32 CARDWrite(CARDFileInfo *file, const void *data, s32 length, s32 offset);
