/* Guest code as functions and blocks, found with no symbols, and what each of them reads. */
#pragma once

#include "base/map.h"
#include "machine/native.h"
#include "recomp/unit.h"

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
    uint32_t last; /* Where its branch is, before any slot; or else its last instruction. */
    const Instruction *code;
    BlockEnd kind;
    Branch branch;
    Block *next, *taken; /* Null where there is none, or it is not in this function. */

    ARRAY(Block *) cases;       /* In the table's order, then those that were only seen. */
    uint32_t table, table_load; /* The table's address and its reader's, if it was found. */
    uint32_t table_size;
    bool may_be_tail_call; /* The table might hold functions, and change. */

    bool framed;       /* The frame pointer is a copy of the stack pointer on entry. */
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
    ARRAY(Instruction) code;
    bool has_frame_pointer; /* As unoptimised code has, which keeps its variables on the stack. */
    RegisterSet only_saved; /* It reads these, which calls may change, but makes no use of them. */
    RegisterSet spoiled;    /* It overwrites these and never restores them, though it should. */
    bool frame_escapes;     /* Pointers into its frame are likely. */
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

/* How compiled code uses an instruction set's registers. */
typedef struct Convention {
    unsigned stack_pointer, frame_pointer, link, result, float_result;
    uint32_t small_data;     /* The GPRs that hold the same address throughout. */
    RegisterSet always_live; /* An interrupt's handler uses them as it finds them. */
    RegisterSet preserved, arguments, results;
    RegisterSet also_passed; /* By runtimes, among themselves. */
    uint64_t jump_opcodes; /* A bit for each value of the top six bits of a direct call or jump. */
    uint32_t (*read_register)(Cpu *cpu, unsigned r);
    void (*refine)(Function *function); /* Narrows what its idioms read; may be null. */
} Convention;

typedef struct Program {
    Machine *machine;
    Cpu *cpu;
    const Convention *convention;
    bool strict;   /* Every register is always live. */
    Map functions; /* By entry. */
    Map callers;   /* By target: the branches that go there. */
    Map targets;   /* By indirect branch: where it has gone. */
    Map scanned;   /* Pages whose branches are in `callers`. */
    size_t targets_seen;
    unsigned visit;
} Program;

/* No register is taken for dead in a program that inspects floating-point status. With an exception
 * enabled its arithmetic may leave a result unwritten, and it may well look at what calls leave in
 * the condition bits. */
static inline bool program_is_strict(const Program *program) {
    return program->strict || program->cpu->keeps_status;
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
/* With no effect on what has been fetched. */
bool program_preview(const Program *program, uint32_t pc, Instruction *in);
/* False if there is no legal instruction there. */
bool program_fetch(const Program *program, uint32_t pc, Instruction *in);

/* Sorts ranges and joins those that touch. */
void ranges_merge(Ranges *ranges);
/* False if some of it cannot be fetched. Optimised code also rests on whether status is kept. */
bool ranges_hash(Cpu *cpu, const UnitRange *ranges, size_t count, bool optimised, uint64_t *hash);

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
           (block->kind != END_NOWHERE && block->branch.conditional);
}

/* liveness.c */

/* What is live before an address that a block of the function branches to, given what is live after
 * the function's return. */
RegisterSet live_at(Program *program, Function *function, uint32_t address, RegisterSet out);
/* The same once the block's last instruction is done, whichever way it went. */
RegisterSet live_after(Program *program, Function *function, const Block *block, RegisterSet out);
/* Adds all the code on which those answers rest. Raise `visit` before a new set of ranges. */
void live_add_ranges(Program *program, Function *function, Ranges *ranges);

static inline RegisterSet effects_overwrite(const Effects *effects) {
    return effects->maybe ? SET_NONE : effects->writes;
}

static inline RegisterSet live_before(const Program *program, const Instruction *instruction,
                                      RegisterSet after) {
    const Effects *effects = &instruction->effects;
    if (effects->opaque)
        return SET_ALL;
    return (after & ~effects_overwrite(effects)) | effects->reads |
           program->convention->always_live;
}

/* convention.c */

/* What a callee that nobody has seen may read. */
static inline RegisterSet convention_inputs(const Convention *convention) {
    return convention->arguments | convention->preserved | convention->also_passed;
}

/* What the function's callers may read once it returns. */
RegisterSet convention_live_out(Program *program, Function *function);
/* What is of no use to a caller that goes on at `back`, though the function may have written it. */
RegisterSet convention_scratch(Program *program, Function *function, uint32_t back);

/* constants.c */

const Constants *function_constants(Program *program, Function *function, const Block *wanted);
/* Whether a formula gives a GPR a value that follows from the constants before it. */
bool constant_result(const Formula *formula, const Constants *before, uint32_t *value);
/* Keeps what both agree on; yields whether that lost anything. */
bool constants_meet(Constants *constants, const Constants *other);

/* weights.c */

/* Fills in the counts of a function and its blocks. */
void program_weigh(Program *program, Function *function);
/* How often the block went to its successor. */
double program_edge_count(Program *program, const Block *block, const Block *to);
double program_target_count(Program *program, uint32_t pc, uint32_t target);
