#include "recomp/dsp/microcode.h"

#include "base/map.h"
#include "recomp/dsp/emit.h"
#include "recomp/foundry.h"

#include <xxhash.h>

/* Interpreted instructions. */
enum { WARM = 10000, HOT = 2000000 };
enum { MOST_MICROCODES = 256 }; /* A game has a few. Any beyond these are interpreted. */

typedef enum Stage { UNSEEN, NOT_CACHED, SETTLED } Stage;

typedef struct Microcode {
    Stage stage;
    uint64_t interpreted;
    DspNative *native;
} Microcode;

struct Microcodes {
    DspChip *chip;
    Foundry *foundry;
    Map by_hash;
    Microcode *current;
    uint64_t code_version, interpreted; /* The chip's, at the last look. */
};

static void receive(void *microcode, void *symbol) {
    ((Microcode *)microcode)->native = (DspNative *)symbol;
}

static void advance(Microcodes *microcodes, Microcode *microcode) {
    const DspChip *chip = microcodes->chip;
    FoundryOrder order = {
        {(const uint8_t *)chip->core.code, sizeof chip->core.code}, receive, microcode};
    if (microcode->stage == UNSEEN && microcode->interpreted >= WARM) {
        foundry_search(microcodes->foundry, order);
        microcode->stage = microcode->native ? SETTLED : NOT_CACHED;
    }
    if (microcode->stage == NOT_CACHED && microcode->interpreted >= HOT &&
        foundry_is_free(microcodes->foundry)) {
        size_t size;
        char *text = microcode_emit(chip->decoded, &size);
        foundry_build(microcodes->foundry, order, text, size);
        microcode->stage = SETTLED;
    }
    foundry_collect(microcodes->foundry);
}

static Microcode *identify(Microcodes *microcodes, const DspChip *chip) {
    uint64_t hash = XXH3_64bits(chip->core.code, sizeof chip->core.code);
    Microcode *microcode = map_get(&microcodes->by_hash, hash);
    if (!microcode && microcodes->by_hash.count < MOST_MICROCODES)
        map_put(&microcodes->by_hash, hash, microcode = alloc_zeroed(1, sizeof *microcode));
    return microcode;
}

static DspNative *supply(void *context, const DspChip *chip) {
    Microcodes *microcodes = context;
    if (microcodes->current)
        microcodes->current->interpreted += chip->interpreted - microcodes->interpreted;
    microcodes->interpreted = chip->interpreted;
    if (microcodes->code_version != chip->code_version)
        microcodes->current = identify(microcodes, chip);
    microcodes->code_version = chip->code_version;

    Microcode *microcode = microcodes->current;
    if (!microcode)
        return NULL;
    advance(microcodes, microcode);
    return foundry_withholds(microcodes->foundry, chip->executed) ? NULL : microcode->native;
}

Microcodes *microcodes_create(DspChip *chip, const RecompOptions *options) {
    Microcodes *microcodes = alloc_zeroed(1, sizeof *microcodes);
    microcodes->chip = chip;
    microcodes->foundry = foundry_create(options, DSP_NATIVE_SYMBOL);
    chip->supplier = supply;
    chip->supplier_context = microcodes;
    return microcodes;
}

void microcodes_destroy(Microcodes *microcodes) {
    microcodes->chip->supplier = NULL;
    foundry_destroy(microcodes->foundry);
    map_clear(&microcodes->by_hash, free);
    free(microcodes);
}
