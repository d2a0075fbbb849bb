/* A memory card's file system. Its directory and its map of blocks are each kept twice: a change
 * goes over the older copy, so that a card which is pulled out still has a whole one. */
#include "gamecube/flash.h"

#include <dolphin/dvd.h>
#include <dolphin/os.h>
#include <string.h>

enum { SYSTEM_BLOCKS = 5, FILES = 127, OWNER_SIZE = 6, NAME_SIZE = 32, UNUSED = 0xff };
enum { FREE = 0, LAST = 0xffff, PUBLIC = 4, WORDS = CARD_BLOCK_SIZE / 2 };

typedef struct Entry {
    u8 owner[OWNER_SIZE], unused, banner;
    char name[NAME_SIZE];
    u32 time, icon_place;
    u16 icon_format, icon_speed;
    u8 permission, copies;
    u16 first_block, blocks, unused_too;
    u32 comment_place;
} Entry;

/* A block's word in the map, from SYSTEM_BLOCKS on, names the next block of its file. */
enum { MAP_FREE_BLOCKS = 3, MAP_LAST_TAKEN };

typedef struct Table {
    u32 first_block;
    u32 start, sums, counter; /* In words: the first that is summed, and where the others lie. */
    u32 current;              /* The block of the newer copy. */
} Table;

static Table directory = {1, 0, WORDS - 2, WORDS - 3, 0}, map = {3, 2, 0, 2, 0};
static u16 (*system_blocks)[WORDS];
static s32 block_count; /* Or why no card is mounted. */

static u16 *words_of(const Table *table) {
    return system_blocks[table->current];
}

static void sum(const Table *table, const u16 *words, u16 sums[2]) {
    u16 total = 0;
    for (u32 i = 0; i < WORDS - 2; i++)
        total += words[table->start + i];
    sums[0] = total % 0xffff;
    sums[1] = (u16)(0xffffu * (WORDS - 2) - total) % 0xffff;
}

static BOOL choose_copy(Table *table) {
    table->current = 0;
    for (u32 block = table->first_block; block < table->first_block + 2; block++) {
        const u16 *words = system_blocks[block];
        u16 sums[2];
        sum(table, words, sums);
        if (!memcmp(sums, words + table->sums, sizeof sums) &&
            (!table->current || (s16)(words[table->counter] - words_of(table)[table->counter]) > 0))
            table->current = block;
    }
    return table->current != 0;
}

static s32 commit(Table *table) {
    u32 other = 2 * table->first_block + 1 - table->current;
    u16 *words = memcpy(system_blocks[other], words_of(table), CARD_BLOCK_SIZE);
    table->current = other;
    words[table->counter]++;
    sum(table, words, words + table->sums);
    return flash_write_block(other, words);
}

s32 CARDMount(s32 chan, void *work_area, void (*on_detach)(s32 chan, s32 result)) {
    (void)on_detach;
    system_blocks = work_area;
    block_count = chan ? CARD_RESULT_NOCARD : flash_probe();
    if (block_count > 0) {
        flash_read(CARD_BLOCK_SIZE, system_blocks[1], CARD_WORKAREA_SIZE - CARD_BLOCK_SIZE);
        if (!choose_copy(&directory) || !choose_copy(&map))
            block_count = CARD_RESULT_BROKEN;
    }
    return block_count > 0 ? CARD_RESULT_READY : block_count;
}

static Entry *entries(void) {
    return (Entry *)words_of(&directory);
}

s32 CARDOpen(s32 chan, const char *name, CARDFileInfo *file) {
    u32 length = strlen(name);
    if (chan || block_count <= 0)
        return CARD_RESULT_NOCARD;
    if (length >= NAME_SIZE)
        return CARD_RESULT_NAMETOOLONG;
    for (*file = (CARDFileInfo){0}; file->fileNo < FILES; file->fileNo++) {
        const Entry *entry = &entries()[file->fileNo];
        if (!memcmp(entry->owner, DVDGetCurrentDiskID(), OWNER_SIZE) &&
            !memcmp(entry->name, name, length + 1))
            return CARD_RESULT_READY;
    }
    return CARD_RESULT_NOFILE;
}

/* Returns the first of the chain, or FREE if the map has fewer than it says. */
static u32 take_blocks(u32 count) {
    u16 *links = words_of(&map), first = FREE, *link = &first;
    links[MAP_FREE_BLOCKS] -= count;
    for (s32 block = SYSTEM_BLOCKS; count && block < block_count; block++) {
        if (links[block] == FREE) {
            *link = links[MAP_LAST_TAKEN] = block;
            link = &links[block];
            count--;
        }
    }
    *link = LAST;
    return count ? FREE : first;
}

s32 CARDCreate(s32 chan, const char *name, u32 size, CARDFileInfo *file) {
    s32 result = CARDOpen(chan, name, file);
    if (result != CARD_RESULT_NOFILE)
        return result ? result : CARD_RESULT_EXIST;
    for (file->fileNo = 0; entries()[file->fileNo].owner[0] != UNUSED;)
        if (++file->fileNo == FILES)
            return CARD_RESULT_NOENT;
    u32 blocks = size / CARD_BLOCK_SIZE;
    if (!blocks || blocks > words_of(&map)[MAP_FREE_BLOCKS])
        return CARD_RESULT_INSSPACE;
    u32 first = take_blocks(blocks);
    result = first == FREE ? CARD_RESULT_BROKEN : commit(&map);
    if (result)
        return block_count = result;
    Entry *entry = &entries()[file->fileNo];
    *entry = (Entry){.unused = UNUSED,
                     .time = OSTicksToSeconds(OSGetTime()),
                     .icon_place = ~0u,
                     .permission = PUBLIC,
                     .first_block = first,
                     .blocks = blocks,
                     .unused_too = LAST,
                     .comment_place = ~0u};
    memcpy(entry->owner, DVDGetCurrentDiskID(), OWNER_SIZE);
    memcpy(entry->name, name, strlen(name) + 1);
    return commit(&directory);
}

/* The block that holds an offset in a file, or an error. */
static s32 find_block(const CARDFileInfo *file, u32 offset) {
    if (block_count <= 0)
        return CARD_RESULT_NOCARD;
    const Entry *entry = &entries()[file->fileNo];
    if (offset / CARD_BLOCK_SIZE >= entry->blocks)
        return CARD_RESULT_LIMIT;
    for (s32 block = entry->first_block; block >= SYSTEM_BLOCKS && block < block_count;
         block = words_of(&map)[block], offset -= CARD_BLOCK_SIZE)
        if (offset < CARD_BLOCK_SIZE)
            return block;
    return CARD_RESULT_BROKEN;
}

s32 CARDRead(CARDFileInfo *file, void *data, s32 length, s32 offset) {
    for (s32 done = 0; done < length; done += CARD_READ_SIZE) {
        s32 block = find_block(file, offset + done);
        if (block < 0)
            return block;
        flash_read(block * CARD_BLOCK_SIZE + (offset + done) % CARD_BLOCK_SIZE, (u8 *)data + done,
                   CARD_READ_SIZE);
    }
    return CARD_RESULT_READY;
}

s32 CARDWrite(CARDFileInfo *file, const void *data, s32 length, s32 offset) {
    for (s32 done = 0; done < length; done += CARD_BLOCK_SIZE) {
        s32 block = find_block(file, offset + done);
        s32 result = block < 0 ? block : flash_write_block(block, (const u8 *)data + done);
        if (result)
            return result;
    }
    entries()[file->fileNo].time = OSTicksToSeconds(OSGetTime());
    return commit(&directory);
}
