#include "present/keyboard.h"

#include <math.h>

enum { READS_OF_A_TAP = 2, READS_OF_A_MOVE = 180 };

void keyboard_report(Keyboard *keyboard, unsigned key, bool down) {
    if (key >= SOURCE_KEYS)
        return;
    keyboard->down[key] = down;
    if (down)
        keyboard->reads_owed[key] = READS_OF_A_TAP;
}

void keyboard_report_mouse(Keyboard *keyboard, float x, float y) {
    keyboard->mouse_x = x;
    keyboard->mouse_y = y;
    keyboard->mouse_inside = fabsf(x) <= 1 && fabsf(y) <= 1;
    keyboard->mouse_reads_owed = READS_OF_A_MOVE;
}

static bool take_owed(atomic_uchar *reads) {
    if (!*reads)
        return false;
    --*reads;
    return true;
}

unsigned keyboard_read(Keyboard *keyboard, const Binding bindings[CONTROLS], Pad *pad) {
    float levels[SOURCE_KEYS];
    for (unsigned key = 0; key < SOURCE_KEYS; key++)
        levels[key] = take_owed(&keyboard->reads_owed[key]) || keyboard->down[key];
    Remote *remote = &pad->remote;
    if ((take_owed(&keyboard->mouse_reads_owed) || !remote->pointing) && keyboard->mouse_inside) {
        remote->pointing = true;
        remote->pointer[0] = keyboard->mouse_x;
        remote->pointer[1] = keyboard->mouse_y;
    }
    return controls_apply(bindings, levels, pad);
}

unsigned keyboard_peek(const Keyboard *keyboard, const Binding bindings[CONTROLS], Pad *pad) {
    float levels[SOURCE_KEYS];
    for (unsigned key = 0; key < SOURCE_KEYS; key++)
        levels[key] = keyboard->down[key];
    return controls_apply(bindings, levels, pad);
}
