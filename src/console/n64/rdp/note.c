/* A draw's state in the RDP's own terms, for captures. */
#include "console/n64/rdp/recorder.h"

#include <inttypes.h>

static void print_term(FILE *file, uint32_t word, unsigned operand, const char *after) {
    static const char *const names[TERMS] = {
        "0",         "1",     "COMBINED",    "TEXEL0",       "TEXEL1",
        "PRIMITIVE", "SHADE", "ENVIRONMENT", "NOISE",        "CENTER",
        "SCALE",     "K4",    "K5",          "LOD_FRACTION", "PRIM_LOD_FRAC"};
    unsigned term = field_get(word >> 8 * operand, TERM);
    fprintf(file, "%s%s%s", names[term % TERM_ALPHA], term >= TERM_ALPHA ? "_ALPHA" : "", after);
}

static void print_combiner(FILE *file, const RdpKey *key, unsigned cycle, unsigned shown) {
    static const char *const signs[] = {" - ", ") * ", " + ", "\n"};
    for (unsigned channel = 0; channel < 2; channel++) {
        fprintf(file, "%s %u: (", channel ? "alpha" : "colour", shown);
        for (unsigned operand = 0; operand < COUNT_OF(signs); operand++)
            print_term(file, key->terms[cycle][channel], operand, signs[operand]);
    }
}

uint32_t rdp_note(Rdp *rdp, const RdpPrimitive *primitive, const RdpKey *key) {
    static const char *const cycle_names[] = {"one", "two", "copy", "fill"};
    const uint64_t *set = rdp->registers.set;
    unsigned cycles = rdp_mode(rdp, OTHER_CYCLES);
    char text[1024] = {0};
    FILE *file = fmemopen(text, sizeof text - 1, "w");
    if (!file)
        abort();
    fprintf(file, "colour image: %06X\ncycles: %s\nother modes: %014" PRIX64 "\n",
            rdp_field(set[RDP_COLOR_IMAGE], PICTURE_ADDRESS), cycle_names[cycles],
            set[RDP_MODES] & ~rdp_put(FIELD(56, 8), UINT8_MAX));
    if (cycles == CYCLES_TWO)
        print_combiner(file, key, 0, 0);
    if (cycles <= CYCLES_TWO)
        print_combiner(file, key, 1, cycles == CYCLES_TWO);
    if (field_get(key->traits, TRAIT_TEXELS))
        fprintf(file, "tile: %u\n", primitive->tile);
    if (primitive->shape == RDP_MODEL)
        fprintf(file, "matrix stack depth: %u\n", primitive->stack_depth);
    fclose(file);
    return frame_add_note(rdp->recorder->frames.frame, text);
}
