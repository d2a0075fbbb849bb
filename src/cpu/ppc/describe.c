/* The Gekko's instructions as analysis sees them. */
#include "cpu/ppc/internal.h"

enum {
    SP = 1,
    RESULT = 3,
    VARIADIC_BIT = 6,
    IMMEDIATE = 0xFFFF,
    OFFSET = 0x03FFFFFC,
    ABSOLUTE = 1 << 1,
};

static Formula find_formula(const PpcInstruction *in) {
    uint8_t base = in->a ? in->a : NO_REGISTER;
    uint32_t low = in->word & IMMEDIATE, offset = (int16_t)low;
    unsigned end = in->word >> 1 & 31;
    switch (in->name) {
    case PPC_addi: return (Formula){FORMULA_ADD, in->d, base, NO_REGISTER, offset};
    case PPC_stwu: return (Formula){FORMULA_ADD, in->a, in->a, NO_REGISTER, offset};
    case PPC_addis: return (Formula){FORMULA_ADD, in->d, base, NO_REGISTER, low << 16};
    case PPC_add: return (Formula){FORMULA_ADD, in->d, in->a, in->b, 0};
    case PPC_ori: return (Formula){FORMULA_OR, in->a, in->d, NO_REGISTER, low};
    case PPC_or: return (Formula){in->d == in->b ? FORMULA_MOVE : FORMULA_NONE, in->a, in->d, 0, 0};
    case PPC_mflr: return (Formula){FORMULA_MOVE, in->d, PPC_REG_LR, 0, 0};
    case PPC_mtctr: return (Formula){FORMULA_MOVE, PPC_REG_CTR, in->d, 0, 0};
    case PPC_lwz: return (Formula){FORMULA_LOAD, in->d, base, NO_REGISTER, offset};
    case PPC_lwzx: return (Formula){FORMULA_LOAD, in->d, base, in->b, 0};
    case PPC_rlwinm:
        return (Formula){FORMULA_SCALE, in->a, in->d, in->b,
                         in->c <= end ? ~0U >> in->c & ~(0x7FFFFFFFU >> end) : ~0U};
    case PPC_cmplwi: return (Formula){FORMULA_COMPARE, NO_REGISTER, in->a, 0, low};
    default: return (Formula){0};
    }
}

static InstructionKind find_kind(const PpcInstruction *in) {
    if (in->name == PPC_illegal)
        return INSTRUCTION_ILLEGAL;
    return in->kind == PPC_BRANCH                                     ? INSTRUCTION_BRANCH
           : in->kind == PPC_SYSTEM                                   ? INSTRUCTION_SYSTEM
           : in->kind == PPC_STORE || in->kind == PPC_QUANTISED_STORE ? INSTRUCTION_STORE
                                                                      : INSTRUCTION_PLAIN;
}

static uint32_t find_bases(const PpcInstruction *in) {
    if (in->name == PPC_lmw || in->name == PPC_stmw)
        return UINT32_MAX; /* They only save and restore. */
    bool displaced = ppc_is_access(in) && !(in->row->detail & PPC_INDEXED);
    return displaced && (in->d != in->a || in->a == SP) ? 1U << in->a : 0;
}

static uint32_t find_patchable(const PpcInstruction *in) {
    if (in->name == PPC_b)
        return OFFSET;
    bool displaced = (in->kind == PPC_LOAD || in->kind == PPC_STORE) && !ppc_access(in).indexed;
    bool adds = displaced || in->name == PPC_addi || in->name == PPC_addis;
    return (adds && in->a != SP) || (in->name == PPC_ori && in->a) ? IMMEDIATE : 0;
}

static bool only_looks(const PpcInstruction *in) {
    if (in->kind == PPC_INTEGER)
        return in->name != PPC_mftbl && in->name != PPC_mftbu && in->name != PPC_mtxer;
    return in->kind == PPC_LOAD || in->name == PPC_sync;
}

/* Only a comparison is sure to be a real use: compilers name any register as an undefined operand.
 */
static bool tests_result(const PpcInstruction *in) {
    bool compares = in->name >= PPC_cmpwi && in->name <= PPC_cmplw;
    return (compares && in->a == RESULT) ||
           (in->name == PPC_or && in->d == RESULT && in->b == RESULT && ppc_recorded(in) >= 0);
}

bool ppc_describe(Cpu *cpu, uint32_t pc, Instruction *out) {
    uint32_t word;
    if (!cpu_preview(cpu, pc, &word))
        return false;
    PpcInstruction in = ppc_decode(word);
    bool marks =
        (in.name == PPC_crxor || in.name == PPC_creqv) && in.d == VARIADIC_BIT && in.a == in.b;
    *out = (Instruction){
        .word = word,
        .kind = find_kind(&in),
        .effects = ppc_effects(&in),
        .formula = find_formula(&in),
        .bases = find_bases(&in),
        .patchable = find_patchable(&in),
        .ends = in.kind == PPC_SYSTEM && in.row->detail & PPC_ENDS,
        .floating = ppc_is_floating(&in),
        .changes_modes = ppc_changes_modes(&in),
        .only_looks = only_looks(&in),
        .is_pinned = (in.name == PPC_b || in.name == PPC_bc) && word & ABSOLUTE,
        .tests_result = tests_result(&in),
        .marks_variadic = marks,
        .passes_no_floats = marks && in.name == PPC_crxor,
    };
    if (ppc_load_leaks(ppc_of(cpu), pc, word)) {
        out->kind = INSTRUCTION_SYSTEM;
        out->changes_modes = true;
    }
    if (in.kind == PPC_BRANCH) {
        PpcBranch branch = ppc_branch(&in, pc);
        out->branch = (Branch){.conditional = ppc_branch_is_conditional(&branch),
                               .links = branch.links,
                               .returns = branch.returns,
                               .stops = branch.stops,
                               .through = branch.through,
                               .target = branch.target};
    }
    if (cpu_is_hooked(cpu, pc))
        cpu_describe_hook(cpu, pc, out);
    return true;
}

bool ppc_load_leaks(Ppc *ppc, uint32_t pc, uint32_t word) {
    enum { OPCODE_LFD = 50 };
    uint32_t before, after;
    return word >> 26 == OPCODE_LFD && cpu_preview(&ppc->base, pc - 4, &before) &&
           cpu_preview(&ppc->base, pc + 4, &after) && ppc_lfd_leaks(before, word, after);
}
