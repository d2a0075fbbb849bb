/* Two ferries at once. */
#include "console/host_folder.h"
#include "present/settings.h"
#include "trouble/trouble.h"

#include <sys/wait.h>
#include <unistd.h>

/* The second run comes and goes after the first has loaded its save, and before it stores one. */
TEST(neither_runs_save_is_lost) {
    shell(EACH_CONSOLE
          "run=\"$PLAY $game --frames 120 --set saves.folder\"; rm -rf both a.saves b.saves;"
          "$run=a.saves --input a; $run=b.saves --input b;"
          "sabotage write out 1 \"$run=both --input b >/dev/null\" $run=both --input a >out 2>log;"
          "grep 'changed by something else' log;"
          "find both -type f -exec cksum {} + | cut -d' ' -f1 >kept;"
          "for sum in $(find a.saves b.saves -type f -exec cksum {} + | cut -d' ' -f1); do "
          "grep -x $sum kept; done; done");
}

static bool fetch_letter(void *letter, const HostEntry *entry, uint8_t *to, Error *error) {
    (void)entry, (void)error;
    *to = *(const int *)letter;
    return true;
}

static bool lists_all(const char *name, unsigned depth) {
    (void)name, (void)depth;
    return true;
}

/* As an SD card's folder, whose first version the card goes on reading. */
TEST(runs_that_take_turns_at_a_file_keep_each_others_versions) {
    shell("mkdir card; printf 0 >card/file; printf litter >card/.ferry-writing-0");
    HostFolder folders[2];
    Error error;
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        assert_true(host_folder_open(&folders[i], "card", "previous", lists_all, 9, &error));
        assert_int_equal(folders[i].entries.count, 1);
        folders[i].keeps_first = true;
    }
    for (int letter = '1'; letter <= '4'; letter++) {
        HostEntries wanted = {0};
        array_push(&wanted, (HostEntry){alloc_printf("file"), .size = 1, .version = letter});
        assert_true(
            host_folder_update(&folders[letter % 2], &wanted, fetch_letter, &letter, &error));
    }
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        host_folder_close(&folders[i]);
    assert_string_equal(
        shell("cat previous/file; grep -h . previous/file.* | sort; grep -hr . card").out,
        "01\n2\n3\n4\n");
}

static bool set_and_keep(const char *name) {
    Settings settings;
    Error error;
    bool holds = true;
    for (unsigned value = 400; holds && value < 420; value++) {
        char *text = alloc_printf("%u", value),
             *check =
                 alloc_printf("grep -q '%s = %u' ferry/settings.ini", strchr(name, '.') + 1, value);
        holds = settings_load(&settings, &error) &&
                settings_save_one(&settings, name, text, &error) && system(check) == 0;
        free(check);
        free(text);
    }
    return holds;
}

TEST(neither_runs_setting_is_lost) {
    static const char *const names[] = {"window.width", "window.height", "recompiler.cache_limit"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (!fork())
            _exit(!set_and_keep(names[i]));
    for (int status; wait(&status) > 0;)
        assert_int_equal(status, 0);
}

TEST(work_in_progress_is_not_taken_for_litter) {
    shell("mkdir out; run=\"$PLAY echo.dol --frames 3 --save-state\"; $run alone;"
          "sabotage write out/ 3 \"$run out/second\" $run out/first;"
          "cmp alone out/first; cmp alone out/second; [ $(ls -A out | wc -l) = 2 ]");
}

TEST(only_one_of_two_extractions_fills_a_folder) {
    Result result = shell_run(
        "for name in one two; do mkdir $name; echo $name >$name/file; echo >$name/$name;"
        "ferry convert $name $name.arc --to u8; done; ferry extract two.arc -o alone; mkdir place;"
        "sabotage write place/ 3 'ferry extract two.arc -o place/out' "
        "ferry extract one.arc -o place/out");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "is already there");
    shell("diff -r alone place/out; [ $(ls -A place) = out ]");
}

int main(void) {
    return RUN_TROUBLE_TESTS();
}
