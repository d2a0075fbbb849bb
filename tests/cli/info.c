#include "support/shell.h"

TEST(info_describes_a_program_in_words_and_as_json) {
    assert_contains(shell("ferry info echo.dol").out, "console       gamecube\n");
    json_t *object = json_loads(shell("ferry info --json echo.elf").out, 0, NULL);
    assert_string_equal(json_string_value(json_object_get(object, "console")), "gamecube");
    assert_string_equal(json_string_value(json_object_get(object, "format")), "elf");
    assert_true(json_string_length(json_object_get(object, "id")) > 0);
    assert_true(json_integer_value(json_object_get(object, "symbols")) > 0);
    json_decref(object);
}

TEST(a_file_is_known_by_its_bytes_whatever_its_name) {
    shell("cp echo.dol './-a $b.png'; ferry info echo.dol >one; ferry info -- '-a $b.png' >two;"
          "cmp one two");
}

TEST(help_and_version_go_to_standard_output) {
    assert_string_equal(shell("ferry --version").out, "ferry " FERRY_VERSION "\n");
    assert_contains(shell("ferry --help").out, "  play ");
    assert_contains(shell("ferry info -h").out, "--json");
    assert_contains(shell("ferry play --help").out, "console.region=ntsc");
    assert_int_equal(shell_run("ferry").status, 2);
}

TEST(the_manual_names_every_option_setting_and_counter) {
    shell("ferry play --help | sed -n 's/^  \\(--[a-z]*\\|[a-z]*\\.[a-z_]*\\).*/\\1/p' >words;"
          "ferry play --headless --video none --cpu interpreter --frames 0 --stats s.json;"
          "grep '\"' s.json | cut -d '\"' -f 2 >>words; test $(wc -l <words) -gt 30;"
          "for word in $(cat words); do"
          "  grep -qF -e \"\\`$word\" \"$SOURCE_FOLDER\"/docs/*.md || { echo $word; exit 1; };"
          "done");
}

int main(void) {
    return RUN_TESTS(.set_up = shell_start, .tear_down = shell_stop);
}
