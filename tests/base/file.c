/* Each test runs in an empty folder. */
#include "base/file.h"
#include "support/folder.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static Error error;

static void put(const char *path, const char *text) {
    assert_true(file_write(path, bytes_of_text(text), &error));
}

TEST(a_file_is_replaced_and_nothing_else_is_left) {
    put("file", "a longer text");
    put("file", "short");
    assert_file("file", "short");
    put("file", "");
    assert_file("file", "");
    assert_int_equal(count_files("*"), 1);
}

TEST(a_write_that_fails_keeps_the_old_contents) {
    put("file", "old");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    bool written = file_write("file", bytes_of_text("too long"), &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(written);
    assert_contains(error.message, "file: ");
    assert_file("file", "old");
    assert_int_equal(count_files("*"), 1);
}

TEST(a_link_stays_a_link) {
    put("file", "old");
    assert_int_equal(symlink("file", "link"), 0);
    put("link", "new");
    assert_file("file", "new");
}

TEST(a_pipe_is_written_and_read_in_place) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    char *in = alloc_printf("/dev/fd/%d", ends[1]), *out = alloc_printf("/dev/fd/%d", ends[0]);
    put(in, "more than the first block that is reserved");
    close(ends[1]);
    assert_file(out, "more than the first block that is reserved");
    close(ends[0]);
    free(in);
    free(out);
}

static void assert_refused(const char *path, ErrorKind kind) {
    Bytes bytes;
    assert_false(file_read(path, 1 << 16, &bytes, &error));
    assert_int_equal(error.kind, kind);
    assert_contains(error.message, path);
}

TEST(what_cannot_be_read_is_named) {
    put("large", "");
    assert_int_equal(truncate("large", (1 << 16) + 1), 0);
    assert_refused("large", ERROR_UNSUPPORTED);
    assert_refused("/dev/zero", ERROR_UNSUPPORTED);
    assert_refused("missing", ERROR_SYSTEM);
    assert_refused(".", ERROR_SYSTEM);
}

TEST(folders_are_made_with_those_above_them) {
    assert_true(file_make_folder("a/b c//d/", &error) && file_make_folder("a/b c", &error));
    put("a/b c/d/file", "");
    assert_false(file_make_folder("a/b c/d/file/e", &error));
    assert_contains(error.message, "a/b c/d/file");
}

TEST(removing_a_tree_spares_what_its_links_point_to) {
    assert_true(file_make_folder("tree/inner", &error) && file_make_folder("other", &error));
    put("other/file", "kept");
    assert_int_equal(symlink("../../other", "tree/inner/link"), 0);
    file_remove_tree("tree");
    assert_int_equal(count_files("*"), 1);
    assert_file("other/file", "kept");
}

static void assert_home(FileHome home, const char *expected) {
    char *path = file_home_path(home, "name");
    assert_string_equal(path, expected);
    free(path);
}

TEST(homes_follow_the_xdg_specification) {
    setenv("HOME", "/home/user", true);
    setenv("XDG_CACHE_HOME", "/fast", true);
    setenv("XDG_CONFIG_HOME", "relative", true);
    unsetenv("XDG_DATA_HOME");
    assert_home(FILE_HOME_CACHE, "/fast/ferry/name");
    assert_home(FILE_HOME_CONFIG, "/home/user/.config/ferry/name");
    assert_home(FILE_HOME_DATA, "/home/user/.local/share/ferry/name");
}

int main(void) {
    return RUN_TESTS(.set_up = folder_setup, .tear_down = folder_teardown);
}
