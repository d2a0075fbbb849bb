/* The VR4300's instructions as the quick forms and analysis see them. */
#include "cpu/mips/internal.h"

enum { SINK = 32, IMMEDIATE = 0xFFFF, PLACE = 0x03FFFFFF };

MipsFields mips_fields(const MipsInstruction *in) {
    MipsFields f = {.d = mips_fd(in), .s = in->rs_field, .t = in->rt_field};
    if (mips_is_access(in))
        f.immediate = (int16_t)in->word;
    const RowUses *uses = mips_uses(in->name);
    for (unsigned index = 0; uses->operands[index]; index++) {
        const Operand *operand = uses->operands[index];
        uint32_t value = mips_operand_value(operand, in->word);
        if (operand->type == MIPS_OPERAND_REGISTER && uses->written >> index & 1)
            f.d = value ? value : SINK;
        else if (operand->type >= MIPS_OPERAND_HALF && operand->type <= MIPS_OPERAND_FIRST &&
                 operand->name[1] == 's')
            f.s = value;
        else if (operand->type >= MIPS_OPERAND_NUMBER && operand->type <= MIPS_OPERAND_HIGH)
            f.immediate = WORD(value); /* OPERATION comes before SIMM, and is in `t`. */
    }
    return f;
}

const MipsDecoded *mips_look_up(Mips *mips, uint32_t word) {
    MipsDecoded *entry = &mips->decoded[word * 0x9E3779B1U >> (32 - MIPS_DECODED_BITS)];
    bool half = mips->assumes_halves;
    if (UNLIKELY(!entry->in.row || entry->in.word != word || entry->half != half)) {
        MipsInstruction in = mips_decode(word);
        *entry = (MipsDecoded){in, mips_fields(&in), half, mips_effects(&in, half)};
    }
    return entry;
}

/* The tiers do a branch over again in mips_step if its slot declines, so it must be able to run
 * twice. */
bool mips_branch_is_unusual(Cpu *cpu, const MipsInstruction *in, uint32_t pc) {
    uint32_t word;
    if (pc + 8 < pc || !cpu_preview(cpu, pc + 4, &word) || cpu_is_hooked(cpu, pc + 4))
        return true;
    MipsKind slot = mips_decode(word).kind;
    Branch branch = mips_branch(in, pc);
    bool indirect = in->row->detail & MIPS_INDIRECT;
    bool wraps = !indirect && (branch.target ^ pc) >> 31;
    return slot == MIPS_BRANCH || slot == MIPS_SYSTEM || wraps || (indirect && !branch.through) ||
           (branch.links && set_has(mips_effects(in, false).reads, mips_link(in)));
}

static Formula find_formula(const MipsInstruction *in) {
    uint8_t s = in->rs_field ? in->rs_field : NO_REGISTER, to_t = in->rt_field;
    uint8_t t = in->rt_field ? in->rt_field : NO_REGISTER, to_d = in->rd_field;
    uint32_t low = in->word & IMMEDIATE, offset = (int16_t)low, shift = mips_fd(in);
    switch (in->name) {
    case MIPS_addi:
    case MIPS_addiu: return (Formula){FORMULA_ADD, to_t, s, NO_REGISTER, offset};
    case MIPS_lui: return (Formula){FORMULA_ADD, to_t, NO_REGISTER, NO_REGISTER, low << 16};
    case MIPS_ori: return (Formula){FORMULA_OR, to_t, s, NO_REGISTER, low};
    case MIPS_addu:
    case MIPS_or:
    case MIPS_move:
        if (s == NO_REGISTER || t == NO_REGISTER)
            return (Formula){FORMULA_MOVE, to_d, MIN(s, t), 0, 0};
        return (Formula){in->name == MIPS_addu ? FORMULA_ADD : FORMULA_NONE, to_d, s, t, 0};
    case MIPS_lw: return (Formula){FORMULA_LOAD, to_t, s, NO_REGISTER, offset};
    case MIPS_sll: return (Formula){FORMULA_SCALE, to_d, t, shift, ~0U << shift};
    case MIPS_andi: return (Formula){FORMULA_SCALE, to_t, s, 0, low};
    case MIPS_sltiu: return (Formula){FORMULA_COMPARE, NO_REGISTER, s, 0, offset - 1};
    default: return (Formula){0};
    }
}

static uint32_t find_patchable(const MipsInstruction *in) {
    if (in->row->detail & MIPS_ABSOLUTE)
        return PLACE;
    bool adds = mips_is_access(in) || in->name == MIPS_addiu || in->name == MIPS_ori;
    return in->name == MIPS_lui || (adds && in->rs_field && in->rs_field != MIPS_SP) ? IMMEDIATE
                                                                                     : 0;
}

static InstructionKind find_kind(Cpu *cpu, const MipsInstruction *in, uint32_t pc) {
    switch (in->kind) {
    case MIPS_STORE: return INSTRUCTION_STORE;
    case MIPS_BRANCH:
        return mips_branch_is_unusual(cpu, in, pc) ? INSTRUCTION_SYSTEM : INSTRUCTION_BRANCH;
    case MIPS_SYSTEM: return in->name == MIPS_illegal ? INSTRUCTION_ILLEGAL : INSTRUCTION_SYSTEM;
    default: return INSTRUCTION_PLAIN;
    }
}

bool mips_assumes_halves(const Cpu *cpu) {
    return ((const Mips *)cpu)->assumes_halves;
}

bool mips_describe(Cpu *cpu, uint32_t pc, Instruction *out) {
    uint32_t word;
    if (!cpu_preview(cpu, pc, &word))
        return false;
    const MipsDecoded *decoded = mips_look_up(mips_of(cpu), word);
    MipsInstruction in = decoded->in;
    unsigned detail = in.row->detail;
    bool stores_base =
        in.kind == MIPS_STORE && !(detail & MIPS_FLOATING) && in.rt_field == in.rs_field;
    *out = (Instruction){
        .word = word,
        .kind = find_kind(cpu, &in, pc),
        .effects = decoded->effects,
        .formula = find_formula(&in),
        .bases = mips_is_access(&in) && !stores_base ? 1U << in.rs_field : 0,
        .patchable = find_patchable(&in),
        .ends = detail & MIPS_ENDS,
        .floating = detail & MIPS_FLOATING,
        .changes_modes = in.kind == MIPS_SYSTEM,
        .only_looks = (in.kind == MIPS_INTEGER || in.kind == MIPS_LOAD) &&
                      !(detail & (MIPS_FLOATING | MIPS_PRIVILEGED)),
    };
    if (!out->formula.to)
        out->formula.kind = FORMULA_NONE;
    if (out->kind == INSTRUCTION_BRANCH) {
        out->branch = mips_branch(&in, pc);
    } else if (in.kind == MIPS_BRANCH) {
        out->ends = out->effects.opaque = true;
        out->patchable = 0;
    }
    if (cpu_is_hooked(cpu, pc))
        cpu_describe_hook(cpu, pc, out);
    return true;
}
