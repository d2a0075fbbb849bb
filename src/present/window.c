#include "present/window.h"

#include "base/seconds.h"

#include <SDL.h>
#include <SDL_vulkan.h>
#include <math.h>

enum { MOST_EXTENSIONS = 16, NOTICE_MILLISECONDS = 2000 };

/* Of the window, so that the game shows round it. */
static const float panel_share = 0.85F;

static bool is_fullscreen(const Window *window) {
    return SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN;
}

static void set_fullscreen(Window *window, bool on) {
    SDL_SetWindowFullscreen(window->handle, on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    SDL_ShowCursor(on && !window->panel.open ? SDL_DISABLE : SDL_ENABLE);
    window->panel.settings.fullscreen = on;
    window->panel.stale = true;
}

static void tell(Presenter *presenter, const char *notice) {
    Window *window = (Window *)presenter;
    if (!window->handle)
        return;
    char *title = alloc_printf("%s%s - %s", window->title,
                               window->wish == PRESENTER_PAUSE ? " (paused)" : "", notice);
    SDL_SetWindowTitle(window->handle, title);
    window->notice_end = SDL_GetTicks64() + NOTICE_MILLISECONDS;
    free(title);
}

void window_set_wish(Window *window, PresenterWish wish) {
    window->wish = wish;
    tell(&window->presenter, "ferry");
    window->notice_end = 0;
}

static void press_key(Window *window, SDL_Keysym key) {
    SDL_Scancode code = key.scancode;
    if (code == SDL_SCANCODE_F11 || (code == SDL_SCANCODE_RETURN && key.mod & KMOD_ALT))
        set_fullscreen(window, !is_fullscreen(window));
    else if (code == SDL_SCANCODE_ESCAPE && is_fullscreen(window))
        set_fullscreen(window, false);
    else if (code == SDL_SCANCODE_ESCAPE)
        window->wish = PRESENTER_QUIT;
    else if (code == SDL_SCANCODE_P || code == SDL_SCANCODE_PAUSE)
        window_set_wish(window, window->wish == PRESENTER_PLAY ? PRESENTER_PAUSE : PRESENTER_PLAY);
    else if (code >= SDL_SCANCODE_F1 && code <= SDL_SCANCODE_F8 && !(key.mod & KMOD_ALT))
        window->presenter.request =
            (PresenterRequest){1 + code - SDL_SCANCODE_F1, key.mod & KMOD_SHIFT};
    else if (code == SDL_SCANCODE_F9)
        window->presenter.wants_next_disc = true;
    else if (code == SDL_SCANCODE_F10)
        panel_show(&window->panel, !window->panel.open);
    else if (code == SDL_SCANCODE_F12 && key.mod & KMOD_SHIFT)
        window->presenter.wants_capture = true;
    else if (code == SDL_SCANCODE_F12)
        window->wants_recentre = true;
    else
        keyboard_report(&window->keyboard, code, true);
}

static void move_mouse(Window *window, int x, int y) {
    int width, height;
    SDL_GetWindowSize(window->handle, &width, &height);
    VkExtent2D size = render_picture_area(window->presenter.renderer, width, height).extent;
    /* The game points only within its own picture, however much wider its scene is shown. */
    float across = (float)size.height * picture_console_aspect(&window->settings);
    keyboard_report_mouse(&window->keyboard, (float)(2 * x + 1 - width) / across,
                          (float)(height - 2 * y - 1) / (float)size.height);
}

static float fit_panel(int width, int height) {
    return panel_share * fminf((float)width / PANEL_WIDTH, (float)height / PANEL_HEIGHT);
}

static void point_at_panel(Window *window, int x, int y, bool down) {
    if (window->covered)
        return;
    int width, height;
    SDL_GetWindowSize(window->handle, &width, &height);
    float scale = fit_panel(width, height);
    panel_point(&window->panel, (float)(2 * x + 1 - width) / (scale * PANEL_WIDTH),
                (float)(height - 2 * y - 1) / (scale * PANEL_HEIGHT), down);
}

static bool press_panel_key(Panel *panel, SDL_Keysym key) {
    static const SDL_Scancode codes[PANEL_KEYS][2] = {
        [PANEL_UP] = {SDL_SCANCODE_UP, SDL_SCANCODE_W},
        [PANEL_DOWN] = {SDL_SCANCODE_DOWN, SDL_SCANCODE_S},
        [PANEL_LEFT] = {SDL_SCANCODE_LEFT, SDL_SCANCODE_A},
        [PANEL_RIGHT] = {SDL_SCANCODE_RIGHT, SDL_SCANCODE_D},
        [PANEL_ACCEPT] = {SDL_SCANCODE_RETURN, SDL_SCANCODE_SPACE},
        [PANEL_BACK] = {SDL_SCANCODE_ESCAPE, SDL_SCANCODE_ESCAPE},
        [PANEL_LAST_TAB] = {SDL_SCANCODE_PAGEUP, SDL_SCANCODE_PAGEUP},
        [PANEL_NEXT_TAB] = {SDL_SCANCODE_PAGEDOWN, SDL_SCANCODE_TAB},
    };
    for (PanelKey which = 0; which < PANEL_KEYS && !(key.mod & KMOD_ALT); which++)
        if (key.scancode == codes[which][0] || key.scancode == codes[which][1])
            panel_press(panel,
                        which == PANEL_NEXT_TAB && key.mod & KMOD_SHIFT ? PANEL_LAST_TAB : which);
    return key.scancode < SDL_SCANCODE_F1 || key.scancode > SDL_SCANCODE_F12;
}

/* Whether the panel takes it. What is let go of reaches the game too. */
static bool handle_panel_event(Window *window, const SDL_Event *event) {
    if (event->type == SDL_MOUSEMOTION)
        point_at_panel(window, event->motion.x, event->motion.y,
                       event->motion.state & SDL_BUTTON_LMASK);
    if ((event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) &&
        event->button.button == SDL_BUTTON_LEFT)
        point_at_panel(window, event->button.x, event->button.y, event->button.state);
    return event->type == SDL_MOUSEBUTTONDOWN ||
           (event->type == SDL_KEYDOWN && press_panel_key(&window->panel, event->key.keysym));
}

static void handle_event(Window *window, const SDL_Event *event) {
    if (window->panel.open && handle_panel_event(window, event))
        return;
    if (event->type == SDL_QUIT)
        window->wish = PRESENTER_QUIT;
    else if (event->type == SDL_MOUSEMOTION)
        move_mouse(window, event->motion.x, event->motion.y);
    else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP)
        keyboard_report(&window->keyboard, SOURCE_MOUSE + event->button.button,
                        event->button.state);
    else if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_LEAVE)
        keyboard_report_mouse(&window->keyboard, INFINITY, INFINITY);
    else if (event->type == SDL_WINDOWEVENT)
        window->stale = true;
    else if (event->type == SDL_KEYDOWN && !event->key.repeat)
        press_key(window, event->key.keysym);
    else if (event->type == SDL_KEYUP)
        keyboard_report(&window->keyboard, event->key.keysym.scancode, false);
}

static bool draw(Presenter *presenter, const Frame *frame, Error *error) {
    Window *window = (Window *)presenter;
    window->stale = true;
    picture_clock_tick(&window->clock, seconds_now());
    return render_replay(presenter->renderer, frame, error);
}

unsigned window_poll(Window *window, Pad *pad) {
    SDL_Event event;
    while (window->handle && window->wish != PRESENTER_QUIT && !window->presenter.request.slot &&
           SDL_PollEvent(&event))
        handle_event(window, &event);
    if (window->notice_end && SDL_GetTicks64() > window->notice_end)
        window_set_wish(window, window->wish);
    speaker_attend(&window->speaker, seconds_now());
    *pad = (Pad){0};
    unsigned wishes = window->gamepads ? gamepads_peek(window->gamepads, pad) : 0;
    return wishes | keyboard_peek(&window->keyboard, window->settings.keys, pad);
}

/* Sound that was off at the start needs its part of SDL, which cannot start while gamepads are
 * served. */
static void apply_settings(Window *window) {
    const Settings *settings = &window->panel.settings;
    if (window->handle && settings->fullscreen != is_fullscreen(window))
        set_fullscreen(window, settings->fullscreen);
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
    if (wishes & ~window->wishes & WISH_SETTINGS)
        panel_show(panel, !panel->open);
    window->wishes = wishes;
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
    window->stale |= panel->stale;
    window->panel_scale = panel->stale ? -1 : window->panel_scale;
    panel->changed = false;
    panel->pressed = 0;
    return panel->open && window->wish == PRESENTER_PLAY ? PRESENTER_PAUSE : window->wish;
}

static void cover_with_panel(Window *window, float scale) {
    if (scale == window->panel_scale || window->covered)
        return;
    FrameImage *image = scale > 0 ? panel_draw(&window->panel, scale) : NULL;
    render_set_cover(window->presenter.renderer, image, false);
    frame_image_release(image);
    window->panel_scale = scale;
    SDL_ShowCursor(is_fullscreen(window) && !image ? SDL_DISABLE : SDL_ENABLE);
}

bool window_show(Window *window, Error *error) {
    if (!window->handle || !window->stale ||
        SDL_GetWindowFlags(window->handle) & SDL_WINDOW_MINIMIZED)
        return true;
    window->stale = false;
    int width, height;
    SDL_Vulkan_GetDrawableSize(window->handle, &width, &height);
    cover_with_panel(window, window->panel.open ? fmaxf(fit_panel(width, height), 0.1F) : 0);
    return render_present(window->presenter.renderer, width, height, error);
}

static bool attend(Presenter *presenter, PresenterWish *wish, Error *error) {
    Window *window = (Window *)presenter;
    Pad pad;
    unsigned wishes = window_poll(window, &pad);
    *wish = window_serve(window, &pad, wishes, seconds_now());
    window->panel.stale = false;
    window->stale |=
        render_set_moment(presenter->renderer, picture_clock_moment(&window->clock, seconds_now()));
    return window_show(window, error);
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
    bool heard = window->speaker.queue;
    pthread_mutex_unlock(&window->lock);
    if (heard)
        sound_queue_push(window->sound, samples, count, rate);
}

static void cut_sound(Presenter *presenter) {
    sound_queue_cut(((Window *)presenter)->sound);
}

static double speed(Presenter *presenter) {
    return sound_queue_speed(((Window *)presenter)->sound);
}

void window_end(Presenter *presenter) {
    Window *window = (Window *)presenter;
    panel_free(&window->panel);
    if (window->gamepads)
        gamepads_destroy(window->gamepads);
    speaker_close(&window->speaker);
    sound_queue_destroy(window->sound);
    if (presenter->renderer)
        render_destroy(presenter->renderer);
    if (window->handle)
        SDL_DestroyWindow(window->handle);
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
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return no_window(error);
    SDL_StopTextInput(); /* Or an input method may take the keys. */
    window->handle =
        SDL_CreateWindow("ferry", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         (int)settings->window_width, (int)settings->window_height,
                         SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!window->handle)
        return no_window(error);
    window_set_wish(window, PRESENTER_PLAY);
    set_fullscreen(window, settings->fullscreen);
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

void window_open_devices(Window *window) {
    if (window->settings.volume_percent)
        window->speaker = speaker_open(window->sound);
    window->gamepads = gamepads_create(&window->settings);
}

Presenter *presenter_create_window(const char *title, const Settings *settings, Error *error) {
    Window *window = alloc_zeroed(1, sizeof *window);
    window_start(window, title, settings);
    window->presenter.can_skip = true;
    if (!window_open(window, error) || !window_create_renderer(window, NULL, error)) {
        presenter_destroy(&window->presenter);
        return NULL;
    }
    window_open_devices(window);
    return &window->presenter;
}
