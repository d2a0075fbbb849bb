#include "cli/checks.h"

#include "base/alloc.h"
#include "base/cache_home.h"
#include "base/cores.h"
#include "base/file.h"
#include "base/scratch.h"
#include "base/seconds.h"
#include "present/probe.h"
#include "present/settings.h"
#include "recomp/compiler.h"

#include <dirent.h>
#include <dlfcn.h>
#include <sys/statvfs.h>
#include <sys/utsname.h>

enum { COMPILER_SECONDS = 90, CACHE_MIB = 512, SAVES_MIB = 128, SETTINGS_MIB = 1 };

/* One that is too old never gets here: see processor.c. */
static char *check_processor(Error *doubt) {
    (void)doubt;
    struct utsname host = {0};
    uname(&host);
    const char *level = strstr(compiler_flags(), "x86-64-v");
    return alloc_printf("%.9s, with %u cores to use", level ? level : host.machine,
                        cores_available());
}

static bool make_scratch(char **scratch, const char *folder, Error *error) {
    *scratch = NULL;
    return file_make_folder(folder, error) &&
           ((*scratch = scratch_folder(folder)) || error_from_errno(error, folder));
}

static bool run_unit(const char *path, Error *error) {
    void *unit = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    uint32_t (*swap)(uint32_t) = unit ? (uint32_t (*)(uint32_t))dlsym(unit, "swap") : NULL;
    if (!swap)
        return error_set(error, ERROR_SYSTEM, "native code does not load: %s", dlerror());
    return swap(0x01020304) == 0x04030201 ||
           error_set(error, ERROR_SYSTEM, "%s makes wrong code", compiler_command());
}

static bool try_compiler(const char *folder, Error *error) {
    char *text = alloc_printf("#include <stdint.h>\n"
                              "uint32_t swap(uint32_t word) { return __builtin_bswap32(word); }\n");
    CompilerJob job = {text, strlen(text), .optimises = true};
    Compiler *compiler = compiler_create((CompilerOptions){.folder = folder});
    compiler_submit(compiler, job);
    bool ended = false;
    for (double limit = seconds_now() + COMPILER_SECONDS; !ended && seconds_now() < limit;)
        ended = compiler_collect(compiler, true, &job);
    compiler_destroy(compiler);
    if (!ended)
        return error_set(error, ERROR_SYSTEM, "%s does not finish", compiler_command());
    *error = job.error;
    bool works = job.unit && run_unit(job.unit, error);
    free(job.unit);
    free(job.text);
    return works;
}

/* In the cache, which may be on a file system that runs no code. */
static char *check_compiler(Error *doubt) {
    char *scratch, *folder = cache_home_path("");
    bool works = make_scratch(&scratch, folder, doubt) && try_compiler(scratch, doubt);
    scratch_end(scratch);
    free(folder);
    return works ? alloc_printf("%s makes code that loads and runs", compiler_command()) : NULL;
}

static char *check_vulkan(Error *doubt) {
    bool is_software = false;
    char *text = probe_gpu(&is_software, doubt);
    if (is_software)
        error_format(doubt, ERROR_SYSTEM, "it draws in software, which is slow");
    return text;
}

/* A saves.folder that cannot be made stops every game, and a fault in a game's own file only that
 * game. */
static char *check_settings(Error *doubt) {
    Settings settings;
    if (!settings_load(&settings, doubt) ||
        (*settings.saves_folder && !file_make_folder(settings.saves_folder, doubt)))
        return NULL;
    char *path = file_home_path(FILE_HOME_CONFIG, SETTINGS_GAMES_FOLDER);
    DIR *folder = opendir(path);
    for (struct dirent *entry; folder && !doubt->kind && (entry = readdir(folder));) {
        char *ending = strrchr(entry->d_name, '.');
        if (ending && !strcmp(ending, ".ini")) {
            *ending = 0;
            settings_load_game(&settings, entry->d_name, doubt);
        }
    }
    if (folder)
        closedir(folder);
    free(path);
    return alloc_printf(doubt->kind ? "one game will not start" : "no fault");
}

/* Frees the folder's name. */
static char *check_folder(char *folder, uint64_t wanted_mib, Error *doubt) {
    char *scratch, *text = NULL;
    bool made = make_scratch(&scratch, folder, doubt);
    struct statvfs disk;
    if (made && file_write_in(scratch, "file", bytes_of_text(folder), doubt) &&
        (!statvfs(folder, &disk) || error_from_errno(doubt, folder))) {
        unsigned long long mib = (unsigned long long)disk.f_bavail * disk.f_frsize >> 20;
        text = alloc_printf("%s has %llu MiB free", folder, mib);
        if (mib < wanted_mib)
            error_format(doubt, ERROR_SYSTEM, "that may not be enough");
    }
    scratch_end(scratch);
    free(folder);
    return text;
}

static char *check_config(Error *doubt) {
    return check_folder(file_home_path(FILE_HOME_CONFIG, ""), SETTINGS_MIB, doubt);
}

static char *check_saves(Error *doubt) {
    Settings settings;
    bool is_moved = settings_load(&settings, &(Error){0}) && settings.saves_folder[0];
    return check_folder(is_moved ? alloc_printf("%s", settings.saves_folder)
                                 : file_home_path(FILE_HOME_DATA, "saves"),
                        SAVES_MIB, doubt);
}

static char *check_cache(Error *doubt) {
    return check_folder(file_home_path(FILE_HOME_CACHE, ""), CACHE_MIB, doubt);
}

#define FOLDER_REMEDY(variable) "Make room there and let yourself write, or set " variable "."

const Check checks[] = {
    {"processor", check_processor, VERDICT_FAILED, "ferry needs x86-64-v3 or 64-bit ARM."},
    {"compiler", check_compiler, VERDICT_WARNING,
     "Games are slow without one. Install clang-19, or name a C compiler in CC. The cache must be "
     "able to hold programs."},
    {"Vulkan", check_vulkan, VERDICT_FAILED,
     "Install your GPU's Vulkan driver: mesa-vulkan-drivers, or nvidia-vulkan-icd."},
    {"display", probe_display, VERDICT_WARNING,
     "Only --headless works here. Run ferry in a desktop, where DISPLAY or WAYLAND_DISPLAY is "
     "set, and mend Vulkan if that failed."},
    {"sound", probe_sound, VERDICT_WARNING,
     "Games are silent. Start PipeWire or PulseAudio, and choose an output there."},
    {"fonts", probe_font, VERDICT_WARNING, "No menu opens until fontconfig finds one."},
    {"OpenXR", probe_headset, VERDICT_ABSENT,
     "Only --vr needs it. The runtime must be the active one, or be named in XR_RUNTIME_JSON."},
    {"settings", check_settings, VERDICT_FAILED, "Mend that line, or delete it."},
    {"saves", check_saves, VERDICT_WARNING,
     "Games play, but their saves go to a temporary folder when this one takes no "
     "more. " FOLDER_REMEDY("saves.folder or XDG_DATA_HOME")},
    {"config", check_config, VERDICT_WARNING,
     "Settings are kept there. " FOLDER_REMEDY("XDG_CONFIG_HOME")},
    {"cache", check_cache, VERDICT_WARNING,
     "Native code is kept there. " FOLDER_REMEDY("XDG_CACHE_HOME")},
};
const size_t checks_count = COUNT_OF(checks);
