#include "console/wii/devices.h"
#include "machine/watch.h"

#include <string.h>

/* The words of a request for a register, and of one with a command. */
enum { REGISTER = 0, VALUE = 4, REGISTER_REQUEST_SIZE = 20 };
enum { COMMAND = 0, ARGUMENT = 3, BLOCKS, BLOCK_SIZE, ADDRESS, COMMAND_REQUEST_SIZE = 28 };

enum { CLOCK_CONTROL = 0x2C, CLOCK_STABLE = 1 << 1, SOFTWARE_RESET = 0x2F };

/* Two commands are IOS's own. */
enum {
    SET_HOOK = 0x40,
    DROP_HOOK = 0x41,
    HOOK_INSERTION = 1,
    HOOK_REMOVAL,
    HOOK_DROPPED = 0x0C210000
};

enum { CARD_ADDRESS = 1 << 16, STATUS_TRANSFER = 4 << 9 | 1 << 8, STATUS_APP_CMD = 1 << 5 };

enum { TICKS_PER_BYTE = WII_TICKS_PER_SECOND / 12500000 }; /* Four lines at 25 MHz. */

static uint32_t word(const IosRequest *request, unsigned index) {
    return load_be32(request->in[0].data + 4 * index);
}

static int32_t give(const IosRequest *request, uint32_t value) {
    if (request->out[0].size >= 4)
        store_be32(request->out[0].data, value);
    return IOS_OK;
}

static int32_t write_register(Wii *wii, IosRequest *request) {
    uint32_t offset = word(request, REGISTER), value = word(request, VALUE);
    if (offset == CLOCK_CONTROL && value & 1)
        value |= CLOCK_STABLE;
    if (offset < SDIO_REGISTERS && offset != SOFTWARE_RESET)
        wii->state.sdio.registers[offset] = value;
    return IOS_OK;
}

static int32_t read_register(Wii *wii, IosRequest *request) {
    uint32_t offset = word(request, REGISTER);
    return give(request, offset < SDIO_REGISTERS ? wii->state.sdio.registers[offset] : 0);
}

static int32_t reset_card(Wii *wii, IosRequest *request) {
    wii->state.sdio.history = sd_card_history(wii->gamecube->sd_card);
    return give(request, CARD_ADDRESS);
}

static bool is_empty(const Wii *wii) {
    return sd_gecko_place(wii->gamecube) != CONSOLE_SD_USUAL;
}

static int32_t get_status(Wii *wii, IosRequest *request) {
    enum { INSERTED = 1, ABSENT = 2, READY = 1 << 16, HIGH_CAPACITY = 1 << 20 };
    if (is_empty(wii))
        return give(request, ABSENT);
    bool is_large = sd_card_ocr(wii->gamecube->sd_card) & SD_OCR_HIGH_CAPACITY;
    return give(request, INSERTED | READY | (is_large ? HIGH_CAPACITY : 0));
}

static int32_t get_ocr(Wii *wii, IosRequest *request) {
    return give(request, sd_card_ocr(wii->gamecube->sd_card));
}

/* The controller drops the checksum, and gives the lowest word first. */
static int32_t give_card_register(const Wii *wii, const IosRequest *request) {
    uint8_t bytes[1 + SD_REGISTER_SIZE] = {0};
    if (word(request, COMMAND) == SD_SEND_CSD)
        sd_card_csd(wii->gamecube->sd_card, bytes + 1);
    else
        sd_card_cid(bytes + 1);
    for (unsigned at = 0; at < SD_REGISTER_SIZE && at + 4 <= request->out[0].size; at += 4)
        memcpy(request->out[0].data + at, bytes + SD_REGISTER_SIZE - 4 - at, 4);
    return IOS_OK;
}

/* The data is the second input whichever way it goes, or else where the request says. */
static int32_t transfer(Wii *wii, IosRequest *request, bool writes) {
    SdCard *card = wii->gamecube->sd_card;
    uint32_t count = word(request, BLOCKS), sector = sd_card_sector(card, word(request, ARGUMENT));
    uint64_t size = (uint64_t)count * SD_SECTOR;
    uint32_t address = request->in_count > 1 ? request->in[1].address : word(request, ADDRESS);
    IosBuffer data;
    if (word(request, BLOCK_SIZE) != SD_SECTOR || size > WII_MEM2_SIZE ||
        !ios_buffer(wii, address, size, &data) || !gamecube_dma(wii->gamecube, data.address, size))
        return IOS_INVALID;
    request->ticks += size * TICKS_PER_BYTE;
    watch_clear_pages(data.data, size);
    bool done = writes ? sd_card_write(card, &wii->state.sdio.history, sector, count, data.data)
                       : sd_card_read(card, sector, count, data.data);
    if (!writes && size)
        machine_ram_written(wii_machine(wii), data.address, size);
    return done ? give(request, STATUS_TRANSFER) : IOS_INVALID;
}

static int32_t drop_hook(Wii *wii) {
    IosRequest hook;
    uint32_t address = wii->state.sdio.hook;
    wii->state.sdio.hook = 0;
    if (!ios_recall(wii, address, &hook))
        return IOS_INVALID;
    ios_reply(wii, &hook, HOOK_DROPPED);
    return IOS_OK;
}

static int32_t send_command(Wii *wii, IosRequest *request) {
    if (is_empty(wii) && word(request, COMMAND) < SET_HOOK)
        return IOS_INVALID;
    switch (word(request, COMMAND)) {
    case SD_ALL_SEND_CID:
    case SD_SEND_CID:
    case SD_SEND_CSD: return give_card_register(wii, request);
    case SD_GO_IDLE:
    case SD_SEND_RELATIVE_ADDR: return reset_card(wii, request);
    case SD_SEND_IF_COND: return give(request, word(request, ARGUMENT));
    case SD_APP_SEND_OP_COND: return get_ocr(wii, request);
    case SD_APP_CMD: return give(request, STATUS_TRANSFER | STATUS_APP_CMD);
    case SD_READ_BLOCK:
    case SD_READ_BLOCKS: return transfer(wii, request, false);
    case SD_WRITE_BLOCK:
    case SD_WRITE_BLOCKS: return transfer(wii, request, true);
    case SET_HOOK:
        if (word(request, ARGUMENT) == (is_empty(wii) ? HOOK_REMOVAL : HOOK_INSERTION))
            return (int32_t)word(request, ARGUMENT);
        wii->state.sdio.hook = request->address;
        return IOS_LATER;
    case DROP_HOOK: return drop_hook(wii);
    default: return give(request, STATUS_TRANSFER);
    }
}

static const IosCall calls[] = {
    {IOS_IOCTL, 0x01, write_register, .in = {REGISTER_REQUEST_SIZE}},
    {IOS_IOCTL, 0x02, read_register, .in = {REGISTER_REQUEST_SIZE}},
    {IOS_IOCTL, 0x04, .handler = reset_card},
    {IOS_IOCTL, .code = 0x06}, /* Set the clock. */
    {IOS_IOCTL, 0x07, send_command, .in = {COMMAND_REQUEST_SIZE}},
    {IOS_IOCTLV, 0x07, send_command, .in = {COMMAND_REQUEST_SIZE}},
    {IOS_IOCTL, .code = 0x08}, /* Set the width of the bus. */
    {IOS_IOCTL, 0x0B, .handler = get_status},
    {IOS_IOCTL, 0x0C, .handler = get_ocr},
};

static void reset(Wii *wii) {
    wii->state.sdio = (Sdio){.history = sd_card_history(wii->gamecube->sd_card)};
}

const IosDevice sdio_device = {"/dev/sdio/slot0", calls, COUNT_OF(calls), reset};
