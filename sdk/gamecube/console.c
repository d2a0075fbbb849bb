#include "hardware.h"
#include "os/private.h"

void os_init_console(void) {
    hardware = (Hardware){.serial_base = HARDWARE_BASE, .address_bits = 26};
}
