/* IPS, BPS and xdelta patches: to a program or a ROM, to one of a disc's files, or to a disc. */
#include "base/cache_home.h"
#include "base/file.h"
#include "base/log.h"
#include "base/scratch.h"
#include "formats/delta.h"
#include "formats/disc/layout.h"
#include "formats/format.h"
#include "formats/n64_rom.h"
#include "mods/internal.h"

#include <inttypes.h>
#include <unistd.h>
#include <xxhash.h>

enum { FILE_LIMIT = 1 << 30 };

static void note_changes(Applying *applying, Changes *changes, Bytes before, Bytes after) {
    ByteBuffer *owners = &changes->owners;
    array_push(&changes->names, applying->mod->name);
    buffer_extend(owners, MAX(owners->count, after.size) - owners->count);
    uint8_t reported = 0;
    for (size_t at = 0; at < after.size; at++) {
        uint8_t owner = owners->items[at];
        if (at < before.size && before.data[at] == after.data[at])
            continue;
        if (owner && owner != reported) {
            char place[40];
            snprintf(place, sizeof place, "the image at 0x%zX", at);
            mods_conflict(applying->mods, changes->names.items[owner - 1], applying->mod->name,
                          place);
            reported = owner;
        }
        owners->items[at] = MIN(changes->names.count, (size_t)UINT8_MAX);
    }
}

bool image_patch_program(Applying *applying, Bytes patch, Changes *changes) {
    Bytes *program = &applying->game->program;
    DeltaTarget target = {.limit = N64_ROM_LIMIT};
    /* Patches are made for a ROM in the cartridge's own order. */
    if (format_identify(*program) == FORMAT_N64_ROM)
        n64_rom_straighten((uint8_t *)program->data, program->size);
    if (!delta_apply(patch, delta_source(*program), &target, applying->error)) {
        free(target.held.items);
        return false;
    }
    array_reserve(&target.held, 1);
    note_changes(applying, changes, *program, buffer_bytes(&target.held));
    file_free(program);
    *program = buffer_bytes(&target.held);
    return true;
}

bool image_patch_file(Applying *applying, Bytes patch) {
    const char *path = applying->mod->target;
    if (!files_begin(applying))
        return false;
    DiscNode *file = !strcasecmp(path, "sys/main.dol") ? disc_edit_program(applying->edit)
                     : !strncasecmp(path, "files/", 6) ? disc_edit_find(applying->edit, path + 6)
                                                       : NULL;
    if (!file || file->is_folder)
        return error_set(applying->error, ERROR_USAGE,
                         "the disc has no %s; a target is sys/main.dol or files/NAME", path);
    ByteBuffer old = {0};
    DeltaTarget target = {.limit = FILE_LIMIT};
    bool done = disc_edit_read(applying->edit, file, &old, applying->error) &&
                delta_apply(patch, delta_source(buffer_bytes(&old)), &target, applying->error);
    files_claim(applying, file);
    disc_edit_set_bytes(file, target.held);
    free(old.items);
    return done;
}

static bool read_disc(void *disc, uint64_t offset, uint8_t *to, size_t size, Error *error) {
    return disc_read(disc, offset, to, size, error);
}

static bool write_patched(Disc *disc, Bytes patch, const char *path, Error *error) {
    int file;
    char *partial = scratch_file(path, &file);
    DeltaTarget target = {DISC_SIZE_LIMIT, .file = partial ? fdopen(file, "w+") : NULL};
    log_notice("patching a copy of the disc, as %s", path);
    bool done =
        (target.file || error_from_errno(error, path)) &&
        delta_apply(patch, (DeltaSource){disc_info(disc)->size, read_disc, disc}, &target, error) &&
        ((!fsync(fileno(target.file)) && scratch_place(partial, path)) ||
         error_from_errno(error, path));
    if (target.file)
        fclose(target.file);
    scratch_end(partial);
    free(target.held.items);
    return done;
}

bool image_patch_disc(Applying *applying, Bytes patch, uint64_t *key) {
    Disc **disc = &applying->game->discs[0], *patched = NULL;
    Error *error = applying->error;
    *key = XXH3_64bits_withSeed(patch.data, patch.size, *key);
    char *folder = cache_home_path("patched");
    char *path = alloc_printf("%s/%s-%016" PRIx64 ".iso", folder, disc_info(*disc)->id, *key);
    bool is_there = !access(path, F_OK);
    if (!is_there && applying->cannot_wait)
        error_format(error, ERROR_SYSTEM, "the disc has yet to be patched");
    else if (is_there ||
             (file_make_folder(folder, error) && write_patched(*disc, patch, path, error)))
        patched = disc_open(path, error);
    free(folder);
    free(path);
    if (!patched)
        return false;
    disc_close(*disc);
    *disc = patched;
    return true;
}
