#include "port/manifest.h"

#include "base/file.h"
#include "base/ini_file.h"
#include "base/stage.h"
#include "formats/hex.h"

#include <ctype.h>
#include <unistd.h>

enum { MOST_PARTS = 1024, HASH_DIGITS = 16 };

#define refuse(error, ...) error_set(error, ERROR_DAMAGED, __VA_ARGS__)

static const char *const kind_words[PART_KINDS] = {"port", "game", "patch", "mod", "vr"};

/* Takes the text. */
static const char *keep(Manifest *manifest, char *text) {
    for (char *at = text; *at; at++)
        if (iscntrl((unsigned char)*at))
            *at = ' ';
    array_push(&manifest->strings, text);
    return text;
}

static const char *keep_copy(Manifest *manifest, const char *text) {
    return keep(manifest, alloc_printf("%s", text));
}

static bool begin_part(Manifest *manifest, const char *heading, Error *error) {
    size_t length = strcspn(heading, " \t:");
    ManifestPart part = {
        .name = keep_copy(manifest, heading + length + strspn(heading + length, " \t:"))};
    while (part.kind < PART_KINDS && (strlen(kind_words[part.kind]) != length ||
                                      strncasecmp(kind_words[part.kind], heading, length) != 0))
        part.kind++;
    bool needs_name = part.kind == PART_PATCH || part.kind == PART_MOD;
    if (part.kind == PART_KINDS || (part.kind != PART_GAME && needs_name != !!*part.name))
        return refuse(error, "expected [port], [game NAME], [patch NAME], [mod NAME] or [vr]");
    array_each(other, &manifest->parts) {
        if (other->kind == part.kind && part.kind != PART_VR &&
            mod_names_match(other->name, part.name))
            return refuse(error, "[%s] was given above; each needs a name of its own", heading);
    }
    array_push(&manifest->parts, part);
    return manifest->parts.count <= MOST_PARTS ||
           refuse(error, "a port has at most %d parts", MOST_PARTS);
}

typedef struct Pair {
    Manifest *manifest;
    ManifestPart *part;
    const char *key;
    char *value;
    Error *error;
} Pair;

static bool set_once(const Pair *pair, const char **field) {
    if (*field)
        return refuse(pair->error, "%s was given above; keep one", pair->key);
    *field = keep_copy(pair->manifest, pair->value);
    return true;
}

/* It need not exist: a port may list a mod that the player fetches. */
static bool take_path(const Pair *pair, const char **path) {
    for (char *at = pair->value; (at = strchr(at, '\\'));)
        *at = '/';
    for (size_t length = strlen(pair->value); length > 1 && pair->value[length - 1] == '/';)
        pair->value[--length] = 0;
    const char *name = pair->value + (strncmp(pair->value, "./", 2) ? 0 : 2);
    *path = keep(pair->manifest, alloc_printf("%s/%s", pair->manifest->folder, name));
    return (stage_is_inside(name) &&
            (access(*path, F_OK) || file_is_within(*path, pair->manifest->folder))) ||
           refuse(pair->error, "%s is not inside the port's folder; copy it in", pair->value);
}

static bool read_name(const Pair *pair) {
    return set_once(pair, &pair->manifest->name);
}

static bool read_id(const Pair *pair) {
    return set_once(pair, &pair->part->id);
}

static bool read_hash(const Pair *pair) {
    return strlen(pair->value) == HASH_DIGITS && !pair->value[strspn(pair->value, HEX_DIGITS)]
               ? set_once(pair, &pair->part->hash)
               : refuse(pair->error, "a hash is %d hexadecimal digits, as ferry init writes it",
                        HASH_DIGITS);
}

static bool read_symbols(const Pair *pair) {
    array_push(&pair->part->symbols, NULL);
    return take_path(pair, &pair->part->symbols.items[pair->part->symbols.count - 1]);
}

static bool read_file(const Pair *pair) {
    return set_once(pair, &pair->part->path) && take_path(pair, &pair->part->path);
}

static bool read_target(const Pair *pair) {
    return set_once(pair, &pair->part->target);
}

static bool read_enabled(const Pair *pair) {
    static const char *const words[] = {"on", "off", "yes", "no", "true", "false", "1", "0"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (!strcasecmp(words[i], pair->value)) {
            pair->part->is_off = i % 2;
            return true;
        }
    }
    return refuse(pair->error, "enabled is yes or no, not '%s'", pair->value);
}

static bool read_games(const Pair *pair) {
    for (char *text = pair->value, *rest, *name; (name = strtok_r(text, ",", &rest)); text = NULL)
        array_push(&pair->part->games, keep_copy(pair->manifest, name + strspn(name, " \t")));
    return true;
}

static bool read_switch(const Pair *pair) {
    array_push(&pair->part->switches, (ModSwitch){keep_copy(pair->manifest, pair->value),
                                                  .on = !strcasecmp(pair->key, "enable")});
    return true;
}

static const struct {
    const char *key;
    unsigned kinds;
    bool (*read)(const Pair *pair);
} keys[] = {
    {"name", 1 << PART_PORT, read_name},
    {"id", 1 << PART_GAME, read_id},
    {"hash", 1 << PART_GAME, read_hash},
    {"symbols", 1 << PART_GAME, read_symbols},
    {"file", 1 << PART_PATCH | 1 << PART_MOD, read_file},
    {"enabled", 1 << PART_PATCH | 1 << PART_MOD, read_enabled},
    {"games", 1 << PART_PATCH | 1 << PART_MOD, read_games},
    {"target", 1 << PART_MOD, read_target},
    {"enable", 1 << PART_MOD, read_switch},
    {"disable", 1 << PART_MOD, read_switch},
};

/* NOLINTNEXTLINE(readability-non-const-parameter): the readers change the value. */
static bool read_pair(void *context, const char *heading, const char *key, char *value,
                      Error *error) {
    Manifest *manifest = context;
    if (!key)
        return begin_part(manifest, heading, error);
    if (!manifest->parts.count)
        return refuse(error, "%s needs a heading above it, such as [port]", key);
    ManifestPart *part = &manifest->parts.items[manifest->parts.count - 1];
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].kinds >> part->kind & 1 && !strcasecmp(keys[i].key, key))
            return *value ? keys[i].read(&(Pair){manifest, part, key, value, error})
                          : refuse(error, "%s has no value", key);
    return part->kind == PART_VR ||
           refuse(error, "[%s] has no key '%s'; docs/ports.md lists them", heading, key);
}

static bool has_game(const Manifest *manifest, const char *name) {
    array_each(part, &manifest->parts) {
        if (part->kind == PART_GAME && (!name || mod_names_match(part->name, name)))
            return true;
    }
    return false;
}

static bool check(const Manifest *manifest, Error *error) {
    array_each(part, &manifest->parts) {
        if (part->kind == PART_GAME && (!part->id || !part->hash))
            return refuse(error, "[game %s] needs an id and a hash", part->name);
        if ((part->kind == PART_PATCH || part->kind == PART_MOD) && !part->path)
            return refuse(error, "[%s %s] needs a file", kind_words[part->kind], part->name);
        array_each(name, &part->games) {
            if (!has_game(manifest, *name))
                return refuse(error, "[%s %s] is for '%s', but there is no [game %s]",
                              kind_words[part->kind], part->name, *name, *name);
        }
    }
    return has_game(manifest, NULL) ||
           refuse(error, "it names no game; 'ferry init GAME' writes a [game] part");
}

bool manifest_load(Manifest *manifest, const char *folder, Error *error) {
    char *trimmed = alloc_printf("%s", folder);
    for (size_t length = strlen(trimmed); length > 1 && trimmed[length - 1] == '/';)
        trimmed[--length] = 0;
    array_push(&manifest->strings, trimmed);
    array_push(&manifest->strings, alloc_printf("%s/" MANIFEST_NAME, trimmed));
    manifest->folder = trimmed;
    manifest->path = manifest->strings.items[manifest->strings.count - 1];
    return file_read(manifest->path, MANIFEST_SIZE_LIMIT, &manifest->text, error) &&
           ini_file_each(manifest->text, manifest->path, NULL, read_pair, manifest, error) &&
           (check(manifest, error) || error_prefix(error, manifest->path));
}

void manifest_free(Manifest *manifest) {
    array_each(part, &manifest->parts) {
        free((void *)part->symbols.items);
        free((void *)part->games.items);
        free(part->switches.items);
    }
    array_each(text, &manifest->strings) free(*text);
    free(manifest->parts.items);
    free((void *)manifest->strings.items);
    file_free(&manifest->text);
}

typedef enum Likeness { OTHER_GAME, OTHER_REGION, OTHER_REVISION, SAME } Likeness;

/* The fourth letter of a disc's or a cartridge's id is its region. A bare program's id is its hash.
 */
static Likeness compare(const ManifestPart *game, const ConsoleInfo *info) {
    if (!strcasecmp(game->id, info->id))
        return strtoull(game->hash, NULL, 16) == info->program_hash ? SAME : OTHER_REVISION;
    size_t length = strlen(info->id);
    return length < HASH_DIGITS && length == strlen(game->id) && !strncasecmp(game->id, info->id, 3)
               ? OTHER_REGION
               : OTHER_GAME;
}

const ManifestPart *manifest_find_game(const Manifest *manifest, const ConsoleInfo *info,
                                       Error *error) {
    static const char *const words[] = {"another game", "the game from another region",
                                        "another revision of the game, or a patched copy"};
    const ManifestPart *nearest = NULL;
    array_each(part, &manifest->parts) {
        if (part->kind == PART_GAME && (!nearest || compare(part, info) > compare(nearest, info)))
            nearest = part;
    }
    Likeness likeness = nearest ? compare(nearest, info) : OTHER_GAME;
    if (likeness == SAME)
        return nearest;
    error_format(error, ERROR_FOREIGN,
                 "this is %s%s: it has the id %s, and the port is for %s (%s)", words[likeness],
                 strlen(info->id) == HASH_DIGITS ? ", or another build" : "", info->id,
                 nearest ? nearest->id : "", nearest ? nearest->name : "");
    return NULL;
}

bool manifest_part_is_for(const ManifestPart *part, const ManifestPart *game) {
    array_each(name, &part->games) {
        if (mod_names_match(*name, game->name))
            return true;
    }
    return !part->games.count;
}
