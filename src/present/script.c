#include "present/script.h"

#include "base/alloc.h"
#include "base/file.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>

enum { FILE_SIZE_LIMIT = 64 << 20 };

typedef enum Pair { PAIR_STICK, PAIR_SUBSTICK, PAIR_TRIGGERS, PAIRS } Pair;

static const struct {
    const char *name, *form;
    float least;
} pairs[PAIRS] = {
    [PAIR_STICK] = {"stick", "X,Y", -1},
    [PAIR_SUBSTICK] = {"cstick", "X,Y", -1},
    [PAIR_TRIGGERS] = {"triggers", "L,R", 0},
};

static const struct {
    const char *name;
    PadButton button;
} buttons[] = {
    {"A", PAD_A},   {"B", PAD_B},       {"X", PAD_X},       {"Y", PAD_Y},
    {"Z", PAD_Z},   {"L", PAD_L},       {"R", PAD_R},       {"START", PAD_START},
    {"UP", PAD_UP}, {"DOWN", PAD_DOWN}, {"LEFT", PAD_LEFT}, {"RIGHT", PAD_RIGHT},
};

typedef struct Line {
    uint64_t first, end; /* `end` is the frame after the last. */
    unsigned pad;        /* From 1; 0 if the line does not say. */
    uint32_t buttons;
    bool sets[PAIRS];
    float values[PAIRS][2];
} Line;

/* What some lines hold together. Each pair comes from one line, counted from 1. */
typedef struct Hold {
    uint32_t buttons;
    uint32_t lines[PAIRS];
} Hold;

/* One pad. The frames at which lines start and end cut time into spans, which are the leaves of a
 * segment tree. So a line or a frame costs a logarithm, however the lines overlap. */
typedef struct Track {
    ARRAY(Line) lines;
    ARRAY(uint64_t) cuts;
    Hold *tree;
} Track;

struct Script {
    Track tracks[PAD_PORTS];
};

/* Parsing */

static const char *skip_blanks(const char *text) {
    return text + strspn(text, " \t");
}

static bool take_sign(const char **cursor, char sign) {
    const char *at = skip_blanks(*cursor);
    if (*at == sign)
        *cursor = skip_blanks(at + 1);
    return *at == sign;
}

static bool at_word_end(const char *text) {
    return !*text || strchr(" \t#", *text);
}

static bool take_name(const char **cursor, const char *name) {
    size_t length = strlen(name);
    if (strncasecmp(*cursor, name, length) != 0 || isalnum((unsigned char)(*cursor)[length]))
        return false;
    *cursor += length;
    return true;
}

static bool take_value(const char **cursor, float least, float *value) {
    char *end;
    *value = strtof(*cursor, &end);
    bool valid = end != *cursor && *value >= least && *value <= 1;
    *cursor = end;
    return valid;
}

static bool expected(Error *error, const char *what, const char *word) {
    int length = (int)MIN(strcspn(word, " \t"), 40U);
    for (int i = 0; i < length; i++)
        if (!isprint((unsigned char)word[i]))
            return error_set(error, ERROR_DAMAGED,
                             "expected %s, but after '%.*s' comes a character that is not plain "
                             "ASCII; type it again",
                             what, i, word);
    return error_set(error, ERROR_DAMAGED, "expected %s, not '%.*s'", what, length, word);
}

static bool parse_frames(const char **cursor, Line *line, Error *error) {
    const char *word = *cursor;
    bool valid = text_take_unsigned(cursor, &line->first);
    uint64_t last = line->first;
    if (valid && take_sign(cursor, '-'))
        valid = text_take_unsigned(cursor, &last);
    if (!valid || !at_word_end(*cursor) || last == UINT64_MAX)
        return expected(error, "a frame such as 60, or a range such as 60-90", word);
    if (last < line->first)
        return expected(error, "a range that ends after it starts", word);
    line->end = last + 1;
    return true;
}

static bool parse_pad(const char **cursor, const char *word, Line *line, Error *error) {
    uint64_t pad;
    if (!take_sign(cursor, '=') || !text_take_unsigned(cursor, &pad) || !at_word_end(*cursor) ||
        pad < 1 || pad > PAD_PORTS)
        return expected(error, "pad=1 to pad=4", word);
    if (line->pad)
        return expected(error, "one pad on a line", word);
    line->pad = (unsigned)pad;
    return true;
}

static bool parse_pair(const char **cursor, const char *word, Pair pair, Line *line, Error *error) {
    float least = pairs[pair].least, *values = line->values[pair];
    line->sets[pair] = take_sign(cursor, '=') && take_value(cursor, least, &values[0]) &&
                       take_sign(cursor, ',') && take_value(cursor, least, &values[1]) &&
                       at_word_end(*cursor);
    if (line->sets[pair])
        return true;
    char *what = alloc_printf("%s=%s with two numbers from %g to 1, such as 0.5,1",
                              pairs[pair].name, pairs[pair].form, least);
    expected(error, what, word);
    free(what);
    return false;
}

static bool parse_control(const char **cursor, Line *line, Error *error) {
    const char *word = *cursor;
    if (take_name(cursor, "pad"))
        return parse_pad(cursor, word, line, error);
    for (Pair pair = 0; pair < PAIRS; pair++)
        if (take_name(cursor, pairs[pair].name))
            return parse_pair(cursor, word, pair, line, error);
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        *cursor = word;
        if (take_name(cursor, buttons[i].name) && at_word_end(*cursor)) {
            line->buttons |= buttons[i].button;
            return true;
        }
    }
    return expected(
        error, "one of A B X Y Z L R START UP DOWN LEFT RIGHT stick= cstick= triggers= pad=", word);
}

static bool parse_line(void *context, char *text, Error *error) {
    Script *script = context;
    const char *cursor = text;
    Line line = {0};
    if (!*cursor)
        return true;
    if (!parse_frames(&cursor, &line, error))
        return false;
    for (cursor = skip_blanks(cursor); *cursor && *cursor != '#'; cursor = skip_blanks(cursor))
        if (!parse_control(&cursor, &line, error))
            return false;
    array_push(&script->tracks[line.pad ? line.pad - 1 : 0].lines, line);
    return true;
}

/* The tree */

static void hold_add(Hold *hold, const Hold *more) {
    hold->buttons |= more->buttons;
    for (Pair pair = 0; pair < PAIRS; pair++)
        hold->lines[pair] = MAX(hold->lines[pair], more->lines[pair]);
}

static int compare_frames(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* The leaf of the last cut at or before a frame. The first cut is always 0. */
static size_t leaf_at(const Track *track, uint64_t frame) {
    size_t low = 0, high = track->cuts.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(track->cuts.items[middle] <= frame ? &low : &high) = middle;
    }
    return track->cuts.count + low;
}

static void track_build(Track *track) {
    array_push(&track->cuts, 0);
    array_each(line, &track->lines) {
        array_push(&track->cuts, line->first);
        array_push(&track->cuts, line->end);
    }
    qsort(track->cuts.items, track->cuts.count, sizeof(uint64_t), compare_frames);
    track->tree = alloc_zeroed(2 * track->cuts.count, sizeof(Hold));
    array_each(line, &track->lines) {
        Hold hold = {.buttons = line->buttons};
        for (Pair pair = 0; pair < PAIRS; pair++)
            hold.lines[pair] = line->sets[pair] ? line - track->lines.items + 1 : 0;
        size_t low = leaf_at(track, line->first), high = leaf_at(track, line->end);
        for (; low < high; low /= 2, high /= 2) {
            if (low % 2)
                hold_add(&track->tree[low++], &hold);
            if (high % 2)
                hold_add(&track->tree[--high], &hold);
        }
    }
}

static Pad track_pad(const Track *track, uint64_t frame) {
    Hold hold = {0};
    for (size_t node = leaf_at(track, frame); node; node /= 2)
        hold_add(&hold, &track->tree[node]);
    float values[PAIRS][2] = {0};
    for (Pair pair = 0; pair < PAIRS; pair++)
        if (hold.lines[pair])
            memcpy(values[pair], track->lines.items[hold.lines[pair] - 1].values[pair],
                   sizeof values[pair]);
    return (Pad){
        .buttons = hold.buttons,
        .stick_x = values[PAIR_STICK][0],
        .stick_y = values[PAIR_STICK][1],
        .substick_x = values[PAIR_SUBSTICK][0],
        .substick_y = values[PAIR_SUBSTICK][1],
        .trigger_left = hold.buttons & PAD_L ? 1 : values[PAIR_TRIGGERS][0],
        .trigger_right = hold.buttons & PAD_R ? 1 : values[PAIR_TRIGGERS][1],
    };
}

Script *script_parse(Bytes text, const char *name, Error *error) {
    Script *script = alloc_zeroed(1, sizeof *script);
    if (!text_each_line(text, name, parse_line, script, error)) {
        script_destroy(script);
        return NULL;
    }
    for (unsigned port = 0; port < PAD_PORTS; port++)
        track_build(&script->tracks[port]);
    return script;
}

Script *script_load(const char *path, Error *error) {
    Bytes text;
    if (!file_read(path, FILE_SIZE_LIMIT, &text, error))
        return NULL;
    Script *script = script_parse(text, path, error);
    file_free(&text);
    return script;
}

void script_destroy(Script *script) {
    for (unsigned port = 0; script && port < PAD_PORTS; port++) {
        free(script->tracks[port].lines.items);
        free(script->tracks[port].cuts.items);
        free(script->tracks[port].tree);
    }
    free(script);
}

void script_pads(const Script *script, uint64_t frame, Pad pads[PAD_PORTS]) {
    for (unsigned port = 0; port < PAD_PORTS; port++) {
        pads[port] = track_pad(&script->tracks[port], frame);
        pads[port].connected = port == 0 || script->tracks[port].lines.count;
    }
}
