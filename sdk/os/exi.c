/* EXI channel 0, which has the memory card in slot A and the boot ROM's chip. */
#include "hardware.h"
#include "os/private.h"

enum {
    STATUS = EXI_BASE,
    ADDRESS = EXI_BASE + 0x04,
    LENGTH = EXI_BASE + 0x08,
    CONTROL = EXI_BASE + 0x0c,
    DATA = EXI_BASE + 0x10,
};
enum { AT_8_MHZ = 3 << 4, AT_16_MHZ = 4 << 4, FIRST_DEVICE = 1 << 7 };
enum { START = 1, DMA = 2, WRITE = 4, LENGTH_SHIFT = 4 };

static void transfer(u32 control) {
    hardware_write32(CONTROL, control | START);
    while (hardware_read32(CONTROL) & START) {
    }
}

BOOL os_exi_select(ExiDevice device) {
    BOOL enabled = OSDisableInterrupts();
    hardware_write32(STATUS, FIRST_DEVICE << device | (device == EXI_CARD ? AT_16_MHZ : AT_8_MHZ));
    return enabled;
}

void os_exi_deselect(BOOL enabled) {
    hardware_write32(STATUS, 0);
    OSRestoreInterrupts(enabled);
}

void os_exi_write(u32 word, u32 size) {
    hardware_write32(DATA, word);
    transfer((size - 1) << LENGTH_SHIFT | WRITE);
}

u32 os_exi_read(u32 size) {
    transfer((size - 1) << LENGTH_SHIFT);
    return hardware_read32(DATA) >> 8 * (4 - size);
}

void os_exi_dma(void *data, u32 size, BOOL writes) {
    (writes ? DCStoreRange : DCInvalidateRange)(data, size);
    hardware_write32(ADDRESS, OSCachedToPhysical(data));
    hardware_write32(LENGTH, size);
    transfer(writes ? DMA | WRITE : DMA);
}
