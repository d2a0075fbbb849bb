/* Saves that a mod keeps apart from the game's own, in a saves folder of their own. */
#include "base/file.h"
#include "base/stage.h"
#include "mods/internal.h"

#include <ctype.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_NAME = 200, LARGEST_SAVE = 512 << 20 };

/* An SD card tells no letter cases apart. The name stays one plain name, whatever the place is. */
bool saves_redirect(const Applying *applying, const char *place, bool clones) {
    Mods *mods = applying->mods;
    const char *id = disc_info(applying->game->discs[0])->id;
    if (strlen(place) > LONGEST_NAME)
        return error_set(applying->error, ERROR_UNSUPPORTED,
                         "the place for saves has at most %d bytes", LONGEST_NAME);
    char *name = alloc_printf("%s-%s", id, place + strspn(place, "/"));
    for (char *at = name + strlen(id) + 1; *at; at++)
        *at = (char)(*at & 0x80 ? *at : isalnum(*at) ? tolower(*at) : '-');
    if (mods->saves.name && strcmp(mods->saves.name, name) != 0 &&
        strcmp(mods->saves.owner, applying->mod->name) != 0)
        mods_conflict(mods, mods->saves.owner, applying->mod->name, "where saves go");
    free(mods->saves.name);
    free(mods->saves.owner);
    mods->saves = (OwnSaves){name, alloc_printf("%s", applying->mod->name), clones};
    return true;
}

typedef struct Copying {
    const char *usual;
    Stage stage;
    Error *error;
} Copying;

static bool copy_file(void *context, const char *path, const char *name) {
    const Copying *copying = context;
    Bytes bytes = {0};
    (void)name;
    bool done =
        file_read(path, LARGEST_SAVE, &bytes, copying->error) &&
        stage_write(&copying->stage, path + strlen(copying->usual) + 1, bytes, copying->error);
    file_free(&bytes);
    return done;
}

/* Takes the path, of a file or a folder that need not exist. */
static bool copy(Copying *copying, char *path) {
    struct stat status;
    bool done =
        stat(path, &status) != 0 ||
        (S_ISDIR(status.st_mode) ? files_each(path, true, copy_file, copying, copying->error)
                                 : copy_file(copying, path, NULL));
    free(path);
    return done;
}

/* A disc's title is a game's, or a game's that has a channel. The name starts with the disc's id.
 */
static bool copy_games_own(Copying *copying, const char *name) {
    const char *usual = copying->usual;
    return copy(copying, alloc_printf("%s/gamecube/%.*s.raw", usual, DISC_ID_LENGTH, name)) &&
           copy(copying, alloc_printf("%s/wii/title/00010000/%08x", usual, load_be32(name))) &&
           copy(copying, alloc_printf("%s/wii/title/00010004/%08x", usual, load_be32(name)));
}

/* The folder's being there says that the copies are made. A second ferry may make it first. */
char *mods_saves_folder(const Mods *mods, const char *usual, Error *error) {
    if (!mods || !mods->saves.name)
        return alloc_printf("%s", usual);
    char *folder = alloc_printf("%s/mods/%s", usual, mods->saves.name);
    Copying copying = {usual, .error = error};
    bool done = !access(folder, F_OK) ||
                (stage_begin_whole(&copying.stage, folder, error) &&
                 copy(&copying, alloc_printf("%s/gamecube/sram.bin", usual)) &&
                 copy(&copying, alloc_printf("%s/wii/shared2", usual)) &&
                 (!mods->saves.clones || copy_games_own(&copying, mods->saves.name)) &&
                 (stage_commit(&copying.stage, false, error) || !access(folder, F_OK)));
    stage_end(&copying.stage);
    if (!done)
        free(folder);
    return done ? folder : NULL;
}
