/* The simulator's actions and controllers. */
#include "present/simulator/private.h"

#define POSES " input/grip/pose input/aim/pose output/haptic "
#define STICK                                                                                      \
    POSES "input/trigger/value input/trigger/touch input/squeeze/value input/thumbstick "          \
          "input/thumbstick/x "                                                                    \
          "input/thumbstick/y input/thumbstick/click input/thumbstick/touch "

/* The paths that each profile has on both hands, on the left and on the right. The Frame's are from
 * programs that run on it, and the others from OpenXR's registry. */
typedef struct Profile {
    const char *name, *both, *sides[VR_SIDES];
    OpenxrExtension extension;
} Profile;

static const Profile profiles[] = {
    {"/interaction_profiles/khr/simple_controller",
     POSES "input/select/click input/menu/click ",
     {"", ""},
     OPENXR_CORE},
    {"/interaction_profiles/oculus/touch_controller",
     STICK,
     {" input/x/click input/y/click input/menu/click ", " input/a/click input/b/click "},
     OPENXR_CORE},
    {"/interaction_profiles/valve/index_controller",
     STICK
     "input/a/click input/b/click input/trigger/click input/squeeze/force input/trackpad/force ",
     {"", ""},
     OPENXR_CORE},
    {"/interaction_profiles/valve/frame_controller_valve",
     STICK "input/bumper/click ",
     {" input/view/click input/dpad_up/click input/dpad_down/click input/dpad_left/click "
      "input/dpad_right/click ",
      " input/a/click input/b/click input/x/click input/y/click input/menu/click "},
     OPENXR_FRAME_CONTROLLER},
    {"/interaction_profiles/ext/eye_gaze_interaction", NULL, {0}, OPENXR_GAZE},
};

static const char *const side_paths[VR_SIDES] = {"/user/hand/left", "/user/hand/right"};

static int side_of(const char *path) {
    for (int side = 0; path && side < VR_SIDES; side++)
        if (strncmp(path, side_paths[side], strlen(side_paths[side])) == 0)
            return side;
    return -1;
}

static int hand_at(XrPath path) {
    int side = side_of(simulator_path_text(path));
    return side >= 0 && strcmp(simulator_path_text(path), side_paths[side]) == 0 ? side : -1;
}

int simulator_side(const Object *action, XrPath path) {
    int side = hand_at(path);
    return !path ? 0 : side >= 0 && action->sides >> side & 1 ? side : -1;
}

bool simulator_is_active(const Object *action, int side) {
    const char *path = simulator_path_text(action->bound[side]);
    return path && simulator_current->synced && !(simulator_current->bare && side_of(path) >= 0);
}

/* Setting up */

static XrResult check_names(ObjectKind kind, const char *name, const char *localized) {
    REQUIRE(*name && *localized, XR_ERROR_NAME_INVALID);
    REQUIRE(!name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_.")],
            XR_ERROR_PATH_FORMAT_INVALID);
    array_each(other, &simulator_current->objects) {
        REQUIRE(other->kind != kind || strcmp(other->name, name) != 0, XR_ERROR_NAME_DUPLICATED);
    }
    return XR_SUCCESS;
}

XrResult simulator_CreateActionSet(XrInstance instance, const XrActionSetCreateInfo *info,
                                   XrActionSet *set) {
    HANDLE(instance, INSTANCE);
    TYPED(info, ACTION_SET_CREATE_INFO);
    VALID(set);
    PASS_ON(check_names(OBJECT_ACTION_SET, info->actionSetName, info->localizedActionSetName));
    Object object = {.kind = OBJECT_ACTION_SET};
    memcpy(object.name, info->actionSetName, sizeof object.name);
    *set = simulator_add(object);
    return XR_SUCCESS;
}

XrResult simulator_CreateAction(XrActionSet set, const XrActionCreateInfo *info, XrAction *action) {
    HANDLE(set, ACTION_SET);
    TYPED(info, ACTION_CREATE_INFO);
    VALID(action && info->actionType);
    REQUIRE(!simulator_current->attached, XR_ERROR_ACTIONSETS_ALREADY_ATTACHED);
    PASS_ON(check_names(OBJECT_ACTION, info->actionName, info->localizedActionName));
    Object object = {OBJECT_ACTION, .action_type = info->actionType};
    memcpy(object.name, info->actionName, sizeof object.name);
    for (uint32_t i = 0; i < info->countSubactionPaths; i++) {
        int side = hand_at(info->subactionPaths[i]);
        REQUIRE(side >= 0 && !(object.sides >> side & 1), XR_ERROR_PATH_UNSUPPORTED);
        object.sides |= 1U << side;
    }
    *action = simulator_add(object);
    return XR_SUCCESS;
}

static bool has_path(const Profile *profile, const char *path) {
    int side = side_of(path);
    if (!profile->both || side < 0)
        return !profile->both && strcmp(path, "/user/eyes_ext/input/gaze_ext/pose") == 0;
    char word[XR_MAX_PATH_LENGTH + 2];
    snprintf(word, sizeof word, " %s ", path + MIN(strlen(side_paths[side]) + 1, strlen(path)));
    return strstr(profile->both, word) || strstr(profile->sides[side], word);
}

static XrActionType type_of(const char *path) {
    const char *last = strrchr(path, '/');
    return strcmp(last, "/pose") == 0         ? XR_ACTION_TYPE_POSE_INPUT
           : strcmp(last, "/haptic") == 0     ? XR_ACTION_TYPE_VIBRATION_OUTPUT
           : strcmp(last, "/thumbstick") == 0 ? XR_ACTION_TYPE_VECTOR2F_INPUT
                                              : XR_ACTION_TYPE_FLOAT_INPUT;
}

XrResult
simulator_SuggestInteractionProfileBindings(XrInstance instance,
                                            const XrInteractionProfileSuggestedBinding *info) {
    HANDLE(instance, INSTANCE);
    TYPED(info, INTERACTION_PROFILE_SUGGESTED_BINDING);
    VALID(info->countSuggestedBindings && info->suggestedBindings);
    REQUIRE(!simulator_current->attached, XR_ERROR_ACTIONSETS_ALREADY_ATTACHED);
    const char *name = simulator_path_text(info->interactionProfile);
    REQUIRE(name, XR_ERROR_PATH_INVALID);
    const Profile *profile = profiles;
    while (profile < profiles + COUNT_OF(profiles) && strcmp(profile->name, name) != 0)
        profile++;
    REQUIRE(profile < profiles + COUNT_OF(profiles) && simulator_has(profile->extension),
            XR_ERROR_PATH_UNSUPPORTED);
    for (uint32_t i = 0; i < info->countSuggestedBindings; i++) {
        XrActionSuggestedBinding binding = info->suggestedBindings[i];
        HANDLE(binding.action, ACTION);
        Object *action = simulator_object(binding.action, OBJECT_ACTION);
        const char *path = simulator_path_text(binding.binding);
        REQUIRE(path, XR_ERROR_PATH_INVALID);
        REQUIRE(has_path(profile, path) && type_of(path) == action->action_type,
                XR_ERROR_PATH_UNSUPPORTED);
        if (!profile->both || strcmp(name, simulator_current->device->controller) == 0)
            action->bound[MAX(side_of(path), 0)] = binding.binding;
    }
    return XR_SUCCESS;
}

XrResult simulator_AttachSessionActionSets(XrSession session,
                                           const XrSessionActionSetsAttachInfo *info) {
    LIVE(session, SESSION);
    TYPED(info, SESSION_ACTION_SETS_ATTACH_INFO);
    VALID(info->countActionSets && info->actionSets);
    REQUIRE(!simulator_current->attached, XR_ERROR_ACTIONSETS_ALREADY_ATTACHED);
    for (uint32_t i = 0; i < info->countActionSets; i++)
        HANDLE(info->actionSets[i], ACTION_SET);
    simulator_current->attached = true;
    return XR_SUCCESS;
}

/* Reading */

XrResult simulator_GetCurrentInteractionProfile(XrSession session, XrPath user,
                                                XrInteractionProfileState *state) {
    Simulator *simulator = simulator_current;
    LIVE(session, SESSION);
    TYPED(state, INTERACTION_PROFILE_STATE);
    REQUIRE(simulator->attached, XR_ERROR_ACTIONSET_NOT_ATTACHED);
    REQUIRE(hand_at(user) >= 0, XR_ERROR_PATH_UNSUPPORTED);
    state->interactionProfile = simulator->told_profile && !simulator->bare
                                    ? simulator_path(simulator->device->controller)
                                    : XR_NULL_PATH;
    return XR_SUCCESS;
}

XrResult simulator_SyncActions(XrSession session, const XrActionsSyncInfo *info) {
    Simulator *simulator = simulator_current;
    LIVE(session, SESSION);
    TYPED(info, ACTIONS_SYNC_INFO);
    REQUIRE(simulator->attached, XR_ERROR_ACTIONSET_NOT_ATTACHED);
    for (uint32_t i = 0; i < info->countActiveActionSets; i++)
        HANDLE(info->activeActionSets[i].actionSet, ACTION_SET);
    simulator->synced = info->countActiveActionSets && simulator->state == XR_SESSION_STATE_FOCUSED;
    if (simulator->state != XR_SESSION_STATE_FOCUSED)
        return XR_SESSION_NOT_FOCUSED;
    bool bare = simulator_level("bare_hands") > 0;
    XrEventDataInteractionProfileChanged event = {XR_TYPE_EVENT_DATA_INTERACTION_PROFILE_CHANGED,
                                                  NULL, session};
    if (!simulator->told_profile || bare != simulator->bare)
        simulator_post(&event, sizeof event);
    simulator->told_profile = true;
    simulator->bare = bare;
    return XR_SUCCESS;
}

static XrResult find_action(XrSession session, XrAction handle, XrPath path, XrActionType type,
                            const Object **action, int *side) {
    LIVE(session, SESSION);
    HANDLE(handle, ACTION);
    *action = simulator_object(handle, OBJECT_ACTION);
    *side = simulator_side(*action, path);
    REQUIRE(simulator_current->attached, XR_ERROR_ACTIONSET_NOT_ATTACHED);
    REQUIRE((*action)->action_type == type, XR_ERROR_ACTION_TYPE_MISMATCH);
    REQUIRE(*side >= 0, XR_ERROR_PATH_UNSUPPORTED);
    return XR_SUCCESS;
}

/* The script calls /user/hand/right/input/a/click right.a. */
static XrResult read_action(XrSession session, const XrActionStateGetInfo *info, XrActionType type,
                            XrBool32 *active, TimelineValue *value) {
    const Object *action;
    int side;
    TYPED(info, ACTION_STATE_GET_INFO);
    PASS_ON(find_action(session, info->action, info->subactionPath, type, &action, &side));
    *active = simulator_is_active(action, side);
    *value = (TimelineValue){0};
    if (!*active || type == XR_ACTION_TYPE_POSE_INPUT)
        return XR_SUCCESS;
    const char *part =
        simulator_path_text(action->bound[side]) + strlen(side_paths[side]) + strlen("/input/");
    char name[64];
    snprintf(name, sizeof name, "%s.%.*s%s", side ? "right" : "left", (int)strcspn(part, "/"), part,
             strcmp(part, "thumbstick/click") == 0 ? "_click" : "");
    *value = simulator_value(name, simulator_current->time);
    return XR_SUCCESS;
}

XrResult simulator_GetActionStateFloat(XrSession session, const XrActionStateGetInfo *info,
                                       XrActionStateFloat *state) {
    TimelineValue value;
    TYPED(state, ACTION_STATE_FLOAT);
    PASS_ON(read_action(session, info, XR_ACTION_TYPE_FLOAT_INPUT, &state->isActive, &value));
    state->currentState = value.numbers[0];
    return XR_SUCCESS;
}

XrResult simulator_GetActionStateVector2f(XrSession session, const XrActionStateGetInfo *info,
                                          XrActionStateVector2f *state) {
    TimelineValue value;
    TYPED(state, ACTION_STATE_VECTOR2F);
    PASS_ON(read_action(session, info, XR_ACTION_TYPE_VECTOR2F_INPUT, &state->isActive, &value));
    state->currentState = (XrVector2f){value.numbers[0], value.numbers[1]};
    return XR_SUCCESS;
}

XrResult simulator_GetActionStatePose(XrSession session, const XrActionStateGetInfo *info,
                                      XrActionStatePose *state) {
    TimelineValue value;
    TYPED(state, ACTION_STATE_POSE);
    return read_action(session, info, XR_ACTION_TYPE_POSE_INPUT, &state->isActive, &value);
}

static XrResult shake(XrSession session, const XrHapticActionInfo *info, bool on) {
    const Object *action;
    int side;
    TYPED(info, HAPTIC_ACTION_INFO);
    PASS_ON(find_action(session, info->action, info->subactionPath, XR_ACTION_TYPE_VIBRATION_OUTPUT,
                        &action, &side));
    simulator_current->record.shaking[side] = on && simulator_is_active(action, side);
    return simulator_current->state == XR_SESSION_STATE_FOCUSED ? XR_SUCCESS
                                                                : XR_SESSION_NOT_FOCUSED;
}

XrResult simulator_ApplyHapticFeedback(XrSession session, const XrHapticActionInfo *info,
                                       const XrHapticBaseHeader *feedback) {
    const XrHapticVibration *vibration = (const void *)feedback;
    TYPED(vibration, HAPTIC_VIBRATION);
    VALID(vibration->amplitude >= 0 && vibration->amplitude <= 1);
    return shake(session, info, true);
}

XrResult simulator_StopHapticFeedback(XrSession session, const XrHapticActionInfo *info) {
    return shake(session, info, false);
}
