#include "plugins.h"

#define M64P_PLUGIN_PROTOTYPES
#include <mupen64plus/m64p_common.h>
#include <mupen64plus/m64p_plugin.h>

#include "console/n64/devices.h"
#include "formats/n64_video.h"
#include "formats/png.h"

#include <dlfcn.h>
#include <stdio.h>

enum { RAM_SIZE = 8 << 20 };

static Plugins host;
static m64p_plugin_type attaching;
static void *video;
static GFX_INFO graphics;
static AUDIO_INFO audio;
static RSP_INFO signal_processor;
static CONTROL *controls;
static double sound_rate;
static N64 console; /* Only its controllers, which turn a pad into the hardware's report. */

#define VIDEO(function) ((ptr_##function)dlsym(video, #function))

static void *load(const char *name, int scope, Error *error) {
    char *path = alloc_printf(PLUGIN_FOLDER "/%s.so", name);
    void *plugin = dlopen(path, RTLD_NOW | scope);
    free(path);
    if (!plugin)
        error_format(error, ERROR_SYSTEM, "%s; install %s", dlerror(), name);
    else if (host.draws)
        ((ptr_PluginStartup)dlsym(plugin, "PluginStartup"))(dlopen("libmupen64plus.so.2", RTLD_NOW),
                                                            NULL, host.message);
    return plugin;
}

/* The emulator finds in the video plugin whatever this program lacks. */
bool plugins_attach(Plugins plugins, Error *error) {
    static const m64p_plugin_type order[] = {M64PLUGIN_GFX, M64PLUGIN_AUDIO, M64PLUGIN_INPUT,
                                             M64PLUGIN_RSP};
    host = plugins;
    void *self = dlopen(NULL, RTLD_NOW);
    void *rsp = host.draws ? load("mupen64plus-rsp-z64", RTLD_LOCAL, error) : self;
    video = load("mupen64plus-video-z64", RTLD_GLOBAL, error);
    for (size_t i = 0; rsp && video && i < COUNT_OF(order); i++) {
        attaching = order[i];
        if (CoreAttachPlugin(attaching, attaching == M64PLUGIN_RSP ? rsp : self))
            return error_set(error, ERROR_SYSTEM, "Mupen64Plus refused a plugin");
    }
    return rsp && video;
}

m64p_error PluginGetVersion(m64p_plugin_type *type, int *version, int *interface, const char **name,
                            int *capabilities) {
    (void)version, (void)name, (void)capabilities;
    if (type)
        *type = attaching;
    if (interface)
        *interface = attaching == M64PLUGIN_GFX ? 0x020200 : 0x020100;
    return M64ERR_SUCCESS;
}

/* Each kind of plugin is told. */
int RomOpen(void) {
    static bool is_open;
    is_open = is_open || !host.draws || VIDEO(RomOpen)();
    return is_open;
}

void RomClosed(void) {}

/* Video */

int InitiateGFX(GFX_INFO Gfx_Info) {
    graphics = Gfx_Info;
    return VIDEO(InitiateGFX)(graphics);
}

void UpdateScreen(void) {
    if (host.draws)
        VIDEO(UpdateScreen)();
    host.retrace();
}

void plugins_write_picture_back(void) {
    if (host.draws)
        VIDEO(FBRead)(*graphics.VI_ORIGIN_REG);
}

/* RDRAM is kept as words in the host's order. */
static uint32_t ram_word(uint32_t address) {
    return ((const uint32_t *)graphics.RDRAM)[address % RAM_SIZE / 4];
}

/* The emulator keeps VI's registers in their order. */
bool plugins_save_picture(const char *path, Error *error) {
    N64VideoScan scan = n64_video_scan(graphics.VI_STATUS_REG);
    if (!scan.is_on)
        return error_set(error, ERROR_GUEST, "%s: no picture is shown", path);
    uint8_t *rgba = alloc_zeroed(scan.width * scan.height, 4);
    for (uint32_t i = 0; i < scan.width * scan.height; i++)
        rgba[4 * i + 3] = UINT8_MAX;
    n64_video_draw(&scan, (Bytes){graphics.RDRAM, RAM_SIZE}, true, rgba);
    bool done = png_write(path, rgba, scan.width, scan.height, error);
    free(rgba);
    return done;
}

/* The RSP that does nothing */

void InitiateRSP(RSP_INFO Rsp_Info, unsigned *CycleCount) {
    (void)CycleCount;
    signal_processor = Rsp_Info;
}

unsigned DoRspCycles(unsigned Cycles) {
    enum { HALTED_AND_BROKE = 3, SP_AND_DP = 0x21 };
    *signal_processor.SP_STATUS_REG |= HALTED_AND_BROKE;
    *signal_processor.MI_INTR_REG |= SP_AND_DP;
    return Cycles;
}

/* Sound */

int InitiateAudio(AUDIO_INFO Audio_Info) {
    audio = Audio_Info;
    return true;
}

void AiDacrateChanged(int SystemType) {
    console.video = SystemType == SYSTEM_NTSC  ? N64_NTSC
                    : SystemType == SYSTEM_PAL ? N64_PAL
                                               : N64_MPAL;
    sound_rate = (double)n64_video_clock(&console) / (*audio.AI_DACRATE_REG + 1);
}

void AiLenChanged(void) {
    for (uint32_t at = 0; host.wav && at < *audio.AI_LEN_REG; at += 4) {
        uint32_t pair = ram_word(*audio.AI_DRAM_ADDR_REG + at);
        wav_append(host.wav, &(SoundSample){(int16_t)(pair >> 16), (int16_t)pair}, 1, sound_rate);
    }
}

/* Controllers, each with a Rumble Pak */

void InitiateControllers(CONTROL_INFO ControlInfo) {
    controls = ControlInfo.Controls;
    for (unsigned port = 0; port < PAD_PORTS; port++)
        controls[port] = (CONTROL){.Present = true, .Plugin = PLUGIN_RAW};
}

void plugins_set_pads(const Pad pads[PAD_PORTS]) {
    for (unsigned port = 0; port < PAD_PORTS; port++) {
        n64_set_pad(&console, port, &pads[port]);
        controls[port].Present = pads[port].connected;
    }
}

void GetKeys(int Control, BUTTONS *Keys) {
    memcpy(Keys, console.state.controllers[Control].report, sizeof *Keys);
}

/* The emulator sends only the motor's switch, as a write to the pak, and -1 after each exchange. */
void ControllerCommand(int Control, unsigned char *Command) {
    enum { FIRST_DATA = 5 };
    if (Control < 0)
        return;
    bool *rumbling = &console.state.controllers[Control].rumbling;
    if (*rumbling != (bool)Command[FIRST_DATA]) {
        *rumbling = Command[FIRST_DATA];
        printf("mupen: pad %d %s\n", Control + 1, *rumbling ? "rumbles" : "is still");
    }
}

/* What the emulator insists on, and has no use for here. */
static void nothing(void) {}

#define UNUSED(name) void unused_##name(void) __asm__(#name) __attribute__((alias("nothing")))
UNUSED(ProcessAList);
UNUSED(SetSpeedFactor);
UNUSED(VolumeUp);
UNUSED(VolumeDown);
UNUSED(VolumeGetLevel);
UNUSED(VolumeSetLevel);
UNUSED(VolumeMute);
UNUSED(VolumeGetString);
UNUSED(ReadController);
UNUSED(SDL_KeyDown);
UNUSED(SDL_KeyUp);
