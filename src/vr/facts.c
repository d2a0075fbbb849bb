/* Reads and writes the places that a profile names. A game that is loading has null or stale
 * pointers there, which only leave a fact unknown. */
#include "base/bytes.h"
#include "vr/profile.h"

#include <math.h>

typedef struct Guest {
    const VrProfile *profile;
    VrMemory *memory;
    void *context;
} Guest;

uint32_t vr_place_address(const VrPlace *place, VrMemory *memory, void *context) {
    uint32_t address = place->steps[0];
    for (unsigned i = 1; i < place->step_count; i++) {
        const uint8_t *pointer = memory(context, address, sizeof address);
        if (!pointer || !load_be32(pointer))
            return 0;
        address = load_either32(pointer, place->is_little) + place->steps[i];
    }
    return address;
}

uint32_t vr_place_number(const VrPlace *place, const uint8_t *bytes) {
    return bytes_number((Bytes){bytes, place->size}, place->is_little);
}

static uint8_t *locate(const Guest *guest, VrPlaceName name, uint32_t size) {
    const VrPlace *place = &guest->profile->places[name];
    uint32_t address = vr_place_address(place, guest->memory, guest->context);
    return address ? guest->memory(guest->context, address, size) : NULL;
}

static bool read_floats(const Guest *guest, VrPlaceName name, void *floats, uint32_t size) {
    const uint8_t *bytes = locate(guest, name, size);
    bool sound = bytes, zero = true, is_little = guest->profile->places[name].is_little;
    for (uint32_t at = 0; sound && at < size; at += sizeof(float)) {
        float value;
        memcpy(&value, &(uint32_t){load_either32(bytes + at, is_little)}, sizeof value);
        memcpy((uint8_t *)floats + at, &value, sizeof value);
        sound = isfinite(value);
        zero &= value == 0;
    }
    return sound && (!zero || name == VR_PLAYER);
}

static bool read_number(const Guest *guest, VrPlaceName name, uint32_t *number) {
    const VrPlace *place = &guest->profile->places[name];
    const uint8_t *bytes = locate(guest, name, place->size);
    *number = bytes ? vr_place_number(place, bytes) : 0;
    return bytes;
}

static bool lists(const VrModes *modes, uint32_t mode) {
    for (unsigned i = 0; i < modes->count; i++)
        if (modes->modes[i] == mode)
            return true;
    return false;
}

void vr_profile_read(const VrProfile *profile, VrMemory *memory, void *context, FrameFacts *facts) {
    const Guest guest = {profile, memory, context};
    const struct {
        VrPlaceName name;
        uint32_t flag;
        void *floats;
        uint32_t size;
    } vectors[] = {
        {VR_CAMERA, FRAME_HAS_CAMERA, facts->camera, sizeof facts->camera},
        {VR_PLAYER, FRAME_HAS_PLAYER, facts->player, sizeof facts->player},
        {VR_UP, FRAME_HAS_UP, facts->up, sizeof facts->up},
        {VR_FORWARD, FRAME_HAS_FORWARD, facts->forward, sizeof facts->forward},
        {VR_POINTER_DEPTH, FRAME_HAS_POINTER_DEPTH, &facts->pointer_depth, sizeof(float)},
    };
    for (unsigned i = 0; i < COUNT_OF(vectors); i++)
        if (read_floats(&guest, vectors[i].name, vectors[i].floats, vectors[i].size))
            facts->flags |= vectors[i].flag;
    uint32_t number;
    if (read_number(&guest, VR_GROUNDED, &number) && !number)
        facts->flags |= FRAME_AIRBORNE;
    if (read_number(&guest, VR_CHOICE, &number) && number)
        facts->flags |= FRAME_CHOICE;
    if (read_number(&guest, VR_SCENE, &number))
        facts->scene = number;
    if (read_number(&guest, VR_MODE, &number))
        facts->flags |= (lists(&profile->screen_modes, number) ? FRAME_WANTS_SCREEN : 0) |
                        (lists(&profile->cutscene_modes, number) ? FRAME_CUTSCENE : 0);
}

/* A word that says whether there is a ray, and then its six floats. */
static void write_ray(const Guest *guest, VrPlaceName name, bool given, const float ray[6]) {
    uint32_t words[7] = {given};
    uint8_t *bytes = locate(guest, name, sizeof words);
    if (given)
        memcpy(words + 1, ray, sizeof words - sizeof *words);
    for (size_t i = 0; bytes && i < COUNT_OF(words); i++)
        store_either32(bytes + i * sizeof *words, words[i], guest->profile->places[name].is_little);
}

void vr_profile_give(const VrProfile *profile, VrMemory *memory, void *context,
                     const VrGift *gift) {
    const Guest guest = {profile, memory, context};
    write_ray(&guest, VR_HEAD_VIEW, gift->has_head, gift->head);
    write_ray(&guest, VR_POINTER_RAY, gift->has_ray, gift->ray);
}
