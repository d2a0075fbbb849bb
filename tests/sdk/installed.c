/* Builds host_game/ against the installed SDK, after that has been moved. */
#include "support/shell.h"

#define PKG_CONFIG                                                                                 \
    "export PKG_CONFIG_PATH=\"$(dirname \"$(find \"$PWD/moved\" -name ferry-sdk.pc)\")\";"

static int install(void **state) {
    shell_start(state);
    shell("cmake --install \"$FERRY_FOLDER\" --component sdk --prefix first; mv first moved;"
          "cp -r \"$SOURCE_FOLDER/tests/sdk/host_game\" source");
    return 0;
}

static void check_game(void) {
    Result result = shell("./game --headless --frames 60 --screenshot game.png");
    assert_string_equal(result.out, "caught a message in MEM2\n1 7 ab  |-05|2.5|cd! 16 2\n");
}

TEST(a_game_builds_with_cmake) {
    shell("CXX=clang++-19 cmake -G Ninja -S source -B built -DCMAKE_PREFIX_PATH=\"$PWD/moved\";"
          "cmake --build built; cp built/game .");
    check_game();
}

/* With the flags that Ubuntu's compiler has by default. */
TEST(a_game_builds_with_pkg_config) {
    shell(PKG_CONFIG "rm -f game; clang++-19 -O2 -D_FORTIFY_SOURCE=2 -o game source/game.cpp "
                     "$(pkg-config --cflags --libs ferry-sdk-wii)");
    check_game();
}

TEST(what_is_not_implemented_does_not_link) {
    static const char *const calls[][2] = {
        {"OSLink(0, 0)", "OSLink"},
        {"OSLoadContext(0)", "OSLoadContext"},
        {"wcstol(L\"1\", 0, 10)", "16_bit_wchar_t"},
        {"wcstoll(L\"1\", 0, 10)", "16_bit_wchar_t"},
    };
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        setenv("CALL", calls[i][0], 1);
        Result result = shell_run(PKG_CONFIG "echo \"int main(void) { $CALL; }\" >call.c;"
                                             "clang-19 -include dolphin/os.h -include wchar.h "
                                             "call.c $(pkg-config --cflags --libs ferry-sdk)");
        assert_true(result.status && strstr(result.err, "undefined reference") &&
                    strstr(result.err, calls[i][1]));
    }
}

int main(void) {
    return RUN_TESTS(.start = install, .stop = shell_stop);
}
