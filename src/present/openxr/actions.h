/* A session's controllers, tracked hands and gaze. */
#pragma once

#include "present/hands.h"
#include "present/openxr/session.h"

enum { ACTION_STICK = HAND_BUTTONS, ACTION_AIM, ACTION_HAPTIC, ACTION_GAZE, ACTIONS };

typedef struct Actions {
    XrActionSet set;
    XrAction all[ACTIONS];
    XrPath sides[VR_SIDES];
    XrSpace aims[VR_SIDES], gaze_space;
    XrHandTrackerEXT trackers[VR_SIDES];
    bool shaking[VR_SIDES];
    bool gazes, has_gazed;
    VrPose gaze; /* While it `gazes`. */
} Actions;

bool actions_create(Actions *actions, Session *session, Error *error);

/* For the frame that has begun. Without focus, the hands hold nothing. */
bool actions_read(Actions *actions, Session *session, bool bare_hands, HandSample samples[VR_SIDES],
                  Error *error);

/* A motor runs on only while this is called. */
bool actions_shake(Actions *actions, Session *session, int side, bool on, Error *error);
