/* Gecko codes. The host runs them, but a code that holds instructions, data or counts of its own
 * lies in guest RAM, as do the registers, where a console's code handler keeps them. So inserted
 * code is ordinary guest code, and a save state holds all of it. */
#include "base/field.h"
#include "base/log.h"
#include "machine/hooks.h"
#include "mods/internal.h"

#include <xxhash.h>

#define RAM_START 0x80000000U
#define LOADER 0x80001800U /* Programs return to it, so it is moved to the end. */
#define REGISTERS 0x80001808U
#define MARK 0x80001848U
#define COPIES 0x80001850U
#define MOVED_LOADER 0x80002FD8U

enum { LOADER_SIZE = 0x28, SLOTS = 16, BASE_AS_REGISTER = 15, MOST_WORK = 1 << 22 };

enum {
    OFFSET = FIELD(0, 25),
    SUBTYPE = FIELD(25, 3),
    USES_POINTER = FIELD(28, 1),
    GROUP = FIELD(29, 3),
    ADDS_REGISTER = FIELD(12, 1),
    ADDS_BASE = FIELD(16, 1),
    VARIANT = FIELD(20, 4),
    COUNTER = FIELD(4, 16),
};

/* Types, as a line's first byte has them with neither the pointer's bit nor the offset's. */
enum {
    WRITE_STRING = 0x06,
    WRITE_ROW = 0x08,
    EXECUTE = 0xC0,
    INSERT = 0xC2,
    BRANCH = 0xC6,
    SWITCH = 0xCC,
    IF_IN_RANGE = 0xCE,
    RESET = 0xE0,
    END_IF = 0xE2,
    /* These have the pointer's bit as part of their type. */
    END = 0xF0,
    INSERT_CHECKED = 0xF2,
    INSERT_CHECKED_AT_POINTER = 0xF4,
    SEARCH = 0xF6,
};

typedef struct Gecko {
    Mods *mods;
    uint32_t base, pointer;
    uint32_t skips; /* A bit for each open condition, the innermost lowest: set if it failed. */
    unsigned work;
    struct {
        size_t line;
        unsigned count;
    } blocks[SLOTS];

    Bytes lines;      /* Of the code that runs, */
    uint32_t address; /* and where those are in the guest. */
    size_t next;      /* In bytes. */
    size_t at;        /* The line that runs, */
    uint32_t command, value;
} Gecko;

static unsigned type_of(uint32_t command) {
    return command >> 24 & (command >> 28 == 0xF ? 0xFE : 0xEE);
}

/* How many bytes follow the line as its own. */
static uint64_t data_size(uint32_t command, uint32_t value) {
    switch (type_of(command)) {
    case WRITE_STRING: return round_up(value, CODE_LINE);
    case WRITE_ROW: return CODE_LINE;
    case EXECUTE:
    case INSERT: return (uint64_t)value * CODE_LINE;
    case INSERT_CHECKED:
    case INSERT_CHECKED_AT_POINTER: return (uint64_t)(value & 0xFF) * CODE_LINE;
    case SEARCH: return (uint64_t)(command & 0xFF) * CODE_LINE;
    default: return 0;
    }
}

static bool is_on(const Gecko *g) {
    return !(g->skips & 1);
}

static uint32_t get(const Gecko *g, unsigned field) {
    return field_get(g->command, field);
}

static uint32_t origin(const Gecko *g) {
    return get(g, USES_POINTER) ? g->pointer : g->base & ~field_mask(OFFSET);
}

static uint32_t target(const Gecko *g) {
    return origin(g) + get(g, OFFSET);
}

static uint32_t register_at(uint32_t number) {
    return REGISTERS + 4 * (number % SLOTS);
}

static uint32_t register_value(const Gecko *g, uint32_t number) {
    return code_read(g->mods, register_at(number), 4);
}

static const uint8_t *data(const Gecko *g) {
    return g->lines.data + g->at + CODE_LINE;
}

/* For what is the codes' own, over which they cannot conflict. */
static void keep_word(const Gecko *g, uint32_t address, uint32_t value) {
    uint8_t bytes[4];
    store_be32(bytes, value);
    mods_write(g->mods->machine, address, (Bytes){bytes, sizeof bytes});
}

static void write_row(Gecko *g, uint32_t address, unsigned size, uint32_t count, uint32_t stride,
                      uint32_t value, uint32_t step) {
    g->work += count;
    for (uint32_t i = 0; i < count; i++)
        code_write(g->mods, address + i * stride, size, value + i * step);
}

static unsigned size_of(unsigned code) {
    return code < 2 ? 1 + code : 4;
}

static void run_write(Gecko *g) {
    unsigned size = size_of(get(g, SUBTYPE));
    if (!is_on(g))
        return;
    if (type_of(g->command) == WRITE_STRING) {
        g->work += g->value / 4;
        code_write_bytes(g->mods, target(g), (Bytes){data(g), g->value});
    } else if (type_of(g->command) == WRITE_ROW) {
        uint32_t shape = load_be32(data(g));
        write_row(g, target(g), size_of(shape >> 28), (shape >> 16 & 0xFFF) + 1, shape & 0xFFFF,
                  g->value, load_be32(data(g) + 4));
    } else if (size == 4) {
        code_write(g->mods, target(g) & ~3U, size, g->value);
    } else {
        write_row(g, target(g), size, (g->value >> 16) + 1, size, g->value, 0);
    }
}

/* A condition may end the one before it. Within one that failed, all fail. */
static void open_condition(Gecko *g) {
    g->skips >>= g->command & 1;
    g->skips = g->skips << 1 | !is_on(g);
}

static void compare(Gecko *g, uint32_t a, uint32_t b) {
    const bool results[] = {a == b, a != b, a > b, a < b};
    g->skips |= !results[get(g, SUBTYPE) % 4];
}

static void compare_masked(Gecko *g, uint32_t a) {
    compare(g, a & ~(g->value >> 16), g->value & 0xFFFF);
}

static void run_if(Gecko *g) {
    open_condition(g);
    if (get(g, SUBTYPE) < 4)
        compare(g, code_read(g->mods, target(g) & ~3U, 4), g->value);
    else
        compare_masked(g, code_read(g->mods, target(g) & ~1U, 2));
}

static void run_base(Gecko *g) {
    enum { LOAD, SET, STORE, POINT_INTO_CODE };
    uint32_t *which = get(g, SUBTYPE) < 4 ? &g->base : &g->pointer, action = get(g, SUBTYPE) % 4;
    uint32_t value = g->value + (get(g, ADDS_REGISTER) ? register_value(g, g->command) : 0) +
                     (get(g, ADDS_BASE) || action == STORE ? origin(g) : 0);
    if (!is_on(g))
        return;
    if (action == STORE)
        code_write(g->mods, value, 4, *which);
    else if (action == POINT_INTO_CODE)
        *which = g->address + g->next + (int16_t)g->command;
    else
        *which = (get(g, VARIANT) & 1 ? *which : 0) +
                 (action == LOAD ? code_read(g->mods, value, 4) : value);
}

static void run_flow(Gecko *g) {
    enum { SET_REPEAT, REPEAT, RETURN, JUMP, CALL };
    enum { IF_ON, IF_OFF };
    unsigned action = get(g, SUBTYPE), when = action < RETURN ? IF_ON : get(g, VARIANT) & 3;
    __auto_type block = &g->blocks[g->value % SLOTS];
    if (when == (is_on(g) ? IF_OFF : IF_ON))
        return;
    if (action == SET_REPEAT || action == CALL)
        block->line = g->next;
    if (action == SET_REPEAT)
        block->count = g->command & 0xFFFF;
    else if (action >= JUMP)
        g->next += (ptrdiff_t)(int16_t)g->command * CODE_LINE;
    else if (action == RETURN || block->count)
        g->next = block->line;
    block->count -= action == REPEAT && block->count;
}

static uint32_t operate(unsigned operation, uint32_t a, uint32_t b) {
    union {
        uint32_t bits;
        float value;
    } x = {a}, y = {b}, sum = {.value = x.value + y.value}, product = {.value = x.value * y.value};
    /* The operand is what is shifted, by the register. */
    const uint32_t results[] = {a + b,
                                a * b,
                                a | b,
                                a & b,
                                a ^ b,
                                (uint64_t)b << a % 64,
                                (uint64_t)b >> a % 64,
                                b << a % 32 | b >> -a % 32,
                                (int64_t)(int32_t)b >> a % 64,
                                sum.bits,
                                product.bits};
    return operation < COUNT_OF(results) ? results[operation] : a;
}

/* Either side may be what its value points at. */
static void run_operation(Gecko *g, bool with_register) {
    enum { THROUGH_FIRST = 1 << 16, THROUGH_SECOND = 1 << 17 };
    uint32_t place = register_at(g->command);
    uint32_t operand = with_register ? register_value(g, g->value) : g->value;
    if (g->command & THROUGH_SECOND)
        operand = code_read(g->mods, operand + (with_register ? 0 : origin(g)), 4);
    if (g->command & THROUGH_FIRST)
        place = code_read(g->mods, place, 4);
    keep_word(g, place, operate(get(g, VARIANT), code_read(g->mods, place, 4), operand));
}

static uint32_t register_or(const Gecko *g, uint32_t number, uint32_t otherwise) {
    return number % SLOTS == BASE_AS_REGISTER ? otherwise : register_value(g, number);
}

static void run_register(Gecko *g) {
    enum { SET, LOAD, STORE, OPERATE, OPERATE_WITH_REGISTER, COPY_TO_OFFSET };
    unsigned action = get(g, SUBTYPE), size = size_of(get(g, VARIANT) & 3);
    uint32_t value = g->value + (get(g, ADDS_BASE) ? origin(g) : 0);
    uint32_t old = register_value(g, g->command), count = g->command >> 8 & 0xFFFF;
    if (!is_on(g))
        return;
    if (action == SET) {
        keep_word(g, register_at(g->command), value + (get(g, VARIANT) & 1 ? old : 0));
    } else if (action == LOAD) {
        keep_word(g, register_at(g->command), code_read(g->mods, value, size));
    } else if (action == STORE) {
        write_row(g, value, size, (g->command >> 4 & 0xFFF) + 1, size, old, 0);
    } else if (action < COPY_TO_OFFSET) {
        run_operation(g, action == OPERATE_WITH_REGISTER);
    } else {
        uint32_t to_offset = action == COPY_TO_OFFSET ? g->value : 0;
        g->work += count;
        code_copy(g->mods, register_or(g, g->command, origin(g)) + to_offset,
                  register_or(g, g->command >> 4, origin(g)) + g->value - to_offset, count);
    }
}

/* A counter rises each time that it is reached, and is cleared when it is skipped. */
static void run_if_register(Gecko *g) {
    enum { CLEARS_WHEN_TRUE = 8 };
    open_condition(g);
    if (get(g, SUBTYPE) < 4) {
        uint32_t place = target(g) & ~1U, kept = ~g->value & 0xFFFF;
        compare(g, code_read(g->mods, register_or(g, g->value >> 24, place), 2) & kept,
                code_read(g->mods, register_or(g, g->value >> 28, place), 2) & kept);
        return;
    }
    bool reached = is_on(g);
    compare_masked(g, get(g, COUNTER));
    bool clears = !reached || (g->command & CLEARS_WHEN_TRUE && is_on(g));
    keep_word(g, g->address + g->at,
              field_set(g->command, COUNTER, clears ? 0 : get(g, COUNTER) + 1));
}

/* The code's last word becomes the way back. */
static void insert(Gecko *g, uint32_t place) {
    uint32_t first = g->address + g->at + CODE_LINE, last = g->address + g->next - 4;
    if (last < first)
        return;
    keep_word(g, last, code_branch(last, place + 4));
    code_write(g->mods, place, 4, code_branch(place, first));
}

static void execute(Gecko *g) {
    MachineCall call = {.address = g->address + g->at + CODE_LINE};
    Error error;
    g->work += MOST_WORK / 256;
    if (!machine_call(g->mods->machine, &call, &error))
        log_once(LOG_NOTICE, "the code '%s': %s", g->mods->writer, error.message);
}

/* Each time that its condition comes to hold, it turns what follows on or off. */
static void run_switch(Gecko *g) {
    enum { IS_OFF = 1, WAS_REACHED = 2 };
    uint32_t state = (g->value & ~WAS_REACHED) | (is_on(g) ? WAS_REACHED : 0);
    state ^= is_on(g) && !(g->value & WAS_REACHED) ? IS_OFF : 0;
    keep_word(g, g->address + g->at + 4, state);
    g->skips = (g->skips & ~1U) | (state & IS_OFF);
}

static void run_assembly(Gecko *g) {
    unsigned type = type_of(g->command);
    uint32_t place = target(g) & ~3U;
    if (type == SWITCH) {
        run_switch(g);
    } else if (type == IF_IN_RANGE) {
        open_condition(g);
        g->skips |= origin(g) >> 16 < g->value >> 16 || origin(g) >> 16 >= (g->value & 0xFFFF);
    } else if (type == EXECUTE && is_on(g)) {
        execute(g);
    } else if (type == INSERT && is_on(g)) {
        insert(g, place);
    } else if (type == BRANCH && is_on(g)) {
        code_write(g->mods, place, 4, code_branch(place, g->value) | (g->command & 1));
    }
}

/* The halfwords after the place, or before it if their count is negative, must give the sum. */
static void insert_checked(Gecko *g, uint32_t from) {
    uint32_t place = (from + get(g, OFFSET)) & ~3U, sum = 0;
    int count = field_get_signed(g->value, FIELD(24, 8));
    for (int i = 0; i < abs(count); i++)
        sum ^= code_read(g->mods, place + (count < 0 ? 2 * count : 4) + 2 * i, 2);
    if (is_on(g) && sum == (g->value >> 8 & 0xFFFF))
        insert(g, place);
}

/* It is made once, and its line then holds what came of it. */
static void search(Gecko *g) {
    enum { OUTCOME = FIELD(8, 2), MISSED = 1, FOUND = 3, PROGRAM_START = 0x3000 };
    size_t size = g->next - g->at - CODE_LINE;
    g->skips = g->skips << 1 | !is_on(g);
    if (!is_on(g))
        return;
    uint32_t at = MAX(g->value & 0xFFFF0000, RAM_START + PROGRAM_START), end = g->value << 16;
    for (; !get(g, OUTCOME); at += 4) {
        g->work += at % 64 == 0;
        const uint8_t *ram = at < end ? mods_ram(g->mods->machine, at, size + 4) : NULL;
        if (ram && memcmp(ram, data(g), size) != 0)
            continue;
        g->command = field_set(g->command, OUTCOME, ram ? FOUND : MISSED);
        g->value = at;
        keep_word(g, g->address + g->at, g->command);
        keep_word(g, g->address + g->at + 4, g->value);
    }
    if (get(g, OUTCOME) == FOUND)
        g->pointer = g->value;
    else
        g->skips |= 1;
}

static void end_conditions(Gecko *g) {
    enum { ELSE = 1 << 20 };
    g->skips = type_of(g->command) == RESET ? 0 : g->skips >> (g->command & 31);
    if (type_of(g->command) == END_IF && g->command & ELSE && !(g->skips & 2))
        g->skips ^= 1;
    if (g->value >> 16)
        g->base = g->value & 0xFFFF0000;
    if (g->value << 16)
        g->pointer = g->value << 16;
}

static void run_other(Gecko *g) {
    switch (type_of(g->command)) {
    case END: g->next = g->lines.size; break;
    case INSERT_CHECKED: insert_checked(g, g->base & ~field_mask(OFFSET)); break;
    case INSERT_CHECKED_AT_POINTER: insert_checked(g, g->pointer); break;
    case SEARCH: search(g); break;
    default: end_conditions(g);
    }
}

static void run_code(Gecko *g, const Code *code) {
    static void (*const groups[])(Gecko *) = {run_write,    run_if,       run_base,
                                              run_flow,     run_register, run_if_register,
                                              run_assembly, run_other};
    g->mods->writer = code->name;
    g->address = code->address;
    g->lines = buffer_bytes(&code->lines);
    if (code->address)
        g->lines.data = mods_ram(g->mods->machine, code->address, g->lines.size);
    for (g->next = 0; g->next < g->lines.size;) {
        g->at = g->next;
        g->command = load_be32(g->lines.data + g->at);
        g->value = load_be32(g->lines.data + g->at + 4);
        g->next += CODE_LINE + data_size(g->command, g->value);
        if (++g->work > MOST_WORK || g->next > g->lines.size) {
            log_once(LOG_NOTICE, "the code '%s' does not end, and is cut short", code->name);
            return;
        }
        groups[get(g, GROUP)](g);
    }
}

static void install(const Gecko *g) {
    static const uint8_t zeros[MARK - REGISTERS];
    Mods *mods = g->mods;
    if (code_read(mods, LOADER, 4) != code_branch(LOADER, MOVED_LOADER))
        mods_write(mods->machine, MOVED_LOADER,
                   (Bytes){mods_ram(mods->machine, LOADER, LOADER_SIZE), LOADER_SIZE});
    keep_word(g, LOADER, code_branch(LOADER, MOVED_LOADER));
    mods_write(mods->machine, REGISTERS, (Bytes){zeros, sizeof zeros});
    keep_word(g, MARK, mods->gecko_mark);
    array_each(code, &mods->codes) {
        if (code->address)
            mods_write(mods->machine, code->address, buffer_bytes(&code->lines));
    }
}

void gecko_run(Mods *mods) {
    Gecko g = {.mods = mods, .base = RAM_START, .pointer = RAM_START};
    if (mods->gecko_mark && code_read(mods, MARK, 4) != mods->gecko_mark)
        install(&g);
    array_each(code, &mods->codes) {
        if (code->kind == CODE_GECKO)
            run_code(&g, code);
    }
}

typedef struct Survey {
    const char *flaw;
    bool has_state, is_resident; /* It uses the registers; it must lie in the guest. */
} Survey;

/* After a jump, a line may be data. */
static Survey survey(Bytes lines) {
    /* For each first digit of a type: a bit for each subtype that exists, and that must lie there.
     */
    static const uint8_t known[] = {0x1F, 0xFF, 0xFF, 0x1F, 0x7F, 0xFF, 0xCB, 0x0F};
    static const uint8_t resident[] = {0, 0, 0x88, 0x1C, 0, 0xF0, 0x43, 0};
    enum { GROUP_BASE = 2, GROUP_FLOW, GROUP_REGISTER, GROUP_IF_REGISTER };
    Survey found = {0};
    bool jumps = false;
    for (uint64_t at = 0; at < lines.size;) {
        uint32_t command = load_be32(lines.data + at), value = load_be32(lines.data + at + 4);
        unsigned group = field_get(command, GROUP), bit = 1U << field_get(command, SUBTYPE);
        if (type_of(command) == END && !jumps)
            break;
        at += CODE_LINE + data_size(command, value);
        if (!jumps && !found.flaw && (!(known[group] & bit) || at > lines.size))
            found.flaw = at > lines.size
                             ? "has fewer lines than it counts"
                             : "has a line of a type that Gecko lacks; if it is for the "
                               "Action Replay, put [ActionReplay] above it";
        jumps |= group == GROUP_FLOW && resident[group] & bit;
        found.is_resident |= resident[group] & bit || type_of(command) > END;
        found.has_state |= group == GROUP_REGISTER || group == GROUP_IF_REGISTER ||
                           (group == GROUP_BASE && field_get(command, ADDS_REGISTER));
    }
    return found;
}

const char *gecko_flaw(Bytes lines) {
    return survey(lines).flaw;
}

bool gecko_lay_out(Mods *mods, Error *error) {
    uint32_t next = COPIES;
    array_each(code, &mods->codes) {
        Survey needs = code->kind == CODE_GECKO ? survey(buffer_bytes(&code->lines)) : (Survey){0};
        if (needs.has_state || needs.is_resident)
            mods->gecko_mark =
                XXH3_64bits_withSeed(code->lines.items, code->lines.count, mods->gecko_mark) | 1;
        if (!needs.is_resident)
            continue;
        if (code->lines.count > MOVED_LOADER - next)
            return error_set(error, ERROR_UNSUPPORTED,
                             "with '%s', the Gecko codes that hold instructions are past the limit "
                             "of %u lines; disable some",
                             code->name, (MOVED_LOADER - COPIES) / CODE_LINE);
        code->address = next;
        next += code->lines.count;
    }
    return true;
}
