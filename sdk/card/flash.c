/* A memory card as a flash chip. An alarm moves a transfer on, a page at a time. */
#include "card/private.h"
#include "os/private.h"

enum { GET_ID = 0x00, READ = 0x52, GET_STATUS = 0x83, CLEAR_STATUS = 0x89, ERASE = 0xf1, PROGRAM };
enum { FAILED = 0x18, UNLOCKED = 0x40, BUSY = 0x80, PAGE = 128, PATIENCE_SECONDS = 2 };
enum { ID_MEGABITS = 0xfc, ID_LATENCY = 0x700, ID_LATENCY_SHIFT = 8, LEAST_LATENCY = 4 };
enum { PLUGGED_IN = 1 << 12 }; /* Of the slot's status. */
enum { STEP_MICROSECONDS = 50, WATCH_MICROSECONDS = 100000 };

static u32 slot_status(s32 chan) {
    return hardware_read32(EXI_BASE + chan * EXI_CHANNEL_SIZE);
}

static BOOL select_card(const Card *card) {
    return os_exi_select(card->chan ? EXI_CARD_B : EXI_CARD);
}

static u32 ask(const Card *card, u32 command, u32 size) {
    BOOL enabled = select_card(card);
    os_exi_write(command << 24, command == CLEAR_STATUS ? 1 : 2);
    u32 answer = size ? os_exi_read(size) : 0;
    os_exi_deselect(enabled);
    return answer;
}

BOOL flash_is_present(s32 chan) {
    return (slot_status(chan) & PLUGGED_IN) != 0;
}

/* Other bits of the id declare other sizes of block, or other devices. */
s32 flash_probe(Card *card) {
    if (!flash_is_present(card->chan))
        return CARD_RESULT_NOCARD;
    u32 id = ask(card, GET_ID, 4), megabits = id & ID_MEGABITS;
    if (!megabits || megabits & (megabits - 1) || id & ~(ID_MEGABITS | ID_LATENCY))
        return CARD_RESULT_WRONGDEVICE;
    ask(card, CLEAR_STATUS, 0);
    card->blocks = megabits * BLOCKS_IN_MEGABIT;
    card->latency = LEAST_LATENCY << (id >> ID_LATENCY_SHIFT);
    return ask(card, GET_STATUS, 1) & UNLOCKED ? CARD_RESULT_READY : CARD_RESULT_WRONGDEVICE;
}

/* An erase takes only the first two bytes of the address. */
static void send_command(const Card *card, u32 command, void *data, u32 size) {
    u32 address = card->transfer.address;
    BOOL enabled = select_card(card);
    os_exi_write(command << 24 | address >> 9 << 8 | (address >> 7 & 3), command == ERASE ? 3 : 4);
    if (command != ERASE)
        os_exi_write((address & 0x7f) << 24, 1);
    for (u32 waited = 0; command == READ && waited < card->latency; waited += 4)
        os_exi_write(0, 4);
    if (size)
        os_exi_dma(data, size, command == PROGRAM);
    os_exi_deselect(enabled);
}

static void move_piece(Card *card) {
    CardTransfer *transfer = &card->transfer;
    u32 command = !transfer->writes ? READ : transfer->is_erased ? PROGRAM : ERASE;
    u32 size = command == READ ? CARD_READ_SIZE : command == PROGRAM ? PAGE : 0;
    send_command(card, command, transfer->data, size);
    transfer->address += size;
    transfer->data += size;
    transfer->left -= size;
    transfer->is_erased = command == ERASE || transfer->address % CARD_BLOCK_SIZE;
    transfer->chip_is_busy = transfer->writes;
    transfer->deadline = OSGetTime() + OSSecondsToTicks((OSTime)PATIENCE_SECONDS);
    card->bytes_moved += size;
}

static void advance(Card *card) {
    CardTransfer *transfer = &card->transfer;
    u32 status = transfer->chip_is_busy ? ask(card, GET_STATUS, 1) : UNLOCKED;
    if (status & BUSY && OSGetTime() < transfer->deadline)
        return;
    if ((status & (BUSY | FAILED | UNLOCKED)) != UNLOCKED) {
        card_detach(card, CARD_RESULT_IOERROR);
    } else if (transfer->left) {
        move_piece(card);
    } else {
        CardStep *then = transfer->then;
        transfer->then = NULL;
        then(card);
    }
}

static void on_alarm(OSAlarm *alarm, OSContext *context);

static void schedule(Card *card) {
    OSTime delay = card->transfer.then ? STEP_MICROSECONDS : WATCH_MICROSECONDS;
    OSCancelAlarm(&card->alarm);
    if (card->is_mounted || card->transfer.then)
        OSSetAlarm(&card->alarm, OSMicrosecondsToTicks(delay), on_alarm);
}

static void on_alarm(OSAlarm *alarm, OSContext *context) {
    (void)context;
    Card *card = (Card *)alarm;
    if (!card->is_mounted ||
        (slot_status(card->chan) & (PLUGGED_IN | EXI_PLUG_CAUSE)) != PLUGGED_IN)
        card_detach(card, CARD_RESULT_NOCARD);
    else if (card->transfer.then)
        advance(card);
    schedule(card);
}

void flash_attach(Card *card) {
    hardware_write32(EXI_BASE + card->chan * EXI_CHANNEL_SIZE,
                     (slot_status(card->chan) & EXI_ENABLES) | EXI_PLUG_CAUSE);
}

void flash_transfer(Card *card, u32 address, void *data, u32 size, BOOL writes, CardStep *then) {
    BOOL enabled = OSDisableInterrupts();
    card->transfer = (CardTransfer){address, size, data, writes, .then = then};
    schedule(card);
    OSRestoreInterrupts(enabled);
}
