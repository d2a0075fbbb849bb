#include "recomp/foundry.h"

#include "recomp/cache.h"
#include "recomp/learned.h"

#include <dlfcn.h>
#include <xxhash.h>

struct Foundry {
    RecompOptions options;
    const char *symbol;
    ARRAY(void *) handles;
    Compiler *compiler; /* While a unit is being built, */
    FoundryOrder order; /* for this. */
    bool broken;
};

typedef struct Delivery {
    Foundry *foundry;
    FoundryOrder order;
} Delivery;

Foundry *foundry_create(const RecompOptions *options, const char *symbol) {
    Foundry *foundry = alloc_zeroed(1, sizeof *foundry);
    foundry->options = *options;
    foundry->symbol = symbol;
    return foundry;
}

void foundry_destroy(Foundry *foundry) {
    if (foundry->compiler)
        compiler_destroy(foundry->compiler);
    array_each(handle, &foundry->handles) dlclose(*handle);
    free(foundry->handles.items);
    free(foundry);
}

static bool deliver(void *context, const char *path, Error *error) {
    const Delivery *delivery = context;
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    void *symbol = handle ? dlsym(handle, delivery->foundry->symbol) : NULL;
    if (symbol) {
        array_push(&delivery->foundry->handles, handle);
        delivery->order.sink(delivery->order.context, symbol);
        return true;
    }
    error_format(error, ERROR_SYSTEM, "%s", dlerror());
    if (handle)
        dlclose(handle);
    return false;
}

void foundry_search(Foundry *foundry, FoundryOrder order) {
    char *folder = cache_folder(order.key, compiler_flags(), false);
    if (foundry->options.image.size)
        learned_note_use(cache_key(foundry->options.image), cache_key(order.key));
    if (foundry->options.package)
        cache_load_package(foundry->options.package->learned, order.key, deliver,
                           &(Delivery){foundry, order});
    else if (!foundry->options.keep_c)
        cache_load_units(folder, deliver, &(Delivery){foundry, order});
    free(folder);
}

bool foundry_is_free(const Foundry *foundry) {
    return !foundry->compiler && !foundry->broken;
}

void foundry_build(Foundry *foundry, FoundryOrder order, char *text, size_t size) {
    char *folder = cache_folder(order.key, compiler_flags(), false);
    char *learned = learned_folder(NULL, cache_key(order.key));
    const RecompOptions *options = &foundry->options;
    foundry->compiler =
        compiler_create((CompilerOptions){.folder = options->package ? NULL : folder,
                                          .learned = learned,
                                          .keep_c = options->keep_c,
                                          .idle = options->mode == RECOMP_BACKGROUND});
    free(learned);
    compiler_submit(foundry->compiler,
                    (CompilerJob){.text = text, .size = size, .optimises = true});
    foundry->order = order;
    free(folder);
}

void foundry_collect(Foundry *foundry) {
    if (!foundry->compiler)
        return;
    const RecompOptions *options = &foundry->options;
    bool waits = options->mode != RECOMP_BACKGROUND;
    CompilerJob job;
    while (!compiler_collect(foundry->compiler, waits, &job))
        if (!waits || (options->interrupted && *options->interrupted))
            return;
    foundry->broken =
        !options->package &&
        (!job.unit || !deliver(&(Delivery){foundry, foundry->order}, job.unit, &job.error));
    if (foundry->broken)
        compiler_report_slowness(&job.error);
    free(job.text);
    free(job.unit);
    compiler_destroy(foundry->compiler);
    foundry->compiler = NULL;
}

bool foundry_withholds(const Foundry *foundry, uint64_t executed) {
    return foundry->options.mode == RECOMP_MIXED &&
           XXH3_64bits_withSeed(&executed, sizeof executed, foundry->options.seed) & 1;
}
