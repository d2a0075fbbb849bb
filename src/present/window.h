/* The presenter that a user plays with: a window, the keyboard, gamepads, the sound device and the
 * settings panel. The headset's presenter is one of these with more to it. */
#pragma once

#include "present/gamepads.h"
#include "present/holder.h"
#include "present/keyboard.h"
#include "present/overlay.h"
#include "present/panel.h"
#include "present/picture.h"
#include "present/presenter.h"
#include "present/speaker.h"

#include <pthread.h>

typedef struct Window {
    Presenter presenter;
    struct SDL_Window *handle; /* NULL if there is none. */
    char *title;
    uint64_t notice_end; /* When the title goes back to normal; 0 if it is. */
    bool stale;          /* What the window shows is not the current picture. */
    PresenterWish wish;  /* The panel aside. */
    unsigned wishes;     /* Those that player 1 held when last asked. */
    bool wants_recentre; /* For a headset to see to. */
    Panel panel;
    Menu pause_menu;
    double deaf_until; /* A gamepad is found late, with the button that ended a game still down. */
    Overlay overlay;
    bool stays_fast;     /* Fast-forward is switched on, */
    atomic_bool is_fast; /* or held. */
    bool cover_stale;    /* The panel or the overlay has changed, or the window's size. */
    bool covered;        /* Its owner shows a picture of its own in it, panel and all. */
    unsigned losses;     /* Of the renderer, each soon after the one before, */
    double last_loss;    /* and when the last was. */
    PictureClock clock;
    Keyboard keyboard;
    SoundQueue *sound;
    Speaker speaker;

    pthread_mutex_t
        lock; /* The guest's thread holds it to use what follows, the other to change it. */
    Settings settings;
    Gamepads *gamepads; /* NULL without devices. */
    Holder holders[PAD_PORTS];
    bool holds_back; /* The buttons that closed the panel are not for the game. */
} Window;

/* The steps of presenter_create_window. After the first, any may be left out, and presenter_destroy
 * ends it. With no `host`, the renderer chooses its own device. */
void window_start(Window *window, const char *title, const Settings *settings);
bool window_open(Window *window, Error *error);
bool window_create_renderer(Window *window, const RenderHost *host, Error *error);
void window_open_devices(Window *window);
/* Its `destroy`. */
void window_end(Presenter *presenter);

void window_rename(Window *window, const char *title);
void window_set_wish(Window *window, PresenterWish wish);

/* pause.c */
void window_toggle_pause_menu(Window *window);
/* Opens it, and says that this player's gamepad has gone. */
void window_miss_gamepad(Window *window, unsigned player);
void window_toggle_graph(Window *window);
void window_take_screenshot(Window *window);

/* In place of a game: shows a menu, in a headset too, until `goes_on`, which is called many times a
 * second, says no or the user closes the window. */
bool window_converse(Window *window, Menu *menu, bool (*goes_on)(Menu *menu), Error *error);

/* window_events.c */
void window_take_events(Window *window);
void window_set_fullscreen(Window *window, bool on);
bool window_is_fullscreen(const Window *window);
/* Pixels to the panel's unit, in a window of this size. */
float window_fit_panel(const Window *window, int width, int height);

/* The steps of `attend`. The first takes the events, and gives player 1's pad and wishes; the
 * second lets them work the panel, and says what the user wants. The last shows the picture if it
 * is stale. */
unsigned window_poll(Window *window, Pad *pad);
PresenterWish window_serve(Window *window, const Pad *pad, unsigned wishes, double seconds);
bool window_show(Window *window, Error *error);

/* NULL if nothing is to be shown over the game. The caller releases it. */
FrameImage *window_draw_overlay(Window *window, float scale);

/* The steps of `exchange_pads`, with the lock held. */
void window_read_pads(Window *window, const bool rumble[PAD_PORTS], Pad pads[PAD_PORTS],
                      unsigned wishes[PAD_PORTS]);
void window_equip_pads(Window *window, Pad pads[PAD_PORTS], const unsigned wishes[PAD_PORTS]);
