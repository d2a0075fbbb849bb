/* The drive, through IOS, which has the game's partition open. A Wii's games stream no sound. */
#include "dvd/private.h"

#include <revolution/ipc.h>

enum { READ_PARTITION = 0x71, DONE = 1 };

static s32 device;

void DVDInit(void) {
    device = IOS_Open("/dev/di", 0);
}

static void on_answer(s32 result, void *context) {
    (void)context;
    dvd_finish(result == DONE, 0);
}

void dvd_start(const DVDCommandBlock *block) {
    static u32 command[8] __attribute__((aligned(32)));
    command[0] = READ_PARTITION << 24;
    command[1] = block->length;
    command[2] = block->offset >> 2;
    if (block->command != DVD_READ ||
        IOS_IoctlAsync(device, READ_PARTITION, command, sizeof command, block->addr, block->length,
                       on_answer, NULL) < 0)
        dvd_finish(FALSE, 0);
}
