/* The portable core, over a back end that only takes notes. */
#include "base/file.h"
#include "kit/fake.h"
#include "mixer/mixer.h"
#include "support/testing.h"

static const KitColor texels[KIT_LARGEST_TEXTURE * KIT_LARGEST_TEXTURE];
static const char square[] = "# A square.\nmtllib a.mtl\no Square\nv 0 0 0 1 0 0\nv 2.5 0 0\n"
                             "v 25e-1 -1.25E+0 -0.0\nv\t0 -1.25 0\nvt 0.25 1\nvn 0 2 0\ns off\n"
                             "f 1/1/1 -1//1 3/1 2 # Each form.\n";

TEST(a_level_that_does_not_fit_leaves_nothing_behind) {
    const uint32_t used = kit_stats().memory_used, video_used = fake.video_used;
    KitScope scope = kit_scope_begin();
    int16_t samples[64] = {0};
    KitVoice voice =
        kit_sound_play(kit_sound_make(&(KitSamples){samples, 16, 64, 8000, .loops = true}), NULL);
    assert_true(kit_voice_is_playing(voice));
    uint32_t before = 0;
    while (!kit_failure()) {
        before = kit_stats().memory_used;
        kit_texture_make(256, 256, texels);
    }
    assert_int_equal(kit_stats().memory_used, before);
    assert_string_equal(fake.log, "kit: a texture: out of video memory\n");
    assert_null(kit_map_make(32767, 32767));
    assert_null(kit_alloc(SIZE_MAX));
    assert_null(kit_scratch(SIZE_MAX - 8));
    assert_int_equal(kit_failure(), KIT_NO_VIDEO_MEMORY);
    kit_scope_end(scope);
    assert_false(kit_voice_is_playing(voice));
    assert_int_equal(kit_stats().memory_used, used);
    assert_int_equal(fake.video_used, video_used);
}

TEST(a_load_fails_cleanly_wherever_memory_ends) {
    fake.file = bytes_of_text(square);
    const KitMesh *mesh = NULL;
    for (uint32_t room = 0; !mesh; room += 32) {
        KitScope scope = kit_scope_begin();
        KitStats stats = kit_stats();
        kit_scratch_free(kit_scratch(1));
        uint8_t *rest = kit_scratch(stats.memory_size - stats.memory_used - room - 32);
        mesh = kit_mesh_load("square.obj");
        kit_scratch_free(rest);
        assert_int_equal(kit_failure(), mesh ? KIT_OK : KIT_NO_MEMORY);
        assert_int_equal(kit_stats().memory_used, stats.memory_used + (mesh ? 32 : 0));
        kit_scope_end(scope);
        room += room == 1024 ? 14 << 10 : 0;
    }
}

TEST(a_save_outlives_a_write_that_is_cut_short) {
    uint32_t value = 7, stored = 0;
    assert_int_equal(kit_save_load(&value, sizeof value), KIT_MISSING);
    assert_int_equal(value, 7);
    for (size_t cut = 0; cut < 24; cut++) {
        stored++, value = 0;
        fake.writable = KIT_SLOT_SIZE;
        assert_int_equal(kit_save_store(&stored, sizeof stored), KIT_OK);
        fake.writable = cut;
        for (int again = 0; again < 2; again++)
            assert_int_equal(kit_save_store(&value, sizeof value), KIT_NO_MEDIUM);
        assert_int_equal(kit_save_load(&value, sizeof value), KIT_OK);
        assert_int_equal(value, stored);
    }
    fake.slots[0][100] ^= 1, fake.slots[1][100] ^= 1;
    assert_int_equal(kit_save_load(&value, sizeof value), KIT_DAMAGED);
    assert_int_equal(kit_save_store(texels, KIT_SAVE_SIZE + 1), KIT_UNSUPPORTED);
}

static void load_with_the_card_out(void) {
    uint32_t value;
    fake.card_is_out = true;
    assert_int_equal(kit_save_load(&value, sizeof value), KIT_NO_MEDIUM);
    fake.card_is_out = false;
}

TEST(a_card_that_is_put_in_late_keeps_its_save) {
    uint32_t value = 7, fresh = 0;
    memset(fake.slots, 0, sizeof fake.slots);
    fake.writable = KIT_SLOT_SIZE;
    load_with_the_card_out();
    for (int again = 0; again < 2; again++)
        assert_int_equal(kit_save_store(&value, sizeof value), KIT_OK);
    load_with_the_card_out();
    assert_int_equal(kit_save_store(&fresh, sizeof fresh), KIT_UNREAD);
    assert_int_equal(kit_save_load(&fresh, sizeof fresh), KIT_OK);
    assert_int_equal(fresh, value);
    assert_int_equal(kit_save_store(&fresh, sizeof fresh), KIT_OK);
}

static int take_steps(int *presses) {
    int steps = 0;
    for (; kit_step(); steps++)
        *presses += kit_pad(0)->pressed == KIT_A;
    return steps;
}

TEST(fifty_retraces_give_sixty_steps_and_lose_no_press) {
    int steps = 0, presses = 0;
    kit_retrace();
    assert_int_equal(take_steps(&presses), 0);
    for (int retrace = 0; retrace < 50; retrace++) {
        fake.pad.held = retrace % 2 ? 0 : KIT_A;
        kit_retrace();
        steps += retrace % 2 ? take_steps(&presses) : 0;
    }
    assert_int_equal(steps, 60);
    assert_int_equal(presses, 25);
    fake.pad = (KitPad){.stick = {2 * KIT_ONE, 0}, .look = {KIT_ONE / 10, KIT_ONE / 10}};
    for (int retrace = 0; retrace < 100; retrace++)
        kit_retrace();
    assert_int_equal(take_steps(&presses), KIT_MOST_STEPS);
    assert_int_equal(kit_pad(0)->stick.x, KIT_ONE);
    assert_int_equal(kit_pad(0)->look.x, 0);
}

static int floor_of(int value, int size) {
    return value >= 0 ? value / size : -((size - 1 - value) / size);
}

TEST(a_grid_shows_the_cell_that_lies_under_each_pixel) {
    unsigned seed = 1;
    KitMap *map = kit_map_make(50, 7);
    for (int i = 0; i < 50 * 7; i++)
        map->cells[i] = rand_r(&seed) % 70 | (rand_r(&seed) & KIT_FLIP_X);
    KitLayer layer = {.map = map, .texture = kit_texture_make(64, 64, texels)};
    for (int trial = 0; trial < 2000; trial++) {
        int size = layer.tile_size = 8 << trial % 3, tiles = 64 / size * (64 / size);
        int x = rand_r(&seed) % 2000 - 500, y = rand_r(&seed) % 600 - 300;
        int across = trial % 5 ? rand_r(&seed) % KIT_WIDTH : KIT_WIDTH - 1;
        int down = trial % 7 ? rand_r(&seed) % KIT_HEIGHT : KIT_HEIGHT - 1;
        layer.repeats_x = trial & 4, layer.repeats_y = trial & 8;
        fake.grid = (KitGrid){0};
        kit_layer_draw(&layer, x, y);
        int column = floor_of(x + across, size), row = floor_of(y + down, size);
        KitCell cell = kit_map_cell(map, layer.repeats_x ? (column + 500) % 50 : column,
                                    layer.repeats_y ? (row + 700) % 7 : row);
        cell = (cell & KIT_CELL_TILE) && (cell & KIT_CELL_TILE) <= tiles ? cell : 0;
        const KitGrid *grid = &fake.grid;
        assert_int_equal(
            grid->cells[(down - grid->y) / size * grid->columns + (across - grid->x) / size], cell);
    }
}

static const KitMap *map_of(const char *text) {
    kit_scope_begin();
    fake.file = bytes_of_text(text);
    return kit_map_load("level.csv");
}

TEST(maps_read_as_tiled_and_spreadsheets_save_them) {
    static const char *const forms[] = {
        "0,-1,-2147483646\n1073741827,4,5\n",
        "\357\273\2770, -1, 2147483650,\r\n\r\n1073741827 ,4,\t5",
        "\"0\";\"-1\";\"-2147483646\"\r1073741827;4;5\r;;\r",
    };
    const KitCell cells[] = {1, 0, 3 | KIT_FLIP_X, 4 | KIT_FLIP_Y, 5, 6};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const KitMap *map = map_of(forms[i]);
        assert_true(map && map->columns == 3 && map->rows == 2);
        assert_memory_equal(map->cells, cells, sizeof cells);
    }
    assert_null(map_of("1,2\r\n1,2\r\n3\r\n"));
    assert_contains(kit_failure_text(), "level.csv, line 3: the rows differ");
    assert_null(map_of("1,,2\n"));
    assert_null(map_of("#REF!,2\n1,2\n"));
    assert_null(map_of("536870913\n")); /* Turned. */
    assert_int_equal(kit_failure(), KIT_UNSUPPORTED);
    assert_null(map_of("\xff\xfe"
                       "1"));
    assert_contains(kit_failure_text(), "UTF-16");
}

TEST(an_obj_file_becomes_a_mesh) {
    fake.file = bytes_of_text(square);
    const KitMesh *mesh = kit_mesh_load("square.obj");
    assert_true(mesh && mesh->vertex_count == 4 && mesh->triangle_count == 2);
    assert_memory_equal(fake.indices, ((uint16_t[]){0, 1, 2, 0, 2, 3}), 12);
    const int16_t unit = (int16_t)(1 << mesh->fraction);
    const KitVertex wanted[] = {
        {{0, 0, 0}, {256, 0}, {0, 127, 0}, 0, 0xff0000ff},
        {{0, (int16_t)(-unit / 4 * 5), 0}, {0, 1024}, {0, 127, 0}, 0, KIT_WHITE},
        {{(int16_t)(unit / 2 * 5), (int16_t)(-unit / 4 * 5), 0},
         {256, 0},
         {0, 0, 127},
         0,
         KIT_WHITE}};
    for (int i = 0; i < KIT_COUNT(wanted); i++) {
        assert_memory_equal(&fake.vertices[i], &wanted[i], offsetof(KitVertex, pose));
        assert_int_equal(fake.vertices[i].color, wanted[i].color);
    }
    assert_in_range(mesh->radius, KIT_FIXED(2.795), KIT_FIXED(2.796));
    kit_scope_begin();
    fake.file = bytes_of_text("v 0 0 0\nv 1 0 0\nf 1 2 3\n");
    assert_null(kit_mesh_load("bad.obj"));
    assert_contains(kit_failure_text(), "bad.obj, line 3: a number");
}

TEST(damaged_text_is_survived) {
    unsigned seed = 1;
    for (int trial = 0; trial < 2000; trial++) {
        Bytes input = mutate(trial % 2 ? square : "0,-1,-2147483646\n1073741827,4,5\n", &seed);
        fake_parse(input);
        file_free(&input);
    }
}

TEST(text_is_aligned_and_what_is_off_the_screen_is_left_out) {
    const KitTextStyle style = {.scale = 2, .align = KIT_ALIGN_RIGHT};
    assert_int_equal(kit_text_width(&style, "ab\nn\xc3\xa9"
                                            "e\n"),
                     36);
    fake.sprite_count = 0;
    kit_text_draw(100, 10, &style, "%s\n%d x", "a very long line that starts to the left", 5);
    assert_int_equal(fake.sprite_count, 7 + 2);
    assert_true(fake.sprite.x == 88 && fake.sprite.y == 30 && fake.sprite.width == 12);
}

TEST(voices_pan_and_the_oldest_gives_way) {
    enum { COUNT = 100 };
    int8_t level[COUNT];
    memset(level, 4, sizeof level);
    const KitSound *sound = kit_sound_make(&(KitSamples){level, 8, COUNT, 16000, .loops = false});
    KitVoice voices[17];
    for (int i = 0; i < KIT_COUNT(voices); i++)
        voices[i] = kit_sound_play(sound, &(KitTone){KIT_ONE, KIT_ONE / 2, 0});
    assert_false(kit_voice_is_playing(voices[0]));
    int16_t out[2 * COUNT + 1][2];
    kit_mixer_render(*out, KIT_COUNT(out), 32000, NULL);
    assert_int_equal(out[2 * COUNT - 2][0], 16 * 256);
    assert_int_equal(out[2 * COUNT - 2][1], 16 * 512);
    assert_int_equal(out[KIT_COUNT(out) - 1][1], 0);
    assert_false(kit_voice_is_playing(voices[16]));
}

TEST(a_voice_changes_its_tone_as_it_plays) {
    enum { COUNT = 100, PART = 20 };
    int8_t level[COUNT];
    memset(level, 4, sizeof level);
    const KitSound *sound = kit_sound_make(&(KitSamples){level, 8, COUNT, 32000, .loops = false});
    KitVoice voice = kit_sound_play(sound, NULL);
    int16_t out[PART][2];
    kit_mixer_render(*out, PART, 32000, NULL);
    assert_true(out[PART - 1][0] == 512 && out[PART - 1][1] == 512);

    kit_voice_set(voice, &(KitTone){KIT_ONE / 2, -KIT_ONE, 3 * KIT_ONE});
    kit_mixer_render(*out, PART, 32000, NULL);
    assert_true(out[PART - 1][0] == 256 && out[PART - 1][1] == 0);
    assert_true(kit_voice_is_playing(voice));
    kit_mixer_render(*out, PART, 32000, NULL);
    assert_false(kit_voice_is_playing(voice));
}

int main(void) {
    kit_init();
    return RUN_TESTS();
}
