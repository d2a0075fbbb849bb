/* The presenter that a user plays with: a window, the keyboard, gamepads and the sound device. */
#include "present/presenter.h"

#include "base/seconds.h"
#include "present/gamepads.h"
#include "present/holder.h"
#include "present/keyboard.h"
#include "present/speaker.h"

#include <SDL.h>
#include <SDL_vulkan.h>
#include <math.h>

enum { MOST_EXTENSIONS = 16, NOTICE_MILLISECONDS = 2000 };

typedef struct Window {
    Presenter presenter;
    SDL_Window *handle;
    char *title;
    uint64_t notice_end; /* When the title goes back to normal; 0 if it is. */
    bool stale;          /* What the window shows is not the current picture. */
    PresenterWish wish;
    Settings settings;
    Keyboard keyboard;
    Holder holders[PAD_PORTS];
    Gamepads *gamepads;
    SoundQueue *sound;
    Speaker speaker;
} Window;

static bool is_fullscreen(const Window *window) {
    return SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN;
}

static void set_fullscreen(Window *window, bool on) {
    SDL_SetWindowFullscreen(window->handle, on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    SDL_ShowCursor(on ? SDL_DISABLE : SDL_ENABLE);
}

static void tell(Presenter *presenter, const char *notice) {
    Window *window = (Window *)presenter;
    char *title = alloc_printf("%s%s - %s", window->title,
                               window->wish == PRESENTER_PAUSE ? " (paused)" : "", notice);
    SDL_SetWindowTitle(window->handle, title);
    window->notice_end = SDL_GetTicks64() + NOTICE_MILLISECONDS;
    free(title);
}

static void set_wish(Window *window, PresenterWish wish) {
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
        set_wish(window, window->wish == PRESENTER_PLAY ? PRESENTER_PAUSE : PRESENTER_PLAY);
    else if (code >= SDL_SCANCODE_F1 && code <= SDL_SCANCODE_F8 && !(key.mod & KMOD_ALT))
        window->presenter.request =
            (PresenterRequest){1 + code - SDL_SCANCODE_F1, key.mod & KMOD_SHIFT};
    else if (code == SDL_SCANCODE_F9)
        window->presenter.wants_next_disc = true;
    else
        keyboard_report(&window->keyboard, code, true);
}

static void move_mouse(Window *window, int x, int y) {
    int width, height;
    SDL_GetWindowSize(window->handle, &width, &height);
    float shape = window->settings.widescreen ? 16.F / 9 : 4.F / 3;
    float picture_height = fminf((float)height, (float)width / shape);
    keyboard_report_mouse(&window->keyboard, (float)(2 * x + 1 - width) / (picture_height * shape),
                          (float)(height - 2 * y - 1) / picture_height);
}

static void handle_event(Window *window, const SDL_Event *event) {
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
    ((Window *)presenter)->stale = true;
    return render_replay(presenter->renderer, frame, error);
}

static bool attend(Presenter *presenter, PresenterWish *wish, Error *error) {
    Window *window = (Window *)presenter;
    SDL_Event event;
    while (window->wish != PRESENTER_QUIT && !presenter->request.slot && SDL_PollEvent(&event))
        handle_event(window, &event);
    if (window->notice_end && SDL_GetTicks64() > window->notice_end)
        set_wish(window, window->wish);
    speaker_attend(&window->speaker, seconds_now());
    *wish = window->wish;
    if (!window->stale || SDL_GetWindowFlags(window->handle) & SDL_WINDOW_MINIMIZED)
        return true;
    window->stale = false;
    int width, height;
    SDL_Vulkan_GetDrawableSize(window->handle, &width, &height);
    return render_present(presenter->renderer, width, height, error);
}

static void exchange_pads(Presenter *presenter, const bool rumble[PAD_PORTS], Pad pads[PAD_PORTS]) {
    Window *window = (Window *)presenter;
    unsigned wishes[PAD_PORTS];
    gamepads_exchange(window->gamepads, rumble, pads, wishes);
    wishes[0] |= keyboard_read(&window->keyboard, window->settings.keys, &pads[0]);
    for (unsigned port = 0; port < PAD_PORTS; port++) {
        PortSettings settings = settings_of_port(&window->settings, port);
        holder_equip(&window->holders[port], &settings, wishes[port], &pads[port]);
    }
}

static void play_sound(Presenter *presenter, const SoundSample *samples, size_t count,
                       double rate) {
    Window *window = (Window *)presenter;
    if (window->settings.volume_percent)
        sound_queue_push(window->sound, samples, count, rate);
}

static void cut_sound(Presenter *presenter) {
    sound_queue_cut(((Window *)presenter)->sound);
}

static double speed(Presenter *presenter) {
    return sound_queue_speed(((Window *)presenter)->sound);
}

static void destroy(Presenter *presenter) {
    Window *window = (Window *)presenter;
    if (window->gamepads)
        gamepads_destroy(window->gamepads);
    speaker_close(&window->speaker);
    sound_queue_destroy(window->sound);
    if (presenter->renderer)
        render_destroy(presenter->renderer);
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    SDL_Quit();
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

static bool open_window(Window *window, const Settings *settings, Error *error) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_APP_NAME, "ferry");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return no_window(error);
    SDL_StopTextInput(); /* Or an input method may take the keys. */
    window->handle =
        SDL_CreateWindow("ferry", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         (int)settings->window_width, (int)settings->window_height,
                         SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    const char *extensions[MOST_EXTENSIONS];
    RenderWindow target = {extensions,     MOST_EXTENSIONS, create_surface,
                           window->handle, settings->vsync, settings->widescreen};
    if (!window->handle ||
        !SDL_Vulkan_GetInstanceExtensions(window->handle, &target.extension_count, extensions))
        return no_window(error);
    set_wish(window, PRESENTER_PLAY);
    set_fullscreen(window, settings->fullscreen);
    window->presenter.renderer = render_create(&target, error);
    return window->presenter.renderer;
}

Presenter *presenter_create_window(const char *title, const Settings *settings, Error *error) {
    Window *window = alloc_zeroed(1, sizeof *window);
    window->presenter = (Presenter){
        .draw = draw,
        .attend = attend,
        .tell = tell,
        .cut_sound = cut_sound,
        .destroy = destroy,
        .exchange_pads = exchange_pads,
        .play_sound = play_sound,
        .speed = speed,
    };
    window->title = alloc_printf("%s", title);
    window->settings = *settings;
    window->sound = sound_queue_create((float)settings->volume_percent / 100);
    if (!open_window(window, settings, error)) {
        presenter_destroy(&window->presenter);
        return NULL;
    }
    if (settings->volume_percent)
        window->speaker = speaker_open(window->sound);
    window->gamepads = gamepads_create(settings);
    return &window->presenter;
}
