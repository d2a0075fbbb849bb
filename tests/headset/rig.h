/* A headset's presenter on the simulator, with a game that needs no console: a wall whose colour
 * counts its pictures. The test's own thread takes the guest's turns. */
#pragma once

#include "present/headset.h"
#include "support/testing.h"

enum { RIG_EYE = 64 };

typedef struct Rig {
    Headset *headset;
    Presenter *presenter;
    const SimulatorRecord *record;
    PresenterWish wish;
    Error error;

    /* For the test to set. */
    unsigned retraces_a_picture;
    FrameFacts facts;
    bool rumbles;
    bool stalls; /* The guest takes no turns. */

    unsigned retraces, pictures;
    Pad pad; /* As the game last had it. */
} Rig;

extern Rig rig;

/* `settings` are assignments with spaces between them. */
void rig_start(const char *script, const char *settings);
/* A test's tear-down too. No call may have broken the specification. */
int rig_stop(void **state);

/* The turns that were granted, and then a frame of the display. False if the presenter fails. */
bool rig_step(void);
void rig_run_until(double seconds);

/* What an eye sees at these tangents, as 0xRRGGBB. */
uint32_t rig_color(const FrameImage *picture, int side, float right, float up);
uint32_t rig_look(int side, float right, float up);
/* The number of the picture whose wall has this colour, modulo 16; -1 for another colour. */
int rig_picture_of(uint32_t color);

void assert_logged(const char *text);
