/* A hot function, three calls deep, goes wrong in the way that the argument names. */
#include "check.h"

#include <string.h>

enum { UNMAPPED = 0x70000000, VECTORS = 0x100, VECTORS_SIZE = 0x1700, TURNS = 40000 };

static volatile u32 word;

static void retry(__OSException exception, OSContext *context, u32 dsisr, u32 dar) {
    (void)exception, (void)context, (void)dsisr, (void)dar;
}

__attribute__((noinline)) static u32 innermost(u32 address) {
    return WORD_AT(address);
}

__attribute__((noinline)) static u32 middle(u32 address) {
    return innermost(address) + word;
}

__attribute__((noinline)) static u32 outermost(u32 address) {
    return middle(address) + word;
}

int main(void) {
    fault_catch_all();
    __OSSetExceptionHandler(__OS_EXCEPTION_DSI, retry);
    OSDisableInterrupts();
    OSReport("%08x\n", (u32)innermost);
    if (ARGUMENT == STUCK_WITHOUT_HANDLER) {
        void *vectors = memset(OSPhysicalToCached(VECTORS), 0, VECTORS_SIZE);
        DCFlushRange(vectors, VECTORS_SIZE);
        ICInvalidateRange(vectors, VECTORS_SIZE);
    }
    for (u32 turn = 0; ARGUMENT == STUCK_SPINNING || turn <= TURNS; turn++)
        word = outermost(turn == TURNS && ARGUMENT != STUCK_SPINNING ? UNMAPPED : (u32)&word);
    return 0;
}
