#include "support/shell.h"

/* An extracted disc with two files. */
static void make_disc(void) {
    shell("mkdir -p disc/sys disc/files/stage; cp echo.dol disc/sys/main.dol; cd disc;"
          "echo one >files/stage/one; cp ../echo.elf files;"
          "printf 'GFYP01%022d\\302\\063\\237\\075A game' 0 >sys/boot.bin;"
          "printf '%027d\\002' 0 | tr 0 '\\0' >sys/bi2.bin;"
          "truncate -s 1088 sys/boot.bin; truncate -s 8K sys/bi2.bin;"
          "truncate -s 32 sys/apploader.img");
}

TEST(info_describes_a_disc) {
    make_disc();
    assert_contains(shell("ferry info disc").out, "title         A game\nregion        europe\n");
    json_t *object = json_loads(shell("ferry info disc --json").out, 0, NULL);
    assert_string_equal(json_string_value(json_object_get(object, "console")), "gamecube");
    assert_string_equal(json_string_value(json_object_get(object, "id")), "GFYP01");
    assert_int_equal(json_integer_value(json_object_get(object, "files")), 2);
    json_decref(object);
}

TEST(extract_writes_the_files_and_reports_its_progress) {
    make_disc();
    Result result = shell("ferry extract disc -o 'new/a $b'; diff -r disc/files 'new/a $b/files'");
    assert_string_equal(result.out, "");
    assert_contains(result.err, "=] 100%");
    shell("ferry extract disc -o other/.; diff -r disc/files other/files");
    assert_refused("ferry extract --output disc disc", 1, "disc/files is already there");
}

TEST(a_discs_own_header_is_not_taken_for_a_damaged_disc) {
    make_disc();
    assert_null(strstr(shell("ferry extract disc -o out --all").err, "could not be opened"));
}

TEST(extract_refuses_what_is_not_a_disc_or_has_nowhere_to_go) {
    assert_refused("ferry extract echo.dol", 2, "-o DIR");
    assert_refused("ferry extract echo.dol -o", 2, "needs a value");
    assert_refused("ferry extract echo.dol -o out", 1, "not a disc image: it is a DOL");
    assert_refused("printf '\\0\\0\\0 Is\\0\\0' >channel; ferry info channel", 1, "WAD");
}

int main(void) {
    return RUN_TESTS(.set_up = shell_start, .tear_down = shell_stop);
}
