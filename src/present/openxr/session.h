/* An OpenXR session from its start to its end: states, frames, and the room that all is placed in.
 */
#pragma once

#include "present/openxr/runtime.h"

typedef struct Session {
    Runtime *runtime;
    Renderer *renderer;
    XrSession handle;
    XrSessionState state;
    bool running;
    /* Set by events, and cleared by whoever sees to them. */
    bool begun, refocused, controllers_changed, masks_changed;
    float display_rate; /* 0 if the runtime does not say. */

    /* The room is the runtime's LOCAL space, moved to the head and turned to its heading. */
    XrSpace local, view, room;
    XrTime recentre_time; /* From when the room is to be moved again; 0 if it is not. */
    XrTime first_time;    /* Of this run of the session. */
    vec3s local_head;

    /* The frame that has begun. */
    XrTime time;
    double elapsed, period; /* In seconds: since the frame before, and between frames. */
    double
        refresh;  /* And between refreshes, of which a runtime may give a slow program only some. */
    bool visible; /* It is worth drawing, and the eyes are known. */
    bool recentred;
    VrPose head;
    VrEye eyes[VR_SIDES];
} Session;

/* Close it even if this fails. Closing also ends all that was made from it. */
bool session_open(Session *session, Runtime *runtime, Renderer *renderer, Error *error);
void session_close(Session *session);

/* Takes the runtime's events, and starts and stops running as they say. */
bool session_poll(Session *session, Error *error);

/* While it runs. Beginning waits for the display. */
bool session_begin_frame(Session *session, Error *error);
bool session_end_frame(Session *session, const XrCompositionLayerBaseHeader *const *layers,
                       uint32_t count, XrEnvironmentBlendMode mode, Error *error);

void session_recentre(Session *session);

static inline bool session_has_focus(const Session *session) {
    return session->state == XR_SESSION_STATE_FOCUSED;
}
