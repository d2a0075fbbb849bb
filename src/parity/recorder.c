#include "parity/recorder.h"

#include "base/file.h"
#include "base/progress.h"
#include "base/scratch.h"
#include "formats/png.h"
#include "parity/pads.h"
#include "parity/serving.h"
#include "parity/session.h"
#include "present/script.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

typedef struct Crop {
    const Harvest *harvest;
    uint32_t tick;
} Crop;

typedef struct Take {
    const Recorder *recorder;
    const ParityManifest *manifest;
    const Sequence *sequence;
    const EngineSpec *spec;
    char *partial; /* The folder, until it is whole. */
    Session session;
    Script *script;
    FILE *lines;
    json_t *values, *before;
    json_t *harvested; /* For each harvest, the values of `each` that it has had. */
    ARRAY(Crop) crops;
    uint32_t offset; /* Into the segment. */
} Take;

char *parity_recording_folder(const Recorder *recorder) {
    const char *name = recorder->sequence->name;
    return recorder->of_port
               ? alloc_printf("%s/recordings/%s/port", recorder->report, name)
               : alloc_printf("%s/recordings/%s/%u", recorder->library->manifest->library, name,
                              recorder->take);
}

json_t *parity_phase_of(const Sequence *sequence, const json_t *values) {
    json_t *phase = json_array();
    value_each_word(name, sequence->phase) json_array_append(phase, json_object_get(values, name));
    return phase;
}

/* A count that falls has started again. */
static void add_ring(const CueRule *rule, const json_t *before, const json_t *values,
                     json_t *cues) {
    json_local *old = expression_value(rule->count, &(ExpressionScope){.values = before});
    json_local *now = expression_value(rule->count, &(ExpressionScope){.values = values});
    json_local *ring = expression_value(rule->ring, &(ExpressionScope){.values = values});
    uint64_t size = json_array_size(ring) + json_object_size(ring);
    uint64_t first = json_integer_value(old), end = json_integer_value(now);
    first = MAX(first <= end ? first : 0, end - MIN(end, size));
    for (uint64_t n = first; json_is_integer(old) && n < end; n++) {
        char key[24];
        snprintf(key, sizeof key, "%" PRIu64, n % size);
        json_array_append(cues, value_member(ring, key));
    }
}

void parity_find_cues(const ParityManifest *manifest, const json_t *before, const json_t *values,
                      json_t *cues) {
    ExpressionScope scope = {.values = values, .before = before};
    parts_each(const CueRule, rule, manifest->cues) {
        if (expression_holds(rule->when, &scope) && rule->ring)
            add_ring(rule, before, values, cues);
        else if (expression_holds(rule->when, &scope))
            json_array_append_new(cues, expression_value(rule->id, &scope));
    }
}

/* Reuse */

static void hash_file(void *context, const char *path) {
    uint64_t *hash = context;
    FILE *stream = fopen(path, "re");
    char block[1 << 16];
    *hash = XXH3_64bits_withSeed(basename(path), strlen(basename(path)), *hash);
    while (stream && !feof(stream) && !ferror(stream))
        *hash = XXH3_64bits_withSeed(block, fread(block, 1, sizeof block, stream), *hash);
    if (stream)
        fclose(stream);
}

/* Of all that the recording rests on. */
static json_t *make_key(const Take *take, const Reference *from) {
    const Sequence *sequence = take->sequence;
    char *own = alloc_printf("sequence %s", sequence->name);
    char *side = take->recorder->of_port ? alloc_printf("port ")
                                         : alloc_printf("original %s", sequence->original->name);
    const json_t *hashes = take->manifest->hashes;
    json_local *parts =
        json_pack("[O? O? O? O O?]", json_object_get(hashes, ""), json_object_get(hashes, own),
                  json_object_get(hashes, side), sequence->original->symbols,
                  from->class ? from->class->seed : NULL);
    char *text = value_text(parts);
    uint64_t hash = XXH3_64bits(text, strlen(text));
    const char *files[] = {sequence->input, take->spec->game, from->path,
                           take->recorder->of_port ? "/proc/self/exe" : NULL};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (files[i])
            parity_each_file(files[i], hash_file, &hash);
    value_each_word(path, take->spec->depends) parity_each_file(path, hash_file, &hash);
    free(text);
    free(side);
    free(own);
    return json_sprintf("%016" PRIx64, hash);
}

static bool can_run(const Take *take) {
    return take->spec->command || take->spec->emulator;
}

/* What a port's command reads cannot be known, so a port has to say. */
static bool is_up_to_date(const Take *take, const char *folder, const json_t *key) {
    const Recorder *recorder = take->recorder;
    char *path = alloc_printf("%s/ticks.jsonl", folder);
    json_local *header = json_load_file(path, JSON_DISABLE_EOF_CHECK, NULL);
    free(path);
    bool is_known = !recorder->of_port || take->spec->depends;
    value_each_word(depended, take->spec->depends) is_known &= !access(depended, F_OK);
    if (!header || recorder->again || recorder->harvests)
        return false;
    return (!recorder->of_port && !can_run(take)) ||
           (is_known && json_equal(json_object_get(header, "key"), key) &&
            json_is_true(json_object_get(header, "pictures")) >= recorder->pictures);
}

/* Harvesting */

static char *crop_path(const Take *take, uint32_t tick) {
    return alloc_printf("%s/%u.state", take->partial, tick);
}

/* When its condition comes to hold; or, with `each`, while it holds for a new value. */
static bool is_ripe(Take *take, const Harvest *harvest, uint32_t tick) {
    ExpressionScope scope = {.values = take->values, .before = take->before};
    if (!json_object_get(take->harvested, harvest->name))
        json_object_set_new(take->harvested, harvest->name, json_pack("{s{}}", "had"));
    json_t *record = json_object_get(take->harvested, harvest->name);
    json_t *had = json_object_get(record, "had");
    bool held = json_is_true(json_object_get(record, "held"));
    bool holds = expression_holds(harvest->when, &scope);
    json_object_set_new(record, "held", json_boolean(holds));
    json_local *each = harvest->each ? expression_value(harvest->each, &scope) : json_integer(tick);
    char *key = value_text(each);
    bool ripe = holds && (harvest->each || !held) && !json_object_get(had, key) &&
                json_object_size(had) < harvest->most;
    if (ripe)
        json_object_set_new(had, key, json_true());
    free(key);
    return ripe;
}

static bool harvest_tick(Take *take, uint32_t tick, Error *error) {
    size_t before = take->crops.count;
    parts_each(const Harvest, harvest, take->manifest->harvests) {
        if (is_ripe(take, harvest, tick) && take->crops.count == before)
            array_push(&take->crops, (Crop){harvest, tick});
    }
    char *path = crop_path(take, tick);
    bool done = take->crops.count == before || parity_session_save(&take->session, path, error);
    free(path);
    return done;
}

/* The name has the fingerprint in it, so no other state is ever replaced. A label that the
 * manifest has already keeps its state. */
static bool store_crop(const Take *take, Crop crop, Error *error) {
    char *path = crop_path(take, crop.tick), fingerprint[SNAPSHOT_FINGERPRINT_SIZE];
    Snapshot state;
    bool done = snapshot_open(path, &state, error);
    snapshot_fingerprint(state.file, fingerprint);
    char *label = alloc_printf("%s-%s-%u", crop.harvest->name, take->sequence->name, crop.tick);
    char *stored = alloc_printf("%s/%s-%.8s.state", take->manifest->library, label, fingerprint);
    bool is_new = done && !parts_find(&take->manifest->states, label);
    done = done && (!is_new || file_write(stored, state.file, error));
    if (done && is_new)
        printf("\n[state %s]\nfile = %s\nfingerprint = %.16s\n", label, basename(stored),
               fingerprint);
    if (done && is_new && take->manifest->originals.list.count > 1)
        printf("original = %s\n", take->sequence->original->name);
    snapshot_close(&state);
    unlink(path);
    free(stored);
    free(label);
    free(path);
    return done;
}

/* Recording */

static bool observe(Take *take, Error *error) {
    json_decref(take->before);
    take->before = take->values;
    return (take->values = parity_session_observe(&take->session, error));
}

static bool holds(const Take *take, const Expression *condition) {
    return expression_holds(condition,
                            &(ExpressionScope){.values = take->values, .before = take->before});
}

static bool reach_start(Take *take, const Reference *from, Error *error) {
    const Sequence *sequence = take->sequence;
    if (!parity_session_begin(&take->session, sequence->original, error) ||
        (from->path && !parity_session_seed(&take->session, from, error)))
        return false;
    for (uint32_t tick = 0; observe(take, error); tick++) {
        if (holds(take, sequence->start))
            return true;
        if (tick == sequence->deadline)
            return error_set(error, ERROR_GUEST, "its start did not come in %u ticks", tick);
        if (!parity_session_step(&take->session, 1, NULL, NULL, error))
            return false;
    }
    return false;
}

static bool take_picture(Take *take, uint32_t tick, Error *error) {
    Picture picture;
    if (!parity_session_picture(&take->session, &picture, error))
        return error->kind == ERROR_GUEST; /* It has none to give. */
    char *path = alloc_printf("%s/%u.png", take->partial, tick);
    bool done = png_write(path, picture.pixels, picture.width, picture.height, error);
    free(picture.pixels);
    free(path);
    return done;
}

/* Pictures are counted from each segment's start, so that both sides have the same ones. */
static bool record_tick(Take *take, uint32_t tick, Error *error) {
    Pad pads[PAD_PORTS];
    if (take->script)
        script_pads(take->script, tick, pads);
    json_local *cues = json_array();
    if (!parity_session_step(&take->session, 1, take->script ? parity_pads_encode(pads) : NULL,
                             cues, error) ||
        !observe(take, error))
        return false;
    parity_find_cues(take->manifest, take->before, take->values, cues);
    json_local *phase = parity_phase_of(take->sequence, take->values);
    json_local *former = parity_phase_of(take->sequence, take->before);
    take->offset = tick && json_equal(phase, former) ? take->offset + 1 : 0;
    parity_write_line(take->lines, json_pack("{sO sO}", "values", take->values, "cues", cues));
    return (!take->recorder->pictures || take->offset % take->sequence->every ||
            take_picture(take, tick, error)) &&
           (!take->recorder->harvests || harvest_tick(take, tick, error));
}

static bool record_ticks(Take *take, Error *error) {
    const Sequence *sequence = take->sequence;
    Progress progress = {.label = "Recording", .things = "ticks"};
    bool done = true;
    for (uint32_t tick = 0; done && tick < sequence->ticks; tick++) {
        done = record_tick(take, tick, error);
        if (take->recorder->shows_progress)
            progress_update(&progress, tick + 1, sequence->ticks);
        if (sequence->until && holds(take, sequence->until))
            break;
    }
    progress_finish(&progress);
    return done;
}

static bool load_script(Take *take, Error *error) {
    size_t commands = 0;
    const char *path = take->sequence->input;
    take->script = path ? script_load(path, error) : NULL;
    if (take->script)
        script_commands(take->script, &commands, &(const char *){NULL});
    return (!path || take->script) &&
           (!commands || error_set(error, ERROR_UNSUPPORTED,
                                   "%s: a sequence's input may only hold controls", path));
}

static bool make_folders(Take *take, const char *folder, Error *error) {
    const Recorder *recorder = take->recorder;
    char *top = recorder->of_port ? alloc_printf("%s", recorder->report)
                                  : alloc_printf("%s/recordings", take->manifest->library);
    char *parent = alloc_printf("%.*s", (int)(strrchr(folder, '/') - folder), folder);
    bool done = parity_make_own_folder(top, error) && file_make_folder(parent, error) &&
                (!recorder->harvests || file_make_folder(take->manifest->library, error)) &&
                ((take->partial = scratch_folder(parent)) || error_from_errno(error, parent));
    char *path = done ? alloc_printf("%s/ticks.jsonl", take->partial) : NULL;
    done = done && ((take->lines = fopen(path, "we")) || error_from_errno(error, path));
    free(path);
    free(parent);
    free(top);
    return done;
}

static bool make(Take *take, const char *folder, const json_t *key, const Reference *from,
                 Error *error) {
    const Recorder *recorder = take->recorder;
    if (!can_run(take))
        return error_set(error, ERROR_USAGE, "%s",
                         recorder->of_port ? "the manifest has no [port] with a command"
                                           : "its original has no command or emulator to record");
    if (!load_script(take, error) || !make_folders(take, folder, error))
        return false;
    fprintf(take->lines, "{\"version\":1,\"key\":\"%s\",\"pictures\":%s}\n", json_string_value(key),
            recorder->pictures ? "true" : "false");
    take->session = (Session){take->manifest, take->spec, recorder->pictures, take->partial,
                              .interrupted = recorder->interrupted};
    bool done = reach_start(take, from, error) && record_ticks(take, error);
    parity_session_end(&take->session);
    bool written = !ferror(take->lines);
    written &= !fclose(take->lines);
    done = done && (written || error_from_errno(error, folder));
    array_each(crop, &take->crops) done = done && store_crop(take, *crop, error);
    if (done)
        file_remove_tree(folder);
    return done && (scratch_place(take->partial, folder) || error_from_errno(error, folder));
}

bool parity_record(const Recorder *recorder, bool *reused, Error *error) {
    const Sequence *sequence = recorder->sequence;
    const ParityManifest *manifest = recorder->library->manifest;
    Take take = {recorder, manifest, sequence,
                 recorder->of_port ? &manifest->port : &sequence->original->engine,
                 .harvested = json_object()};
    Reference from = {0};
    char *folder = parity_recording_folder(recorder);
    bool done =
        !sequence->from || parity_reference_open(recorder->library, sequence->from, &from, error);
    json_local *key = done ? make_key(&take, &from) : NULL;
    *reused = done && is_up_to_date(&take, folder, key);
    done = done && (*reused || make(&take, folder, key, &from, error));
    scratch_end(take.partial);
    parity_reference_close(&from);
    script_destroy(take.script);
    json_decref(take.values);
    json_decref(take.before);
    json_decref(take.harvested);
    free(take.crops.items);
    free(folder);
    return done || error_prefix(error, recorder->of_port ? "the port" : "the original");
}
