/* The VR4300 for the recompiler: its convention, its registers in C, and its instructions' forms.
 */
#include "recomp/mips/backend.h"

#include "cpu/mips/core.h"

extern const char mips_prelude[];

#define HI_AND_LO 3

static const RegisterClass classes[] = {
    {{UINT32_MAX, 0, HI_AND_LO}, "int64_t", "int32_t", "IS_WORD", "WORD", "WIDE", NULL},
    {{0, UINT32_MAX}, "double", "float", NULL, "LOW_HALF", "AS_LOW", NULL},
    {{0, UINT64_MAX}, "double", "float", NULL, "HIGH_HALF", "AS_HIGH", NULL},
    {{UINT64_MAX, 0, UINT64_MAX}, .type = "bool"},
};

static Text name_in_core(unsigned r) {
    if (r >= MIPS_REG_HI)
        return text_format(r == MIPS_REG_HI ? "HI" : "LO");
    if (r >= MIPS_LOW_HALF)
        return text_format("FPR[%u].whole", r % 32);
    return r == MIPS_REG_CONDITION ? (Text){"CONDITION"} : text_format("GPR[%u]", r);
}

static Text name_local(unsigned r, bool narrow) {
    if (r == MIPS_REG_CONDITION)
        return (Text){"condition"};
    if (lane_bit(r))
        return text_format("%c%u%s", narrow ? 'f' : 'd', r % 32, r >= MIPS_HIGH_HALF ? "b" : "");
    const char *name = r == MIPS_REG_HI   ? "hi"
                       : r == MIPS_REG_LO ? "lo"
                       : r == 1           ? "r1"
                                          : mips_register_names[r];
    return text_format("%s%s", name, narrow ? "" : "_wide");
}

/* Both halves go in one store if they came from one double, so that the host can forward it. */
static void store(Emitter *e, RegisterSet stored, bool unwinding) {
    (void)unwinding;
    RegisterSet wide = stored & ~e->state.layout.narrow;
    set_each(r, stored) {
        unsigned low = MIPS_LOW_HALF + r % 32, high = MIPS_HIGH_HALF + r % 32;
        Text local = register_read(e, r);
        if (!lane_bit(r))
            emit_line(e, "%s = %s;", name_in_core(r).s, local.s);
        else if (!set_has(wide, low) || !set_has(wide, high))
            emit_line(e, "FPR[%u].halves[%d] = %s(%s);", r % 32, r == high,
                      set_has(wide, r) ? register_class(e, r)->narrow : "", local.s);
        else if (r == low)
            emit_line(e, "%s = JOIN(%s, %s);", name_in_core(r).s, local.s,
                      register_read(e, high).s);
    }
}

static RegisterSet wants_narrow(const Emitter *e, const Instruction *instruction, unsigned saw,
                                RegisterSet after) {
    (void)e, (void)saw;
    MipsInstruction in = mips_decode(instruction->word);
    const Effects *effects = &instruction->effects;
    RegisterSet wanted = effects->reads & classes[0].members;
    if (instruction->formula.kind == FORMULA_MOVE && !set_any(after & effects->writes))
        wanted = SET_NONE;
    else if (in.row->detail & MIPS_LONG && in.name != MIPS_move)
        wanted &= (RegisterSet){instruction->bases};
    return (after & ~effects_overwrite(effects)) | wanted;
}

/* Liveness of the FPRs rests on Status[FR], so no instruction may use them in the other mode. */
static unsigned blockers(const Emitter *e, const Instruction *instruction) {
    MipsInstruction in = mips_decode(instruction->word);
    return CPU_BLOCK_ALL | (mips_is_arithmetic(&in) ? MIPS_BLOCK_ARITHMETIC : 0) |
           (mips_assumes_halves(e->cpu) ? MIPS_BLOCK_FULL : MIPS_BLOCK_HALF);
}

static void emit_general(Emitter *e) {
    MipsInstruction in = mips_decode(e->instruction->word);
    if (in.kind == MIPS_INTEGER && !e->instruction->floating) {
        mips_statements(e, &in, NULL);
        return;
    }
    MipsFields f = mips_fields(&in);
    Text immediate =
        emit_is_patched(e) ? meaning_patched(e, true, false) : text_format("%d", f.immediate);
    if (e->region->generation && e->instruction->formula.kind == FORMULA_LOAD) {
        emit_line(e, "ea = GPR[%u] + %s;", f.s, immediate.s);
        access_note_table(e);
    }
    emit_whole(e, in.row->name,
               text_format("FIELDS(%s, %u, %u, %u)", immediate.s, f.d, f.s, f.t).s);
}

static void emit_access(Emitter *e, const MipsInstruction *in) {
    unsigned size = in->row->detail & MIPS_SIZE;
    Access access = {.store = in->kind == MIPS_STORE,
                     .base = in->rs_field ? in->rs_field : NO_REGISTER,
                     .index = NO_REGISTER,
                     .displacement = (int16_t)in->word,
                     .alignment = size,
                     .rounds = in->row->detail & MIPS_PARTIAL,
                     .floating = e->instruction->floating};
    Place place = access_place(e, &access);
    Text value = {""};
    if (!access.store || access.rounds)
        value = access_load(e, &place, size);
    mips_statements(e, in, value.s);
    if (access.store)
        access_store(e, &place, size);
}

static bool emit_optimised(Emitter *e) {
    MipsInstruction in = mips_decode(e->instruction->word);
    if (emit_saw(e, e->pc) & CPU_SAW_SPECIAL &&
        (in.kind != MIPS_INTEGER || in.row->detail & (MIPS_SIZE | MIPS_PRIVILEGED)))
        return false;
    if (e->instruction->floating)
        guard_unblocked(e);
    Facts before = e->state.facts;
    if (mips_is_access(&in))
        emit_access(e, &in);
    else if (mips_is_arithmetic(&in))
        mips_emit_arithmetic(e, &in);
    else
        mips_statements(e, &in, NULL);
    meaning_follow(e, &before);
    return true;
}

static Text emit_branch(Emitter *e) {
    MipsInstruction in = mips_decode(e->instruction->word);
    const Branch *branch = &e->instruction->branch;
    if (e->instruction->floating && e->in_core)
        mips_check(e, "!(CORE->blocked & CPU_BLOCK_ALL)");
    else if (e->instruction->floating)
        guard_unblocked(e);
    if (branch->through) {
        Text source = register_read(e, branch->through);
        emit_line(e, "target = %s;", source.s);
        if (!(branch->returns && e->node->context->returns_surely))
            mips_check(e, text_format("WORD(target & ~3U) == %s", source.s).s);
    }
    if (branch->conditional)
        emit_line(e, "taken = %s;", mips_expression(e, &in, in.row->meaning, NULL).s);
    guard_end(e);
    if (branch->links)
        emit_line(e, "%s = WORD(%s);", register_write(e, mips_link(&in), true).s,
                  emit_address(e, e->pc + 8).s);
    return (Text){"taken"};
}

static uint32_t read_register(Cpu *cpu, unsigned r) {
    return mips_registers(cpu)->gpr[r];
}

#define BOTH_HALVES(fprs) ((fprs##ULL) << 32 | (fprs))
enum { KERNEL_REGISTERS = 3 << 26 };

/* What o32, o64 and n32 have between them. */
const Backend mips_backend = {
    .model = &mips_model,
    .prelude = mips_prelude,
    .convention =
        {
            .stack_pointer = MIPS_SP,
            .frame_pointer = MIPS_FP,
            .link = MIPS_RA,
            .result = 2,
            .float_result = MIPS_LOW_HALF,
            .small_data = 1 << MIPS_GP,
            .always_live = {1 << MIPS_SP | 1 << MIPS_GP | KERNEL_REGISTERS},
            /* s0 to s7, gp, sp, fp, and f20 to f31. */
            .preserved = {0x70FF0000 | KERNEL_REGISTERS, BOTH_HALVES(0xFFF00000)},
            /* a0 to a7, ra, and f12 to f19. */
            .arguments = {0x80000FF0, BOTH_HALVES(0x000FF000)},
            .results = {1 << 2 | 1 << 3, BOTH_HALVES(0x7)},
            .also_passed = {1 << 2 | 1 << 3 | 1 << 25},
            .jump_opcodes = 1 << 1 | 1 << 2 | 1 << 3,
            .read_register = read_register,
        },
    .stack_alignment = 8,
    .classes = classes,
    .in_core = name_in_core,
    .local = name_local,
    .store = store,
    .wants_narrow = wants_narrow,
    .blockers = blockers,
    .emit_general = emit_general,
    .emit_optimised = emit_optimised,
    .emit_branch = emit_branch,
};
