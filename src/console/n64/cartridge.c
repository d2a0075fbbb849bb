/* What answers on the cartridge's bus: the ROM, SRAM or flash memory, and an IS-Viewer, which is a
 * development board's way to print. */
#include "console/n64/devices.h"

enum { SAVE_BASE = 0x08000000, SAVE_SPAN = 0x100000, VIEWER = 0x13FF0000 };
enum { SRAM_BANK_STRIDE = 0x40000 };
enum { VIEWER_MARK = 0x00, VIEWER_TAKEN = 0x04, VIEWER_PUT = 0x14, VIEWER_TEXT = 0x20 };
enum { VIEWER_TEXT_SIZE = N64_VIEWER_SIZE - VIEWER_TEXT };

bool n64_is_viewer(const N64 *n64, uint32_t address) {
    return address - VIEWER < N64_VIEWER_SIZE && address - N64_ROM_BASE >= n64->rom->bytes.size;
}

/* Nintendo's library marks the memory and uses it as a ring. Others write a text and its length. */
static void print(N64 *n64) {
    uint8_t *viewer = n64->viewer;
    uint32_t end = MIN(load_be32(viewer + VIEWER_PUT), (uint32_t)VIEWER_TEXT_SIZE), start = 0;
    if (!memcmp(viewer + VIEWER_MARK, "IS64", 4)) {
        start = load_be32(viewer + VIEWER_TAKEN) % VIEWER_TEXT_SIZE;
        store_be32(viewer + VIEWER_TAKEN, end);
    }
    uint32_t count = end - start + (end < start ? VIEWER_TEXT_SIZE : 0);
    if (n64_may_move(n64, 64 * count)) /* A letter costs far more than a byte of DMA. */
        for (uint32_t i = 0; i < count; i++)
            debug_text_put(&n64->text, viewer[VIEWER_TEXT + (start + i) % VIEWER_TEXT_SIZE]);
}

/* SRAM is one piece, or banks that lie apart. */
static uint32_t sram_offset(uint32_t address) {
    uint32_t offset = address - SAVE_BASE;
    return (offset / SRAM_BANK_STRIDE * N64_SRAM_BANK + offset) % N64_SRAM_SIZE;
}

/* Copies what `memory` has from `offset` on, and returns how much that is. */
static uint32_t copy_out(Bytes memory, uint32_t offset, uint8_t *bytes, uint32_t size) {
    size = MIN(size, memory.size - offset);
    memcpy(bytes, memory.data + offset, size);
    return size;
}

void n64_cartridge_read(N64 *n64, uint32_t start, uint32_t skip, uint8_t *bytes, uint32_t size) {
    uint32_t address = start + skip, done = 0;
    if (address - N64_ROM_BASE < n64->rom->bytes.size) {
        done = copy_out(n64->rom->bytes, address - N64_ROM_BASE, bytes, size);
    } else if (n64_is_viewer(n64, address)) {
        done = copy_out((Bytes){n64->viewer, N64_VIEWER_SIZE}, address - VIEWER, bytes, size);
    } else if (address - SAVE_BASE < SAVE_SPAN && n64->state.flash.is_fitted) {
        n64_flash_read(n64, start - SAVE_BASE, skip, bytes, done = size);
    } else if (address - SAVE_BASE < SAVE_SPAN) {
        done = copy_out((Bytes){n64->saves[N64_SRAM].data, N64_SRAM_SIZE}, sram_offset(address),
                        bytes, size);
    }
    /* Where nothing answers, the bus still carries the lower half of the address. */
    for (; done < size; done += 2)
        store_be16(bytes + done, start);
}

static void write_save(N64 *n64, uint32_t address, const uint8_t *bytes, uint32_t size) {
    if (size == 4 && n64_flash_command(n64, address - SAVE_BASE, load_be32(bytes)))
        return;
    if (n64->state.flash.is_fitted)
        n64_flash_write(n64, address - SAVE_BASE, bytes, size);
    else
        n64_save_write(n64, N64_SRAM, sram_offset(address), bytes, size);
}

void n64_cartridge_write(N64 *n64, uint32_t address, const uint8_t *bytes, uint32_t size) {
    if (address - SAVE_BASE < SAVE_SPAN) {
        write_save(n64, address, bytes, size);
    } else if (n64_is_viewer(n64, address)) {
        uint32_t offset = address - VIEWER;
        memcpy(n64->viewer + offset, bytes, MIN(size, N64_VIEWER_SIZE - offset));
        if (offset == VIEWER_PUT)
            print(n64);
    }
}
