/* A video plugin for Mupen64Plus that passes all on to a real one, and at each retrace speaks the
 * parity protocol: requests come on standard input, and answers go to descriptor 3. */
#include "formats/n64_video.h"
#include "mupen/plugin.h"
#include "parity/pads.h"
#include "parity/serving.h"

#include <dlfcn.h>
#include <limits.h>
#include <mupen64plus/m64p_frontend.h>

enum { ANSWERS = 3, RAM_SIZE = 8 << 20, OWN_FORMAT = 1 };

Pad ferry_mupen_pads[PAD_PORTS];

static void *real;
static bool draws_to_ram;
static ptr_CoreDoCommand command;
static GFX_INFO machine;
static FILE *answers;
static uint32_t ticks_left;
static bool has_ended;

#define REAL(function) ((ptr_##function)dlsym(real, #function))

m64p_error PluginGetVersion(m64p_plugin_type *type, int *version, int *interface, const char **name,
                            int *capabilities) {
    return plugin_describe(M64PLUGIN_GFX, 0x020200, type,
                           (int *[]){version, interface, capabilities}, name);
}

/* Plugins lie in a folder beside the emulator's library. */
m64p_error PluginStartup(m64p_dynlib_handle core, void *context,
                         void (*message)(void *, int, const char *)) {
    const char *name = getenv("FERRY_MUPEN_VIDEO");
    char origin[PATH_MAX], path[2 * PATH_MAX];
    if (!name || dlinfo(core, RTLD_DI_ORIGIN, origin))
        return M64ERR_INPUT_INVALID;
    snprintf(path, sizeof path, "%s/mupen64plus/%s", origin, name);
    real = dlopen(strchr(name, '/') ? name : path, RTLD_NOW);
    if (!real) {
        fprintf(stderr, "%s\n", dlerror());
        exit(EXIT_FAILURE);
    }
    draws_to_ram = strstr(name, "z64") || strstr(name, "angrylion");
    command = (ptr_CoreDoCommand)dlsym(core, "CoreDoCommand");
    answers = fdopen(ANSWERS, "w");
    parity_pads_decode(NULL, ferry_mupen_pads);
    return answers ? REAL(PluginStartup)(core, context, message) : M64ERR_FILES;
}

int InitiateGFX(GFX_INFO Gfx_Info) {
    machine = Gfx_Info;
    return REAL(InitiateGFX)(Gfx_Info);
}

// clang-format off
m64p_error PluginShutdown(void) { return REAL(PluginShutdown)(); }
int RomOpen(void) { return REAL(RomOpen)(); }
void RomClosed(void) { REAL(RomClosed)(); }
void ChangeWindow(void) { REAL(ChangeWindow)(); }
void MoveScreen(int x, int y) { REAL(MoveScreen)(x, y); }
void ProcessDList(void) { REAL(ProcessDList)(); }
void ProcessRDPList(void) { REAL(ProcessRDPList)(); }
void ShowCFB(void) { REAL(ShowCFB)(); }
void ViStatusChanged(void) { REAL(ViStatusChanged)(); }
void ViWidthChanged(void) { REAL(ViWidthChanged)(); }
void ReadScreen2(void *dest, int *width, int *height, int front) { REAL(ReadScreen2)(dest, width, height, front); }
void SetRenderingCallback(void (*callback)(int)) { REAL(SetRenderingCallback)(callback); }
void FBRead(unsigned addr) { REAL(FBRead)(addr); }
void FBWrite(unsigned addr, unsigned size) { REAL(FBWrite)(addr, size); }
void FBGetFrameBufferInfo(void *p) { REAL(FBGetFrameBufferInfo)(p); }
// clang-format on

/* The emulator keeps VI's registers in their order, and RAM as words in the host's. */
static json_t *picture_from_ram(const json_t *request) {
    FBRead(*machine.VI_ORIGIN_REG);
    N64VideoScan scan = n64_video_scan(machine.VI_STATUS_REG);
    uint8_t *pixels = scan.is_on ? calloc((size_t)scan.width * scan.height, 4) : NULL;
    if (!pixels)
        return parity_refusal("the display is off");
    n64_video_draw(&scan, (Bytes){machine.RDRAM, RAM_SIZE}, true, pixels);
    json_t *answer = parity_answer_picture(request, pixels, scan.width, scan.height);
    free(pixels);
    return answer;
}

/* It comes as RGB, with the bottom row first. */
static json_t *picture_from_window(const json_t *request) {
    int width = 0, height = 0;
    ReadScreen2(NULL, &width, &height, true);
    size_t count = (size_t)MAX(width, 0) * MAX(height, 0);
    uint8_t *pixels = count ? calloc(count, 2 * 4) : NULL;
    if (!pixels)
        return parity_refusal("the video plugin gives no picture");
    uint8_t *rgb = pixels + 4 * count;
    ReadScreen2(rgb, &width, &height, true);
    for (size_t i = 0; i < count; i++)
        memcpy(pixels + 4 * i, rgb + 3 * ((height - 1 - i / width) * width + i % width), 3);
    json_t *answer = parity_answer_picture(request, pixels, width, height);
    free(pixels);
    return answer;
}

/* NULL if the answer is due when the emulator has run. It saves and loads as the retrace ends. */
static json_t *answer(const json_t *request) {
    const char *operation = tree_text(request, "op");
    void *file = (void *)tree_text(request, "file");
    if (!strcmp(operation, "hello"))
        return json_pack("{si ss}", "protocol", PARITY_PROTOCOL, "memory", "big");
    if (!strcmp(operation, "observe"))
        return json_pack("{s{}}", "values");
    if (!strcmp(operation, "read")) {
        uint32_t address = parity_request_word(request, "address");
        return parity_answer_read(request, (Bytes){machine.RDRAM, RAM_SIZE},
                                  address >> 30 == 2 ? address & 0x1FFFFFFF : RAM_SIZE, 3);
    }
    if (!strcmp(operation, "picture"))
        return (draws_to_ram ? picture_from_ram : picture_from_window)(request);
    if (!strcmp(operation, "save")) {
        FBRead(*machine.VI_ORIGIN_REG);
        return command(M64CMD_STATE_SAVE, OWN_FORMAT, file) ? parity_refusal("it cannot save")
                                                            : json_object();
    }
    bool loads = !strcmp(operation, "seed");
    if (loads ? strcmp(tree_text(request, "emulator"), "mupen64plus") != 0 ||
                    command(M64CMD_STATE_LOAD, 0, file)
              : strcmp(operation, "step") != 0)
        return parity_refusal(loads ? "it loads only its own states" : "there is no such op");
    parity_pads_decode(json_object_get(request, "pads"), ferry_mupen_pads);
    ticks_left = loads ? 1 : parity_request_word(request, "ticks");
    return ticks_left ? NULL : json_object();
}

void UpdateScreen(void) {
    REAL(UpdateScreen)();
    if (ticks_left == 1)
        parity_write_line(answers, json_object());
    ticks_left -= ticks_left > 0;
    while (!ticks_left && !has_ended) {
        json_local *request = parity_read_line(stdin);
        json_t *reply = request ? answer(request) : NULL;
        if (reply)
            parity_write_line(answers, reply);
        has_ended = !request;
        if (has_ended)
            command(M64CMD_STOP, 0, NULL);
    }
}
