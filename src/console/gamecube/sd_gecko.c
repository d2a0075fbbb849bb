#include "base/crc16.h"
#include "console/gamecube/gamecube.h"

#include <string.h>

enum { QUIET = 0xFF, COMMAND_MARK = 0x40, COMMAND_MARK_MASK = 0xC0 };
enum { R1_IDLE = 1 << 0, R1_ILLEGAL_COMMAND = 1 << 2 };
enum { START_BLOCK = 0xFE, START_ONE_OF_MANY = 0xFC, STOP_WRITING = 0xFD, READ_ERROR = 0x01 };
enum { ACCEPTED = 0xE5, WRITE_ERROR = 0xED };
enum { CRC_SIZE = 2, BLOCK_PACKET = 1 + SD_SECTOR + CRC_SIZE, SD_STATUS_SIZE = 64 };

/* Replaces whatever was still to be sent. */
static void answer(SdGecko *gecko, uint8_t byte) {
    gecko->outgoing[0] = QUIET;
    gecko->outgoing[1] = byte;
    gecko->sent = 0;
    gecko->queued = 2;
}

static uint8_t *append(SdGecko *gecko, size_t size) {
    gecko->queued += size;
    return memset(gecko->outgoing + gecko->queued - size, 0, size);
}

static void append_block(SdGecko *gecko, const uint8_t *data, size_t size) {
    *append(gecko, 1) = QUIET;
    *append(gecko, 1) = START_BLOCK;
    memcpy(append(gecko, size), data, size);
    store_be16(append(gecko, CRC_SIZE), crc16(data, size));
}

static void send_sector(SdGecko *gecko, SdCard *card) {
    uint8_t data[SD_SECTOR];
    bool done = sd_card_read(card, gecko->sector++, 1, data);
    answer(gecko, done ? QUIET : READ_ERROR);
    if (done)
        append_block(gecko, data, sizeof data);
    if (!done || gecko->transfer == SD_READ_BLOCK)
        gecko->transfer = 0;
}

/* Adds what follows the first byte of the answer. Fails on a command that the card lacks. */
static bool carry_out(SdGecko *gecko, SdCard *card, SdCommand command, uint32_t argument) {
    uint8_t data[SD_STATUS_SIZE] = {0};
    switch (command) {
    case SD_GO_IDLE:
        gecko->ready = false;
        gecko->history = sd_card_history(card);
        break;
    case SD_SEND_OP_COND:
    case SD_APP_SEND_OP_COND: gecko->ready = true; break;
    case SD_SEND_IF_COND: store_be32(append(gecko, 4), argument); break;
    case SD_READ_OCR: store_be32(append(gecko, 4), sd_card_ocr(card)); break;
    case SD_SEND_CSD:
    case SD_SEND_CID:
        command == SD_SEND_CSD ? sd_card_csd(card, data) : sd_card_cid(data);
        append_block(gecko, data, SD_REGISTER_SIZE);
        break;
    case SD_SEND_STATUS:
        append(gecko, 1);
        if (gecko->after_app_cmd)
            append_block(gecko, data, sizeof data);
        break;
    case SD_READ_BLOCK:
    case SD_READ_BLOCKS:
    case SD_WRITE_BLOCK:
    case SD_WRITE_BLOCKS:
        gecko->transfer = command;
        gecko->sector = sd_card_sector(card, argument);
        break;
    case SD_STOP_TRANSMISSION:
    case SD_SET_BLOCKLEN:
    case SD_SET_ERASE_COUNT:
    case SD_APP_CMD:
    case SD_CRC_ON_OFF: break;
    default: return false;
    }
    return true;
}

static void take_command(SdGecko *gecko, SdCard *card) {
    SdCommand command = gecko->incoming[0] & ~COMMAND_MARK_MASK;
    gecko->transfer = 0;
    answer(gecko, 0);
    bool known = carry_out(gecko, card, command, load_be32(gecko->incoming + 1));
    gecko->outgoing[1] = (gecko->ready ? 0 : R1_IDLE) | (known ? 0 : R1_ILLEGAL_COMMAND);
    gecko->after_app_cmd = command == SD_APP_CMD;
}

static void take_block(SdGecko *gecko, SdCard *card) {
    bool done = sd_card_write(card, &gecko->history, gecko->sector++, 1, gecko->incoming + 1);
    answer(gecko, done ? ACCEPTED : WRITE_ERROR);
    gecko->sent = 1; /* This answer comes without a pause. */
    if (gecko->transfer == SD_WRITE_BLOCK)
        gecko->transfer = 0;
}

static void receive(SdGecko *gecko, SdCard *card, uint8_t byte) {
    gecko->incoming[gecko->received++] = byte;
    uint8_t first = gecko->incoming[0];
    bool is_command = (first & COMMAND_MARK_MASK) == COMMAND_MARK;
    bool is_block =
        gecko->transfer >= SD_WRITE_BLOCK && (first == START_BLOCK || first == START_ONE_OF_MANY);
    if (gecko->received < (is_command ? SD_GECKO_COMMAND : is_block ? BLOCK_PACKET : 1))
        return;
    gecko->received = 0;
    if (is_command)
        take_command(gecko, card);
    else if (is_block)
        take_block(gecko, card);
    else if (first == STOP_WRITING)
        gecko->transfer = 0;
}

ConsoleSdSlot sd_gecko_place(const Gamecube *gamecube) {
    ConsoleSdSlot chosen = gamecube->options.sd_slot;
    if (!gamecube->sd_card)
        return CONSOLE_SD_USUAL;
    return chosen == CONSOLE_SD_USUAL && !gamecube->in_wii ? CONSOLE_SD_SLOT_B : chosen;
}

bool sd_gecko_is_on(const Gamecube *gamecube, unsigned channel) {
    return sd_gecko_place(gamecube) == CONSOLE_SD_SLOT_A + channel;
}

uint8_t sd_gecko_exchange(Gamecube *gamecube, uint8_t byte) {
    SdGecko *gecko = &gamecube->state.sd_gecko;
    bool reading = gecko->transfer == SD_READ_BLOCK || gecko->transfer == SD_READ_BLOCKS;
    if (reading && gecko->sent >= gecko->queued)
        send_sector(gecko, gamecube->sd_card);
    uint8_t reply = gecko->sent < gecko->queued ? gecko->outgoing[gecko->sent++] : QUIET;
    receive(gecko, gamecube->sd_card, byte);
    return reply;
}

STATE_TABLE(sd_gecko_table, SdGecko, NULL, STATE_FIELD(SdGecko, incoming),
            STATE_FIELD(SdGecko, outgoing), STATE_FIELD(SdGecko, received, .below = BLOCK_PACKET),
            STATE_FIELD(SdGecko, sent), STATE_FIELD(SdGecko, queued, .below = SD_GECKO_PACKET + 1),
            STATE_FIELD(SdGecko, transfer), STATE_FIELD(SdGecko, sector),
            STATE_FIELD(SdGecko, ready), STATE_FIELD(SdGecko, after_app_cmd),
            STATE_FIELD(SdGecko, history));
