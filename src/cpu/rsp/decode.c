#include "cpu/rsp/decode.h"

#include "base/field.h"

#define ROW(name, group, number, kind, ...)                                                        \
    [RSP_OP_##name] = {#name, #__VA_ARGS__, RSP_##group, number, RSP_##kind},
const RspRow rsp_rows[RSP_OPS] = {[RSP_OP_none] = {"none", "", RSP_MAIN, 63, RSP_PLAIN},
                                  RSP_ROWS(ROW)};

#define OP(name, group, number, ...) [RSP_##group][number] = RSP_OP_##name,
static const uint8_t ops[RSP_GROUPS][64] = {RSP_ROWS(OP)};

/* A word is in the last group whose mark it has. */
static const struct {
    uint32_t mask, mark;
    unsigned number;
} groups[RSP_GROUPS] = {
    [RSP_MAIN] = {0, 0, FIELD(26, 6)},
    [RSP_SPECIAL] = {0xFC000000, 0x00000000, FIELD(0, 6)},
    [RSP_REGIMM] = {0xFC000000, 0x04000000, FIELD(16, 5)},
    [RSP_COP0] = {0xFC000000, 0x40000000, FIELD(21, 5)},
    [RSP_COP2] = {0xFC000000, 0x48000000, FIELD(21, 5)},
    [RSP_VECTOR] = {0xFE000000, 0x4A000000, FIELD(0, 6)},
    [RSP_LWC2] = {0xFC000000, 0xC8000000, FIELD(11, 5)},
    [RSP_SWC2] = {0xFC000000, 0xE8000000, FIELD(11, 5)},
};

RspOp rsp_decode(uint32_t word) {
    RspGroup group = RSP_GROUPS - 1;
    while ((word & groups[group].mask) != groups[group].mark)
        group--;
    RspOp op = ops[group][field_get(word, groups[group].number)];
    return op ? op : group == RSP_VECTOR ? RSP_OP_vzero : RSP_OP_none;
}

uint32_t rsp_encode(RspOp op, uint32_t operands) {
    const RspRow *row = &rsp_rows[op];
    uint32_t word = (operands & ~groups[row->group].mask) | groups[row->group].mark;
    return field_set(word, groups[row->group].number, row->number);
}
