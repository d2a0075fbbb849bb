/* The drive, through DI's registers. */
#include "dvd/private.h"
#include "hardware.h"
#include "os/private.h"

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

void dvd_start(const DVDCommandBlock *block) {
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

static void on_command_end(__OSInterrupt interrupt, OSContext *context) {
    (void)interrupt, (void)context;
    u32 status = hardware_read32(DI_STATUS);
    hardware_write32(DI_STATUS, status);
    if (status & (DONE | FAILED))
        dvd_finish(!(status & FAILED), hardware_read32(DI_ANSWER));
}

void DVDInit(void) {
    hardware_write32(DI_STATUS, MASKS | CAUSES);
    hardware_write32(DI_COVER, 0);
    os_take_interrupt(__OS_INTERRUPT_PI_DI, on_command_end);
}
