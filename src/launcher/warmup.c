#include "launcher/warmup.h"

#include "player/player.h"
#include "recomp/compiler.h"

enum { FRAMES_A_STEP = 10 };

static bool play(Warmup *warmup, Player *player) {
    Presenter *presenter = presenter_create_headless(false, &warmup->error);
    bool done = presenter;
    while (done && !warmup->is_cancelled && warmup->frames_run < warmup->frames) {
        done = player_advance(player, presenter, FRAMES_A_STEP, &warmup->error) &&
               compiler_check_slowness(&warmup->error);
        warmup->frames_run += FRAMES_A_STEP;
    }
    player_finish(player);
    presenter_destroy(presenter);
    return done && compiler_check_slowness(&warmup->error);
}

static void *run(void *context) {
    Warmup *warmup = context;
    Port port = {0};
    Player *player = NULL;
    *warmup->settings.saves_folder = *warmup->settings.import_path = *warmup->settings.keep_c = 0;
    compiler_check_slowness(&(Error){0}); /* An earlier game's may have been mended. */
    if (port_open(&port, &warmup->request, &warmup->error))
        player =
            player_create(&(PlayerOptions){port.game, &warmup->settings, .mode = RECOMP_WAIT,
                                           .port = &port, .interrupted = &warmup->is_cancelled},
                          &warmup->error);
    if (player && play(warmup, player))
        warmup->error = (Error){0};
    player_destroy(player);
    port_close(&port);
    warmup->has_ended = true;
    return NULL;
}

bool warmup_start(Warmup *warmup, Error *error) {
    int failure = pthread_create(&warmup->thread, NULL, run, warmup);
    return !failure || error_set(error, ERROR_SYSTEM, "cannot compile: %s", strerror(failure));
}

bool warmup_finish(Warmup *warmup, Error *error) {
    pthread_join(warmup->thread, NULL);
    *error = warmup->error;
    return !error->kind;
}
