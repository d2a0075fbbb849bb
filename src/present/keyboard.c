#include "present/keyboard.h"

#include "base/alloc.h"

#include <math.h>

enum { READS_OF_A_TAP = 2 };

/* Controls that are not buttons, numbered on from them. Each stick's come in this order. */
enum { WAY_UP = 1, WAY_DOWN = 2, WAY_LEFT = 4, WAY_RIGHT = 8 };
enum { STICK = 16, SUBSTICK = 20, GENTLY = 1 << 24 };

/* Keys go by their place, so the layout is the same in every language. */
static const struct {
    SDL_Scancode key;
    uint32_t control;
} bindings[] = {
    {SDL_SCANCODE_W, WAY_UP << STICK},
    {SDL_SCANCODE_UP, WAY_UP << STICK},
    {SDL_SCANCODE_S, WAY_DOWN << STICK},
    {SDL_SCANCODE_DOWN, WAY_DOWN << STICK},
    {SDL_SCANCODE_A, WAY_LEFT << STICK},
    {SDL_SCANCODE_LEFT, WAY_LEFT << STICK},
    {SDL_SCANCODE_D, WAY_RIGHT << STICK},
    {SDL_SCANCODE_RIGHT, WAY_RIGHT << STICK},
    {SDL_SCANCODE_I, WAY_UP << SUBSTICK},
    {SDL_SCANCODE_K, WAY_DOWN << SUBSTICK},
    {SDL_SCANCODE_J, WAY_LEFT << SUBSTICK},
    {SDL_SCANCODE_L, WAY_RIGHT << SUBSTICK},
    {SDL_SCANCODE_T, PAD_UP},
    {SDL_SCANCODE_G, PAD_DOWN},
    {SDL_SCANCODE_F, PAD_LEFT},
    {SDL_SCANCODE_H, PAD_RIGHT},
    {SDL_SCANCODE_SPACE, PAD_A},
    {SDL_SCANCODE_X, PAD_A},
    {SDL_SCANCODE_Z, PAD_B},
    {SDL_SCANCODE_C, PAD_X},
    {SDL_SCANCODE_V, PAD_Y},
    {SDL_SCANCODE_R, PAD_Z},
    {SDL_SCANCODE_Q, PAD_L},
    {SDL_SCANCODE_E, PAD_R},
    {SDL_SCANCODE_RETURN, PAD_START},
    {SDL_SCANCODE_LSHIFT, GENTLY},
};

void keyboard_report(Keyboard *keyboard, SDL_Scancode key, bool down) {
    keyboard->down[key] = down;
    if (down)
        keyboard->reads_owed[key] = READS_OF_A_TAP;
}

static bool read_key(Keyboard *keyboard, SDL_Scancode key) {
    if (!keyboard->reads_owed[key])
        return keyboard->down[key];
    keyboard->reads_owed[key]--;
    return true;
}

static void tilt(uint32_t ways, float reach, float *x, float *y) {
    float right = (float)(!!(ways & WAY_RIGHT) - !!(ways & WAY_LEFT));
    float up = (float)(!!(ways & WAY_UP) - !!(ways & WAY_DOWN));
    float length = hypotf(right, up);
    if (length > 0) {
        *x = right / length * reach;
        *y = up / length * reach;
    }
}

void keyboard_read(Keyboard *keyboard, Pad *pad) {
    uint32_t controls = 0;
    for (size_t i = 0; i < COUNT_OF(bindings); i++)
        if (read_key(keyboard, bindings[i].key))
            controls |= bindings[i].control;
    float reach = controls & GENTLY ? 0.5F : 1;
    pad->connected = true;
    pad->buttons |= controls & ((1 << STICK) - 1);
    tilt(controls >> STICK, reach, &pad->stick_x, &pad->stick_y);
    tilt(controls >> SUBSTICK, reach, &pad->substick_x, &pad->substick_y);
    if (controls & PAD_L)
        pad->trigger_left = 1;
    if (controls & PAD_R)
        pad->trigger_right = 1;
}
