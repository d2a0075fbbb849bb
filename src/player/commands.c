#include "player/commands.h"

#include "base/order.h"
#include "base/stage.h"
#include "base/text.h"
#include "machine/hooks.h"
#include "port/port.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>

enum { MOST_ARGUMENTS = 8, LONGEST_NAME = 100 };

static const char blanks[] = " \t";

typedef struct Value {
    bool is_real;
    union {
        uint32_t word;
        float real;
    };
} Value;

typedef struct Action {
    const ScriptCommand *source;
    VrPlace place;
    bool is_real;
    unsigned count;
    Value values[MOST_ARGUMENTS];
} Action;

struct Commands {
    const Symbols *symbols;
    const char *name;
    ARRAY(Action) actions; /* By first frame. */
    size_t begun;
    ARRAY(const Action *) running; /* By line. */
    uint64_t frame;
    Machine *machine;
    FILE *log;
    char picture[LONGEST_NAME + 32];
};

/* Parsing */

static bool parse_place(const Commands *commands, const char *text, VrPlace *place, Error *error) {
    bool done = vr_place_parse(text, port_symbol, (void *)commands->symbols, place, error);
    place->is_little = commands->symbols->are_own;
    return done;
}

static bool parse_typed_place(const Commands *commands, char *text, Action *action, Error *error) {
    action->is_real = !strncasecmp(text, "f32", 3) && isblank((unsigned char)text[3]);
    return parse_place(commands, text + (action->is_real ? 3 : 0), &action->place, error);
}

/* A whole number, a number with a point, or a symbol's address. */
static bool parse_value(const Commands *commands, const char *text, Value *value, Error *error) {
    if (!strchr("+-.0123456789", *text))
        return symbols_find(commands->symbols, text, &value->word, error);
    char *end;
    long long whole = strtoll(text, &end, strcasestr(text, "0x") ? 16 : 10);
    double real;
    *value = (Value){.word = whole};
    if (*text && !*end && whole >= INT32_MIN && whole <= UINT32_MAX)
        return true;
    if (!strchr(text, '.') || !text_to_decimal(text, &real))
        return error_set(error, ERROR_DAMAGED, "expected a value such as 3, 0x10 or 2.5, not '%s'",
                         text);
    *value = (Value){true, .real = (float)real};
    return true;
}

static bool parse_write(const Commands *commands, char *text, Action *action, Error *error) {
    char *place = strsep(&text, "="), *rest;
    const char *word = text ? strtok_r(text, blanks, &rest) : NULL;
    Value *value = action->values;
    if (!word || strtok_r(NULL, blanks, &rest))
        return error_set(error, ERROR_DAMAGED, "expected a line such as '60 write u8 lives = 3'");
    if (!parse_typed_place(commands, place, action, error) ||
        !parse_value(commands, word, value, error))
        return false;
    if (action->is_real && !value->is_real)
        *value = (Value){true, .real = (float)(int32_t)value->word};
    int64_t whole = (int32_t)value->word, range = INT64_C(1) << 8 * action->place.size;
    return action->is_real || (!value->is_real && whole < range && whole >= -range / 2) ||
           error_set(error, ERROR_DAMAGED,
                     "%s does not fit a u%u; the types are u8, u16, u32 and f32", word,
                     8 * action->place.size);
}

static bool parse_call(const Commands *commands, char *text, Action *action, Error *error) {
    static const char separators[] = " \t,()";
    if (commands->symbols->are_own)
        return error_set(error, ERROR_UNSUPPORTED,
                         "a script cannot call a source port's functions");
    char *rest, *word = strtok_r(text, separators, &rest);
    if (!parse_place(commands, word ? word : "", &action->place, error))
        return false;
    while ((word = strtok_r(NULL, separators, &rest))) {
        if (action->count == MOST_ARGUMENTS)
            return error_set(error, ERROR_UNSUPPORTED, "a call has at most %d arguments",
                             MOST_ARGUMENTS);
        if (!parse_value(commands, word, &action->values[action->count++], error))
            return false;
    }
    return true;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the table's other parsers change theirs. */
static bool parse_picture(const Commands *commands, char *text, Action *action, Error *error) {
    (void)commands, (void)action;
    return !*text || (stage_is_plain_name(text) && strlen(text) <= LONGEST_NAME) ||
           error_set(error, ERROR_DAMAGED,
                     "a screenshot takes a short name with no folder; --shots gives the folder");
}

/* Running */

static void say(const Commands *commands, const Action *action, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

static void say(const Commands *commands, const Action *action, const char *format, ...) {
    if (!commands->log)
        return;
    va_list arguments;
    va_start(arguments, format);
    fprintf(commands->log, "frame %" PRIu64 ": %s", commands->frame, action->source->text);
    vfprintf(commands->log, format, arguments);
    va_end(arguments);
    fflush(commands->log);
}

/* A pointer may well be null at some frame, so that is said and the run goes on. */
static const uint8_t *locate(const Commands *commands, const Action *action, uint32_t *address) {
    const uint8_t *ram = NULL;
    if (commands->machine) {
        *address = vr_place_address(&action->place, port_memory, commands->machine);
        ram = mods_ram(commands->machine, *address, action->place.size);
    }
    if (!ram)
        say(commands, action, " is not in RAM\n");
    return ram;
}

static bool run_write(Commands *commands, const Action *action, Error *error) {
    (void)error;
    uint8_t bytes[4];
    uint32_t address, size = action->place.size;
    store_either32(bytes, action->values[0].word, action->place.is_little);
    const uint8_t *first = action->place.is_little ? bytes : bytes + sizeof bytes - size;
    if (locate(commands, action, &address))
        mods_write(commands->machine, address, (Bytes){first, size});
    return true;
}

static bool run_log(Commands *commands, const Action *action, Error *error) {
    (void)error;
    uint32_t address;
    const uint8_t *ram = locate(commands, action, &address);
    Value value = {.word = ram ? vr_place_number(&action->place, ram) : 0};
    if (ram && action->is_real)
        say(commands, action, " = %.9g\n", value.real);
    else if (ram)
        say(commands, action, " = %" PRIu32 " (0x%" PRIX32 ")\n", value.word, value.word);
    return true;
}

static bool run_call(Commands *commands, const Action *action, Error *error) {
    MachineCall call = {.count = action->count};
    if (!commands->machine)
        return error_set(error, ERROR_USAGE, "recorded frames have no functions to call");
    call.address = vr_place_address(&action->place, port_memory, commands->machine);
    for (unsigned i = 0; i < action->count; i++) {
        const Value *value = &action->values[i];
        call.arguments[i].type = value->is_real ? 'f' : 'i';
        if (value->is_real)
            call.arguments[i].real = value->real;
        else
            call.arguments[i].word = value->word;
    }
    if (!machine_call(commands->machine, &call, error))
        return false;
    say(commands, action, " returns %" PRId32 " (0x%" PRIX32 ")\n", (int32_t)call.result.word,
        (uint32_t)call.result.word);
    return true;
}

static bool run_picture(Commands *commands, const Action *action, Error *error) {
    (void)error;
    const char *name = action->source->text;
    snprintf(commands->picture, sizeof commands->picture, "%s-%06" PRIu64 ".png",
             *name ? name : "frame", commands->frame);
    return true;
}

static const struct {
    bool (*parse)(const Commands *commands, char *text, Action *action, Error *error);
    bool (*run)(Commands *commands, const Action *action, Error *error);
} verbs[SCRIPT_VERBS] = {
    [SCRIPT_WRITE] = {parse_write, run_write},
    [SCRIPT_CALL] = {parse_call, run_call},
    [SCRIPT_LOG] = {parse_typed_place, run_log},
    [SCRIPT_SCREENSHOT] = {parse_picture, run_picture},
};

static bool blame(const Commands *commands, const Action *action, Error *error) {
    return error_prefix_line(error, commands->name, action->source->line);
}

static int by_first_frame(const void *left, const void *right) {
    uint64_t a = ((const Action *)left)->source->first, b = ((const Action *)right)->source->first;
    return ORDER(a, b);
}

static int by_line(const void *left, const void *right) {
    size_t a = (*(const Action *const *)left)->source->line;
    size_t b = (*(const Action *const *)right)->source->line;
    return ORDER(a, b);
}

Commands *commands_create(const Script *script, const Symbols *symbols, Error *error) {
    Commands *commands = alloc_zeroed(1, sizeof *commands);
    size_t count = 0;
    const ScriptCommand *sources = script ? script_commands(script, &count, &commands->name) : NULL;
    commands->symbols = symbols;
    for (size_t i = 0; i < count; i++) {
        Action action = {.source = &sources[i]};
        char *text = alloc_printf("%s", sources[i].text);
        bool parsed = verbs[sources[i].verb].parse(commands, text, &action, error) ||
                      blame(commands, &action, error);
        free(text);
        if (!parsed) {
            commands_destroy(commands);
            return NULL;
        }
        array_push(&commands->actions, action);
    }
    if (count)
        qsort(commands->actions.items, count, sizeof(Action), by_first_frame);
    return commands;
}

void commands_destroy(Commands *commands) {
    if (!commands)
        return;
    free(commands->actions.items);
    free((void *)commands->running.items);
    free(commands);
}

bool commands_take_pictures(const Commands *commands) {
    array_each(action, &commands->actions) {
        if (action->source->verb == SCRIPT_SCREENSHOT)
            return true;
    }
    return false;
}

static void move_to(Commands *commands, uint64_t frame) {
    if (frame <= commands->frame) /* A state has been loaded. */
        commands->begun = commands->running.count = 0;
    commands->frame = frame;
    const Action *all = commands->actions.items;
    while (commands->begun < commands->actions.count && all[commands->begun].source->first <= frame)
        array_push(&commands->running, &all[commands->begun++]);
    size_t kept = 0;
    array_each(action, &commands->running) {
        if (frame < (*action)->source->end)
            commands->running.items[kept++] = *action;
    }
    commands->running.count = kept;
    if (kept)
        qsort((void *)commands->running.items, kept, sizeof(Action *), by_line);
}

bool commands_run(Commands *commands, uint64_t frame, Machine *machine, FILE *log, Error *error) {
    commands->machine = machine;
    commands->log = log;
    commands->picture[0] = 0;
    move_to(commands, frame);
    array_each(action, &commands->running) {
        if (!verbs[(*action)->source->verb].run(commands, *action, error))
            return blame(commands, *action, error);
    }
    return true;
}

const char *commands_picture(const Commands *commands) {
    return commands->picture[0] ? commands->picture : NULL;
}
