/* Loading patches, and joining their items to the machine. */
#include "base/buffer.h"
#include "formats/hex.h"
#include "patch/internal.h"

#include <assert.h>
#include <ctype.h>
#include <dlfcn.h>
#include <unistd.h>

Patches *patches_in_use;

/* Called as the last patch's library is loaded. */
void ferry_add_item(FerryItem *item) {
    Patch *patch = &patches_in_use->list[patches_in_use->count - 1];
    array_push(&patches_in_use->items,
               (Item){item, patch, .title = alloc_printf("%s: %s", patch->name, item->name)});
}

static bool load(Patches *patches, const char *source, const char *built, Error *error) {
    Patch *patch = &patches->list[patches->count++];
    patch->name = patch_name(source);
    for (const Patch *other = patches->list; other < patch; other++)
        if (!strcmp(other->name, patch->name))
            return error_set(error, ERROR_USAGE, "%s: another patch is called %s too; rename one",
                             source, patch->name);
    char *library =
        built ? alloc_printf("%s/%s.so", built, patch->name) : patch_compile(source, "", error);
    patch->library = library ? dlopen(library, RTLD_NOW | RTLD_LOCAL) : NULL;
    if (built && access(library, F_OK) != 0)
        error_format(error, ERROR_USAGE, "the patch %s is not part of this build", patch->name);
    else if (library && !patch->library)
        error_format(error, ERROR_DAMAGED, "%s: %s", source, dlerror());
    free(library);
    return patch->library;
}

Patches *patches_load(char *const *sources, size_t count, const char *built, Error *error) {
    assert(!patches_in_use);
    Patches *patches = patches_in_use = alloc_zeroed(1, sizeof *patches);
    patches->list = alloc_zeroed(count + 1, sizeof *patches->list);
    bool done = true;
    for (size_t i = 0; done && i < count; i++)
        done = load(patches, sources[i], built, error);
    if (done && patches_add_settings(patches, error))
        return patches;
    patches_destroy(patches);
    return NULL;
}

void patches_destroy(Patches *patches) {
    if (!patches)
        return;
    settings_extend(NULL, 0);
    array_each(item, &patches->items) {
        free(item->title);
        free(item->initial);
        free(item->key);
    }
    array_each(setting, &patches->settings) free((char *)setting->initial);
    for (Patch *patch = patches->list; patch < patches->list + patches->count; patch++) {
        if (patch->library)
            dlclose(patch->library);
        free(patch->name);
    }
    free(patches->items.items);
    free(patches->settings.items);
    free(patches->list);
    free(patches);
    patches_in_use = NULL;
}

bool patch_parse_pattern(const char *text, MachinePattern *pattern, Error *error) {
    enum { DIGITS = 8 };
    *pattern = (MachinePattern){0};
    unsigned count = 0;
    for (const char *at = text; at && *at; at++) {
        if (isspace((unsigned char)*at))
            continue;
        if (!strchr(HEX_DIGITS "?", *at) || count == DIGITS * CPU_LONGEST_GUARD)
            return error_set(error, ERROR_DAMAGED,
                             "\"%s\" is not up to %d words of hexadecimal digits, with no 0x", text,
                             CPU_LONGEST_GUARD);
        unsigned shift = 4 * (DIGITS - 1 - count % DIGITS), word = count++ / DIGITS;
        pattern->words[word] |= strtoul((char[]){*at, 0}, NULL, 16) << shift;
        pattern->masks[word] |= (*at == '?' ? 0U : 0xF) << shift;
    }
    pattern->count = count / DIGITS;
    return count % DIGITS == 0 ||
           error_set(error, ERROR_DAMAGED, "\"%s\" is not whole words of eight digits", text);
}

static void run_hook(void *item) {
    ((const Item *)item)->given->run();
}

static bool find_place(const Patches *patches, const Item *item, uint32_t *address, Error *error) {
    const FerryItem *given = item->given;
    *address = given->address;
    if (given->symbol && given->address)
        return error_set(error, ERROR_DAMAGED, "give it a .symbol or an .address, not both");
    if (given->symbol && !symbols_find(patches->symbols, given->symbol, address, error))
        return false;
    if (!*address && (given->offset || item->expected.masks[0] != UINT32_MAX))
        return error_set(error, ERROR_DAMAGED,
                         "give it a .symbol, an .address, or an .expect with no ? in its first "
                         "word and no .offset");
    *address += given->offset;
    if (*address % 4)
        return error_set(error, ERROR_DAMAGED, "no instruction starts at %08x", *address);
    if (given->overlay && !item->expected.count)
        return error_set(error, ERROR_DAMAGED, "an .overlay needs an .expect to be known by");
    if (given->takes && given->takes[strspn(given->takes, "ifd")])
        return error_set(error, ERROR_DAMAGED, ".takes has only the letters i, f and d");
    return true;
}

static bool add_hook(Patches *patches, Item *item, Error *error) {
    MachineHook hook = {.name = item->title,
                        .expected = item->expected,
                        .overlaid = item->given->overlay,
                        .replaces = item->given->kind == FERRY_IS_REPLACEMENT,
                        .run = run_hook,
                        .context = item};
    if (!find_place(patches, item, &hook.address, error))
        return error_prefix(error, item->title);
    return machine_add_hook(patches->machine, &hook, error);
}

static bool find_file(Item *item, const ConsoleGame *game, Error *error) {
    const char *path = item->given->file;
    item->file = (DiscExtent){0, UINT64_MAX};
    if (!path)
        return true;
    if (!game->disc_count)
        return error_set(error, ERROR_FOREIGN, "there is no disc to have the file %s", path);
    DiscVolume *volume = disc_open_game(game->discs[0], error);
    const DiscFile *file = volume ? disc_find_file(disc_volume_contents(volume), path) : NULL;
    bool found = file && !file->is_folder;
    if (found)
        item->file = file->extent;
    else if (volume)
        error_format(error, ERROR_FOREIGN, "the disc has no file %s", path);
    disc_volume_close(volume);
    return found;
}

static bool attach(Patches *patches, Item *item, const ConsoleGame *game, Error *error) {
    const FerryItem *given = item->given;
    if (!patch_parse_pattern(given->expect, &item->expected, error) ||
        (given->kind == FERRY_IS_LOAD && !find_file(item, game, error)))
        return error_prefix(error, item->title);
    if (given->kind == FERRY_IS_KEPT)
        item->key = alloc_printf("patch.%s.%.100s", item->patch->name, given->name);
    return given->kind > FERRY_IS_REPLACEMENT || add_hook(patches, item, error);
}

static bool run_all(const Patches *patches, FerryItemKind kind, Error *error) {
    array_each(item, &patches->items) {
        if (item->given->kind == kind && !patch_run_errand(item, (FerryLoad){0}, error))
            return false;
    }
    return true;
}

/* `load` is cut down to the item's file, and then given at each match. */
static bool offer_load(const Item *item, FerryLoad load, Error *error) {
    uint64_t start = MAX(load.offset, item->file.offset);
    uint64_t end = MIN(load.offset + load.size, item->file.offset + item->file.size);
    if (start >= end)
        return true;
    load =
        (FerryLoad){load.address + (start - load.offset), end - start, start - item->file.offset};
    if (!item->expected.count)
        return patch_run_errand(item, load, error);
    const uint8_t *bytes =
        machine_ram(patches_in_use->machine, load.address - CPU_DIRECT_BASE, load.size);
    for (uint32_t at = 0; bytes && at < load.size; at += 4) {
        at += patch_search(bytes + at, load.size - at, &item->expected);
        if (at < load.size &&
            !patch_run_errand(
                item, (FerryLoad){load.address + at, load.size - at, load.offset + at}, error))
            return false;
    }
    return true;
}

static void loaded(void *context, uint32_t address, uint32_t size, uint64_t offset) {
    const Patches *patches = context;
    Error error;
    array_each(item, &patches->items) {
        if (item->given->kind != FERRY_IS_LOAD)
            continue;
        if (!offer_load(item, (FerryLoad){CPU_DIRECT_BASE + address, size, offset}, &error))
            machine_fail(patches->machine, &error);
        machine_ram_written(patches->machine, address, size);
    }
}

/* What a state lacks is as it was after the start. */
static void kept_state(const Item *item, State *state) {
    const FerryItem *given = item->given;
    Bytes bytes = {item->initial, given->size};
    if (state_has(state, item->key))
        bytes = state_bytes(state, item->key, (Bytes){given->bytes, given->size}, SIZE_MAX);
    if (bytes.size != given->size)
        state_refuse(state, ERROR_FOREIGN, "the state was saved when %s had another size",
                     item->title);
    else if (state_pass(state) == STATE_LOADING)
        memcpy(given->bytes, bytes.data, bytes.size);
}

/* A game that was not told of the patches' memory may be using it. */
static void visit_state(void *context, State *state) {
    const Patches *patches = context;
    static const char name[] = "patch_memory";
    array_each(item, &patches->items) {
        if (item->given->kind == FERRY_IS_KEPT)
            kept_state(item, state);
    }
    const Patch *patch = patches->list;
    while (patch < patches->list + patches->count && !patch->allocates)
        patch++;
    if (patch->allocates &&
        (!state_has(state, name) ||
         state_number(state, name, patches->arena.top, UINT32_MAX) != patches->arena.top))
        state_refuse(state, ERROR_FOREIGN,
                     "the state was saved without the memory that %s allocates", patch->name);
}

bool patches_attach(Patches *patches, Console *console, const ConsoleGame *game,
                    const Symbols *symbols, Error *error) {
    if (!patches)
        return true;
    patches->console = console;
    patches->machine = console_machine(console);
    patches->symbols = symbols;
    if (!patches->machine)
        return error_set(error, ERROR_USAGE, "a recording has no code to patch");
    array_each(item, &patches->items) {
        if (!attach(patches, item, game, error))
            return false;
    }
    patches_find_arena(patches);
    machine_set_owner(patches->machine, (MachineOwner){loaded, visit_state, patches});
    if (!run_all(patches, FERRY_IS_START, error))
        return false;
    array_each(item, &patches->items) {
        if (item->given->kind == FERRY_IS_KEPT)
            item->initial = (void *)bytes_copy((Bytes){item->given->bytes, item->given->size}).data;
    }
    return true;
}

bool patches_begin_frame(Patches *patches, const VrGift *gift, Error *error) {
    if (!patches)
        return true;
    patches->gift = *gift;
    return !console_retraces(patches->console) || run_all(patches, FERRY_IS_FRAME, error);
}
