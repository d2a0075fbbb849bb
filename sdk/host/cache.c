/* The host's caches need no care. But ferry may still owe RAM a copy of the frame buffer, and a
 * program drops those lines before it reads them. */
#include "gekko/include/gekko/registers.h"
#include "host/private.h"

#include <string.h>

enum { LINE = 32 };
#define HID2_ALWAYS (HID2_LSQE | HID2_WPE | HID2_PSE)

static BOOL is_locked;

void DCFlushRangeNoSync(const void *address, u32 size) {
    if (!((uintptr_t)address >> 32))
        ferry_source_uncache(OSCachedToPhysical(address), size);
}

void DCFlushRange(const void *address, u32 size) {
    DCFlushRangeNoSync(address, size);
}

void DCInvalidateRange(void *address, u32 size) {
    DCFlushRangeNoSync(address, size);
}

void DCStoreRangeNoSync(const void *address, u32 size) {
    (void)address, (void)size;
}

void DCStoreRange(const void *address, u32 size) {
    DCStoreRangeNoSync(address, size);
}

void ICInvalidateRange(void *address, u32 size) {
    __builtin___clear_cache(address, (char *)address + size);
}

void DCZeroRange(void *address, u32 size) {
    u8 *start = OSRoundDownPtr(address, LINE), *end = OSRoundUpPtr((u8 *)address + size, LINE);
    memset(start, 0, size ? end - start : 0);
}

void DCTouchRange(const void *address, u32 size) {
    for (u32 at = 0; at < size; at += LINE)
        __builtin_prefetch((const u8 *)address + at);
}

void LCEnable(void) {
    is_locked = TRUE;
    memset(LCGetBase(), 0, LC_SIZE);
}

void LCDisable(void) {
    is_locked = FALSE;
}

u32 PPCMfhid2(void) {
    return HID2_ALWAYS | (is_locked ? HID2_LCE : 0);
}

static void move_blocks(void *to, const void *from, u32 blocks) {
    memcpy(OSRoundDownPtr(to, LINE), OSRoundDownPtr(from, LINE),
           ((blocks - 1) % LC_MAX_DMA_BLOCKS + 1) * LINE);
}

void LCLoadBlocks(void *cache, const void *memory, u32 blocks) {
    move_blocks(cache, memory, blocks);
}

void LCStoreBlocks(void *memory, const void *cache, u32 blocks) {
    move_blocks(memory, cache, blocks);
}

u32 LCQueueLength(void) {
    return 0;
}
