/* A vertex with no normal, tangent or binormal is transformed with the last that the hardware was
 * given. Games emboss whole models with one tangent that way. */
#include "console/gamecube/gx/recorder.h"

#include <string.h>

enum { MOST_SEARCHED = 64 }; /* Batches. */

void gx_normals_follow(GxRecorder *recorder) {
    const Frame *frame = recorder->frames.frame;
    unsigned known = 0;
    for (size_t back = 1; back <= MIN(frame->draws.count, MOST_SEARCHED); back++) {
        const FrameDraw *draw = &frame->draws.items[frame->draws.count - back];
        const FrameLayout *layout = &draw->material.shader->layout;
        for (; known < 3 && draw->vertex_count && layout->attributes[INPUT_NORMAL + known].format;
             known++)
            memcpy(recorder->last_normals[known],
                   frame->vertices.items + draw->vertex_offset +
                       (size_t)(draw->vertex_count - 1) * layout->stride +
                       layout->attributes[INPUT_NORMAL + known].offset,
                   3 * sizeof(float));
    }
}

/* How many of the three the transform unit uses. */
static unsigned count_wanted(const uint32_t *xf) {
    unsigned wanted = 0;
    for (unsigned i = 0; i < 4; i++)
        wanted |= field_get(xf[XF_CHANNEL + i], CHANNEL_LIT);
    for (unsigned i = 0; i < MIN(field_get(xf[XF_TEXGENS], TEXGENS_COUNT), 8); i++)
        if (field_get(xf[XF_TEXGEN + i], TEXGEN_TYPE) == TEXGEN_EMBOSS)
            return 3;
    return wanted;
}

void gx_normals_prepare(Gx *gx, unsigned given, float normals[3][4]) {
    if (given >= count_wanted(gx->registers.xf))
        return;
    gx_normals_follow(gx->recorder);
    memcpy(normals[given], gx->recorder->last_normals[given], (3 - given) * sizeof *normals);
}
