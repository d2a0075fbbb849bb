/* From a word to its row of instructions.h, and back. */
#pragma once

#include "cpu/rsp/core.h"
#include "cpu/rsp/instructions.h"

#define RSP_OP_NAME(name, ...) RSP_OP_##name,
typedef enum RspOp { RSP_UNDECODED, RSP_OP_none, RSP_ROWS(RSP_OP_NAME) RSP_OPS } RspOp;

typedef struct RspRow {
    const char *name, *meaning;
    RspGroup group;
    unsigned number;
    RspKind kind;
} RspRow;

extern const RspRow rsp_rows[RSP_OPS];

RspOp rsp_decode(uint32_t word);

/* The row's word, with `operands` in all the bits that do not select the row. */
uint32_t rsp_encode(RspOp op, uint32_t operands);

static inline bool rsp_has_slot(RspKind kind) {
    return kind >= RSP_BRANCH;
}

/* Of a branch or a jump. */
static inline uint32_t rsp_target(RspKind kind, uint32_t word, uint32_t pc) {
    return (4 * word + (kind == RSP_BRANCH ? pc + 4 : 0)) & RSP_PC_MASK;
}
