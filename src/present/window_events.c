/* What the keys and the mouse do in a window. */
#include "present/window.h"

#include <SDL.h>
#include <math.h>

/* Of the window, so that the game shows round it. */
static const float panel_share = 0.85F;

bool window_is_fullscreen(const Window *window) {
    return SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN;
}

void window_set_fullscreen(Window *window, bool on) {
    SDL_SetWindowFullscreen(window->handle, on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    SDL_ShowCursor(on && !window->panel.open ? SDL_DISABLE : SDL_ENABLE);
    window->panel.settings.fullscreen = on;
    window->panel.stale = true;
}

static void press_key(Window *window, SDL_Keysym key) {
    SDL_Scancode code = key.scancode;
    bool shifted = key.mod & KMOD_SHIFT;
    if (code == SDL_SCANCODE_F11 && shifted)
        window_toggle_graph(window);
    else if (code == SDL_SCANCODE_ESCAPE && window_is_fullscreen(window))
        window_set_fullscreen(window, false);
    else if (code == SDL_SCANCODE_ESCAPE)
        window->wish = PRESENTER_QUIT;
    else if (code == SDL_SCANCODE_P && window->wish == PRESENTER_PLAY)
        window_toggle_pause_menu(window);
    else if (code == SDL_SCANCODE_P || code == SDL_SCANCODE_PAUSE)
        window_set_wish(window, window->wish == PRESENTER_PLAY ? PRESENTER_PAUSE : PRESENTER_PLAY);
    else if (code >= SDL_SCANCODE_F1 && code <= SDL_SCANCODE_F8 && !(key.mod & KMOD_ALT))
        window->presenter.request = (PresenterRequest){1 + code - SDL_SCANCODE_F1, shifted};
    else if (code == SDL_SCANCODE_F9)
        window->presenter.wants_next_disc = true;
    else if (code == SDL_SCANCODE_F10)
        panel_show(&window->panel, !window->panel.open || window->panel.on_menu);
    else if (code == SDL_SCANCODE_F12 && shifted)
        window->presenter.wants_capture = true;
    else if (code == SDL_SCANCODE_F12 && window->panel.in_headset)
        window->wants_recentre = true;
    else if (code == SDL_SCANCODE_F12)
        window_take_screenshot(window);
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

float window_fit_panel(const Window *window, int width, int height) {
    const float most_over_game = 4;
    float whole = fminf((float)width / PANEL_WIDTH, (float)height / PANEL_HEIGHT);
    return window->panel.stands_alone ? whole : fminf(panel_share * whole, most_over_game);
}

static void point_at_panel(Window *window, int x, int y, bool down) {
    if (window->covered)
        return;
    int width, height;
    SDL_GetWindowSize(window->handle, &width, &height);
    float scale = window_fit_panel(window, width, height);
    panel_point(&window->panel, (float)(2 * x + 1 - width) / (scale * PANEL_WIDTH),
                (float)(height - 2 * y - 1) / (scale * PANEL_HEIGHT), down);
}

/* Only the directions repeat. */
static bool press_panel_key(Panel *panel, SDL_Keysym key, bool repeats) {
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
        if ((key.scancode == codes[which][0] || key.scancode == codes[which][1]) &&
            (!repeats || (which != PANEL_ACCEPT && which != PANEL_BACK)))
            panel_press(panel,
                        which == PANEL_NEXT_TAB && key.mod & KMOD_SHIFT ? PANEL_LAST_TAB : which);
    return panel->stands_alone ||
           (key.scancode != SDL_SCANCODE_P &&
            (key.scancode < SDL_SCANCODE_F1 || key.scancode > SDL_SCANCODE_F12));
}

/* Whether the menu takes it. */
static bool handle_menu_event(Menu *menu, const SDL_Event *event) {
    bool is_key = event->type == SDL_KEYDOWN, is_click = event->type == SDL_MOUSEBUTTONDOWN;
    if (menu->look.hear && menu->look.device == CONTROL_KEYBOARD && (is_key || is_click) &&
        !(is_key && event->key.keysym.scancode == SDL_SCANCODE_ESCAPE)) {
        menu_hear(menu, CONTROL_KEYBOARD, 0);
        if (is_click || !event->key.repeat)
            menu_hear(menu, CONTROL_KEYBOARD,
                      is_key ? event->key.keysym.scancode : SOURCE_MOUSE + event->button.button);
        return true;
    }
    if (event->type == SDL_MOUSEWHEEL)
        menu_scroll(menu, -event->wheel.y);
    else if (event->type == SDL_DROPFILE)
        menu_drop(menu, event->drop.file);
    return false;
}

/* Whether the panel takes it. What is let go of reaches the game too. */
static bool handle_panel_event(Window *window, const SDL_Event *event) {
    if (panel_menu(&window->panel) && handle_menu_event(window->panel.menu, event))
        return true;
    /* A mouse that lies where a window opens has not chosen anything. */
    if (event->type == SDL_MOUSEMOTION && (event->motion.xrel || event->motion.yrel))
        point_at_panel(window, event->motion.x, event->motion.y,
                       event->motion.state & SDL_BUTTON_LMASK);
    if ((event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) &&
        event->button.button == SDL_BUTTON_LEFT)
        point_at_panel(window, event->button.x, event->button.y, event->button.state);
    return event->type == SDL_MOUSEBUTTONDOWN ||
           (event->type == SDL_KEYDOWN &&
            press_panel_key(&window->panel, event->key.keysym, event->key.repeat));
}

static bool toggles_fullscreen(const SDL_Event *event) {
    const SDL_Keysym *key = &event->key.keysym;
    return event->type == SDL_KEYDOWN && !event->key.repeat &&
           ((key->scancode == SDL_SCANCODE_F11 && !(key->mod & KMOD_SHIFT)) ||
            (key->scancode == SDL_SCANCODE_RETURN && key->mod & KMOD_ALT));
}

static void handle_event(Window *window, const SDL_Event *event) {
    if (toggles_fullscreen(event)) {
        window_set_fullscreen(window, !window_is_fullscreen(window));
        return;
    }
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
        window->stale = window->cover_stale = true;
    else if (event->type == SDL_KEYDOWN && !event->key.repeat)
        press_key(window, event->key.keysym);
    else if (event->type == SDL_KEYUP)
        keyboard_report(&window->keyboard, event->key.keysym.scancode, false);
}

void window_take_events(Window *window) {
    SDL_Event event;
    while (window->handle && window->wish != PRESENTER_QUIT && !window->presenter.request.slot &&
           SDL_PollEvent(&event)) {
        handle_event(window, &event);
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT)
            SDL_free(event.drop.file);
    }
}
