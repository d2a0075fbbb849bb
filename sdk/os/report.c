/* Debug text, through the UART that shares EXI channel 0, device 1, with the boot ROM. */
#include "hardware.h"

#include <dolphin/os.h>

#include <stdio.h>
#include <stdlib.h>

enum { EXI_STATUS = EXI_BASE, EXI_CONTROL = EXI_BASE + 0x0c, EXI_DATA = EXI_BASE + 0x10 };
enum { EXI_DEVICE_1 = 1 << 8, EXI_8_MHZ = 3 << 4 };
enum { EXI_START = 1, EXI_WRITE = 1 << 2, EXI_LENGTH_SHIFT = 4 };
#define UART_WRITE 0xa0010000u
enum { LONGEST_REPORT = 1024 };

/* Sends the top `size` bytes of `word`. */
static void exi_write(u32 word, u32 size) {
    hardware_write32(EXI_DATA, word);
    hardware_write32(EXI_CONTROL, (size - 1) << EXI_LENGTH_SHIFT | EXI_WRITE | EXI_START);
    while (hardware_read32(EXI_CONTROL) & EXI_START) {
    }
}

void OSVReport(const char *format, va_list arguments) {
    char text[LONGEST_REPORT];
    vsnprintf(text, sizeof text, format, arguments);

    BOOL enabled = OSDisableInterrupts();
    hardware_write32(EXI_STATUS, EXI_DEVICE_1 | EXI_8_MHZ);
    exi_write(UART_WRITE, 4);
    /* A carriage return ends a line. */
    for (const char *next = text; *next; next++)
        exi_write((u32)(*next == '\n' ? '\r' : *next) << 24, 1);
    hardware_write32(EXI_STATUS, 0);
    OSRestoreInterrupts(enabled);
}

void OSReport(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    OSVReport(format, arguments);
    va_end(arguments);
}

void OSPanic(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    OSVReport(format, arguments);
    va_end(arguments);
    OSReport(" in %s, line %d\n", file, line);
    abort();
}
