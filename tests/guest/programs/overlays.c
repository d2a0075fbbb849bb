/* Code that changes once it is hot: overlays at one address, and patches to a callee, to a running
 * loop and to a waiting caller. */
#include "check.h"

#include <string.h>

enum { LINE = 32, TURNS = 40000 };

u32 overlay_add(u32 turns);
u32 overlay_subtract(u32 turns);
u32 step(u32 value);
u32 call_step(u32 turns);
u32 patch_own_loop(u32 turns, u32 instruction);
u32 patch_return_site(u32 value, u32 instruction);
extern const u32 add_one, add_five, add_seven_to_r5;
extern u32 own_instruction;

static _Alignas(LINE) u32 area[2 * LINE / sizeof(u32)];

static void copy_code(void *to, const void *from, u32 size) {
    memcpy(to, from, size);
    DCFlushRange(to, size);
    ICInvalidateRange(to, size);
}

static const void *overlay_for(u32 round) {
    return (const void *)OSRoundUp32B(round % 2 ? overlay_subtract : overlay_add);
}

static void check_overlay(u32 round) {
    CHECK_EQUAL(((u32(*)(u32))area)(TURNS), round % 2 ? -2 * TURNS : 3 * TURNS);
}

static void overlays(u32 round) {
    copy_code(area, overlay_for(round), LINE);
    check_overlay(round);
}

/* The copy goes through the uncached mirror, and the whole instruction cache is emptied at once. */
static void flash_invalidation(u32 round) {
    DCFlushRange(area, LINE);
    memcpy((void *)(OSCachedToPhysical(area) | 0xc0000000), overlay_for(round), LINE);
    synchronise();
    GEKKO_WRITE_SPR(SPR_HID0, GEKKO_READ_SPR(SPR_HID0) | HID0_ICFI);
    synchronise();
    check_overlay(round);
}

static void data_beside_code(u32 round) {
    area[LINE / sizeof(u32) - 1] = round;
    ICInvalidateRange(area, LINE);
    check_overlay(1);
}

/* The last patch makes the callee write a register that it had left alone. */
static void patched_callee(u32 round) {
    static const struct {
        const u32 *instruction;
        u32 worth;
    } patches[] = {{&add_one, 1}, {&add_five, 5}, {&add_seven_to_r5, 7}};
    copy_code(step, patches[round % COUNT(patches)].instruction, sizeof(u32));
    CHECK_EQUAL(call_step(TURNS), patches[round % COUNT(patches)].worth * TURNS);
}

static void patched_running_loop(u32 round) {
    CHECK_EQUAL(patch_own_loop(TURNS + 2 * round, add_five), (1 + 5) * (TURNS / 2 + round));
    copy_code(&own_instruction, &add_one, sizeof(u32));
}

static void patched_waiting_caller(u32 round) {
    u32 patch = round == TURNS / 2 ? add_five : 0;
    CHECK_EQUAL(patch_return_site(round, patch), round + (round < TURNS / 2 ? 1 : 5));
}

int main(void) {
    RUN(overlays, 6);
    RUN(flash_invalidation, 4);
    RUN(data_beside_code, 3);
    RUN(patched_callee, 6);
    RUN(patched_running_loop, 3);
    RUN(patched_waiting_caller, TURNS);
    return check_finish();
}
