/* The user's own Mupen64Plus, with the two plugins of src/mupen in it. */
#include "base/file.h"
#include "parity/session.h"

#include <unistd.h>

extern const char mupen_video_plugin[], mupen_input_plugin[];
extern const size_t mupen_video_plugin_size, mupen_input_plugin_size;

/* The emulator writes to standard output, so the plugin answers on descriptor 3. Its settings and
 * saves are kept apart from the user's. */
static const char command[] =
    "export XDG_DATA_HOME=\"$1\" FERRY_MUPEN_VIDEO=\"$3\" PATH=\"$PATH:/usr/games\" "
    "SDL_VIDEODRIVER=\"${SDL_VIDEODRIVER:-offscreen}\"; "
    "exec mupen64plus --configdir \"$1\" --nospeedlimit --noosd --emumode 1 --resolution 320x240 "
    "--set 'Core[RandomizeInterrupt]=False' --set 'Core[GbCameraVideoCaptureBackend1]=' "
    "--gfx \"$1/video\" --input \"$1/input\" --audio dummy --rsp \"$4\" \"$2\" 3>&1 1>&2";

/* With names that end in .so, the emulator would look for its other plugins here alone. */
static bool write_plugins(const char *folder, Error *error) {
    Bytes video = {(const uint8_t *)mupen_video_plugin, mupen_video_plugin_size};
    Bytes input = {(const uint8_t *)mupen_input_plugin, mupen_input_plugin_size};
    return file_write_in(folder, "video", video, error) &&
           file_write_in(folder, "input", input, error);
}

static char *plugin_name(const char *kind, const char *name) {
    return name && strchr(name, '/')
               ? alloc_printf("%s", name)
               : alloc_printf("mupen64plus-%s-%s.so", kind, name ? name : "z64");
}

bool parity_mupen_start(Link *link, const EngineSpec *spec, const char *folder, Error *error) {
    char *video = plugin_name("video", spec->video), *rsp = plugin_name("rsp", spec->rsp);
    bool done = (!access(spec->game, R_OK) || error_from_errno(error, spec->game)) &&
                write_plugins(folder, error) &&
                parity_link_start(link, folder, command,
                                  (const char *[]){folder, spec->game, video, rsp, NULL}, error);
    free(rsp);
    free(video);
    return done;
}
