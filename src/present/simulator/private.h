/* What the parts of the simulator share. */
#pragma once

#include "present/simulator/simulator.h"
#include "present/simulator/timeline.h"
#include "render/hosted.h"

enum { SIMULATOR_IMAGES = 3, SIMULATOR_SYSTEM = 1, SIMULATOR_LARGEST = 8192 };

/* What one kind of headset and its runtime are like. */
typedef struct Device {
    const char *runtime_name, *controller;
    unsigned extensions; /* A bit for each OpenxrExtension. */
    float rate, rates[6];
    bool blends, reprojects;
    VkFormat formats[4];
} Device;

typedef enum ObjectKind {
    OBJECT_GONE,
    OBJECT_INSTANCE,
    OBJECT_ACTION_SET,
    OBJECT_ACTION,
    OBJECT_SESSION, /* What follows ends with it. */
    OBJECT_SPACE,
    OBJECT_SWAPCHAIN,
    OBJECT_HAND_TRACKER,
    OBJECT_PASSTHROUGH,
    OBJECT_PASSTHROUGH_LAYER,
} ObjectKind;

/* What a handle names. Handles count from 1, and none is used twice. */
typedef struct Object {
    ObjectKind kind;
    char name[XR_MAX_ACTION_NAME_SIZE];
    XrActionType action_type;
    unsigned sides;         /* A bit for each hand that an action may be asked about. */
    XrPath bound[VR_SIDES]; /* The action's input or output on the device's controller; gaze is
                               left. */

    XrReferenceSpaceType reference; /* 0 for an action's space. */
    XrAction action;
    int side;
    VrPose offset;

    RenderOwnOutput images[SIMULATOR_IMAGES];
    uint64_t acquired, waited, released; /* Counts. */
    FrameImage *pixels;                  /* While a picture is composed. */

    bool runs; /* The passthrough's cameras. */
} Object;

struct Simulator {
    const Device *device;
    uint32_t eye_size;
    bool real_time;
    Timeline *timeline;
    Renderer *renderer;
    SimulatorRecord record;

    ARRAY(Object) objects;
    ARRAY(char *) paths;
    ARRAY(XrEventDataBuffer) events;
    unsigned enabled; /* As Device.extensions. */
    bool gave_requirements;
    VkInstance vulkan;
    VkPhysicalDevice physical;
    VkDevice vulkan_device;

    XrSession session;
    XrSessionState state;
    bool running, exits, lost, recentring, attached, synced, counts;
    bool bare, told_profile;
    float scripted_rate;
    double started; /* By seconds_now, when the clock did. */
    XrTime time;    /* For which the latest frame is meant. */
    XrTime begun_time;
    bool waited, begun;
    double gpu_seconds;
    float yaw, pitch; /* That the user has added to the head's. */
    VrPose local;     /* Where the LOCAL space lies in the script's. */
};

extern Simulator *simulator_current;

/* Each is as the specification declares it, under another name. */
#define SIMULATOR_DECLARE(extension, name) __typeof__(*(PFN_xr##name)0) simulator_##name;
OPENXR_FUNCTIONS(SIMULATOR_DECLARE)

/* Refuses a call that breaks a rule of the specification. */
#define REQUIRE(condition, result)                                                                 \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            simulator_report(__func__, #condition, result);                                        \
            return result;                                                                         \
        }                                                                                          \
    } while (0)
#define VALID(condition) REQUIRE(condition, XR_ERROR_VALIDATION_FAILURE)
#define TYPED(pointer, name) VALID((pointer) && (pointer)->type == XR_TYPE_##name)
#define TYPED_OR_NULL(pointer, name) VALID(!(pointer) || (pointer)->type == XR_TYPE_##name)
#define HANDLE(handle, kind)                                                                       \
    REQUIRE(simulator_object(handle, OBJECT_##kind), XR_ERROR_HANDLE_INVALID)
/* For a call within the session, which may have been lost through no fault of the caller's. */
#define LIVE(handle, kind)                                                                         \
    do {                                                                                           \
        HANDLE(handle, kind);                                                                      \
        if (simulator_current->lost)                                                               \
            return XR_ERROR_SESSION_LOST;                                                          \
    } while (0)
#define PASS_ON(call)                                                                              \
    do {                                                                                           \
        XrResult passed = (call);                                                                  \
        if (passed < 0)                                                                            \
            return passed;                                                                         \
    } while (0)

void simulator_report(const char *function, const char *rule, XrResult result);

/* instance.c */
/* Pointers last until the next object is added. */
Object *simulator_object(const void *handle, ObjectKind kind);
void *simulator_add(Object object);
void simulator_post(const void *event, size_t size);
const char *simulator_path_text(XrPath path);
XrPath simulator_path(const char *text);
/* Counts, and copies if there is room, as calls that are made twice do. */
XrResult simulator_list(uint32_t capacity, uint32_t *count, void *to, const void *from,
                        size_t items, size_t size);
/* The structure of that type in a chain, or NULL. */
void *simulator_find(const void *chain, XrStructureType type);

static inline bool simulator_has(OpenxrExtension extension) {
    return simulator_current->enabled >> extension & 1;
}

/* session.c */
/* The script's value at a time, and the first of its numbers now. */
TimelineValue simulator_value(const char *name, XrTime time);
float simulator_level(const char *name);
void simulator_follow_script(void);
void simulator_set_rate(float rate);

/* space.c */
VrPose simulator_pose(const char *name, XrTime time);
/* False if it is not tracked. */
bool simulator_locate(const Object *space, XrTime time, VrPose *pose);
VrEye simulator_eye(int side, XrTime time);
bool simulator_is_pose(XrPosef pose);

/* input.c */
bool simulator_is_active(const Object *action, int side);
/* -1 if the action has no such hand. No path at all stands for the first. */
int simulator_side(const Object *action, XrPath path);

/* swapchain.c */
void simulator_free_swapchain(Object *swapchain);
