/* An SD card that shows a folder of the host's as FAT32 or FAT16. Files are read in place. What the
 * guest writes is held in memory, and the files that it amounts to are then stored in the folder.
 */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

typedef struct SdCard SdCard;

enum { SD_SECTOR = 512, SD_REGISTER_SIZE = 16 };

typedef enum SdCommand {
    SD_GO_IDLE = 0,
    SD_SEND_OP_COND = 1,
    SD_ALL_SEND_CID = 2,
    SD_SEND_RELATIVE_ADDR = 3,
    SD_SELECT = 7,
    SD_SEND_IF_COND = 8,
    SD_SEND_CSD = 9,
    SD_SEND_CID = 10,
    SD_STOP_TRANSMISSION = 12,
    SD_SEND_STATUS = 13,
    SD_SET_BLOCKLEN = 16,
    SD_READ_BLOCK = 17,
    SD_READ_BLOCKS = 18,
    SD_SET_ERASE_COUNT = 23,
    SD_WRITE_BLOCK = 24,
    SD_WRITE_BLOCKS = 25,
    SD_APP_SEND_OP_COND = 41,
    SD_APP_CMD = 55,
    SD_READ_OCR = 58,
    SD_CRC_ON_OFF = 59,
} SdCommand;

enum { SD_OCR_HIGH_CAPACITY = 1 << 30 };

/* The folder need not exist yet. With NULL the card is empty, and nothing is stored. */
SdCard *sd_card_open(const char *folder, bool is_fat16, Error *error);
/* Stores what is left. NULL is allowed. */
void sd_card_close(SdCard *card);

/* Follows each frame, and stores the files once the guest has left them alone for a while. */
void sd_card_tend(SdCard *card);

/* The card's registers, highest byte first. */
uint32_t sd_card_ocr(const SdCard *card);
void sd_card_csd(const SdCard *card, uint8_t csd[SD_REGISTER_SIZE]);
void sd_card_cid(uint8_t cid[SD_REGISTER_SIZE]);

/* The sector that a command's argument names: a small card counts in bytes. */
uint32_t sd_card_sector(const SdCard *card, uint32_t argument);

bool sd_card_read(SdCard *card, uint32_t sector, uint32_t count, uint8_t *to);

/* A hash of the card's layout and of all that has been written. A slot takes it when the guest
 * resets the card, and keeps it in the console's state. */
uint64_t sd_card_history(const SdCard *card);

/* Fails if `history`, which it moves on, is not the card's: a state has then been loaded in which
 * the guest remembers other contents, and its writes would wreck the files. */
bool sd_card_write(SdCard *card, uint64_t *history, uint32_t sector, uint32_t count,
                   const uint8_t *from);
