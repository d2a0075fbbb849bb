/* Writes random words to every device but the RDP, and lets the RSP run what it finds. */
#include <n64.h>

enum { SPARE_RAM = 0x400000 }; /* Transfers go above this, so that the program survives. */

static uint32_t random_word(void) {
    static uint32_t state = 1;
    state ^= state << 13;
    state ^= state >> 17;
    return state ^= state << 5;
}

int main(void) {
    static const uint32_t bases[] = {SP_DMEM,    SP_IMEM,    SP_BASE,    SP_PC,     MI_BASE,
                                     VI_BASE,    AI_BASE,    PI_BASE,    SI_BASE,   PIF_RAM,
                                     0xa8000000, 0xa8010000, 0xb3ff0000, 0xa4700000};
    for (;;) {
        uint32_t base = bases[random_word() % (sizeof bases / sizeof *bases)];
        uint32_t value = random_word() >> random_word() % 32;
        if (base == SP_BASE || base == PI_BASE || base == SI_BASE) {
            N64_REGISTERS(base)[base == SP_BASE] = SPARE_RAM + random_word() % (2 * SPARE_RAM);
            value &= 0x3fff;
        }
        N64_REGISTERS(base)[random_word() % 16] = value;
        (void)N64_REGISTERS(base)[random_word() % 16];
    }
}
