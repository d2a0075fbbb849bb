/* Guest code as functions and blocks, found with no symbols, and what each of them reads. */
#pragma once

#include "base/map.h"
#include "cpu/ppc/ppc.h"
#include "machine/native.h"
#include "recomp/unit.h"

typedef struct Decoded {
    PpcInstruction decoded;
    Effects effects;
} Decoded;

typedef enum BlockEnd {
    END_FALL,   /* Into the next instruction. */
    END_BRANCH, /* To a block of this function. */
    END_CALL,   /* Direct or not. */
    END_TAIL,   /* A jump to another function. */
    END_SWITCH, /* An indirect jump, to one of `cases` or anywhere else. */
    END_RETURN,
    END_NOWHERE, /* The last instruction takes care of it. */
} BlockEnd;

/* Liveness, apart from any caller: live = reads | (through & what is live after the return). */
typedef struct Flow {
    RegisterSet reads, through;
} Flow;

typedef struct Block Block;
struct Block {
    uint32_t start, end;
    const Decoded *code;
    BlockEnd kind;
    PpcBranch branch;
    Block *next, *taken; /* Null where there is none, or it is not in this function. */

    ARRAY(Block *) cases;       /* In the table's order, then those that were only seen. */
    uint32_t table, table_load; /* The table's address and its reader's, if it was found. */
    uint32_t table_size;
    bool may_be_tail_call; /* The table might hold functions, and change. */

    bool framed;       /* r31 is a copy of the stack pointer on entry. */
    Flow own;          /* Of its instructions alone. */
    uint32_t order;    /* Reverse postorder: an edge that does not raise it closes a loop. */
    double count;      /* How often it ran. */
    double loop_ticks; /* At the head of a long loop: instructions run in it, but not in an inner
                          one. */
    double side_ticks; /* The same for an outermost loop that is not long, but not short. */
};

typedef struct Constants {
    uint32_t known; /* A bit for each GPR. */
    uint32_t values[32];
} Constants;

/* How many calls deep liveness looks. Beyond that, callees are taken to keep the convention. */
enum { FLOW_DEPTH = 3 };

typedef struct Function {
    uint32_t entry;
    ARRAY(Block) blocks; /* By address. Empty if there is no code at `entry`. */
    ARRAY(Decoded) code;
    bool has_frame_pointer; /* As unoptimised code has, which keeps its variables on the stack. */
    bool only_saves_conditions; /* Its mfcr is no use of the fields that calls may change. */
    bool frame_escapes;         /* Pointers into its frame are likely. */
    Flow *flows[FLOW_DEPTH + 1];
    Constants *constants; /* By block. */
    RegisterSet writes;   /* Its own instructions do. */
    RegisterSet live_out;
    bool has_live_out;

    double calls, ticks; /* From the profile; `ticks` leaves out long loops. */
    uint32_t hot_size;
    bool is_weighed, has_long_loop;
    unsigned visit, visit_depth;
} Function;

typedef ARRAY(uint32_t) Addresses;
typedef ARRAY(UnitRange) Ranges;

typedef struct Program {
    Machine *machine;
    Ppc *ppc;
    bool strict;   /* Every register is always live. */
    Map functions; /* By entry. */
    Map callers;   /* By target: the branches that go there. */
    Map targets;   /* By indirect branch: where it has gone. */
    Map scanned;   /* Pages whose branches are in `callers`. */
    size_t targets_seen;
    unsigned visit;
} Program;

/* No register is taken for dead in a program that inspects FPSCR. With an exception enabled its
 * arithmetic may leave a result unwritten, and it may well look at what calls leave in CR. */
static inline bool program_is_strict(const Program *program) {
    return program->strict || program->ppc->base.keeps_status;
}

/* program.c */

/* Takes in what has run since the last call. Functions found before are forgotten. */
void program_refresh(Program *program);
void program_code_changed(Program *program, MachineRange range);
void program_clear(Program *program);
bool program_is_called(const Program *program, uint32_t address);
/* The nearest called address at or before this one, or 0. */
uint32_t program_container(const Program *program, uint32_t address);
const Addresses *program_callers(const Program *program, uint32_t address);
const Addresses *program_targets(const Program *program, uint32_t pc);
/* False if there is no legal instruction there. */
bool program_fetch(const Program *program, uint32_t pc, PpcInstruction *in);

/* Sorts ranges and joins those that touch. */
void ranges_merge(Ranges *ranges);
/* False if some of it cannot be fetched. Optimised code also rests on whether status is kept. */
bool ranges_hash(Ppc *ppc, const UnitRange *ranges, size_t count, bool optimised, uint64_t *hash);

/* function.c */

Function *program_function(Program *program, uint32_t entry);
void function_free(void *pointer);
/* The block that starts there, or null. */
Block *function_block(const Function *function, uint32_t address);
void function_add_ranges(const Function *function, Ranges *ranges);
/* Successor number `index` within the function, which may be null. */
Block *block_successor(const Block *block, size_t index);

static inline size_t block_successor_count(const Block *block) {
    return 2 + block->cases.count;
}

static inline uint32_t block_length(const Block *block) {
    return (block->end - block->start) / 4;
}

static inline bool block_falls_through(const Block *block) {
    return block->kind == END_FALL || block->kind == END_CALL ||
           (block->kind != END_NOWHERE && ppc_branch_is_conditional(&block->branch));
}

/* liveness.c */

/* What is live before an address that a block of the function branches to, given what is live after
 * the function's return. */
RegisterSet live_at(Program *program, Function *function, uint32_t address, RegisterSet out);
/* The same once the block's last instruction is done, whichever way it went. */
RegisterSet live_after(Program *program, Function *function, const Block *block, RegisterSet out);
/* Adds all the code on which those answers rest. Raise `visit` before a new set of ranges. */
void live_add_ranges(Program *program, Function *function, Ranges *ranges);

/* An interrupt's handler uses the stack and the small-data pointers as it finds them. */
static inline RegisterSet live_always(void) {
    return (RegisterSet){1 << 1 | 1 << 2 | 1 << 13} | set_of(PPC_REG_PIPE);
}

static inline RegisterSet live_before(const Decoded *instruction, RegisterSet after) {
    const Effects *effects = &instruction->effects;
    return effects->opaque ? SET_ALL : (after & ~effects->writes) | effects->reads | live_always();
}

/* convention.c */

/* What the calling convention preserves across a call, and passes to one. */
RegisterSet convention_preserved(void);
RegisterSet convention_arguments(void);
/* What a callee that nobody has seen may read. */
RegisterSet convention_inputs(void);
/* Whether this is how a caller tells a variadic function that no argument is in an FPR. */
bool convention_passes_no_floats(const PpcInstruction *in);
/* What the function's callers may read once it returns. */
RegisterSet convention_live_out(Program *program, Function *function);
/* What is of no use to a caller that goes on at `back`, though the function may have written it. */
RegisterSet convention_scratch(Program *program, Function *function, uint32_t back);
/* Preserved second lanes that the function overwrites and never restores. */
RegisterSet convention_spoiled(const Function *function);

/* constants.c */

const Constants *function_constants(Program *program, Function *function, const Block *wanted);
/* Whether the instruction's one GPR result follows from the constants before it. */
bool constant_result(const PpcInstruction *in, const Constants *before, uint32_t *value);
/* Keeps what both agree on; yields whether that lost anything. */
bool constants_meet(Constants *constants, const Constants *other);

/* weights.c */

/* Fills in the counts of a function and its blocks. */
void program_weigh(Program *program, Function *function);
/* How often the block went to its successor. */
double program_edge_count(Program *program, const Block *block, const Block *to);
double program_target_count(Program *program, uint32_t pc, uint32_t target);
