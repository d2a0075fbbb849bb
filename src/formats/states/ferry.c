/* ferry's own states, by the names of their records. */
#include "base/field.h"
#include "base/state.h"
#include "formats/state_file.h"
#include "formats/states/internal.h"

#include <stdio.h>

enum { LOCKED_CACHE_SIZE = 16 << 10, TLB_ENTRIES = 32, SMALLEST_PAGE = 0x1000 };
enum { LO_VALID = FIELD(1, 1), LO_FRAME = FIELD(6, 20) };

static bool recognise(Bytes head) {
    return bytes_have_tag(head, 0, "FERRYSAV");
}

static void add_named(Snapshot *snapshot, Bytes records, const char *record) {
    Bytes value = state_find(records, record);
    if (value.size)
        snapshot_add_register(snapshot, strchr(record, '.') + 1,
                              snapshot_number(value, 0, MIN(value.size, 8U)));
}

static Bytes tlb_field(Bytes records, unsigned entry, const char *field) {
    char name[32];
    snprintf(name, sizeof name, "cpu.tlb[%u].%s", entry, field);
    return state_find(records, name);
}

static void read_tlb(Bytes records, Snapshot *snapshot) {
    for (unsigned i = 0; i < TLB_ENTRIES; i++) {
        uint32_t size = snapshot_number(tlb_field(records, i, "mask"), 0, 4) / 2 + SMALLEST_PAGE;
        uint32_t address = snapshot_number(tlb_field(records, i, "hi"), 0, 4) & -(2 * size);
        for (unsigned odd = 0; odd < 2; odd++) {
            uint32_t lo = snapshot_number(tlb_field(records, i, "lo"), 4 * odd, 4);
            if (field_get(lo, LO_VALID))
                snapshot_map_page(snapshot, address + odd * size, size,
                                  field_get(lo, LO_FRAME) * SMALLEST_PAGE);
        }
    }
}

static bool parse(Bytes file, Snapshot *snapshot, Error *error) {
    StateFile state;
    if (!state_file_unpack(file, &state, error))
        return false;
    Bytes records = state.records;
    snapshot_keep(snapshot, (uint8_t *)records.data);
    snprintf(snapshot->id, sizeof snapshot->id, "%s", state.id);
    snprintf(snapshot->version, sizeof snapshot->version, "%u", state.version);
    bool is_n64 = !strcmp(state.console, "n64");
    snapshot->console = is_n64                         ? SNAPSHOT_N64
                        : strcmp(state.console, "wii") ? SNAPSHOT_GAMECUBE
                                                       : SNAPSHOT_WII;
    snapshot->ram = state_find(records, "ram");
    snapshot->ram2 = state_find(records, "ram2");
    if (!snapshot->ram.size)
        return error_set(error, ERROR_DAMAGED, "the state holds no memory");
    snapshot->scratchpad = state_find(records, is_n64 ? "rsp.dmem" : "locked_cache");
    snapshot->scratchpad.size = MIN(snapshot->scratchpad.size, (size_t)LOCKED_CACHE_SIZE);

    snapshot_add_general(snapshot, state_find(records, "cpu.gpr"), is_n64 ? 8 : 4);
    static const char *const others[] = {"cpu.pc", "cpu.hi", "cpu.lo", "cpu.lr", "cpu.ctr"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        add_named(snapshot, records, others[i]);
    if (is_n64)
        read_tlb(records, snapshot);

    /* A state is saved as a field ends, so that one is what was shown. */
    Bytes vi = state_find(records, is_n64 ? "n64.vi.shown" : "gamecube.vi.registers");
    for (size_t i = 0; i < COUNT_OF(snapshot->vi); i++)
        snapshot->vi[i] = snapshot_number(vi, 4 * i, 4);
    snapshot->has_vi = vi.size;
    snapshot->second_field =
        !snapshot_number(state_find(records, "gamecube.vi.second_field"), 0, 1);
    return true;
}

const SnapshotReader snapshot_ferry = {"ferry", recognise, parse};
