/* Where a run's frames and sound go and its pads come from: a window, or nowhere that can be seen.
 * A presenter leaves out what it has no use for, so zero is one that does nothing at all. */
#pragma once

#include "base/pad.h"
#include "base/sound.h"
#include "present/meter.h"
#include "present/settings.h"
#include "present/slots.h"
#include "render/render.h"
#include "vr/profile.h"

#include <stdatomic.h>

typedef enum PresenterWish { PRESENTER_PLAY, PRESENTER_PAUSE, PRESENTER_QUIT } PresenterWish;

/* The user wants a state saved or loaded. */
typedef struct PresenterRequest {
    unsigned slot; /* From 1; 0 for no request. */
    bool saves;
} PresenterRequest;

typedef struct Presenter Presenter;
struct Presenter {
    Renderer *renderer;
    bool can_skip;            /* It may be given frames that have lost draws, to catch up. */
    bool shows_last_only;     /* No picture is looked at before the run ends. */
    bool has_remotes;         /* The game is a Wii's. Set before the run. */
    const VrProfile *profile; /* The game's, or NULL. The same. */
    SlotOwner game;           /* The same; it has no saves folder if it can have no states. */
    bool has_discs;           /* The same: it has several. */
    Meter meter;
    PresenterRequest request; /* Set by `attend`, and cleared by whoever serves it. */
    atomic_bool wants_next_disc, wants_capture; /* The same. */

    /* Called on the thread that made the presenter. `draw` gets every frame, in order. `attend`
     * follows each batch of frames, and is called every few milliseconds when there are none: it
     * shows the latest picture and says what the user wants. */
    bool (*draw)(Presenter *presenter, const Frame *frame, Error *error);
    bool (*attend)(Presenter *presenter, PresenterWish *wish, Error *error);
    void (*tell)(Presenter *presenter, const char *notice); /* A few words, for a moment. */
    void (*cut_sound)(Presenter *presenter); /* A state was loaded. The guest is at rest. */
    FrameImage *(*picture)(Presenter *presenter, Error *error); /* A screenshot of its own. */
    /* After one of the first two has failed with this error: whether it can go on, with a new
     * renderer that knows nothing of the game. If not, it may be left with none. */
    bool (*renew)(Presenter *presenter, Error *error);
    void (*destroy)(Presenter *presenter);

    /* Called on the guest's thread, so none may wait. Pads are exchanged before each frame. */
    void (*exchange_pads)(Presenter *presenter, const bool rumble[PAD_PORTS], Pad pads[PAD_PORTS]);
    void (*play_sound)(Presenter *presenter, const SoundSample *samples, size_t count, double rate);
    double (*speed)(Presenter *presenter); /* Near 1, to keep in step with the sound; or fast. */
    void (*gift)(Presenter *presenter, VrGift *gift); /* That of its latest plan. */

    /* A presenter that paces the guest itself, pauses included, has this. It says within a few
     * milliseconds whether a retrace may run, and is then given exactly one frame for it. */
    bool (*await_turn)(Presenter *presenter);
    double patience;              /* How long its next `attend` may wait for a frame, in seconds. */
    _Atomic(double) retrace_rate; /* The console's, which it is told before each frame comes. */
};

/* With the keyboard, gamepads and the sound device. There can be one at a time. */
Presenter *presenter_create_window(const char *title, const Settings *settings, Error *error);

/* The same with an OpenXR session, on the user's runtime or on ferry's own. Without `real_time` it
 * has no window or devices, and its display waits for the guest. */
Presenter *presenter_create_headset(const char *title, const Settings *settings, bool simulated,
                                    bool real_time, Error *error);

/* Starts Vulkan only if it is to draw, and never SDL. */
Presenter *presenter_create_headless(bool draws, Error *error);

/* NULL is allowed. */
void presenter_destroy(Presenter *presenter);

/* Writes the last frame as a PNG file, as it was drawn and unstretched. The presenter must draw. */
bool presenter_save_picture(Presenter *presenter, const char *path, Error *error);
/* The same, but never a presenter's own kind of screenshot, so it may be called in the run. */
bool presenter_save_frame(Presenter *presenter, const char *path, Error *error);
