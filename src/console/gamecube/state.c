/* All that a save state holds of a GameCube. Each device's table is in its own file. */
#include "console/gamecube/gamecube.h"

static STATE_TABLE(devices_table, GamecubeState, NULL, STATE_STRUCT(GamecubeState, mi, mi_table),
                   STATE_HOST(GamecubeState, dma_bytes));

void gamecube_state(Gamecube *gamecube, State *state) {
    state_struct(state, "gamecube", &devices_table, &gamecube->state);
}
