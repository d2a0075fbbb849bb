/* SDL's disk driver as the sound device: it is there while its file can be written. */
#include "present/speaker.h"

#include "support/testing.h"

#include <SDL.h>
#include <signal.h>
#include <unistd.h>

enum { LEVEL = 10000, COUNT = 2048 };

static void plug_in(const char *path) {
    setenv("SDL_DISKAUDIOFILE", path, 1);
}

static void wait_for_loss(Speaker *speaker, double now) {
    while (speaker->device) {
        SDL_Delay(1);
        speaker_attend(speaker, now);
    }
}

/* Returns once the level has come out of the pipe, having risen to it smoothly from silence. */
static void listen_for_level(SoundQueue *queue, int pipe) {
    SoundSample steady[COUNT], heard = {0};
    for (size_t i = 0; i < COUNT; i++)
        steady[i] = (SoundSample){LEVEL, LEVEL};
    sound_queue_push(queue, steady, COUNT, SOUND_QUEUE_RATE);
    for (int last = 0; abs(last - LEVEL) > 10; last = heard.left) {
        assert_int_equal(read(pipe, &heard, sizeof heard), sizeof heard);
        assert_true(abs(heard.left - last) < LEVEL / 50);
    }
}

TEST(sound_goes_on_when_a_device_goes_and_another_comes) {
    SoundQueue *queue = sound_queue_create(1);
    plug_in("/dev/full");
    Speaker speaker = speaker_open(queue);
    assert_int_not_equal(speaker.device, 0);
    plug_in("");
    wait_for_loss(&speaker, 10);

    int ends[2];
    assert_int_equal(pipe(ends), 0);
    char *path = alloc_printf("/dev/fd/%d", ends[1]);
    plug_in(path);
    speaker_attend(&speaker, 10.5);
    assert_int_equal(speaker.device, 0);
    speaker_attend(&speaker, 11);
    assert_int_not_equal(speaker.device, 0);
    listen_for_level(queue, ends[0]);

    close(ends[0]);
    speaker_close(&speaker);
    close(ends[1]);
    free(path);
    sound_queue_destroy(queue);
}

TEST(a_device_is_taken_up_when_there_was_none_at_first) {
    SoundQueue *queue = sound_queue_create(1);
    plug_in("");
    Speaker speaker = speaker_open(queue), off = {0};
    assert_int_equal(speaker.device, 0);
    plug_in("/dev/null");
    speaker_attend(&speaker, 1);
    speaker_attend(&off, 1);
    assert_int_not_equal(speaker.device, 0);
    assert_int_equal(off.device, 0);
    speaker_close(&speaker);
    sound_queue_destroy(queue);
}

int main(void) {
    setenv("SDL_AUDIODRIVER", "disk", 1);
    signal(SIGPIPE, SIG_IGN);
    int failures = RUN_TESTS();
    SDL_Quit();
    return failures;
}
