/* A card's first five blocks: their checksums and copies, mending them and making them anew. */
#include "card/private.h"

#include <string.h>

/* In words: what is summed, and where the sums and the count of changes lie. */
static const struct {
    u16 block, copies, start, length, sums, counter;
} tables[CARD_TABLES] = {
    [CARD_HEADER] = {0, 1, 0, 254, 254, 0},
    [CARD_DIRECTORY] = {1, 2, 0, BLOCK_WORDS - 2, BLOCK_WORDS - 2, BLOCK_WORDS - 3},
    [CARD_MAP] = {3, 2, 2, BLOCK_WORDS - 2, 0, 2},
};

enum { MOST_BLOCKS = 128 * BLOCKS_IN_MEGABIT };

static void sum(CardTable table, const u16 *words, u16 sums[2]) {
    u16 total = 0;
    for (u32 i = 0; i < tables[table].length; i++)
        total += big16(words[tables[table].start + i]);
    sums[0] = big16(total % 0xffff);
    sums[1] = big16((u16)(0xffffu * tables[table].length - total) % 0xffff);
}

static void seal(CardTable table, u16 *words) {
    sum(table, words, words + tables[table].sums);
}

static u16 changes(const Card *card, CardTable table, u32 block) {
    return big16(card->system[block][tables[table].counter]);
}

static BOOL choose_copy(Card *card, CardTable table) {
    u32 good = 0;
    for (u32 i = 0, block = tables[table].block; i < tables[table].copies; i++, block++) {
        u16 sums[2];
        sum(table, card->system[block], sums);
        if (memcmp(sums, card->system[block] + tables[table].sums, sizeof sums) != 0)
            continue;
        if (!good++ || (s16)(changes(card, table, block) - changes(card, table, block - 1)) > 0)
            card->current[table] = block;
    }
    card->is_stale[table] = good < tables[table].copies;
    return good > 0;
}

void card_choose_copies(Card *card) {
    const CardHeader *header = (const CardHeader *)card->system;
    card->is_readable = big16(header->megabits) * BLOCKS_IN_MEGABIT == card->blocks;
    for (CardTable table = 0; table < CARD_TABLES; table++)
        card->is_readable &= choose_copy(card, table);
}

void card_commit(Card *card, CardTable table, CardStep *then) {
    u32 old = card->current[table], other = 2 * tables[table].block + 1 - old;
    u16 *words = memcpy(card->system[other], card->system[old], CARD_BLOCK_SIZE);
    words[tables[table].counter] = big16(changes(card, table, old) + 1);
    seal(table, words);
    card->current[table] = other;
    card->is_stale[table] = FALSE;
    flash_transfer(card, other * CARD_BLOCK_SIZE, words, CARD_BLOCK_SIZE, TRUE, then);
}

void card_commit_directory(Card *card) {
    card_commit(card, CARD_DIRECTORY, card_succeed);
}

/* Checking */

/* Fails if a file's chain is too short or too long, or shares a block. */
static BOOL mark_files(const Card *card, u8 *used) {
    for (const CardEntry *entry = card_entries(card); entry < card_entries(card) + CARD_MAX_FILE;
         entry++) {
        if (!card_entry_is_used(entry))
            continue;
        u32 block = big16(entry->first_block);
        for (u32 left = big16(entry->blocks); left; left--, block = card_link(card, block)) {
            if (!card_has_block(card, block) || used[block / 8] >> block % 8 & 1)
                return FALSE;
            used[block / 8] |= 1 << block % 8;
        }
        if (block != MAP_END)
            return FALSE;
    }
    return TRUE;
}

static void correct_link(Card *card, u32 index, u32 value) {
    card->is_stale[CARD_MAP] |= card_link(card, index) != value;
    card_set_link(card, index, value);
}

static void write_stale(Card *card) {
    if (card->is_stale[CARD_DIRECTORY] || card->is_stale[CARD_MAP])
        card_commit(card, card->is_stale[CARD_MAP] ? CARD_MAP : CARD_DIRECTORY, write_stale);
    else
        flash_transfer(card, 0, NULL, 0, FALSE, card_succeed);
}

s32 CARDCheckExAsync(s32 chan, s32 *bytes_to_write, CARDCallback callback) {
    Card *card;
    u8 used[MOST_BLOCKS / 8] = {0};
    if (bytes_to_write)
        *bytes_to_write = 0;
    s32 result = card_claim_files(chan, &card, callback);
    if (result)
        return result;
    if (!mark_files(card, used))
        return card_release(card, CARD_RESULT_BROKEN);
    u32 free_blocks = 0;
    for (u32 block = CARD_NUM_SYSTEM_BLOCK; block < card->blocks; block++) {
        if (!(used[block / 8] >> block % 8 & 1)) {
            correct_link(card, block, MAP_FREE);
            free_blocks++;
        }
    }
    correct_link(card, MAP_FREE_BLOCKS, free_blocks);
    if (bytes_to_write)
        *bytes_to_write =
            (card->is_stale[CARD_DIRECTORY] + card->is_stale[CARD_MAP]) * CARD_BLOCK_SIZE;
    write_stale(card);
    return CARD_RESULT_READY;
}

s32 CARDCheckEx(s32 chan, s32 *bytes_to_write) {
    return card_wait(chan, CARDCheckExAsync(chan, bytes_to_write, NULL));
}

s32 CARDCheckAsync(s32 chan, CARDCallback callback) {
    return CARDCheckExAsync(chan, NULL, callback);
}

s32 CARDCheck(s32 chan) {
    return CARDCheckEx(chan, NULL);
}

/* Formatting */

static u64 next_noise(u64 noise) {
    return (noise * 1103515245 + 12345) >> 16;
}

/* The serial number is the chip's own id, which the console remembers, with noise from the time. */
static void fill_header(const Card *card, CardHeader *header) {
    u64 noise = OSGetTime();
    *header = (CardHeader){.format_time = {big32(noise >> 32), big32(noise)},
                           .megabits = big16(card->blocks / BLOCKS_IN_MEGABIT),
                           .encoding = big16(hardware_read16(VI_SELECT) & VI_JAPANESE_CONSOLE
                                                 ? CARD_ENCODE_SJIS
                                                 : CARD_ENCODE_ANSI),
                           .language = big32(OSGetLanguage()),
                           .unused = 0xffff};
    const OSSramEx *sram = __OSLockSramEx();
    for (u32 i = 0; i < sizeof header->serial; i++) {
        noise = next_noise(noise);
        header->serial[i] = sram->flashID[card->chan][i] + noise;
        noise = next_noise(noise) & 0x7fff;
    }
    __OSUnlockSramEx(FALSE);
}

static void on_formatted(Card *card) {
    card_choose_copies(card);
    card_succeed(card);
}

s32 CARDFormatAsync(s32 chan, CARDCallback callback) {
    Card *card;
    s32 result = card_claim(chan, &card);
    if (result)
        return result;
    card->on_done = callback;
    for (CardTable table = 0; table < CARD_TABLES; table++) {
        for (u32 copy = 0; copy < tables[table].copies; copy++) {
            u16 *words = card->system[tables[table].block + copy];
            memset(words, table == CARD_MAP ? MAP_FREE : ERASED, CARD_BLOCK_SIZE);
            words[tables[table].counter] = big16(copy);
            if (table == CARD_HEADER)
                fill_header(card, (CardHeader *)words);
            if (table == CARD_MAP) {
                words[MAP_FREE_BLOCKS] = big16(card->blocks - CARD_NUM_SYSTEM_BLOCK);
                words[MAP_LAST_TAKEN] = big16(CARD_NUM_SYSTEM_BLOCK - 1);
            }
            seal(table, words);
        }
    }
    flash_transfer(card, 0, card->system, CARD_WORKAREA_SIZE, TRUE, on_formatted);
    return CARD_RESULT_READY;
}

s32 CARDFormat(s32 chan) {
    return card_wait(chan, CARDFormatAsync(chan, NULL));
}
