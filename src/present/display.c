#include "present/display.h"

#include <SDL.h>
#include <SDL_syswm.h>
#include <X11/Xlibint.h>
#include <stdatomic.h>

static atomic_bool is_lost;
static _Atomic Window watched;

/* SDL falls back on drivers that show nothing. */
bool display_is_there(void) {
    if (!getenv("DISPLAY") && !getenv("WAYLAND_DISPLAY"))
        return false;
    const char *driver = SDL_VideoInit(NULL) == 0 ? SDL_GetCurrentVideoDriver() : NULL;
    bool is_there = driver && strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0;
    SDL_VideoQuit();
    return is_there;
}

static int note_loss(Display *display) {
    (void)display;
    is_lost = true;
    return 0;
}

/* The call that has met the loss goes on, and Xlib would have it write its request to a null
 * pointer. So the display, which is never closed, gets room for requests that go nowhere. */
static void go_on(Display *display, void *context) {
    static _Alignas(long) char nowhere[1 << 16];
    (void)context;
    display->buffer = display->bufptr = nowhere;
    display->bufmax = nowhere + sizeof nowhere;
}

/* Xlib's own handler would end the process, with the saves unwritten. Another program can destroy a
 * window at any time; other errors leave it usable. */
static int note_error(Display *display, XErrorEvent *event) {
    (void)display;
    if ((event->error_code == BadWindow || event->error_code == BadDrawable) &&
        event->resourceid == watched)
        is_lost = true;
    return 0;
}

void display_watch(SDL_Window *window) {
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    if (SDL_GetWindowWMInfo(window, &info) && info.subsystem == SDL_SYSWM_X11) {
        watched = info.info.x11.window;
        XSetErrorHandler(note_error);
        XSetIOErrorHandler(note_loss);
        XSetIOErrorExitHandler(info.info.x11.display, go_on, NULL);
    }
}

bool display_check(Error *error) {
    return !is_lost || error_set(error, ERROR_SYSTEM, "the display has gone");
}
