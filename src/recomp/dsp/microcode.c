#include "recomp/dsp/microcode.h"

#include "base/log.h"
#include "base/map.h"
#include "recomp/cache.h"
#include "recomp/compiler.h"
#include "recomp/dsp/emit.h"

#include <dlfcn.h>
#include <xxhash.h>

/* Interpreted instructions. */
enum { WARM = 10000, HOT = 2000000 };
enum { MOST_MICROCODES = 256 }; /* A game has a few. Any beyond these are interpreted. */

typedef enum Stage { UNSEEN, NOT_CACHED, SETTLED } Stage;

typedef struct Microcode {
    Stage stage;
    uint64_t interpreted;
    void *handle;
    DspNative *native;
} Microcode;

struct Microcodes {
    DspChip *chip;
    RecompOptions options;
    Map by_hash;
    Microcode *current, *building;
    uint64_t code_version, interpreted; /* The chip's, at the last look. */
    Compiler *compiler;                 /* While one is being built. */
    bool broken;
};

static bool load(void *context, const char *path, Error *error) {
    Microcode *microcode = context;
    if (microcode->native)
        return true;
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    microcode->native = handle ? (DspNative *)dlsym(handle, DSP_NATIVE_SYMBOL) : NULL;
    if (microcode->native) {
        microcode->handle = handle;
        return true;
    }
    error_format(error, ERROR_SYSTEM, "%s", dlerror());
    if (handle)
        dlclose(handle);
    return false;
}

static char *folder_for(const DspChip *chip) {
    Bytes code = {(const uint8_t *)chip->core.code, sizeof chip->core.code};
    return cache_folder(code, compiler_flags(), false);
}

static void look_in_cache(Microcodes *microcodes, Microcode *microcode) {
    char *folder = folder_for(microcodes->chip);
    if (!microcodes->options.keep_c)
        cache_load_units(folder, load, microcode);
    microcode->stage = microcode->native ? SETTLED : NOT_CACHED;
    free(folder);
}

static void build(Microcodes *microcodes, Microcode *microcode) {
    char *folder = folder_for(microcodes->chip);
    CompilerJob job = {.optimises = true};
    job.text = microcode_emit(microcodes->chip->decoded, &job.size);
    microcodes->compiler = compiler_create(folder, microcodes->options.keep_c,
                                           microcodes->options.mode == RECOMP_BACKGROUND);
    compiler_submit(microcodes->compiler, job);
    microcodes->building = microcode;
    microcode->stage = SETTLED;
    free(folder);
}

static void collect(Microcodes *microcodes) {
    const RecompOptions *options = &microcodes->options;
    bool waits = options->mode != RECOMP_BACKGROUND;
    CompilerJob job;
    while (!compiler_collect(microcodes->compiler, waits, &job))
        if (!waits || (options->interrupted && *options->interrupted))
            return;
    microcodes->broken = !job.unit || !load(microcodes->building, job.unit, &job.error);
    if (microcodes->broken)
        compiler_report_slowness(&job.error);
    free(job.text);
    free(job.unit);
    compiler_destroy(microcodes->compiler);
    microcodes->compiler = NULL;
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
    if (microcode->stage == UNSEEN && microcode->interpreted >= WARM)
        look_in_cache(microcodes, microcode);
    if (microcode->stage == NOT_CACHED && microcode->interpreted >= HOT && !microcodes->compiler &&
        !microcodes->broken)
        build(microcodes, microcode);
    if (microcodes->compiler)
        collect(microcodes);
    bool hidden = microcodes->options.mode == RECOMP_MIXED &&
                  XXH3_64bits_withSeed(&chip->executed, 8, microcodes->options.seed) & 1;
    return hidden ? NULL : microcode->native;
}

Microcodes *microcodes_create(DspChip *chip, const RecompOptions *options) {
    Microcodes *microcodes = alloc_zeroed(1, sizeof *microcodes);
    microcodes->chip = chip;
    microcodes->options = *options;
    chip->supplier = supply;
    chip->supplier_context = microcodes;
    return microcodes;
}

static void release(void *value) {
    Microcode *microcode = value;
    if (microcode->handle)
        dlclose(microcode->handle);
    free(microcode);
}

void microcodes_destroy(Microcodes *microcodes) {
    microcodes->chip->supplier = NULL;
    if (microcodes->compiler)
        compiler_destroy(microcodes->compiler);
    map_clear(&microcodes->by_hash, release);
    free(microcodes);
}
