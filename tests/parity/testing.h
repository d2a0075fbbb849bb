/* What the tests that run ferry compare share. */
#pragma once

#include "parity/values.h"
#include "support/shell.h"

#define HERE "\"$SOURCE_FOLDER\"/tests/parity"

/* A member of report/report.json as text, by a path such as "rows/town/channels/0/score". An
 * array's element goes by its place, its label or its name. */
static inline const char *reported(const char *path) {
    static char text[2048];
    json_local *report = json_load_file("report/report.json", 0, NULL);
    json_t *value = report, *element;
    char *words = strdup(path), *rest = words;
    for (const char *word; (word = strsep(&rest, "/"));) {
        json_t *next = value_member(value, word);
        size_t i;
        json_array_foreach(value, i, element) {
            if (!strcmp(tree_text(element, json_object_get(element, "label") ? "label" : "name"),
                        word) &&
                !next)
                next = element;
        }
        value = next;
    }
    char *whole = value_text(value);
    snprintf(text, sizeof text, "%s", whole);
    free(whole);
    free(words);
    return text;
}

#define assert_reported(path, expected) assert_string_equal(reported(path), expected)
