#include "base/state.h"
#include "support/testing.h"

#include <string.h>

typedef struct Slot {
    uint16_t first, last;
} Slot;

typedef struct Toy {
    bool running;
    uint32_t next;
    Slot slots[3];
    const char *host;
    int16_t grid[2][3];
    uint64_t added;
} Toy;

static bool slot_is_valid(const void *object) {
    const Slot *slot = object;
    return slot->first <= slot->last;
}

static STATE_TABLE(slot_table, Slot, slot_is_valid, STATE_FIELD(Slot, first),
                   STATE_FIELD(Slot, last, .mask = 0xFF));
static STATE_TABLE(toy_table, Toy, NULL, STATE_FIELD(Toy, running),
                   STATE_FIELD(Toy, next, .below = 3), STATE_STRUCT(Toy, slots, slot_table),
                   STATE_HOST(Toy, host), STATE_GRID(Toy, grid),
                   STATE_FIELD(Toy, added, .since = STATE_VERSION));

static const Toy sample = {true, 2, {{1, 2}, {3, 4}, {5, 6}}, "saver", {{-1}, {0, 0, 7}}, 9};

static void visit_toy(void *toy, State *state) {
    state_struct(state, "toy", &toy_table, toy);
}

static Bytes save(Toy toy) {
    Bytes records;
    Error error;
    assert_true(state_save(visit_toy, &toy, &records, &error));
    return records;
}

TEST(a_load_restores_all_but_the_hosts_members) {
    Bytes records = save(sample);
    Toy toy = {.host = "loader"};
    Error error;
    assert_true(state_load(visit_toy, &toy, records, STATE_VERSION, &error));
    assert_string_equal(toy.host, "loader");
    Bytes again = save(toy);
    char where[STATE_NAME_SIZE];
    assert_false(state_differs(records, again, where));
    assert_int_equal(toy.grid[1][2], 7);

    assert_true(state_load(visit_toy, &toy, records, STATE_VERSION - 1, &error));
    assert_int_equal(toy.added, 0);
    free((void *)records.data);
    free((void *)again.data);
}

static void expect_difference(Toy toy, const char *expected) {
    Bytes first = save(sample), second = save(toy);
    char where[STATE_NAME_SIZE];
    assert_true(state_differs(first, second, where));
    assert_string_equal(where, expected);
    free((void *)first.data);
    free((void *)second.data);
}

TEST(the_first_difference_is_named) {
    Toy toy = sample;
    toy.grid[1][1] = 5;
    expect_difference(toy, "toy.grid[4]");
    toy.slots[1].last = 9;
    expect_difference(toy, "toy.slots[1].last");
}

static void visit_with_a_gap(void *toy, State *state) {
    static const StateField fields[] = {STATE_FIELD(Toy, running), STATE_FIELD(Toy, added)};
    state_struct(state, "toy", &(StateTable){sizeof(Toy), _Alignof(Toy), NULL, fields, 2}, toy);
}

TEST(a_table_with_a_gap_refuses_to_save) {
    Toy toy = sample;
    Bytes records;
    Error error;
    assert_false(state_save(visit_with_a_gap, &toy, &records, &error));
    assert_non_null(strstr(error.message, "not all of toy is described"));
}

/* Whether it loaded; it must then be within its limits, and otherwise untouched. */
static bool try_load(Bytes records) {
    Toy toy = {0};
    Error error;
    bool loaded = state_load(visit_toy, &toy, records, STATE_VERSION, &error);
    if (loaded) {
        free((void *)save(toy).data);
    } else {
        assert_int_equal(error.kind, ERROR_DAMAGED);
        assert_true(!toy.running && !toy.next && !toy.slots[0].last && !toy.added);
    }
    return loaded;
}

TEST(damage_is_refused_before_anything_changes) {
    Bytes records = save(sample);
    uint8_t *data = (uint8_t *)records.data;
    for (size_t size = 0; size < records.size; size++)
        assert_false(try_load((Bytes){data, size}));
    unsigned loaded = 0;
    for (size_t bit = 0; bit < records.size * 8; bit++) {
        data[bit / 8] ^= 1 << bit % 8;
        loaded += try_load(records);
        data[bit / 8] ^= 1 << bit % 8;
    }
    assert_in_range(loaded, 8 * (sizeof sample.grid + sizeof sample.added), 8 * sizeof sample);
    free(data);
}

int main(void) {
    return RUN_TESTS();
}
