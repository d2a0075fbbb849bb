#include "base/state.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "numbers are stored as the host has them");

enum { RECORD_LIMIT = 1 << 20, DEEPEST = 8 };

typedef struct Record {
    Bytes name, data;
    unsigned width;
} Record;

struct State {
    StatePass pass;
    unsigned version;
    Error *error;
    bool refused;

    char name[STATE_NAME_SIZE]; /* Of the field in hand, or of the struct around it. */
    size_t length;
    size_t entered[DEEPEST], depth;

    ARRAY(uint8_t) saved;
    ARRAY(Record) records; /* By name. */
    ARRAY(void *) copies;
};

StatePass state_pass(const State *state) {
    return state->pass;
}

bool state_refused(const State *state) {
    return state->refused;
}

void state_refuse(State *state, ErrorKind kind, const char *format, ...) {
    assert(state->pass != STATE_LOADING);
    if (state->refused)
        return;
    state->refused = true;
    state->error->kind = kind;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(state->error->message, sizeof state->error->message, format, arguments);
    va_end(arguments);
}

/* Names */

static void cut_name(State *state, size_t length) {
    state->name[state->length = length] = 0;
}

/* Returns the length to cut the name back to. */
__attribute__((format(printf, 2, 3))) static size_t extend_name(State *state, const char *format,
                                                                ...) {
    size_t before = state->length;
    va_list arguments;
    va_start(arguments, format);
    state->length += vsnprintf(state->name + before, STATE_NAME_SIZE - before, format, arguments);
    va_end(arguments);
    assert(state->length < STATE_NAME_SIZE);
    return before;
}

void state_enter(State *state, const char *name, size_t index) {
    assert(state->depth < DEEPEST);
    state->entered[state->depth++] = extend_name(state, "%s[%zu].", name, index);
}

void state_leave(State *state) {
    cut_name(state, state->entered[--state->depth]);
}

static bool require(State *state, bool holds, const char *trouble) {
    if (!holds && state->pass == STATE_SAVING)
        state_refuse(state, ERROR_UNSUPPORTED, "a state cannot be saved now: %s %s", state->name,
                     trouble);
    else if (!holds)
        state_refuse(state, ERROR_DAMAGED, "the state is damaged: %s %s", state->name, trouble);
    return holds;
}

bool state_require(State *state, const char *name, bool holds) {
    size_t outer = extend_name(state, "%s", name);
    require(state, holds, "has an impossible value");
    cut_name(state, outer);
    return holds;
}

/* Records */

static void append(State *state, const void *data, size_t size) {
    array_reserve(&state->saved, size);
    if (size)
        memcpy(state->saved.items + state->saved.count, data, size);
    state->saved.count += size;
}

static void write_record(State *state, unsigned width, Bytes data) {
    uint8_t head[6] = {state->length, width};
    store_be32(head + 2, data.size);
    append(state, head, sizeof head);
    append(state, state->name, state->length);
    append(state, data.data, data.size);
}

static Record read_record(Reader *reader) {
    unsigned length = reader_u8(reader), width = reader_u8(reader);
    uint32_t size = reader_be32(reader);
    Bytes name = reader_bytes(reader, length);
    return (Record){name, reader_bytes(reader, size), width};
}

static int compare_bytes(Bytes a, Bytes b) {
    if (a.size != b.size)
        return a.size < b.size ? -1 : 1;
    return a.size ? memcmp(a.data, b.data, a.size) : 0;
}

static int compare_names(const void *a, const void *b) {
    return compare_bytes(((const Record *)a)->name, ((const Record *)b)->name);
}

static bool index_records(State *state, Bytes records) {
    Reader reader = {.bytes = records};
    array_reserve(&state->records, 1);
    while (reader.position < records.size && !reader.overrun && state->records.count < RECORD_LIMIT)
        array_push(&state->records, read_record(&reader));
    if (reader.overrun || reader.position < records.size)
        return error_set(state->error, ERROR_DAMAGED,
                         "the state is damaged: its fields do not add up to its size");
    qsort(state->records.items, state->records.count, sizeof(Record), compare_names);
    return true;
}

/* What is saved under the name in hand: `now` when saving, and no bytes if it is refused. */
static Bytes exchange(State *state, unsigned width, Bytes now, size_t least, size_t most) {
    Record key = {{(const uint8_t *)state->name, state->length}, now, width};
    const Record *record = &key;
    if (state->pass == STATE_SAVING)
        write_record(state, width, now);
    else
        record =
            bsearch(&key, state->records.items, state->records.count, sizeof key, compare_names);
    if (!record) {
        require(state, false, "is missing");
        return (Bytes){0};
    }
    bool fits = record->width == width && record->data.size >= least && record->data.size <= most;
    return require(state, fits, "has the wrong size") ? record->data : (Bytes){0};
}

static Bytes exchange_named(State *state, const char *name, unsigned width, Bytes now, size_t least,
                            size_t most) {
    size_t outer = extend_name(state, "%s", name);
    Bytes bytes = exchange(state, width, now, least, most);
    cut_name(state, outer);
    return bytes;
}

bool state_has(State *state, const char *name) {
    size_t outer = extend_name(state, "%s", name);
    Record key = {.name = {(const uint8_t *)state->name, state->length}};
    bool has = state->pass == STATE_SAVING ||
               bsearch(&key, state->records.items, state->records.count, sizeof key, compare_names);
    cut_name(state, outer);
    return has;
}

void state_memory(State *state, const char *name, void *memory, size_t size) {
    Bytes bytes = exchange_named(state, name, 1, (Bytes){memory, size}, size, size);
    if (state->pass == STATE_LOADING && bytes.size)
        memcpy(memory, bytes.data, size);
}

Bytes state_bytes(State *state, const char *name, Bytes now, size_t limit) {
    return exchange_named(state, name, 1, now, 0, limit);
}

uint64_t state_number(State *state, const char *name, uint64_t now, uint64_t limit) {
    uint64_t value = 0;
    Bytes bytes = exchange_named(state, name, sizeof now, (Bytes){(uint8_t *)&now, sizeof now},
                                 sizeof now, sizeof now);
    if (bytes.size)
        memcpy(&value, bytes.data, sizeof value);
    return state_require(state, name, value <= limit) ? value : 0;
}

/* Tables */

static bool within_limits(const StateField *field, Bytes bytes) {
    uint64_t below = field->is_bool ? 2 : field->below;
    for (size_t at = 0; (below || field->mask) && at < bytes.size; at += field->width) {
        uint64_t value = 0;
        memcpy(&value, bytes.data + at, field->width);
        if ((below && value >= below) || (field->mask && value & ~field->mask))
            return false;
    }
    return true;
}

static void visit_numbers(State *state, const StateField *field, uint8_t *member) {
    Bytes bytes =
        exchange(state, field->width, (Bytes){member, field->size}, field->size, field->size);
    if (require(state, within_limits(field, bytes), "has an impossible value") && bytes.size &&
        state->pass != STATE_SAVING)
        memcpy(member, bytes.data, field->size);
}

static size_t align_up(size_t offset, size_t alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

/* Nothing but padding lies between the fields. A member that fits in padding is not noticed. */
static bool is_complete(const StateTable *table) {
    size_t end = 0;
    for (const StateField *field = table->fields; field < table->fields + table->count; field++) {
        if (field->offset != align_up(end, field->alignment) ||
            (field->table && field->size % field->table->size))
            return false;
        end = field->offset + field->size;
    }
    return align_up(end, table->alignment) == table->size;
}

static void visit_struct(State *state, const StateTable *table, uint8_t *object) {
    if (!is_complete(table))
        state_refuse(state, ERROR_UNSUPPORTED,
                     "save states are not supported here: not all of %s is described", state->name);
    for (const StateField *field = table->fields; field < table->fields + table->count; field++) {
        size_t outer = extend_name(state, ".%s", field->name);
        uint8_t *member = object + field->offset;
        if (field->since > state->version)
            memset(member, 0, field->size);
        else if (field->width)
            visit_numbers(state, field, member);
        else if (field->table && field->table->size == field->size)
            visit_struct(state, field->table, member);
        else if (field->table)
            for (size_t i = 0; i < field->size / field->table->size; i++) {
                size_t array = extend_name(state, "[%zu]", i);
                visit_struct(state, field->table, member + i * field->table->size);
                cut_name(state, array);
            }
        cut_name(state, outer);
    }
    if (table->valid && !state->refused)
        require(state, table->valid(object), "has an impossible value");
}

const void *state_struct(State *state, const char *name, const StateTable *table, void *object) {
    void *target = object;
    if (state->pass == STATE_CHECKING) {
        uint8_t *copy = alloc_zeroed(1, table->size + table->alignment);
        array_push(&state->copies, copy);
        target = memcpy(copy + (-(uintptr_t)copy & (table->alignment - 1)), object, table->size);
    }
    size_t outer = extend_name(state, "%s", name);
    visit_struct(state, table, target);
    cut_name(state, outer);
    return state->refused ? object : target;
}

/* Passes */

bool state_save(StateVisitor *visit, void *context, Bytes *records, Error *error) {
    State state = {.pass = STATE_SAVING, .version = STATE_VERSION, .error = error};
    visit(context, &state);
    if (state.refused)
        free(state.saved.items);
    else
        *records = (Bytes){state.saved.items, state.saved.count};
    return !state.refused;
}

bool state_load(StateVisitor *visit, void *context, Bytes records, unsigned version, Error *error) {
    State state = {.pass = STATE_CHECKING, .version = version, .error = error};
    state.refused = !index_records(&state, records);
    if (!state.refused)
        visit(context, &state);
    array_each(copy, &state.copies) free(*copy);
    free((void *)state.copies.items);
    state.pass = STATE_LOADING;
    if (!state.refused)
        visit(context, &state);
    free(state.records.items);
    return !state.refused;
}

Bytes state_find(Bytes records, const char *name) {
    for (Reader reader = {.bytes = records}; !reader.overrun;) {
        Record record = read_record(&reader);
        if (!compare_bytes(record.name, bytes_of_text(name)))
            return record.data;
    }
    return (Bytes){0};
}

bool state_differs(Bytes first, Bytes second, char where[STATE_NAME_SIZE]) {
    Reader readers[2] = {{.bytes = first}, {.bytes = second}};
    while (!readers[0].overrun || !readers[1].overrun) {
        Record a = read_record(&readers[0]), b = read_record(&readers[1]);
        if (!compare_names(&a, &b) && !compare_bytes(a.data, b.data))
            continue;
        const Record *named = a.name.size ? &a : &b;
        size_t at = 0;
        while (at < MIN(a.data.size, b.data.size) && a.data.data[at] == b.data.data[at])
            at++;
        int length = (int)named->name.size;
        if (named->width && named->data.size > named->width)
            snprintf(where, STATE_NAME_SIZE, "%.*s[%zu]", length, named->name.data,
                     at / named->width);
        else
            snprintf(where, STATE_NAME_SIZE, "%.*s", length, named->name.data);
        return true;
    }
    return false;
}
