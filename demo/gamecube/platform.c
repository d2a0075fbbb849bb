/* The GameCube has only its pad, and saves on the memory card in slot A. */
#include "platform.h"

#include <dolphin/card.h>
#include <dolphin/dvd.h>

static u8 work_area[CARD_WORKAREA_SIZE] __attribute__((aligned(32)));
static union {
    Record record;
    u8 bytes[CARD_BLOCK_SIZE];
} block;

/* A file on the card bears its game's id, which without a disc nobody has filled in. */
void platform_init(void) {
    *DVDGetCurrentDiskID() = (DVDDiskID){.gameName = "GSHE", .company = "FY"};
}

Pointer platform_read(PADStatus *pad) {
    (void)pad;
    return (Pointer){0};
}

void platform_rumble(bool on) {
    (void)on;
}

bool platform_load(const char *name, Record *record) {
    CARDFileInfo file;
    if (CARDMount(0, work_area, NULL) || CARDOpen(0, name, &file) ||
        CARDRead(&file, &block, CARD_READ_SIZE, 0))
        return false;
    *record = block.record;
    return true;
}

bool platform_store(const char *name, const Record *record) {
    CARDFileInfo file;
    block.record = *record;
    return !CARDMount(0, work_area, NULL) &&
           (!CARDOpen(0, name, &file) || !CARDCreate(0, name, sizeof block, &file)) &&
           !CARDWrite(&file, &block, sizeof block, 0);
}
