#include "gamecube/flash.h"

#include "hardware.h"
#include "os/private.h"

enum { GET_ID = 0x00, READ = 0x52, GET_STATUS = 0x83, CLEAR_STATUS = 0x89, ERASE = 0xf1, PROGRAM };
enum { FAILED = 0x18, UNLOCKED = 0x40, BUSY = 0x80 };
enum { PLUGGED_IN = 1 << 12, ID_MEGABITS = 0xfc, BLOCKS_IN_MEGABIT = 16, PAGE = 128 };

static u32 ask(u32 command, u32 size) {
    BOOL enabled = os_exi_select(EXI_CARD);
    os_exi_write(command << 24, command == CLEAR_STATUS ? 1 : 2);
    u32 answer = size ? os_exi_read(size) : 0;
    os_exi_deselect(enabled);
    return answer;
}

/* Other bits of the id declare other sizes of block and longer latencies, or other devices. */
s32 flash_probe(void) {
    if (!(hardware_read32(EXI_BASE) & PLUGGED_IN))
        return CARD_RESULT_NOCARD;
    u32 id = ask(GET_ID, 4);
    ask(CLEAR_STATUS, 0);
    if (!id || id & ~ID_MEGABITS || !(ask(GET_STATUS, 1) & UNLOCKED))
        return CARD_RESULT_WRONGDEVICE;
    return id * BLOCKS_IN_MEGABIT;
}

/* An erase takes only the first two bytes of the address. */
static void send_command(u32 command, u32 address) {
    os_exi_write(command << 24 | address >> 9 << 8 | (address >> 7 & 3), command == ERASE ? 3 : 4);
    if (command != ERASE)
        os_exi_write((address & 0x7f) << 24, 1);
}

void flash_read(u32 address, void *data, u32 size) {
    for (u32 done = 0; done < size; done += CARD_READ_SIZE) {
        BOOL enabled = os_exi_select(EXI_CARD);
        send_command(READ, address + done);
        os_exi_write(0, 4);
        os_exi_dma((u8 *)data + done, CARD_READ_SIZE, FALSE);
        os_exi_deselect(enabled);
    }
}

static BOOL change(u32 command, u32 address, const void *page) {
    BOOL enabled = os_exi_select(EXI_CARD);
    send_command(command, address);
    if (page)
        os_exi_dma((void *)page, PAGE, TRUE);
    os_exi_deselect(enabled);
    u32 status;
    OSTime end = OSGetTime() + OSSecondsToTicks(2);
    while ((status = ask(GET_STATUS, 1)) & BUSY && OSGetTime() < end) {
    }
    return (status & (BUSY | FAILED | UNLOCKED)) == UNLOCKED;
}

s32 flash_write_block(u32 block, const void *data) {
    BOOL worked = change(ERASE, block * CARD_BLOCK_SIZE, NULL);
    for (u32 done = 0; worked && done < CARD_BLOCK_SIZE; done += PAGE)
        worked = change(PROGRAM, block * CARD_BLOCK_SIZE + done, (const u8 *)data + done);
    return worked ? CARD_RESULT_READY : CARD_RESULT_IOERROR;
}
