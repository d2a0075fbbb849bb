#include "hardware.h"
#include "os/private.h"

#include <gekko/registers.h>

enum { SPR_HID4 = 1011, HID4_MORE_BATS = 1 << 25 };

void os_init_console(void) {
    hardware = (Hardware){.serial_base = HOLLYWOOD_BASE, .address_bits = 29, .disc_shift = 2};
    /* Loaders tell a Wii's program by this instruction. */
    GEKKO_WRITE_SPR(SPR_HID4, GEKKO_READ_SPR(SPR_HID4) | HID4_MORE_BATS);
}
