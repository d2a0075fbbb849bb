#include "engine/engine.h"

#include "engine/hooks.h"
#include "formats/format.h"
#include "parity/pads.h"
#include "parity/serving.h"

#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>
#include <xxhash.h>

/* Exposed variables are given addresses that no console's RAM has. */
enum { FIRST_EXPOSED = 0x10000000, EXPOSED_ALIGNMENT = 1 << 16, LONGEST_BOOT = 3600 };

static Pad pads_of_step[PAD_PORTS];

bool engine_open(Engine *engine, bool *draws, Error *error) {
    int answers = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    *engine = (Engine){.answers = fdopen(answers, "w")};
    if (!engine->answers || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        return error_from_errno(error, "standard output");
    engine->hello = isatty(STDIN_FILENO) ? NULL : parity_read_line(stdin);
    *draws &= json_is_true(json_object_get(engine->hello, "pictures"));
    return !strcmp(tree_text(engine->hello, "op"), "hello") ||
           error_set(error, ERROR_USAGE,
                     "--parity is for the command of a manifest's [port]; see docs/parity.md");
}

void engine_close(Engine *engine) {
    if (engine->answers)
        fclose(engine->answers);
    json_decref(engine->hello);
}

/* Memory */

static uint32_t next_exposed(uint32_t address, const FerryParityItem *item) {
    return address + (item->bytes ? round_up(item->size + 1, EXPOSED_ALIGNMENT) : 0);
}

/* The exposed variable or the bank of RAM that has or follows an address, and where that starts. */
static Bytes memory_from(const Engine *engine, uint32_t address, uint32_t *start) {
    *start = FIRST_EXPOSED;
    if (engine->options->game.source) {
        for (const FerryParityItem *item = engine_hooks.items; item; item = item->next) {
            if (item->bytes && address < *start + item->size)
                return (Bytes){item->bytes, item->size};
            *start = next_exposed(*start, item);
        }
        return (Bytes){0};
    }
    const Cpu *cpu = machine_cpu(console_machine(player_console(engine->player)));
    uint32_t window = address < CPU_DIRECT_BASE ? CPU_DIRECT_BASE : address & 0xE0000000;
    bool is_first = address < window + cpu->ram_size;
    uint32_t first = is_first ? 0 : cpu->second_bank, end = is_first ? cpu->ram_size : cpu->ram_end;
    *start = window + first;
    return (is_first || first) && address < window + end && window != 0xE0000000
               ? (Bytes){cpu->ram + first, end - first}
               : (Bytes){0};
}

static json_t *answer_read(Engine *engine, const json_t *request) {
    uint32_t address = parity_request_word(request, "address"), start;
    Bytes memory = memory_from(engine, address, &start);
    size_t offset = address - start;
    if (offset < memory.size && !engine->options->game.source)
        watch_touch(memory.data + offset, MIN(memory.size - offset, (size_t)PARITY_LARGEST_READ));
    return parity_answer_read(request, memory, offset, 0);
}

static json_t *answer_digest(Engine *engine, const json_t *request) {
    uint64_t address = parity_request_word(request, "address"), hash = 0;
    uint64_t end = MIN(address + parity_request_word(request, "size"), UINT32_MAX);
    uint32_t start;
    for (Bytes memory;
         address < end && (memory = memory_from(engine, address, &start)).size && start < end;) {
        address = MAX(address, start);
        size_t size = MIN(end, start + memory.size) - address;
        if (!engine->options->game.source)
            watch_touch(memory.data + (address - start), size);
        hash = XXH3_64bits_withSeed(memory.data + (address - start), size, hash);
        address += size;
    }
    return json_pack("{so}", "digest", json_sprintf("%016" PRIx64, hash));
}

/* The nearest symbol at or below it, unless that is known to end sooner. */
static json_t *answer_name(Engine *engine, const json_t *request) {
    uint32_t address = parity_request_word(request, "address");
    const Symbol *best = NULL;
    array_each(symbol, &engine->options->port->symbols.by_name) {
        if (symbol->address <= address &&
            (!symbol->size || address - symbol->address < symbol->size) &&
            (!best || symbol->address > best->address ||
             (symbol->address == best->address && symbol->size)))
            best = symbol;
    }
    return json_pack("{so*}", "name",
                     best ? json_sprintf("%s+0x%" PRIX32, best->name, address - best->address)
                          : NULL);
}

static json_t *answer_hello(Engine *engine, const json_t *request) {
    json_t *symbols = json_object();
    uint32_t address = FIRST_EXPOSED;
    bool is_source = engine->options->game.source;
    for (const FerryParityItem *item = engine_hooks.items; is_source && item; item = item->next) {
        if (item->bytes)
            json_object_set_new(symbols, item->name, json_integer(address));
        address = next_exposed(address, item);
    }
    value_each_word(name, json_object_get(request, "symbols")) {
        if (!is_source &&
            symbols_find(&engine->options->port->symbols, name, &address, &(Error){0}))
            json_object_set_new(symbols, name, json_integer(address));
    }
    return json_pack("{si ss so}", "protocol", PARITY_PROTOCOL, "memory",
                     is_source ? "little" : "big", "symbols", symbols);
}

/* Running */

static void give_pads(Presenter *presenter, const bool rumble[PAD_PORTS], Pad pads[PAD_PORTS]) {
    (void)presenter, (void)rumble;
    memcpy(pads, pads_of_step, sizeof pads_of_step);
}

static json_t *outcome(bool done, const Error *error) {
    return done ? json_object() : parity_refusal(error->message);
}

static bool advance(Engine *engine, uint32_t ticks, const json_t *pads, Error *error) {
    parity_pads_decode(pads, pads_of_step);
    return player_advance(engine->player, engine->presenter, ticks, error);
}

static json_t *answer_step(Engine *engine, const json_t *request) {
    Error error;
    json_local *cues = engine_hooks.cues = json_array();
    bool done = advance(engine, parity_request_word(request, "ticks"),
                        json_object_get(request, "pads"), &error);
    engine_hooks.cues = NULL;
    return done ? json_pack("{sO}", "cues", cues) : parity_refusal(error.message);
}

static bool run_seed_hook(Engine *engine, const FerryParityItem *item, Error *error) {
    for (unsigned waited = 0; waited < LONGEST_BOOT; waited++) {
        bool has_begun = console_retraces(player_console(engine->player));
        engine_hooks.is_early = false;
        engine_hooks.refusal.kind = ERROR_NONE;
        if (((waited || !has_begun) && !advance(engine, 1, NULL, error)) ||
            !patches_run_between_frames(engine->options->patches, item->name, item->seed, error))
            return false;
        if (engine_hooks.refusal.kind)
            *error = engine_hooks.refusal;
        if (engine_hooks.refusal.kind || !engine_hooks.is_early)
            return !engine_hooks.refusal.kind;
    }
    return error_set(error, ERROR_GUEST, "the game was not ready in %d frames", LONGEST_BOOT);
}

/* With no hook, a recompiled game can still load one of ferry's own states whole. */
static json_t *answer_seed(Engine *engine, const json_t *request) {
    const char *file = tree_text(request, "file");
    bool has_hook = false, done = true;
    Error error;
    engine_hooks.seed = request;
    for (const FerryParityItem *item = engine_hooks.items; done && item; item = item->next) {
        has_hook |= item->seed != NULL;
        done = !item->seed || run_seed_hook(engine, item, &error);
    }
    engine_hooks.seed = NULL;
    Format format;
    if (!has_hook)
        done = format_identify_path(file, &format) && format == FORMAT_STATE &&
                       !engine->options->game.source
                   ? player_load_state(engine->player, file, &error) &&
                         advance(engine, 0, NULL, &error)
                   : error_set(&error, ERROR_GUEST, "the port has no FERRY_SEED to load it with");
    return outcome(done, &error);
}

static json_t *answer_observe(Engine *engine, const json_t *request) {
    (void)request;
    json_local *values = engine_hooks.values = json_object();
    bool done = true;
    Error error;
    for (const FerryParityItem *item = engine_hooks.items; done && item; item = item->next)
        done = !item->observe || patches_run_between_frames(engine->options->patches, item->name,
                                                            item->observe, &error);
    engine_hooks.values = NULL;
    return done ? json_pack("{sO}", "values", values) : parity_refusal(error.message);
}

static json_t *answer_picture(Engine *engine, const json_t *request) {
    RenderPicture picture;
    Error error;
    if (!engine->presenter->renderer)
        return parity_refusal("the port was started without drawing");
    if (!render_read_picture(engine->presenter->renderer, &picture, &error))
        return parity_refusal(error.message);
    json_t *answer = parity_answer_picture(request, picture.pixels, picture.width, picture.height);
    free(picture.pixels);
    return answer;
}

static json_t *answer_save(Engine *engine, const json_t *request) {
    Error error;
    return outcome(player_save_state(engine->player, tree_text(request, "file"), &error), &error);
}

static json_t *answer(Engine *engine, const json_t *request) {
    static const struct {
        const char *operation;
        json_t *(*answer)(Engine *engine, const json_t *request);
    } answers[] = {
        {"hello", answer_hello},     {"seed", answer_seed},     {"step", answer_step},
        {"observe", answer_observe}, {"read", answer_read},     {"picture", answer_picture},
        {"save", answer_save},       {"digest", answer_digest}, {"name", answer_name},
    };
    for (size_t i = 0; i < COUNT_OF(answers); i++)
        if (!strcmp(tree_text(request, "op"), answers[i].operation))
            return answers[i].answer(engine, request);
    return parity_refusal("there is no such op");
}

bool engine_serve(Engine *engine, const PlayerOptions *options, Player *player,
                  Presenter *presenter, Error *error) {
    if (!console_machine(player_console(player)))
        return error_set(error, ERROR_USAGE, "a recording has no memory to compare");
    engine->options = options;
    engine->player = player;
    engine->presenter = presenter;
    presenter->exchange_pads = give_pads;
    /* A source port's constructors, which add its hooks, run in its first frame. */
    if (options->game.source && !advance(engine, 1, NULL, error))
        return false;
    for (json_t *request = json_incref(engine->hello); request && !*options->interrupted;
         request = parity_read_line(stdin)) {
        parity_write_line(engine->answers, answer(engine, request));
        json_decref(request);
    }
    return true;
}
