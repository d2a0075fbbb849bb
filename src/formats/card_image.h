/* The file system of a GameCube memory card, as a .raw file holds it, and single saves as .gci
 * files. No message names a file. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

enum {
    CARD_BLOCK = 0x2000,
    CARD_MEGABIT = 1 << 17,
    CARD_LARGEST = 128 * CARD_MEGABIT,
    CARD_FILES = 127,
    CARD_FLASH_ID_SIZE = 12,
    CARD_GAME_CODE_SIZE = 4, /* A save begins with this much of its game's id. */
};

/* From 4 to 128 megabits, in powers of two. */
bool card_size_is_valid(size_t size);

/* Makes an empty card, the same each time. A game takes only the encoding of its own console. */
void card_image_format(uint8_t *image, size_t size, bool japanese);

/* Whether a game would take it. The functions below need a card that has passed. */
bool card_image_check(Bytes image, Error *error);

/* Of the card on which the image was formatted. Games compare it with the card that they find.
 * Returns the checksum that SRAM holds of it. */
uint8_t card_image_flash_id(const uint8_t *image, uint8_t id[CARD_FLASH_ID_SIZE]);

/* The save at a place in the directory, which the caller frees; no bytes if the place is empty. */
bool card_image_read_save(Bytes image, unsigned index, Bytes *save, Error *error);

/* Changes nothing if it fails, or if the card has a save of that game and name already. */
bool card_image_add_save(uint8_t *image, Bytes save, bool *added, Error *error);
