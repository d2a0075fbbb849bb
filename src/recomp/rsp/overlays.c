#include "recomp/rsp/overlays.h"

#include "base/map.h"
#include "recomp/foundry.h"
#include "recomp/rsp/emit.h"

#include <xxhash.h>

enum { MOST_IMAGES = 4096, MOST_UNITS = 256 }; /* A game has tens of each. */

/* One state of IMEM. */
typedef struct Image {
    const RspUnit *unit; /* The one with the most entries among those that suit it, */
    size_t units_tried;  /* of the first so many. */
    uint64_t interpreted;
    bool arrivals[RSP_WORDS];
    unsigned arrivals_built;
} Image;

struct Overlays {
    RspChip *chip;
    Foundry *foundry;
    uint64_t key;
    ARRAY(const RspUnit *) units;
    Map images; /* By hash. */
    Image *current;
    uint64_t code_version, interpreted; /* The chip's, at the last look. */
};

static void receive(void *context, void *unit) {
    Overlays *overlays = context;
    array_push(&overlays->units, unit);
}

static FoundryOrder order_of(Overlays *overlays) {
    return (FoundryOrder){
        {(const uint8_t *)&overlays->key, sizeof overlays->key}, receive, overlays};
}

static bool suits(const RspUnit *unit, const RspChip *chip) {
    for (unsigned i = 0; i < RSP_WORDS; i++)
        if (unit->marks[i] && unit->words[i] != load_be32(chip->imem + 4 * i))
            return false;
    return true;
}

static unsigned count_entries(const RspUnit *unit) {
    unsigned count = 0;
    for (unsigned i = 0; unit && i < RSP_WORDS; i++)
        count += unit->marks[i] / RSP_ENTRY;
    return count;
}

static void try_new_units(const Overlays *overlays, Image *image) {
    while (image->units_tried < overlays->units.count) {
        const RspUnit *unit = overlays->units.items[image->units_tried++];
        if (suits(unit, overlays->chip) && count_entries(unit) > count_entries(image->unit)) {
            image->unit = unit;
            image->interpreted = 0;
        }
    }
}

static Image *identify(Overlays *overlays) {
    uint64_t hash = XXH3_64bits(overlays->chip->imem, RSP_MEMORY_SIZE);
    Image *image = map_get(&overlays->images, hash);
    if (image)
        return image;
    if (overlays->images.count == MOST_IMAGES)
        map_clear(&overlays->images, free);
    map_put(&overlays->images, hash, image = alloc_zeroed(1, sizeof *image));
    return image;
}

/* A new unit has all the entries of the one that it replaces. */
static void build(Overlays *overlays, Image *image) {
    unsigned arrivals = 0;
    bool lacks_some = false;
    for (unsigned i = 0; i < RSP_WORDS; i++) {
        bool is_entry = image->unit && image->unit->marks[i] & RSP_ENTRY;
        lacks_some |= image->arrivals[i] && !is_entry;
        arrivals += image->arrivals[i] |= is_entry;
    }
    image->interpreted = 0;
    if (!lacks_some || arrivals == image->arrivals_built)
        return;
    image->arrivals_built = arrivals;
    size_t size;
    char *text = rsp_emit(overlays->chip->imem, image->arrivals, &size);
    foundry_build(overlays->foundry, order_of(overlays), text, size);
}

static const RspUnit *supply(void *context, RspChip *chip) {
    Overlays *overlays = context;
    if (overlays->current)
        overlays->current->interpreted += chip->interpreted - overlays->interpreted;
    if (!overlays->current || overlays->code_version != chip->code_version)
        overlays->current = identify(overlays);
    overlays->interpreted = chip->interpreted;
    overlays->code_version = chip->code_version;

    Image *image = overlays->current;
    chip->arrivals = image->arrivals;
    try_new_units(overlays, image);
    if (image->interpreted >= OVERLAYS_HOT && overlays->units.count < MOST_UNITS &&
        foundry_is_free(overlays->foundry))
        build(overlays, image);
    foundry_collect(overlays->foundry);
    try_new_units(overlays, image);
    if (!image->unit || !foundry_withholds(overlays->foundry, chip->executed))
        return image->unit;
    chip->arrivals = NULL; /* Nothing is lacking. */
    return NULL;
}

Overlays *overlays_create(RspChip *chip, const RecompOptions *options) {
    Overlays *overlays = alloc_zeroed(1, sizeof *overlays);
    overlays->chip = chip;
    overlays->foundry = foundry_create(options, RSP_UNIT_SYMBOL);
    overlays->key = XXH3_64bits(options->image.data, options->image.size);
    foundry_search(overlays->foundry, order_of(overlays));
    chip->supplier = supply;
    chip->supplier_context = overlays;
    return overlays;
}

void overlays_destroy(Overlays *overlays) {
    overlays->chip->supplier = NULL;
    overlays->chip->arrivals = NULL;
    foundry_destroy(overlays->foundry);
    map_clear(&overlays->images, free);
    free(overlays->units.items);
    free(overlays);
}
