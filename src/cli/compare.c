/* ferry compare: scores a port against the original, or finds where two runs of a game part. */
#include "base/text.h"
#include "cli/command.h"
#include "cli/parity_options.h"
#include "cli/signals.h"
#include "parity/baseline.h"
#include "parity/parting.h"
#include "parity/report.h"

enum {
    OPTION_OUTPUT,
    OPTION_FILTER,
    OPTION_JOBS,
    OPTION_CHECK,
    OPTION_BLESS,
    OPTION_IMAGES,
    OPTION_FRAMES, /* From here on they are for two runs. */
    OPTION_FIRST,
    OPTION_SECOND,
    OPTION_BOTH,
    OPTION_IGNORE,
};

static const Option options[] = {
    [OPTION_OUTPUT] =
        {"output", "DIR",
         "the report's folder, in place of report/ beside the manifest; -o is the same"},
    [OPTION_FILTER] = {"filter", "A,B",
                       "only states and sequences with one of these in their label"},
    [OPTION_JOBS] = {"jobs", "N", "how many to score at once; one for each core by default"},
    [OPTION_CHECK] = {"check", NULL, "fail if anything has slipped from the baseline"},
    [OPTION_BLESS] = {"bless", NULL, "merge this run's scores into the baseline"},
    [OPTION_IMAGES] = {"images", NULL, "draw, and score the image channels"},
    [OPTION_FRAMES] = {"frames", "N",
                       "run a GAME twice for this long, and find where the runs part"},
    [OPTION_FIRST] = {"first", "OPTION=VALUE",
                      "an option of play's for the first run, such as cpu=interpreter"},
    [OPTION_SECOND] = {"second", "OPTION=VALUE", "one for the second, such as patch=fix.c"},
    [OPTION_BOTH] = {"both", "OPTION=VALUE", "one for both, such as input=tour.txt"},
    [OPTION_IGNORE] = {"ignore", "ADDRESS+SIZE",
                       "memory in which the runs may differ; all four may be repeated"},
};

/* Two runs */

static bool parse_range(const char *text, Parting *parting, Error *error) {
    char *end;
    uint64_t start = strtoull(text, &end, 16), size = *end == '+' ? strtoull(end + 1, &end, 0) : 0;
    array_push(&parting->ignored, (AddressRange){start, start + size});
    return (!*end && size && start >> 31 == 1 && size <= UINT32_MAX - start) ||
           error_set(error, ERROR_USAGE, "--ignore is like 0x80001000+0x20, not '%s'", text);
}

static bool compare_runs(const Arguments *arguments, Error *error) {
    const char *frames = arguments_value(arguments, OPTION_FRAMES);
    Parting parting = {.draws = arguments_value(arguments, OPTION_IMAGES),
                       .interrupted = signals_catch()};
    ARRAY(char *) words[2] = {0};
    bool done = text_to_unsigned(frames, &parting.frames) ||
                error_set(error, ERROR_USAGE, "--frames is a whole number, not '%s'", frames);
    array_each(given, &arguments->options) {
        done =
            done && (given->option != OPTION_IGNORE || parse_range(given->value, &parting, error));
    }
    for (size_t run = 0; run < 2; run++) {
        array_each(given, &arguments->options) {
            if (given->option == OPTION_BOTH || given->option == OPTION_FIRST + run)
                array_push(&words[run], alloc_printf("--%s", given->value));
        }
        array_push(&words[run], alloc_printf("--"));
        array_push(&words[run], arguments->operand ? alloc_printf("%s", arguments->operand) : NULL);
        array_push(&words[run], NULL);
        parting.words[run] = (const char *const *)words[run].items;
    }
    done = done && parity_find_parting(&parting, error);
    for (size_t run = 0; run < 2; run++) {
        array_each(word, &words[run]) free(*word);
        free((void *)words[run].items);
    }
    free(parting.ignored.items);
    return done;
}

/* A manifest */

static bool score(const Arguments *arguments, Comparison *comparison, json_t *baseline,
                  Error *error) {
    bool checks = arguments_value(arguments, OPTION_CHECK);
    /* A check that left the pictures out would let them slip. */
    comparison->images =
        arguments_value(arguments, OPTION_IMAGES) ||
        (checks && parity_baseline_has_images(baseline, comparison->manifest, comparison->filter));
    if (!parity_comparison_run(comparison, error))
        return false;
    json_local *summary = parity_summarise(comparison, parity_baseline_check(baseline, comparison));
    if (!parity_report_write(comparison, summary, error))
        return false;
    parity_report_print(comparison, summary);
    size_t failures = json_array_size(json_object_get(summary, "failures"));
    if (checks && failures)
        return error_set(error, ERROR_GUEST, "the check fails, for %zu reason%s", failures,
                         failures == 1 ? "" : "s");
    return !arguments_value(arguments, OPTION_BLESS) ||
           parity_baseline_bless(baseline, comparison, error);
}

static bool compare_manifest(const Arguments *arguments, unsigned jobs, Error *error) {
    ParityManifest manifest;
    bool done =
        parity_options_open(arguments->operand, &manifest, error) &&
        (manifest.states.list.count || manifest.sequences.list.count ||
         error_set(error, ERROR_DAMAGED, "%s names no [state] and no [sequence]", manifest.path));
    if (done && parity_library_is_there(&manifest)) {
        char *folder = parity_options_report(arguments_value(arguments, OPTION_OUTPUT), &manifest);
        Comparison comparison = {&manifest, folder, arguments_value(arguments, OPTION_FILTER),
                                 .jobs = jobs, .interrupted = signals_catch()};
        json_local *baseline = parity_baseline_read(
            manifest.baseline, arguments_value(arguments, OPTION_CHECK), error);
        done = baseline && parity_manifest_find_symbols(&manifest, error) &&
               score(arguments, &comparison, baseline, error);
        parity_comparison_end(&comparison);
        free(folder);
    }
    parity_manifest_close(&manifest);
    return done;
}

static bool run(const Arguments *arguments, Error *error) {
    bool of_runs = arguments_value(arguments, OPTION_FRAMES);
    array_each(given, &arguments->options) {
        if (of_runs ? given->option < OPTION_IMAGES : given->option > OPTION_FRAMES)
            return error_set(error, ERROR_USAGE,
                             "--%s %s --frames, which compares two runs of a game",
                             options[given->option].name, of_runs ? "does not go with" : "needs");
    }
    if (arguments_value(arguments, OPTION_CHECK) && arguments_value(arguments, OPTION_BLESS))
        return error_set(error, ERROR_USAGE, "give --check or --bless, not both");
    uint32_t jobs;
    if (!arguments_jobs(arguments, &command_compare, OPTION_JOBS, &jobs, error))
        return false;
    return of_runs ? compare_runs(arguments, error) : compare_manifest(arguments, jobs, error);
}

const Command command_compare = {
    .name = "compare",
    .operand = "MANIFEST",
    .summary = "Scores a port against the original's save states; or, with --frames, finds where "
               "two runs of a game part.",
    .example = {"parity.ini --check", "fail if the port has moved away from the original"},
    .descends = true,
    .options = options,
    .option_count = COUNT_OF(options),
    .letter = 'o',
    .run = run,
};
