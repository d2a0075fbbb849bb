/* The demo's disc, in each container that wit writes. */
#include "support/shell.h"

#include "base/alloc.h"

#define PLAY "ferry play --headless --cpu interpreter "

/* Leaves IMAGE.id, IMAGE.state once the level has been read, and IMAGE.png from just after. */
static void play(const char *image) {
    shell_format(DRAWING "i=%s; ferry info $i --json | grep '\"id\"' >$i.id;" PLAY
                         "$i --video none --frames 60 --save-state $i.state;" PLAY
                         "$i --load-state $i.state --frames 3 --screenshot $i.png",
                 image);
}

TEST(every_container_gives_the_same_id_state_and_picture) {
    static const char *const images[] = {"a.ciso", "a.wbfs", "a.gcz", "a.wia", "folder"};
    shell("cp \"$FERRY_FOLDER/demo/demo.iso\" iso; ferry extract iso -o folder;"
          "for kind in ciso wbfs gcz wia; do wit -q copy iso a.$kind || exit 1; done");
    play("iso");
    assert_true(picture_in("iso.png").colors > 100);
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        play(images[i]);
        shell_format("for x in id state png; do cmp iso.$x %s.$x || exit 1; done", images[i]);
    }
}

int main(void) {
    return RUN_TESTS(.set_up = shell_start, .tear_down = shell_stop);
}
