/* The queue of commands for the drive. */
#include "hardware.h"
#include "os/private.h"

#include <dolphin/dvd.h>

enum {
    DI_STATUS = DI_BASE + 0x00,
    DI_COVER = DI_BASE + 0x04,
    DI_COMMAND = DI_BASE + 0x08,
    DI_OFFSET = DI_BASE + 0x0c,
    DI_COUNT = DI_BASE + 0x10,
    DI_ADDRESS = DI_BASE + 0x14,
    DI_LENGTH = DI_BASE + 0x18,
    DI_CONTROL = DI_BASE + 0x1c,
    DI_ANSWER = DI_BASE + 0x20,
};
enum { MASKS = 0x2a, FAILED = 0x04, DONE = 0x10, CAUSES = 0x54, START = 1, DMA = 2 };

#define READ 0xa8000000u
#define PLAY_STREAM 0xe1000000u
#define CANCEL_STREAM 0xe1010000u
#define ASK_IF_STREAMING 0xe2000000u

static DVDCommandBlock *queue;

static void start(DVDCommandBlock *block) {
    block->state = DVD_STATE_BUSY;
    hardware_write32(DI_COMMAND, block->command);
    hardware_write32(DI_OFFSET, block->offset >> 2);
    hardware_write32(DI_COUNT, block->length);
    if (block->addr) {
        DCInvalidateRange(block->addr, block->length);
        hardware_write32(DI_ADDRESS, OSCachedToPhysical(block->addr));
        hardware_write32(DI_LENGTH, block->length);
    }
    hardware_write32(DI_CONTROL, block->addr ? START | DMA : START);
}

static s32 result_of(const DVDCommandBlock *block) {
    if (block->command == ASK_IF_STREAMING)
        return hardware_read32(DI_ANSWER) & 1;
    return block->addr ? block->length : 0;
}

static void on_command_end(__OSInterrupt interrupt, OSContext *context) {
    (void)interrupt, (void)context;
    u32 status = hardware_read32(DI_STATUS);
    hardware_write32(DI_STATUS, status);
    DVDCommandBlock *block = queue;
    if (!block || !(status & (DONE | FAILED)))
        return;
    block->result = status & FAILED ? DVD_RESULT_FATAL_ERROR : result_of(block);
    block->state = status & FAILED ? DVD_STATE_FATAL_ERROR : DVD_STATE_END;
    queue = block->next;
    if (queue)
        start(queue);
    if (block->callback)
        block->callback(block->result, (DVDFileInfo *)block);
}

void DVDInit(void) {
    hardware_write32(DI_STATUS, MASKS | CAUSES);
    hardware_write32(DI_COVER, 0);
    os_take_interrupt(__OS_INTERRUPT_PI_DI, on_command_end);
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
    enqueue(&file->cb, (DVDCommandBlock){.command = READ,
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
    enqueue(&file->cb, (DVDCommandBlock){.command = PLAY_STREAM,
                                         .offset = file->startAddr + offset,
                                         .length = length ? length : file->length - offset,
                                         .callback = callback});
    return TRUE;
}

s32 DVDStopStreamAtEnd(DVDCommandBlock *block) {
    return wait_for(enqueue(block, (DVDCommandBlock){.command = PLAY_STREAM}));
}

s32 DVDCancelStream(DVDCommandBlock *block) {
    return wait_for(enqueue(block, (DVDCommandBlock){.command = CANCEL_STREAM}));
}

s32 DVDGetStreamErrorStatus(DVDCommandBlock *block) {
    return wait_for(enqueue(block, (DVDCommandBlock){.command = ASK_IF_STREAMING}));
}
