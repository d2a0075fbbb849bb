/* Commands that read images and trees, and write them. */
#include "trouble/trouble.h"

#define PACK "ferry pack assets --target gamecube --executable gamecube.dol --name game "
#define MAKE_DISC                                                                                  \
    "mkdir -p assets/sub; echo one >assets/one; echo two >assets/sub/two;" PACK "-o packed;"
#define IN_EACH_TROUBLE "for trouble in kill full; do sweep.sh $trouble "

TEST(content_is_swapped_in_place_whole_or_not_at_all) {
    shell(MAKE_DISC "mkdir old; cp packed/game.iso old; echo new >assets/one;" IN_EACH_TROUBLE
                    "ferry swap-content game.iso --content ../assets; done");
}

TEST(an_extracted_disc_appears_whole_or_not_at_all) {
    shell(MAKE_DISC "mkdir old; STRIDE=$((STRIDE + 2));" IN_EACH_TROUBLE
                    "ferry extract ../packed/game.iso -o out; done");
}

TEST(packing_and_cooking_can_be_done_again_wherever_they_stop) {
    shell(MAKE_DISC
          "mkdir old; mv packed old/out; echo new >assets/one;"
          "STRIDE=$((STRIDE + 1)); REBUILDS=1 sweep.sh kill ferry pack ../assets --target gamecube "
          "-o out;"
          "rm -r old/out; VARIES=.ferry-cooked.json sweep.sh kill ferry cook ../assets -o out");
}

TEST(an_image_that_shrinks_while_it_is_mapped_is_named) {
    shell(MAKE_DISC "head -c 300000 /dev/zero >assets/large; cp packed/game.iso before");
    assert_refused("sabotage read assets/large 1 ': >assets/large' "
                   "ferry convert assets/large packed/large.szs --compress yaz0",
                   1, "assets/large: the file has shrunk");
    shell("cmp before packed/game.iso; ! ls -A packed | grep ferry-writing");
}

TEST(an_image_may_fail_at_any_read) {
    shell(MAKE_DISC "for step in $(seq 1 $((STRIDE + 2)) 999); do status=0;"
                    "sabotage read packed/game.iso $step- EIO $PLAY packed/game.iso --frames 30 "
                    ">log 2>&1 || status=$?; [ $status != 100 ] || break;"
                    "[ $status -le 1 ]; grep 'game.iso' log; done; [ $step -gt 3 ]");
}

TEST(an_image_that_is_deleted_in_play_is_still_read) {
    Result result = shell(MAKE_DISC "sabotage read packed/game.iso 6 'rm packed/game.iso' "
                                    "$PLAY packed/game.iso --frames 100");
    assert_contains(result.out, "second 1");
}

TEST(more_files_than_may_be_open_go_through_each_command) {
    shell("mkdir assets; seq 300 | (cd assets; split -l 1); ulimit -n 64;" PACK "-o packed;"
          "ferry swap-content packed/game.iso --content assets; ferry cook assets -o cooked;"
          "ferry extract packed/game.iso -o disc; diff -r assets disc/files/Content;"
          "$PLAY disc --frames 30 --sd assets | grep had");
}

/* AddressSanitizer needs more than any such limit allows, and has its own. */
TEST(too_little_memory_never_cuts_an_output_short) {
    shell("head -c 20000000 /dev/zero >zeros; ferry convert zeros zeros.szs --compress yaz0");
    Result result =
        shell_run("if grep -q __asan_init \"$FERRY_FOLDER/ferry\"; then "
                  "export ASAN_OPTIONS=allocator_may_return_null=1:max_allocation_size_mb=12;"
                  "else ulimit -d 20000; fi; ferry convert zeros.szs: again");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "out of memory");
    shell("[ ! -e again ]");
}

int main(void) {
    return RUN_TROUBLE_TESTS();
}
