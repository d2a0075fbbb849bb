#include "player/states.h"

#include "base/file.h"
#include "base/log.h"
#include "formats/state_file.h"

bool states_save(Console *console, const char *path, bool keeps_previous, Error *error) {
    Bytes file;
    if (!console_save_state(console, &file, error))
        return error_prefix(error, path);
    bool done = (keeps_previous ? file_write_keeping : file_write)(path, file, error);
    file_free(&file);
    return done;
}

bool states_load(Console *console, const char *path, Error *error) {
    StateFile state;
    if (!state_file_read(path, &state, error))
        return false;
    bool done = console_load_state(console, &state, error) || error_prefix(error, path);
    file_free(&state.records);
    return done;
}

static char *path_to_save(const Console *console, SlotOwner owner, unsigned slot) {
    owner.former_hashes = NULL;
    char *path = slots_path(owner, slot);
    StateFile state;
    if (!state_file_read(path, &state, &(Error){0}))
        return path;
    bool is_own = console_owns_state(console, &state);
    file_free(&state.records);
    if (is_own)
        return path;
    free(path);
    return slots_path_apart(owner, slot);
}

SlotOwner states_owner(const Console *console, const char *saves_folder) {
    const ConsoleInfo *info = console_info(console);
    return (SlotOwner){saves_folder, info->id, info->program_hash, console_former_hashes(console)};
}

void states_serve(Console *console, Presenter *presenter, const char *saves_folder,
                  PresenterRequest request) {
    char *folder = alloc_printf("%s/states", saves_folder);
    SlotOwner owner = states_owner(console, saves_folder);
    char *path = request.saves ? path_to_save(console, owner, request.slot)
                               : slots_path(owner, request.slot);
    Error error;
    bool has_states = console_has_states(console, &error);
    bool done = has_states && (request.saves ? file_make_folder(folder, &error) &&
                                                   states_save(console, path, true, &error)
                                             : states_load(console, path, &error));
    if (done && !request.saves && presenter->cut_sound)
        presenter->cut_sound(presenter);
    char *notice = alloc_printf("state %u %s%s", request.slot, done ? "" : "not ",
                                request.saves ? "saved" : "loaded");
    log_notice("%s: %s", notice, done ? path : error.message);
    if (presenter->tell)
        presenter->tell(presenter, has_states ? notice : "a source port has no save states");
    free(notice);
    free(path);
    free(folder);
}
