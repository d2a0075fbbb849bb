/* The cache and the compiler, as users' machines have them. */
#include "base/file.h"
#include "base/log.h"
#include "recomp/twins.h"
#include "support/testing.h"

#include <glob.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static const char program[] = "round: bl f; stw r3,0(r2); b round; f: addi r3,r3,1; blr";
static const char another[] = "round: bl f; stw r3,0(r2); b round; f: addi r3,r3,2; blr";

static char *compiler; /* The command that works. */

static int setup(void **state) {
    return setenv("CC", compiler, true) || folder_setup(state);
}

typedef struct Outcome {
    RecompStats stats;
    uint64_t notices;
    bool optimised;
} Outcome;

/* However that goes, the results must be the interpreter's. */
static Outcome play_with(const char *source, RecompOptions options, MachineNamer *namer) {
    uint64_t notices = log_count(LOG_NOTICE);
    Twins twins = twins_create(source, options);
    machine_set_namer(twins.rigs[1]->machine, namer, NULL);
    twins_run(&twins, 200000);
    recomp_finish(twins.recomp);
    Outcome outcome = {recomp_stats(twins.recomp), log_count(LOG_NOTICE) - notices,
                       twins_optimised_share(&twins) > 0.1};
    twins_destroy(&twins);
    return outcome;
}

static Outcome play(void) {
    return play_with(program, (RecompOptions){0}, NULL);
}

static void assert_compiles(Outcome outcome) {
    assert_int_equal(outcome.notices, 0);
    assert_int_equal(outcome.stats.units_loaded, 0);
    assert_true(outcome.stats.units_compiled > 0 && outcome.optimised);
}

static void assert_loads(Outcome outcome) {
    assert_int_equal(outcome.notices, 0);
    assert_int_equal(outcome.stats.units_compiled, 0);
    assert_true(outcome.stats.units_loaded > 0);
}

static void assert_interprets_and_says_so_once(Outcome outcome) {
    assert_int_equal(outcome.notices, 1);
    assert_int_equal(outcome.stats.units_compiled, 0);
}

/* Calls `action`, unless that is null, on what matches in any program's folder. Yields the count.
 */
static size_t each_file(const char *pattern, void (*action)(const char *path)) {
    char *whole = alloc_printf("%s/ferry/code/*/%s", getenv("XDG_CACHE_HOME"), pattern);
    glob_t found = {0};
    glob(whole, 0, NULL, &found);
    size_t count = found.gl_pathc;
    for (size_t i = 0; action && i < count; i++)
        action(found.gl_pathv[i]);
    globfree(&found);
    free(whole);
    return count;
}

static void cut_short(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(truncate(path, status.st_size / 2), 0);
}

static void empty(const char *path) {
    assert_int_equal(truncate(path, 0), 0);
}

static void flip_a_bit(const char *path) {
    Bytes bytes = bytes_in(path);
    ((uint8_t *)bytes.data)[bytes.size / 2] ^= 0x40;
    put_file(path, bytes);
    file_free(&bytes);
}

static void replace_with_text(const char *path) {
    put_file(path, bytes_of_text("This is somebody else's file.\n"));
}

static void replace_with_folder(const char *path) {
    assert_int_equal(unlink(path) | mkdir(path, 0777), 0);
}

static void make_old(const char *path) {
    assert_int_equal(utimes(path, (struct timeval[2]){{1, 0}, {1, 0}}), 0);
}

static void (*const damages[])(const char *) = {cut_short, empty, flip_a_bit, replace_with_text,
                                                replace_with_folder};

TEST(a_second_run_compiles_nothing) {
    assert_compiles(play());
    assert_loads(play());
    assert_int_equal(each_file("build-*", NULL), 0);
}

TEST(damaged_units_are_made_again) {
    assert_compiles(play());
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        assert_true(each_file("*.so", damages[i]));
        each_file("profile", file_remove_tree);
        assert_compiles(play());
    }
    assert_loads(play());
}

TEST(a_damaged_profile_is_ignored) {
    assert_compiles(play());
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        assert_int_equal(each_file("profile", damages[i]), 1);
        Outcome outcome = play();
        assert_loads(outcome);
        assert_true(outcome.optimised);
    }
}

TEST(units_of_other_code_in_the_same_place_never_run) {
    assert_compiles(play());
    Outcome outcome = play_with(another, (RecompOptions){.image = bytes_of_text(program)}, NULL);
    assert_true(outcome.stats.units_loaded > 0 && outcome.stats.units_compiled > 0);
    assert_loads(play());
}

TEST(strict_code_is_kept_apart) {
    assert_compiles(play());
    assert_compiles(play_with(program, (RecompOptions){.strict = true}, NULL));
}

static pid_t play_in_a_child(void) {
    pid_t child = fork();
    if (child)
        return child;
    setenv("CMOCKA_TEST_ABORT", "1", true);
    Outcome outcome = play();
    _exit(outcome.notices || !outcome.optimised);
}

static int status_of(pid_t child) {
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

TEST(two_runs_share_an_empty_cache) {
    pid_t first = play_in_a_child(), second = play_in_a_child();
    assert_int_equal(status_of(first) | status_of(second), 0);
    assert_loads(play());
}

static void kill_a_run_as_it_compiles(void) {
    setenv("CC", "kill -KILL $PPID; exit;", true);
    assert_int_equal(WTERMSIG(status_of(play_in_a_child())), SIGKILL);
    setenv("CC", compiler, true);
    assert_true(each_file("build-*", NULL));
}

TEST(a_killed_build_is_done_again) {
    kill_a_run_as_it_compiles();
    assert_compiles(play());
}

TEST(what_a_killed_build_left_is_deleted_in_time) {
    kill_a_run_as_it_compiles();
    each_file("build-*", make_old);
    assert_compiles(play_with(another, (RecompOptions){0}, NULL));
    assert_int_equal(each_file("build-*", NULL), 0);
}

TEST(a_run_in_the_background_neither_waits_for_a_compiler_nor_leaves_one) {
    setenv("CC", "sleep 3600; false", true);
    Rig *rig = rig_create(program);
    Recomp *recomp = recomp_create(rig->machine, &(RecompOptions){.image = bytes_of_text(program)});
    while (!each_file("build-*/log", NULL))
        rig_run(rig, 100000);
    recomp_finish(recomp);
    recomp_destroy(recomp);
    rig_destroy(rig);
    assert_int_equal(wait(NULL), -1);
    assert_int_equal(each_file("build-*", NULL) + each_file("*.so", NULL), 0);
}

static uint64_t total_size;

static void add_size(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    total_size += status.st_size;
}

TEST(the_limit_costs_the_program_that_ran_longest_ago) {
    assert_compiles(play_with(another, (RecompOptions){0}, NULL));
    each_file("*", add_size);
    each_file("", make_old);
    assert_compiles(play_with(program, (RecompOptions){.cache_limit = total_size + 1000}, NULL));
    assert_int_equal(each_file("*.so", NULL), play().stats.units_loaded);
    assert_loads(play_with(program, (RecompOptions){.cache_limit = 1}, NULL));
    assert_int_equal(each_file("", NULL), 0);
}

static void move_cache(const char *name) {
    char *path = alloc_printf("%s/%s", getenv("XDG_CACHE_HOME"), name);
    setenv("XDG_CACHE_HOME", path, true);
    free(path);
}

TEST(a_cache_that_cannot_be_made_has_a_spare) {
    setenv("TMPDIR", *state, true);
    move_cache("file");
    replace_with_text(getenv("XDG_CACHE_HOME"));
    assert_true(play().stats.units_compiled > 0 && play().stats.units_loaded > 0);
    unsetenv("TMPDIR");
}

TEST(the_path_of_the_cache_stays_text) {
    move_cache("Ann's \"games\" $(false) `false`;\\ * \n é");
    assert_compiles(play());
    assert_loads(play());
}

TEST(a_compiler_that_fails_or_makes_nothing_costs_only_speed) {
    static const char *const commands[] = {"false", "true", "/no/such/compiler", "'"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        setenv("CC", commands[i], true);
        assert_interprets_and_says_so_once(play());
        assert_int_equal(each_file("build-*", NULL) + each_file("*.so", NULL), 0);
    }
}

static void play_with_command(const char *before, const char *after) {
    char *command = alloc_printf("%s %s %s", before, compiler, after);
    setenv("CC", command, true);
    free(command);
    assert_compiles(play());
}

TEST(cc_may_have_arguments) {
    play_with_command("env", "-g0 -DGREETING='two words'");
}

TEST(cc_may_begin_with_ccache) {
    if (access(CCACHE_PATH, X_OK))
        skip();
    setenv("CCACHE_DIR", *state, true);
    play_with_command(CCACHE_PATH, "");
}

static unsigned names_given;

static const char *hostile_name(void *context, uint32_t address) {
    (void)context;
    names_given++;
    return address == RIG_CODE ? "%n%s*/\n#error \"\xFF\\" : "\n#include <no such file>\n?\?/";
}

TEST(a_symbol_stays_text) {
    assert_compiles(play_with(program, (RecompOptions){0}, hostile_name));
    assert_true(names_given > 0);
}

int main(void) {
    const char *given = getenv("CC");
    compiler = alloc_printf("%s", given ? given : USUAL_COMPILER);
    return RUN_TESTS(.set_up = setup, .tear_down = folder_teardown);
}
