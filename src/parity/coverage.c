#include "parity/coverage.h"

#include "base/ini_file.h"
#include "base/order.h"
#include "base/progress.h"
#include "base/text.h"

enum { MOST_NAMED = 3 }; /* Of the states that show a thing. */

typedef struct ListReader {
    const ParityManifest *manifest;
    json_t *things;
} ListReader;

static char *trim(char *text) {
    text += strspn(text, " \t");
    for (size_t length = strlen(text); length && strchr(" \t", text[length - 1]);)
        text[--length] = 0;
    return text;
}

/* NAME, then any of ", at=PLACE" and ", weight=N". A name may have commas of its own. */
static bool parse_thing(char *text, json_t *thing, Error *error) {
    for (char *comma, *equals; (equals = strrchr(text, '='));) {
        comma = memrchr(text, ',', equals - text);
        *equals = 0;
        char *key = trim(comma ? comma + 1 : text), *value = trim(equals + 1);
        double weight;
        if (!strcasecmp(key, "at"))
            json_object_set_new(thing, "at", value_of_text(value));
        else if (!strcasecmp(key, "weight") && text_to_decimal(value, &weight) && weight > 0 &&
                 weight <= 1e9)
            json_object_set_new(thing, "weight", json_real(weight));
        else
            return error_set(error, ERROR_DAMAGED,
                             "expected at=PLACE or weight=NUMBER, not '%s=%s'", key, value);
        *(comma ? comma : text) = 0;
    }
    json_object_set_new(thing, "name", value_of_text(trim(text)));
    return true;
}

/* 0x1F, 031 and 31 are one id, whether a state has it as a number or as a text. */
static char *plain_id(const char *id) {
    double number;
    bool is_number = text_to_decimal(id, &number) && (!strpbrk(id, "eE") || strpbrk(id, "xX"));
    json_local *value = is_number ? value_of_number(number) : value_of_text(id);
    return value_text(value);
}

static bool handle_line(void *context, const char *part, const char *key, char *value,
                        Error *error) {
    ListReader *reader = context;
    if (!parts_find(&reader->manifest->coverages, part))
        return error_set(error, ERROR_DAMAGED, "the manifest has no [coverage %s]", part);
    if (!json_object_get(reader->things, part))
        json_object_set_new(reader->things, part, json_object());
    if (!key)
        return true;
    json_t *kind = json_object_get(reader->things, part);
    json_local *thing = json_pack("{ss so sf si s[]}", "kind", part, "id", value_of_text(key),
                                  "weight", 1.0, "count", 0, "states");
    char *id = plain_id(key);
    bool done = (!json_object_get(kind, id) ||
                 error_set(error, ERROR_DAMAGED, "%s is listed twice", key)) &&
                parse_thing(value, thing, error);
    json_object_set(kind, id, thing);
    free(id);
    return done;
}

json_t *parity_coverage_parse(Bytes text, const char *name, const ParityManifest *manifest,
                              Error *error) {
    json_local *things = json_object();
    ListReader reader = {manifest, .things = things};
    return ini_file_each(text, name, NULL, handle_line, &reader, error) &&
                   (json_object_size(things) ||
                    error_set(error, ERROR_DAMAGED, "%s lists nothing", name))
               ? json_incref(things)
               : NULL;
}

/* Each number or text in the value, as a key. */
static void gather(json_t *value, json_t *ids) {
    const char *key;
    size_t i;
    json_t *member;
    json_array_foreach(value, i, member) gather(member, ids);
    json_object_foreach(value, key, member) gather(member, ids);
    if (!json_is_number(value) && !json_is_string(value))
        return;
    char *text = value_text(value), *id = plain_id(text);
    json_object_set_new(ids, id, json_true());
    free(id);
    free(text);
}

static void credit(const CoverageKind *kind, const char *label, const json_t *values,
                   json_t *things, json_t *unlisted) {
    ExpressionScope scope = {.values = values};
    json_local *shown =
        expression_holds(kind->when, &scope) ? expression_value(kind->shows, &scope) : NULL;
    json_local *ids = json_object();
    gather(shown, ids);
    const char *id;
    json_t *value;
    json_object_foreach(ids, id, value) {
        json_t *thing = json_object_get(things, id), *count = json_object_get(thing, "count");
        json_integer_set(count, json_integer_value(count) + 1);
        if (!thing)
            json_object_set_new(unlisted, id, json_string(label));
        else if (json_integer_value(count) <= MOST_NAMED)
            json_array_append_new(json_object_get(thing, "states"), json_string(label));
    }
}

/* A place's gain is the share of each kind, by weight, that a visit would add. */
static void rank_kind(json_t *kind, json_t *things, json_t *places, size_t kind_count) {
    double total = 0;
    size_t shown = 0;
    const char *id;
    json_t *thing;
    json_object_foreach(things, id, thing) total += tree_real(thing, "weight");
    json_object_foreach(things, id, thing) {
        json_array_append(json_object_get(kind, "things"), thing);
        if (tree_int(thing, "count")) {
            shown++;
            continue;
        }
        const char *at = tree_text(thing, "at");
        char *key =
            *at ? alloc_printf("at %s", at) : alloc_printf("%s\n%s", tree_text(thing, "kind"), id);
        if (!json_object_get(places, key))
            json_object_set_new(places, key,
                                json_pack("{ss sf s[]}", "at", at, "gain", 0.0, "things"));
        json_t *place = json_object_get(places, key), *gain = json_object_get(place, "gain");
        json_real_set(gain, json_real_value(gain) +
                                tree_real(thing, "weight") / total / (double)kind_count);
        json_array_append(json_object_get(place, "things"), thing);
        free(key);
    }
    json_object_update_new(
        kind, json_pack("{si si}", "shown", (int)shown, "defined", (int)json_object_size(things)));
}

typedef struct Ranked {
    json_t *place;
    size_t order;
} Ranked;

static int by_gain(const void *left, const void *right) {
    const Ranked *a = left, *b = right;
    double more = json_real_value(json_object_get(b->place, "gain")) -
                  json_real_value(json_object_get(a->place, "gain"));
    return ORDER(more, 0) ?: ORDER(a->order, b->order);
}

static json_t *sort_places(json_t *places) {
    Ranked *ranked = alloc_zeroed(json_object_size(places) + 1, sizeof *ranked);
    size_t count = 0;
    const char *key;
    json_t *place, *next = json_array();
    json_object_foreach(places, key, place) ranked[count] = (Ranked){place, count}, count++;
    qsort(ranked, count, sizeof *ranked, by_gain);
    for (size_t i = 0; i < count; i++)
        json_array_append(next, ranked[i].place);
    free(ranked);
    return next;
}

json_t *parity_coverage_measure(json_t *things, const ParityLibrary *library) {
    const ParityManifest *manifest = library->manifest;
    json_t *kinds = json_object(), *unread = json_array(), *listed;
    const char *name;
    json_object_foreach(things, name, listed) {
        json_object_set_new(kinds, name, json_pack("{s[] s{}}", "things", "unlisted"));
    }
    Progress progress = {.label = "Reading", .things = "states"};
    parts_each(const LibraryState, entry, manifest->states) {
        Reference reference = {0};
        Error error;
        if (!entry->patched && !parity_reference_open(library, entry, &reference, &error))
            json_array_append_new(unread, json_pack("{ss so}", "label", entry->name, "reason",
                                                    value_of_text(error.message)));
        json_object_foreach(reference.values ? things : NULL, name, listed) {
            credit(parts_find(&manifest->coverages, name), entry->name, reference.values, listed,
                   json_object_get(json_object_get(kinds, name), "unlisted"));
        }
        parity_reference_close(&reference);
        progress_update(&progress, entry_index + 1, manifest->states.list.count);
    }
    progress_finish(&progress);
    json_local *places = json_object();
    json_object_foreach(things, name, listed) {
        rank_kind(json_object_get(kinds, name), listed, places, json_object_size(things));
    }
    json_decref(things);
    return json_pack("{so so so}", "kinds", kinds, "next", sort_places(places), "unread", unread);
}

static void print_thing(const char *lead, const json_t *thing) {
    const char *state = json_string_value(json_array_get(json_object_get(thing, "states"), 0));
    const char *name = tree_text(thing, "name");
    text_print_line("%s%s %s%s%s%s%s", lead, tree_text(thing, "kind"), tree_text(thing, "id"),
                    *name ? " " : "", name, state ? ": in " : "", state ? state : "");
}

void parity_coverage_print(json_t *result) {
    const char *name, *id;
    size_t i, k;
    json_t *kind, *item, *thing;
    json_array_foreach(json_object_get(result, "unread"), i, item) {
        text_print_line("not read: %s: %s", tree_text(item, "label"), tree_text(item, "reason"));
    }
    json_object_foreach(json_object_get(result, "kinds"), name, kind) {
        text_print_line("%s: %d of %d shown", name, (int)tree_int(kind, "shown"),
                        (int)tree_int(kind, "defined"));
        json_array_foreach(json_object_get(kind, "things"), i, thing) {
            if (tree_int(thing, "count"))
                print_thing("  ", thing);
        }
        json_object_foreach(json_object_get(kind, "unlisted"), id, item) {
            text_print_line("  %s %s is not in the list: in %s", name, id, json_string_value(item));
        }
    }
    json_array_foreach(json_object_get(result, "next"), i, item) {
        const char *at = tree_text(item, "at");
        if (!i)
            puts("Capture next:");
        text_print_line("%zu. +%.1f%%%s%s", i + 1,
                        100 * json_real_value(json_object_get(item, "gain")), *at ? " at " : "",
                        at);
        json_array_foreach(json_object_get(item, "things"), k, thing) print_thing("  ", thing);
    }
}
