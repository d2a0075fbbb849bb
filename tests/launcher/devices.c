/* Preloaded into ferry: gamepads of SDL's virtual kind, and a GPU that can be lost. They obey the
 * words that are written to the pipe `devices`, and answer each `done` on the pipe `answers`.
 *
 *     plug, unplug       a gamepad; the last to be plugged is the one that is pressed
 *     BUTTON[+BUTTON]    by SDL's names: a tap, for which the window waits, so that none repeats
 *     hold+BUTTON        down until the next tap or hold
 *     lose-surface       until the next is made, presenting fails
 *     lose-device        until the next is made, submitting fails
 *     lose-gpu           the same, and no other can be made */
#include <SDL.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <unistd.h>
#include <vulkan/vulkan_core.h>

#define REAL(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

static atomic_uint looks, tap_polls;
static atomic_bool surface_is_lost, device_is_lost, gpu_is_gone;

/* The gamepads' thread's own. Gamepads stay plugged while SDL is stopped and started again. */
static int plugged;
static unsigned held, busy_until;

static bool read_word(char *word, size_t size) {
    static int pipe = -1;
    pipe = pipe < 0 ? open("devices", O_RDWR | O_NONBLOCK | O_CLOEXEC) : pipe;
    size_t length = 0;
    while (length + 1 < size && read(pipe, word + length, 1) == 1 && word[length] > ' ')
        length++;
    word[length] = 0;
    return length;
}

static void obey(char *word) {
    if (!strcmp(word, "plug")) {
        held = 0;
        plugged++;
    } else if (!strcmp(word, "unplug")) {
        SDL_JoystickDetachVirtual(0);
        plugged--;
    } else if (!strcmp(word, "lose-surface")) {
        surface_is_lost = true;
    } else if (!strncmp(word, "lose-", 5)) {
        gpu_is_gone = !strcmp(word, "lose-gpu");
        device_is_lost = true;
    } else if (!strcmp(word, "done")) {
        close(open("answers", O_WRONLY));
    } else {
        tap_polls = 2;
        held = 0;
        for (char *name; (name = strsep(&word, "+"));)
            if (!strcmp(name, "hold"))
                tap_polls = 0;
            else
                held |= 1U << SDL_GameControllerGetButtonFromString(name);
    }
}

void SDL_GameControllerUpdate(void) {
    char word[64];
    bool is_busy = tap_polls || looks < busy_until;
    if (tap_polls) {
        held = 0;
        tap_polls--;
        busy_until = looks + 3;
    }
    if (!is_busy && read_word(word, sizeof word)) {
        obey(word);
        busy_until = looks + 3;
    }
    while (SDL_NumJoysticks() < plugged)
        SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                  SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *last = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(plugged - 1));
    for (int button = 0; last && button < SDL_CONTROLLER_BUTTON_MAX; button++)
        SDL_JoystickSetVirtualButton(last, button, held >> button & 1);
    REAL(SDL_GameControllerUpdate)();
}

int SDL_PollEvent(SDL_Event *event) {
    while (tap_polls)
        SDL_Delay(1);
    int found = REAL(SDL_PollEvent)(event);
    looks += !found;
    return found;
}

VkResult vkCreateDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                        const VkAllocationCallbacks *allocator, VkDevice *device) {
    surface_is_lost = device_is_lost = false;
    return gpu_is_gone ? VK_ERROR_DEVICE_LOST
                       : REAL(vkCreateDevice)(physical, info, allocator, device);
}

VkResult vkQueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *submits, VkFence fence) {
    return device_is_lost ? VK_ERROR_DEVICE_LOST
                          : REAL(vkQueueSubmit)(queue, count, submits, fence);
}

VkResult vkQueuePresentKHR(VkQueue queue, const VkPresentInfoKHR *info) {
    return surface_is_lost ? VK_ERROR_SURFACE_LOST_KHR : REAL(vkQueuePresentKHR)(queue, info);
}
