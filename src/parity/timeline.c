#include "parity/timeline.h"

#include "base/order.h"
#include "parity/recorder.h"
#include "parity/serving.h"

#include <xxhash.h>

enum { MOST_SEGMENTS = 8192, MOST_LISTED = 40 };

static void add_tick(Timeline *timeline, const Sequence *sequence, const json_t *line) {
    json_local *phase = parity_phase_of(sequence, json_object_get(line, "values"));
    char *text = value_text(phase);
    uint64_t hash = XXH3_64bits(text, strlen(text));
    free(text);
    size_t tick = timeline->lines.count, i;
    if (!tick || timeline->segments.items[timeline->segments.count - 1].phase != hash)
        array_push(&timeline->segments, (Segment){hash, .start = tick});
    size_t segment = timeline->segments.count - 1;
    timeline->segments.items[segment].length++;
    json_t *id;
    json_array_foreach(json_object_get(line, "cues"), i, id) {
        array_push(&timeline->cues, (Cue){value_text(id), tick, segment});
    }
}

bool parity_timeline_open(char *folder, const Sequence *sequence, Timeline *timeline,
                          Error *error) {
    char *path = alloc_printf("%s/ticks.jsonl", folder);
    *timeline = (Timeline){folder, .stream = fopen(path, "re")};
    free(path);
    if (!timeline->stream)
        return error_from_errno(error, folder);
    json_decref(parity_read_line(timeline->stream));
    for (int next; (next = fgetc(timeline->stream)) != EOF || !timeline->lines.count;) {
        ungetc(next, timeline->stream);
        long place = ftell(timeline->stream);
        json_local *line = parity_read_line(timeline->stream);
        if (!json_is_object(json_object_get(line, "values")))
            return error_set(error, ERROR_DAMAGED, "%s/ticks.jsonl:%zu: damaged; record it again",
                             folder, timeline->lines.count + 2);
        add_tick(timeline, sequence, line);
        array_push(&timeline->lines, place);
        if (timeline->segments.count > MOST_SEGMENTS)
            return error_set(error, ERROR_UNSUPPORTED,
                             "the phase changes more than %d times; choose steadier observables",
                             MOST_SEGMENTS);
    }
    return true;
}

void parity_timeline_close(Timeline *timeline) {
    if (timeline->stream)
        fclose(timeline->stream);
    array_each(cue, &timeline->cues) free(cue->id);
    free(timeline->cues.items);
    free(timeline->segments.items);
    free(timeline->lines.items);
    free(timeline->folder);
}

json_t *parity_timeline_values(const Timeline *timeline, size_t tick) {
    json_local *line = fseek(timeline->stream, timeline->lines.items[tick], SEEK_SET)
                           ? NULL
                           : parity_read_line(timeline->stream);
    return json_incref(json_object_get(line, "values"));
}

/* The longest common subsequence, which pairs each segment as early as it can. */
size_t parity_timeline_align(Timeline *original, const Timeline *port) {
    Segment *a = original->segments.items;
    const Segment *b = port->segments.items;
    size_t rows = original->segments.count, columns = port->segments.count, width = columns + 1;
    uint16_t *rest = alloc_zeroed((rows + 1) * width, sizeof *rest);
    for (size_t i = rows; i--; a[i].twin = NULL)
        for (size_t j = columns; j--;)
            rest[i * width + j] = a[i].phase == b[j].phase
                                      ? rest[(i + 1) * width + j + 1] + 1
                                      : MAX(rest[(i + 1) * width + j], rest[i * width + j + 1]);
    for (size_t i = 0, j = 0; i < rows && j < columns;) {
        if (a[i].phase == b[j].phase)
            a[i++].twin = &b[j++];
        else if (rest[(i + 1) * width + j] >= rest[i * width + j + 1])
            i++;
        else
            j++;
    }
    size_t pairs = rest[0];
    free(rest);
    return pairs;
}

/* Cues */

typedef struct Heard {
    const char *id;
    size_t tick;
    double due; /* In the port's time; infinite in a segment that the port never reached. */
    const struct Heard *partner;
    bool is_on_time;
} Heard;

static int by_id_and_time(const void *left, const void *right) {
    const Heard *a = left, *b = right;
    int order = strcmp(a->id, b->id);
    return order ? order : ORDER(a->due, b->due);
}

static Heard *sort_cues(const Timeline *timeline, bool is_original) {
    Heard *heard = alloc_zeroed(timeline->cues.count + 1, sizeof *heard);
    for (size_t i = 0; i < timeline->cues.count; i++) {
        const Cue *cue = &timeline->cues.items[i];
        const Segment *segment = &timeline->segments.items[cue->segment];
        const Segment *there = is_original ? segment->twin : segment;
        heard[i] =
            (Heard){cue->id, cue->tick,
                    .due = there ? (double)(there->start + cue->tick - segment->start) : INFINITY};
    }
    qsort(heard, timeline->cues.count, sizeof *heard, by_id_and_time);
    return heard;
}

/* Pairs as many of those that are left as have one id and lie within some ticks. */
static size_t pair(Heard *a, const Heard *a_end, Heard *b, const Heard *b_end, double within,
                   bool is_on_time) {
    size_t pairs = 0;
    while (a < a_end && b < b_end) {
        if (a->partner || b->partner) {
            a += a->partner != NULL;
            b += b->partner != NULL;
        } else if (!strcmp(a->id, b->id) && fabs(a->due - b->due) <= within) {
            a->partner = b;
            b->partner = a;
            a->is_on_time = is_on_time;
            pairs++;
        } else if (by_id_and_time(a, b) < 0) {
            a++;
        } else {
            b++;
        }
    }
    return pairs;
}

static void list_cue(json_t *fields, const Heard *original, const Heard *port) {
    if (!fields || json_array_size(fields) >= MOST_LISTED)
        return;
    double late = original && port ? port->due - original->due : 0;
    json_array_append_new(
        fields,
        json_pack(
            "{so so? so? si so}", "name", json_sprintf("cue %s", (original ? original : port)->id),
            "original", original ? json_sprintf("tick %zu", original->tick) : NULL, "port",
            port ? json_sprintf("tick %zu", port->tick) : NULL, "score", 0, "note",
            !port       ? json_string("missing")
            : !original ? json_string("extra")
                        : json_sprintf("%g ticks %s", fabs(late), late > 0 ? "late" : "early")));
}

CueScore parity_score_cues(const Sequence *sequence, const Timeline *original, const Timeline *port,
                           json_t *fields) {
    Heard *a = sort_cues(original, true), *a_end = a + original->cues.count;
    Heard *b = sort_cues(port, false), *b_end = b + port->cues.count;
    CueScore score = {.matched = pair(a, a_end, b, b_end, sequence->cue_tolerance, true)};
    score.mistimed = pair(a, a_end, b, b_end, sequence->cue_window, false);
    score.missing = original->cues.count - score.matched - score.mistimed;
    score.extra = port->cues.count - score.matched - score.mistimed;
    for (const Heard *cue = a; cue < a_end; cue++)
        if (!cue->is_on_time)
            list_cue(fields, cue, cue->partner);
    for (const Heard *cue = b; cue < b_end; cue++)
        if (!cue->partner)
            list_cue(fields, NULL, cue);
    size_t same_ids = score.matched + score.mistimed + pair(a, a_end, b, b_end, INFINITY, false);
    double all = (double)(original->cues.count + port->cues.count);
    score.score = all > 0 ? 2 * (double)score.matched / all : NAN;
    score.ids = all > 0 ? 2 * (double)same_ids / all : NAN;
    free(a);
    free(b);
    return score;
}
