/* The queue of commands for the drive. */
#include "dvd/private.h"

#include <dolphin/os.h>

static DVDCommandBlock *queue;

static void start(DVDCommandBlock *block) {
    block->state = DVD_STATE_BUSY;
    dvd_start(block);
}

static s32 result_of(const DVDCommandBlock *block, u32 answer) {
    if (block->command == DVD_ASK_IF_STREAMING)
        return answer & 1;
    return block->addr ? block->length : 0;
}

void dvd_finish(BOOL worked, u32 answer) {
    DVDCommandBlock *block = queue;
    if (!block)
        return;
    block->result = worked ? result_of(block, answer) : DVD_RESULT_FATAL_ERROR;
    block->state = worked ? DVD_STATE_END : DVD_STATE_FATAL_ERROR;
    queue = block->next;
    if (queue)
        start(queue);
    if (block->callback)
        block->callback(block->result, (DVDFileInfo *)block);
}

static DVDCommandBlock *enqueue(DVDCommandBlock *block, DVDCommandBlock command) {
    *block = command;
    block->state = DVD_STATE_WAITING;
    BOOL enabled = OSDisableInterrupts();
    DVDCommandBlock **end = &queue;
    while (*end)
        end = &(*end)->next;
    *end = block;
    if (queue == block)
        start(block);
    OSRestoreInterrupts(enabled);
    return block;
}

static s32 wait_for(const DVDCommandBlock *block) {
    while (block->state > DVD_STATE_END) {
    }
    return block->result;
}

s32 DVDGetCommandBlockStatus(const DVDCommandBlock *block) {
    return block->state;
}

BOOL DVDClose(DVDFileInfo *file) {
    wait_for(&file->cb);
    return TRUE;
}

BOOL DVDReadAsync(DVDFileInfo *file, void *address, s32 length, s32 offset, DVDCallback callback) {
    if (offset < 0 || length < 0 || (u32)offset + length > OSRoundUp32B(file->length))
        return FALSE;
    enqueue(&file->cb, (DVDCommandBlock){.command = DVD_READ,
                                         .offset = file->startAddr + offset,
                                         .length = length,
                                         .addr = address,
                                         .callback = callback});
    return TRUE;
}

s32 DVDRead(DVDFileInfo *file, void *address, s32 length, s32 offset) {
    return DVDReadAsync(file, address, length, offset, NULL) ? wait_for(&file->cb)
                                                             : DVD_RESULT_FATAL_ERROR;
}

BOOL DVDPrepareStreamAsync(DVDFileInfo *file, u32 length, u32 offset, DVDCallback callback) {
    if (offset >= file->length || length > file->length - offset)
        return FALSE;
    enqueue(&file->cb, (DVDCommandBlock){.command = DVD_PLAY_STREAM,
                                         .offset = file->startAddr + offset,
                                         .length = length ? length : file->length - offset,
                                         .callback = callback});
    return TRUE;
}

s32 DVDStopStreamAtEnd(DVDCommandBlock *block) {
    return wait_for(enqueue(block, (DVDCommandBlock){.command = DVD_PLAY_STREAM}));
}

s32 DVDCancelStream(DVDCommandBlock *block) {
    return wait_for(enqueue(block, (DVDCommandBlock){.command = DVD_CANCEL_STREAM}));
}

s32 DVDGetStreamErrorStatus(DVDCommandBlock *block) {
    return wait_for(enqueue(block, (DVDCommandBlock){.command = DVD_ASK_IF_STREAMING}));
}
