/* What a cartridge has on the joybus: an EEPROM, and a calendar clock. */
#include "console/n64/devices.h"

#include <time.h>

enum { READ_EEPROM = 4, WRITE_EEPROM, CLOCK_INFO, READ_CLOCK, WRITE_CLOCK };
enum { SMALL_EEPROM = 0x0080, LARGE_EEPROM = 0x00C0, CLOCK = 0x0010, BLOCK = 8 };
enum { CLOCK_CONTROL = 0, CLOCK_TIME = 2, CONTROL_STOP = 0x04, STATUS_STOPPED = 0x80 };

static unsigned identify(uint16_t type, uint8_t status, uint8_t *answer) {
    store_be16(answer, type);
    answer[2] = status;
    return 3;
}

static uint8_t clock_status(const N64Clock *clock) {
    return clock->control[1] & CONTROL_STOP ? STATUS_STOPPED : 0;
}

static void read_time(const N64 *n64, uint8_t *block) {
    enum { HOURS = 2, ALL_DAY = 0x80 };
    time_t now = n64->state.clock.started + (time_t)(n64_now(n64) / N64_TICKS_PER_SECOND);
    struct tm date = {0};
    gmtime_r(&now, &date);
    int fields[BLOCK] = {date.tm_sec,  date.tm_min,     date.tm_hour,       date.tm_mday,
                         date.tm_wday, date.tm_mon + 1, date.tm_year % 100, date.tm_year / 100};
    for (unsigned i = 0; i < BLOCK; i++)
        block[i] = fields[i] / 10 << 4 | fields[i] % 10;
    block[HOURS] |= ALL_DAY;
}

/* The small chip would wrap its addresses. This one keeps all that it is given, so that a save is
 * whole even where its size was guessed wrongly. The clock keeps the console's time, whatever it is
 * set to. */
unsigned n64_cartridge_answer(N64 *n64, const uint8_t *request, uint8_t *answer) {
    N64Clock *clock = &n64->state.clock;
    uint32_t block = request[1];
    switch (request[0]) {
    case N64_JOYBUS_INFO:
    case N64_JOYBUS_RESET:
        return identify(n64->state.large_eeprom ? LARGE_EEPROM : SMALL_EEPROM, 0, answer);
    case READ_EEPROM:
        memcpy(answer, n64->saves[N64_EEPROM].data + block * BLOCK, BLOCK);
        return BLOCK;
    case WRITE_EEPROM:
        n64_save_write(n64, N64_EEPROM, block * BLOCK, request + 2, BLOCK);
        answer[0] = 0;
        return 1;
    case CLOCK_INFO: return identify(CLOCK, clock_status(clock), answer);
    case READ_CLOCK:
        memset(answer, 0, BLOCK);
        if (block == CLOCK_CONTROL)
            memcpy(answer, clock->control, sizeof clock->control);
        else if (block == CLOCK_TIME)
            read_time(n64, answer);
        answer[BLOCK] = clock_status(clock);
        return BLOCK + 1;
    case WRITE_CLOCK:
        if (block == CLOCK_CONTROL)
            memcpy(clock->control, request + 2, sizeof clock->control);
        answer[0] = clock_status(clock);
        return 1;
    default: return 0;
    }
}
