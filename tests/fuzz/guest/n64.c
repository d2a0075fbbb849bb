/* The Nintendo 64's registers, and the talks that lead deep into each device. */
#include "fuzz/guest/guest.h"

#include <string.h>

enum { SP = 0x04040000, VI = 0x04400000, AI = 0x04500000, PI = 0x04600000, SI = 0x04800000 };

static uint32_t any_on_cartridge(void) {
    static const uint32_t edges[] = {0x05000000, 0x08000000, 0x08008000, 0x08010000, 0x08088000,
                                     0x08100000, 0x10000000, 0x10101000, 0x13FF0000, 0x13FF0014,
                                     0x14000000, 0x1FC00000, 0};
    uint32_t edge = any_of(edges);
    return one_in(2) ? edge : edge + below(256) - 128;
}

static void poke(void) {
    static const uint32_t blocks[] = {0x03F00000, 0x04000000, 0x04001000, SP, 0x04080000,
                                      0x04100000, 0x04300000, VI,         AI, PI,
                                      0x04700000, SI,         0x1FC007C0};
    unsigned size = one_in(8) ? 1 << below(2) : 4;
    uint32_t address = one_in(4) ? any_on_cartridge() : any_of(blocks);
    address = (address + below(2) * below(64)) & -size;
    if (!one_in(4))
        guest_write(address, size, one_in(4) ? any_address() : any_size(1 << 12));
    guest_read(address, size);
}

static void move_with_pi(void) {
    guest_write(PI, 4, any_address());
    guest_write(PI + 4, 4, any_on_cartridge());
    uint32_t direction = PI + 8 + 4 * below(2);
    guest_write(direction, 4, one_in(256) ? any_word() : below(1 << 13));
}

static void move_with_sp(void) {
    guest_write(SP, 4, any_word());
    guest_write(SP + 4, 4, any_address());
    uint32_t direction = SP + 8 + 4 * below(2);
    guest_write(direction, 4, any_word());
}

static void command_flash(void) {
    static const uint8_t commands[] = {0x3C, 0x4B, 0x78, 0xA5, 0xB4, 0xD2, 0xE1, 0xF0};
    uint32_t page = below(1 << 16);
    guest_write(0x08010000, 4, (uint32_t)any_of(commands) << 24 | page);
    guest_run_ticks(256);
}

static void print(void) {
    guest_write(0x13FF0000, 4, one_in(2) ? load_be32("IS64") : 0);
    guest_write(0x13FF0004, 4, any_word());
    guest_write(0x13FF0014, 4, any_word());
}

static void talk_on_joybus(void) {
    uint8_t block[64];
    fill_with_noise(block, sizeof block);
    for (unsigned at = below(6), channel = 0; at + 3 < sizeof block && channel < 3; channel++) {
        if (!channel)
            memset(block, 0, at);
        block[at] = one_in(2) ? 3 : below(40);
        block[at + 1] = below(40);
        block[at + 2] = below(9);
        at += 2 + block[at] + block[at + 1];
    }
    block[sizeof block - 1] = one_in(8) ? below(256) : 1;
    uint32_t address = any_address() & -8;
    guest_store(address, (Bytes){block, sizeof block});
    guest_write(SI, 4, address);
    guest_write(SI + 0x10, 4, 0);
    guest_write(SI + 0x04, 4, 0);
}

static void play_sound(void) {
    guest_write(AI + 0x10, 4, any_size(2048));
    guest_write(AI + 0x08, 4, 1);
    guest_write(AI, 4, any_address());
    guest_write(AI + 0x04, 4, any_size(4096));
}

void guest_set_n64_video(uint32_t origin, uint32_t width, unsigned wildness) {
    const uint32_t usual[] = {2,     origin, width,    0,        0, 0,     0x20D,
                              0xC15, 0,      0x6C02EC, 0x230203, 0, 0x200, 0x400};
    for (unsigned i = 0; i < COUNT_OF(usual); i++)
        guest_write(VI + 4 * i, 4, wildness && one_in(wildness) ? any_word() : usual[i]);
}

static void set_video(void) {
    guest_set_n64_video(any_address(), 320, 4);
}

const GuestPlan plan_n64 = {.moves = {{6, guest_wait},
                                      {2, guest_end_frame},
                                      {3, guest_scribble},
                                      {2, guest_touch_pad},
                                      {24, poke},
                                      {8, move_with_pi},
                                      {2, move_with_sp},
                                      {4, command_flash},
                                      {1, print},
                                      {6, talk_on_joybus},
                                      {2, play_sound},
                                      {2, set_video}}};
