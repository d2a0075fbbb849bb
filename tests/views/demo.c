/* The demo's marks are the answer key for the guesses that any other game depends on. */
#include "console/console.h"
#include "frame/shot.h"
#include "support/testing.h"

extern const char demo_dol[];
extern const size_t demo_dol_size;

/* The ringed giant is marked as sky, but has depths of its own and so passes for distant scene. */
static bool is_fair_guess(FrameKind guessed, FrameKind marked) {
    return guessed == marked || (guessed == FRAME_KIND_SCENE &&
                                 (marked == FRAME_KIND_PLAYER || marked == FRAME_KIND_SKY));
}

TEST(with_no_marks_its_draws_are_still_told_apart_and_its_camera_followed) {
    Error error;
    Console *console =
        console_create((ConsoleGame){.program = {(const uint8_t *)demo_dol, demo_dol_size}},
                       &(ConsoleOptions){.record_frames = true}, &error);
    assert_non_null(console);
    FrameReel reel = {.rules = &(FrameRules){.ignores_marks = true}};
    unsigned guesses[FRAME_KINDS] = {0}, followed = 0;
    for (int retrace = 0; retrace < 60; retrace++) {
        console_set_pad(console, 0,
                        &(Pad){.connected = true, .buttons = retrace == 20 ? PAD_A : 0});
        assert_true(console_run_frame(console, &error));
        Frame *frame = console_take_frame(console);
        FrameNews news = frame_reel_add(&reel, frame);
        frame_destroy(frame);
        if (news != FRAME_NEWS_SHOT)
            continue;
        followed += !reel.shot->cut && reel.shot->witnesses >= FRAME_WITNESSED;
        array_each(entry, &reel.shot->draws) {
            if (entry->draw->role > FRAME_ROLE_ORTHOGRAPHIC || !entry->draw->index_count)
                continue;
            if (!is_fair_guess(entry->kind, entry->draw->marks.kind))
                fail_msg("draw %td of kind %u was taken for kind %u",
                         entry - reel.shot->draws.items, entry->draw->marks.kind, entry->kind);
            guesses[entry->kind]++;
        }
    }
    assert_in_range(followed, 45, 60);
    assert_true(guesses[FRAME_KIND_SKY] && guesses[FRAME_KIND_SCENE] && guesses[FRAME_KIND_HUD] &&
                guesses[FRAME_KIND_EFFECT]);
    frame_reel_clear(&reel);
    console_destroy(console);
}

int main(void) {
    return RUN_TESTS();
}
