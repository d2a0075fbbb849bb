/* The Gekko for the recompiler: its convention, its registers in C, and its instructions' forms. */
#include "recomp/ppc/backend.h"

#include "cpu/ppc/meaning_float.h"

extern const char ppc_prelude[];

#define OTHER(r) (1 << ((r) - REGISTER_OTHERS))

static const RegisterClass classes[] = {
    {{UINT32_MAX, 0, OTHER(PPC_REG_LR) | OTHER(PPC_REG_CTR) | OTHER(PPC_REG_PIPE)},
     .type = "uint32_t"},
    {{0, UINT64_MAX}, "double", "float", "IS_SINGLE", "(float)", "(double)", "ppc_widen"},
    {{UINT64_MAX, 0, UINT64_MAX}, .type = "bool"},
};

static const char *const locals[] = {"lr", "ctr", "ca", "so", "ov", "pipe"};
static const char *const in_core[] = {"LR", "CTR", "CA", "SO", "OV", "PIPE"};

static Text name_in_core(unsigned r) {
    if (r >= PPC_REG_LR)
        return text_format("%s", in_core[r - PPC_REG_LR]);
    if (r >= PPC_PS0)
        return text_format("FPR[%u].ps%d", r % 32, r >= PPC_PS1);
    return text_format("%s[%u]", r < PPC_CR0 ? "GPR" : "CR", r % 32);
}

static Text name_local(unsigned r, bool single) {
    static const char *const bits[] = {"lt", "gt", "eq", "so"};
    if (r >= PPC_REG_LR)
        return text_format("%s", locals[r - PPC_REG_LR]);
    if (r >= PPC_PS0)
        return text_format("%c%u%s", single ? 's' : 'f', r % 32, r >= PPC_PS1 ? "b" : "");
    return r < PPC_CR0 ? text_format("r%u", r) : text_format("cr%u_%s", r % 32 / 4, bits[r % 4]);
}

static void store(Emitter *e, RegisterSet stored, bool unwinding) {
    uint64_t narrow =
        unwinding ? (stored & e->state.layout.narrow)[1] & e->state.facts.signalling : 0;
    set_each(r, stored) {
        if (narrow & lane_bit(r))
            emit_line(e, "KEEP_NARROW(%s, %s);", name_in_core(r).s, name_local(r, true).s);
        else
            emit_line(e, "%s = %s;", name_in_core(r).s, register_read_as(e, r, AS_EXACTLY_WIDE).s);
    }
    if (narrow)
        emit_line(e, "CORE->untidy = %#llx;", (unsigned long long)narrow);
}

static RegisterSet wants_narrow(const Emitter *e, const Instruction *instruction, unsigned saw,
                                RegisterSet after) {
    (void)e;
    if (!instruction->floating)
        return after;
    PpcInstruction in = ppc_decode(instruction->word);
    uint64_t reads = instruction->effects.reads[1], writes = instruction->effects.writes[1];
    bool wants = (PPC_WANTS_SINGLES(in.kind) && !(saw & (CPU_SAW_WIDE | CPU_SAW_SPECIAL))) ||
                 (in.kind == PPC_MOVE && after[1] & writes && in.name != PPC_fsel) ||
                 in.kind == PPC_QUANTISED_STORE || ppc_stores_single(&in);
    return (RegisterSet){0, (after[1] & ~writes) | (wants ? reads : 0)};
}

/* While status is kept, arithmetic is in its general form. */
static unsigned blockers(const Emitter *e, const Instruction *instruction) {
    PpcInstruction in = ppc_decode(instruction->word);
    return ppc_blockers(in.kind, in.row->encoding) &
           ~(e->cpu->keeps_status ? PPC_BLOCK_ARITHMETIC : 0);
}

static void emit_whole_access(Emitter *e, const PpcInstruction *in) {
    PpcAccess access = ppc_access(in);
    Access neutral = ppc_access_of(in);
    Text data = text_format(access.quantised ? "QUANTISED(%u, %u, %u)" : "%u", in->d, access.gqr,
                            access.one);
    Text address = access_address(e, &neutral);
    if (access.update || e->region->generation) {
        emit_line(e, "ea = %s;", address.s);
        address = (Text){"ea"};
    }
    if (e->region->generation)
        access_note_table(e);
    emit_whole(e, in->row->name, text_format("%s, %s", data.s, address.s).s);
    if (access.update)
        emit_line(e, "GPR[%u] = ea;", in->a);
}

static void emit_general(Emitter *e) {
    PpcInstruction in = ppc_in_hand(e);
    if (in.kind == PPC_INTEGER) {
        ppc_emit_integer(e);
    } else if (ppc_is_access(&in)) {
        emit_whole_access(e, &in);
    } else if (in.kind == PPC_BULK) {
        emit_line(e, "if (UNLIKELY(!(%s)))", ppc_expression(e, in.row->meaning, (Binding){0}).s);
        e->indent++;
        emit_whole(e, "step", "");
        e->indent--;
    } else {
        emit_whole(e, in.row->name, text_format("DABC(%u, %u, %u, %u)", in.d, in.a, in.b, in.c).s);
    }
}

static bool emit_optimised(Emitter *e) {
    PpcInstruction in = ppc_in_hand(e);
    if (in.kind == PPC_INTEGER)
        ppc_emit_integer(e);
    else if (in.name == PPC_mfcr)
        ppc_emit_move_from_cr(e);
    else if (in.name == PPC_mtcrf)
        ppc_emit_move_to_cr(e);
    else if (emit_saw(e, e->pc) & CPU_SAW_SPECIAL)
        return false;
    else if (in.kind == PPC_BULK)
        return (in.name == PPC_lmw || in.name == PPC_stmw) && ppc_emit_multiple(e);
    else
        return ppc_is_access(&in) ? ppc_emit_access(e) : ppc_emit_float(e);
    return true;
}

static Text emit_branch(Emitter *e) {
    PpcInstruction in = ppc_in_hand(e);
    PpcBranch branch = ppc_branch(&in, e->pc);
    if (branch.through)
        emit_line(e, "target = %s & ~3U;", register_read(e, branch.through).s);
    if (branch.links)
        emit_line(e, "%s = %s;", register_write(e, PPC_REG_LR, false).s,
                  emit_address(e, e->pc + 4).s);
    Text count = {""}, test = {""};
    if (branch.counts) {
        register_read(e, PPC_REG_CTR);
        count = text_format("--%s %s 0", register_write(e, PPC_REG_CTR, false).s,
                            branch.on_zero ? "==" : "!=");
    }
    if (branch.tests)
        test =
            text_format("%s%s", branch.on_set ? "" : "!", register_read(e, PPC_CR0 + branch.bit).s);
    return text_format("%s%s%s", count.s, branch.counts && branch.tests ? " && " : "", test.s);
}

static uint32_t read_register(Cpu *cpu, unsigned r) {
    return ppc_registers(cpu)->gpr[r];
}

#define PRESERVED_FPRS 0xFFFFC000ULL

const Backend ppc_backend = {
    .model = &ppc_model,
    .prelude = ppc_prelude,
    .convention =
        {
            .stack_pointer = 1,
            .frame_pointer = 31,
            .link = PPC_REG_LR,
            .result = 3,
            .float_result = PPC_PS0 + 1,
            .small_data = 1 << 2 | 1 << 13,
            .always_live = {1 << 1 | 1 << 2 | 1 << 13, 0, OTHER(PPC_REG_PIPE)},
            /* r1, r2, r13 to r31, cr2 to cr4, and f14 to f31. */
            .preserved = {0xFFFFE006 | 0xFFFULL << (PPC_CR0 + 8),
                          PRESERVED_FPRS | PRESERVED_FPRS << 32,
                          OTHER(PPC_REG_SO) | OTHER(PPC_REG_OV) | OTHER(PPC_REG_PIPE)},
            /* r3 to r10, f1 to f8, and the bit that tells a variadic function about the latter. */
            .arguments = {0x7F8 | 1ULL << (PPC_CR0 + 6), 0x1FE, OTHER(PPC_REG_LR)},
            .results = {1 << 3 | 1 << 4, 1 << 1},
            .also_passed = {1 << 0 | 1 << 11 | 1 << 12, 0, OTHER(PPC_REG_CTR)},
            .jump_opcodes = 1 << 18,
            .read_register = read_register,
            .refine = ppc_refine,
        },
    .stack_alignment = 4,
    .classes = classes,
    .shared = {0, 0, OTHER(PPC_REG_PIPE)},
    .in_core = name_in_core,
    .local = name_local,
    .store = store,
    .wants_narrow = wants_narrow,
    .blockers = blockers,
    .emit_general = emit_general,
    .emit_optimised = emit_optimised,
    .emit_branch = emit_branch,
};
