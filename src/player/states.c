#include "player/states.h"

#include "base/file.h"
#include "base/log.h"
#include "formats/state_file.h"
#include "present/slots.h"

#include <inttypes.h>
#include <unistd.h>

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

/* A slot that is empty still has what an earlier build of the program left in it. */
static char *path_to_load(const Console *console, SlotOwner owner, unsigned slot) {
    char *path = slots_path(owner, slot);
    bool is_empty = access(path, F_OK) != 0;
    for (const uint64_t *hash = console_former_hashes(console); is_empty && *hash; hash++) {
        char id[17];
        snprintf(id, sizeof id, "%016" PRIx64, *hash);
        char *former = slots_path((SlotOwner){owner.saves_folder, id, *hash}, slot);
        is_empty = access(former, F_OK) != 0;
        free(is_empty ? former : path);
        path = is_empty ? path : former;
    }
    return path;
}

void states_serve(Console *console, Presenter *presenter, const char *saves_folder,
                  PresenterRequest request) {
    char *folder = alloc_printf("%s/states", saves_folder);
    SlotOwner owner = {saves_folder, console_info(console)->id,
                       console_info(console)->program_hash};
    char *path = (request.saves ? path_to_save : path_to_load)(console, owner, request.slot);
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
