#include "present/openxr/actions.h"

enum { MOST_BINDINGS = 2 * ACTIONS, LEFT = 1, RIGHT = 2, BOTH = 3 };

typedef struct Suggestion {
    unsigned action, sides;
    const char *path;
} Suggestion;

#define POINTING {ACTION_AIM, BOTH, "input/aim/pose"}, {ACTION_HAPTIC, BOTH, "output/haptic"}
#define PLAYING                                                                                    \
    POINTING, {HAND_TRIGGER, BOTH, "input/trigger/value"},                                         \
        {HAND_SQUEEZE, BOTH, "input/squeeze/value"}, {ACTION_STICK, BOTH, "input/thumbstick"},     \
        {HAND_STICK, BOTH, "input/thumbstick/click"}, {HAND_A, RIGHT, "input/a/click"},            \
        {HAND_B, RIGHT, "input/b/click"}

static const Suggestion simple[] = {
    POINTING,
    {HAND_A, RIGHT, "input/select/click"},
    {HAND_B, RIGHT, "input/menu/click"},
    {HAND_STICK, LEFT, "input/select/click"},
    {HAND_MENU, LEFT, "input/menu/click"},
    {0},
};
static const Suggestion touch[] = {
    PLAYING,
    {HAND_X, LEFT, "input/x/click"},
    {HAND_Y, LEFT, "input/y/click"},
    {HAND_MENU, LEFT, "input/menu/click"},
    {0},
};
static const Suggestion index_controller[] = {
    PLAYING,
    {HAND_X, LEFT, "input/a/click"},
    {HAND_Y, LEFT, "input/b/click"},
    {HAND_MENU, BOTH, "input/trackpad/force"},
    {0},
};
static const Suggestion frame[] = {
    PLAYING,
    {HAND_X, RIGHT, "input/x/click"},
    {HAND_Y, RIGHT, "input/y/click"},
    {HAND_MENU, RIGHT, "input/menu/click"},
    {HAND_MENU, LEFT, "input/view/click"},
    {HAND_BUMPER, BOTH, "input/bumper/click"},
    {HAND_DPAD_UP, LEFT, "input/dpad_up/click"},
    {HAND_DPAD_DOWN, LEFT, "input/dpad_down/click"},
    {HAND_DPAD_LEFT, LEFT, "input/dpad_left/click"},
    {HAND_DPAD_RIGHT, LEFT, "input/dpad_right/click"},
    {0},
};
static const Suggestion gaze[] = {{ACTION_GAZE, 0, "/user/eyes_ext/input/gaze_ext/pose"}, {0}};

static const struct {
    const char *path;
    const Suggestion *suggestions;
    OpenxrExtension extension;
    bool renames_last; /* It is the profile above under its older name, for a runtime that refuses
                          that. */
} profiles[] = {
    {"/interaction_profiles/khr/simple_controller", simple, OPENXR_CORE, false},
    {"/interaction_profiles/oculus/touch_controller", touch, OPENXR_CORE, false},
    {"/interaction_profiles/valve/index_controller", index_controller, OPENXR_CORE, false},
    {"/interaction_profiles/valve/frame_controller_valve", frame, OPENXR_FRAME_CONTROLLER, false},
    {"/interaction_profiles/valve/frame_controller", frame, OPENXR_FRAME_CONTROLLER, true},
    {"/interaction_profiles/ext/eye_gaze_interaction", gaze, OPENXR_GAZE, false},
};

static const char *const side_paths[VR_SIDES] = {"/user/hand/left", "/user/hand/right"};

/* A button is read as a number too, which OpenXR then gives as 0 or 1. */
static bool create_action(Actions *actions, Runtime *runtime, unsigned action, Error *error) {
    static const struct {
        const char *name;
        XrActionType type;
    } others[ACTIONS] = {
        [ACTION_STICK] = {"stick_tilt", XR_ACTION_TYPE_VECTOR2F_INPUT},
        [ACTION_AIM] = {"aim", XR_ACTION_TYPE_POSE_INPUT},
        [ACTION_HAPTIC] = {"rumble", XR_ACTION_TYPE_VIBRATION_OUTPUT},
        [ACTION_GAZE] = {"gaze", XR_ACTION_TYPE_POSE_INPUT},
    };
    XrActionCreateInfo info = {XR_TYPE_ACTION_CREATE_INFO,
                               .actionType = others[action].type ?: XR_ACTION_TYPE_FLOAT_INPUT,
                               .countSubactionPaths = action == ACTION_GAZE ? 0 : VR_SIDES,
                               .subactionPaths = action == ACTION_GAZE ? NULL : actions->sides};
    const char *name = action < HAND_BUTTONS ? hand_part_names[action] : others[action].name;
    snprintf(info.actionName, sizeof info.actionName, "%s", name);
    snprintf(info.localizedActionName, sizeof info.localizedActionName, "%s", name);
    OPENXR_TRY(runtime, CreateAction, actions->set, &info, &actions->all[action]);
    return true;
}

static bool suggest(const Actions *actions, Runtime *runtime, const char *profile,
                    const Suggestion *row) {
    XrActionSuggestedBinding bindings[MOST_BINDINGS];
    XrInteractionProfileSuggestedBinding info = {
        XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING,
        .interactionProfile = runtime_path(runtime, profile), .suggestedBindings = bindings};
    for (; row->path; row++) {
        for (int side = 0; side < VR_SIDES; side++) {
            char path[XR_MAX_PATH_LENGTH];
            snprintf(path, sizeof path, "%s/%s", side_paths[side], row->path);
            if (row->sides ? row->sides >> side & 1 : side)
                bindings[info.countSuggestedBindings++] = (XrActionSuggestedBinding){
                    actions->all[row->action],
                    runtime_path(runtime, row->sides ? path : row->path)};
        }
    }
    XrResult result = runtime->SuggestInteractionProfileBindings(runtime->instance, &info);
    runtime_log(runtime, "bindings: %s: %s", profile, openxr_result_name(result));
    return result >= 0;
}

static bool create_space(Session *session, XrAction action, XrPath side, XrSpace *space,
                         Error *error) {
    XrActionSpaceCreateInfo info = {XR_TYPE_ACTION_SPACE_CREATE_INFO, .action = action,
                                    .subactionPath = side, .poseInActionSpace.orientation.w = 1};
    OPENXR_TRY(session->runtime, CreateActionSpace, session->handle, &info, space);
    return true;
}

static bool create_spaces(Actions *actions, Session *session, Error *error) {
    Runtime *runtime = session->runtime;
    for (int side = 0; side < VR_SIDES; side++) {
        XrHandTrackerCreateInfoEXT info = {XR_TYPE_HAND_TRACKER_CREATE_INFO_EXT,
                                           .hand = XR_HAND_LEFT_EXT + side};
        if (runtime->has[OPENXR_HANDS] &&
            runtime->CreateHandTrackerEXT(session->handle, &info, &actions->trackers[side]) < 0)
            actions->trackers[side] = XR_NULL_HANDLE;
        if (!create_space(session, actions->all[ACTION_AIM], actions->sides[side],
                          &actions->aims[side], error))
            return false;
    }
    return !runtime->has[OPENXR_GAZE] || create_space(session, actions->all[ACTION_GAZE],
                                                      XR_NULL_PATH, &actions->gaze_space, error);
}

bool actions_create(Actions *actions, Session *session, Error *error) {
    Runtime *runtime = session->runtime;
    *actions = (Actions){.sides = {runtime_path(runtime, side_paths[VR_LEFT]),
                                   runtime_path(runtime, side_paths[VR_RIGHT])}};
    XrActionSetCreateInfo set = {XR_TYPE_ACTION_SET_CREATE_INFO, .actionSetName = "play",
                                 .localizedActionSetName = "Play"};
    OPENXR_TRY(runtime, CreateActionSet, runtime->instance, &set, &actions->set);
    for (unsigned action = 0; action < ACTIONS; action++)
        if (!create_action(actions, runtime, action, error))
            return false;
    bool taken = false;
    for (size_t i = 0; i < COUNT_OF(profiles); i++)
        if (runtime->has[profiles[i].extension] && !(profiles[i].renames_last && taken))
            taken = suggest(actions, runtime, profiles[i].path, profiles[i].suggestions);
    XrSessionActionSetsAttachInfo attach = {XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO,
                                            .countActionSets = 1, .actionSets = &actions->set};
    OPENXR_TRY(runtime, AttachSessionActionSets, session->handle, &attach);
    return create_spaces(actions, session, error);
}

/* Reading */

static bool log_profile(const Actions *actions, Session *session, int side, Error *error) {
    Runtime *runtime = session->runtime;
    XrInteractionProfileState state = {.type = XR_TYPE_INTERACTION_PROFILE_STATE};
    OPENXR_TRY(runtime, GetCurrentInteractionProfile, session->handle, actions->sides[side],
               &state);
    char name[XR_MAX_PATH_LENGTH] = "none";
    uint32_t length;
    if (state.interactionProfile)
        OPENXR_TRY(runtime, PathToString, runtime->instance, state.interactionProfile, sizeof name,
                   &length, name);
    runtime_log(runtime, "controller: %s is %s", side_paths[side], name);
    return true;
}

static bool is_located(XrSpaceLocationFlags flags) {
    return flags & XR_SPACE_LOCATION_ORIENTATION_VALID_BIT &&
           flags & XR_SPACE_LOCATION_POSITION_VALID_BIT;
}

static bool read_controller(const Actions *actions, Session *session, int side, HandSample *sample,
                            Error *error) {
    Runtime *runtime = session->runtime;
    XrActionStateGetInfo info = {XR_TYPE_ACTION_STATE_GET_INFO,
                                 .subactionPath = actions->sides[side]};
    for (unsigned button = 0; button < HAND_BUTTONS; button++) {
        XrActionStateFloat state = {.type = XR_TYPE_ACTION_STATE_FLOAT};
        info.action = actions->all[button];
        OPENXR_TRY(runtime, GetActionStateFloat, session->handle, &info, &state);
        sample->buttons[button] = state.currentState;
    }
    XrActionStateVector2f stick = {.type = XR_TYPE_ACTION_STATE_VECTOR2F};
    info.action = actions->all[ACTION_STICK];
    OPENXR_TRY(runtime, GetActionStateVector2f, session->handle, &info, &stick);
    sample->stick = (vec2s){{stick.currentState.x, stick.currentState.y}};

    XrActionStatePose aim = {.type = XR_TYPE_ACTION_STATE_POSE};
    XrSpaceVelocity velocity = {.type = XR_TYPE_SPACE_VELOCITY};
    XrSpaceLocation location = {.type = XR_TYPE_SPACE_LOCATION, .next = &velocity};
    info.action = actions->all[ACTION_AIM];
    OPENXR_TRY(runtime, GetActionStatePose, session->handle, &info, &aim);
    OPENXR_TRY(runtime, LocateSpace, actions->aims[side], session->room, session->time, &location);
    sample->kind =
        aim.isActive && is_located(location.locationFlags) ? HAND_CONTROLLER : HAND_ABSENT;
    sample->aim = openxr_to_pose(location.pose);
    sample->has_velocity = velocity.velocityFlags & XR_SPACE_VELOCITY_LINEAR_VALID_BIT &&
                           velocity.velocityFlags & XR_SPACE_VELOCITY_ANGULAR_VALID_BIT;
    sample->velocity = openxr_to_vector(velocity.linearVelocity);
    sample->spin = openxr_to_vector(velocity.angularVelocity);
    return true;
}

static bool read_joints(const Actions *actions, Session *session, int side, HandSample *sample,
                        Error *error) {
    static const XrHandJointEXT tips[HAND_FINGERS] = {
        XR_HAND_JOINT_INDEX_TIP_EXT, XR_HAND_JOINT_MIDDLE_TIP_EXT, XR_HAND_JOINT_RING_TIP_EXT};
    XrHandJointLocationEXT joints[XR_HAND_JOINT_COUNT_EXT];
    XrHandJointLocationsEXT hand = {XR_TYPE_HAND_JOINT_LOCATIONS_EXT,
                                    .jointCount = COUNT_OF(joints), .jointLocations = joints};
    XrHandJointsLocateInfoEXT info = {XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT,
                                      .baseSpace = session->room, .time = session->time};
    OPENXR_TRY(session->runtime, LocateHandJointsEXT, actions->trackers[side], &info, &hand);
    if (!hand.isActive || !is_located(joints[XR_HAND_JOINT_PALM_EXT].locationFlags))
        return true;
    *sample = (HandSample){HAND_BARE, .aim = openxr_to_pose(joints[XR_HAND_JOINT_PALM_EXT].pose)};
    vec3s thumb = openxr_to_vector(joints[XR_HAND_JOINT_THUMB_TIP_EXT].pose.position);
    for (int finger = 0; finger < HAND_FINGERS; finger++)
        sample->gaps[finger] =
            glms_vec3_distance(thumb, openxr_to_vector(joints[tips[finger]].pose.position));
    return true;
}

/* A pose that is only inferred, as in a blink, does not count. */
static bool read_gaze(Actions *actions, Session *session, Error *error) {
    XrSpaceLocation location = {.type = XR_TYPE_SPACE_LOCATION};
    OPENXR_TRY(session->runtime, LocateSpace, actions->gaze_space, session->room, session->time,
               &location);
    actions->gazes = location.locationFlags & XR_SPACE_LOCATION_ORIENTATION_TRACKED_BIT;
    actions->gaze = openxr_to_pose(location.pose);
    if (actions->gazes && !actions->has_gazed)
        runtime_log(session->runtime, "gaze: tracking");
    actions->has_gazed |= actions->gazes;
    return true;
}

bool actions_read(Actions *actions, Session *session, bool bare_hands, HandSample samples[VR_SIDES],
                  Error *error) {
    XrActionsSyncInfo sync = {XR_TYPE_ACTIONS_SYNC_INFO, .countActiveActionSets = 1,
                              .activeActionSets = &(XrActiveActionSet){actions->set, XR_NULL_PATH}};
    OPENXR_TRY(session->runtime, SyncActions, session->handle, &sync);
    for (int side = 0; side < VR_SIDES; side++) {
        HandSample *sample = &samples[side];
        *sample = (HandSample){0};
        if ((session->controllers_changed && !log_profile(actions, session, side, error)) ||
            !read_controller(actions, session, side, sample, error))
            return false;
        bool bare =
            bare_hands && !sample->kind && actions->trackers[side] && session_has_focus(session);
        if (bare && !read_joints(actions, session, side, sample, error))
            return false;
    }
    session->controllers_changed = false;
    return !actions->gaze_space || read_gaze(actions, session, error);
}

bool actions_shake(Actions *actions, Session *session, int side, bool on, Error *error) {
    XrHapticActionInfo info = {XR_TYPE_HAPTIC_ACTION_INFO, .action = actions->all[ACTION_HAPTIC],
                               .subactionPath = actions->sides[side]};
    XrHapticVibration pulse = {XR_TYPE_HAPTIC_VIBRATION, .duration = 100000000,
                               .frequency = XR_FREQUENCY_UNSPECIFIED, .amplitude = 0.6F};
    if (on)
        OPENXR_TRY(session->runtime, ApplyHapticFeedback, session->handle, &info,
                   (XrHapticBaseHeader *)&pulse);
    else if (actions->shaking[side])
        OPENXR_TRY(session->runtime, StopHapticFeedback, session->handle, &info);
    actions->shaking[side] = on;
    return true;
}
