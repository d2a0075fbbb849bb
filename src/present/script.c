#include "present/script.h"

#include "base/alloc.h"
#include "base/file.h"
#include "base/order.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>

enum { FILE_SIZE_LIMIT = 64 << 20, LINE_LIMIT = 2000000 };

/* All that a player can hold down is one word: the pad's buttons, the remote's, the Classic
 * Controller's, and how the remote is fitted out. */
enum { REMOTE_SHIFT = 12, CLASSIC_SHIFT = 32 };
#define OF_PAD ((1ULL << REMOTE_SHIFT) - 1)
#define REMOTE(button) ((uint64_t)(button) << REMOTE_SHIFT)
#define CLASSIC(button) ((uint64_t)(button) << CLASSIC_SHIFT)
#define WITH_NUNCHUK (1ULL << 48)
#define WITH_CLASSIC (1ULL << 49)
#define WITH_MOTION_PLUS (1ULL << 50)
#define SIDEWAYS (1ULL << 51)
#define SWITCHED_OFF (1ULL << 52)

/* What a word belongs to. */
enum { ON_PAD = 1, ON_REMOTE = 2, ON_NUNCHUK = 4 | ON_REMOTE, ON_CLASSIC = 8 | ON_REMOTE };

#define PAIR(name, owner, x, y)                                                                    \
    {                                                                                              \
        name, "X,Y", -1, owner, {                                                                  \
            offsetof(Pad, x), offsetof(Pad, y)                                                     \
        }                                                                                          \
    }
#define TRIGGERS(name, owner, l, r)                                                                \
    {                                                                                              \
        name, "L,R", 0, owner, {                                                                   \
            offsetof(Pad, l), offsetof(Pad, r)                                                     \
        }                                                                                          \
    }

static const struct {
    const char *name, *form;
    float least;
    unsigned owner;
    size_t offsets[2];
} pairs[] = {
    PAIR("pointer", ON_REMOTE, remote.pointer[0], remote.pointer[1]),
    PAIR("stick", ON_PAD, stick_x, stick_y),
    PAIR("cstick", ON_PAD, substick_x, substick_y),
    TRIGGERS("triggers", ON_PAD, trigger_left, trigger_right),
    PAIR("tilt", ON_REMOTE, remote.tilt[0], remote.tilt[1]),
    PAIR("nunchuk_stick", ON_NUNCHUK, remote.stick[0], remote.stick[1]),
    PAIR("nunchuk_tilt", ON_NUNCHUK, remote.nunchuk_tilt[0], remote.nunchuk_tilt[1]),
    PAIR("classic_stick", ON_CLASSIC, remote.stick[0], remote.stick[1]),
    PAIR("classic_right_stick", ON_CLASSIC, remote.right_stick[0], remote.right_stick[1]),
    TRIGGERS("classic_triggers", ON_CLASSIC, remote.triggers[0], remote.triggers[1]),
};

typedef unsigned Pair;
enum { PAIR_POINTER = 0, PAIRS = COUNT_OF(pairs) };

#define SHARED(name) {#name, PAD_##name | REMOTE(REMOTE_##name), ON_PAD | ON_REMOTE}
#define PAD_ONLY(name) {#name, PAD_##name, ON_PAD}
#define REMOTE_ONLY(name) {#name, REMOTE(REMOTE_##name), ON_REMOTE}
#define NUNCHUK_ONLY(name) {"NUNCHUK_" #name, REMOTE(NUNCHUK_##name), ON_NUNCHUK}
#define CLASSIC_ONLY(name) {"CLASSIC_" #name, CLASSIC(CLASSIC_##name), ON_CLASSIC}

static const struct {
    const char *name;
    uint64_t button;
    unsigned owner;
} buttons[] = {
    // clang-format off
    SHARED(A), SHARED(B), SHARED(UP), SHARED(DOWN), SHARED(LEFT), SHARED(RIGHT),
    PAD_ONLY(X), PAD_ONLY(Y), PAD_ONLY(Z), PAD_ONLY(L), PAD_ONLY(R), PAD_ONLY(START),
    REMOTE_ONLY(ONE), {"1", REMOTE(REMOTE_ONE), ON_REMOTE},
    REMOTE_ONLY(TWO), {"2", REMOTE(REMOTE_TWO), ON_REMOTE},
    REMOTE_ONLY(PLUS), REMOTE_ONLY(MINUS), REMOTE_ONLY(HOME), REMOTE_ONLY(SHAKE),
    NUNCHUK_ONLY(C), NUNCHUK_ONLY(Z), NUNCHUK_ONLY(SHAKE),
    CLASSIC_ONLY(A), CLASSIC_ONLY(B), CLASSIC_ONLY(X), CLASSIC_ONLY(Y),
    CLASSIC_ONLY(L), CLASSIC_ONLY(R), CLASSIC_ONLY(ZL), CLASSIC_ONLY(ZR),
    CLASSIC_ONLY(PLUS), CLASSIC_ONLY(MINUS), CLASSIC_ONLY(HOME),
    CLASSIC_ONLY(UP), CLASSIC_ONLY(DOWN), CLASSIC_ONLY(LEFT), CLASSIC_ONLY(RIGHT),
    {"NUNCHUK", WITH_NUNCHUK, ON_REMOTE}, {"CLASSIC", WITH_CLASSIC, ON_REMOTE},
    {"MOTIONPLUS", WITH_MOTION_PLUS, ON_REMOTE}, {"SIDEWAYS", SIDEWAYS, ON_REMOTE},
    {"OFF", SWITCHED_OFF, ON_REMOTE},
    // clang-format on
};

typedef struct Line {
    uint64_t first, end; /* `end` is the frame after the last. */
    uint64_t buttons;
    uint8_t port;
    uint8_t only;       /* ON_PAD or ON_REMOTE, if the line names one. */
    uint8_t every, any; /* What all of its words belong to, and what any of them does. */
    bool sets[PAIRS];
    float values[PAIRS][2];
} Line;

/* What some lines hold together. Each pair comes from one line, counted from 1. */
typedef struct Hold {
    uint64_t buttons;
    uint32_t lines[PAIRS];
} Hold;

/* One player. The frames at which lines start and end cut time into spans, which are the leaves of
 * a segment tree. So a line or a frame costs a logarithm, however the lines overlap. */
typedef struct Track {
    ARRAY(Line) lines;
    ARRAY(uint64_t) cuts;
    Hold *tree;
    unsigned named, used; /* Owners that its lines name, and those of their words. */
    uint64_t buttons;     /* Of all its lines. */
} Track;

struct Script {
    Track tracks[PAD_PORTS];
    size_t line_count, line_number;
    ARRAY(ScriptCommand) commands;
    char *name;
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
    line->end = UINT64_MAX;
    if (take_name(cursor, "all") && at_word_end(*cursor))
        return true;
    *cursor = word;
    bool valid = text_take_unsigned(cursor, &line->first);
    uint64_t last = line->first;
    if (valid && take_sign(cursor, '-'))
        valid = text_take_unsigned(cursor, &last);
    if (!valid || !at_word_end(*cursor) || last == UINT64_MAX)
        return expected(error, "a frame such as 60, a range such as 60-90, or all", word);
    if (last < line->first)
        return expected(error, "a range that ends after it starts", word);
    line->end = last + 1;
    return true;
}

static bool parse_port(const char **cursor, const char *word, unsigned owner, Line *line,
                       Error *error) {
    uint64_t number;
    if (!take_sign(cursor, '=') || !text_take_unsigned(cursor, &number) || !at_word_end(*cursor) ||
        number < 1 || number > PAD_PORTS)
        return expected(error, owner == ON_PAD ? "pad=1 to pad=4" : "remote=1 to remote=4", word);
    if (line->only)
        return expected(error, "one pad on a line, or one remote", word);
    line->only = owner;
    line->port = number - 1;
    return true;
}

static void note_owner(Line *line, unsigned owner) {
    line->every &= owner;
    line->any |= owner;
}

static bool parse_pair(const char **cursor, const char *word, Pair pair, Line *line, Error *error) {
    float least = pairs[pair].least, *values = line->values[pair];
    note_owner(line, pairs[pair].owner);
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
        return parse_port(cursor, word, ON_PAD, line, error);
    if (take_name(cursor, "remote"))
        return parse_port(cursor, word, ON_REMOTE, line, error);
    for (Pair pair = 0; pair < PAIRS; pair++)
        if (take_name(cursor, pairs[pair].name))
            return parse_pair(cursor, word, pair, line, error);
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        *cursor = word;
        if (take_name(cursor, buttons[i].name) && at_word_end(*cursor)) {
            line->buttons |= buttons[i].button;
            note_owner(line, buttons[i].owner);
            return true;
        }
    }
    return expected(
        error,
        "one of A B X Y Z L R START UP DOWN LEFT RIGHT stick= cstick= triggers= pad=, or for "
        "a Wii Remote 1 2 PLUS MINUS HOME SHAKE pointer= tilt= remote= and those in "
        "docs/scripts.md; or write, call, log or screenshot",
        word);
}

static bool add_line(Script *script, Line *line, Error *error) {
    if (line->only & ~line->every)
        return error_set(error, ERROR_DAMAGED, "the line is for a %s, but has a control of the %s",
                         line->only == ON_PAD ? "pad" : "remote",
                         line->only == ON_PAD ? "Wii Remote; write remote=N"
                                              : "GameCube pad; write pad=N");
    if (++script->line_count > LINE_LIMIT)
        return error_set(error, ERROR_UNSUPPORTED, "more than the limit of %d lines", LINE_LIMIT);
    if (line->only)
        line->buttons &= line->only == ON_PAD ? OF_PAD : ~OF_PAD;
    Track *track = &script->tracks[line->port];
    track->named |= line->only;
    track->used |= line->any;
    track->buttons |= line->buttons;
    array_push(&track->lines, *line);
    return true;
}

static bool take_command(Script *script, const char *text, const Line *line) {
    static const char *const verbs[SCRIPT_VERBS] = {"write", "call", "log", "screenshot"};
    for (ScriptVerb verb = 0; verb < SCRIPT_VERBS; verb++) {
        const char *rest = text;
        if (take_name(&rest, verbs[verb]) && at_word_end(rest)) {
            array_push(&script->commands,
                       (ScriptCommand){line->first, line->end, script->line_number, verb,
                                       alloc_printf("%s", skip_blanks(rest))});
            return true;
        }
    }
    return false;
}

static bool parse_line(void *context, char *text, Error *error) {
    Script *script = context;
    const char *cursor = text;
    Line line = {.every = ON_PAD | ON_REMOTE};
    script->line_number++;
    if (!*cursor)
        return true;
    if (!parse_frames(&cursor, &line, error))
        return false;
    if (take_command(script, skip_blanks(cursor), &line))
        return true;
    for (cursor = skip_blanks(cursor); *cursor && *cursor != '#'; cursor = skip_blanks(cursor))
        if (!parse_control(&cursor, &line, error))
            return false;
    return add_line(script, &line, error);
}

/* The tree */

static void hold_add(Hold *hold, const Hold *more) {
    hold->buttons |= more->buttons;
    for (Pair pair = 0; pair < PAIRS; pair++)
        hold->lines[pair] = MAX(hold->lines[pair], more->lines[pair]);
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
    qsort(track->cuts.items, track->cuts.count, sizeof(uint64_t), order_by_u64);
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

/* Unless the script says when an extension is plugged in, one that it uses always is. */
static uint64_t implied_extensions(const Track *track) {
    if (track->buttons & (WITH_NUNCHUK | WITH_CLASSIC))
        return 0;
    return ((track->used & ON_NUNCHUK) == ON_NUNCHUK ? WITH_NUNCHUK : 0) |
           ((track->used & ON_CLASSIC) == ON_CLASSIC ? WITH_CLASSIC : 0);
}

static Remote held_remote(uint64_t held) {
    return (Remote){
        .connected = !(held & SWITCHED_OFF),
        .sideways = held & SIDEWAYS,
        .motion_plus = held & WITH_MOTION_PLUS,
        .extension = held & WITH_CLASSIC   ? REMOTE_CLASSIC
                     : held & WITH_NUNCHUK ? REMOTE_NUNCHUK
                                           : REMOTE_BARE,
        .buttons = (uint32_t)held >> REMOTE_SHIFT,
        .classic_buttons = (uint16_t)(held >> CLASSIC_SHIFT),
    };
}

static Pad track_pad(const Track *track, uint64_t frame) {
    Hold hold = {.buttons = implied_extensions(track)};
    for (size_t node = leaf_at(track, frame); node; node /= 2)
        hold_add(&hold, &track->tree[node]);
    Pad pad = {.buttons = hold.buttons & OF_PAD, .remote = held_remote(hold.buttons)};
    pad.remote.pointing = hold.lines[PAIR_POINTER];
    for (Pair pair = 0; pair < PAIRS; pair++)
        for (int i = 0; i < 2 && hold.lines[pair]; i++)
            memcpy((char *)&pad + pairs[pair].offsets[i],
                   &track->lines.items[hold.lines[pair] - 1].values[pair][i], sizeof(float));
    pad.trigger_left = pad.buttons & PAD_L ? 1 : pad.trigger_left;
    pad.trigger_right = pad.buttons & PAD_R ? 1 : pad.trigger_right;
    for (int i = 0; i < 2; i++)
        if (pad.remote.classic_buttons & (i ? CLASSIC_R : CLASSIC_L))
            pad.remote.triggers[i] = 1;
    return pad;
}

static bool check_extensions(const Script *script, const char *name, Error *error) {
    for (unsigned port = 0; port < PAD_PORTS; port++)
        if (implied_extensions(&script->tracks[port]) == (WITH_NUNCHUK | WITH_CLASSIC))
            return error_set(error, ERROR_DAMAGED,
                             "%s: remote %u uses both a Nunchuk and a Classic Controller; say when "
                             "each is plugged in, as in '0-599 NUNCHUK'",
                             name, port + 1);
    return true;
}

Script *script_parse(Bytes text, const char *name, Error *error) {
    Script *script = alloc_zeroed(1, sizeof *script);
    script->name = alloc_printf("%s", name);
    if (!text_each_line(text, name, parse_line, script, error) ||
        !check_extensions(script, name, error)) {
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
    if (!script)
        return;
    array_each(command, &script->commands) free(command->text);
    free(script->commands.items);
    free(script->name);
    for (unsigned port = 0; port < PAD_PORTS; port++) {
        free(script->tracks[port].lines.items);
        free(script->tracks[port].cuts.items);
        free(script->tracks[port].tree);
    }
    free(script);
}

void script_pads(const Script *script, uint64_t frame, Pad pads[PAD_PORTS]) {
    for (unsigned port = 0; port < PAD_PORTS; port++) {
        pads[port] = track_pad(&script->tracks[port], frame);
        unsigned present = port == 0 ? ON_PAD | ON_REMOTE : script->tracks[port].named;
        pads[port].connected = present & ON_PAD;
        pads[port].remote.connected &= !!(present & ON_REMOTE);
    }
}

const ScriptCommand *script_commands(const Script *script, size_t *count, const char **name) {
    *count = script->commands.count;
    *name = script->name;
    return script->commands.items;
}
