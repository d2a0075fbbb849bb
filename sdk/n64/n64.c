#include <n64.h>

#include <stdio.h>

#define MI N64_REGISTERS(MI_BASE)
#define VI N64_REGISTERS(VI_BASE)
#define PI N64_REGISTERS(PI_BASE)
#define DP N64_REGISTERS(DP_BASE)
#define VIEWER N64_REGISTERS(0xb3ff0000)

enum { MI_MODE, MI_INTERRUPTS = 2, MI_CLEAR_DP = 1 << 11, MI_VI = 1 << 3, MI_DP = 1 << 5 };
enum { VI_CURRENT = 4 };
enum { PI_RAM, PI_CARTRIDGE, PI_TO_RAM = 3, PI_STATUS };
enum { DP_START, DP_END, DP_STATUS = 3, DP_FROM_RAM = 1 };
enum { VIEWER_LENGTH = 5, VIEWER_TEXT = 8, LONGEST_TEXT = 512 };
enum { CACHE_LINE = 16 };

static void wait_for_bus(void) {
    while (PI[PI_STATUS] & PI_BUSY) {
    }
}

static void write_viewer(unsigned index, uint32_t word) {
    wait_for_bus();
    VIEWER[index] = word;
}

void n64_print(const char *format, ...) {
    uint32_t words[LONGEST_TEXT / 4];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf((char *)words, sizeof words, format, arguments);
    va_end(arguments);
    length = length < LONGEST_TEXT ? length : LONGEST_TEXT - 1;
    for (int i = 0; 4 * i < length; i++)
        write_viewer(VIEWER_TEXT + i, words[i]);
    write_viewer(VIEWER_LENGTH, length);
    wait_for_bus();
}

void n64_flush(const void *start, size_t size) {
    uintptr_t end = (uintptr_t)start + size;
    for (uintptr_t line = (uintptr_t)start & -CACHE_LINE; line < end; line += CACHE_LINE)
        __asm__ volatile(".set push; .set mips3; cache 0x15, (%0); cache 0x10, (%0); .set pop"
                         :
                         : "r"(line)
                         : "memory");
}

void n64_read_cartridge(void *to, const void *from, size_t size) {
    n64_flush(to, size);
    wait_for_bus();
    PI[PI_RAM] = n64_physical(to);
    PI[PI_CARTRIDGE] = n64_physical(from);
    PI[PI_TO_RAM] = size - 1;
    wait_for_bus();
    PI[PI_STATUS] = PI_ACKNOWLEDGE;
    __asm__ volatile("" ::: "memory");
}

void n64_show(const void *pixels, unsigned width, unsigned bits) {
    /* The control, the origin, the width, the interrupt's line, NTSC's timing and the scales. */
    const uint32_t registers[] = {bits == 32 ? 0x3303 : 0x3302,
                                  n64_physical(pixels),
                                  width,
                                  2,
                                  0,
                                  0x03e52239,
                                  0x20d,
                                  0xc15,
                                  0x0c150c15,
                                  0x006c02ec,
                                  0x00230203,
                                  0x000e0204,
                                  width * 1024 / 640,
                                  1024};
    for (unsigned i = 0; i < sizeof registers / sizeof *registers; i++)
        VI[i] = registers[i];
}

static void wait_for_interrupt(uint32_t which) {
    while (!(MI[MI_INTERRUPTS] & which)) {
    }
    __asm__ volatile("" ::: "memory");
}

void n64_wait_for_retrace(void) {
    VI[VI_CURRENT] = 0;
    wait_for_interrupt(MI_VI);
}

void n64_run_rdp(const uint64_t *commands, size_t count) {
    n64_flush(commands, count * sizeof *commands);
    MI[MI_MODE] = MI_CLEAR_DP;
    DP[DP_STATUS] = DP_FROM_RAM;
    DP[DP_START] = n64_physical(commands);
    DP[DP_END] = n64_physical(commands + count);
    wait_for_interrupt(MI_DP);
}
