/* All that a save state holds of a Wii, beyond the GameCube in it. */
#include "base/state.h"
#include "console/wii/wii.h"

static bool file_is_valid(const void *object) {
    return !((const IosFile *)object)->path[IOS_PATH_SIZE - 1];
}

static STATE_TABLE(file_table, IosFile, file_is_valid, STATE_FIELD(IosFile, device),
                   STATE_FIELD(IosFile, mode), STATE_FIELD(IosFile, position),
                   STATE_FIELD(IosFile, path));

static STATE_TABLE(answer_table, IpcAnswer, NULL, STATE_FIELD(IpcAnswer, due),
                   STATE_FIELD(IpcAnswer, address), STATE_FIELD(IpcAnswer, command),
                   STATE_FIELD(IpcAnswer, result));

static STATE_TABLE(ipc_table, Ipc, NULL, STATE_FIELD(Ipc, registers), STATE_FIELD(Ipc, listen_at),
                   STATE_FIELD(Ipc, loading),
                   STATE_FIELD(Ipc, answer_count, .below = IPC_ANSWERS + 1),
                   STATE_STRUCT(Ipc, answers, answer_table));

static STATE_TABLE(title_table, EsTitle, NULL, STATE_FIELD(EsTitle, ticket),
                   STATE_FIELD(EsTitle, tmd));

static STATE_TABLE(es_table, Es, NULL, STATE_FIELD(Es, title),
                   STATE_FIELD(Es, ios, .mask = UINT8_MAX), STATE_STRUCT(Es, running, title_table));

static STATE_TABLE(disc_table, DiscDevice, NULL, STATE_FIELD(DiscDevice, queue),
                   STATE_FIELD(DiscDevice, waiting, .below = DISC_DEVICE_QUEUE + 1),
                   STATE_FIELD(DiscDevice, partition));

static STATE_TABLE(devices_table, WiiState, NULL, STATE_STRUCT(WiiState, files, file_table),
                   STATE_STRUCT(WiiState, ipc, ipc_table), STATE_STRUCT(WiiState, es, es_table),
                   STATE_STRUCT(WiiState, bluetooth, bluetooth_table),
                   STATE_STRUCT(WiiState, disc, disc_table), STATE_FIELD(WiiState, stm_hook));

void wii_state(Wii *wii, State *state) {
    state_struct(state, "wii", &devices_table, &wii->state);
}
