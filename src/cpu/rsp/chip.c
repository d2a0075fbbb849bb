/* Making the chip, running it in slices, and saving it. */
#include "cpu/rsp/internal.h"

#include <math.h>

enum { LONGEST_POLL = 8 }; /* Instructions, up to the loop's branch. */

/* The CPU sees a signal when the slice is over, and may then take away what the RSP would have read
 * a moment later: libdragon clears a buffer before its last command has been fetched. So a slice
 * goes on for this long after a signal, within a limit. */
enum { AFTER_SIGNAL = 256, MOST_OVERTIME = 16384 };

/* The divider's ROM holds 16 bits after a leading one. */
static void fill_estimates(RspCore *core) {
    for (unsigned i = 0; i < RSP_ESTIMATES; i++) {
        core->estimates[0][i] = i ? ((1ULL << 34) / (512 + i) + 1) >> 8 : UINT16_MAX;
        unsigned square = i < 256 ? 256 + i : 2 * i;
        core->estimates[1][i] = (uint32_t)(ceil(0x1p22 / sqrt(square)) - 1) >> 1;
    }
}

RspChip *rsp_chip_create(RspBus bus) {
    RspChip *chip = alloc_zeroed(1, sizeof *chip);
    chip->bus = bus;
    chip->core.read_rdp = bus.read_rdp;
    chip->core.context = bus.context;
    chip->core.scalar.control[RSP_STATUS] = RSP_HALTED;
    fill_estimates(&chip->core);
    rsp_chip_set_pc(chip, 0);
    return chip;
}

void rsp_chip_set_pc(RspChip *chip, uint32_t pc) {
    chip->core.scalar.pc = pc & RSP_PC_MASK;
    chip->core.scalar.next = (pc + 4) & RSP_PC_MASK;
}

void rsp_code_changed(RspChip *chip, uint32_t address, uint32_t size) {
    memset(chip->ops + address / 4, RSP_UNDECODED, size / 4);
    chip->code_version++;
}

static bool in_slot(const RspScalarUnit *scalar) {
    return scalar->next != ((scalar->pc + 4) & RSP_PC_MASK);
}

/* Whether a short loop starts here that can change only scalar registers. */
static bool at_polling_loop(RspChip *chip) {
    uint32_t start = chip->core.scalar.pc;
    for (uint32_t pc = start; pc < start + 4 * LONGEST_POLL && pc < RSP_PC_MASK; pc += 4) {
        RspKind kind = rsp_rows[rsp_op_at(chip, pc)].kind;
        if (kind == RSP_BRANCH || kind == RSP_JUMP)
            return rsp_target(kind, load_be32(chip->imem + pc), pc) == start &&
                   rsp_rows[rsp_op_at(chip, pc + 4)].kind == RSP_PLAIN;
        if (kind != RSP_PLAIN)
            break;
    }
    return false;
}

/* Runs until a request or the slice's end. */
static void run_tiers(RspChip *chip, const RspUnit *unit) {
    RspCore *core = &chip->core;
    int32_t before = core->left;
    core->request = RSP_REQUEST_NONE;
    while (!(unit && !in_slot(&core->scalar) && unit->run(core, chip->dmem)) &&
           !rsp_interpret(chip, unit)) {
    }
    chip->executed += before - core->left;
}

static void serve_request(RspChip *chip) {
    const RspCore *core = &chip->core;
    if (core->request < RSP_REGISTERS)
        rsp_chip_write(chip, core->request, core->request_value);
    else if (core->request < RSP_REQUEST_BREAK)
        chip->bus.write_rdp(chip->bus.context, core->request - RSP_REGISTERS, core->request_value);
    else if (core->request == RSP_REQUEST_BREAK)
        rsp_chip_break(chip);
}

uint32_t rsp_chip_run(RspChip *chip, int32_t cycles) {
    RspCore *core = &chip->core;
    const RspUnit *unit = NULL;
    uint64_t version = chip->code_version - 1;
    /* A loop that may only be waiting first gets one turn, as a slice of its own. */
    int32_t held_back = at_polling_loop(chip) && !in_slot(&core->scalar) ? cycles : 0;
    int32_t overtime = 0;
    RspScalarUnit before = core->scalar;
    core->left = cycles - held_back;
    while (!rsp_chip_halted(chip)) {
        if (chip->supplier && version != chip->code_version)
            unit = chip->supplier(chip->supplier_context, chip);
        version = chip->code_version;
        run_tiers(chip, unit);
        if (held_back && !memcmp(&before, &core->scalar, sizeof before) &&
            core->request == RSP_REQUEST_NONE && -core->left <= LONGEST_POLL + 1)
            return cycles;
        core->left += held_back;
        held_back = 0;
        serve_request(chip);
        if (core->request == RSP_STATUS && core->left < AFTER_SIGNAL && overtime < MOST_OVERTIME) {
            overtime += AFTER_SIGNAL - core->left;
            core->left = AFTER_SIGNAL;
        }
        if (core->left <= 0)
            break;
    }
    return cycles + overtime - core->left - held_back;
}

static bool scalar_is_valid(const void *object) {
    return !((const RspScalarUnit *)object)->registers[0];
}

static STATE_TABLE(scalar_table, RspScalarUnit, scalar_is_valid,
                   STATE_FIELD(RspScalarUnit, registers),
                   STATE_FIELD(RspScalarUnit, pc, .mask = RSP_PC_MASK),
                   STATE_FIELD(RspScalarUnit, next, .mask = RSP_PC_MASK),
                   STATE_FIELD(RspScalarUnit, control), STATE_FIELD(RspScalarUnit, addresses));

void rsp_chip_state(RspChip *chip, State *state) {
    state_struct(state, "rsp.scalar", &scalar_table, &chip->core.scalar);
    state_memory(state, "rsp.vector", &chip->core.vector, sizeof chip->core.vector);
    state_memory(state, "rsp.dmem", chip->dmem, sizeof chip->dmem);
    state_memory(state, "rsp.imem", chip->imem, sizeof chip->imem);
    if (state_pass(state) == STATE_LOADING)
        rsp_code_changed(chip, 0, RSP_MEMORY_SIZE);
}
