/* The simulator's spaces, eyes and tracked hands. */
#include "present/simulator/private.h"

enum {
    TRACKED = XR_SPACE_LOCATION_ORIENTATION_VALID_BIT | XR_SPACE_LOCATION_POSITION_VALID_BIT |
              XR_SPACE_LOCATION_ORIENTATION_TRACKED_BIT | XR_SPACE_LOCATION_POSITION_TRACKED_BIT
};

static const float between_eyes = 0.064F;
static const char *const side_names[VR_SIDES] = {"left", "right"};

void simulator_turn_head(Simulator *simulator, float yaw, float pitch) {
    simulator->yaw += yaw;
    simulator->pitch = glm_clamp(simulator->pitch + pitch, -90, 90);
}

VrPose simulator_pose(const char *name, XrTime time) {
    TimelineValue value = simulator_value(name, time);
    float *numbers = value.numbers;
    if (strcmp(name, "head") == 0) {
        numbers[3] += simulator_current->yaw;
        numbers[4] += simulator_current->pitch;
    }
    return (VrPose){vr_turn(glm_rad(numbers[3]), glm_rad(numbers[4]), glm_rad(numbers[5])),
                    {{numbers[0], numbers[1], numbers[2]}}};
}

/* Each eye sees further to its own side, as through real lenses. */
VrEye simulator_eye(int side, XrTime time) {
    VrPose offset = {.turn.w = 1, .place.x = (side ? 0.5F : -0.5F) * between_eyes};
    return (VrEye){vr_pose_join(simulator_pose("head", time), offset),
                   {side ? -0.9F : -1.1F, side ? 1.1F : 0.9F, 1, -1}};
}

bool simulator_is_pose(XrPosef pose) {
    VrPose own = openxr_to_pose(pose);
    return fabsf(glms_quat_norm(own.turn) - 1) <= 0.01F && glms_vec3_isvalid(own.place);
}

static bool locate_action(const Object *space, XrTime time, VrPose *pose) {
    const Object *action = simulator_object(space->action, OBJECT_ACTION);
    if (!action || !simulator_is_active(action, space->side))
        return false;
    if (!strstr(simulator_path_text(action->bound[space->side]), "gaze")) {
        *pose = simulator_pose(side_names[space->side], time);
        return true;
    }
    TimelineValue gaze = simulator_value("gaze", time);
    *pose = vr_pose_join(
        simulator_pose("head", time),
        (VrPose){.turn = vr_turn(glm_rad(gaze.numbers[0]), glm_rad(gaze.numbers[1]), 0)});
    return simulator_level("blink") == 0;
}

bool simulator_locate(const Object *space, XrTime time, VrPose *pose) {
    bool tracked = true;
    *pose = simulator_current->local;
    if (space->reference == XR_REFERENCE_SPACE_TYPE_VIEW) {
        *pose = simulator_pose("head", time);
        tracked = simulator_level("untracked") == 0;
    } else if (!space->reference) {
        tracked = locate_action(space, time, pose);
    }
    *pose = vr_pose_join(*pose, space->offset);
    return tracked;
}

XrResult simulator_CreateReferenceSpace(XrSession session, const XrReferenceSpaceCreateInfo *info,
                                        XrSpace *space) {
    LIVE(session, SESSION);
    TYPED(info, REFERENCE_SPACE_CREATE_INFO);
    VALID(space);
    XrReferenceSpaceType type = info->referenceSpaceType;
    REQUIRE(type == XR_REFERENCE_SPACE_TYPE_VIEW || type == XR_REFERENCE_SPACE_TYPE_LOCAL,
            XR_ERROR_REFERENCE_SPACE_UNSUPPORTED);
    REQUIRE(simulator_is_pose(info->poseInReferenceSpace), XR_ERROR_POSE_INVALID);
    *space = simulator_add((Object){OBJECT_SPACE, .reference = type,
                                    .offset = openxr_to_pose(info->poseInReferenceSpace)});
    return XR_SUCCESS;
}

XrResult simulator_CreateActionSpace(XrSession session, const XrActionSpaceCreateInfo *info,
                                     XrSpace *space) {
    LIVE(session, SESSION);
    TYPED(info, ACTION_SPACE_CREATE_INFO);
    VALID(space);
    HANDLE(info->action, ACTION);
    const Object *action = simulator_object(info->action, OBJECT_ACTION);
    int side = simulator_side(action, info->subactionPath);
    REQUIRE(action->action_type == XR_ACTION_TYPE_POSE_INPUT, XR_ERROR_ACTION_TYPE_MISMATCH);
    REQUIRE(side >= 0, XR_ERROR_PATH_UNSUPPORTED);
    REQUIRE(simulator_is_pose(info->poseInActionSpace), XR_ERROR_POSE_INVALID);
    *space = simulator_add((Object){OBJECT_SPACE, .action = info->action, .side = side,
                                    .offset = openxr_to_pose(info->poseInActionSpace)});
    return XR_SUCCESS;
}

XrResult simulator_DestroySpace(XrSpace space) {
    HANDLE(space, SPACE);
    simulator_object(space, OBJECT_SPACE)->kind = OBJECT_GONE;
    return XR_SUCCESS;
}

/* From the script's space into a base space. */
static XrResult find_base(XrSpace base, XrTime time, VrPose *into) {
    LIVE(base, SPACE);
    REQUIRE(time > 0, XR_ERROR_TIME_INVALID);
    simulator_locate(simulator_object(base, OBJECT_SPACE), time, into);
    *into = vr_pose_invert(*into);
    return XR_SUCCESS;
}

/* It gives no velocities, which a runtime need not. */
XrResult simulator_LocateSpace(XrSpace space, XrSpace base, XrTime time,
                               XrSpaceLocation *location) {
    VrPose into, pose;
    HANDLE(space, SPACE);
    TYPED(location, SPACE_LOCATION);
    PASS_ON(find_base(base, time, &into));
    location->locationFlags =
        simulator_locate(simulator_object(space, OBJECT_SPACE), time, &pose) ? TRACKED : 0;
    location->pose =
        openxr_from_pose(location->locationFlags ? vr_pose_join(into, pose) : VR_POSE_ORIGIN);
    XrSpaceVelocity *velocity = simulator_find(location, XR_TYPE_SPACE_VELOCITY);
    if (velocity)
        velocity->velocityFlags = 0;
    return XR_SUCCESS;
}

XrResult simulator_LocateViews(XrSession session, const XrViewLocateInfo *info, XrViewState *state,
                               uint32_t capacity, uint32_t *count, XrView *views) {
    VrPose into;
    LIVE(session, SESSION);
    TYPED(info, VIEW_LOCATE_INFO);
    TYPED(state, VIEW_STATE);
    REQUIRE(info->viewConfigurationType == OPENXR_STEREO,
            XR_ERROR_VIEW_CONFIGURATION_TYPE_UNSUPPORTED);
    PASS_ON(find_base(info->space, info->displayTime, &into));
    PASS_ON(simulator_list(capacity, count, views, NULL, VR_SIDES, 0));
    state->viewStateFlags = simulator_level("untracked") > 0 ? 0 : TRACKED;
    for (int side = 0; capacity && side < VR_SIDES; side++) {
        TYPED(&views[side], VIEW);
        VrEye eye = simulator_eye(side, info->displayTime);
        views[side].pose = openxr_from_pose(vr_pose_join(into, eye.pose));
        views[side].fov = openxr_from_field(eye.field);
    }
    return XR_SUCCESS;
}

XrResult simulator_CreateHandTrackerEXT(XrSession session, const XrHandTrackerCreateInfoEXT *info,
                                        XrHandTrackerEXT *tracker) {
    LIVE(session, SESSION);
    TYPED(info, HAND_TRACKER_CREATE_INFO_EXT);
    VALID(tracker && (info->hand == XR_HAND_LEFT_EXT || info->hand == XR_HAND_RIGHT_EXT));
    VALID(info->handJointSet == XR_HAND_JOINT_SET_DEFAULT_EXT);
    *tracker =
        simulator_add((Object){OBJECT_HAND_TRACKER, .side = info->hand == XR_HAND_RIGHT_EXT});
    return XR_SUCCESS;
}

/* Every joint is at the palm, but for the tips that can pinch. */
XrResult simulator_LocateHandJointsEXT(XrHandTrackerEXT tracker,
                                       const XrHandJointsLocateInfoEXT *info,
                                       XrHandJointLocationsEXT *hand) {
    static const char *const fingers[XR_HAND_JOINT_COUNT_EXT] = {
        [XR_HAND_JOINT_INDEX_TIP_EXT] = "index",
        [XR_HAND_JOINT_MIDDLE_TIP_EXT] = "middle",
        [XR_HAND_JOINT_RING_TIP_EXT] = "ring"};
    const float open_gap = 0.08F;
    VrPose into;
    LIVE(tracker, HAND_TRACKER);
    TYPED(info, HAND_JOINTS_LOCATE_INFO_EXT);
    TYPED(hand, HAND_JOINT_LOCATIONS_EXT);
    VALID(hand->jointCount == XR_HAND_JOINT_COUNT_EXT && hand->jointLocations);
    PASS_ON(find_base(info->baseSpace, info->time, &into));
    const char *side = side_names[simulator_object(tracker, OBJECT_HAND_TRACKER)->side];
    VrPose palm = vr_pose_join(into, simulator_pose(side, info->time));
    hand->isActive = simulator_level("bare_hands") > 0;
    for (int joint = 0; joint < XR_HAND_JOINT_COUNT_EXT; joint++) {
        char pinch[32];
        snprintf(pinch, sizeof pinch, "%s.pinch_%s", side, fingers[joint] ?: "");
        VrPose offset = {.turn.w = 1,
                         .place.z = fingers[joint] ? (simulator_level(pinch) - 1) * open_gap : 0};
        hand->jointLocations[joint] = (XrHandJointLocationEXT){
            hand->isActive ? TRACKED : 0, openxr_from_pose(vr_pose_join(palm, offset)), 0.01F};
    }
    return XR_SUCCESS;
}
