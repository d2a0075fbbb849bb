#include "cpu/mips/decode.h"

#include "base/alloc.h"
#include "base/field.h"
#include "cpu/mips/state.h"

enum {
    PRIMARY = FIELD(26, 6),
    RS = FIELD(21, 5),
    RT = FIELD(16, 5),
    RD = FIELD(11, 5),
    SHIFT = FIELD(6, 5),
    FUNCTION = FIELD(0, 6),
    IMMEDIATE = FIELD(0, 16),
    PLACE = FIELD(0, 26),
};

// clang-format off
#define OPERAND(name, type, field) {name, MIPS_OPERAND_##type, field, 0, 1, ""}
#define FIXED(name, r) {name, MIPS_OPERAND_FIXED, 0, r, 0, ""}

const Operand mips_operands[] = {
    OPERAND("rs", REGISTER, RS), OPERAND("rt", REGISTER, RT),
    OPERAND("rd", REGISTER, RD), OPERAND("rT", REGISTER, RT),
    OPERAND("ws", WORD, RS), OPERAND("wt", WORD, RT), OPERAND("ds", LONG, RS), OPERAND("dt", LONG, RT),
    FIXED("HI", MIPS_REG_HI), FIXED("LO", MIPS_REG_LO), FIXED("CONDITION", MIPS_REG_CONDITION),
    OPERAND("hs", HALF, RD), OPERAND("ht", HALF, RT), OPERAND("bs", BOTH, RD), OPERAND("bt", BOTH, RT),
    OPERAND("bd", RESULT, SHIFT), OPERAND("fs", FIRST, RD), OPERAND("ft", SECOND, RT),
    OPERAND("SIMM", SIGNED, IMMEDIATE), OPERAND("UIMM", NUMBER, IMMEDIATE), OPERAND("HIGH", HIGH, IMMEDIATE),
    OPERAND("SA", NUMBER, SHIFT), OPERAND("TEST", NUMBER, FIELD(0, 4)), OPERAND("NUMBER", NUMBER, RD),
    OPERAND("OPERATION", NUMBER, RT), OPERAND("WHOLE", NUMBER, FIELD(0, 32)),
    OPERAND("FS", FPR, RD), OPERAND("FT", FPR, RT), OPERAND("FD", FPR, SHIFT), OPERAND("TO", TARGET, 0),
    OPERAND("VALUE", SPECIAL, 0), OPERAND("EA", SPECIAL, 0),
    {0},
};
// clang-format on

#define TEXT(...) #__VA_ARGS__
#define ROW(name, kind, encoding, detail, syntax, ...)                                             \
    {#name, syntax, TEXT(__VA_ARGS__), encoding, MIPS_##kind, detail},
static const Row rows[MIPS_NAMES] = {MIPS_ROWS(ROW)};

/* What is derived from the table when the program starts. */
static RowUses uses[MIPS_NAMES];
static uint8_t candidates[1 << 6][1 << 6][32]; /* By opcode and function: rows that may match. */
_Static_assert(MIPS_NAMES <= UINT8_MAX, "see candidates");

__attribute__((constructor)) static void index_table(void) {
    uint8_t counts[1 << 6][1 << 6] = {0};
    for (unsigned name = 0; name < MIPS_NAMES; name++) {
        uses[name] = row_uses(mips_operands, &rows[name]);
        uint32_t match = (uint32_t)rows[name].encoding, mask = rows[name].encoding >> 32;
        for (unsigned primary = 0; primary < 1 << 6; primary++) {
            if ((primary & field_get(mask, PRIMARY)) != field_get(match, PRIMARY))
                continue;
            for (unsigned function = 0; function < 1 << 6; function++)
                if ((function & field_get(mask, FUNCTION)) == field_get(match, FUNCTION))
                    candidates[primary][function][counts[primary][function]++] = name;
        }
    }
}

MipsInstruction mips_decode(uint32_t word) {
    const uint8_t *name = candidates[field_get(word, PRIMARY)][field_get(word, FUNCTION)];
    while (!row_matches(&rows[*name], word))
        name++;
    return (MipsInstruction){.row = &rows[*name],
                             .name = *name,
                             .kind = rows[*name].kind,
                             .word = word,
                             .rs_field = field_get(word, RS),
                             .rt_field = field_get(word, RT),
                             .rd_field = field_get(word, RD)};
}

const RowUses *mips_uses(MipsName name) {
    return &uses[name];
}

uint32_t mips_operand_value(const Operand *operand, uint32_t word) {
    switch (operand->type) {
    case MIPS_OPERAND_SIGNED: return field_get_signed(word, operand->field);
    case MIPS_OPERAND_HIGH: return word << 16;
    default: return operand->base + operand->scale * field_get(word, operand->field);
    }
}

static RegisterSet both_halves(unsigned n) {
    return set_of(MIPS_LOW_HALF + n) | set_of(MIPS_HIGH_HALF + n);
}

RegisterSet mips_operand_registers(const Operand *operand, const MipsInstruction *in, bool half) {
    uint32_t n = mips_operand_value(operand, in->word), even = n & ~(uint32_t)half;
    unsigned from = in->row->detail & MIPS_FROM;
    bool wide = from == MIPS_FROM_d || from == MIPS_FROM_l;
    switch (operand->type) {
    case MIPS_OPERAND_REGISTER:
    case MIPS_OPERAND_WORD:
    case MIPS_OPERAND_LONG:
    case MIPS_OPERAND_FIXED: return n ? set_of(n) : SET_NONE;
    case MIPS_OPERAND_HALF: return set_of((n == even ? MIPS_LOW_HALF : MIPS_HIGH_HALF) + even);
    case MIPS_OPERAND_BOTH: return both_halves(even);
    case MIPS_OPERAND_RESULT: return both_halves(n);
    case MIPS_OPERAND_FIRST: return wide ? both_halves(even) : set_of(MIPS_LOW_HALF + even);
    case MIPS_OPERAND_SECOND: return wide ? both_halves(n) : set_of(MIPS_LOW_HALF + n);
    default: return SET_NONE;
    }
}

unsigned mips_link(const MipsInstruction *in) {
    unsigned detail = in->row->detail;
    return !(detail & MIPS_LINKS) ? 0 : detail & MIPS_INDIRECT ? in->rd_field : MIPS_RA;
}

Effects mips_effects(const MipsInstruction *in, bool half) {
    unsigned detail = in->row->detail;
    Effects effects = {.opaque = detail & MIPS_OPAQUE};
    const RowUses *used = &uses[in->name];
    for (unsigned index = 0; used->operands[index]; index++) {
        RegisterSet set = mips_operand_registers(used->operands[index], in, half);
        if (used->read >> index & 1)
            effects.reads |= set;
        if (used->written >> index & 1)
            effects.writes |= set;
    }
    /* What the meaning's text does not show. */
    if (mips_is_access(in) || detail & MIPS_INDIRECT)
        effects.reads |= set_of(in->rs_field);
    if (in->kind == MIPS_COMPARE_FLOATS)
        effects.writes |= set_of(MIPS_REG_CONDITION);
    else if (mips_is_arithmetic(in))
        effects.writes |= both_halves(mips_fd(in));
    effects.writes |= set_of(mips_link(in));
    effects.reads &= ~set_of(0);
    effects.writes &= ~set_of(0);
    return effects;
}

Branch mips_branch(const MipsInstruction *in, uint32_t pc) {
    unsigned detail = in->row->detail;
    Branch branch = {.conditional = uses[in->name].operands[0],
                     .links = mips_link(in),
                     .delayed = true,
                     .annuls = detail & MIPS_LIKELY};
    if (detail & MIPS_INDIRECT) {
        branch.through = in->rs_field;
        branch.returns = in->rs_field == MIPS_RA && !branch.links;
        branch.stops = !branch.returns;
        return branch;
    }
    branch.target = detail & MIPS_ABSOLUTE
                        ? ((pc + 4) & 0xF0000000) | 4 * field_get(in->word, PLACE)
                        : pc + 4 + 4 * field_get_signed(in->word, IMMEDIATE);
    branch.stops = branch.target <= pc;
    return branch;
}
