#include "present/window.h"

#include "base/log.h"
#include "base/seconds.h"
#include "present/display.h"
#include "present/theme.h"

#include <SDL.h>
#include <SDL_vulkan.h>
#include <math.h>

enum { MOST_EXTENSIONS = 16, NOTICE_MILLISECONDS = 2000, FAST_SPEED = 4 };

static void set_title(Window *window, const char *ending) {
    char *title = alloc_printf("%s%s - %s", window->title,
                               window->wish == PRESENTER_PAUSE ? " (paused)" : "", ending);
    if (window->handle)
        SDL_SetWindowTitle(window->handle, title);
    free(title);
}

static void tell(Presenter *presenter, const char *notice) {
    Window *window = (Window *)presenter;
    set_title(window, notice);
    snprintf(window->overlay.notice, sizeof window->overlay.notice, "%s", notice);
    window->overlay.stale = true;
    window->notice_end = SDL_GetTicks64() + NOTICE_MILLISECONDS;
}

void window_set_wish(Window *window, PresenterWish wish) {
    window->wish = wish;
    set_title(window, "ferry");
    window->overlay.stale |= *window->overlay.notice;
    *window->overlay.notice = 0;
    window->notice_end = 0;
}

void window_rename(Window *window, const char *title) {
    if (!strcmp(window->title, title))
        return;
    free(window->title);
    window->title = alloc_printf("%s", title);
    set_title(window, "ferry");
}

static bool draw(Presenter *presenter, const Frame *frame, Error *error) {
    Window *window = (Window *)presenter;
    window->stale = true;
    picture_clock_tick(&window->clock, seconds_now());
    return render_replay(presenter->renderer, frame, error);
}

unsigned window_poll(Window *window, Pad *pad) {
    window_take_events(window);
    if (window->notice_end && SDL_GetTicks64() > window->notice_end)
        window_set_wish(window, window->wish);
    speaker_attend(&window->speaker, seconds_now());
    GamepadsGlance glance =
        window->gamepads ? gamepads_glance(window->gamepads) : (GamepadsGlance){0};
    *pad = window->panel.open ? glance.menu : glance.first;
    if (panel_menu(&window->panel))
        menu_hear(window->panel.menu, CONTROL_GAMEPAD, glance.pushed);
    if (glance.lost && !window->panel.open)
        window_miss_gamepad(window, glance.lost);
    return glance.wishes | keyboard_peek(&window->keyboard, window->settings.keys, pad) |
           (window->stays_fast && !window->panel.open ? WISH_FAST_FORWARD : 0);
}

/* Sound that was off at the start needs its part of SDL, which cannot start while gamepads are
 * served. */
static void apply_settings(Window *window) {
    const Settings *settings = &window->panel.settings;
    if (window->handle && settings->fullscreen != window_is_fullscreen(window))
        window_set_fullscreen(window, settings->fullscreen);
    if (window->presenter.renderer)
        picture_apply(window->presenter.renderer, settings);
    sound_queue_set_volume(window->sound, (float)settings->volume_percent / 100);
    pthread_mutex_lock(&window->lock);
    window->settings = *settings;
    if (window->gamepads && settings->volume_percent && !window->speaker.queue) {
        gamepads_destroy(window->gamepads);
        window_open_devices(window);
    } else if (window->gamepads) {
        gamepads_configure(window->gamepads, settings);
    }
    pthread_mutex_unlock(&window->lock);
}

PresenterWish window_serve(Window *window, const Pad *pad, unsigned wishes, double seconds) {
    Panel *panel = &window->panel;
    if (wishes & WISH_REMOTE_SETTINGS && window->presenter.has_remotes)
        wishes |= WISH_SETTINGS;
    if (wishes & ~window->wishes & WISH_SETTINGS && !panel->stands_alone)
        window_toggle_pause_menu(window);
    window->wishes = wishes;
    window->is_fast = wishes & WISH_FAST_FORWARD;
    if (seconds_now() < window->deaf_until)
        panel->held_keys = ~0U;
    panel_steer(panel, pad, seconds);
    if (panel->changed) {
        apply_settings(window);
        settings_publish(&panel->settings);
    }
    if (panel->pressed == PANEL_QUIT)
        window->wish = PRESENTER_QUIT;
    window->wants_recentre |= panel->pressed == PANEL_RECENTRE;
    if (panel->open) {
        pthread_mutex_lock(&window->lock);
        window->holds_back = true;
        pthread_mutex_unlock(&window->lock);
    }
    if (panel->menu) {
        panel->stale |= panel->menu->stale;
        panel->menu->stale = false;
    }
    overlay_attend(&window->overlay, seconds);
    window->cover_stale |= panel->stale || (window->overlay.stale && !panel->open);
    window->stale |= window->cover_stale;
    panel->changed = false;
    panel->pressed = 0;
    return panel->open && window->wish == PRESENTER_PLAY ? PRESENTER_PAUSE : window->wish;
}

/* Over the whole window, so that the panel has no bars beside it. Releases the image. */
static FrameImage *widen(FrameImage *image, float width, float height) {
    FrameImage *whole = canvas_create(fmaxf(width, (float)image->width),
                                      fmaxf(height, (float)image->height), 1, BACKGROUND, NULL)
                            .image;
    size_t left = (whole->width - image->width) / 2, top = (whole->height - image->height) / 2;
    for (size_t y = 0; y < image->height; y++)
        memcpy(whole->pixels + 4 * ((top + y) * whole->width + left),
               image->pixels + 4 * y * image->width, 4 * (size_t)image->width);
    frame_image_release(image);
    return whole;
}

FrameImage *window_draw_overlay(Window *window, float scale) {
    const Presenter *presenter = &window->presenter;
    return overlay_shows(&window->overlay) && !window->panel.open && panel_font(&window->panel)
               ? overlay_draw(&window->overlay, &presenter->meter, presenter->retrace_rate,
                              window->panel.font, scale)
               : NULL;
}

static void draw_cover(Window *window, int width, int height) {
    const Panel *panel = &window->panel;
    const float most_pixels = 3840 * 2160; /* A larger cover of the whole window is stretched. */
    float share = panel->stands_alone ? fminf(sqrtf(most_pixels / (float)(width * height)), 1) : 1;
    float scale = fmaxf(window_fit_panel(window, width, height) * share, 0.1F);
    FrameImage *image =
        panel->open ? panel_draw(panel, scale) : window_draw_overlay(window, fmaxf(scale, 0.7F));
    if (image && panel->stands_alone)
        image = widen(image, (float)width * share, (float)height * share);
    render_set_cover(window->presenter.renderer, image,
                     panel->stands_alone ? RENDER_COVER_ALONE
                     : panel->open       ? RENDER_COVER_MIDDLE
                                         : RENDER_COVER_CORNER);
    frame_image_release(image);
    SDL_ShowCursor(window_is_fullscreen(window) && !panel->open ? SDL_DISABLE : SDL_ENABLE);
}

/* Vulkan may notice a lost display before SDL does, and names it less well. */
static bool check_display(const Window *window, Error *error) {
    if (window->handle && display_check(error))
        SDL_PumpEvents();
    return display_check(error);
}

bool window_show(Window *window, Error *error) {
    if (!display_check(error))
        return false;
    if (!window->handle || !window->stale ||
        SDL_GetWindowFlags(window->handle) & SDL_WINDOW_MINIMIZED)
        return true;
    int width, height;
    SDL_Vulkan_GetDrawableSize(window->handle, &width, &height);
    if (window->cover_stale && !window->covered)
        draw_cover(window, width, height);
    window->stale = window->cover_stale = false;
    if (render_present(window->presenter.renderer, width, height, error))
        return true;
    check_display(window, error);
    return false;
}

static bool attend(Presenter *presenter, PresenterWish *wish, Error *error) {
    Window *window = (Window *)presenter;
    Pad pad;
    unsigned wishes = window_poll(window, &pad);
    *wish = window_serve(window, &pad, wishes, seconds_now());
    window->panel.stale = window->overlay.stale = false;
    window->stale |=
        render_set_moment(presenter->renderer, picture_clock_moment(&window->clock, seconds_now()));
    return window_show(window, error);
}

bool window_converse(Window *window, Menu *menu, bool (*goes_on)(Menu *menu), Error *error) {
    const double attention_seconds = 0.01;
    Presenter *presenter = &window->presenter;
    window->panel.font = font_open(error);
    window->panel.stands_alone = true;
    presenter->retrace_rate = 60; /* A headset chooses its refresh rate by it. */
    if (!window->panel.font)
        return false;
    window->deaf_until = seconds_now() + 0.5;
    panel_show_menu(&window->panel, menu);
    for (PresenterWish wish = PRESENTER_PAUSE; wish != PRESENTER_QUIT && goes_on(menu);) {
        if (!presenter->attend(presenter, &wish, error) &&
            !(presenter->renew && presenter->renew(presenter, error)))
            return false;
        if (!presenter->await_turn) /* Such a presenter has waited for its display. */
            seconds_sleep_until(seconds_now() + attention_seconds);
    }
    return true;
}

void window_read_pads(Window *window, const bool rumble[PAD_PORTS], Pad pads[PAD_PORTS],
                      unsigned wishes[PAD_PORTS]) {
    if (window->gamepads)
        gamepads_exchange(window->gamepads, rumble, pads, wishes);
    wishes[0] |= keyboard_read(&window->keyboard, window->settings.keys, &pads[0]);
}

void window_equip_pads(Window *window, Pad pads[PAD_PORTS], const unsigned wishes[PAD_PORTS]) {
    Remote *remote = &pads->remote;
    window->holds_back &= pads->buttons || remote->buttons || remote->classic_buttons;
    if (window->holds_back)
        pads->buttons = remote->buttons = remote->classic_buttons = 0;
    for (unsigned port = 0; port < PAD_PORTS; port++) {
        PortSettings settings = settings_of_port(&window->settings, port);
        holder_equip(&window->holders[port], &settings, wishes[port], &pads[port]);
    }
}

static void exchange_pads(Presenter *presenter, const bool rumble[PAD_PORTS], Pad pads[PAD_PORTS]) {
    Window *window = (Window *)presenter;
    unsigned wishes[PAD_PORTS] = {0};
    pthread_mutex_lock(&window->lock);
    window_read_pads(window, rumble, pads, wishes);
    window_equip_pads(window, pads, wishes);
    pthread_mutex_unlock(&window->lock);
}

static void play_sound(Presenter *presenter, const SoundSample *samples, size_t count,
                       double rate) {
    Window *window = (Window *)presenter;
    pthread_mutex_lock(&window->lock);
    bool heard = window->speaker.queue && (presenter->await_turn || !window->is_fast);
    pthread_mutex_unlock(&window->lock);
    if (heard)
        sound_queue_push(window->sound, samples, count, rate);
}

static void cut_sound(Presenter *presenter) {
    sound_queue_cut(((Window *)presenter)->sound);
}

static double speed(Presenter *presenter) {
    Window *window = (Window *)presenter;
    return window->is_fast ? FAST_SPEED : sound_queue_speed(window->sound);
}

void window_end(Presenter *presenter) {
    Window *window = (Window *)presenter;
    panel_free(&window->panel);
    menu_free(&window->pause_menu);
    if (window->gamepads)
        gamepads_destroy(window->gamepads);
    speaker_close(&window->speaker);
    sound_queue_destroy(window->sound);
    if (presenter->renderer)
        render_destroy(presenter->renderer);
    Error lost;
    if (check_display(window, &lost))
        SDL_Quit();
    pthread_mutex_destroy(&window->lock);
    free(window->title);
}

static bool no_window(Error *error) {
    return error_set(error, ERROR_SYSTEM,
                     "cannot open a window (%s); it needs a display and a Vulkan driver, such as "
                     "mesa-vulkan-drivers, or use --headless",
                     SDL_GetError());
}

static bool create_surface(void *handle, VkInstance instance, VkSurfaceKHR *surface, Error *error) {
    return SDL_Vulkan_CreateSurface(handle, instance, surface) || no_window(error);
}

void window_start(Window *window, const char *title, const Settings *settings) {
    window->presenter = (Presenter){
        .draw = draw,
        .attend = attend,
        .tell = tell,
        .cut_sound = cut_sound,
        .destroy = window_end,
        .exchange_pads = exchange_pads,
        .play_sound = play_sound,
        .speed = speed,
    };
    window->title = alloc_printf("%s", title);
    window->settings = window->panel.settings = *settings;
    window->sound = sound_queue_create((float)settings->volume_percent / 100);
    pthread_mutex_init(&window->lock, NULL);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_APP_NAME, "ferry");
}

bool window_open(Window *window, Error *error) {
    const Settings *settings = &window->settings;
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (!display_check(error))
        return false;
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return no_window(error);
    SDL_StopTextInput(); /* Or an input method may take the keys. */
    window->handle =
        SDL_CreateWindow("ferry", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         (int)settings->window_width, (int)settings->window_height,
                         SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!window->handle)
        return no_window(error);
    display_watch(window->handle);
    window_set_wish(window, PRESENTER_PLAY);
    window_set_fullscreen(window, settings->fullscreen);
    return true;
}

/* A headset's frames must not wait for the desktop's display. */
bool window_create_renderer(Window *window, const RenderHost *host, Error *error) {
    const char *extensions[MOST_EXTENSIONS];
    RenderWindow target = {.extensions = extensions,
                           .context = window->handle,
                           .vsync = window->settings.vsync && !host,
                           .wide = window->settings.widescreen,
                           .host = host};
    if (window->handle) {
        target.create_surface = create_surface;
        target.extension_count = MOST_EXTENSIONS;
        if (!SDL_Vulkan_GetInstanceExtensions(window->handle, &target.extension_count, extensions))
            return no_window(error);
    }
    window->presenter.renderer = render_create(&target, error);
    if (window->presenter.renderer)
        picture_apply(window->presenter.renderer, &window->settings);
    return window->presenter.renderer;
}

/* A surface or a GPU may be lost while the computer sleeps or a monitor goes, and take a moment to
 * come back. What fails over and over ends the run. */
static bool renew(Presenter *presenter, Error *error) {
    enum { MOST_LOSSES = 3, CALM_SECONDS = 60, PATIENCE_SECONDS = 5 };
    const double retry_seconds = 0.25, now = seconds_now();
    Window *window = (Window *)presenter;
    window->losses = now < window->last_loss + CALM_SECONDS ? window->losses + 1 : 1;
    window->last_loss = now;
    if (window->losses > MOST_LOSSES || !check_display(window, error))
        return false;
    log_notice("%s; drawing starts afresh", error->message);
    render_destroy(presenter->renderer);
    presenter->renderer = NULL;
    while (check_display(window, error) && !window_create_renderer(window, NULL, error) &&
           seconds_now() < now + PATIENCE_SECONDS)
        seconds_sleep_until(seconds_now() + retry_seconds);
    window->stale = window->cover_stale = true;
    return presenter->renderer;
}

void window_open_devices(Window *window) {
    if (window->settings.volume_percent)
        window->speaker = speaker_open(window->sound);
    window->gamepads = gamepads_create(&window->settings);
}

Presenter *presenter_create_window(const char *title, const Settings *settings, Error *error) {
    Window *window = alloc_zeroed(1, sizeof *window);
    window_start(window, title, settings);
    window->presenter.can_skip = true;
    window->presenter.renew = renew;
    if (!window_open(window, error) || !window_create_renderer(window, NULL, error)) {
        presenter_destroy(&window->presenter);
        return NULL;
    }
    window_open_devices(window);
    return &window->presenter;
}
