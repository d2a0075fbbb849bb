/* Our own boot ROM and coefficients, in place of the console's. */
#include "cpu/dsp/assemble.h"
#include "cpu/dsp/internal.h"

#include <assert.h>
#include <math.h>

extern const char dsp_rom_source[];

/* Microcode resamples with four taps, oldest sample first, that the position between the middle two
 * chooses. There are three filters, with these shares of the source's band. */
enum { PHASES = 128, TAPS = 4, UNITY = INT16_MAX };
static const double bandwidths[] = {0.5, 0.75, 1};

/* A sinc under a cosine window that reaches half a sample beyond the taps. */
static double kernel(double distance, double bandwidth) {
    double angle = M_PI * distance * bandwidth, window = cos(M_PI * distance / (TAPS + 1));
    return (angle == 0 ? 1 : sin(angle) / angle) * window * window;
}

static void make_phase(uint16_t taps[TAPS], double position, double bandwidth) {
    double sum = 0, peak = 0;
    for (int i = 0; i < TAPS; i++) {
        sum += kernel(i - 1 - position, bandwidth);
        peak = fmax(peak, kernel(i - 1 - position, bandwidth));
    }
    /* The gain is one, or just under where a tap would not fit. */
    for (int i = 0; i < TAPS; i++)
        taps[i] = lround(UNITY * kernel(i - 1 - position, bandwidth) / fmax(sum, peak));
}

void dsp_rom_install(DspCore *core) {
    for (unsigned i = 0; i < DSP_RAM_WORDS; i++)
        core->code[dsp_code_index(DSP_ROM + i)] = dsp_row_bits(&dsp_rows[DSP_OP_halt], "1");
    Error error;
    bool assembled = dsp_assemble(dsp_rom_source, core->code, &error);
    assert(assembled);

    uint16_t *table = core->data + DSP_COEFFICIENTS;
    for (unsigned i = 0; i < COUNT_OF(bandwidths) * PHASES; i++)
        make_phase(table + i * TAPS, (double)(i % PHASES) / PHASES, bandwidths[i / PHASES]);
    for (unsigned i = 0; i < DSP_COEFFICIENT_WORDS; i++)
        table[DSP_COEFFICIENT_WORDS + i] = table[i];
}
