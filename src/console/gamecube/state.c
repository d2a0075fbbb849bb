/* All that a save state holds of a GameCube. Each device's table is in its own file. */
#include "console/gamecube/gamecube.h"

static STATE_TABLE(aram_table, Aram, NULL, STATE_FIELD(Aram, configuration),
                   STATE_FIELD(Aram, refresh), STATE_FIELD(Aram, ram_address),
                   STATE_FIELD(Aram, aram_address), STATE_FIELD(Aram, count),
                   STATE_FIELD(Aram, busy));
static STATE_TABLE(dsp_table, Dsp, NULL, STATE_FIELD(Dsp, control), STATE_FIELD(Dsp, busy_until),
                   STATE_FIELD(Dsp, idle));

#define DEVICE(name) STATE_STRUCT(GamecubeState, name, name##_table)

static STATE_TABLE(devices_table, GamecubeState, NULL, DEVICE(pi), DEVICE(mi), DEVICE(vi),
                   DEVICE(si), DEVICE(exi), DEVICE(ipl), DEVICE(card), DEVICE(sd_gecko), DEVICE(di),
                   DEVICE(drive), DEVICE(stream), DEVICE(mixer), DEVICE(ai), DEVICE(audio_dma),
                   DEVICE(aram), DEVICE(dsp), STATE_HOST(GamecubeState, dma_bytes));

/* What the state takes for granted, and loading cannot change. */
static void check_host(const Gamecube *gamecube, State *state, const GamecubeState *saved) {
    ConsoleRegion region = state_number(state, "region", gamecube->options.region, CONSOLE_PAL);
    if (region != gamecube->options.region)
        state_refuse(state, ERROR_UNSUPPORTED, "the state was saved with console.region=%s",
                     region == CONSOLE_PAL ? "pal" : "ntsc");
    if (saved->drive.disc && saved->drive.disc >= gamecube->game.disc_count)
        state_refuse(state, ERROR_UNSUPPORTED,
                     "the state was saved with disc %u in the drive; name the others with --disc",
                     saved->drive.disc + 1);
    state_require(state, "gamecube.stream.playing",
                  !saved->stream.playing ||
                      (gamecube->game.disc_count && saved->drive.condition != DRIVE_LID_OPEN));
}

uint64_t gamecube_state(Gamecube *gamecube, State *state) {
    gx_prepare_state(gamecube->gx, state);
    uint64_t now = machine_state(gamecube->machine, state);
    const GamecubeState *saved = state_struct(state, "gamecube", &devices_table, &gamecube->state);
    check_host(gamecube, state, saved);
    /* A device that catches up must not have far to go. */
    uint64_t second = gamecube_ticks_per_second(gamecube);
    state_require(state, "gamecube.audio_dma.played_until",
                  now - saved->audio_dma.played_until < second);
    state_require(state, "gamecube.ai.counted_at", saved->ai.counted_at <= now);
    vi_state(gamecube, state, &saved->vi, now);
    card_state(gamecube, state, &saved->card);
    state_memory(state, "aram", gamecube->aram_bytes, ARAM_SIZE);
    dsp_state(gamecube, state);
    gx_state(gamecube->gx, state);
    return now;
}
