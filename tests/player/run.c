/* The run loop, with a presenter that remembers what it is given. */
#include "player/player.h"

#include "base/alert.h"
#include "support/testing.h"

#include <unistd.h>
#include <xxhash.h>

extern const char echo_dol[];
extern const size_t echo_dol_size;

enum { FRAMES = 40, EVENTFUL_FRAME = 15 };

typedef enum Event { EVENT_NONE, EVENT_STALL, EVENT_FAILURE, EVENT_PAUSE, EVENT_QUIT } Event;

typedef struct Witness {
    Presenter presenter;
    Event event;
    unsigned paused_turns, speeds_asked, notices;
    uint64_t pictures[FRAMES], sound;
    size_t drawn, samples;
    atomic_size_t started; /* Frames that the guest has begun. */
    size_t most_ahead;
    bool succeeded;
    Error error;
    PlayerStats stats;
} Witness;

static uint64_t hash_frame(const Frame *frame) {
    uint64_t hash = XXH3_64bits(frame->vertices.items, frame->vertices.count);
    for (size_t i = 0; i < frame->draws.count * FRAME_TEXTURES; i++) {
        const FrameMaterial *material = &frame->draws.items[i / FRAME_TEXTURES].material;
        const FrameImage *image = material->textures[i % FRAME_TEXTURES];
        if (image)
            hash = XXH3_64bits_withSeed(image->pixels, image->size, hash);
    }
    return hash;
}

static bool draw(Presenter *presenter, const Frame *frame, Error *error) {
    Witness *witness = (Witness *)presenter;
    if (witness->drawn == EVENTFUL_FRAME && witness->event == EVENT_STALL)
        sleep(2);
    if (witness->drawn == EVENTFUL_FRAME && witness->event == EVENT_FAILURE)
        return error_set(error, ERROR_SYSTEM, "the device was lost");
    witness->pictures[witness->drawn++] = hash_frame(frame);
    size_t ahead = witness->started - witness->drawn;
    witness->most_ahead = MAX(witness->most_ahead, ahead);
    return true;
}

static bool attend(Presenter *presenter, PresenterWish *wish, Error *error) {
    (void)error;
    Witness *witness = (Witness *)presenter;
    if (witness->drawn >= EVENTFUL_FRAME && witness->event == EVENT_QUIT)
        *wish = PRESENTER_QUIT;
    if (witness->drawn >= EVENTFUL_FRAME && witness->event == EVENT_PAUSE &&
        witness->paused_turns++ < 30)
        *wish = PRESENTER_PAUSE;
    return true;
}

static void exchange_pads(Presenter *presenter, const bool rumble[PAD_PORTS], Pad pads[PAD_PORTS]) {
    (void)rumble;
    size_t frame = ((Witness *)presenter)->started++;
    pads[0].buttons = frame >= 20 && frame < 25 ? PAD_A : 0;
}

static void play_sound(Presenter *presenter, const SoundSample *samples, size_t count,
                       double rate) {
    (void)rate;
    Witness *witness = (Witness *)presenter;
    witness->sound = XXH3_64bits_withSeed(samples, count * sizeof *samples, witness->sound);
    witness->samples += count;
}

static double speed(Presenter *presenter) {
    ((Witness *)presenter)->speeds_asked++;
    return 1.1;
}

static void tell(Presenter *presenter, const char *notice) {
    (void)notice;
    ((Witness *)presenter)->notices++;
}

static void play(Witness *witness, Event event) {
    *witness = (Witness){
        .presenter = {.draw = draw,
                      .attend = attend,
                      .tell = tell,
                      .exchange_pads = exchange_pads,
                      .play_sound = play_sound,
                      .speed = speed},
        .event = event,
    };
    Settings settings;
    settings_reset(&settings);
    PlayerOptions options = {
        .game.program = {(const uint8_t *)echo_dol, echo_dol_size},
        .settings = &settings,
        .draws = true,
        .real_time = event == EVENT_PAUSE,
        .interpret = true,
        .frames = FRAMES,
    };
    Player *player = player_create(&options, &witness->error);
    assert_non_null(player);
    witness->succeeded = player_run(player, &witness->presenter, &witness->error);
    witness->stats = player_finish(player);
    player_destroy(player);
}

static void assert_undisturbed_by(Event event) {
    Witness plain, disturbed;
    play(&plain, EVENT_NONE);
    play(&disturbed, event);
    assert_true(plain.succeeded && disturbed.succeeded);
    assert_int_not_equal(plain.pictures[FRAMES - 1], plain.pictures[FRAMES - 2]);
    assert_true(plain.samples > 10000);
    assert_int_equal(disturbed.drawn, FRAMES);
    assert_memory_equal(disturbed.pictures, plain.pictures, sizeof plain.pictures);
    assert_int_equal(disturbed.sound, plain.sound);
    assert_int_equal(disturbed.stats.machine.executed, plain.stats.machine.executed);
    assert_int_equal(disturbed.speeds_asked >= FRAMES, event == EVENT_PAUSE);
    assert_in_range(disturbed.most_ahead, 0, 6);
}

TEST(a_renderer_that_stalls_for_two_seconds_changes_no_frame_or_sound) {
    assert_undisturbed_by(EVENT_STALL);
}

TEST(pacing_and_a_pause_change_no_frame_or_sound) {
    assert_undisturbed_by(EVENT_PAUSE);
}

TEST(quitting_ends_the_run_with_every_frame_drawn) {
    Witness witness;
    play(&witness, EVENT_QUIT);
    assert_true(witness.succeeded);
    assert_int_equal(witness.stats.end, PLAYER_END_QUIT);
    assert_int_equal(witness.drawn, witness.stats.frames);
    assert_in_range(witness.drawn, EVENTFUL_FRAME, FRAMES - 1);
}

TEST(a_renderer_that_fails_ends_the_run_with_its_message) {
    Witness witness;
    play(&witness, EVENT_FAILURE);
    assert_false(witness.succeeded);
    assert_int_equal(witness.stats.end, PLAYER_END_FAILURE);
    assert_string_equal(witness.error.message, "the device was lost");
}

TEST(a_game_is_not_told_of_the_last_ones_trouble) {
    Witness witness;
    alert_raise("the save could not be kept", NULL);
    play(&witness, EVENT_NONE);
    assert_int_equal(witness.notices, 0);
}

int main(void) {
    return RUN_TESTS();
}
