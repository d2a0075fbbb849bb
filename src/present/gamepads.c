#include "present/gamepads.h"

#include "base/alloc.h"
#include "base/log.h"
#include "base/seconds.h"
#include "present/gyro.h"

#include <SDL.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>

enum { POLL_MILLISECONDS = 4, RUMBLE_MILLISECONDS = 100, RUMBLE_STRENGTH = 0xC000 };

typedef enum Motor { MOTOR_AS_IT_IS, MOTOR_STOP, MOTOR_RUN } Motor;

struct Gamepads {
    SDL_Thread *thread;
    SDL_GameController *devices[PAD_PORTS]; /* The thread's own, as are the gyros. */
    Gyro gyros[PAD_PORTS];
    atomic_bool stopping;
    _Atomic(Motor) motors[PAD_PORTS];
    Binding defaults[CONTROLS];
    pthread_mutex_t lock; /* Guards what follows, and is never held over a call to SDL. */
    PortSettings settings[PAD_PORTS];
    Pad pads[PAD_PORTS];
    unsigned wishes[PAD_PORTS];
    bool is_in_play[PAD_PORTS];
    GamepadsGlance latest, unseen;
};

static void close_unplugged(Gamepads *gamepads) {
    for (unsigned port = 0; port < PAD_PORTS; port++) {
        if (gamepads->devices[port] && !SDL_GameControllerGetAttached(gamepads->devices[port])) {
            SDL_GameControllerClose(gamepads->devices[port]);
            gamepads->devices[port] = NULL;
            log_notice("pad %u was unplugged", port + 1);
            pthread_mutex_lock(&gamepads->lock);
            if (gamepads->is_in_play[port])
                gamepads->unseen.lost = port + 1;
            gamepads->is_in_play[port] = false;
            gamepads->pads[port] = (Pad){0};
            pthread_mutex_unlock(&gamepads->lock);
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
            gamepads->gyros[port] = (Gyro){0};
            log_notice("pad %u is %s", port + 1, name ? name : "a gamepad");
        }
    }
}

static float read_axis(SDL_GameController *device, SDL_GameControllerAxis axis) {
    return (float)SDL_GameControllerGetAxis(device, axis) / SDL_JOYSTICK_AXIS_MAX;
}

/* The dead zone is round, so that no direction is lost either. */
static void read_stick(SDL_GameController *device, SDL_GameControllerAxis across,
                       unsigned dead_zone_percent, float *levels) {
    float travel[] = {read_axis(device, across), read_axis(device, across + 1)};
    float length = hypotf(travel[0], travel[1]);
    for (int i = 0; i < 2 && length > 0; i++)
        levels[SOURCE_AXIS + 2 * (across + i) + (travel[i] > 0)] =
            fabsf(travel[i]) / length * controls_beyond(length, dead_zone_percent);
}

/* Many gamepads have no button to spare, so Back with Start opens the menu too. */
static unsigned read_device(SDL_GameController *device, const PortSettings *settings, Pad *pad,
                            float levels[SOURCE_PARTS]) {
    for (int button = 0; button < SDL_CONTROLLER_BUTTON_MAX; button++)
        levels[SOURCE_BUTTON + button] = SDL_GameControllerGetButton(device, button);
    read_stick(device, SDL_CONTROLLER_AXIS_LEFTX, settings->dead_zone_percent, levels);
    read_stick(device, SDL_CONTROLLER_AXIS_RIGHTX, settings->dead_zone_percent, levels);
    for (int axis = SDL_CONTROLLER_AXIS_TRIGGERLEFT; axis < SDL_CONTROLLER_AXIS_MAX; axis++)
        levels[SOURCE_AXIS + 2 * axis + 1] =
            controls_beyond(read_axis(device, axis), settings->trigger_dead_zone_percent);
    if (levels[SOURCE_BUTTON + SDL_CONTROLLER_BUTTON_BACK] > 0 &&
        levels[SOURCE_BUTTON + SDL_CONTROLLER_BUTTON_START] > 0 && settings->menu_chord) {
        pad->connected = true;
        return WISH_SETTINGS;
    }
    return controls_apply(settings->bindings, levels, pad);
}

static bool read_sensor(SDL_GameController *device, SDL_SensorType sensor, bool wanted,
                        float values[3]) {
    if (SDL_GameControllerHasSensor(device, sensor))
        SDL_GameControllerSetSensorEnabled(device, sensor, wanted ? SDL_TRUE : SDL_FALSE);
    return SDL_GameControllerIsSensorEnabled(device, sensor) &&
           SDL_GameControllerGetSensorData(device, sensor, values, 3) == 0;
}

/* Adds the port's sources and wishes to those of all. */
static void serve_port(Gamepads *gamepads, unsigned port, float all[SOURCE_PARTS],
                       GamepadsGlance *glance) {
    SDL_GameController *device = gamepads->devices[port];
    pthread_mutex_lock(&gamepads->lock);
    PortSettings settings = gamepads->settings[port];
    pthread_mutex_unlock(&gamepads->lock);
    Pad pad = {.remote.pointing = device};
    float levels[SOURCE_PARTS] = {0};
    unsigned wishes = device ? read_device(device, &settings, &pad, levels) : 0;
    for (unsigned source = 0; source < SOURCE_PARTS; source++)
        all[source] = fmaxf(all[source], levels[source]);
    glance->wishes |= port ? wishes & (WISH_SETTINGS | WISH_REMOTE_SETTINGS) : wishes;
    GyroSample sample = {.seconds = seconds_now()};
    if (device && read_sensor(device, SDL_SENSOR_ACCEL, settings.gyro, sample.acceleration) &&
        read_sensor(device, SDL_SENSOR_GYRO, settings.gyro, sample.rotation))
        gyro_follow(&gamepads->gyros[port], &sample, wishes & WISH_RECENTRE, &pad.remote);
    pthread_mutex_lock(&gamepads->lock);
    gamepads->pads[port] = pad;
    gamepads->wishes[port] = wishes;
    pthread_mutex_unlock(&gamepads->lock);

    Motor motor = atomic_exchange(&gamepads->motors[port], MOTOR_AS_IT_IS);
    Uint16 strength = motor == MOTOR_RUN ? RUMBLE_STRENGTH : 0;
    if (device && motor != MOTOR_AS_IT_IS)
        SDL_GameControllerRumble(device, strength, strength, RUMBLE_MILLISECONDS);
}

static void serve_ports(Gamepads *gamepads) {
    float levels[SOURCE_PARTS] = {0};
    GamepadsGlance glance = {0};
    for (unsigned port = 0; port < PAD_PORTS; port++)
        serve_port(gamepads, port, levels, &glance);
    controls_apply(gamepads->defaults, levels, &glance.menu);
    glance.pushed = controls_pushed(levels, SOURCE_PARTS);
    pthread_mutex_lock(&gamepads->lock);
    gamepads->latest = glance;
    gamepads->unseen.menu.buttons |= glance.menu.buttons;
    gamepads->unseen.wishes |= glance.wishes;
    gamepads->unseen.pushed = glance.pushed ?: gamepads->unseen.pushed;
    pthread_mutex_unlock(&gamepads->lock);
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
        serve_ports(gamepads);
        SDL_Delay(POLL_MILLISECONDS);
    }
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER); /* Closes the devices, and stops their motors. */
    return 0;
}

void gamepads_configure(Gamepads *gamepads, const Settings *settings) {
    pthread_mutex_lock(&gamepads->lock);
    for (unsigned port = 0; port < PAD_PORTS; port++)
        gamepads->settings[port] = settings_of_port(settings, port);
    pthread_mutex_unlock(&gamepads->lock);
}

Gamepads *gamepads_create(const Settings *settings) {
    /* Or SDL would scan for devices whenever the window asks for its events. */
    SDL_SetHintWithPriority(SDL_HINT_AUTO_UPDATE_JOYSTICKS, "0", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    Gamepads *gamepads = alloc_zeroed(1, sizeof *gamepads);
    pthread_mutex_init(&gamepads->lock, NULL);
    controls_reset(CONTROL_GAMEPAD, gamepads->defaults);
    gamepads_configure(gamepads, settings);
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

void gamepads_exchange(Gamepads *gamepads, const bool rumble[PAD_PORTS], Pad pads[PAD_PORTS],
                       unsigned wishes[PAD_PORTS]) {
    pthread_mutex_lock(&gamepads->lock);
    for (unsigned port = 0; port < PAD_PORTS; port++) {
        pads[port] = gamepads->pads[port];
        wishes[port] = gamepads->wishes[port];
        gamepads->is_in_play[port] |= pads[port].buttons || pads[port].remote.buttons;
        gamepads->motors[port] =
            rumble[port] && gamepads->settings[port].rumble ? MOTOR_RUN : MOTOR_STOP;
    }
    pthread_mutex_unlock(&gamepads->lock);
}

GamepadsGlance gamepads_glance(Gamepads *gamepads) {
    pthread_mutex_lock(&gamepads->lock);
    GamepadsGlance glance = gamepads->latest;
    glance.first = gamepads->pads[0];
    glance.menu.buttons |= gamepads->unseen.menu.buttons;
    glance.wishes |= gamepads->unseen.wishes;
    glance.pushed = glance.pushed ?: gamepads->unseen.pushed;
    glance.lost = gamepads->unseen.lost;
    gamepads->unseen = (GamepadsGlance){0};
    pthread_mutex_unlock(&gamepads->lock);
    return glance;
}
