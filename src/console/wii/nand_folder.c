/* The flash memory's files in a folder of the host's. */
#include "base/file.h"
#include "console/wii/nand.h"

#include <ctype.h>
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

/* Of the console's own titles, only what holds the Miis is of use. */
static bool is_save(const char *place, const HostEntry *entry) {
    char *path = alloc_printf("%s%s", place, entry->path);
    int matched = 0;
    sscanf(path, "title/0001%*4[0-9]/%*8[0-9a-f]/data/%n", &matched);
    bool wanted = matched || strcmp(path, "shared2/menu/FaceLib/RFL_DB.dat") == 0;
    free(path);
    return wanted;
}

/* Where a folder lies in the flash memory, by its last few names. The caller frees it. */
static char *place_of(const char *source) {
    char *full = realpath(source, NULL), *path = alloc_printf("%s/", full ? full : "");
    const char *place = "";
    for (const char *at = path; (at = strstr(at, "/title/")); at++)
        place = at + 1;
    char *copy = alloc_printf("%s", place);
    free(path);
    free(full);
    return copy;
}

bool nand_import(const char *save_folder, const char *source, size_t *count, Error *error) {
    Nand nand;
    HostFolder from = {0};
    char *place = place_of(source);
    bool done = nand_open(&nand, save_folder, error) &&
                host_folder_open(&from, source, "", is_nand_name, NAND_NODES, error);
    *count = 0;
    array_each(entry, &from.entries) {
        if (done && is_save(place, entry)) {
            done = load_entry(&nand, &from, entry, place, error);
            *count += !entry->is_folder;
        }
    }
    if (done && !*count)
        done =
            error_set(error, ERROR_FOREIGN,
                      "%s: no Wii save is there; name Dolphin's Wii folder, or one in it such as "
                      "title/00010000/52534245",
                      source);
    done = done && nand_store(&nand, error);
    host_folder_close(&from);
    nand_close(&nand);
    free(place);
    return done;
}
