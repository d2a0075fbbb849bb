/* The [vr] part of a port.ini, and the memory that it names. */
#include "vr/profile.h"

#include "base/file.h"
#include "formats/symbols.h"
#include "support/testing.h"

static const char symbols[] = "80000010 B view\r\n"
                              "player = .sbss:0x80000004; // type:object size:0x4\n"
                              "D_mode = 0x80000008;\n"
                              "80000020 t twin\n80000030 t twin\n"
                              "         U absent\n";
static const char sample[] = "[build]\nanything = else\n"
                             "[vr]\n"
                             "symbols = game.txt\n"
                             "camera = view\n"
                             "player = [player] + 0x10 - 4\n"
                             "up = [[0x80000000]+4]\n"
                             "mode = u16 D_mode + 2\n"
                             "grounded = u8 0x80000008\n"
                             "screen_modes = 1, 0x102\n"
                             "head_view = 0x80000060\n"
                             "table_units_per_metre = 500\n"
                             "seat = 0, 1.5, -2\n"
                             "draw = sky: depth_write=off, triangles=2-12\n"
                             "draw = screen_only: texture=tex1_8x8_0123456789abcdef_0\n";

static uint8_t ram[128];
static VrProfile profile;
static Error error;

static uint8_t *memory(void *context, uint32_t address, uint32_t size) {
    (void)context;
    return address - 0x80000000 <= sizeof ram - size ? ram + address % sizeof ram : NULL;
}

static bool find(void *context, const char *file, const char *name, uint32_t *address, Error *why) {
    (void)context;
    Symbols table = {0};
    bool found = symbols_parse(&table, bytes_of_text(symbols), file, why) &&
                 symbols_find(&table, name, address, why);
    symbols_free(&table);
    return found;
}

static bool parse(Bytes text) {
    vr_profile_release(&profile);
    return vr_profile_parse(&profile, text, "port.ini", find, NULL, &error);
}

static FrameFacts read_facts(void) {
    FrameFacts facts = {0};
    vr_profile_read(&profile, memory, NULL, &facts);
    return facts;
}

TEST(facts_are_read_through_symbols_and_pointers) {
    assert_true(parse(bytes_of_text(sample)));
    assert_int_equal(read_facts().flags, FRAME_AIRBORNE); /* Nothing is set up yet. */
    store_be32(ram + 4, 0x80000040);
    store_be32(ram + 8, 0x01000102);
    store_be32(ram + 0x10, 0x3F800000);
    store_be32(ram + 0x50, 0x40200000);
    FrameFacts facts = read_facts();
    assert_int_equal(facts.flags, FRAME_HAS_CAMERA | FRAME_HAS_PLAYER | FRAME_WANTS_SCREEN);
    assert_true(facts.camera[0][0] == 1 && facts.player[1] == 2.5F);
    store_be32(ram + 0x50, 0x7FC00000);
    assert_false(read_facts().flags & FRAME_HAS_PLAYER);
    assert_true(profile.table_metre == 500 && profile.seat[2] == -2);
    assert_int_equal(profile.rules.list.count, 2);
    assert_int_equal(profile.rules.list.items->most[FRAME_TRAIT_TRIANGLES], 12);
}

TEST(the_headset_is_written_only_where_the_profile_asks) {
    const VrGift gift = {true, true, .head = {1}, .ray = {1}};
    const uint8_t zeros[sizeof ram] = {0};
    memset(ram, 0, sizeof ram);
    assert_true(parse(bytes_of_text("[vr]\ncamera = view\n")));
    vr_profile_give(&profile, memory, NULL, &gift);
    assert_memory_equal(ram, zeros, sizeof ram);
    assert_true(parse(bytes_of_text(sample)));
    vr_profile_give(&profile, memory, NULL, &gift);
    assert_int_equal(load_be64(ram + 0x60), 0x13F800000);
}

TEST(a_file_as_people_type_it_means_the_same) {
    assert_true(
        parse(bytes_of_text("\xEF\xBB\xBF; mine\r\n[ VR ] ; here\r\n\tCamera: \"view\" ; why\r\n"
                            "  draw = Sky  Depth_Write = no   # too\r\nseat = 0 1.5 -2")));
    assert_int_equal(profile.places[VR_CAMERA].steps[0], 0x80000010);
    assert_int_equal(profile.rules.list.items->asked, 1 << FRAME_TRAIT_DEPTH_WRITE);
    assert_true(profile.seat[1] == 1.5F);
}

TEST(a_fault_is_named_with_its_line) {
    static const char *const cases[][2] = {
        {"camera = absent", "has no symbol absent"},
        {"camera = twin", "several symbols"},
        {"camera = 80000010", "0x8"},
        {"camera = 0x180000010", "32 bits"},
        {"camera = [view", "expected an address"},
        {"camera = view]", "expected an address"},
        {"camera = view + x", "expected an address"},
        {"camera = view + + 4", "expected an address"},
        {"camera = [[[[view]]]]", "at most 3"},
        {"camra = view", "no key 'camra'"},
        {"camera", "key = value"},
        {"units_per_metre = 1,5", "such as 2.5"},
        {"seat = 0,5 1 2", "three numbers"},
        {"screen_modes = one", "whole numbers"},
        {"draw = sky", "needs a condition"},
        {"draw = ski: tag=1", "starts with"},
        {"draw = sky: colour=1", "no 'colour'"},
        {"draw = sky: tag=5-2", "a range"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *text = alloc_printf("[vr]\n%s\n", cases[i][0]);
        assert_false(parse(bytes_of_text(text)));
        assert_contains(error.message, "port.ini:2: ");
        assert_contains(error.message, cases[i][1]);
        free(text);
    }
    assert_false(parse(bytes_of_text("[vr]\nplayer = view\n")));
    assert_contains(error.message, "camera has to be given");
    assert_false(parse(bytes_of_text("[vr]\nmode = view\nmode = view\n")));
    assert_contains(error.message, "given above");
}

TEST(damaged_profiles_are_refused_or_safe) {
    unsigned seed = 1, accepted = 0;
    for (int i = 0; i < 3000; i++) {
        Bytes text = mutate(sample, &seed);
        if (parse(text)) {
            accepted++;
            read_facts();
            vr_profile_give(&profile, memory, NULL, &(VrGift){0});
        }
        file_free(&text);
    }
    assert_in_range(accepted, 300, 2700);
    vr_profile_release(&profile);
}

int main(void) {
    return RUN_TESTS();
}
