/* SDL's virtual devices stand in for real ones. */
#include "present/gamepads.h"

#include "support/testing.h"

#include <SDL.h>
#include <stdatomic.h>

/* The test's time limit ends a wait for something that never happens. */
#define await(condition)                                                                           \
    while (!(condition))                                                                           \
    SDL_Delay(1)

static Gamepads *gamepads;
static bool rumble[PAD_PORTS];
static atomic_int motor_strength;
static atomic_bool scans_block, scan_is_blocked;

static Pad pad_in(unsigned port) {
    Pad pads[PAD_PORTS];
    unsigned wishes[PAD_PORTS];
    gamepads_exchange(gamepads, rumble, pads, wishes);
    return pads[port];
}

static void scan(void *context) {
    (void)context;
    while (scans_block) {
        scan_is_blocked = true;
        SDL_Delay(1);
    }
    scan_is_blocked = false;
}

static int set_motor(void *context, Uint16 low, Uint16 high) {
    (void)context;
    motor_strength = low | high;
    return 0;
}

static SDL_Joystick *plug_in(void) {
    int index = SDL_JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){
        .version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
        .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
        .naxes = SDL_CONTROLLER_AXIS_MAX,
        .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
        .Update = scan,
        .Rumble = set_motor,
    });
    assert_true(index >= 0);
    return SDL_JoystickOpen(index);
}

static int start(void **state) {
    (void)state;
    /* No real device has these ids, so those of whoever runs the tests are left alone. */
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    assert_int_equal(SDL_Init(SDL_INIT_EVENTS | SDL_INIT_GAMECONTROLLER), 0);
    Settings settings;
    settings_reset(&settings);
    Error error;
    assert_true(settings_parse(&settings,
                               bytes_of_text("[gamepad2]\ndead_zone = 0\nz = -leftx\nstick_up = y"),
                               "test", &error));
    gamepads = gamepads_create(&settings);
    return 0;
}

static int stop(void **state) {
    (void)state;
    gamepads_destroy(gamepads);
    SDL_Quit();
    return 0;
}

TEST(a_pad_keeps_its_port_and_a_new_one_takes_the_first_free) {
    plug_in();
    await(pad_in(0).connected);
    SDL_JoystickSetVirtualButton(plug_in(), SDL_CONTROLLER_BUTTON_START, 1);
    await(pad_in(1).buttons == PAD_START);
    SDL_JoystickDetachVirtual(0);
    await(!pad_in(0).connected);
    assert_int_equal(pad_in(1).buttons, PAD_START);
    plug_in();
    await(pad_in(0).connected);
    assert_false(pad_in(2).connected);
}

TEST(sticks_have_a_dead_zone_and_triggers_click) {
    SDL_Joystick *device = plug_in();
    await(pad_in(0).connected);
    SDL_JoystickSetVirtualAxis(device, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(device, SDL_CONTROLLER_AXIS_RIGHTX, SDL_JOYSTICK_AXIS_MAX / 10);
    SDL_JoystickSetVirtualAxis(device, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    await(pad_in(0).buttons == PAD_R && pad_in(0).stick_y != 0);
    Pad pad = pad_in(0);
    assert_float_equal(pad.stick_y, 1, 0.001);
    assert_float_equal(pad.trigger_right, 1, 0.001);
    assert_true(pad.stick_x == 0 && pad.substick_x == 0);
}

TEST(a_motor_stops_when_the_game_stops_asking) {
    plug_in();
    rumble[0] = true;
    await(pad_in(0).connected && motor_strength);
    rumble[0] = false;
    await(!motor_strength);
    assert_true(pad_in(0).connected);
}

TEST(a_scan_that_blocks_stalls_neither_frames_nor_the_window) {
    SDL_JoystickSetVirtualButton(plug_in(), SDL_CONTROLLER_BUTTON_A, 1);
    await(pad_in(0).buttons == PAD_A);
    scans_block = true;
    await(scan_is_blocked);
    for (int frame = 0; frame < 12; frame++) {
        SDL_Event event;
        while (SDL_PollEvent(&event)) {
        }
        assert_int_equal(pad_in(0).buttons, PAD_A);
        SDL_Delay(17);
    }
    assert_true(scan_is_blocked);
    scans_block = false;
}

TEST(each_port_has_its_own_mapping_and_dead_zone) {
    for (unsigned port = 0; port < 2; port++) {
        SDL_Joystick *device = plug_in();
        await(pad_in(port).connected);
        SDL_JoystickSetVirtualAxis(device, SDL_CONTROLLER_AXIS_RIGHTX, SDL_JOYSTICK_AXIS_MAX / 10);
        SDL_JoystickSetVirtualAxis(device, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
        SDL_JoystickSetVirtualButton(device, SDL_CONTROLLER_BUTTON_Y, 1);
        await(pad_in(port).buttons & PAD_Y && pad_in(port).stick_x < 0);
        Pad pad = pad_in(port);
        assert_int_equal(pad.buttons, port ? PAD_Y | PAD_Z : PAD_Y);
        assert_float_equal(pad.stick_y, port ? 0.7071 : 0, 0.001);
        assert_float_equal(pad.substick_x, port ? 0.1 : 0, 0.001);
        assert_true(pad.remote.pointing && pad.remote.buttons == REMOTE_SHAKE);
    }
}

TEST(back_with_start_asks_for_the_menu_and_does_not_reach_the_game) {
    SDL_Joystick *device = plug_in();
    SDL_JoystickSetVirtualButton(device, SDL_CONTROLLER_BUTTON_BACK, 1);
    await(gamepads_glance(gamepads).pushed == SOURCE_BUTTON + SDL_CONTROLLER_BUTTON_BACK);
    SDL_JoystickSetVirtualButton(device, SDL_CONTROLLER_BUTTON_START, 1);
    await(gamepads_glance(gamepads).wishes == WISH_SETTINGS);
    Pad pad = pad_in(0);
    assert_true(pad.connected && !pad.buttons && !pad.remote.buttons);
}

TEST(any_pad_works_the_menus_by_its_default_controls_and_no_tap_is_missed) {
    plug_in();
    SDL_Joystick *second = plug_in();
    await(pad_in(1).connected);
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_Y, 1);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
    await(pad_in(1).buttons == (PAD_Y | PAD_Z));
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_Y, 0);
    await(pad_in(1).buttons == PAD_Z);
    GamepadsGlance glance = gamepads_glance(gamepads);
    assert_true(glance.menu.buttons == PAD_Y && glance.menu.stick_x < 0 && !glance.first.buttons);
    SDL_JoystickDetachVirtual(0);
    await(!pad_in(0).connected);
    assert_int_equal(gamepads_glance(gamepads).lost, 0);
    SDL_JoystickDetachVirtual(0);
    await(gamepads_glance(gamepads).lost == 2);
}

int main(void) {
    return RUN_TESTS(.set_up = start, .tear_down = stop);
}
