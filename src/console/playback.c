#include "console/playback.h"

#include "base/file.h"
#include "base/text.h"
#include "console/gamecube/gx/log.h"
#include "console/system.h"
#include "formats/format.h"

#include <stdio.h>

static const double retraces_a_second = 60000.0 / 1001;

bool playback_recognise(const char *path) {
    Format format;
    return format_identify_path(path, &format) &&
           (format == FORMAT_CAPTURE || format == FORMAT_FIFO_LOG);
}

static bool parse(Playback *playback, Error *error) {
    Format format = format_identify(playback->file);
    bool is_capture = format == FORMAT_CAPTURE;
    if (is_capture ? !capture_unpack(playback->file, &playback->capture, error)
                   : !fifo_log_parse(playback->file, &playback->log, error))
        return false;
    ConsoleInfo *info = &playback->info;
    info->format = format_name(format);
    info->console = is_capture             ? playback->capture.console
                    : playback->log.is_wii ? "wii"
                                           : "gamecube";
    const char *id = is_capture ? playback->capture.id : playback->log.id;
    snprintf(info->id, sizeof info->id, "%s", *id ? id : "unknown");
    return true;
}

Playback *playback_open(const char *path, Error *error) {
    Playback *playback = alloc_zeroed(1, sizeof *playback);
    playback->last_draw = CAPTURE_ALL_DRAWS;
    if (file_read(path, FIFO_LOG_SIZE_LIMIT, &playback->file, error) &&
        (parse(playback, error) || error_prefix(error, path)))
        return playback;
    playback_close(playback);
    return NULL;
}

void playback_close(Playback *playback) {
    if (!playback)
        return;
    frame_destroy(playback->capture.frame);
    fifo_log_free(&playback->log);
    file_free(&playback->file);
    free(playback);
}

bool playback_choose_draw(Playback *playback, const char *text, Error *error) {
    if (!playback || !playback->capture.frame)
        return error_set(error, ERROR_USAGE,
                         "--draw needs a capture; make one with 'ferry play --capture F'");
    size_t count = playback->capture.frame->draws.count;
    uint64_t draw;
    if (!text_to_unsigned(text, &draw) || draw >= count)
        return error_set(
            error, ERROR_USAGE,
            "--draw is the number, from 0, of one of the capture's %zu draws, not '%s'", count,
            text);
    playback->last_draw = draw;
    return true;
}

/* As a console */

typedef struct Device {
    const Playback *playback;
    GxLog *log;
    bool records;
    Frame *frame;
} Device;

static void *start(const GameProgram *program, ConsoleGame game, ConsoleOptions options,
                   ConsoleParts *parts, Error *error) {
    (void)program, (void)parts;
    GxLog *log = NULL;
    if (!game.playback->capture.frame) {
        log = gx_log_create(&game.playback->log, options.record_frames, options.reader, error);
        if (!log)
            return NULL;
    }
    Device *device = alloc_zeroed(1, sizeof *device);
    *device = (Device){game.playback, log, .records = options.record_frames};
    return device;
}

static void destroy(void *context) {
    Device *device = context;
    frame_destroy(device->frame);
    gx_log_destroy(device->log);
    free(device);
}

static void set_pad(void *context, unsigned port, const Pad *pad) {
    (void)context, (void)port, (void)pad;
}

static bool rumble(const void *context, unsigned port) {
    (void)context, (void)port;
    return false;
}

static bool run_frame(void *context, Error *error) {
    (void)error;
    Device *device = context;
    if (device->log)
        device->frame = gx_log_next(device->log);
    else if (device->records)
        device->frame = capture_frame(&device->playback->capture, device->playback->last_draw);
    return true;
}

static Frame *take_frame(void *context) {
    Device *device = context;
    Frame *frame = device->frame;
    device->frame = NULL;
    return frame;
}

static double retrace_rate(const void *context) {
    (void)context;
    return retraces_a_second;
}

static void visit_state(void *context, State *state) {
    (void)context;
    state_refuse(state, ERROR_UNSUPPORTED, "a capture or a FIFO log has no save states");
}

const ConsoleSystem system_playback = {
    start, destroy, set_pad, rumble, run_frame, take_frame, retrace_rate, .state = visit_state,
};
