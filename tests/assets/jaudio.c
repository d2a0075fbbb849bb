/* JAudio's files, assembled by hand in both byte orders. Cooking one must give the other. */
#include "base/file.h"
#include "content/cook.h"
#include "formats/listing.h"
#include "fuzz/targets.h"
#include "support/testing.h"

/* A word of hexadecimal digits is a number as wide as they are. 'ABCD is a tag, with ~ for a blank,
 * "ab is letters, and *N is N zeros. Braces hold a file, in which @a is the offset of :a, and ^NN
 * is the top byte of the next offset. */
typedef struct Assembler {
    ByteBuffer bytes;
    bool is_little;
    size_t labels[128], bases[4], depth;
    uint32_t top;
} Assembler;

static void put(Assembler *to, uint32_t value, size_t width) {
    for (size_t i = 0; i < width; i++)
        *buffer_extend(&to->bytes, 1) = value >> 8 * (to->is_little ? i : width - 1 - i);
}

static void put_word(Assembler *to, char *word) {
    switch (*word) {
    case '{': to->bases[++to->depth] = to->bytes.count; break;
    case '}': to->depth--; break;
    case '*': buffer_extend(&to->bytes, strtoul(word + 1, NULL, 10)); break;
    case '"': buffer_append(&to->bytes, word + 1, strlen(word + 1)); break;
    case '^': to->top = strtoul(word + 1, NULL, 16) << 24; break;
    case ':': to->labels[(uint8_t)word[1]] = to->bytes.count; break;
    case '@':
        put(to, to->top | (to->labels[(uint8_t)word[1]] - to->bases[to->depth]), 4);
        to->top = 0;
        break;
    case '\'':
        for (char *at = word; (at = strchr(at, '~'));)
            *at = ' ';
        put(to, load_be32(word + 1), 4);
        break;
    default: put(to, strtoul(word, NULL, 16), strlen(word) / 2);
    }
}

static Bytes assemble(const char *text, bool is_little) {
    Assembler to = {.is_little = is_little};
    for (int pass = 0; pass < 2; pass++) {
        char *copy = alloc_printf("%s", text), *rest;
        to.bytes.count = 0;
        for (char *word = strtok_r(copy, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
            put_word(&to, word);
        free(copy);
    }
    return buffer_bytes(&to.bytes);
}

#define REALS " 3F800000 3F000000 "
#define VELOCITY " 7F *3 00010002" REALS
#define RANDOM " 01 *3" REALS
#define SENSING " 01 02 3C 00" REALS

#define OLD_BANK                                                                                   \
    " { 'IBNK @z 00000007 *20 'BANK @a @a *904 @p @q *40"                                          \
    " :a 'INST *4" REALS "@o *4 @r *4 *4 @s 00000001 @k"                                           \
    " :o 01 *3 3F800000 @e @e" REALS ":e 0000 0010 7FFF 000E 0001 0002"                            \
    " :r" RANDOM ":s" SENSING ":k 7F *3 00000002 @v @v :v" VELOCITY                                \
    " :p 'PERC *132 @d *508 :q 'PER2 *132 *508 @d 40 41 *126 *254 03E8"                            \
    " :d" REALS "@r *4 00000001 @v :z } "

#define NEW_BANK                                                                                   \
    " { 'IBNK @Z 00000007 00000001 *16 'ENVT 00000006 000F 0001 0002 *2"                           \
    " 'OSCT 00000020 00000001 'Osci 01 *3 3F800000 *4 00000006" REALS                              \
    "'RAND 00000014 00000001 :R 'Rand" RANDOM "'SENS 00000014 00000001 :S 'Sens" SENSING           \
    "'INST 00000040 00000001 :I 'Inst 00000001 *4 00000002 @R @S 00000001"                         \
    " 7F000000 00000001" VELOCITY REALS "'PMAP 00000030 00000001 :D 'Pmap" REALS                   \
    "40 00 03E8 00000001 @R 00000001" VELOCITY "'PERC 00000014 00000001 :P 'Perc 00000002 *4 @D"   \
    " 'LIST 0000000C 00000002 @I @P :Z *8 } "

#define WAVES " { 'WSYS @y 00000001 *4 @w @x :w 'WINF *4 :x 'WBCT FFFFFFFF *4 :y } "

static const char aaf[] =
    "00000001 @1 00000070 *4 00000002 @2 *8 *4 00000003 @3 *8 *4 00000005 @5 00000040 *4"
    " 00000006 @6 0000000C *4 00000007 @7 00000098 *4 00000008 @8 00000004 *4 *4"
    " :1 06 06 06 01 0002 0001 0000 *64 0001 0001 *2"
    " 00000101 80 00 0005 3F800000 7F 10 *2 00000002 40 00 0006 3F000000 7F 10 *2"
    " :2" OLD_BANK ":3" WAVES
    ":5 00000001 *12 \"title.afc *7 00001200 00001000 7D00 0004 0010 001E 00000001 00000020 *8"
    " :6 00000001 00000008 04 7F 02 7F"
    " :7 { 00000001 00000010 00000020 *8 @f :f 01 00 0001 0002 0003 0004 *2 00000010 7FFF *14 *96 }"
    " :8 \"game";

static const char baa[] =
    "'AA_< 'sect 00 01 02 03 'dsqb 00001000 'vbnk 00000001 00000002 'bmsa 00000003"
    " 'bst~ @1 @2 'bstn @2 @3 'bsc~ @3 @4 'bsft @4 'ws~~ 00000005 @5 00000001"
    " 'bl_< 00000001 00000002 'bnk~ 00000006 @6 '>_bl 'bms~ 00000009 @7 @8 'baac @8 @9 '>_AA"
    " :1 { 'BST~ *8 @a :a 00000002 @b *4 :b 00000001 @c :c 00000003 *4 ^50 @d *4 ^70 @e"
    " :d 80 7F 0102 \"own! :e 80 7F 000E @f :f \"a.ast *3 }"
    " :2 { 'BSTN *8 @g :g 00000001 @h :h 00000001 @j @i :i 00000001 @j @j :j \"SE *2 }"
    " :3 { \"SC 0001 00000018 @k :k 00000001 @l :l \"bytecode }"
    " :4 { \"bsft 00000001 @m :m \"a.ast *3 } :5" WAVES ":6" NEW_BANK ":7 \"song"
    " :8 { 00000001 @n :n { 'AA_< 'bnk~ 00000001 @o '>_AA :o { 'IBNK 00000020 *4 00000001 *16 } } }"
    " :9";

static void assert_cooks(const char *name, const char *text, const char *members,
                         const char *left_alone) {
    Bytes big = assemble(text, false), little = assemble(text, true);
    Asset asset = asset_of(name, big), again = asset_of(name, little);
    json_t *left = json_array();
    Bytes cooked = cook_asset(&asset, name, left);
    if (!cooked.data)
        fail_msg("%s", tree_text(json_array_get(left, 0), "reason"));
    assert_int_equal(cooked.size, little.size);
    assert_memory_equal(cooked.data, little.data, little.size);
    assert_int_equal(json_array_size(left), 1);
    assert_string_equal(tree_text(json_array_get(left, 0), "path"), left_alone);
    Listing listing = {0};
    Error error;
    ByteBuffer names = {0};
    assert_true(again.is_cooked && listing_open(&again, &listing, &error));
    listing_each_in(index, &listing, 0) {
        const char *path = listing.members.items[index].path;
        buffer_append(&names, path, strlen(path));
        buffer_append(&names, " ", 1);
    }
    buffer_extend(&names, 1);
    assert_string_equal((char *)names.items, members);
    free(names.items);
    listing_close(&listing);
    json_decref(left);
    asset_close(&asset);
    asset_close(&again);
    file_free(&cooked);
    file_free(&big);
    file_free(&little);
}

TEST(every_number_of_the_banks_and_tables_is_swapped) {
    assert_cooks("a.aaf", aaf, "0.ibnk 0.wsys 8.bin ", "a.aaf:8.bin");
    assert_cooks("a.baa", baa, "5.wsys 6.ibnk 9.bms 0.baa ", "a.baa:9.bms");
}

TEST(a_table_of_unknown_layout_keeps_the_file_from_being_cooked_but_not_listed) {
    Bytes file = assemble("'AA_< 'bst~ @1 @2 'ws~~ *4 @2 *4 '>_AA :1 { 'BST~ *8 @a :a 00000001 @b"
                          " :b 00000001 @c :c 00000001 *4 ^90 @a } :2" WAVES,
                          false);
    Asset asset = asset_of("a.baa", file);
    json_t *left = json_array();
    assert_null(cook_asset(&asset, "a.baa", left).data);
    assert_contains(tree_text(json_array_get(left, 0), "reason"), "type 90 is not known");
    Listing listing = {0};
    Error error;
    assert_true(listing_open(&asset, &listing, &error) && listing_find(&listing, "0.wsys"));
    listing_close(&listing);
    json_decref(left);
    asset_close(&asset);
    file_free(&file);
}

TEST(damaged_files_are_read_or_refused) {
    unsigned seed = 1;
    for (int run = 0; run < 300; run++) {
        Bytes file = assemble(run % 2 ? aaf : baa, false);
        for (int edits = 0; file.data && file.size && edits < 4; edits++)
            ((uint8_t *)file.data)[rand_r(&seed) % (edits ? file.size : 160)] = rand_r(&seed);
        assert_int_equal(fuzz_run(run % 2 ? "aaf" : "baa", file), 1);
        file_free(&file);
    }
}

int main(void) {
    return RUN_TESTS();
}
