#include "base/log.h"
#include "console/gamecube/gamecube.h"
#include "formats/card_image.h"

#include <string.h>

enum {
    GET_DEVICE_ID = 0x00,
    READ = 0x52,
    SET_INTERRUPT = 0x81,
    GET_STATUS = 0x83,
    GET_VENDOR_ID = 0x85,
    WAKE = 0x87,
    SLEEP = 0x88,
    CLEAR_STATUS = 0x89,
    ERASE_BLOCK = 0xF1,
    PROGRAM_PAGE = 0xF2,
    ERASE_CARD = 0xF4,
};

enum {
    STATUS_READY = 1 << 0,
    STATUS_ASLEEP = 1 << 5,
    STATUS_UNLOCKED = 1 << 6,
    STATUS_BUSY = 1 << 7
};

enum {
    VENDOR_ID = 0xC221,
    ERASE_SIZE = 3, /* Of commands, with their addresses. */
    ADDRESSED_SIZE = 5,
    READ_DATA = ADDRESSED_SIZE + 4, /* After the latency that the device's id declares. */
    SEGMENT = 512,                  /* An address wraps within one. */
    FLOATING = 0xFF,
};

/* Unlocking takes four reads. The first one's address seeds a cipher, the second gives the flash id
 * and a challenge under it, and the other two bring the answer, which is taken on trust. */
enum { READS_AT_SEED = 4, READS_AT_CHALLENGE = 3 };

/* A page's time gives the 96 KiB a second that Dolphin has for a console; the others are guesses,
 * well inside what games wait for. */
enum {
    PROGRAM_TICKS = GAMECUBE_TICKS_PER_SECOND / 850,
    ERASE_TICKS = GAMECUBE_TICKS_PER_SECOND / 100,
    REINSERT_TICKS = GAMECUBE_TICKS_PER_SECOND,
};

static uint32_t command_address(const Card *card) {
    const uint8_t *bytes = card->command;
    return bytes[1] << 17 | bytes[2] << 9 | (bytes[3] & 3) << 7 | (bytes[4] & 0x7F);
}

static uint8_t *flash_byte(Gamecube *gamecube, uint32_t index) {
    uint32_t start = command_address(&gamecube->state.card);
    uint32_t address = start / SEGMENT * SEGMENT + (start + index) % SEGMENT;
    return &gamecube->card_file.data[address % gamecube->card_file.size];
}

/* A shift register of 31 bits. */
static unsigned cipher_bits(Card *card, unsigned count) {
    unsigned bits = 0;
    for (; count; count--) {
        uint32_t old = card->cipher;
        bits = bits << 1 | (old & 1);
        card->cipher = old >> 1 | (~(old ^ old >> 7 ^ old >> 15 ^ old >> 23) & 1) << 30;
    }
    return bits;
}

static uint8_t read_locked(Gamecube *gamecube, uint32_t index) {
    Card *card = &gamecube->state.card;
    if (card->locked_reads == READS_AT_SEED && index == 0)
        card->cipher = command_address(card) << 12 & INT32_MAX;
    uint8_t id[CARD_FLASH_ID_SIZE];
    card_image_flash_id(gamecube->card_file.data, id);
    bool tells = card->locked_reads == READS_AT_CHALLENGE && index < sizeof id;
    return cipher_bits(card, 8) ^ (tells ? id[index] : 0);
}

static uint8_t status(const Card *card) {
    return (card->busy ? STATUS_BUSY : STATUS_READY) | (card->asleep ? STATUS_ASLEEP : 0) |
           (card->locked_reads ? 0 : STATUS_UNLOCKED);
}

void card_select(Gamecube *gamecube) {
    Card *card = &gamecube->state.card;
    card->received = 0;
    memset(card->command, 0, sizeof card->command);
}

uint8_t card_exchange(Gamecube *gamecube, uint8_t byte) {
    Card *card = &gamecube->state.card;
    if (!card->inserted)
        return 0;
    uint32_t index = card->received++;
    if (index < ADDRESSED_SIZE)
        card->command[index] = byte;
    else
        card->page[(index - ADDRESSED_SIZE) % CARD_PAGE] = byte;
    if (index < 2)
        return index && card->command[0] == GET_STATUS ? status(card) : FLOATING;
    switch (card->command[0]) {
    case GET_DEVICE_ID: return index % 4 == 1 ? gamecube->card_file.size / CARD_MEGABIT : 0;
    case GET_VENDOR_ID: return index % 2 ? VENDOR_ID & 0xFF : VENDOR_ID >> 8;
    case GET_STATUS: return status(card);
    case READ:
        return index < READ_DATA    ? FLOATING
               : card->locked_reads ? read_locked(gamecube, index - READ_DATA)
                                    : *flash_byte(gamecube, index - READ_DATA);
    default: return FLOATING;
    }
}

static void work_for(Gamecube *gamecube, uint64_t ticks) {
    gamecube->state.card.busy = true;
    save_file_changed(&gamecube->card_file);
    gamecube_schedule(gamecube, EVENT_CARD,
                      gamecube_now(gamecube) + gamecube_ticks(gamecube, ticks));
}

static void change_flash(Gamecube *gamecube) {
    const Card *card = &gamecube->state.card;
    SaveFile *flash = &gamecube->card_file;
    if (card->locked_reads || card->busy) {
        log_guest("the memory card was told to write while it was locked or busy");
    } else if (card->command[0] == PROGRAM_PAGE && card->received > ADDRESSED_SIZE) {
        for (uint32_t i = 0; i < MIN(card->received - ADDRESSED_SIZE, (uint32_t)CARD_PAGE); i++)
            *flash_byte(gamecube, i) = card->page[i];
        work_for(gamecube, PROGRAM_TICKS);
    } else if (card->command[0] != PROGRAM_PAGE && card->received >= ERASE_SIZE) {
        size_t size = card->command[0] == ERASE_CARD ? flash->size : CARD_BLOCK;
        memset(flash->data + command_address(card) % flash->size / size * size, 0xFF, size);
        work_for(gamecube, ERASE_TICKS);
    }
}

void card_deselect(Gamecube *gamecube) {
    Card *card = &gamecube->state.card;
    if (!card->inserted || !card->received)
        return;
    switch (card->command[0]) {
    case SET_INTERRUPT: card->interrupts = card->command[1] & 1; break;
    case WAKE:
    case SLEEP: card->asleep = card->command[0] == SLEEP; break;
    case READ:
        if (card->locked_reads && card->received > READ_DATA) {
            cipher_bits(card, 1);
            card->locked_reads--;
        }
        break;
    case ERASE_BLOCK:
    case PROGRAM_PAGE:
    case ERASE_CARD: change_flash(gamecube); break;
    case CLEAR_STATUS: break; /* It clears the flags of errors, which never happen. */
    }
}

void card_event(Gamecube *gamecube, uint64_t due) {
    (void)due;
    Card *card = &gamecube->state.card;
    if (!card->inserted && gamecube->card_file.data) {
        /* Unlocking is how a game learns a card's id, and is spared it if it has the right one. */
        bool known = ipl_knows_card(gamecube, gamecube->card_file.data);
        *card = (Card){.inserted = true, .locked_reads = known ? 0 : READS_AT_SEED};
        exi_signal(gamecube, CARD_CHANNEL, EXI_PLUGGED);
    } else if (card->interrupts) {
        exi_signal(gamecube, CARD_CHANNEL, EXI_DEVICE_DONE);
    }
    card->busy = false;
}

void card_boot(Gamecube *gamecube) {
    ipl_note_card(gamecube, gamecube->card_file.data);
    gamecube->state.card.inserted = true;
}

STATE_TABLE(card_table, Card, NULL, STATE_FIELD(Card, inserted), STATE_FIELD(Card, interrupts),
            STATE_FIELD(Card, busy), STATE_FIELD(Card, asleep),
            STATE_FIELD(Card, locked_reads, .below = READS_AT_SEED + 1), STATE_FIELD(Card, cipher),
            STATE_FIELD(Card, command), STATE_FIELD(Card, received), STATE_FIELD(Card, page));

/* A game keeps the card's directory in RAM, and would write over newer saves with an old one. So it
 * is shown a change of cards, after which it must read the directory again. */
void card_state(Gamecube *gamecube, State *state, const Card *saved) {
    SaveFile *flash = &gamecube->card_file;
    Bytes then = state_bytes(state, "card", (Bytes){flash->data, flash->size}, CARD_LARGEST);
    state_require(state, "card", flash->data ? card_size_is_valid(then.size) : !saved->inserted);
    if (state_pass(state) != STATE_LOADING || !flash->data ||
        (then.size == flash->size && !memcmp(then.data, flash->data, then.size)))
        return;
    if (!flash->path && !flash->was_changed) { /* It holds no save to lose. */
        flash->data = memcpy(alloc_resize(flash->data, then.size, 1), then.data, then.size);
        flash->size = then.size;
        return;
    }
    gamecube->state.card = (Card){0};
    exi_signal(gamecube, CARD_CHANNEL, EXI_PLUGGED);
    gamecube_schedule(gamecube, EVENT_CARD,
                      gamecube_now(gamecube) + gamecube_ticks(gamecube, REINSERT_TICKS));
}
