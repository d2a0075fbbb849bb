/* Prints, reads its own cartridge, repeats a store, and counts retraces. */
#include <n64.h>

enum { MI_REPEAT = 1 << 8 };

static const char N64_IN_CARTRIDGE stored[16] = "from the ROM";
static _Alignas(8) uint16_t pixels[240][320];

int main(void) {
    _Alignas(16) char text[sizeof stored];
    n64_read_cartridge(text, stored, sizeof text);
    volatile float half = 0.5F;
    n64_print("hello %s %.2f %llu\n", text, half * 3, 1ULL << 40);
    volatile uint64_t *filled = n64_uncached(pixels);
    N64_REGISTERS(MI_BASE)[0] = MI_REPEAT | 11;
    *(volatile uint32_t *)filled = 0x12345678;
    n64_print("%llx %llx\n", filled[0], filled[1]);
    n64_show(pixels, 320, 16);
    for (int i = 1; i <= 3; i++) {
        n64_wait_for_retrace();
        n64_print("retrace %d\n", i);
    }
    return 0;
}
