/* Save states: whatever a guest has done can be saved and loaded, and a state whose fields are
 * changed is refused, or runs. */
#include "base/file.h"
#include "formats/state_file.h"
#include "fuzz/guest/guest.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

enum { LARGEST_FIELD = 1 << 15, CHANGES = 24, ROUNDS = 6, MOVES = 12 };

typedef struct Field {
    uint8_t *data;
    size_t width, count;
} Field;

typedef ARRAY(Field) Fields;

typedef struct Change {
    uint8_t *at;
    size_t width;
    uint64_t before;
} Change;

static const GuestPlan *plans[2];

static void prepare(void) {
    static const GuestPlan *const choices[][3] = {
        [GUEST_GAMECUBE] = {&plan_gamecube, &plan_gx, &plan_dsp},
        [GUEST_WII] = {&plan_gamecube, &plan_ios, &plan_bluetooth},
        [GUEST_N64] = {&plan_n64, &plan_rdp, &plan_rsp},
    };
    plans[0] = choices[guest.kind][0];
    plans[1] = choices[guest.kind][1 + below(2)];
    guest_prepare(plans[1]);
}

static void play(void) {
    for (unsigned i = 0; i < MOVES; i++)
        guest_move(plans[i % 2]);
    guest_end_frame();
}

/* The records are laid out as docs/saves.md says. Memories and pictures are left out. */
static Fields find_fields(Bytes records) {
    Fields fields = {0};
    for (Reader reader = reader_at(records, 0); reader.position < records.size;) {
        unsigned length = reader_u8(&reader), width = reader_u8(&reader);
        uint32_t size = reader_be32(&reader);
        const char *name = (const char *)reader_bytes(&reader, length).data;
        Bytes data = reader_bytes(&reader, size);
        /* A Wii has hundreds of descriptors and answers, which would crowd the rest out. */
        const char *index = memchr(name, '[', length);
        if (size && size <= LARGEST_FIELD && (!index || (index[1] < '4' && index[2] == ']')))
            array_push(&fields, (Field){(uint8_t *)data.data, width, size / width});
    }
    return fields;
}

static Change change_field(const Fields *fields) {
    const Field *field = &fields->items[below(fields->count)];
    Change change = {field->data + field->width * below(field->count), field->width, 0};
    memcpy(&change.before, change.at, change.width);
    uint64_t high = one_in(2) ? any_word() : 0, value = high << 32 | any_word();
    value += one_in(2) ? change.before : 0;
    value = one_in(4) ? value % 2 : value;
    memcpy(change.at, &value, change.width);
    return change;
}

static void undo(const Change *change) {
    memcpy(change->at, &change->before, change->width);
}

/* A refusal is quick and a load is not, so there are many changes, as far as the first refused. */
static void load_changed(StateFile *state, const Fields *fields) {
    Change changes[CHANGES];
    Error error;
    size_t count = 0;
    while (count < CHANGES)
        changes[count++] = change_field(fields);
    while (!console_load_state(guest.console, state, &error)) {
        if (!count) {
            fprintf(stderr, "%s\n", error.message);
            abort();
        }
        undo(&changes[--count]);
    }
    guest_tally.states += count > 0;
    viewer_show(console_take_frame(guest.console));
    while (count)
        undo(&changes[--count]);
}

static void change_states(void) {
    Bytes file;
    StateFile state;
    Error error;
    play();
    if (!console_save_state(guest.console, &file, &error) ||
        !state_file_unpack(file, &state, &error)) {
        fprintf(stderr, "%s\n", error.message);
        abort();
    }
    Fields fields = find_fields(state.records);
    assert(fields.count);
    for (unsigned round = 0; round < ROUNDS && !dice.overrun; round++) {
        load_changed(&state, &fields);
        guest.runs_code = true;
        guest_run_ticks(1000);
        guest.runs_code = false;
        play();
    }
    free(fields.items);
    file_free(&state.records);
    file_free(&file);
}

const GuestPlan plan_states = {prepare, {{1, change_states}}};
