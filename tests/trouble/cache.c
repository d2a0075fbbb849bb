/* The cache of native code, and the compiler. */
#include "trouble/trouble.h"

#define NATIVE "ferry play echo.dol --headless --video none --frames 2 --stats s.json "
#define READ_ONLY "XDG_CACHE_HOME=$PWD/home sabotage write home 1- EROFS "

/* It says where it is, and never finishes. */
#define STUCK_COMPILER "mkfifo started; sound=$CC; export CC='echo $$ >started; sleep 600; :';"
/* Zombies aside, which a container's first process may never collect. */
#define AWAIT_ITS_END                                                                              \
    "while cat /proc/[0-9]*/stat 2>/dev/null | grep -q \") [^Z] [0-9]* $group \"; do "             \
    "[ $((tries += 1)) -lt 3000 ]; sleep 0.02; done"

TEST(with_a_read_only_cache_code_is_native_and_kept) {
    Result result = shell("mkdir home;" READ_ONLY NATIVE);
    assert_contains(result.err, "so the cache is");
    assert_true(number_in("s.json", "units_compiled") > 0);
    shell(READ_ONLY NATIVE "; rmdir home");
    assert_true(number_in("s.json", "units_loaded") > 0);
}

TEST(a_full_cache_costs_only_speed) {
    Result result = shell("sabotage write ferry/code 3- ENOSPC " NATIVE);
    assert_contains(result.out, "480 lines");
    assert_contains(result.err, "the game will be slow");
    assert_contains(result.err, "No space left");
}

TEST(the_cache_may_be_deleted_while_a_unit_is_built) {
    Result result = shell("sabotage write ferry/code 12 'rm -rf ferry' " NATIVE);
    assert_null(strstr(result.err, "slow"));
    assert_true(number_in("s.json", "units_compiled") > 0);
}

TEST(a_compiler_that_hangs_ends_with_ferry_however_that_ends) {
    shell(STUCK_COMPILER "exec 3<>started; for signal in TERM KILL; do " NATIVE "& read group <&3;"
                         "kill -$signal $!; wait $! || [ $signal = KILL ];" AWAIT_ITS_END "; done");
}

TEST(a_ferry_whose_compiler_hangs_holds_up_no_other) {
    shell(STUCK_COMPILER NATIVE "& read group <started; CC=$sound;"
                                "timeout 300 " NATIVE "--stats other.json; kill $!; wait $!");
    assert_true(number_in("other.json", "units_compiled") > 0);
}

int main(void) {
    return RUN_TROUBLE_TESTS();
}
