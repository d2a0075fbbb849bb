/* What the RSP's own files share. */
#pragma once

#include "cpu/rsp/chip.h"

static inline RspOp rsp_op_at(RspChip *chip, uint32_t pc) {
    uint8_t *op = &chip->ops[pc / 4];
    return RSP_LIKELY(*op) ? *op : (*op = rsp_decode(load_be32(chip->imem + pc)));
}

/* As RspUnit's run: it returns false on coming to an entry of `unit`, which may be NULL. */
bool rsp_interpret(RspChip *chip, const RspUnit *unit);

void rsp_code_changed(RspChip *chip, uint32_t address, uint32_t size);
