#include "formats/card_image.h"
#include "base/file.h"
#include "support/testing.h"

enum { SIZE = 4 * CARD_MEGABIT, ENTRY = 64 };

static Error error;
static uint8_t card[SIZE];
static const Bytes image = {card, SIZE};

static Bytes make_save(uint8_t name, unsigned blocks) {
    static uint8_t save[ENTRY + SIZE] = "GAME01";
    save[8] = name;
    store_be16(save + 0x38, blocks);
    for (unsigned i = 0; i < blocks; i++)
        memset(save + ENTRY + i * CARD_BLOCK, name + i, CARD_BLOCK);
    return (Bytes){save, ENTRY + blocks * CARD_BLOCK};
}

static bool add(uint8_t name, unsigned blocks) {
    bool added;
    return card_image_add_save(card, make_save(name, blocks), &added, &error) && added;
}

TEST(saves_come_back_as_they_went_in_until_the_card_is_full) {
    card_image_format(card, SIZE, false);
    assert_true(add('a', 9) && !add('a', 1) && !add('b', 51));
    assert_contains(error.message, "needs 51 blocks, and the memory card has room for 50");
    assert_true(add('b', 50) && card_image_check(image, &error));
    Bytes save, expected = make_save('b', 50);
    assert_true(card_image_read_save(image, 1, &save, &error));
    assert_int_equal(save.size, expected.size);
    assert_memory_equal(save.data + ENTRY, expected.data + ENTRY, save.size - ENTRY);
    file_free(&save);
    assert_true(card_image_read_save(image, 2, &save, &error) && !save.size);
}

TEST(one_sound_copy_of_a_table_is_enough_and_damage_is_named) {
    card_image_format(card, SIZE, false);
    assert_false(card_image_check((Bytes){card, SIZE / 2}, &error));
    assert_contains(error.message, "cut short");
    card[2 * CARD_BLOCK]++;
    card[3 * CARD_BLOCK]++;
    assert_true(card_image_check(image, &error));
    static const struct {
        unsigned block;
        const char *name;
    } parts[] = {{4, "block map"}, {1, "directory"}, {0, "header"}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        card[parts[i].block * CARD_BLOCK]++;
        assert_false(card_image_check(image, &error));
        assert_contains(error.message, parts[i].name);
    }
}

/* Exchanging two numbers of a table leaves its checksum right. */
TEST(tangled_tables_are_refused_or_read_within_the_card) {
    unsigned seed = 1, refused = 0;
    for (int round = 0; round < 300; round++) {
        card_image_format(card, SIZE, false);
        assert_true(add('a', 3) && add('b', 7));
        for (int swap = 0; swap < 8; swap++) {
            uint8_t *table = card + (rand_r(&seed) % 2 ? 2 * CARD_BLOCK : 4 * CARD_BLOCK + 10);
            uint8_t *a = table + rand_r(&seed) % 70 * 2, *b = table + rand_r(&seed) % 70 * 2;
            uint16_t first = load_be16(a);
            store_be16(a, load_be16(b));
            store_be16(b, first);
        }
        assert_true(card_image_check(image, &error));
        for (unsigned i = 0; i < 3; i++) {
            Bytes save;
            refused += !card_image_read_save(image, i, &save, &error);
            assert_in_range(save.size, 0, ENTRY + SIZE);
            file_free(&save);
        }
        assert_true(add('c', 2) && card_image_check(image, &error));
    }
    assert_true(refused > 50);
}

int main(void) {
    return RUN_TESTS();
}
