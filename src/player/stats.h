/* The counters of a run, and the JSON file that reports them. docs/scripts.md lists its keys. */
#pragma once

#include "recomp/recomp.h"
#include "render/shaders.h"

typedef enum PlayerEnd {
    PLAYER_END_NONE,
    PLAYER_END_FRAMES,
    PLAYER_END_EXIT, /* The guest's own. */
    PLAYER_END_QUIT,
    PLAYER_END_SIGNAL,
    PLAYER_END_STUCK,
    PLAYER_END_FAILURE, /* The presenter's. */
} PlayerEnd;

typedef struct PlayerStats {
    PlayerEnd end;
    uint64_t frames, skipped_frames;
    double guest_seconds;
    double started, first_frame, ended; /* By seconds_now. */
    MachineStats machine;
    RecompStats recomp;
    uint64_t rsp_executed, rsp_interpreted;
    RenderStats render;
} PlayerStats;

/* Adds the process's own figures: its peak memory and the log's counts. */
bool player_stats_write(const PlayerStats *stats, const char *path, Error *error);
