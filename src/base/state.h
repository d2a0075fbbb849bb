/* State as named fields: what a save state holds, and where two runs first differ.
 *
 * A part describes each of its structs with a table, and has one function that hands all it owns to
 * state_struct and its kin. That function serves for saving, for checking and for loading:
 *
 *     STATE_TABLE(timer_table, Timer, NULL,
 *                 STATE_FIELD(Timer, count),
 *                 STATE_FIELD(Timer, next_slot, .below = TIMER_SLOTS),
 *                 STATE_STRUCT(Timer, slots, slot_table));
 *
 * A state is untrusted. Whatever the host would index, divide or loop by needs a limit here. */
#pragma once

#include "base/alloc.h"
#include "base/bytes.h"
#include "base/error.h"

/* Rises with each release that adds a field or changes a meaning. */
enum { STATE_VERSION = 2 };

typedef struct StateTable StateTable;

typedef struct StateField {
    const char *name;
    size_t offset, size, alignment; /* Of the whole member. */
    const StateTable *table;        /* Of a struct or an array of them. */
    unsigned width; /* Of each number, in bytes; 0 for a struct or a host's member. */
    bool is_bool;

    /* Optional. Limits hold for each element, taken as unsigned. */
    uint64_t below; /* Values are less than this. */
    uint64_t mask;  /* Values have no other bits. */
    unsigned since; /* States of earlier versions lack the field, and load it as zero. */
} StateField;

struct StateTable {
    size_t size, alignment;
    bool (*valid)(const void *object); /* For what limits cannot say; or NULL. */
    const StateField *fields;          /* Every member, in order. */
    size_t count;
};

#define STATE_TABLE(name, type, valid, ...)                                                        \
    const StateTable name = {sizeof(type), _Alignof(type), valid,                                  \
                             (const StateField[]){__VA_ARGS__},                                    \
                             sizeof((const StateField[]){__VA_ARGS__}) / sizeof(StateField)}

/* A number, enum or bool, or an array of them. */
#define STATE_FIELD(type, member, ...)                                                             \
    {STATE_PLACE(type, member), STATE_NUMBER(((type *)0)->member), __VA_ARGS__}
/* An array of such arrays. */
#define STATE_GRID(type, member, ...)                                                              \
    {STATE_PLACE(type, member), STATE_NUMBER(((type *)0)->member[0]), __VA_ARGS__}
/* A struct, or an array of them. */
#define STATE_STRUCT(type, member, its_table, ...)                                                 \
    {STATE_PLACE(type, member), .table = &(its_table), __VA_ARGS__}
/* A member that is not saved, and that loading leaves alone: a pointer, a cache, the host's side.
 */
#define STATE_HOST(type, member) {STATE_PLACE(type, member)}

/* NOLINTBEGIN(bugprone-macro-parentheses): types cannot have them. */
#define STATE_PLACE(type, member)                                                                  \
    .name = #member, .offset = offsetof(type, member),                                             \
    .size = sizeof(__typeof__(((type *)0)->member)), .alignment = __alignof__(((type *)0)->member)
#define STATE_WIDTH(type) type * : sizeof(type), type(*)[] : sizeof(type)
/* NOLINTEND(bugprone-macro-parentheses) */
#define STATE_NUMBER(value)                                                                        \
    .is_bool = _Generic(&(value), bool *: true, bool(*)[]: true, default: false),                  \
    .width = _Generic(&(value),                                                                    \
        STATE_WIDTH(bool),                                                                         \
        STATE_WIDTH(char),                                                                         \
        STATE_WIDTH(int8_t),                                                                       \
        STATE_WIDTH(uint8_t),                                                                      \
        STATE_WIDTH(int16_t),                                                                      \
        STATE_WIDTH(uint16_t),                                                                     \
        STATE_WIDTH(int32_t),                                                                      \
        STATE_WIDTH(uint32_t),                                                                     \
        STATE_WIDTH(int64_t),                                                                      \
        STATE_WIDTH(uint64_t),                                                                     \
        STATE_WIDTH(float),                                                                        \
        STATE_WIDTH(double))

/* One pass over everything. Loading takes two: the first checks, and must change nothing. */
typedef struct State State;
typedef enum StatePass { STATE_SAVING, STATE_CHECKING, STATE_LOADING } StatePass;
typedef void StateVisitor(void *context, State *state);

StatePass state_pass(const State *state);

/* Names are unique, with dots between their parts: "dsp.data_ram". */

/* Saving is refused if the table leaves a member out. Returns the struct as the state has it, for
 * checks against other parts; that lasts until the pass ends, and is within its limits. */
const void *state_struct(State *state, const char *name, const StateTable *table, void *object);

/* Memory of a fixed size, in which any bytes are valid. */
void state_memory(State *state, const char *name, void *memory, size_t size);

/* Bytes of varying length. Saves `now`; in the other passes, returns what was saved, which is at
 * most `limit` bytes and lasts until the pass ends. */
Bytes state_bytes(State *state, const char *name, Bytes now, size_t limit);

/* The same for a number, such as the length of a list whose items follow. */
uint64_t state_number(State *state, const char *name, uint64_t now, uint64_t limit);

/* For what not every state holds: whether this one does, as all that is saved does. */
bool state_has(State *state, const char *name);

/* Puts "NAME[INDEX]." before the names that follow, until state_leave. These nest. */
void state_enter(State *state, const char *name, size_t index);
void state_leave(State *state);

/* Fails the saving or the checking; the first reason is the one reported. */
void state_refuse(State *state, ErrorKind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Refuses the state as damaged at `name` unless `holds`, which it returns. */
bool state_require(State *state, const char *name, bool holds);
bool state_refused(const State *state);

/* The fields as records, laid out as docs/saves.md says. The caller frees the data. */
bool state_save(StateVisitor *visit, void *context, Bytes *records, Error *error);
/* Changes nothing if it fails. `version` is the STATE_VERSION that wrote the records. */
bool state_load(StateVisitor *visit, void *context, Bytes records, unsigned version, Error *error);

/* The data of one record; no bytes if there is none. */
Bytes state_find(Bytes records, const char *name);

enum { STATE_NAME_SIZE = 256 };

/* Whether two results of state_save differ, and if so the first field and element that does. */
bool state_differs(Bytes first, Bytes second, char where[STATE_NAME_SIZE]);
