/* The EXI bus as far as the memory cards and the boot ROM's chip, one transfer at a time. */
#include "hardware.h"
#include "os/private.h"

enum { STATUS = 0x00, ADDRESS = 0x04, LENGTH = 0x08, CONTROL = 0x0c, DATA = 0x10 };
enum { AT_8_MHZ = 3 << 4, AT_16_MHZ = 4 << 4, FIRST_DEVICE = 1 << 7 };
enum { START = 1, DMA = 2, WRITE = 4, LENGTH_SHIFT = 4 };

static u32 channel; /* The registers of the device that is selected. */

static void transfer(u32 control) {
    hardware_write32(channel + CONTROL, control | START);
    while (hardware_read32(channel + CONTROL) & START) {
    }
}

static void set_selection(u32 bits) {
    hardware_write32(channel + STATUS, (hardware_read32(channel + STATUS) & EXI_ENABLES) | bits);
}

BOOL os_exi_select(ExiDevice device) {
    BOOL enabled = OSDisableInterrupts();
    channel = EXI_BASE + (device == EXI_CARD_B ? EXI_CHANNEL_SIZE : 0);
    set_selection(device == EXI_ROM ? FIRST_DEVICE << 1 | AT_8_MHZ : FIRST_DEVICE | AT_16_MHZ);
    return enabled;
}

void os_exi_deselect(BOOL enabled) {
    set_selection(0);
    OSRestoreInterrupts(enabled);
}

void os_exi_write(u32 word, u32 size) {
    hardware_write32(channel + DATA, word);
    transfer((size - 1) << LENGTH_SHIFT | WRITE);
}

u32 os_exi_read(u32 size) {
    transfer((size - 1) << LENGTH_SHIFT);
    return hardware_read32(channel + DATA) >> 8 * (4 - size);
}

void os_exi_dma(void *data, u32 size, BOOL writes) {
    if (writes)
        DCStoreRange(data, size);
    else
        DCInvalidateRange(data, size);
    hardware_write32(channel + ADDRESS, OSCachedToPhysical(data));
    hardware_write32(channel + LENGTH, size);
    transfer(writes ? DMA | WRITE : DMA);
}
