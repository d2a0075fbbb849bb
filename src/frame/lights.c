/* Finds the lights that a game places by its camera, not in its world. */
#include "base/map.h"
#include "frame/shot.h"

#include <xxhash.h>

static bool stands_still(mat4s motion) {
    return glms_vec4_norm2(motion.col[3]) < 1 + 1e-6F && motion.m00 + motion.m11 > 2 - 1e-6F;
}

static void add_light(FrameShot *shot, const Map *earlier, uint32_t piece, uint32_t offset) {
    vec3s light[2];
    memcpy(light, shot->pieces.items[piece].frame->parameters.items + offset, sizeof light);
    uint64_t hash = XXH3_64bits(light, sizeof light);
    const FrameShotLight *same = map_get(earlier, hash);
    /* While the camera rests, nothing shows the difference. */
    bool follows = glms_vec3_eq(light[0], 0) ||
                   (same && (same->follows || (!stands_still(shot->motion) && !shot->cut &&
                                               shot->witnesses >= FRAME_WITNESSED)));
    array_push(&shot->lights, (FrameShotLight){hash, piece, offset, follows});
}

void frame_shot_find_lights(FrameShot *shot, const FrameShot *before) {
    Map earlier = {0}, seen = {0};
    for (size_t i = 0; before && i < before->lights.count; i++)
        map_put(&earlier, before->lights.items[i].hash, &before->lights.items[i]);
    array_each(entry, &shot->draws) {
        const FrameRigging *rigging = &entry->draw->rigging;
        for (unsigned i = 0; rigging->lights >> i && frame_kind_is_solid(entry->kind); i++) {
            uint32_t offset = entry->draw->material.blocks[rigging->light_block] +
                              rigging->light_offset + i * rigging->light_stride;
            uint64_t place = (uint64_t)entry->piece << 32 | offset;
            if (!(rigging->lights >> i & 1) || map_get(&seen, place))
                continue;
            map_put(&seen, place, entry);
            add_light(shot, &earlier, entry->piece, offset);
        }
    }
    map_clear(&earlier, NULL);
    map_clear(&seen, NULL);
}
