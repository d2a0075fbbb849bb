/* A cartridge's flash memory, as Macronix's MX29L1100. It shares its addresses with SRAM, so it
 * takes that one's place at its first command. Erasing and programming take no time. */
#include "base/field.h"
#include "console/n64/devices.h"

enum { COMMAND_ADDRESS = 0x10000, COMMAND_CODE = FIELD(24, 8), COMMAND_PAGE = FIELD(0, 10) };

/* The mode is the last of these, and READ to begin with. */
enum {
    CHOOSE_ALL = 0x3C,
    CHOOSE_SECTOR = 0x4B,
    ERASE = 0x78,
    PROGRAM = 0xA5,
    FILL_BUFFER = 0xB4,
    SHOW_STATUS = 0xD2,
    IDENTIFY = 0xE1,
    READ = 0xF0,
};

enum { STATUS_PROGRAMMED = 4, STATUS_ERASED = 8, SECTOR_PAGES = 128 };

static const uint8_t commands[] = {CHOOSE_ALL,  CHOOSE_SECTOR, ERASE,    PROGRAM,
                                   FILL_BUFFER, SHOW_STATUS,   IDENTIFY, READ};
static const uint8_t identity[] = {0x11, 0x11, 0x80, 0x01, 0x00, 0xC2, 0x00, 0x1E};

static void erase(N64 *n64, uint32_t first_page, uint32_t pages) {
    uint8_t blank[N64_FLASH_PAGE];
    memset(blank, 0xFF, sizeof blank);
    if (n64_may_move(n64, pages * N64_FLASH_PAGE))
        for (uint32_t page = first_page; page < first_page + pages; page++)
            n64_save_write(n64, N64_FLASH, page * N64_FLASH_PAGE, blank, sizeof blank);
    n64->state.flash.status |= STATUS_ERASED;
}

bool n64_flash_command(N64 *n64, uint32_t offset, uint32_t word) {
    N64Flash *flash = &n64->state.flash;
    uint8_t code = field_get(word, COMMAND_CODE);
    if (offset != COMMAND_ADDRESS || n64->rom->large_sram ||
        !memchr(commands, code, sizeof commands))
        return false;
    if (code == ERASE && flash->mode == CHOOSE_ALL)
        erase(n64, 0, N64_FLASH_SIZE / N64_FLASH_PAGE);
    else if (code == ERASE && flash->mode == CHOOSE_SECTOR)
        erase(n64, flash->page & -SECTOR_PAGES, SECTOR_PAGES);
    flash->page = field_get(word, COMMAND_PAGE);
    if (code == PROGRAM) {
        n64_save_write(n64, N64_FLASH, flash->page * N64_FLASH_PAGE, flash->buffer, N64_FLASH_PAGE);
        flash->status |= STATUS_PROGRAMMED;
    }
    flash->is_fitted = true;
    flash->mode = code == READ ? 0 : code;
    return true;
}

/* This chip's addresses count 16-bit words. */
void n64_flash_read(N64 *n64, uint32_t offset, uint32_t skip, uint8_t *bytes, uint32_t size) {
    const N64Flash *flash = &n64->state.flash;
    uint32_t start = 2 * offset + skip;
    for (uint32_t i = 0; i < size; i++)
        bytes[i] = !flash->mode ? n64->saves[N64_FLASH].data[(start + i) % N64_FLASH_SIZE]
                   : flash->mode == IDENTIFY ? identity[(start + i) % sizeof identity]
                   : i % 2                   ? flash->status
                                             : 0;
}

void n64_flash_write(N64 *n64, uint32_t offset, const uint8_t *bytes, uint32_t size) {
    N64Flash *flash = &n64->state.flash;
    if (flash->mode != FILL_BUFFER)
        flash->status = 0;
    else
        for (uint32_t i = 0; i < size; i++)
            flash->buffer[(offset + i) % N64_FLASH_PAGE] = bytes[i];
}
