#include "player/stats.h"

#include "base/alloc.h"
#include "base/file.h"
#include "base/log.h"
#include "frame/history.h"

#include <jansson.h>
#include <string.h>

static const char *const end_names[] = {
    [PLAYER_END_NONE] = "failure",    [PLAYER_END_FRAMES] = "frames", [PLAYER_END_EXIT] = "exit",
    [PLAYER_END_QUIT] = "quit",       [PLAYER_END_SIGNAL] = "signal", [PLAYER_END_STUCK] = "stuck",
    [PLAYER_END_FAILURE] = "failure",
};

/* Not from getrusage, whose figure starts at the size of the process that started this one. */
static uint64_t peak_memory(void) {
    static const char label[] = "VmHWM:";
    Bytes status;
    Error ignored;
    if (!file_read("/proc/self/status", 1 << 16, &status, &ignored))
        return 0;
    const char *line = strstr((const char *)status.data, label);
    uint64_t kibibytes = line ? strtoull(line + strlen(label), NULL, 10) : 0;
    file_free(&status);
    return kibibytes << 10;
}

static json_t *count(uint64_t value) {
    return json_integer((json_int_t)value);
}

static json_t *ratio(double part, double whole) {
    return json_real(whole > 0 ? part / whole : 0);
}

static json_t *describe(const PlayerStats *stats) {
    const MachineStats *machine = &stats->machine;
    const RecompStats *recomp = &stats->recomp;
    FrameHistoryCounts history = frame_history_counts();
    double seconds = MAX(stats->ended - stats->started, 0);
    const struct {
        const char *key;
        json_t *value;
    } fields[] = {
        {"end", json_string(end_names[stats->end])},
        {"frames", count(stats->frames)},
        {"seconds", json_real(seconds)},
        {"guest_seconds", json_real(stats->guest_seconds)},
        {"frames_per_second", ratio((double)stats->frames, seconds)},
        {"first_frame_seconds",
         stats->frames ? json_real(stats->first_frame - stats->started) : json_null()},
        {"peak_memory_bytes", count(peak_memory())},
        {"interpreted_share", ratio((double)machine->interpreted, (double)machine->executed)},
        {"instructions_executed", count(machine->executed)},
        {"instructions_interpreted", count(machine->interpreted)},
        {"instructions_skipped", count(machine->skipped)},
        {"rsp_executed", count(stats->rsp_executed)},
        {"rsp_interpreted", count(stats->rsp_interpreted)},
        {"instructions_compiled", count(recomp->instructions_compiled)},
        {"functions_compiled", count(recomp->functions_compiled)},
        {"units_loaded", count(recomp->units_loaded)},
        {"units_compiled", count(recomp->units_compiled)},
        {"units_dropped", count(recomp->units_dropped)},
        {"misses", count(recomp->misses)},
        {"translate_seconds", json_real(recomp->translate_seconds)},
        {"compiler_seconds", json_real(recomp->compiler_seconds)},
        {"read_backs", count(history.reads)},
        {"blank_read_backs", count(history.blank_reads)},
        {"read_back_batches", count(history.draws_replayed)},
        {"frames_skipped", count(stats->skipped_frames)},
        {"batches", count(stats->render.batches)},
        {"general_batches", count(stats->render.general_batches)},
        {"shader_waits", count(stats->render.shader_waits)},
        {"notices", count(log_count(LOG_NOTICE))},
        {"guest_faults", count(log_count(LOG_GUEST))},
        {"unimplemented", count(log_count(LOG_UNIMPLEMENTED))},
    };
    json_t *object = json_object();
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        json_object_set_new(object, fields[i].key, fields[i].value);
    return object;
}

bool player_stats_write(const PlayerStats *stats, const char *path, Error *error) {
    json_t *object = describe(stats);
    char *json = json_dumps(object, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    char *text = alloc_printf("%s\n", json);
    bool done = file_write(path, bytes_of_text(text), error);
    free(text);
    free(json);
    json_decref(object);
    return done;
}
