/* What patches tell the renderer and the headset, and hear from them. */
#include "testing.h"

TEST(a_patch_gives_the_camera_and_takes_the_head_and_the_hand) {
    Result result = shell(
        DRAWING "echo '0.1-0.2 head=0,0,0,120 right=0.2,-0.3,-0.3,90' >head.txt; ferry play " RING
                " --headless --cpu interpreter --frames 36 --vr=simulated --screenshot s.png "
                "--set vr.presentation=life-size --set simulator.eye_size=64 "
                "--set simulator.script=head.txt "
                "--patch \"$SOURCE_FOLDER/tests/patch/patches/ring_view.c\"");
    /* The game culls those posts unless it knows where the head looks. */
    assert_in_range(picture_in("s.png").colors, 5, SIZE_MAX);
    assert_contains(result.err, "the hand points to -1.0");
}

/* The game prints the blue of a pixel, over which the patch draws a square with no colours. */
TEST(a_hook_draws_with_gx_commands_and_marks_them) {
    shell(WRITE("FERRY_HOOK(h, .symbol = \"GXDrawDone\") {"
                "    ferry_mark(FERRY_SKY, 0); ferry_gx_cp(0x50, 1 << 9); ferry_gx_xf(0x1008, 0);"
                "    ferry_gx_xf(0x100E, 0); ferry_gx_xf(0x100C, 77 << 8 | 255);"
                "    ferry_gx(1, 0x98); ferry_gx(2, 4);"
                "    for (int i = 0; i < 4; i++) {"
                "        ferry_gx_float(i & 1 ? 1 : -1); ferry_gx_float(i & 2 ? 1 : -1);"
                "        ferry_gx_float(1); }"
                "    ferry_gx_cp(0x50, 1 << 9 | 1 << 13); ferry_gx_xf(0x1008, 1); }"));
    Result result = shell(DRAWING "ferry play " RING " --headless --cpu interpreter --frames 8 "
                                  "--patch p.c --capture s.capture;"
                                  "ferry info s.capture --json | grep -ow sky");
    assert_contains(result.out, "pixel 77,");
    assert_contains(result.out, "sky\n");
}

TEST(a_mark_in_a_nintendo_64_list_names_the_draws_after_it) {
    shell(WRITE(
        "static uint32_t list; FERRY_START(s) { list = ferry_allocate(8); }"
        "FERRY_HOOK(h, .symbol = \"square\") {"
        "    be_u32 end, *words = ferry_memory(list, 8); ferry_set(end, list);"
        "    ferry_gbi_mark(&end, ferry_argument(1) ? FERRY_SKY : FERRY_PLAYER, 0);"
        "    ferry_call(ferry_symbol(\"put\"), ferry_get(words[0]), ferry_get(words[1])); }"));
    shell(DRAWING "ferry play \"$FERRY_FOLDER/tests/rdp/mirror.z64\" --headless --cpu interpreter "
                  "--frames 6 --patch p.c --capture s.capture");
    assert_contains(shell("ferry info s.capture --json | grep -ow 'sky\\|player'").out,
                    "player\nsky\n");
}

int main(void) {
    return RUN_TESTS(.set_up = shell_start, .tear_down = shell_stop);
}
