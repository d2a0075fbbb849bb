/* The controls of a GameCube pad and a Wii Remote, and the keys and gamepad parts bound to them. */
#pragma once

#include "base/error.h"
#include "base/pad.h"

#include <SDL_gamecontroller.h>
#include <SDL_scancode.h>

enum { CONTROLS = 65, BINDING_SOURCES = 4 };

typedef enum ControlDevice { CONTROL_KEYBOARD, CONTROL_GAMEPAD } ControlDevice;

/* Sources, from 1. The keyboard's are its scancodes and then the mouse's buttons. A gamepad's are
 * its buttons and then each axis, negative half first. */
enum { SOURCE_MOUSE = SDL_NUM_SCANCODES, SOURCE_KEYS = SOURCE_MOUSE + 6 };
enum {
    SOURCE_BUTTON = 1,
    SOURCE_AXIS = SOURCE_BUTTON + SDL_CONTROLLER_BUTTON_MAX,
    SOURCE_PARTS = SOURCE_AXIS + 2 * SDL_CONTROLLER_AXIS_MAX,
};

typedef struct Binding {
    unsigned sources[BINDING_SOURCES];
} Binding;

/* What the player asks of ferry rather than of the game. */
enum { WISH_RECENTRE = 1, WISH_NEXT_EXTENSION = 2 };

/* The control of that name, or -1. */
int controls_find(const char *name);
void controls_reset(ControlDevice device, Binding bindings[CONTROLS]);
/* From names with commas between them. */
bool controls_parse(ControlDevice device, const char *text, Binding *binding, Error *error);

/* `levels` says how far each source is pushed, from 0 to 1. Adds them to the pad and its remote,
 * whose pointer moves only if a bound control is pushed, and returns the wishes. */
unsigned controls_apply(const Binding bindings[CONTROLS], const float *levels, Pad *pad);
