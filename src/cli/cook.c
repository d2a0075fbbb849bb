/* ferry cook: turns a game's files little-endian for a source port. */
#include "content/cook.h"

#include "base/log.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/signals.h"

enum { OPTION_OUTPUT, OPTION_JOBS, OPTION_FORCE };

static const Option options[] = {
    [OPTION_OUTPUT] = {"output", "DIR",
                       "a new folder, or one that was cooked before; -o is the same"},
    [OPTION_JOBS] = {"jobs", "N", "how many files to cook at once; one for each core by default"},
    [OPTION_FORCE] = {"force", NULL,
                      "replace files in DIR that cook did not make, or that were changed"},
};

static void print_report(const CookReport *report) {
    size_t index;
    json_t *item;
    json_array_foreach(report->removed, index, item)
        text_print_line("removed %s", json_string_value(item));
    json_array_foreach(report->left, index, item) {
        const char *reason = tree_text(item, "reason");
        text_print_line("copied %s%s%s", tree_text(item, "path"), *reason ? ": " : "", reason);
    }
    log_notice("%zu files cooked, %zu copied and %zu up to date", report->cooked, report->copied,
               report->unchanged);
}

static bool run(const Arguments *arguments, Error *error) {
    const char *folder = arguments_value(arguments, OPTION_OUTPUT);
    uint32_t jobs;
    if (!folder)
        return error_set(error, ERROR_USAGE, "cook needs a folder to write to: -o DIR");
    if (!arguments_jobs(arguments, &command_cook, OPTION_JOBS, &jobs, error))
        return false;
    Progress progress = {.label = "Cooking"};
    CookOptions chosen = {jobs, arguments_value(arguments, OPTION_FORCE), &progress,
                          signals_catch()};
    CookReport report;
    bool done = cook_tree(arguments->operand, folder, &chosen, &report, error);
    progress_finish(&progress);
    if (done)
        print_report(&report);
    json_decref(report.left);
    json_decref(report.removed);
    return done;
}

const Command command_cook = {
    .name = "cook",
    .operand = "GAME",
    .summary = "Turns the files of a disc or a folder little-endian for a source port, and lists "
               "those that it could only copy.",
    .example = {"game.rvz -o cooked", "cook a whole disc"},
    .needs_operand = true,
    .descends = true,
    .options = options,
    .option_count = COUNT_OF(options),
    .letter = 'o',
    .run = run,
};
