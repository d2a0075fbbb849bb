#include "parity/report.h"

#include "base/stage.h"
#include "parity/document.h"
#include "parity/score.h"

enum { LONGEST_VALUE = 160, JSON_FLAGS = JSON_REAL_PRECISION(15) };

typedef struct Text {
    char text[LONGEST_VALUE + 8];
} Text;

/* Long ones are cut between characters; report.json has them whole. */
static Text text_of(const json_t *value) {
    Text result;
    char *whole = !value_is_known(value) ? strdup("none")
                  : json_is_string(value)
                      ? value_text(value)
                      : json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
    size_t length = MIN(strlen(whole), (size_t)LONGEST_VALUE);
    while (length && (whole[length] & 0xC0) == 0x80)
        length--;
    snprintf(result.text, sizeof result.text, "%.*s%s", (int)length, whole,
             whole[length] ? "…" : "");
    free(whole);
    return result;
}

#define TEXT(object, key) text_of(json_object_get(object, key)).text
#define SCORE(object, key) parity_score_text(json_object_get(object, key)).text

static bool is_poor(const json_t *object, const char *key) {
    return value_number(json_object_get(object, key)) < 1;
}

static void put_findings(const Document *page, const json_t *findings, const char *heading) {
    if (!json_array_size(findings))
        return;
    document_heading(page, 2, heading);
    document_table(page, CELLS("State", "Channel", "What happened"));
    size_t i;
    json_t *finding;
    json_array_foreach(findings, i, finding) {
        document_row(page, true,
                     CELLS(tree_text(finding, "label"), tree_text(finding, "channel"),
                           tree_text(finding, "problem")));
    }
    document_end_table(page);
}

static void put_summary(const Document *page, json_t *summary) {
    char *counts =
        alloc_printf("%s scored, %s from patched discs, %s unseeded.", TEXT(summary, "scored"),
                     TEXT(summary, "patched"), TEXT(summary, "unseeded"));
    document_begin(page, tree_text(summary, "title"));
    document_paragraph(page, counts);
    free(counts);
    put_findings(page, json_object_get(summary, "failures"), "Slipped from the baseline");
    put_findings(page, json_object_get(summary, "drift"), "Drift on patched discs");
    document_heading(page, 2, "Channel means");
    document_table(page, CELLS("Channel", "Mean", "Of each", "Count"));
    size_t i;
    json_t *item;
    json_array_foreach(json_object_get(summary, "means"), i, item) {
        document_row(page, is_poor(item, "mean"),
                     CELLS(tree_text(item, "name"), SCORE(item, "mean"), tree_text(item, "kind"),
                           TEXT(item, "count")));
    }
    document_end_table(page);
    document_heading(page, 2, "Classes");
    document_table(page, CELLS("Class", "States", "Seeded"));
    const char *name;
    json_object_foreach(json_object_get(summary, "classes"), name, item) {
        document_row(page, false, CELLS(name, TEXT(item, "states"), TEXT(item, "seeded")));
    }
    document_end_table(page);
}

static void add_remark(char **remarks, const char *lead, const char *text) {
    if (!*text)
        return;
    char *longer = alloc_printf("%s%s%s%s", *remarks, **remarks ? "; " : "", lead, text);
    free(*remarks);
    *remarks = longer;
}

/* The channel's own line, which its first field shares. */
static void put_field(const Document *page, const json_t *channel, const json_t *field) {
    const json_t *first = json_object_get(field, "first");
    const json_t *whole = json_object_get(field, "original");
    /* Of a list, or of anything else that is long, the first difference says more. */
    const json_t *shown =
        first && (json_is_object(whole) || json_array_size(whole) > 4) ? first : field;
    char *remarks = alloc_printf("%s", tree_text(channel, "note"));
    add_remark(&remarks, "", json_is_true(json_object_get(channel, "seeded")) ? "seeded" : "");
    add_remark(&remarks, "mean error ",
               json_object_get(channel, "error") ? TEXT(channel, "error") : "");
    add_remark(&remarks, "noise floor ", SCORE(channel, "floor"));
    add_remark(&remarks, "unscored ", tree_text(field, "unscored"));
    add_remark(&remarks, "", tree_text(field, "note"));
    add_remark(&remarks, "", first && shown == first ? "the first difference" : "");
    document_row(page, field ? is_poor(field, "score") : is_poor(channel, "score"),
                 CELLS(tree_text(channel, "name"), SCORE(channel, "score"),
                       tree_text(shown, "name"), field ? TEXT(shown, "original") : "",
                       field ? TEXT(shown, "port") : "", remarks));
    free(remarks);
}

static void put_scored(const Document *page, const json_t *row) {
    char *heading = alloc_printf("%s %s", SCORE(row, "score"), tree_text(row, "label"));
    char *about = json_object_get(row, "class")
                      ? alloc_printf("Class %s, from %s. %s", tree_text(row, "class"),
                                     tree_text(row, "emulator"), tree_text(row, "note"))
                      : alloc_printf("A sequence. %s", tree_text(row, "note"));
    document_heading(page, 3, heading);
    document_paragraph(page, about);
    free(about);
    free(heading);
    document_table(page, CELLS("Channel", "Score", "Field", "Original", "Port", "Remarks"));
    size_t i;
    json_t *channel;
    json_array_foreach(json_object_get(row, "channels"), i, channel) {
        const json_t *fields = json_object_get(channel, "fields");
        for (size_t k = 0; k < MAX(json_array_size(fields), 1U); k++)
            put_field(page, k ? NULL : channel, json_array_get(fields, k));
    }
    document_end_table(page);
    json_array_foreach(json_object_get(row, "channels"), i, channel) {
        char *caption = alloc_printf("Channel %s: the original, the port, and their difference, "
                                     "with the blocks that fail in red.",
                                     tree_text(channel, "name"));
        if (json_object_get(channel, "picture"))
            document_picture(page, tree_text(channel, "picture"), caption);
        free(caption);
    }
}

static void put_page(const Document *page, const Comparison *comparison, json_t *summary) {
    size_t scored = tree_int(summary, "scored");
    size_t seeded = scored + tree_int(summary, "patched");
    put_summary(page, summary);
    for (size_t i = 0; i < comparison->rows.count; i++) {
        json_local *row = parity_comparison_row(comparison, i);
        if (i == 0 || i == scored || i == seeded)
            document_heading(page, 2,
                             i == seeded   ? "Unseeded"
                             : i == scored ? "From patched discs, outside the means"
                                           : "Worst first");
        if (i == seeded)
            document_table(page, CELLS("State", "Class", "Status", "Reason"));
        if (i < seeded)
            put_scored(page, row);
        else
            document_row(page, strcmp(tree_text(row, "status"), "unseedable") != 0,
                         CELLS(tree_text(row, "label"), tree_text(row, "class"),
                               tree_text(row, "status"), tree_text(row, "reason")));
    }
    if (seeded < comparison->rows.count)
        document_end_table(page);
    document_end(page);
}

static void put_json(FILE *stream, const Comparison *comparison, const json_t *summary) {
    fputs("{\"version\": 1,\n\"summary\": ", stream);
    json_dumpf(summary, stream, JSON_FLAGS);
    fputs(",\n\"rows\": [", stream);
    for (size_t i = 0; i < comparison->rows.count; i++) {
        json_local *row = parity_comparison_row(comparison, i);
        fputs(i ? ",\n" : "\n", stream);
        json_dumpf(row, stream, JSON_FLAGS);
    }
    fputs("\n]}\n", stream);
}

bool parity_report_write(const Comparison *comparison, json_t *summary, Error *error) {
    static const char *const names[] = {"report.json", "report.md", "report.html"};
    Stage stage;
    bool done = stage_begin(&stage, comparison->folder, error);
    for (size_t i = 0; done && i < COUNT_OF(names); i++) {
        FILE *stream = stage_open(&stage, names[i], error);
        if (stream && i == 0)
            put_json(stream, comparison, summary);
        else if (stream)
            put_page(&(Document){stream, i == 2, comparison->folder}, comparison, summary);
        done = stage_close(stream, names[i], stream, error);
    }
    done = done && stage_commit(&stage, true, error);
    stage_end(&stage);
    return done;
}
