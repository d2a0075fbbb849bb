/* What is live when a function returns: what the calling convention says, and whatever else any of
 * its callers is found to read. A function with no known caller may return to anything. */
#include "recomp/analyse/program.h"

/* How far the code after a call is searched for reads, in instructions and in nested calls. */
enum { SEARCH_LENGTH = 96, SEARCH_DEPTH = 6 };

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
    Instruction in, slot;
    for (; set_any(watched) && search->budget-- > 0 && program_preview(search->program, pc, &in);
         pc = branch_end(&in.branch, pc)) {
        search->read |= in.effects.reads & watched;
        watched &= ~in.effects.writes;
        if (in.ends)
            break;
        variadic |= in.marks_variadic;
        if (in.kind != INSTRUCTION_BRANCH)
            continue;
        Branch branch = in.branch;
        if (variadic && branch.links)
            break; /* It saves every register that could hold an argument, whatever is there. */
        if (branch.delayed && program_preview(search->program, pc + 4, &slot)) {
            search->read |= slot.effects.reads & watched;
            watched &= branch.annuls ? SET_ALL : ~slot.effects.writes;
        }
        RegisterSet back = branch.returns ? watched : SET_NONE;
        if (!branch.through && depth < SEARCH_DEPTH) {
            int rest = branch.links || branch.conditional ? search->budget / 2 : 0;
            search->budget -= rest;
            back = find_reads(search, branch.target, watched, depth + 1);
            search->budget = MAX(search->budget, 0) + rest;
        }
        if (branch.links)
            watched = branch.conditional ? watched : back;
        else
            returned |= back;
        if (!branch.links && !branch.conditional)
            break;
    }
    return returned;
}

/* The registers among `watched` that are read after a return from `entry`. */
static RegisterSet read_by_callers(Program *program, uint32_t entry, RegisterSet watched,
                                   unsigned depth) {
    RegisterSet read = {0};
    array_each(site, program_callers(program, entry)) {
        Instruction call = {0};
        program_preview(program, *site, &call);
        Search search = {.program = program, .budget = 4 * SEARCH_LENGTH};
        RegisterSet passed =
            call.branch.links
                ? find_reads(&search, branch_end(&call.branch, *site), watched & ~read, 0)
                : watched;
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
            (program->convention->preserved | program->convention->results) & ~function->spoiled;
        RegisterSet watched = SET_ALL & ~kept;
        bool known =
            program_callers(program, function->entry)->count && !program_is_strict(program);
        function->live_out =
            kept | (known ? read_by_callers(program, function->entry, watched, 1) : watched);
        function->has_live_out = true;
    }
    return function->live_out;
}

/* A function has an integer result or a floating-point one, so a caller that tests the first at
 * once has no use for the second unless it is seen to read it. */
RegisterSet convention_scratch(Program *program, Function *function, uint32_t back) {
    const Convention *convention = program->convention;
    RegisterSet scratch = ~convention_live_out(program, function);
    RegisterSet second = set_of(convention->float_result);
    Instruction next;
    if (program_preview(program, back, &next) && next.tests_result &&
        set_has(function->writes, convention->result) && !program_is_strict(program)) {
        Search search = {.program = program, .budget = SEARCH_LENGTH};
        find_reads(&search, back, second, 0);
        scratch |= second & ~search.read;
    }
    return scratch & function->writes;
}
