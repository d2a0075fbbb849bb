/* The colour combiner's settings as terms, so that settings which come to the same share a shader.
 */
#include "console/n64/rdp/recorder.h"

enum { A, B, C, D, COLOR = 0, ALPHA };

#define SHARED_TERMS TERM_TEXEL0, TERM_TEXEL1, TERM_PRIMITIVE, TERM_SHADE, TERM_ENVIRONMENT

/* What each number selects, by channel and operand. Any other is zero. */
static const uint8_t choices[2][4][32] = {
    {{TERM_COMBINED, SHARED_TERMS, TERM_ONE, TERM_NOISE},
     {TERM_COMBINED, SHARED_TERMS, TERM_CENTER, TERM_K4},
     {TERM_COMBINED, SHARED_TERMS, TERM_SCALE, TERM_ALPHA + TERM_COMBINED, TERM_ALPHA + TERM_TEXEL0,
      TERM_ALPHA + TERM_TEXEL1, TERM_ALPHA + TERM_PRIMITIVE, TERM_ALPHA + TERM_SHADE,
      TERM_ALPHA + TERM_ENVIRONMENT, TERM_LEVEL_PART, TERM_PRIMITIVE_PART, TERM_K5},
     {TERM_COMBINED, SHARED_TERMS, TERM_ONE}},
    {{TERM_COMBINED, SHARED_TERMS, TERM_ONE},
     {TERM_COMBINED, SHARED_TERMS, TERM_ONE},
     {TERM_LEVEL_PART, SHARED_TERMS, TERM_PRIMITIVE_PART},
     {TERM_COMBINED, SHARED_TERMS, TERM_ONE}},
};

/* Where RDP_COMBINE has those numbers, by cycle, channel and operand. */
static const uint16_t fields[2][2][4] = {
    {{FIELD(52, 4), FIELD(28, 4), FIELD(47, 5), FIELD(15, 3)},
     {FIELD(44, 3), FIELD(12, 3), FIELD(41, 3), FIELD(9, 3)}},
    {{FIELD(37, 4), FIELD(24, 4), FIELD(32, 5), FIELD(6, 3)},
     {FIELD(21, 3), FIELD(3, 3), FIELD(18, 3), FIELD(0, 3)}},
};

/* In the last cycle the texels have moved along: with two cycles, TEXEL0 is the second tile's. The
 * one after the last belongs to the next pixel, for which this pixel's first stands in. */
static unsigned in_last_cycle(unsigned term, bool two_cycles) {
    unsigned source = term % TERM_ALPHA, channel = term - source;
    if (source == TERM_TEXEL1)
        return channel + TERM_TEXEL0;
    return source == TERM_TEXEL0 && two_cycles ? channel + TERM_TEXEL1 : term;
}

static uint32_t pack_terms(const Rdp *rdp, unsigned cycle, unsigned channel, unsigned *used) {
    bool two_cycles = rdp_mode(rdp, OTHER_CYCLES) == CYCLES_TWO;
    unsigned terms[4];
    for (unsigned i = A; i <= D; i++) {
        uint32_t number = rdp_field(rdp->registers.set[RDP_COMBINE], fields[cycle][channel][i]);
        terms[i] = choices[channel][i][number];
        terms[i] = cycle ? in_last_cycle(terms[i], two_cycles) : terms[i];
    }
    /* A key compares the product's two sides, and lets A through. */
    if ((terms[C] == TERM_ZERO || terms[A] == terms[B]) && !rdp_mode(rdp, OTHER_KEY))
        terms[A] = terms[B] = terms[C] = TERM_ZERO;
    uint32_t word = 0;
    for (unsigned i = A; i <= D; i++) {
        word |= terms[i] << 8 * i;
        *used |= 1U << terms[i] % TERM_ALPHA;
    }
    return word;
}

unsigned rdp_key_combiner(const Rdp *rdp, RdpKey *key) {
    unsigned cycles = rdp_mode(rdp, OTHER_CYCLES), used[2] = {0};
    /* One cycle runs the second's settings. */
    unsigned first = cycles == CYCLES_TWO ? 0 : 1;
    for (unsigned cycle = first; cycles <= CYCLES_TWO && cycle < 2; cycle++)
        for (unsigned channel = COLOR; channel <= ALPHA; channel++)
            key->terms[cycle][channel] = pack_terms(rdp, cycle, channel, &used[cycle]);
    unsigned all = used[0] | used[1] | (cycles == CYCLES_COPY) << TERM_TEXEL0;
    unsigned texels = all >> TERM_TEXEL1 & 1 ? 2 : all >> TERM_TEXEL0 & 1;
    key->traits = field_set(key->traits, TRAIT_TEXELS, texels);
    key->traits = field_set(key->traits, TRAIT_FEEDBACK, used[first] >> TERM_COMBINED & 1);
    return all;
}
