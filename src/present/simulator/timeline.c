#include "present/simulator/timeline.h"

#include "base/alloc.h"
#include "base/order.h"
#include "base/text.h"

#include <assert.h>
#include <math.h>

#define POSE(name, ...)                                                                            \
    {                                                                                              \
        name, "X,Y,Z,YAW,PITCH,ROLL", 3, 6, -1000, 1000, {                                         \
            {                                                                                      \
                __VA_ARGS__                                                                        \
            }                                                                                      \
        }                                                                                          \
    }
#define LEVEL(name)                                                                                \
    {                                                                                              \
        name, "N", 1, 1, 0, 1, {{0}}                                                               \
    }
#define HAND(side, x)                                                                              \
    POSE(side, x, -0.3F, -0.3F), {side ".thumbstick", "X,Y", 2, 2, -1, 1, {{0}}},                  \
        LEVEL(side ".thumbstick_click"), LEVEL(side ".trigger"), LEVEL(side ".squeeze"),           \
        LEVEL(side ".bumper"), LEVEL(side ".trackpad"), LEVEL(side ".select"),                     \
        LEVEL(side ".menu"), LEVEL(side ".a"), LEVEL(side ".b"), LEVEL(side ".x"),                 \
        LEVEL(side ".y"), LEVEL(side ".pinch_index"), LEVEL(side ".pinch_middle"),                 \
        LEVEL(side ".pinch_ring")

static const struct {
    const char *name, *form;
    int fewest, most; /* Of its numbers. Those left out are 0. */
    float low, high;
    TimelineValue rest;
} channels[] = {
    POSE("head", 0),
    {"gaze", "YAW,PITCH", 2, 2, -90, 90, {{0}}},
    HAND("left", -0.2F),
    HAND("right", 0.2F),
    LEVEL("left.view"),
    LEVEL("left.dpad_up"),
    LEVEL("left.dpad_down"),
    LEVEL("left.dpad_left"),
    LEVEL("left.dpad_right"),
    LEVEL("bare_hands"),
    LEVEL("blink"),
    LEVEL("untracked"),
    LEVEL("unfocused"),
    LEVEL("asleep"),
    LEVEL("recentre"),
    LEVEL("exit"),
    LEVEL("lost"),
    {"refresh", "HERTZ", 1, 1, 30, 240, {{0}}},
    {"late", "REFRESHES", 1, 1, 0, 1000, {{0}}},
    {"gpu", "MILLISECONDS", 1, 1, 0, 100000, {{0}}},
};

/* A value glides from `from` to `to` between the two times, or is held between them. */
typedef struct Change {
    double start, end;
    size_t order;
    bool holds;
    TimelineValue from, to;
} Change;

struct Timeline {
    ARRAY(Change) changes[COUNT_OF(channels)];
    double end;
};

static int find_channel(const char *name) {
    for (int channel = 0; channel < (int)COUNT_OF(channels); channel++)
        if (strcasecmp(name, channels[channel].name) == 0)
            return channel;
    return -1;
}

/* Parsing */

/* Blanks beside a sign part no words. */
static void close_up(char *line) {
    char *to = line;
    bool in_time = true;
    for (const char *from = line; *from; from++) {
        const char *next = from + strspn(from, " \t"), *signs = in_time ? "=,-" : "=,";
        if (next == from || !(strchr(signs, *next) || strchr(signs, to[-1]))) {
            in_time &= next == from;
            *to++ = *from;
        }
    }
    *to = 0;
}

static bool parse_time(const char *word, Change *change, Error *error) {
    char *end;
    change->start = change->end = strtod(word, &end);
    if (end != word && end[0] == '-' && end[1])
        change->end = strtod(end + 1, &end);
    if (*end || !(change->start >= 0 && change->end >= change->start && isfinite(change->end)))
        return error_set(error, ERROR_DAMAGED,
                         "expected seconds such as 1.5, or a range such as 2-2.5, not '%.40s'",
                         word);
    return true;
}

static bool parse_numbers(int channel, char *text, TimelineValue *value, Error *error) {
    int count = 0;
    bool valid = true;
    for (char *part; valid && (part = strsep(&text, ",")); count++) {
        double number;
        valid = count < channels[channel].most && text_to_decimal(part, &number) &&
                number >= channels[channel].low && number <= channels[channel].high;
        if (valid)
            value->numbers[count] = (float)number;
    }
    return (valid && count >= channels[channel].fewest) ||
           error_set(error, ERROR_DAMAGED,
                     "expected %s=%s with numbers from %g to %g, written with a point",
                     channels[channel].name, channels[channel].form, channels[channel].low,
                     channels[channel].high);
}

static bool parse_word(Timeline *timeline, char *word, Change change, Error *error) {
    const char *name = strsep(&word, "=");
    int channel = find_channel(name);
    if (channel < 0)
        return error_set(error, ERROR_DAMAGED,
                         "expected a word such as head=, right.a or unfocused, not '%.40s'; "
                         "docs/vr-simulator.md lists them",
                         name);
    change.holds = !word && change.end > change.start;
    change.order = timeline->changes[channel].count;
    if (!parse_numbers(channel, word ?: (char[]){"1"}, &change.to, error))
        return false;
    timeline->end = fmax(timeline->end, change.end);
    array_push(&timeline->changes[channel], change);
    return true;
}

static bool parse_line(void *timeline, char *line, Error *error) {
    close_up(line);
    char *rest, *word = strtok_r(line, " \t", &rest);
    Change change = {0};
    if (word && !parse_time(word, &change, error))
        return false;
    while (word && (word = strtok_r(NULL, " \t", &rest)))
        if (!parse_word(timeline, word, change, error))
            return false;
    return true;
}

/* Values */

static TimelineValue value_in(const Change *change, double seconds) {
    if (change->holds && seconds >= change->end)
        return (TimelineValue){0};
    TimelineValue value = change->to;
    for (int i = 0; i < TIMELINE_NUMBERS && !change->holds && seconds < change->end; i++)
        value.numbers[i] += (change->from.numbers[i] - value.numbers[i]) *
                            (float)((change->end - seconds) / (change->end - change->start));
    return value;
}

static int compare_changes(const void *left, const void *right) {
    const Change *a = left, *b = right;
    return ORDER(a->start, b->start) ?: ORDER(a->order, b->order);
}

Timeline *timeline_parse(Bytes text, const char *name, Error *error) {
    Timeline *timeline = alloc_zeroed(1, sizeof *timeline);
    if (!text_each_line(text, name, parse_line, timeline, error)) {
        timeline_destroy(timeline);
        return NULL;
    }
    for (size_t channel = 0; channel < COUNT_OF(channels); channel++) {
        Change *changes = timeline->changes[channel].items;
        size_t count = timeline->changes[channel].count;
        if (count)
            qsort(changes, count, sizeof *changes, compare_changes);
        for (size_t i = 0; i < count; i++)
            changes[i].from =
                i ? value_in(&changes[i - 1], changes[i].start) : channels[channel].rest;
    }
    return timeline;
}

void timeline_destroy(Timeline *timeline) {
    for (size_t channel = 0; timeline && channel < COUNT_OF(channels); channel++)
        free(timeline->changes[channel].items);
    free(timeline);
}

double timeline_end(const Timeline *timeline) {
    return timeline->end;
}

TimelineValue timeline_value(const Timeline *timeline, const char *name, double seconds) {
    int channel = find_channel(name);
    assert(channel >= 0);
    const Change *changes = timeline->changes[channel].items;
    size_t low = 0, high = timeline->changes[channel].count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (changes[middle].start <= seconds)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? value_in(&changes[low - 1], seconds) : channels[channel].rest;
}
