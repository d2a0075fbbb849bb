#include "console/gamecube/saves.h"

#include "base/file.h"
#include "base/log.h"
#include "console/gamecube/gamecube.h"
#include "formats/card_image.h"

#include <dirent.h>
#include <string.h>

/* 251 blocks: some games fail with a larger card. */
enum { NEW_CARD_SIZE = 16 * CARD_MEGABIT };

typedef struct Import {
    SaveFile *card;
    const char *disc_id;
    unsigned added, kept, others;
} Import;

/* Of many saves, a disc's card takes only its own. */
static bool import_save(Import *import, Bytes save, bool among_many, Error *error) {
    if (among_many && import->disc_id && save.size >= CARD_GAME_CODE_SIZE &&
        memcmp(save.data, import->disc_id, CARD_GAME_CODE_SIZE) != 0) {
        import->others++;
        return true;
    }
    bool added;
    if (!card_image_add_save(import->card->data, save, &added, error))
        return false;
    (*(added ? &import->added : &import->kept))++;
    return true;
}

/* Some saves are tied to their card's serial number, so where there is no card yet, all is taken.
 */
static bool import_card(Import *import, Bytes image, Error *error) {
    SaveFile *card = import->card;
    bool done = card_image_check(image, error);
    for (unsigned i = 0; done && i < CARD_FILES; i++) {
        Bytes save;
        done = card_image_read_save(image, i, &save, error);
        if (save.size && card->is_stored)
            done = import_save(import, save, true, error);
        else if (save.size)
            import->added++;
        file_free(&save);
    }
    if (done && !card->is_stored) {
        card->data = memcpy(alloc_resize(card->data, image.size, 1), image.data, image.size);
        card->size = image.size;
    }
    return done;
}

static bool is_gci(const char *path) {
    const char *ending = strrchr(path, '.');
    return ending && strcasecmp(ending, ".gci") == 0;
}

static bool import_file(Import *import, const char *path, bool among_many, Error *error) {
    Bytes file;
    if (!file_read(path, CARD_LARGEST, &file, error))
        return false;
    bool done = is_gci(path) ? import_save(import, file, among_many, error)
                             : import_card(import, file, error);
    file_free(&file);
    return done || error_prefix(error, path);
}

static int names_a_save(const struct dirent *entry) {
    return entry->d_name[0] != '.' && is_gci(entry->d_name);
}

static bool import_path(Import *import, const char *path, Error *error) {
    struct dirent **entries;
    int count = scandir(path, &entries, names_a_save, alphasort);
    if (count < 0)
        return import_file(import, path, false, error);
    bool done =
        count || error_set(error, ERROR_FOREIGN, "%s: the folder holds no .gci saves", path);
    for (int i = 0; i < count; i++) {
        char *name = alloc_printf("%s/%s", path, entries[i]->d_name);
        done = done && import_file(import, name, true, error);
        free(name);
        free(entries[i]);
    }
    free((void *)entries);
    return done;
}

static bool import_saves(SaveFile *card, const char *path, const char *disc_id, Error *error) {
    Import import = {.card = card, .disc_id = disc_id};
    if (!import_path(&import, path, error) || (import.added && !save_file_write(card, error)))
        return false;
    log_notice("%s: saves imported: %u; on the card already: %u; of other games: %u", path,
               import.added, import.kept, import.others);
    return true;
}

static bool refuse(const SaveFile *file, Error *error) {
    Error cause = *error;
    return error_set(error, cause.kind,
                     "%s: %s; put its .bak file in its place, or move it away to start anew",
                     file->path, cause.message);
}

static bool open_card(Gamecube *gamecube, const char *folder, const char *disc_id, Error *error) {
    SaveFile *card = &gamecube->card_file;
    char *name = alloc_printf("%s.raw", disc_id ? disc_id : "programs");
    bool opened = save_file_open(card, folder, name, CARD_LARGEST, error);
    free(name);
    if (!opened || card->data)
        return opened &&
               (card_image_check((Bytes){card->data, card->size}, error) || refuse(card, error));
    card->size = NEW_CARD_SIZE;
    card->data = alloc_zeroed(card->size, 1);
    card_image_format(card->data, card->size, gamecube->options.language == LANGUAGE_JAPANESE);
    return true;
}

static bool open_sram(Gamecube *gamecube, const char *folder, Error *error) {
    SaveFile *sram = &gamecube->sram_file;
    if (!save_file_open(sram, folder, "sram.bin", CARD_BLOCK, error))
        return false;
    if (sram->data && sram->size != IPL_SRAM_SIZE) {
        error_format(error, ERROR_DAMAGED, "it has %zu bytes, not %d", sram->size, IPL_SRAM_SIZE);
        return refuse(sram, error);
    }
    if (sram->data)
        ipl_restore(gamecube, sram->data);
    else
        sram->data =
            memcpy(alloc_zeroed(IPL_SRAM_SIZE, 1), gamecube->state.ipl.sram, IPL_SRAM_SIZE);
    sram->size = IPL_SRAM_SIZE;
    return true;
}

bool saves_attach(Gamecube *gamecube, const char *disc_id, Error *error) {
    const ConsoleOptions *options = &gamecube->options;
    char *folder =
        options->saves_folder ? alloc_printf("%s/gamecube", options->saves_folder) : NULL;
    bool done = open_sram(gamecube, folder, error) && open_card(gamecube, folder, disc_id, error) &&
                (!options->import_path ||
                 import_saves(&gamecube->card_file, options->import_path, disc_id, error));
    free(folder);
    if (done && !sd_gecko_is_on(gamecube, CARD_CHANNEL))
        card_boot(gamecube);
    return done;
}
