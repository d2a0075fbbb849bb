#include "base/field.h"
#include "console/calendar.h"
#include "console/gamecube/gamecube.h"
#include "formats/card_image.h"

#include <string.h>

enum { COMMAND_SIZE = 4, COMMAND_ADDRESS = FIELD(6, 25), COMMAND_WRITE = FIELD(31, 1) };

enum { JAPANESE_FONT = 0x1AFF00, WESTERN_FONT = 0x1FCF00 };
enum { ROM_SIZE = 0x200000, CLOCK = 0x800000, SRAM = 0x800004, UART = 0x800400 };

enum {
    SRAM_CHECKSUM = 0x00,
    SRAM_INVERSE_CHECKSUM = 0x02,
    SRAM_CHECKED = 0x0C,
    SRAM_LANGUAGE = 0x12, /* From English to Dutch. Only European games read it. */
    SRAM_FLAGS = 0x13,
    SRAM_CHECKED_END = 0x14,
    SRAM_FLASH_ID = 0x14, /* Of the card that was last unlocked in slot A. */
    SRAM_FLASH_ID_CHECKSUM = 0x3A,
    FLAG_PAL = 1 << 0,
    FLAG_STEREO = 1 << 2,
    FLAG_SET_UP = 1 << 3 | 1 << 5, /* The first-time questions have been answered. */
};

enum {
    UNIX_TIME_OF_2000 = 946684800,
};

/* Programs tell a PAL console by the word at 0x55 of the ROM's title. */
static uint8_t read_rom(Gamecube *gamecube, uint32_t address) {
    static const char titles[][0x60] = {
        [CONSOLE_NTSC] = "ferry",
        [CONSOLE_PAL] = {'f', 'e', 'r', 'r', 'y', [0x55] = 'P', 'A', 'L', ' '},
    };
    if (address < JAPANESE_FONT)
        return address < sizeof *titles ? titles[gamecube->options.region][address] : 0;
    FontKind kind = address < WESTERN_FONT ? FONT_JAPANESE : FONT_WESTERN;
    if (!gamecube->fonts[kind].data)
        gamecube->fonts[kind] = font_create(kind);
    Reader font = reader_at(gamecube->fonts[kind],
                            address - (kind == FONT_JAPANESE ? JAPANESE_FONT : WESTERN_FONT));
    return reader_u8(&font);
}

static uint32_t seconds_run(const Gamecube *gamecube) {
    return gamecube_now(gamecube) / gamecube_ticks_per_second(gamecube);
}

static uint8_t read_byte(Gamecube *gamecube, uint32_t address) {
    const Ipl *ipl = &gamecube->state.ipl;
    if (address < ROM_SIZE)
        return read_rom(gamecube, address);
    if (address - CLOCK < sizeof ipl->clock)
        return ipl->clock[address - CLOCK];
    /* The serial port reads as the length of its queue, which is always empty. */
    return address - SRAM < IPL_SRAM_SIZE ? ipl->sram[address - SRAM] : 0;
}

static void write_byte(Gamecube *gamecube, uint32_t address, uint8_t byte) {
    Ipl *ipl = &gamecube->state.ipl;
    if (address == UART) {
        debug_text_put(&gamecube->text, byte);
    } else if (address - CLOCK < sizeof ipl->clock) {
        ipl->clock[address - CLOCK] = byte;
        ipl->clock_offset = load_be32(ipl->clock) - seconds_run(gamecube);
    } else if (address - SRAM < IPL_SRAM_SIZE) {
        ipl->sram[address - SRAM] = byte;
        if (gamecube->sram_file.data) {
            gamecube->sram_file.data[address - SRAM] = byte;
            save_file_changed(&gamecube->sram_file);
        }
    }
}

void ipl_select(Gamecube *gamecube) {
    Ipl *ipl = &gamecube->state.ipl;
    ipl->received = 0;
    store_be32(ipl->clock, ipl->clock_offset + seconds_run(gamecube));
}

uint8_t ipl_exchange(Gamecube *gamecube, uint8_t byte) {
    Ipl *ipl = &gamecube->state.ipl;
    uint32_t index = ipl->received++;
    if (index < COMMAND_SIZE) {
        ipl->command = ipl->command << 8 | byte;
        return 0;
    }
    uint32_t address = field_get(ipl->command, COMMAND_ADDRESS);
    if (address != UART)
        address += index - COMMAND_SIZE;
    if (!field_get(ipl->command, COMMAND_WRITE))
        return read_byte(gamecube, address);
    write_byte(gamecube, address, byte);
    return 0;
}

/* The video standard and the language follow the options, whatever was kept. */
void ipl_restore(Gamecube *gamecube, const uint8_t sram[IPL_SRAM_SIZE]) {
    Ipl *ipl = &gamecube->state.ipl;
    const ConsoleOptions *options = &gamecube->options;
    memcpy(ipl->sram, sram, IPL_SRAM_SIZE);
    ipl->sram[SRAM_FLAGS] =
        (sram[SRAM_FLAGS] & ~FLAG_PAL) | (options->region == CONSOLE_PAL ? FLAG_PAL : 0);
    ipl->sram[SRAM_LANGUAGE] = 0;
    if (options->language >= LANGUAGE_ENGLISH && options->language <= LANGUAGE_DUTCH)
        ipl->sram[SRAM_LANGUAGE] = options->language - LANGUAGE_ENGLISH;
    uint16_t sum = 0, inverse_sum = 0;
    for (unsigned at = SRAM_CHECKED; at < SRAM_CHECKED_END; at += 2) {
        sum += load_be16(&ipl->sram[at]);
        inverse_sum += ~load_be16(&ipl->sram[at]);
    }
    store_be16(&ipl->sram[SRAM_CHECKSUM], sum);
    store_be16(&ipl->sram[SRAM_INVERSE_CHECKSUM], inverse_sum);
}

void ipl_reset(Gamecube *gamecube) {
    gamecube->state.ipl.clock_offset = calendar_start(&gamecube->options) - UNIX_TIME_OF_2000;
    ipl_restore(gamecube, (const uint8_t[IPL_SRAM_SIZE]){[SRAM_FLAGS] = FLAG_SET_UP | FLAG_STEREO});
}

void ipl_note_card(Gamecube *gamecube, const uint8_t *image) {
    uint8_t *sram = gamecube->state.ipl.sram;
    sram[SRAM_FLASH_ID_CHECKSUM] = card_image_flash_id(image, sram + SRAM_FLASH_ID);
}

bool ipl_knows_card(const Gamecube *gamecube, const uint8_t *image) {
    uint8_t id[CARD_FLASH_ID_SIZE];
    card_image_flash_id(image, id);
    return memcmp(id, gamecube->state.ipl.sram + SRAM_FLASH_ID, sizeof id) == 0;
}

STATE_TABLE(ipl_table, Ipl, NULL, STATE_FIELD(Ipl, command), STATE_FIELD(Ipl, received),
            STATE_FIELD(Ipl, clock_offset), STATE_FIELD(Ipl, clock), STATE_FIELD(Ipl, sram));
