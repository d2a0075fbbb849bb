/* What the parts of the headset's presenter share. */
#pragma once

#include "present/openxr/actions.h"
#include "present/openxr/eyes.h"
#include "present/openxr/props.h"
#include "present/simulator/simulator.h"
#include "present/turns.h"
#include "present/window.h"

/* What the guest's thread and the display's tell each other, under the window's lock. */
typedef struct HeadsetExchange {
    Hands hands;
    VrPlan plan;
    bool presses_a;
    unsigned start_left; /* Retraces for which Start is still to be pressed. */
    unsigned retraces;
    bool rumbles;
} HeadsetExchange;

/* For the log, since it last gave them. */
typedef struct HeadsetFigures {
    double seconds, gpu_seconds, cpu_seconds;
    uint64_t frames, missed, retraces, pictures, draws;
} HeadsetFigures;

typedef struct Headset {
    Window window;
    bool real_time; /* Otherwise the display waits for the guest, so that a run is repeatable. */
    Simulator *simulator;
    Runtime runtime;
    Session session;
    Actions actions;
    Extras extras;
    Eyes eyes;
    Props props;
    Layers layers;
    Turns turns;

    Hands hands;
    Pad pad; /* Player 1's, from every device. */
    unsigned wishes;
    bool turning; /* The stick that made a snap turn has not come back. */
    VrSkip skip;
    unsigned skips_left; /* Frames of fast-forward before the next refresh. */
    VrPacing paused_pacing;
    double seconds, paused_seconds; /* On the display's clock. */
    double began, worked, mirrored; /* By the host's: when the last frame began, how long it took,
                                       and the mirror's last picture. */
    HeadsetFigures figures;

    HeadsetExchange exchange;
    _Atomic(double) speed; /* Of the game; 0 while it is fast-forwarded. */
    void (*play_sound)(Presenter *presenter, const SoundSample *samples, size_t count,
                       double rate); /* The window's. */
} Headset;

/* headset_frame.c */
/* One frame of a session that runs. */
bool headset_refresh(Headset *headset, PresenterWish *wish, Error *error);
/* Hands the theatre the frames that are due. */
bool headset_take_frames(Headset *headset, Error *error);
void headset_log_figures(Headset *headset);

/* headset_input.c */
/* Serves the keyboard, the gamepads, the hands as they were last read, and the panel. */
PresenterWish headset_serve(Headset *headset);
/* Hands the guest's thread what it is to play with from now on. Returns whether the game rumbles.
 */
bool headset_publish(Headset *headset);
void headset_exchange_pads(Presenter *presenter, const bool rumble[PAD_PORTS], Pad pads[PAD_PORTS]);
