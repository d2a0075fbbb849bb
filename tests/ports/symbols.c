#include "formats/symbols.h"

#include "base/file.h"
#include "support/testing.h"

/* Each has the function `start`, of 0x20 bytes at 0x80003100, and the variable `lives`. */
static const char *const lists[] = {
    "start = .text:0x80003100; // type:function size:0x20 scope:global\n"
    "@12 = .rodata:0x80004000; // type:object size:0x4 data:float\n"
    "lives = .sbss:0x80400000; // type:object size:0x4\n",

    "\xEF\xBB\xBF// splat\r\n/* two\r\nlines */\r\nstart=0X80003100 ; // Type:func rom:0x1000 "
    "size:32\r\n"
    "  lives\t= 0x80400000; // type:u32\r\n",

    "main.o:\nffffffff80003100 0000000000000020 T start\n         U absent\n80400000 B lives\n",

    "Link map of __start\n  1] start (func,global) found in main.o\n\n.text section layout\n"
    "  Starting        Virtual  File\n  address  Size   address  offset\n  ------------\n"
    "  00000000 000120 80003100 00000100  1 .text \tmain.o\n"
    "  00000000 000020 80003100 00000100  4 start \tmain.o\n"
    "  UNUSED   000060 ........ ........    absent main.o\n"
    "  00000020 000000 80003200 00000200    inner (entry of start) \tmain.o\n"
    ".sbss section layout\n  00000000 000004 80400000  4 lives\tmain.o\n"
    "Memory map:\n  .text  80003100 00000120 00000100\n"
    "Linker generated symbols:\n  _stack_addr 80500000\n",

    ".text section layout\n80003100 00000020 80003100 0 start\n"
    "80003200 00000010 80003200 0 Game::run(int, int)\n\n"
    ".data section layout\n80400000 00000004 80400000 0 lives\n",

    "[[section]]\nname = \".text\"\nvram = 0x80003000\nrelocs = [\n"
    "  { type = \"R_MIPS_HI16\", vram = 0x80003104, target_vram = 0x80400000 },\n]\n"
    "functions = [\n  { name = \"start\", vram = 0x80003100, size = 0x20 },\n]\n"
    "[[section]]\nsymbols = [ {vram=0x80400000, name='lives'} ]\n",
};

TEST(every_form_gives_the_same_names) {
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        Symbols symbols = {0};
        Error error;
        uint32_t address;
        if (!symbols_parse(&symbols, bytes_of_text(lists[i]), "list", &error))
            fail_msg("%zu: %s", i, error.message);
        assert_true(symbols_find(&symbols, "lives", &address, &error));
        assert_int_equal(address, 0x80400000);
        assert_false(symbols_find(&symbols, "absent", &address, &error));
        assert_string_equal(symbols_at(&symbols, 0x8000311C)->name, "start");
        assert_null(symbols_at(&symbols, 0x80003120));
        assert_null(symbols_at(&symbols, 0x80400000));
        symbols_free(&symbols);
    }
}

TEST(a_bad_line_is_named) {
    static const char *const texts[] = {"a = 0x80000000;\nb = 0x8000O000;\n",
                                        "\nb = 0x180000000;\n",
                                        "\nb = 0x80000000; c = d;\n",
                                        "\nsome words\n",
                                        ".text section layout\n80003100 20 zz a\n",
                                        "[[section]]\n{ name = \"a\", vram = 12 }\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Symbols symbols = {0};
        Error error;
        assert_false(symbols_parse(&symbols, bytes_of_text(texts[i]), "list", &error));
        assert_contains(error.message, "list:2: ");
        symbols_free(&symbols);
    }
}

TEST(damaged_lists_give_printable_names_or_an_error) {
    unsigned seed = 1;
    for (size_t i = 0; i < 6000; i++) {
        Bytes text = mutate(lists[i % COUNT_OF(lists)], &seed);
        Symbols symbols = {0};
        Error error;
        if (!symbols_parse(&symbols, text, "list", &error))
            assert_contains(error.message, "list:");
        array_each(symbol, &symbols.by_name) {
            for (const char *at = symbol->name; *at; at++)
                assert_in_range(*at, ' ', '~');
        }
        symbols_free(&symbols);
        file_free(&text);
    }
}

int main(void) {
    return RUN_TESTS();
}
