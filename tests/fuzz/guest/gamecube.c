/* The registers of a GameCube and a Wii, and the talks that lead deep into each device. */
#include "fuzz/guest/guest.h"

enum { VI = 0x0C002000, PI = 0x0C003000, DSP = 0x0C005000, DI = 0x0C006000, SI = 0x0C006400 };
enum { EXI = 0x0C006800, AI = 0x0C006C00, PI_RESET = PI + 0x24 };

static void poke(void) {
    static const struct {
        uint32_t base, size;
    } blocks[] = {{0x0C000000, 0x40}, {0x0C001000, 0x30},   {VI, 0x80},
                  {PI, 0x30},         {0x0C004000, 0x80},   {DSP, 0x40},
                  {DI, 0x28},         {SI, 0x100},          {EXI, 0x3C},
                  {AI, 0x10},         {0x0C000000, 0x8000}, {0x08000000, 0x800000},
                  {0x0D000000, 0x40}, {0x0D006000, 0x1000}, {0x0D800000, 0x800}};
    __auto_type block = any_of(blocks);
    unsigned size = 1 << below(3);
    uint32_t address = block.base + below(block.size);
    address &= one_in(16) ? UINT32_MAX : -size;
    if (!one_in(4) && (address / 4 != PI_RESET / 4 || one_in(16)))
        guest_write(address, size, one_in(4) ? any_address() : any_word());
    guest_read(address, size);
}

static void exi_send(uint32_t channel, uint32_t word, unsigned size) {
    guest_write(channel + 0x10, 4, word);
    guest_write(channel + 0x0C, 4, 1 | 2 << 2 | (size - 1) << 4);
}

/* With the memory card, the boot ROM's chip or an SD card. */
static void talk_on_exi(void) {
    static const uint8_t card[] = {0x00, 0x52, 0x81, 0x83, 0x85, 0x87, 0x88, 0xF1, 0xF2, 0xF4};
    static const uint8_t sd[] = {0, 1, 8, 9, 10, 12, 13, 17, 18, 24, 25, 41, 55, 58};
    static const uint32_t rom[] = {0, 0x1AFF00, 0x1FCF00, 0x1FFFF0, 0x800000, 0x800040, 0x800400};
    unsigned device = below(3);
    uint32_t channel = EXI + (device == 2) * 0x14;
    guest_write(channel, 4, (device == 1 ? 2 : 1) << 7 | below(8) << 4);
    if (device == 1) {
        uint32_t writes = below(2);
        exi_send(channel, writes << 31 | any_of(rom) << 6, 4);
    } else {
        exi_send(channel, (uint32_t)(device ? 0x40 | any_of(sd) : any_of(card)) << 24, 1);
        exi_send(channel, any_word(), 4);
        exi_send(channel, 0x01FF0000 | (one_in(2) ? 0xFE00 : 0xFC00), 3);
    }
    guest_write(channel + 0x04, 4, any_address());
    guest_write(channel + 0x08, 4, any_size(2048));
    guest_write(channel + 0x0C, 4, 3 | below(4) << 2);
    if (!one_in(8))
        guest_write(channel, 4, 0);
}

static void command_drive(void) {
    static const uint32_t commands[] = {0x12000000, 0xA8000000, 0xA8000040, 0xA8000040, 0xAB000000,
                                        0xE0000000, 0xE1000000, 0xE1000000, 0xE1010000, 0xE2000000,
                                        0xE2030000, 0xE3000000, 0xE4010000, 0xE4010000, 0xFF000000,
                                        0xFE010100, 0xFE110100, 0x32000000};
    if (one_in(4))
        guest_write(PI_RESET, 4, 1);
    for (unsigned left = 1 + below(4); left; left--) {
        guest_write(DI + 0x08, 4, one_in(16) ? any_word() : any_of(commands));
        guest_write(DI + 0x0C, 4, any_size(1 << 16));
        guest_write(DI + 0x10, 4, any_size(1 << 16));
        guest_write(DI + 0x14, 4, any_address());
        guest_write(DI + 0x18, 4, any_size(1 << 16));
        guest_write(DI + 0x1C, 4, one_in(8) ? below(8) : 3);
        guest_run_ticks(one_in(4) ? 60000000 : 300000);
    }
}

static void change_disc(void) {
    console_change_disc(guest.console);
}

static void talk_on_si(void) {
    static const uint8_t commands[] = {0x00, 0x40, 0x41, 0x42, 0x43, 0xFF};
    uint32_t rest = any_bits() >> 8;
    guest_write(SI + 0x80, 4, (uint32_t)any_of(commands) << 24 | rest);
    guest_write(SI + 0x34, 4, any_word() | 1);
    guest_write(SI + 0x30, 4, any_word());
}

static void move_aram(void) {
    guest_write(DSP + 0x20, 4, any_address());
    guest_write(DSP + 0x24, 4, one_in(2) ? any_word() : (16 << 20 << 2 * below(2)) - 32);
    uint32_t to_ram = below(2);
    guest_write(DSP + 0x28, 4, to_ram << 31 | any_size(1 << 14));
}

static void play_sound(void) {
    guest_write(DSP + 0x30, 4, any_address());
    guest_write(DSP + 0x36, 2, 0x8000 | any_size(64));
    guest_write(AI, 4, below(128));
    guest_write(AI + 0x0C, 4, any_size(4096));
}

/* Each register is a usual mode's, or else anything. */
static void set_video(void) {
    static const uint32_t usual[][2] = {{0x00, 0x0F060001}, {0x04, 0x476901AD}, {0x0C, 0x00030018},
                                        {0x10, 0x00020019}, {0x48, 0x28500000}, {0x6C, 0}};
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        guest_write(VI + usual[i][0], 4, one_in(4) ? usual[i][1] ^ any_word() : usual[i][1]);
    guest_write(VI + 0x1C, 4, any_address());
    guest_write(VI + 0x24, 4, one_in(2) ? any_address() : any_address() >> 5 | 1 << 28);
}

static void move_fifo(void) {
    uint8_t bursts[256];
    uint32_t base = any_address(), size = any_size(1 << 12);
    for (uint32_t at = 0x0C; at <= 0x14; at += 4)
        guest_write(PI + at, 4, at == 0x10 ? base + size : base);
    for (uint32_t at = 0x20; at <= 0x3C; at += 4) {
        uint32_t pointer = one_in(4) ? any_address() : at == 0x24 ? base + size : base;
        pointer = at == 0x30 ? below(1 << 12) : pointer;
        guest_write(0x0C000000 + at, 4, pointer << 16 | pointer >> 16);
    }
    guest_write(0x0C000002, 2, below(64));
    fill_with_noise(bursts, sizeof bursts);
    const CpuBus *bus = &machine_cpu(guest.machine)->bus;
    bus->burst(bus->context, (Bytes){bursts, sizeof bursts});
}

const GuestPlan plan_gamecube = {.moves = {{6, guest_wait},
                                           {2, guest_end_frame},
                                           {3, guest_scribble},
                                           {1, guest_touch_pad},
                                           {30, poke},
                                           {8, talk_on_exi},
                                           {3, command_drive},
                                           {2, talk_on_si},
                                           {2, move_aram},
                                           {2, play_sound},
                                           {2, set_video},
                                           {2, move_fifo},
                                           {1, change_disc}}};
