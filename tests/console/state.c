/* States that are damaged, or are not this game's, change nothing. */
#include "base/file.h"
#include "console/rig.h"
#include "formats/state_file.h"

static Error error;

typedef struct Place {
    uint8_t *data;
    size_t size;
} Place;

typedef ARRAY(Place) Places;

/* The values of the records that are neither memories nor the CPU's. */
static Places find_values(Bytes records) {
    Places places = {0};
    for (Reader reader = {.bytes = records}; reader.position < records.size;) {
        size_t length = reader_u8(&reader);
        reader_u8(&reader);
        size_t size = reader_be32(&reader);
        Bytes name = reader_bytes(&reader, length), data = reader_bytes(&reader, size);
        if (size && size <= 256 && memcmp(name.data, "cpu.", 4) != 0)
            array_push(&places, (Place){(uint8_t *)data.data, size});
    }
    return places;
}

static void assert_unchanged(Bytes records) {
    Bytes now = rig_save();
    char where[STATE_NAME_SIZE];
    if (state_differs(records, now, where))
        fail_msg("%s has changed", where);
    file_free(&now);
}

TEST_WITH(an_impossible_value_is_named_and_nothing_changes, rig_set_up, rig_tear_down) {
    static const struct {
        const char *name, *message;
        uint8_t byte;
    } cases[] = {
        {"cpu.cr", "cpu.cr has an impossible value", 2},
        {"events.vi", "events.vi has", 0},
        {"gamecube.vi.field_start", "gamecube.vi has", 0},
        {"gamecube.audio_dma.played_until", "played_until has", 0xFF},
        {"gamecube.drive.disc", "gamecube.drive.disc has", 1},
        {"gx.fifo", "gx.fifo has", 0x80},
    };
    run_ticks(2000ULL * MILLISECOND);
    run_frame();
    Bytes earlier = rig_save();
    run_frame();
    rig.ram[0x100000] = 1;
    Bytes later = rig_save();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Bytes value = state_find(earlier, cases[i].name);
        uint8_t kept[256];
        memcpy(kept, value.data, value.size);
        memset((uint8_t *)value.data, cases[i].byte, value.size);
        assert_false(rig_load(earlier, &error));
        assert_contains(error.message, cases[i].message);
        memcpy((uint8_t *)value.data, kept, value.size);
    }
    assert_unchanged(later);
    assert_true(rig_load(earlier, &error));
    assert_unchanged(earlier);
    file_free(&earlier);
    file_free(&later);
}

TEST_WITH(a_state_of_the_other_region_is_refused, rig_set_up, rig_tear_down) {
    Bytes records = rig_save();
    rig_start(CONSOLE_PAL);
    assert_false(rig_load(records, &error));
    assert_contains(error.message, "console.region=ntsc");
    file_free(&records);
}

TEST_WITH(an_event_with_no_name_prevents_saving, rig_set_up, rig_tear_down) {
    machine_schedule(rig.gamecube->machine, rig.alarm.event, 1000);
    Bytes records;
    assert_false(state_save(rig_visit, NULL, &records, &error));
    assert_int_equal(error.kind, ERROR_UNSUPPORTED);
}

/* Edits that are accepted pile up, so the devices get stranger and stranger. */
TEST_WITH(whatever_is_accepted_runs, rig_set_up, rig_tear_down) {
    const char *rounds = getenv("FERRY_ROUNDS");
    unsigned seed = 1, accepted = 0;
    run_frame();
    Bytes records = rig_save();
    Places places = find_values(records);
    for (long round = rounds ? strtol(rounds, NULL, 10) : 40; round > 0 && places.count; round--) {
        Place place = places.items[rand_r(&seed) % places.count];
        uint8_t kept[256];
        memcpy(kept, place.data, place.size);
        if (rand_r(&seed) % 3)
            place.data[rand_r(&seed) % place.size] = rand_r(&seed) >> rand_r(&seed) % 32;
        else
            memset(place.data, -(rand_r(&seed) % 2), place.size);
        if (rig_load(records, &error)) {
            uint64_t start = gamecube_now(rig.gamecube);
            gamecube_run_frame(rig.gamecube, &error);
            assert_in_range(gamecube_now(rig.gamecube) - start, 0, 50 * MILLISECOND);
            accepted++;
        } else {
            memcpy(place.data, kept, place.size);
        }
    }
    assert_true(accepted > 10);
    free(places.items);
    file_free(&records);
}

static void assert_unpacking_fails(Bytes file, ErrorKind kind, const char *cause) {
    StateFile unpacked;
    assert_false(state_file_unpack(file, &unpacked, &error));
    assert_int_equal(error.kind, kind);
    assert_contains(error.message, cause);
}

TEST(a_file_that_is_cut_changed_or_newer_is_refused) {
    StateFile sample = {STATE_VERSION, "gamecube", "GAME01", bytes_of_text("some records")},
              unpacked;
    Bytes file = state_file_pack(&sample);
    uint8_t *data = (uint8_t *)file.data;
    assert_true(state_file_unpack(file, &unpacked, &error));
    assert_string_equal(unpacked.id, "GAME01");
    assert_string_equal((const char *)unpacked.records.data, "some records");
    file_free(&unpacked.records);
    assert_unpacking_fails((Bytes){data, 0}, ERROR_FOREIGN, "empty");
    for (size_t size = 8; size < file.size; size++)
        assert_unpacking_fails((Bytes){data, size}, ERROR_DAMAGED, "cut short");
    for (size_t bit = 0; bit < 8 * file.size; bit++) {
        data[bit / 8] ^= 1 << bit % 8;
        assert_false(state_file_unpack(file, &unpacked, &error));
        data[bit / 8] ^= 1 << bit % 8;
    }
    file_free(&file);
    sample.version++;
    file = state_file_pack(&sample);
    assert_unpacking_fails(file, ERROR_UNSUPPORTED, "use a later one");
    file_free(&file);
}

int main(void) {
    return RUN_TESTS();
}
