/* What each RDP command does. Most only set something, and are kept as they came. */
#include "console/n64/rdp/recorder.h"

enum { EDGE_WORDS = 4, SHADE_WORDS = 8, TEXTURE_WORDS = 8, DEPTH_WORDS = 2 };

static bool is_triangle(unsigned opcode) {
    return (opcode & ~(RDP_WITH_DEPTH | RDP_WITH_TEXTURE | RDP_WITH_SHADE)) == RDP_TRIANGLE;
}

unsigned rdp_command_length(uint64_t first) {
    unsigned opcode = rdp_field(first, RDP_OPCODE);
    if (is_triangle(opcode))
        return EDGE_WORDS + (opcode & RDP_WITH_SHADE ? SHADE_WORDS : 0) +
               (opcode & RDP_WITH_TEXTURE ? TEXTURE_WORDS : 0) +
               (opcode & RDP_WITH_DEPTH ? DEPTH_WORDS : 0);
    return opcode == RDP_TEXTURE_RECTANGLE || opcode == RDP_FLIPPED_RECTANGLE ? 2 : 1;
}

static void keep(Rdp *rdp, uint64_t *place, uint64_t word, unsigned changes) {
    if (*place != word)
        rdp->changed |= changes;
    *place = word;
}

static void set(Rdp *rdp, const uint64_t *words) {
    keep(rdp, &rdp->registers.set[rdp_field(*words, RDP_OPCODE)], *words, RDP_CHANGED_STATE);
}

static void set_target(Rdp *rdp, const uint64_t *words) {
    keep(rdp, &rdp->registers.set[rdp_field(*words, RDP_OPCODE)], *words, RDP_CHANGED_TARGET);
}

/* No batch depends on these: vertices carry the fill colour. */
static void set_quietly(Rdp *rdp, const uint64_t *words) {
    rdp->registers.set[rdp_field(*words, RDP_OPCODE)] = *words;
}

static void set_tile(Rdp *rdp, const uint64_t *words) {
    keep(rdp, &rdp->registers.tiles[rdp_field(*words, BOX_TILE)], *words, RDP_CHANGED_TEXELS);
}

static void set_tile_size(Rdp *rdp, const uint64_t *words) {
    keep(rdp, &rdp->registers.tile_sizes[rdp_field(*words, BOX_TILE)], *words, RDP_CHANGED_TEXELS);
}

static void load(Rdp *rdp, const uint64_t *words) {
    set_tile_size(rdp, words);
    if (rdp->recorder)
        rdp_tmem_load(rdp, *words);
}

static void sync_full(Rdp *rdp, const uint64_t *words) {
    (void)words;
    rdp_finish(rdp);
}

static void rectangle(Rdp *rdp, const uint64_t *words) {
    if (!rdp->recorder)
        return;
    unsigned opcode = rdp_field(*words, RDP_OPCODE);
    uint64_t texture = opcode == RDP_FILL_RECTANGLE ? 0 : words[1];
    bool whole = rdp_mode(rdp, OTHER_CYCLES) >= CYCLES_COPY;
    const RdpRectangle shape = {
        .from = {rdp_field(*words, BOX_X1) / 4.0F, rdp_field(*words, BOX_Y1) / 4.0F},
        .to = {rdp_field(*words, BOX_X0) / 4.0F + whole, rdp_field(*words, BOX_Y0) / 4.0F + whole},
        .coords = {rdp_field_signed(texture, RECTANGLE_S) / 32.0F,
                   rdp_field_signed(texture, RECTANGLE_T) / 32.0F},
        /* A copy takes four pixels at a step. */
        .steps = {rdp_field_signed(texture, RECTANGLE_S_STEP) / (whole ? 4096.0F : 1024.0F),
                  rdp_field_signed(texture, RECTANGLE_T_STEP) / 1024.0F},
        .tile = rdp_field(*words, BOX_TILE),
        .flipped = opcode == RDP_FLIPPED_RECTANGLE,
    };
    rdp_record_rectangle(rdp, &shape);
}

static void triangle(Rdp *rdp, const uint64_t *words) {
    if (!rdp->recorder)
        return;
    unsigned opcode = rdp_field(*words, RDP_OPCODE);
    const uint64_t *shade = words + EDGE_WORDS;
    const uint64_t *texture = shade + (opcode & RDP_WITH_SHADE ? SHADE_WORDS : 0);
    const uint64_t *depth = texture + (opcode & RDP_WITH_TEXTURE ? TEXTURE_WORDS : 0);
    rdp_record_triangle(rdp, words, opcode & RDP_WITH_SHADE ? shade : NULL,
                        opcode & RDP_WITH_TEXTURE ? texture : NULL,
                        opcode & RDP_WITH_DEPTH ? depth : NULL);
}

void rdp_command(Rdp *rdp, const uint64_t *words) {
    static void (*const handlers[RDP_OPCODES])(Rdp *, const uint64_t *) = {
        [RDP_TRIANGLE... RDP_TRIANGLE + 7] = triangle,
        [RDP_TEXTURE_RECTANGLE] = rectangle,
        [RDP_FLIPPED_RECTANGLE] = rectangle,
        [RDP_FILL_RECTANGLE] = rectangle,
        [RDP_SYNC_FULL] = sync_full,
        [RDP_KEY_GB... RDP_CONVERT] = set,
        [RDP_PRIMITIVE_DEPTH] = set,
        [RDP_MODES] = set,
        [RDP_FOG_COLOR... RDP_COMBINE] = set,
        [RDP_FILL_COLOR] = set_quietly,
        [RDP_TEXTURE_IMAGE] = set_quietly,
        [RDP_SCISSOR] = set_target,
        [RDP_DEPTH_IMAGE] = set_target,
        [RDP_COLOR_IMAGE] = set_target,
        [RDP_TILE] = set_tile,
        [RDP_TILE_SIZE] = set_tile_size,
        [RDP_LOAD_PALETTE] = load,
        [RDP_LOAD_BLOCK] = load,
        [RDP_LOAD_TILE] = load,
    };
    unsigned opcode = rdp_field(*words, RDP_OPCODE);
    if (handlers[opcode])
        handlers[opcode](rdp, words);
}
