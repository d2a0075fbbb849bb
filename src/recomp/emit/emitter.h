/* What the emitter's own files and each instruction set's back end share.
 *
 * General code works on the registers in the core. Optimised code keeps them in locals: each is
 * loaded when it is first read, and stored only where control leaves and it is still live. The
 * same functions run first without output, to find the state at the start of every block.
 *
 * A local has its register's full width or, where the value allows, a narrow form that the host is
 * quicker with: a float for a lane that holds a single, a word for a sign-extended one. */
#pragma once

#include "cpu/operands.h"
#include "recomp/emit/emit.h"

enum { MOST_SLOTS = 128, MOST_RESULTS = 48, UNCHECKED = INT32_MAX, NO_FORMAT = 0xFFFF };

/* Optimised code leaves the last ticks before a deadline to general code, which stops at the right
 * place. So most stops need no test, and a loop needs only one. */
enum { MARGIN = 120 };

/* One test of the stack pointer covers frames this far below where a region starts. */
enum { STACK_REACH = -8192 };

typedef unsigned __int128 SlotSet;

/* What is known of the value in a GPR. */
typedef struct Pointer {
    bool on_stack;
    uint8_t alignment; /* It is a multiple of this, unless that is 0. */
    int32_t offset;    /* From a point on the stack that is the same for all registers. */
    int32_t checked;   /* The value plus this is in RAM; or UNCHECKED. */
} Pointer;

/* True on every path that arrives. */
typedef struct Facts {
    int margin; /* At least this many ticks remain, if it is positive. */
    Pointer gpr[32];
    Constants constants;
    uint64_t signalling;  /* Lanes that may hold a signalling NaN as a single. */
    uint8_t unblocked;    /* Bits that are clear in the core's `blocked`. */
    uint16_t formats[16]; /* Of quantised accesses: see FORMAT in the runtime. */
} Facts;

/* Where values are. Any layout is right; an edge moves values to suit its target's. */
typedef struct Layout {
    RegisterSet cached, dirty;
    RegisterSet narrow; /* Those of them that are held in their narrow form. */
    SlotSet slots;      /* Places on the stack of which a local has a copy. */
    bool stack_checked; /* The offset STACK_REACH is aligned and in RAM. */
    int ticks;          /* Run, but not yet taken from `left`. */
    unsigned last_call; /* The node that last emptied the locals. */
} Layout;

typedef struct State {
    Facts facts;
    Layout layout;
} State;

typedef struct Slot {
    int32_t offset;
    uint8_t size;
    bool private;  /* No pointer is likely to reach it. */
    bool floating; /* Its local is a float or a double. */
} Slot;

/* Instructions with no effect on memory, whose guards share one exit to the first of them. */
typedef struct Group {
    bool open;
    unsigned label;
} Group;

typedef enum ResultKind { RESULT_SINGLE, RESULT_DOUBLE, RESULT_PAIR } ResultKind;

/* A floating-point result that has yet to be tested for NaN. The host's NaNs are not the guest's,
 * but they spread in the same way, so a result that feeds another needs no test of its own. */
typedef struct Result {
    ResultKind kind;
    uint8_t untested; /* A bit for each lane. */
} Result;

typedef struct Arrival {
    State state;
    double weight;
    unsigned from; /* A node's order. */
    bool backward;
} Arrival;

typedef struct Start {
    State state;
    ARRAY(Arrival) arrivals;
    Facts hoisted; /* What every round of a loop finds out anew, so its entry tests it instead. */
    bool hoists;
} Start;

typedef struct Emitter {
    Region *region;
    const Backend *backend;
    Cpu *cpu;
    const char *name;
    FILE *out, *exits; /* Null while states are being found. */
    unsigned indent, labels;
    bool in_core; /* Operands name the core's registers. */

    Ranges ranges;
    bool movable;
    Start *starts; /* By node order. */
    State state;
    Slot slots[MOST_SLOTS];
    unsigned slot_count;
    Addresses entries;
    RegisterSet used, saved; /* Registers that need locals, and a second for a group's exit. */

    Node *node;
    const Instruction *instruction;
    uint32_t pc;
    bool in_slot; /* To do the instruction again, general code must start at its branch. */
    RegisterSet live, live_after;
    bool doubtful; /* A guard has failed at or before here in this block. */
    Group group;
    Result results[MOST_RESULTS];
    unsigned result_count;
    uint8_t origins[64]; /* For each lane: 1 + 2 * its result + its lane in that; or 0. */
} Emitter;

/* A short text, which lives to the end of the statement that makes it. */
typedef struct Text {
    char s[256];
} Text;

/* Registers that have the same types as locals. The strings name macros of the runtime. */
typedef struct RegisterClass {
    RegisterSet members;
    const char *type, *narrow_type; /* The second is null if there is no narrow form. */
    const char *fits;               /* Null if every value does. */
    const char *narrow, *widen;
    const char *widen_exactly; /* For one that may be a signalling NaN. */
} RegisterClass;

struct Backend {
    const CpuModel *model;
    const char *prelude;
    Convention convention;
    unsigned stack_alignment;
    const RegisterClass
        *classes;       /* The first that has a register is its class; the last has all. */
    RegisterSet shared; /* What out-of-line code may change, whatever its instruction. */
    Text (*in_core)(unsigned r);
    Text (*local)(unsigned r, bool narrow);
    /* Puts locals in the core. With `unwinding`, the dispatcher runs next. */
    void (*store)(Emitter *e, RegisterSet stored, bool unwinding);
    /* What is wanted narrow before an instruction, of which that is wanted after. */
    RegisterSet (*wants_narrow)(const Emitter *e, const Instruction *in, unsigned saw,
                                RegisterSet after);
    /* The bits of `blocked` that an instruction that needs the FPU must find clear. */
    unsigned (*blockers)(const Emitter *e, const Instruction *in);

    /* An instruction on the core's registers, assuming nothing. */
    void (*emit_general)(Emitter *e);
    /* One on locals; false, having emitted nothing, to leave it to the other. */
    bool (*emit_optimised)(Emitter *e);
    /* What a branch does before any slot: sets `target` if it is indirect, and links. Yields its
     * condition, which must still hold after the slot. */
    Text (*emit_branch)(Emitter *e);
};

extern const Backend ppc_backend, mips_backend;

Text text_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
void emit_line(Emitter *e, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* An address within the region's own code. */
Text emit_address(const Emitter *e, uint32_t address);
/* Whether the instruction's immediate or target must be read from it as the code runs. */
bool emit_is_patched(const Emitter *e);

static inline unsigned emit_saw(const Emitter *e, uint32_t pc) {
    return e->cpu->core.sites[pc / 4].saw;
}

static inline uint64_t lane_bit(unsigned r) {
    return r >= REGISTER_LANES && r < REGISTER_OTHERS ? 1ULL << (r - REGISTER_LANES) : 0;
}

/* Where general code can do the instruction again. */
static inline uint32_t emit_restart(const Emitter *e) {
    return e->pc - 4 * e->in_slot;
}

static inline const Convention *emit_convention(const Emitter *e) {
    return &e->backend->convention;
}

/* The instruction in hand, in whichever form suits. */
void emit_instruction(Emitter *e);
/* The slot of the branch in hand. */
void emit_slot(Emitter *e);
/* Calls the runtime's do_NAME for the instruction in hand. */
void emit_whole(Emitter *e, const char *name, const char *operands);

/* registers.c */

/* How a register is wanted. Arithmetic does not mind a signalling NaN turning quiet. */
typedef enum Width { AS_WIDE, AS_EXACTLY_WIDE, AS_NARROW } Width;

const RegisterClass *register_class(const Emitter *e, unsigned r);
Text register_local(const Emitter *e, unsigned r, bool narrow);
/* In whichever form it is held. */
Text register_read(Emitter *e, unsigned r);
Text register_read_as(Emitter *e, unsigned r, Width width);
/* A GPR as a uint32_t that is all of its value, for an address. */
Text register_read_word(Emitter *e, unsigned r);
/* The place to assign to. A GPR's facts are forgotten. */
Text register_write(Emitter *e, unsigned r, bool narrow);
bool register_is_narrow(const Emitter *e, unsigned r);
/* Changes a local's form, once the value is known to allow that. */
void register_convert(Emitter *e, unsigned r, bool narrow);
/* Outside any group: gives a register its narrow form, or leaves for general code at a node. */
void register_narrow_for(Emitter *e, unsigned r, const Node *node);
/* Stores what is dirty among `live`. With `unwinding`, the dispatcher runs next. */
void registers_store(Emitter *e, RegisterSet live, bool unwinding);
void registers_drop(Emitter *e, RegisterSet dropped);
/* Other code has run, and may have changed anything. */
void registers_forget_all(Emitter *e);
void registers_declare(Emitter *e);

/* meaning.c */

/* The text of a meaning, with each of its operands replaced. */
typedef Text OperandText(Emitter *e, const Operand *operand, const void *context);
Text meaning_fill(Emitter *e, const Operand *operands, const char *text, OperandText *replace,
                  const void *context);
/* The next statement of a meaning; empty at the end. */
Text meaning_next_statement(const char **text);
/* What a statement assigns to, if that is an operand; `*value` is then the text after that. */
const Operand *meaning_target(const Operand *operands, const char *statement, const char **value);
/* The runtime's macro for an operand that is read from the instruction as the code runs. */
Text meaning_patched(const Emitter *e, bool is_signed, bool is_high);
/* Brings the facts up to date with the instruction's formula. `before` is as they were. */
void meaning_follow(Emitter *e, const Facts *before);
Pointer pointer_plus(Pointer pointer, int32_t addend);

/* guards.c */

/* Call before an instruction's first effect if it has a guard. */
void guard_begin(Emitter *e);
void guard(Emitter *e, const char *condition);
/* Call before an effect that must not be repeated. */
void guard_end(Emitter *e);
/* That the FPU can do the instruction in hand. */
void guard_unblocked(Emitter *e);
/* A NaN in any of these lanes would be caught by now. */
void guard_tested(Emitter *e, uint64_t sources);
/* Notes a result, made from the lanes `sources`, and gives the local that must hold it. */
Text guard_result(Emitter *e, ResultKind kind, uint64_t sources);
/* Leaves for general code at `address` unless the condition holds. `how` is a macro of runtime.h.
 */
void guard_alone(Emitter *e, const char *condition, const char *how, uint32_t address,
                 RegisterSet live);

/* edges.c */

void edge_to_node(Emitter *e, Node *to, double weight);
/* Chooses a node's starting state from its arrivals; true if it wants another pass. */
bool edge_settle(Emitter *e, Node *node, unsigned pass);
/* Whether the back edges that have arrived since show that choice to be wrong. */
bool edge_is_unsettled(Emitter *e, Node *node, unsigned pass);
Text node_label(const Node *node);
/* Leaves `remaining` of the ticks that have run untaken from `left`. */
void emit_ticks(Emitter *e, int remaining);
/* Gives the code a margin, or leaves for `address`: to stop there, if it may and time is up. */
void emit_margin(Emitter *e, const char *address, RegisterSet live, bool stops);

static inline void count_tick(Emitter *e) {
    e->state.layout.ticks++;
    e->state.facts.margin -= e->state.facts.margin > 0;
}

/* branches.c */
void emit_block_end(Emitter *e);

/* Tests that the GPRs among `wanted` are as analysis expects at the start of the node. */
void emit_expectations(Emitter *e, const Node *node, RegisterSet wanted);

/* memory.c */

typedef struct Access {
    bool store;
    unsigned base, index; /* Either may be NO_REGISTER. */
    int32_t displacement;
    unsigned alignment; /* That the address must have, */
    bool rounds;        /* or to which it is rounded down. */
    bool floating;      /* It moves one float or double. */
    bool sets_ea;       /* The local `ea` is wanted even if the access needs none. */
} Access;

/* Where an access goes. */
typedef struct Place {
    Text pointer; /* On the host; empty for the pipe. */
    Text address; /* In the direct window; or empty. */
    bool on_stack, private, floating;
    int32_t offset; /* On the stack. */
} Place;

Text access_address(Emitter *e, const Access *access);
/* Guards that the access goes where it has gone before, or to the direct window. */
Place access_place(Emitter *e, const Access *access);
Place access_direct_place(Emitter *e, const Access *access);
Text access_load(Emitter *e, const Place *place, unsigned size);
const char *slot_type(const Slot *slot);
/* Fills a slot's local from the host's memory at `pointer`. */
void access_fill_slot(Emitter *e, unsigned slot, const char *pointer);
/* Stores the local `value`. */
void access_store(Emitter *e, const Place *place, unsigned size);
/* The condition that `base` plus `offset` is in RAM, and aligned. */
Text access_check(const char *base, int32_t offset, unsigned alignment);
/* Remembers which entry of a jump table the access at `ea` reads, if it does. */
void access_note_table(Emitter *e);
