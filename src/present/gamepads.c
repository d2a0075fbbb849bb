#include "present/gamepads.h"

#include "base/alloc.h"
#include "base/log.h"

#include <SDL.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>

enum { POLL_MILLISECONDS = 4, RUMBLE_MILLISECONDS = 100, RUMBLE_STRENGTH = 0xC000 };

/* The console's triggers click at the end of their travel. */
static const float trigger_click = 0.9F;

/* By place, as the console's pad has them: B is left of A, X right of it and Y above. */
static const struct {
    SDL_GameControllerButton from;
    PadButton to;
} buttons[] = {
    {SDL_CONTROLLER_BUTTON_A, PAD_A},
    {SDL_CONTROLLER_BUTTON_X, PAD_B},
    {SDL_CONTROLLER_BUTTON_B, PAD_X},
    {SDL_CONTROLLER_BUTTON_Y, PAD_Y},
    {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, PAD_Z},
    {SDL_CONTROLLER_BUTTON_START, PAD_START},
    {SDL_CONTROLLER_BUTTON_DPAD_UP, PAD_UP},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, PAD_DOWN},
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, PAD_LEFT},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, PAD_RIGHT},
};

typedef enum Motor { MOTOR_AS_IT_IS, MOTOR_STOP, MOTOR_RUN } Motor;

struct Gamepads {
    float dead_zone;
    bool may_rumble;
    SDL_Thread *thread;
    SDL_GameController *devices[PAD_PORTS]; /* The thread's own. */
    atomic_bool stopping;
    _Atomic(Motor) motors[PAD_PORTS];
    pthread_mutex_t lock; /* Guards `pads`, and is never held over a call to SDL. */
    Pad pads[PAD_PORTS];
};

static void close_unplugged(Gamepads *gamepads) {
    for (unsigned port = 0; port < PAD_PORTS; port++) {
        if (gamepads->devices[port] && !SDL_GameControllerGetAttached(gamepads->devices[port])) {
            SDL_GameControllerClose(gamepads->devices[port]);
            gamepads->devices[port] = NULL;
            log_notice("pad %u was unplugged", port + 1);
        }
    }
}

static void open_plugged(Gamepads *gamepads) {
    for (int index = 0; index < SDL_NumJoysticks(); index++) {
        unsigned port = 0;
        while (port < PAD_PORTS && gamepads->devices[port])
            port++;
        if (port == PAD_PORTS)
            return;
        if (SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(index)) ||
            !SDL_IsGameController(index))
            continue;
        SDL_GameController *device = gamepads->devices[port] = SDL_GameControllerOpen(index);
        if (device) {
            const char *name = SDL_GameControllerName(device);
            SDL_GameControllerSetPlayerIndex(device, (int)port);
            log_notice("pad %u is %s", port + 1, name ? name : "a gamepad");
        }
    }
}

static float read_axis(SDL_GameController *device, SDL_GameControllerAxis axis) {
    return (float)SDL_GameControllerGetAxis(device, axis) / SDL_JOYSTICK_AXIS_MAX;
}

/* The dead zone is round, and travel starts from its edge, so that no direction or tilt is lost. */
static void shape_stick(float dead_zone, float right, float down, float *x, float *y) {
    float length = hypotf(right, down);
    if (length <= dead_zone)
        return;
    float scale = (fminf(length, 1) - dead_zone) / (1 - dead_zone) / length;
    *x = right * scale;
    *y = -down * scale;
}

static Pad read_device(SDL_GameController *device, float dead_zone) {
    Pad pad = {
        .connected = true,
        .trigger_left = read_axis(device, SDL_CONTROLLER_AXIS_TRIGGERLEFT),
        .trigger_right = read_axis(device, SDL_CONTROLLER_AXIS_TRIGGERRIGHT),
    };
    for (size_t i = 0; i < COUNT_OF(buttons); i++)
        if (SDL_GameControllerGetButton(device, buttons[i].from))
            pad.buttons |= buttons[i].to;
    pad.buttons |= pad.trigger_left > trigger_click ? PAD_L : 0;
    pad.buttons |= pad.trigger_right > trigger_click ? PAD_R : 0;
    shape_stick(dead_zone, read_axis(device, SDL_CONTROLLER_AXIS_LEFTX),
                read_axis(device, SDL_CONTROLLER_AXIS_LEFTY), &pad.stick_x, &pad.stick_y);
    shape_stick(dead_zone, read_axis(device, SDL_CONTROLLER_AXIS_RIGHTX),
                read_axis(device, SDL_CONTROLLER_AXIS_RIGHTY), &pad.substick_x, &pad.substick_y);
    return pad;
}

static void serve_port(Gamepads *gamepads, unsigned port) {
    SDL_GameController *device = gamepads->devices[port];
    Pad pad = device ? read_device(device, gamepads->dead_zone) : (Pad){0};
    pthread_mutex_lock(&gamepads->lock);
    gamepads->pads[port] = pad;
    pthread_mutex_unlock(&gamepads->lock);

    Motor motor = atomic_exchange(&gamepads->motors[port], MOTOR_AS_IT_IS);
    Uint16 strength = motor == MOTOR_RUN ? RUMBLE_STRENGTH : 0;
    if (device && motor != MOTOR_AS_IT_IS)
        SDL_GameControllerRumble(device, strength, strength, RUMBLE_MILLISECONDS);
}

static int serve(void *context) {
    Gamepads *gamepads = context;
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) {
        log_notice("gamepads will not work: %s", SDL_GetError());
        return 0;
    }
    while (!gamepads->stopping) {
        SDL_GameControllerUpdate();
        close_unplugged(gamepads);
        open_plugged(gamepads);
        for (unsigned port = 0; port < PAD_PORTS; port++)
            serve_port(gamepads, port);
        SDL_Delay(POLL_MILLISECONDS);
    }
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER); /* Closes the devices, and stops their motors. */
    return 0;
}

Gamepads *gamepads_create(const Settings *settings) {
    /* Or SDL would scan for devices whenever the window asks for its events. */
    SDL_SetHintWithPriority(SDL_HINT_AUTO_UPDATE_JOYSTICKS, "0", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    Gamepads *gamepads = alloc_zeroed(1, sizeof *gamepads);
    gamepads->dead_zone = (float)settings->dead_zone_percent / 100;
    gamepads->may_rumble = settings->rumble;
    pthread_mutex_init(&gamepads->lock, NULL);
    gamepads->thread = SDL_CreateThread(serve, "gamepads", gamepads);
    if (!gamepads->thread)
        log_notice("gamepads will not work: %s", SDL_GetError());
    return gamepads;
}

void gamepads_destroy(Gamepads *gamepads) {
    gamepads->stopping = true;
    SDL_WaitThread(gamepads->thread, NULL);
    pthread_mutex_destroy(&gamepads->lock);
    free(gamepads);
}

void gamepads_exchange(Gamepads *gamepads, const bool rumble[PAD_PORTS], Pad pads[PAD_PORTS]) {
    pthread_mutex_lock(&gamepads->lock);
    for (unsigned port = 0; port < PAD_PORTS; port++) {
        pads[port] = gamepads->pads[port];
        gamepads->motors[port] = rumble[port] && gamepads->may_rumble ? MOTOR_RUN : MOTOR_STOP;
    }
    pthread_mutex_unlock(&gamepads->lock);
}
