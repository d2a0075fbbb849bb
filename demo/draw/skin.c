/* GX gives a vertex one matrix, so the CPU blends the bones, once for each weight that vertices
 * have. GX then fetches the blends from memory. */
#include "draw/skin.h"

#include "draw/mesh.h"
#include "draw/view.h"

#include <dolphin/os.h>

enum { MOST_SKINS = 16 }; /* In a frame. */

typedef struct Blend {
    Mtx position, rim;
    f32 normal[3][3];
} Blend;

static Blend blends[MOST_SKINS * SKIN_BLENDS] __attribute__((aligned(32)));
static int count;

void skin_begin_frame(void) {
    count = 0;
    GXSetArray(GX_POS_MTX_ARRAY, blends->position, sizeof(Blend));
    GXSetArray(GX_NRM_MTX_ARRAY, blends->normal, sizeof(Blend));
    GXSetArray(GX_TEX_MTX_ARRAY, blends->rim, sizeof(Blend));
}

static void mix_bones(Blend *blend, const Mtx first, const Mtx second, float share) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            blend->position[row][column] = mix(first[row][column], second[row][column], share);
    MTXInvXpose(blend->position, blend->rim);
    for (int i = 0; i < 9; i++)
        blend->normal[i / 3][i % 3] = blend->rim[i / 3][i % 3];
}

void skin_place(const Mtx first, const Mtx second) {
    if (count == COUNT(blends))
        OSPanic(__FILE_NAME__, __LINE__, "Too many skins");
    Mtx bones[2];
    MTXConcat(view.matrix, first, bones[0]);
    MTXConcat(view.matrix, second, bones[1]);
    for (int i = 0; i < SKIN_BLENDS; i++)
        mix_bones(&blends[count + i], bones[0], bones[1], (float)i / (SKIN_BLENDS - 1));
    DCStoreRange(&blends[count], SKIN_BLENDS * sizeof(Blend));
    GXInvalidateVtxCache();
    for (int i = 0; i < SKIN_BLENDS; i++, count++) {
        GXLoadPosMtxIndx(count, GX_PNMTX0 + 3 * i);
        GXLoadNrmMtxIndx3x3(count, GX_PNMTX0 + 3 * i);
        GXLoadTexMtxIndx(count, GX_TEXMTX0 + 3 * i, GX_MTX3x4);
    }
}
