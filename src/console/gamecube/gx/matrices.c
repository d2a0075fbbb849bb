/* Vertices do not name rows of the transform unit's memory, but slots in a block that many batches
 * share. A matrix gets a slot when a draw first uses it, so loading one does not end a batch. */
#include "console/gamecube/gx/recorder.h"

#include <string.h>

enum { ROWS = 64, NORMAL_ROWS = 32, INDICES_A_WORD = 5 };

/* As shaders/transform.vert reads it. */
typedef struct Slot {
    uint32_t rows[3][4], normal_rows[3][4];
} Slot;

enum { SLOTS = FRAME_BLOCK_SIZE / sizeof(Slot) };
_Static_assert(SLOTS >= 2 * ROWS && SLOTS <= UINT8_MAX, "Any draw fits, and a byte names a slot");

/* A bit for each matrix that holds one of these rows. */
static uint64_t matrices_over(uint64_t rows) {
    return rows | (rows >> 1 | rows << (ROWS - 1)) | (rows >> 2 | rows << (ROWS - 2));
}

static void forget_loaded(Gx *gx) {
    uint64_t *placed = gx->recorder->matrices.placed, normals = gx->loaded_normal_rows;
    placed[GX_FOR_POSITIONS] &= ~matrices_over(gx->loaded_rows | normals | normals << NORMAL_ROWS);
    placed[GX_FOR_COORDS] &= ~matrices_over(gx->loaded_rows);
    gx->loaded_rows = gx->loaded_normal_rows = 0;
}

/* Index 0 is the position's, and each coordinate's follows. */
static unsigned use_of(unsigned index) {
    return index ? GX_FOR_COORDS : GX_FOR_POSITIONS;
}

static unsigned current_row(const Gx *gx, unsigned index) {
    return field_get(gx->registers.xf[XF_MATRIX_INDEX + index / INDICES_A_WORD],
                     gx_nth(MATRIX_INDEX, index % INDICES_A_WORD));
}

static void start_block(GxRecorder *recorder) {
    GxMatrices *matrices = &recorder->matrices;
    matrices->placed[GX_FOR_POSITIONS] = matrices->placed[GX_FOR_COORDS] = 0;
    matrices->free = SLOTS;
    recorder->draw.material.blocks[BLOCK_MATRICES] =
        frame_record_open_block(&recorder->frames, SLOTS * sizeof(Slot));
}

static uint32_t slot_offset(const GxRecorder *recorder, unsigned use, unsigned first) {
    return recorder->draw.material.blocks[BLOCK_MATRICES] +
           recorder->matrices.slots[use][first] * sizeof(Slot);
}

static void place(Gx *gx, unsigned use, unsigned first) {
    GxRecorder *recorder = gx->recorder;
    GxMatrices *matrices = &recorder->matrices;
    const uint32_t *xf = gx->registers.xf;
    matrices->placed[use] |= 1ULL << first;
    matrices->told &= ~((uint64_t)(use == GX_FOR_POSITIONS) << first);
    matrices->slots[use][first] = SLOTS - matrices->free--;
    Slot *slot =
        (Slot *)(recorder->frames.frame->parameters.items + slot_offset(recorder, use, first));
    for (unsigned i = 0; i < 3; i++) {
        memcpy(slot->rows[i], xf + XF_MATRICES + (first + i) % ROWS * 4, sizeof slot->rows[i]);
        if (use == GX_FOR_POSITIONS)
            memcpy(slot->normal_rows[i], xf + XF_NORMAL_MATRICES + (first + i) % NORMAL_ROWS * 3,
                   3 * sizeof *xf);
    }
}

/* Tells the frame which matrices the batch uses, for interpolation. A part of a model is known by
 * where its list lies and, if its vertices choose their matrices, by the row. */
static void tell(GxRecorder *recorder, uint64_t rows, bool by_row) {
    GxMatrices *matrices = &recorder->matrices;
    size_t batch = recorder->frames.frame->draws.count;
    if (batch != matrices->told_batch || recorder->list_place != matrices->told_place)
        matrices->told = 0;
    for (uint64_t left = rows & ~matrices->told; left; left &= left - 1) {
        unsigned first = __builtin_ctzll(left);
        frame_record_matrix(&recorder->frames, slot_offset(recorder, GX_FOR_POSITIONS, first),
                            recorder->list_place * ROWS + (by_row ? first : 0));
    }
    matrices->told |= rows;
    matrices->told_batch = batch;
    matrices->told_place = recorder->list_place;
}

void gx_matrices_prepare(Gx *gx) {
    if (gx->changed & GX_CHANGED_MATRICES)
        start_block(gx->recorder);
}

void gx_matrices_place(Gx *gx, const GxVertexLoader *loader, const uint8_t *in, uint32_t count) {
    GxRecorder *recorder = gx->recorder;
    GxMatrices *matrices = &recorder->matrices;
    forget_loaded(gx);
    uint64_t wanted[GX_MATRIX_USES] = {0};
    for (unsigned index = 0; index < loader->matrix_count; index++) {
        uint64_t rows = 0;
        if (loader->given_matrices >> index & 1) {
            for (uint32_t i = 0; i < count; i++)
                rows |= 1ULL << in[i * loader->in_stride] % ROWS;
            in++;
        } else {
            rows = 1ULL << current_row(gx, index);
        }
        wanted[use_of(index)] |= rows;
    }
    unsigned missing = 0;
    for (unsigned use = 0; use < GX_MATRIX_USES; use++)
        missing += __builtin_popcountll(wanted[use] & ~matrices->placed[use]);
    if (missing > matrices->free) {
        gx_may_record(gx, FRAME_BLOCK_SIZE);
        start_block(recorder);
        frame_record_draw(&recorder->frames, recorder->color, recorder->depth, &recorder->draw);
    }
    for (unsigned use = 0; missing && use < GX_MATRIX_USES; use++)
        for (uint64_t rows; (rows = wanted[use] & ~matrices->placed[use]);)
            place(gx, use, __builtin_ctzll(rows));
    tell(recorder, wanted[GX_FOR_POSITIONS], loader->given_matrices & 1);
}

void gx_matrices_name(const Gx *gx, const GxVertexLoader *loader, const uint8_t *in, uint8_t *out,
                      uint32_t count) {
    const GxMatrices *matrices = &gx->recorder->matrices;
    const size_t in_stride = loader->in_stride, stride = loader->layout.stride;
    uint8_t names[12] = {0};
    for (unsigned index = 0; index < loader->matrix_count; index++)
        names[index] = matrices->slots[use_of(index)][current_row(gx, index)];
    for (unsigned first = 0; first < loader->matrix_count; first += 4)
        for (uint32_t i = 0; i < count; i++)
            memcpy(out + i * stride + first, names + first, 4);
    for (unsigned index = 0; index < loader->matrix_count; index++) {
        if (!(loader->given_matrices >> index & 1))
            continue;
        const uint8_t *slots = matrices->slots[use_of(index)];
        for (uint32_t i = 0; i < count; i++)
            out[i * stride + index] = slots[in[i * in_stride] % ROWS];
        in++;
    }
}
