/* The flash memory's files in a folder of the host's. */
#include "base/file.h"
#include "base/log.h"
#include "console/wii/nand.h"

#include <ctype.h>
#include <fnmatch.h>
#include <regex.h>
#include <stdio.h>
#include <string.h>

/* A byte that some host cannot have in a name is spelt as in "__2a__", as Dolphin does. */
enum { ESCAPE_LENGTH = 6, HOST_PATH_SIZE = IOS_PATH_SIZE * ESCAPE_LENGTH };

static bool needs_escape(const char *name, const char *at) {
    size_t length = strcspn(name, "/");
    return (uint8_t)*at < ' ' || (uint8_t)*at > '~' || strchr("\"*:<>?\\|", *at) ||
           strspn(name, ".") == length || (*at == '_' && (at[1] == '_' || at[-1] == '_'));
}

static char *host_path(const char *path) {
    char *host = alloc_zeroed(HOST_PATH_SIZE, 1), *end = host;
    for (const char *name = path + 1, *at = name; *at; at++) {
        if (*at != '/' && needs_escape(name, at))
            end += snprintf(end, ESCAPE_LENGTH + 1, "__%02x__", (uint8_t)*at);
        else
            *end++ = *at;
        if (*at == '/')
            name = at + 1;
    }
    return host;
}

/* Fails on a name that host_path would not have made. */
static bool guest_path(const char *host, char path[IOS_PATH_SIZE]) {
    size_t length = 0;
    path[length++] = '/';
    for (const char *at = host; *at && length < IOS_PATH_SIZE - 1; length++) {
        bool escaped = strncmp(at, "__", 2) == 0 && isxdigit((uint8_t)at[2]) &&
                       isxdigit((uint8_t)at[3]) && strncmp(at + 4, "__", 2) == 0;
        path[length] = (char)(escaped ? strtol(at + 2, NULL, 16) : *at);
        at += escaped ? ESCAPE_LENGTH : 1;
    }
    path[length] = 0;
    char *again = host_path(path);
    bool same = strcmp(again, host) == 0;
    free(again);
    return same;
}

static bool is_nand_name(const char *name, unsigned depth) {
    char path[IOS_PATH_SIZE];
    return depth < NAND_DEPTH && guest_path(name, path) && strlen(path + 1) <= NAND_NAME_LENGTH;
}

/* `place` is where the folder lies in the flash memory, as the host would spell it. */
static bool load_entry(Nand *nand, const HostFolder *folder, const HostEntry *entry,
                       const char *place, Error *error) {
    char *full = host_folder_original(folder, entry->path), path[IOS_PATH_SIZE];
    char *placed = alloc_printf("%s%s", place, entry->path);
    Bytes bytes = {0};
    bool done =
        entry->is_folder || file_read(full, (size_t)NAND_CLUSTERS * NAND_CLUSTER, &bytes, error);
    if (done && (!guest_path(placed, path) ||
                 nand_put(nand, path, entry->is_folder ? NULL : &bytes, false) != IOS_OK))
        done = error_set(error, ERROR_UNSUPPORTED,
                         "%s: does not fit in a Wii's memory, of 495 MiB with paths of 63 bytes",
                         full);
    file_free(&bytes);
    free(placed);
    free(full);
    return done;
}

bool nand_open(Nand *nand, const char *save_folder, Error *error) {
    *nand = (Nand){0};
    array_push(&nand->nodes, (NandNode){.path = "/", .is_folder = true});
    if (!save_folder)
        return true;
    char *root = alloc_printf("%s/wii", save_folder), *previous = alloc_printf("%s.previous", root);
    bool done = host_folder_open(&nand->folder, root, previous, is_nand_name, NAND_NODES, error);
    array_each(entry, &nand->folder.entries) {
        done = done && load_entry(nand, &nand->folder, entry, "", error);
    }
    array_each(node, &nand->nodes) node->version = 0;
    nand->stored_version = nand->version;
    free(previous);
    free(root);
    return done;
}

void nand_close(Nand *nand) {
    array_each(node, &nand->nodes) free(node->data.items);
    free(nand->nodes.items);
    host_folder_close(&nand->folder);
}

static bool fetch(void *nand, const HostEntry *entry, uint8_t *to, Error *error) {
    (void)error;
    if (entry->size)
        memcpy(to, ((Nand *)nand)->nodes.items[entry->source].data.items, entry->size);
    return true;
}

bool nand_store(Nand *nand, Error *error) {
    if (!nand->folder.root || nand->stored_version == nand->version)
        return true;
    HostEntries wanted = {0};
    for (size_t i = 1; i < nand->nodes.count; i++) {
        const NandNode *node = &nand->nodes.items[i];
        bool leave = node->generated || node->unfinished || nand_within(node->path, "/tmp");
        array_push(&wanted, (HostEntry){host_path(node->path), node->is_folder, leave,
                                        node->data.count, node->version, i});
    }
    if (!host_folder_update(&nand->folder, &wanted, fetch, nand, error))
        return false;
    nand->stored_version = nand->version;
    return true;
}

/* Importing */

#define HEX "[0-9a-f]"

static const char miis[] = "shared2/menu/FaceLib/RFL_DB.dat";

/* Where a folder lies in the flash memory, by its last few names. A title's folder that has been
 * moved away is taken for a disc's. The caller frees it. */
static char *place_of(const char *source) {
    static const struct {
        const char *ending, *above;
    } forms[] = {{"/title/(0001000[0-9]/([0-9a-f]{8}/(data/)?)?)?$", ""},
                 {"/[0-9a-f]{8}/(data/)?$", "title/00010000/"}};
    char *full = realpath(source, NULL), *path = alloc_printf("%s/", full ? full : "");
    char *place = NULL;
    for (size_t i = 0; i < COUNT_OF(forms) && !place; i++) {
        regex_t pattern;
        regmatch_t match;
        regcomp(&pattern, forms[i].ending, REG_EXTENDED);
        if (regexec(&pattern, path, 1, &match, 0) == 0)
            place = alloc_printf("%s%s", forms[i].above, path + match.rm_so + 1);
        regfree(&pattern);
    }
    free(path);
    free(full);
    return place ? place : alloc_zeroed(1, 1);
}

/* A save is a title's data folder, or the Miis. Gives its path, if the entry is part of one. */
static bool find_save(const char *place, const HostEntry *entry, char save[IOS_PATH_SIZE]) {
    char *path = alloc_printf("%s%s", place, entry->path);
    int length = strcmp(path, miis) == 0 ? (int)sizeof miis : 0;
    if (fnmatch("title/0001000[0-9]/" HEX HEX HEX HEX HEX HEX HEX HEX "/data/*", path, 0) == 0)
        length = sizeof "title/00010000/00000000/data";
    snprintf(save, IOS_PATH_SIZE, "/%.*s", length - 1, path);
    free(path);
    return length;
}

static bool held_before(const Nand *nand, size_t old_count, const char *save) {
    for (const NandNode *node = nand->nodes.items; node < nand->nodes.items + old_count; node++)
        if (!node->is_folder && nand_within(node->path, save))
            return true;
    return false;
}

bool nand_import(Nand *nand, const char *source, Error *error) {
    HostFolder from;
    char *place = place_of(source), save[IOS_PATH_SIZE];
    size_t old_count = nand->nodes.count, added = 0, kept = 0;
    bool done = host_folder_open(&from, source, "", is_nand_name, NAND_NODES, error);
    array_each(entry, &from.entries) {
        if (!done || !find_save(place, entry, save))
            continue;
        bool held = held_before(nand, old_count, save);
        done = held || load_entry(nand, &from, entry, place, error);
        *(held ? &kept : &added) += !entry->is_folder;
    }
    host_folder_close(&from);
    free(place);
    if (done && !added && !kept)
        return error_set(error, ERROR_FOREIGN,
                         "%s: no Wii save is there; name Dolphin's Wii folder, or one in it such "
                         "as title/00010000/52534245",
                         source);
    if (!done || !nand_store(nand, error))
        return false;
    log_notice("%s: files imported: %zu; of games that have a save already: %zu", source, added,
               kept);
    return true;
}
