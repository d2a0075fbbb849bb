/* A memory card as a flash chip. Results are CARD's. */
#pragma once

#include <dolphin/card.h>

/* The number of its blocks, or an error. */
s32 flash_probe(void);
void flash_read(u32 address, void *data, u32 size);
s32 flash_write_block(u32 block, const void *data);
