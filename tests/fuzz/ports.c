/* The targets for what a port's folder holds. These parsers open files, so they get a folder. */
#include "fuzz/ports.h"

#include "base/file.h"
#include "formats/delta.h"
#include "port/manifest.h"
#include "vr/profile.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

enum { RAM_SIZE = 1 << 20 };

static char folder[] = P_tmpdir "/ferry-fuzz-XXXXXX";
static Machine *machine;

static void finish(void) {
    machine_destroy(machine);
    file_remove_tree(folder);
}

/* The caller frees the path. */
static char *put(const char *name, Bytes bytes) {
    Error error;
    char *path = alloc_printf("%s/%s", folder, name);
    if (!file_write(path, bytes, &error))
        abort();
    return path;
}

static void start(void) {
    Error error;
    if (machine)
        return;
    machine = machine_create(&ppc_model, RAM_SIZE, &error);
    if (!machine || !mkdtemp(folder))
        abort();
    atexit(finish);
    char *disc = alloc_printf("%s/disc", folder);
    if (!file_make_folder(disc, &error))
        abort();
    free(put("disc/a.txt", (Bytes){(const uint8_t *)"some text", 9}));
    free(disc);
}

/* Binary patches have a target of their own, which keeps them out of the user's cache. */
static void run_mod(Bytes input, ConsoleGame *game) {
    Error error;
    if (delta_recognise(input))
        return;
    char *path = put("mod", input);
    Mods *mods =
        mods_apply(&(Mod){"mod", .path = path}, 1, &(ModSwitches){0}, NULL, false, game, &error);
    if (mods) {
        memset(machine_ram(machine, 0, RAM_SIZE), 0, RAM_SIZE);
        mods_start(mods, machine);
        mods_frame(mods, machine, &(Pad){0});
    }
    mods_destroy(mods);
    free(path);
}

void fuzz_codes(Bytes input) {
    static const uint8_t rom[0x1000] = {0x80, 0x37, 0x12, 0x40}, program[4];
    start();
    run_mod(input, &(ConsoleGame){.program = {rom, sizeof rom}});
    run_mod(input, &(ConsoleGame){.program = {program, sizeof program}});
}

void fuzz_riivolution(Bytes input) {
    start();
    Error error;
    char *path = alloc_printf("%s/disc", folder);
    ConsoleGame game = {.disc_count = 1};
    game.discs[0] = disc_open_labelled(path, &(DiscLabel){false, "GFYP01", "Seed"}, &error);
    assert(game.discs[0]);
    run_mod(input, &game);
    disc_close(game.discs[0]);
    free(path);
}

void fuzz_manifest(Bytes input) {
    start();
    free(put(MANIFEST_NAME, input));
    Manifest manifest = {0};
    Error error;
    if (manifest_load(&manifest, folder, &error)) {
        manifest_find_game(&manifest, &(ConsoleInfo){.id = "GFYP01"}, &error);
        array_each(part, &manifest.parts) assert(!part->path || !strstr(part->path, "/../"));
    }
    manifest_free(&manifest);
}

static bool find_symbol(void *context, const char *file, const char *name, uint32_t *address,
                        Error *error) {
    (void)context, (void)file;
    *address = 0x80000000 + 4 * strlen(name);
    return *name != '_' || error_set(error, ERROR_USAGE, "there is no symbol %s", name);
}

static uint8_t *find_memory(void *context, uint32_t address, uint32_t size) {
    return mods_ram(context, address, size);
}

/* The game's memory starts with the same bytes. */
void fuzz_profile(Bytes input) {
    start();
    VrProfile profile = {0};
    Error error;
    if (vr_profile_parse(&profile, input, "", find_symbol, NULL, &error)) {
        if (input.size)
            memcpy(machine_ram(machine, 0, RAM_SIZE), input.data,
                   MIN(input.size, (size_t)RAM_SIZE));
        vr_profile_read(&profile, find_memory, machine, &(FrameFacts){0});
        vr_profile_give(&profile, find_memory, machine, &(VrGift){true, true, .has_hand = true});
    }
    vr_profile_release(&profile);
}
