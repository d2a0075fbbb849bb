/* One sequence: bring both recordings up to date, align them, and score them tick by tick. */
#include "parity/comparison.h"
#include "parity/recorder.h"
#include "parity/score.h"
#include "parity/timeline.h"

#include <unistd.h>

typedef struct Total {
    double sum, count, errors;
    double worst;
    size_t worst_ticks[2];
    ImageScore image; /* The worst. */
} Total;

typedef struct Pairing {
    const Comparison *comparison;
    const Sequence *sequence;
    Timeline *original;
    const Timeline *port;
    Total *totals; /* For each channel. */
} Pairing;

static bool is_chosen(const Sequence *sequence, const Channel *channel) {
    return !sequence->channels || value_has_word(sequence->channels, channel->name);
}

static void read_picture(const Timeline *timeline, size_t tick, Picture *picture) {
    char *path = alloc_printf("%s/%zu.png", timeline->folder, tick);
    if (!parity_image_read(path, picture, &(Error){0}))
        *picture = (Picture){0};
    free(path);
}

static void add_score(Total *total, double score, const size_t ticks[2]) {
    if (isnan(score))
        return;
    if (total->count == 0 || score < total->worst) {
        total->worst = score;
        memcpy(total->worst_ticks, ticks, sizeof total->worst_ticks);
    }
    total->sum += score;
    total->count++;
}

/* Past the end of the port's segment its last tick stands. Where it has none, all scores 0. */
static void score_tick(const Pairing *pairing, const Segment *segment, size_t offset) {
    const ParityManifest *manifest = pairing->comparison->manifest;
    const Segment *twin = segment->twin;
    size_t there = twin ? MIN(offset, twin->length - 1) : 0, every = pairing->sequence->every;
    size_t ticks[2] = {segment->start + offset, twin ? twin->start + there : SIZE_MAX};
    json_local *original = parity_timeline_values(pairing->original, ticks[0]);
    json_local *port = twin ? parity_timeline_values(pairing->port, ticks[1]) : NULL;
    const char *class_name = parity_classify(manifest, original)->name;
    Picture pictures[2] = {0};
    if (pairing->comparison->images && offset % every == 0)
        read_picture(pairing->original, ticks[0], &pictures[0]);
    if (pictures[0].pixels && twin)
        read_picture(pairing->port, ticks[1] - there % every, &pictures[1]);
    parts_each(const Channel, channel, manifest->channels) {
        Total *total = &pairing->totals[channel_index];
        if (!is_chosen(pairing->sequence, channel) || !parity_applies(channel, class_name))
            continue;
        if (!parity_is_image(channel)) {
            add_score(total, parity_score(manifest, channel, original, port, NULL, NULL), ticks);
        } else if (pictures[1].pixels) {
            ImageScore image = parity_image_score(channel, &pictures[0], &pictures[1]);
            total->errors += isnan(image.score) ? 0 : image.error;
            add_score(total, image.score, ticks);
            parity_image_keep(&total->image, image, false);
        } else if (pictures[0].pixels) {
            add_score(total, 0, ticks);
        }
    }
    free(pictures[0].pixels);
    free(pictures[1].pixels);
}

static void add_channel(const Pairing *pairing, json_t *row, const Channel *channel, Total *total,
                        const size_t *number) {
    json_t *added =
        parity_row_channel(row, channel->name, total->count > 0 ? total->sum / total->count : NAN);
    if (!number || total->count == 0)
        return;
    const size_t *ticks = total->worst_ticks;
    if (total->worst < 1)
        json_object_set_new(added, "note", json_sprintf("worst at tick %zu", ticks[0]));
    if (parity_is_image(channel)) {
        total->image.error = total->errors / total->count;
        parity_row_picture(pairing->comparison, added, *number, &total->image);
        return;
    }
    json_local *original = parity_timeline_values(pairing->original, ticks[0]);
    json_local *port =
        ticks[1] == SIZE_MAX ? NULL : parity_timeline_values(pairing->port, ticks[1]);
    json_t *fields = json_array();
    parity_score(pairing->comparison->manifest, channel, original, port, NULL, fields);
    json_object_set_new(added, "fields", fields);
}

static void add_alignment(const Pairing *pairing, json_t *row) {
    const Timeline *original = pairing->original, *port = pairing->port;
    size_t pairs = parity_timeline_align(pairing->original, port), shared = 0;
    array_each(segment, &original->segments) {
        shared += segment->twin ? MIN(segment->length, segment->twin->length) : 0;
    }
    size_t segments = original->segments.count + port->segments.count;
    size_t ticks = original->lines.count + port->lines.count - shared;
    json_object_set_new(parity_row_channel(row, "phases", 2.0 * (double)pairs / (double)segments),
                        "note",
                        json_sprintf("segments: %zu paired, %zu in the original, %zu in the port",
                                     pairs, original->segments.count, port->segments.count));
    json_object_set_new(parity_row_channel(row, "timing", (double)shared / (double)ticks), "note",
                        json_sprintf("ticks: %zu paired, %zu in the original, %zu in the port",
                                     shared, original->lines.count, port->lines.count));
}

static void add_cues(const Pairing *pairing, json_t *row) {
    json_t *fields = json_array();
    CueScore cues = parity_score_cues(pairing->sequence, pairing->original, pairing->port, fields);
    /* Where cues are listened for, silence is a score too, which a stray cue lowers. */
    if (isnan(cues.score) && pairing->comparison->manifest->cues.list.count)
        cues.score = cues.ids = 1;
    json_object_update_new(
        parity_row_channel(row, "cues", cues.score),
        json_pack("{so so si si si si}", "fields", fields, "note",
                  json_sprintf("%zu matched, %zu mistimed, %zu missing, %zu extra", cues.matched,
                               cues.mistimed, cues.missing, cues.extra),
                  "matched", (int)cues.matched, "mistimed", (int)cues.mistimed, "missing",
                  (int)cues.missing, "extra", (int)cues.extra));
    parity_row_channel(row, "cue_ids", cues.ids);
}

/* With no number, only the scores are wanted. */
static void score_pair(Pairing pairing, json_t *row, const size_t *number) {
    const Parts *channels = &pairing.comparison->manifest->channels;
    pairing.totals = alloc_zeroed(channels->list.count + 1, sizeof *pairing.totals);
    for (size_t i = 0; i < channels->list.count; i++)
        pairing.totals[i].image.score = NAN;
    add_alignment(&pairing, row);
    add_cues(&pairing, row);
    array_each(segment, &pairing.original->segments) {
        for (size_t offset = 0; offset < segment->length; offset++)
            score_tick(&pairing, segment, offset);
    }
    parts_each(const Channel, channel, *channels) {
        if (is_chosen(pairing.sequence, channel))
            add_channel(&pairing, row, channel, &pairing.totals[channel_index], number);
        parity_image_free(&pairing.totals[channel_index].image);
    }
    free(pairing.totals);
}

/* What the original scores against itself. */
static void add_floors(Pairing pairing, json_t *row) {
    json_local *noise = json_object();
    score_pair(pairing, noise, NULL);
    size_t i, k;
    json_t *channel, *twin;
    json_array_foreach(json_object_get(row, "channels"), i, channel) {
        json_array_foreach(json_object_get(noise, "channels"), k, twin) {
            if (!strcmp(tree_text(channel, "name"), tree_text(twin, "name")))
                json_object_set(channel, "floor", json_object_get(twin, "score"));
        }
    }
}

static bool obtain(const Recorder *recorder, Timeline *timeline, json_t *reused, Error *error) {
    bool was_there;
    if (!parity_record(recorder, &was_there, error))
        return false;
    if (was_there && reused)
        json_array_append_new(reused, json_string(recorder->of_port ? "port" : "original"));
    return parity_timeline_open(parity_recording_folder(recorder), recorder->sequence, timeline,
                                error);
}

json_t *parity_try_sequence(const Comparison *comparison, const Sequence *sequence, size_t number) {
    json_t *row =
        json_pack("{ss ss sb ss s[]}", "kind", "sequence", "label", sequence->name, "patched",
                  sequence->from && sequence->from->patched, "status", "scored", "reused");
    json_t *reused = json_object_get(row, "reused");
    bool draws = false;
    parts_each(const Channel, channel, comparison->manifest->channels) draws |=
        comparison->images && parity_is_image(channel) && is_chosen(sequence, channel);
    Recorder first = {&comparison->library,
                      sequence,
                      false,
                      comparison->folder,
                      1,
                      draws,
                      .interrupted = comparison->interrupted};
    Recorder second = first, port = first;
    second.take = 2;
    port.of_port = true;
    char *folder = parity_recording_folder(&second);
    bool has_second = !access(folder, F_OK);
    free(folder);
    Timeline timelines[3] = {0};
    Error error;
    if (obtain(&first, &timelines[0], reused, &error) &&
        obtain(&port, &timelines[1], reused, &error) &&
        (!has_second || obtain(&second, &timelines[2], NULL, &error))) {
        json_object_set_new(row, "note",
                            json_sprintf("Recordings reused: %zu of 2.", json_array_size(reused)));
        score_pair((Pairing){comparison, sequence, timelines, .port = &timelines[1]}, row, &number);
        if (has_second)
            add_floors((Pairing){comparison, sequence, timelines, .port = &timelines[2]}, row);
    } else {
        parity_row_fail(row, "failed", error.message);
    }
    for (size_t i = 0; i < COUNT_OF(timelines); i++)
        parity_timeline_close(&timelines[i]);
    return row;
}
