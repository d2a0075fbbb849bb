#include "parity/baseline.h"

#include "base/file.h"
#include "base/order.h"
#include "formats/asset.h"

#include <unistd.h>

enum { VERSION = 1, LARGEST_FILE = 256 << 20 };

static const char *const groups[] = {"states", "sequences"};
static const double slack = 5e-7; /* Half of the last digit that is written. */

static const Parts *parts_of_group(const ParityManifest *manifest, size_t group) {
    return group ? &manifest->sequences : &manifest->states;
}

static json_t *group_of(json_t *baseline, const json_t *row) {
    return json_object_get(baseline, groups[!strcmp(tree_text(row, "kind"), "sequence")]);
}

static bool is_valid(json_t *baseline) {
    bool valid = tree_int(baseline, "version") == VERSION;
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        const char *label, *name;
        json_t *group = json_object_get(baseline, groups[i]), *scores, *score;
        valid &= json_is_object(group);
        json_object_foreach(group, label, scores) {
            valid &= json_is_object(scores);
            json_object_foreach(scores, name, score) {
                valid &= json_is_number(score) && fabs(json_number_value(score) - 0.5) <= 0.5;
            }
        }
    }
    return valid;
}

json_t *parity_baseline_read(const char *path, bool is_needed, Error *error) {
    if (access(path, F_OK) != 0 && errno == ENOENT) {
        error_format(error, ERROR_SYSTEM, "there is no baseline at %s; make it with --bless", path);
        return is_needed ? NULL
                         : json_pack("{si s{} s{}}", "version", VERSION, groups[0], groups[1]);
    }
    Bytes file;
    if (!file_read(path, LARGEST_FILE, &file, error))
        return NULL;
    json_local *baseline = asset_parse_json(file, error);
    file_free(&file);
    if (baseline && is_valid(baseline))
        return json_incref(baseline);
    if (baseline)
        error_format(error, ERROR_DAMAGED, "not a baseline of version %d, with scores from 0 to 1",
                     VERSION);
    error_prefix(error, path);
    return NULL;
}

bool parity_baseline_has_images(json_t *baseline, const ParityManifest *manifest,
                                const char *filter) {
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        const char *label;
        json_t *scores;
        json_object_foreach(json_object_get(baseline, groups[i]), label, scores) {
            parts_each(const Channel, channel, manifest->channels) {
                if (parity_is_image(channel) && json_object_get(scores, channel->name) &&
                    parity_filter_takes(filter, label))
                    return true;
            }
        }
    }
    return false;
}

static json_t *find_channel(const json_t *row, const char *name) {
    size_t i;
    json_t *channel;
    json_array_foreach(json_object_get(row, "channels"), i, channel) {
        if (!strcmp(tree_text(channel, "name"), name))
            return channel;
    }
    return NULL;
}

/* Checking */

typedef struct Finding {
    double weight;
    size_t order;
    bool is_drift;
    json_t *text;
} Finding;

typedef ARRAY(Finding) Findings;

static void find(Findings *findings, const json_t *row, const char *channel, double weight,
                 json_t *problem) {
    array_push(findings,
               (Finding){weight, findings->count, json_is_true(json_object_get(row, "patched")),
                         json_pack("{ss ss* so}", "label", tree_text(row, "label"), "channel",
                                   channel, "problem", problem)});
}

static void check_row(Findings *findings, const Comparison *comparison, json_t *scores,
                      const json_t *row) {
    const char *status = tree_text(row, "status"), *name;
    if (!strcmp(status, "failed") || (json_object_get(row, "reason") && json_object_size(scores))) {
        find(findings, row, NULL, 2, json_sprintf("was not scored: %s", tree_text(row, "reason")));
        return;
    }
    json_t *before;
    json_object_foreach(scores, name, before) {
        const json_t *channel = find_channel(row, name), *now = json_object_get(channel, "score");
        const Channel *defined = parts_find(&comparison->manifest->channels, name);
        double old = json_number_value(before), drop = old - json_number_value(now);
        if (!comparison->images && defined && parity_is_image(defined))
            continue;
        if (!json_is_number(now))
            find(findings, row, name, 1, json_sprintf("was %.6g, and is not measured", old));
        else if (drop > slack)
            find(findings, row, name, drop,
                 json_sprintf("fell from %.6g to %.6g", old, json_number_value(now)));
    }
}

static int by_weight(const void *left, const void *right) {
    const Finding *a = left, *b = right;
    return ORDER(b->weight, a->weight) ?: ORDER(a->order, b->order);
}

json_t *parity_baseline_check(json_t *baseline, const Comparison *comparison) {
    Findings findings = {0};
    bool any_seeded = false;
    for (size_t i = 0; i < comparison->rows.count; i++) {
        json_local *row = parity_comparison_row(comparison, i);
        any_seeded |= !json_object_get(row, "reason");
        check_row(&findings, comparison,
                  json_object_get(group_of(baseline, row), tree_text(row, "label")), row);
    }
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        const char *label;
        json_t *scores;
        json_object_foreach(json_object_get(baseline, groups[i]), label, scores) {
            json_local *row = json_pack("{ss}", "label", label);
            if (parity_filter_takes(comparison->filter, label) &&
                !parts_find(parts_of_group(comparison->manifest, i), label))
                find(&findings, row, NULL, 1,
                     json_string("is in the baseline but not the manifest"));
        }
    }
    if (!any_seeded)
        find(&findings, NULL, NULL, 3, json_string("nothing was seeded"));
    if (findings.count)
        qsort(findings.items, findings.count, sizeof(Finding), by_weight);
    json_t *result = json_pack("{s[] s[]}", "failures", "drift");
    array_each(finding, &findings) {
        json_array_append_new(json_object_get(result, finding->is_drift ? "drift" : "failures"),
                              finding->text);
    }
    free(findings.items);
    return result;
}

/* Blessing */

/* A channel leaves only if the manifest has stopped asking for it. */
static void merge_row(const ParityManifest *manifest, json_t *group, const json_t *row) {
    const char *label = tree_text(row, "label");
    const StateClass *class = parts_find(&manifest->classes, tree_text(row, "class"));
    if (json_object_get(row, "reason") && !(class && class->unseeded))
        return;
    json_local *merged = json_object();
    size_t i;
    json_t *channel;
    json_array_foreach(json_object_get(row, "channels"), i, channel) {
        const char *name = tree_text(channel, "name");
        json_t *score = json_object_get(channel, "score");
        if (!json_is_number(score))
            score = json_object_get(json_object_get(group, label), name);
        if (score && !json_object_get(channel, "unscored"))
            json_object_set(merged, name, score);
    }
    if (json_object_size(merged))
        json_object_set(group, label, merged);
    else
        json_object_del(group, label);
}

bool parity_baseline_bless(json_t *baseline, const Comparison *comparison, Error *error) {
    for (size_t i = 0; i < comparison->rows.count; i++) {
        json_local *row = parity_comparison_row(comparison, i);
        merge_row(comparison->manifest, group_of(baseline, row), row);
    }
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        const char *label;
        json_t *group = json_object_get(baseline, groups[i]), *scores;
        void *next;
        json_object_foreach_safe(group, next, label, scores) {
            if (parity_filter_takes(comparison->filter, label) &&
                !parts_find(parts_of_group(comparison->manifest, i), label))
                json_object_del(group, label);
        }
    }
    char *text = json_dumps(baseline, JSON_INDENT(2) | JSON_SORT_KEYS | JSON_REAL_PRECISION(7));
    size_t length = strlen(text);
    text[length] = '\n';
    bool done =
        file_write(comparison->manifest->baseline, (Bytes){(uint8_t *)text, length + 1}, error);
    free(text);
    return done;
}
