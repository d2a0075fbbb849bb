#include "parity/comparison.h"

#include "base/file.h"
#include "base/order.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "base/scratch.h"
#include "parity/score.h"

#include <pthread.h>
#include <unistd.h>

/* Rows */

json_t *parity_row_fail(json_t *row, const char *status, const char *reason) {
    json_object_set_new(row, "status", json_string(status));
    json_object_set_new(row, "reason", value_of_text(reason));
    json_object_del(row, "channels");
    return row;
}

json_t *parity_row_channel(json_t *row, const char *name, double score) {
    json_t *channel = json_pack("{ss so}", "name", name, "score", parity_score_value(score));
    if (!json_object_get(row, "channels"))
        json_object_set_new(row, "channels", json_array());
    /* Worst first, and last those that were not measured. */
    json_t *channels = json_object_get(row, "channels");
    size_t place = json_array_size(channels);
    while (place && !isnan(score) &&
           !(value_number(json_object_get(json_array_get(channels, place - 1), "score")) <= score))
        place--;
    json_array_insert_new(channels, place, channel);
    return channel;
}

void parity_row_picture(const Comparison *comparison, json_t *channel, size_t number,
                        ImageScore *score) {
    const json_t *place =
        json_object_get(comparison->manifest->channels.places, tree_text(channel, "name"));
    char *name = alloc_printf("pictures/%zu-%d.png", number, (int)json_integer_value(place));
    char *path = alloc_printf("%s/%s", comparison->folder, name);
    Error error;
    if (score->reason)
        json_object_set_new(channel, "note", json_string(score->reason));
    else if (score->port.pixels && parity_image_write(score, path, &error))
        json_object_set_new(channel, "picture", json_string(name));
    else if (score->port.pixels)
        json_object_set_new(channel, "note", value_of_text(error.message));
    if (!isnan(score->score))
        json_object_set_new(channel, "error", json_real(round(100 * score->error) / 100));
    parity_image_free(score);
    free(path);
    free(name);
}

/* Gives it its score, which is the mean of those of its channels that were measured. */
static double rank_row(json_t *row) {
    double sum = 0, count = 0;
    size_t i;
    json_t *channel;
    json_array_foreach(json_object_get(row, "channels"), i, channel) {
        const json_t *score = json_object_get(channel, "score");
        sum += json_number_value(score);
        count += json_is_number(score);
    }
    json_object_set_new(row, "score", parity_score_value(count ? sum / count : NAN));
    enum { UNMEASURED = 2, DRIFT = 3, UNSEEDED = 6 };
    if (json_object_get(row, "reason"))
        return UNSEEDED;
    return (count ? sum / count : UNMEASURED) +
           DRIFT * json_is_true(json_object_get(row, "patched"));
}

/* Running */

typedef struct Crew {
    Comparison *comparison;
    pthread_mutex_t lock;
    size_t next, done, spooled;
    Progress progress;
} Crew;

/* A round is one session, which takes rows until none is left. */
static bool work(void *context, size_t index, unsigned slot, Error *error) {
    (void)index, (void)slot, (void)error;
    Crew *crew = context;
    Comparison *comparison = crew->comparison;
    const ParityManifest *manifest = comparison->manifest;
    Session session = {manifest, &manifest->port, comparison->images, comparison->scratch,
                       .interrupted = comparison->interrupted};
    pthread_mutex_lock(&crew->lock);
    while (crew->next < comparison->rows.count && !*comparison->interrupted) {
        RowPlace *place = &comparison->rows.items[crew->next++];
        pthread_mutex_unlock(&crew->lock);
        size_t number = place->number, sequences = manifest->sequences.list.count;
        json_local *row =
            number < sequences
                ? parity_try_sequence(comparison, manifest->sequences.list.items[number], number)
                : parity_try_state(comparison, &session,
                                   manifest->states.list.items[number - sequences], number);
        place->rank = rank_row(row);
        char *line = json_dumps(row, JSON_COMPACT);
        pthread_mutex_lock(&crew->lock);
        place->offset = crew->spooled;
        crew->spooled += place->size = line ? fwrite(line, 1, strlen(line), comparison->spool) : 0;
        free(line);
        progress_update(&crew->progress, ++crew->done, comparison->rows.count);
    }
    pthread_mutex_unlock(&crew->lock);
    parity_session_end(&session);
    return true;
}

static void choose_rows(Comparison *comparison) {
    const Parts *kinds[] = {&comparison->manifest->sequences, &comparison->manifest->states};
    size_t number = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        parts_each(char *, name, *kinds[i]) {
            if (parity_filter_takes(comparison->filter, *name))
                array_push(&comparison->rows, (RowPlace){.number = number});
            number++;
        }
}

static bool prepare_folder(Comparison *comparison, Error *error) {
    static const char *const stale[] = {"report.json", "report.md", "report.html", "pictures"};
    if (!parity_make_own_folder(comparison->folder, error))
        return false;
    bool done = true;
    for (size_t i = 0; i < COUNT_OF(stale); i++) {
        char *path = alloc_printf("%s/%s", comparison->folder, stale[i]);
        file_remove_tree(path);
        if (comparison->images && !strchr(stale[i], '.'))
            done = file_make_folder(path, error);
        free(path);
    }
    comparison->scratch = done ? scratch_folder(comparison->folder) : NULL;
    if (!comparison->scratch)
        return done && error_from_errno(error, comparison->folder);
    char *path = alloc_printf("%s/rows", comparison->scratch);
    done = (comparison->spool = fopen(path, "w+e")) || error_from_errno(error, path);
    free(path);
    return done;
}

static int by_rank(const void *left, const void *right) {
    const RowPlace *a = left, *b = right;
    return ORDER(a->rank, b->rank) ?: ORDER(a->number, b->number);
}

bool parity_comparison_run(Comparison *comparison, Error *error) {
    choose_rows(comparison);
    if (!comparison->rows.count)
        return error_set(error, ERROR_USAGE, "no label has '%s' in it", comparison->filter);
    if (!prepare_folder(comparison, error))
        return false;
    comparison->library = parity_library_open(comparison->manifest);
    Crew crew = {comparison, PTHREAD_MUTEX_INITIALIZER,
                 .progress = {.label = "Comparing", .things = "states"}};
    progress_update(&crew.progress, 0, comparison->rows.count);
    parallel_set_limit(comparison->jobs);
    parallel_each(MIN(comparison->jobs, comparison->rows.count), work, NULL, &crew, NULL);
    progress_finish(&crew.progress);
    if (*comparison->interrupted)
        return error_set(error, ERROR_SYSTEM, "interrupted; there is no report");
    qsort(comparison->rows.items, comparison->rows.count, sizeof(RowPlace), by_rank);
    return (!fflush(comparison->spool) && !ferror(comparison->spool)) ||
           error_from_errno(error, comparison->folder);
}

void parity_comparison_end(Comparison *comparison) {
    if (comparison->spool)
        fclose(comparison->spool);
    scratch_end(comparison->scratch);
    parity_library_close(&comparison->library);
    free(comparison->rows.items);
}

json_t *parity_comparison_row(const Comparison *comparison, size_t place) {
    const RowPlace *row = &comparison->rows.items[place];
    char *line = alloc_zeroed(row->size + 1, 1);
    ssize_t size = pread(fileno(comparison->spool), line, row->size, (off_t)row->offset);
    json_t *value = json_loadb(line, MAX(size, 0), 0, NULL);
    free(line);
    return value ? value
                 : parity_row_fail(json_pack("{ss}", "kind", "state"), "failed",
                                   "its result could not be read back");
}
