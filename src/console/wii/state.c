/* All that a save state holds of a Wii, beyond the GameCube in it. */
#include "base/state.h"
#include "console/wii/wii.h"

#include <string.h>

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

static STATE_TABLE(sdio_table, Sdio, NULL, STATE_FIELD(Sdio, registers), STATE_FIELD(Sdio, hook),
                   STATE_FIELD(Sdio, history));

static STATE_TABLE(devices_table, WiiState, NULL, STATE_STRUCT(WiiState, files, file_table),
                   STATE_STRUCT(WiiState, ipc, ipc_table), STATE_STRUCT(WiiState, es, es_table),
                   STATE_STRUCT(WiiState, bluetooth, bluetooth_table),
                   STATE_STRUCT(WiiState, disc, disc_table),
                   STATE_STRUCT(WiiState, sdio, sdio_table), STATE_FIELD(WiiState, stm_hook));

static void visit_temporary_file(Nand *nand, State *state, const NandNode *node) {
    Bytes name = state_bytes(state, "path", bytes_of_text(node->path), IOS_PATH_SIZE - 1);
    bool is_folder = state_number(state, "is_folder", node->is_folder, true);
    Bytes data = state_bytes(state, "data", (Bytes){node->data.items, node->data.count},
                             (size_t)NAND_CLUSTERS * NAND_CLUSTER);
    char path[IOS_PATH_SIZE] = {0};
    if (name.size)
        memcpy(path, name.data, name.size);
    if (state_require(state, "path", nand_within(path, "/tmp")) &&
        state_pass(state) == STATE_LOADING)
        nand_put(nand, path, is_folder ? NULL : &data, true);
}

/* Games use /tmp as more memory. All other files are saves, which a state must not roll back. */
static void visit_temporary_files(Nand *nand, State *state) {
    uint64_t count =
        state_number(state, "wii.temporary_files", nand_usage(nand, "/tmp").nodes, NAND_NODES);
    if (state_pass(state) == STATE_LOADING)
        nand_delete(nand, "/tmp");
    const NandNode none = {0};
    for (size_t i = 0, next = 0; i < count && !state_refused(state); i++) {
        const NandNode *node = &none;
        while (state_pass(state) == STATE_SAVING && !nand_within(node->path, "/tmp"))
            node = &nand->nodes.items[next++];
        state_enter(state, "wii.temporary", i);
        visit_temporary_file(nand, state, node);
        state_leave(state);
    }
}

void wii_state(Wii *wii, State *state) {
    visit_temporary_files(&wii->nand, state);
    state_struct(state, "wii", &devices_table, &wii->state);
}
