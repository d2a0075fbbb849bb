/* Mupen64Plus's states: little-endian fields at places that every version 1.x keeps. */
#include "formats/n64_video.h"
#include "formats/states/internal.h"

#include <stdio.h>

enum {
    AT_VERSION = 8,
    AT_MD5 = 12,
    AT_VI = 0xF8,
    AT_RDRAM = 0x1BC,
    AT_DMEM = 0x8001BC,
    AT_GPR = 0x1002218,
    AT_LO = 0x1002398,
    AT_HI = 0x10023A0,
    AT_TLB = 0x10024B0,
    AT_PC = 0x1002B30,
    MD5_SIZE = 32,
    DMEM_SIZE = 0x1000,
};

/* An entry has a flag for each of its two pages, and then each one's first, last and physical
 * address. */
enum { TLB_ENTRY_SIZE = 52, TLB_VALID = 18, TLB_VALID_STEP = 8, TLB_PAGE = 28, TLB_PAGE_STEP = 12 };

static bool recognise(Bytes head) {
    return bytes_have_tag(head, 0, "M64+SAVE");
}

static void read_tlb(Bytes file, Snapshot *snapshot) {
    for (size_t entry = AT_TLB; entry < AT_PC; entry += TLB_ENTRY_SIZE)
        for (unsigned odd = 0; odd < 2; odd++) {
            size_t page = entry + TLB_PAGE + odd * TLB_PAGE_STEP;
            uint32_t first = snapshot_number(file, page, 4);
            if (file.data[entry + TLB_VALID + odd * TLB_VALID_STEP])
                snapshot_map_page(snapshot, first, snapshot_number(file, page + 4, 4) - first + 1,
                                  snapshot_number(file, page + 8, 4));
        }
}

static bool parse(Bytes file, Snapshot *snapshot, Error *error) {
    if (file.size < AT_PC + 4)
        return snapshot_damaged(error, "it is cut short");
    uint32_t version = load_be32(file.data + AT_VERSION);
    snprintf(snapshot->version, sizeof snapshot->version, "%u.%u", version >> 16,
             version >> 8 & 0xFF);
    if (version >> 16 != 1)
        return error_set(error, ERROR_UNSUPPORTED,
                         "it has version %s of Mupen64Plus's format, and ferry reads 1.x",
                         snapshot->version);
    snapshot_set_text(snapshot->id, sizeof snapshot->id, (Bytes){file.data + AT_MD5, MD5_SIZE});
    snapshot->console = SNAPSHOT_N64;
    snapshot->swaps_words = snapshot->has_vi = true;
    snapshot->ram = (Bytes){file.data + AT_RDRAM, AT_DMEM - AT_RDRAM};
    snapshot->scratchpad = (Bytes){file.data + AT_DMEM, DMEM_SIZE};
    memcpy(snapshot->vi, file.data + AT_VI, N64_VIDEO_REGISTERS * sizeof *snapshot->vi);
    snapshot_add_general(snapshot, (Bytes){file.data + AT_GPR, 32 * 8}, 8);
    snapshot_add_register(snapshot, "pc", snapshot_number(file, AT_PC, 4));
    snapshot_add_register(snapshot, "hi", snapshot_number(file, AT_HI, 8));
    snapshot_add_register(snapshot, "lo", snapshot_number(file, AT_LO, 8));
    read_tlb(file, snapshot);
    return true;
}

const SnapshotReader snapshot_mupen = {"mupen64plus", recognise, parse};
