#include "assets/testing.h"

#define GAME "mkdir game; cp tree.szs movie.thp ground.kcl mono.ast game; echo text >game/notes;"

TEST(a_tree_becomes_little_endian_in_the_same_layouts) {
    Result result =
        shell(GAME "head -c 99 flag.bmd >game/cut.bmd; ferry cook game -o out --jobs 3");
    assert_contains(result.out, "copied notes: it is plain text\n");
    assert_contains(result.out, "copied cut.bmd: ");
    assert_contains(result.err, "4 files cooked, 2 copied and 0 up to date");
    assert_string_equal(shell("ferry convert out/tree.szs:table.bcsv.szs t; od -An -tx1 -N8 t;"
                              "ferry convert out/tree.szs a; head -c 4 a; ferry convert "
                              "a:stage/flag.bmd m; head -c 8 m")
                            .out,
                        " 03 00 00 00 06 00 00 00\nCRAR2D3J3dmb");
    shell("cmp out/cut.bmd game/cut.bmd; grep '\"complete\": true' out/.ferry-cooked.json;"
          "for tree in game out; do ferry extract $tree -o $tree.all --all; done;"
          "for f in movie.thp.y4m movie.thp.wav mono.ast.wav ground.kcl.glb "
          "tree.szs.d/stage/flag.bmd.glb;"
          "do cmp game.all/$f out.all/$f; done");
    assert_refused("ferry cook out -o twice", 1, "cooked already");
}

TEST(only_what_changed_is_cooked_again) {
    shell(GAME "ferry cook game -o out; rm game/movie.thp out/mono.ast; echo more >>game/notes; "
               "echo mine >out/mine");
    Result result = shell(
        "ferry cook game -o out; cmp game/notes out/notes; test -e out/mine -a ! -e out/movie.thp");
    assert_contains(result.out, "removed movie.thp\n");
    assert_contains(result.err, "1 files cooked, 1 copied and 2 up to date");
    assert_contains(shell("ferry cook game -o out").out, "copied notes");
}

TEST(a_disc_is_cooked_where_it_lies) {
    assert_contains(shell(WITH_DISC "ferry cook game.ciso -o out").out,
                    "copied sys/main.dol: it is a DOL");
    assert_contains(shell("ferry info out/files/Stage.arc:stage/wave.bck").out,
                    "byte_order    little");
    assert_contains(shell("ferry cook game.ciso -o out").err, "0 copied and 6 up to date");
}

TEST(the_users_files_are_kept) {
    assert_refused(GAME "ferry cook game -o tree", 1, "files that cook did not make");
    assert_refused("ferry cook game -o game/out", 2, "must lie apart");
    Result result = shell_run("test ! -e game/out; ferry cook game -o out; echo edited >out/notes; "
                              "ferry cook game -o out");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "out/notes is not as cook left it");
    shell("grep edited out/notes; grep '\"complete\": false' out/.ferry-cooked.json;"
          "ferry cook game -o out --force; cmp game/notes out/notes");
}

int main(void) {
    return RUN_TESTS(.set_up = samples_start, .tear_down = shell_stop);
}
