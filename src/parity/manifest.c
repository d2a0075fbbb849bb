#include "base/file.h"
#include "base/ini_file.h"
#include "formats/symbols.h"
#include "parity/manifest_reader.h"

#include <xxhash.h>

enum { LARGEST_FILE = 64 << 20 };

void *parts_find(const Parts *parts, const char *name) {
    const json_t *place = json_object_get(parts->places, name);
    return place ? parts->list.items[json_integer_value(place)] : NULL;
}

void *manifest_keep(ParityManifest *manifest, const void *data, size_t size) {
    void *copy = alloc_zeroed(size, 1);
    array_push(&manifest->blocks, copy);
    return data ? memcpy(copy, data, size) : copy;
}

void *manifest_add_part(ParityManifest *manifest, Parts *parts, const char *name,
                        const void *defaults, size_t size, Error *error) {
    if (parts_find(parts, name)) {
        error_format(error, ERROR_DAMAGED, "there is another called '%s' above", name);
        return NULL;
    }
    if (!parts->places)
        json_array_append_new(manifest->kept, parts->places = json_object());
    json_object_set_new(parts->places, name, json_integer((json_int_t)parts->list.count));
    char **part = manifest_keep(manifest, defaults, size);
    *part = manifest_keep(manifest, name, strlen(name) + 1);
    array_push(&parts->list, part);
    return part;
}

static Parts *parts_of(ParityManifest *manifest, const ManifestSection *section) {
    return (Parts *)((char *)manifest + section->parts);
}

static bool begin_part(ManifestReader *reader, const char *heading, Error *error) {
    size_t length = strcspn(heading, " \t");
    const char *name = heading + length + strspn(heading + length, " \t");
    const ManifestSection *section = manifest_sections;
    while (section->word &&
           (strlen(section->word) != length || strncasecmp(section->word, heading, length) != 0))
        section++;
    *reader = (ManifestReader){reader->manifest, section, .part = reader->manifest};
    if (!section->word)
        return error_set(error, ERROR_DAMAGED,
                         "there is no part [%.*s]; they are parity, port, original, observables, "
                         "list, class, channel, state, sequence, cue, harvest and coverage",
                         (int)length, heading);
    if (!*name != !section->size)
        return error_set(error, ERROR_DAMAGED, *name ? "[%s] takes no name" : "write [%s NAME]",
                         section->word);
    if (section->size)
        reader->part = manifest_add_part(reader->manifest, parts_of(reader->manifest, section),
                                         name, section->defaults, section->size, error);
    if (!reader->part || section->parts != offsetof(ParityManifest, lists))
        return reader->part;
    reader->list = reader->part;
    reader->list->first_field = reader->manifest->observables.list.count + 1;
    return manifest_add_observable(reader, "count", NULL, error);
}

static void add_to_hash(ManifestReader *reader, const char *key, const char *value) {
    const char *word = reader->section->word;
    const char *name = reader->section->size ? *(char **)reader->part : "";
    bool only_scores =
        !strcmp(word, "sequence") && (!strcasecmp(key, "channels") || !strncasecmp(key, "cue_", 4));
    if (!strcmp(word, "state") || only_scores)
        return;
    bool is_observed = reader->list || !strcmp(word, "observables") || !strcmp(word, "cue");
    char *heading = is_observed ? alloc_printf("%s", "") : alloc_printf("%s %s", word, name);
    char *line = alloc_printf("%s %s=%s", name, key, value);
    json_t *hashes = reader->manifest->hashes;
    uint64_t hash = tree_int(hashes, heading);
    hash = XXH3_64bits_withSeed(line, strlen(line), hash);
    json_object_set_new(hashes, heading, json_integer((json_int_t)hash));
    free(line);
    free(heading);
}

static bool refuse_key(const ManifestSection *section, const char *key, Error *error) {
    error_format(error, ERROR_DAMAGED, "[%s] has no key '%s'; it has", section->word, key);
    for (const ManifestKey *known = section->keys; known->name; known++) {
        size_t length = strlen(error->message);
        snprintf(error->message + length, sizeof error->message - length, "%s %s",
                 known == section->keys ? "" : ",", known->name);
    }
    return false;
}

static bool is_utf8(const char *text) {
    json_local *value = json_string(text ? text : "");
    return value;
}

static bool handle_line(void *context, const char *heading, const char *key, char *value,
                        Error *error) {
    ManifestReader *reader = context;
    if (!is_utf8(heading) || !is_utf8(key) || !is_utf8(value))
        return error_set(error, ERROR_FOREIGN, "not UTF-8 text; save it as UTF-8");
    if (!key)
        return begin_part(reader, heading, error);
    if (!reader->section)
        return error_set(error, ERROR_DAMAGED, "'%s' is in no [part]", key);
    if (!*value)
        return error_set(error, ERROR_DAMAGED, "'%s' has no value", key);
    add_to_hash(reader, key, value);
    reader->key = key;
    const ManifestKey *keys = reader->section->keys;
    for (unsigned i = 0; keys[i].name; i++) {
        if (strcasecmp(keys[i].name, key) != 0)
            continue;
        if (reader->seen >> i & !keys[i].repeats)
            return error_set(error, ERROR_DAMAGED, "'%s' is given twice", key);
        reader->seen |= 1U << i;
        return keys[i].parse(reader, value, (char *)reader->part + keys[i].offset, error);
    }
    return reader->list || !keys->name ? manifest_add_observable(reader, key, value, error)
                                       : refuse_key(reader->section, key, error);
}

static bool check_parts(ParityManifest *manifest, Error *error) {
    parts_each(Channel, channel, manifest->channels) array_push(&channel->parts, channel->last);
    for (const ManifestSection *section = manifest_sections; section->word; section++)
        for (size_t i = 0; section->fault && i < parts_of(manifest, section)->list.count; i++) {
            char **part = parts_of(manifest, section)->list.items[i];
            const char *fault = section->fault(part);
            if (fault)
                return error_set(error, ERROR_DAMAGED, "%s: [%s %s] %s", manifest->path,
                                 section->word, *part, fault);
        }
    return true;
}

static char *keep_text(ParityManifest *manifest, char *text) {
    array_push(&manifest->blocks, text);
    return text;
}

/* Manifests in one folder must not share one: blessing either would drop the other's scores. */
static char *usual_baseline(const ParityManifest *manifest) {
    return strcmp(basename(manifest->path), "parity.ini") != 0
               ? alloc_printf("%s.baseline.json", manifest->path)
               : alloc_printf("%s/baseline.json", manifest->folder);
}

bool parity_manifest_parse(Bytes text, const char *path, ParityManifest *manifest, Error *error) {
    *manifest = (ParityManifest){.port.timeout = PARITY_TIMEOUT,
                                 .symbols = json_object(),
                                 .hashes = json_object(),
                                 .kept = json_array()};
    const char *folder = manifest->folder =
        keep_text(manifest, alloc_printf("%.*s", (int)(strrchr(path, '/') - path), path));
    manifest->path = keep_text(manifest, alloc_printf("%s", path));
    manifest->library = keep_text(manifest, alloc_printf("%s/states", folder));
    manifest->baseline = keep_text(manifest, usual_baseline(manifest));
    ManifestReader reader = {.manifest = manifest};
    if (!ini_file_each(text, path, NULL, handle_line, &reader, error))
        return false;
    if (!manifest->originals.list.count)
        manifest_add_part(manifest, &manifest->originals, "original", NULL, sizeof(Original),
                          error);
    parts_each(Sequence, sequence, manifest->sequences) {
        if (!sequence->original && manifest->originals.list.count == 1)
            sequence->original = manifest->originals.list.items[0];
    }
    return check_parts(manifest, error);
}

bool parity_manifest_open(const char *path, ParityManifest *manifest, Error *error) {
    char *named = alloc_printf("%s%s", path, file_is_folder(path) ? "/parity.ini" : "");
    char *whole = parity_whole_path(named);
    Bytes text = {0};
    *manifest = (ParityManifest){0};
    bool done = file_read(named, LARGEST_FILE, &text, error) &&
                parity_manifest_parse(text, whole, manifest, error);
    file_free(&text);
    free(whole);
    free(named);
    return done;
}

void parity_manifest_close(ParityManifest *manifest) {
    parts_each(Channel, channel, manifest->channels) free(channel->parts.items);
    for (const ManifestSection *section = manifest_sections; section->word; section++)
        if (section->size)
            free((void *)parts_of(manifest, section)->list.items);
    free((void *)manifest->observables.list.items);
    array_each(block, &manifest->blocks) free(*block);
    array_each(expression, &manifest->expressions) expression_destroy(*expression);
    free((void *)manifest->blocks.items);
    free((void *)manifest->expressions.items);
    json_decref(manifest->symbols);
    json_decref(manifest->hashes);
    json_decref(manifest->kept);
}

static bool find_symbols(const ParityManifest *manifest, Original *original, Error *error) {
    Symbols symbols = {0};
    bool done = true;
    value_each_word(path, original->symbol_files) done =
        done && symbols_load(&symbols, path, error);
    const char *name;
    json_t *user;
    json_object_foreach(manifest->symbols, name, user) {
        uint32_t address = 0;
        if (done && !original->symbol_files)
            done = error_set(error, ERROR_DAMAGED,
                             "%s: %s uses the symbol %s, so [original %s] needs symbols = FILE",
                             manifest->path, json_string_value(user), name, original->name);
        else if (done && !symbols_find(&symbols, name, &address, error))
            done =
                error_prefix(error, json_string_value(user)) || error_prefix(error, manifest->path);
        json_object_set_new(original->symbols, name, json_integer(address));
    }
    symbols_free(&symbols);
    return done;
}

bool parity_manifest_find_symbols(ParityManifest *manifest, Error *error) {
    parts_each(Original, original, manifest->originals) {
        json_array_append_new(manifest->kept, original->symbols = json_object());
        if (!find_symbols(manifest, original, error))
            return false;
    }
    return true;
}

const StateClass *parity_classify(const ParityManifest *manifest, const json_t *values) {
    static const StateClass other = {"other", .unseeded = "no class's condition holds"};
    parts_each(const StateClass, class, manifest->classes) {
        if (expression_holds(class->when, &(ExpressionScope){.values = values}))
            return class;
    }
    return &other;
}

bool parity_filter_takes(const char *filter, const char *label) {
    for (const char *word = filter; word && *(word += strspn(word, ", "));) {
        size_t length = strcspn(word, ",");
        if (memmem(label, strlen(label), word, length))
            return true;
        word += length;
    }
    return !filter;
}

char *parity_whole_path(const char *path) {
    char *here = *path == '/' ? NULL : realpath(".", NULL);
    path += strncmp(path, "./", 2) ? 0 : 2;
    char *whole = here ? alloc_printf("%s/%s", here, path)
                       : alloc_printf("%s%s", *path == '/' ? "" : "./", path);
    free(here);
    return whole;
}
