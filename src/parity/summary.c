#include "base/text.h"
#include "parity/report.h"
#include "parity/score.h"

enum { MOST_PRINTED = 20 };

static json_t *member_made(json_t *object, const char *key) {
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_object());
    return json_object_get(object, key);
}

static void add(json_t *object, const char *key, double amount) {
    json_object_set_new(object, key, value_of_number(tree_real(object, key) + amount));
}

static void count_row(json_t *summary, json_t *sums, const json_t *row) {
    bool is_seeded = !json_object_get(row, "reason");
    bool is_drift = is_seeded && json_is_true(json_object_get(row, "patched"));
    add(summary, is_drift ? "patched" : is_seeded ? "scored" : "unseeded", 1);
    if (*tree_text(row, "class")) {
        json_t *class = member_made(json_object_get(summary, "classes"), tree_text(row, "class"));
        add(class, "states", 1);
        add(class, "seeded", is_seeded);
    }
    size_t i;
    json_t *channel;
    json_array_foreach(json_object_get(row, "channels"), i, channel) {
        const json_t *score = json_object_get(channel, "score");
        if (is_drift || !json_is_number(score))
            continue;
        json_t *sum =
            member_made(member_made(sums, tree_text(row, "kind")), tree_text(channel, "name"));
        add(sum, "sum", json_number_value(score));
        add(sum, "count", 1);
    }
}

/* Worst first. */
static json_t *means_of(json_t *sums) {
    json_t *means = json_array(), *channels, *sum;
    const char *kind, *name;
    json_object_foreach(sums, kind, channels) {
        json_object_foreach(channels, name, sum) {
            json_t *count = json_object_get(sum, "count");
            double mean = tree_real(sum, "sum") / json_number_value(count);
            size_t place = 0;
            while (value_number(json_object_get(json_array_get(means, place), "mean")) <= mean)
                place++;
            json_array_insert_new(means, place,
                                  json_pack("{ss ss so sO}", "name", name, "kind", kind, "mean",
                                            parity_score_value(mean), "count", count));
        }
    }
    return means;
}

json_t *parity_summarise(const Comparison *comparison, json_t *findings) {
    const char *title = comparison->manifest->title;
    json_t *summary = json_pack("{ss si si si s{}}", "title", title ? title : "Parity", "scored", 0,
                                "patched", 0, "unseeded", 0, "classes");
    json_local *sums = json_object();
    for (size_t i = 0; i < comparison->rows.count; i++) {
        json_local *row = parity_comparison_row(comparison, i);
        count_row(summary, sums, row);
    }
    json_object_set_new(summary, "means", means_of(sums));
    json_object_update_new(summary, findings);
    return summary;
}

static void print_findings(const json_t *findings, const char *word) {
    size_t count = json_array_size(findings);
    for (size_t i = 0; i < MIN(count, (size_t)MOST_PRINTED); i++) {
        const json_t *finding = json_array_get(findings, i);
        const char *label = tree_text(finding, "label"), *channel = tree_text(finding, "channel");
        text_print_line("%s: %s%s%s%s%s", word, label, *label ? ": " : "", channel,
                        *channel ? " " : "", tree_text(finding, "problem"));
    }
    if (count > MOST_PRINTED)
        text_print_line("%s: and %zu more", word, count - MOST_PRINTED);
}

void parity_report_print(const Comparison *comparison, json_t *summary) {
    size_t i;
    json_t *mean;
    json_array_foreach(json_object_get(summary, "means"), i, mean) {
        int count = (int)tree_int(mean, "count");
        text_print_line("%-16s %s  %d %s%s", tree_text(mean, "name"),
                        parity_score_text(json_object_get(mean, "mean")).text, count,
                        tree_text(mean, "kind"), count == 1 ? "" : "s");
    }
    size_t unseeded = tree_int(summary, "unseeded");
    for (size_t place = comparison->rows.count - unseeded, said = 0;
         place < comparison->rows.count && said < MOST_PRINTED; place++) {
        json_local *row = parity_comparison_row(comparison, place);
        const char *status = tree_text(row, "status");
        if (strcmp(status, "unreadable") != 0 && strcmp(status, "missing") != 0)
            continue;
        text_print_line("%s: %s: %s", status, tree_text(row, "label"), tree_text(row, "reason"));
        said++;
    }
    print_findings(json_object_get(summary, "failures"), "slipped");
    print_findings(json_object_get(summary, "drift"), "drift");
    text_print_line("%d scored, %d from patched discs, %zu unseeded; see %s/report.html",
                    (int)tree_int(summary, "scored"), (int)tree_int(summary, "patched"), unseeded,
                    comparison->folder);
}
