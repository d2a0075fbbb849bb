#include "standalone/package.h"

#include "base/file.h"
#include "recomp/cache.h"

#include <inttypes.h>
#include <jansson.h>
#include <sys/auxv.h>
#include <unistd.h>
#include <xxhash.h>

extern const char recomp_makers[], patch_header[];

#ifdef __x86_64__
#define ARCHITECTURE "x86_64"

static bool has_extras(void) {
    return __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512bw");
}
#else
#define ARCHITECTURE "aarch64"

/* What a compiler may use of a Cortex-X4 in such code. */
static bool has_extras(void) {
    unsigned long first = HWCAP_ATOMICS | HWCAP_ASIMDHP | HWCAP_FCMA | HWCAP_JSCVT | HWCAP_FLAGM;
    unsigned long second = HWCAP2_FRINT | HWCAP2_I8MM;
    return (getauxval(AT_HWCAP) & first) == first && (getauxval(AT_HWCAP2) & second) == second;
}
#endif

/* The Steam Frame's Snapdragon has its cores' SVE switched off. */
static const Target targets[] = {
    {"linux-x86-64", "x86-64-v3", "x86_64", "-fcf-protection=none -march=x86-64-v3", NULL},
    {"linux-x86-64-v4", "x86-64-v4", "x86_64",
     "-fcf-protection=none -march=x86-64-v4 -mprefer-vector-width=128", has_extras},
    {"linux-arm64", "armv8-a", "aarch64", "-march=armv8-a", NULL},
    {"steam-frame", "cortex-x4", "aarch64", "-mcpu=cortex-x4+nosve", has_extras},
};

bool target_is_foreign(const Target *target) {
    return strcmp(target->architecture, ARCHITECTURE) != 0;
}

/* Float code gains up to a half from AVX-512's registers, which `ferry play` uses. */
const Target *target_better(const Target *target) {
    return target == &targets[0] ? &targets[1] : NULL;
}

const char *target_name(size_t index) {
    return index < COUNT_OF(targets) ? targets[index].name : NULL;
}

const Target *target_find(const char *name, Error *error) {
    for (const Target *target = targets; target < targets + COUNT_OF(targets); target++)
        if (name ? !strcmp(name, target->name) : !target_is_foreign(target))
            return target;
    error_format(error, ERROR_USAGE, "--target is %s, %s, %s or %s, not '%s'", targets[0].name,
                 targets[1].name, targets[2].name, targets[3].name, name ? name : "");
    return NULL;
}

/* Of all that native code and patches expect of their runtime. */
static char *name_runtime(void) {
    return alloc_printf("ferry " FERRY_VERSION " (%016" PRIx64 ")",
                        XXH3_64bits_withSeed(patch_header, strlen(patch_header), cache_maker()));
}

bool package_suits_runtime(Bytes program) {
    const char *parts[] = {recomp_makers, patch_header, "ferry " FERRY_VERSION};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (!memmem(program.data, program.size, parts[i], strlen(parts[i])))
            return false;
    return true;
}

char *package_label(const Target *target) {
    char *runtime = name_runtime();
    char *text = alloc_printf("{\"runtime\": \"%s\", \"target\": \"%s\", \"cpu\": \"%s\"}\n",
                              runtime, target->name, target->cpu);
    free(runtime);
    return text;
}

bool package_recognise(const char *folder) {
    return file_is_in(folder, PACKAGE_LABEL);
}

char *package_own_folder(void) {
    char *path = realpath("/proc/self/exe", NULL);
    char *slash = path ? strrchr(path, '/') : NULL;
    if (slash && !strcmp(slash + 1, PACKAGE_RUNTIME)) {
        *slash = 0;
        return path;
    }
    free(path);
    return NULL;
}

static bool check_label(const char *folder, const char *runtime, const char *name, Error *error) {
    char *own = name_runtime();
    const Target *target = target_find(name, error);
    bool same = !strcmp(runtime, own);
    if (!same)
        error_format(error, ERROR_FOREIGN, "%s was built for %s, and this is %s; build it again",
                     folder, runtime, own);
    free(own);
    if (same && (!target || target_is_foreign(target) || (target->is_here && !target->is_here())))
        return error_set(error, ERROR_FOREIGN,
                         "%s was built for %s (%s), which this " ARCHITECTURE
                         " CPU is not; build it with another --target",
                         folder, name, target ? target->cpu : "unknown");
    return same;
}

static char *choose_learned(const char *folder) {
    char *better = alloc_printf("%s/" PACKAGE_BETTER, folder);
    if (has_extras() && !access(better, F_OK))
        return better;
    free(better);
    return alloc_printf("%s/" PACKAGE_LEARNED, folder);
}

bool package_open(Package *package, const char *folder, Error *error) {
    *package = (Package){alloc_printf("%s/" PACKAGE_PORT, folder),
                         alloc_printf("%s/" PACKAGE_PATCHES, folder),
                         alloc_printf("%s/" PACKAGE_SHADERS, folder),
                         alloc_printf("%s/" PACKAGE_PROFILE, folder),
                         {alloc_printf("%s/" PACKAGE_CODE, folder), choose_learned(folder)}};
    char *path = alloc_printf("%s/" PACKAGE_LABEL, folder);
    json_t *label = json_load_file(path, 0, NULL);
    const char *runtime, *target;
    bool done = !json_unpack(label, "{ssss}", "runtime", &runtime, "target", &target)
                    ? check_label(folder, runtime, target, error)
                    : error_set(error, ERROR_DAMAGED,
                                "%s is missing or damaged; copy the whole folder again", path);
    json_decref(label);
    free(path);
    return done;
}

void package_close(Package *package) {
    free(package->port);
    free(package->code.found);
    free(package->code.learned);
    free(package->patches);
    free(package->shaders);
    free(package->profile);
}
