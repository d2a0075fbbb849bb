/* What the emitter's own files share.
 *
 * General code works on the registers in the core. Optimised code keeps them in locals: each is
 * loaded when it is first read, and stored only where control leaves and it is still live. The
 * same functions run first without output, to find the state at the start of every block. */
#pragma once

#include "recomp/emit/emit.h"

enum { MOST_SLOTS = 128, MOST_RESULTS = 24, UNCHECKED = INT32_MAX, NO_FORMAT = 0xFFFF };

/* Optimised code leaves the last ticks before a deadline to general code, which stops at the right
 * place. So most stops need no test, and a loop needs only one. */
enum { MARGIN = 120 };

/* One test of the stack pointer covers frames this far below where a region starts. */
enum { STACK_REACH = -8192 };

typedef unsigned __int128 SlotSet;

/* What is known of the value in a GPR. */
typedef struct Pointer {
    bool on_stack, aligned;
    int32_t offset;  /* From a point on the stack that is the same for all registers. */
    int32_t checked; /* The value plus this is in RAM; or UNCHECKED. */
} Pointer;

/* True on every path that arrives. */
typedef struct Facts {
    int margin; /* At least this many ticks remain, if it is positive. */
    Pointer gpr[32];
    Constants constants;
    uint64_t signalling;    /* Lanes that may hold a signalling NaN as a single. */
    uint8_t unblocked;      /* Bits that are clear in the core's `blocked`. */
    uint16_t formats[8][2]; /* Of each GQR, for loads and stores. */
} Facts;

/* Where values are. Any layout is right; an edge moves values to suit its target's. */
typedef struct Layout {
    RegisterSet cached, dirty;
    uint64_t singles;   /* Cached lanes that are held as floats. */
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
    bool private; /* No pointer is likely to reach it. */
} Slot;

/* Instructions with no effect on memory, whose guards share one exit to the first of them. */
typedef struct Group {
    bool open;
    unsigned label;
} Group;

/* A floating-point result that has yet to be tested for NaN. The host's NaNs are not the Gekko's,
 * but they spread in the same way, so a result that feeds another needs no test of its own. */
typedef struct Result {
    PpcKind kind;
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
    Ppc *ppc;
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
    const Decoded *instruction;
    uint32_t pc;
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

Text text_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
void emit_line(Emitter *e, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* An address within the region's own code. */
Text emit_address(const Emitter *e, uint32_t address);
/* Whether the instruction's immediate or target must be read from it as the code runs. */
bool emit_is_patched(const Emitter *e);

static inline unsigned emit_saw(const Emitter *e, uint32_t pc) {
    return e->ppc->base.core.sites[pc / 4].saw;
}

static inline uint64_t lane_bit(unsigned r) {
    return r >= PPC_PS0 && r < PPC_REG_LR ? 1ULL << (r - PPC_PS0) : 0;
}

/* registers.c */

/* How a lane is wanted. Arithmetic does not mind a signalling NaN turning quiet. */
typedef enum Width { AS_DOUBLE, AS_EXACT_DOUBLE, AS_SINGLE } Width;

Text register_in_core(unsigned r);
Text register_local(unsigned r, bool single);
Text register_read(Emitter *e, unsigned r);
Text register_read_lane(Emitter *e, unsigned r, Width width);
/* The place to assign to. A GPR's facts are forgotten. */
Text register_write(Emitter *e, unsigned r, bool single);
bool register_is_single(const Emitter *e, unsigned r);
/* Stores what is dirty among `live`. With `unwinding`, the dispatcher runs next. */
void registers_store(Emitter *e, RegisterSet live, bool unwinding);
void registers_drop(Emitter *e, RegisterSet dropped);
/* Other code has run, and may have changed anything. */
void registers_forget_all(Emitter *e);
void registers_declare(Emitter *e);

/* meaning.c */

/* How the operands that are not plain registers appear. */
typedef struct Binding {
    Width width;
    bool rounds_multiplier;
    const char *value;
} Binding;

Text meaning_expression(Emitter *e, const char *text, Binding binding);
void meaning_statements(Emitter *e, Binding binding);
void emit_integer(Emitter *e);
void emit_move_from_cr(Emitter *e);
void emit_move_to_cr(Emitter *e);
Pointer pointer_plus(Pointer pointer, int32_t addend);

/* guards.c */

/* Call before an instruction's first effect if it has a guard. */
void guard_begin(Emitter *e);
void guard(Emitter *e, const char *condition);
/* Call before an effect that must not be repeated. */
void guard_end(Emitter *e);
void guard_unblocked(Emitter *e, unsigned blockers);
/* Notes a result, made from the lanes `sources`, and gives the local that must hold it. */
Text guard_result(Emitter *e, PpcKind kind, uint64_t sources);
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

/* The rest each emit one kind of instruction. Those that yield false leave it to emit_general. */
void emit_general(Emitter *e);
void emit_block_end(Emitter *e);
bool emit_access(Emitter *e);
bool emit_multiple(Emitter *e);
bool emit_float(Emitter *e);
/* Tests that the GPRs among `wanted` are as analysis expects at the start of the node. */
void emit_expectations(Emitter *e, const Node *node, RegisterSet wanted);

/* memory.c */
Text access_address(Emitter *e, const PpcAccess *access);
/* The condition that `base` plus `offset` is in RAM. */
Text access_check(const char *base, int32_t offset, bool aligned);
/* Whether that makes it safe to use another offset from the same base. */
bool access_is_covered(int32_t checked, int32_t offset);
/* Remembers which entry of a jump table the access at `ea` reads, if it does. */
void access_note_table(Emitter *e);
