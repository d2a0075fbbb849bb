/* What is live when a function returns: what the calling convention says, and whatever else any of
 * its callers is found to read. A function with no known caller may return to anything. */
#include "recomp/analyse/program.h"

/* How far the code after a call is searched for reads, in instructions and in nested calls. */
enum { SEARCH_LENGTH = 96, SEARCH_DEPTH = 6 };

enum { VARIADIC_BIT = 6 };

RegisterSet convention_preserved(void) {
    const uint64_t gprs = 0xFFFFE006, cr2_to_cr4 = 0xFFFULL << 8, fprs = 0xFFFFC000;
    return (RegisterSet){gprs | cr2_to_cr4 << 32, fprs | fprs << 32} | set_of(PPC_REG_SO) |
           set_of(PPC_REG_OV) | set_of(PPC_REG_PIPE);
}

/* r3 to r10, f1 to f8, the bit that tells a variadic function about the latter, and LR. */
RegisterSet convention_arguments(void) {
    return (RegisterSet){0x7F8 | 1ULL << (PPC_CR0 + VARIADIC_BIT), 0x1FE} | set_of(PPC_REG_LR);
}

/* Runtimes also pass values in r0, r11, r12 and CTR. */
RegisterSet convention_inputs(void) {
    return convention_arguments() | convention_preserved() | (RegisterSet){1 | 3 << 11} |
           set_of(PPC_REG_CTR);
}

static bool precedes_variadic_call(const PpcInstruction *in) {
    return (in->name == PPC_crxor || in->name == PPC_creqv) && in->d == VARIADIC_BIT &&
           in->a == in->b;
}

bool convention_passes_no_floats(const PpcInstruction *in) {
    return precedes_variadic_call(in) && in->name == PPC_crxor;
}

static RegisterSet convention_results(void) {
    return set_of(3) | set_of(4) | set_of(PPC_PS0 + 1);
}

RegisterSet convention_spoiled(const Function *function) {
    RegisterSet restored = {0};
    array_each(instruction, &function->code) {
        if (instruction->decoded.kind == PPC_QUANTISED_LOAD)
            restored |= instruction->effects.writes;
    }
    return function->writes & ~restored & convention_preserved() & (RegisterSet){0, ~0ULL << 32};
}

typedef struct Search {
    Program *program;
    RegisterSet read;
    int budget;
} Search;

/* Follows every path from `pc` while any of `watched` is unwritten. Returns those that reach a
 * return. */
static RegisterSet find_reads(Search *search, uint32_t pc, RegisterSet watched, unsigned depth) {
    RegisterSet returned = {0};
    bool variadic = false;
    for (uint32_t word; set_any(watched) && search->budget-- > 0 &&
                        cpu_preview(&search->program->ppc->base, pc, &word);
         pc += 4) {
        PpcInstruction in = ppc_decode(word);
        Effects effects = ppc_effects(&in);
        search->read |= effects.reads & watched;
        watched &= ~effects.writes;
        if (in.kind == PPC_SYSTEM && in.row->detail & PPC_ENDS)
            break;
        variadic |= precedes_variadic_call(&in);
        if (in.kind != PPC_BRANCH)
            continue;
        if (variadic && in.word & 1)
            break; /* It saves every register that could hold an argument, whatever is there. */
        PpcBranch branch = ppc_branch(&in, pc);
        RegisterSet back = branch.returns ? watched : SET_NONE;
        if (!branch.through && depth < SEARCH_DEPTH) {
            int rest = branch.links || ppc_branch_is_conditional(&branch) ? search->budget / 2 : 0;
            search->budget -= rest;
            back = find_reads(search, branch.target, watched, depth + 1);
            search->budget = MAX(search->budget, 0) + rest;
        }
        if (branch.links)
            watched = ppc_branch_is_conditional(&branch) ? watched : back;
        else
            returned |= back;
        if (!branch.links && !ppc_branch_is_conditional(&branch))
            break;
    }
    return returned;
}

/* The registers among `watched` that are read after a return from `entry`. */
static RegisterSet read_by_callers(Program *program, uint32_t entry, RegisterSet watched,
                                   unsigned depth) {
    RegisterSet read = {0};
    array_each(site, program_callers(program, entry)) {
        uint32_t word = 0;
        cpu_preview(&program->ppc->base, *site, &word);
        Search search = {.program = program, .budget = 4 * SEARCH_LENGTH};
        RegisterSet passed =
            word & 1 ? find_reads(&search, *site + 4, watched & ~read, 0) : watched;
        read |= search.read;
        uint32_t outer = depth && set_any(passed) ? program_container(program, *site) : 0;
        if (outer && outer != entry && program_callers(program, outer)->count <= SEARCH_LENGTH)
            read |= read_by_callers(program, outer, passed & ~read, depth - 1);
    }
    return read;
}

RegisterSet convention_live_out(Program *program, Function *function) {
    if (!function->has_live_out) {
        RegisterSet kept =
            (convention_preserved() | convention_results()) & ~convention_spoiled(function);
        RegisterSet watched = SET_ALL & ~kept;
        bool known =
            program_callers(program, function->entry)->count && !program_is_strict(program);
        function->live_out =
            kept | (known ? read_by_callers(program, function->entry, watched, 1) : watched);
        function->has_live_out = true;
    }
    return function->live_out;
}

/* Only a comparison is sure to be a real use: compilers name any register as an undefined operand.
 */
static bool compares_result(const Program *program, uint32_t pc) {
    uint32_t word;
    if (!cpu_preview(&program->ppc->base, pc, &word))
        return false;
    PpcInstruction in = ppc_decode(word);
    bool compares = in.name >= PPC_cmpwi && in.name <= PPC_cmplw;
    return (compares && in.a == 3) ||
           (in.name == PPC_or && in.d == 3 && in.b == 3 && ppc_recorded(&in) >= 0);
}

/* A function has an integer result or a floating-point one, so a caller that tests the first at
 * once has no use for the second unless it is seen to read it. */
RegisterSet convention_scratch(Program *program, Function *function, uint32_t back) {
    RegisterSet scratch = ~convention_live_out(program, function), f1 = set_of(PPC_PS0 + 1);
    if (compares_result(program, back) && set_has(function->writes, 3) &&
        !program_is_strict(program)) {
        Search search = {.program = program, .budget = SEARCH_LENGTH};
        find_reads(&search, back, f1, 0);
        scratch |= f1 & ~search.read;
    }
    return scratch & function->writes;
}
