#include "present/probe.h"

#include "present/canvas.h"
#include "present/display.h"
#include "present/openxr/runtime.h"

#include <SDL.h>
#include <SDL_vulkan.h>

char *probe_gpu(bool *is_software, Error *error) {
    Renderer *renderer = render_create(NULL, error);
    if (!renderer)
        return NULL;
    VkPhysicalDeviceProperties gpu = render_device_properties(renderer);
    render_destroy(renderer);
    *is_software = gpu.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    return alloc_printf("%s, with Vulkan %u.%u", gpu.deviceName,
                        VK_API_VERSION_MAJOR(gpu.apiVersion), VK_API_VERSION_MINOR(gpu.apiVersion));
}

static char *describe_sdl(bool works, const char *driver, Error *error) {
    if (!works)
        error_format(error, ERROR_SYSTEM, "%s", SDL_GetError());
    return works ? alloc_printf("SDL's driver for %s", driver) : NULL;
}

char *probe_display(Error *error) {
    if (!display_is_there()) {
        error_format(error, ERROR_SYSTEM, "none opens");
        return NULL;
    }
    bool works = SDL_Init(SDL_INIT_VIDEO) == 0 && SDL_Vulkan_LoadLibrary(NULL) == 0;
    return describe_sdl(works, SDL_GetCurrentVideoDriver(), error);
}

char *probe_sound(Error *error) {
    SDL_AudioSpec wanted = {.format = AUDIO_S16SYS};
    bool works = SDL_Init(SDL_INIT_AUDIO) == 0 && SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    return describe_sdl(works, SDL_GetCurrentAudioDriver(), error);
}

char *probe_font(Error *error) {
    Font *font = font_open(error);
    char *text = font ? alloc_printf("a sans-serif font opens") : NULL;
    font_close(font);
    return text;
}

static bool name_headset(Runtime *runtime, char **text, Error *error) {
    XrInstanceProperties instance = {.type = XR_TYPE_INSTANCE_PROPERTIES};
    XrSystemProperties system = {.type = XR_TYPE_SYSTEM_PROPERTIES};
    OPENXR_TRY(runtime, GetInstanceProperties, runtime->instance, &instance);
    OPENXR_TRY(runtime, GetSystemProperties, runtime->instance, runtime->system, &system);
    *text = alloc_printf("%s, on %s", system.systemName, instance.runtimeName);
    return true;
}

char *probe_headset(Error *error) {
    Runtime runtime = {0};
    char *text = NULL;
    if (runtime_connect(&runtime, xrGetInstanceProcAddr, error))
        name_headset(&runtime, &text, error);
    runtime_close(&runtime);
    return text;
}
