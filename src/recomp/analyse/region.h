/* The graph that becomes one C function. A general region is a whole guest function. An optimised
 * one starts at a function or a long loop, leaves out what has never run, and takes in callees. */
#pragma once

#include "recomp/analyse/program.h"

typedef struct Node Node;
typedef struct Context Context;

/* One copy of a function within the region. */
struct Context {
    Function *function;
    Context *parent;
    Node *caller;        /* The call that it returns from; null if a return leaves the region. */
    RegisterSet out;     /* Live after the return. */
    bool returns_surely; /* The link register cannot have changed. */
    double scale;        /* Its share of the function's counts. */
    Node **nodes;        /* By block. */
    unsigned index;
};

typedef enum EdgeKind {
    EDGE_NONE,
    EDGE_NODE, /* Stays in the region. */
    EDGE_COLD, /* Never taken so far: general code takes over. */
    EDGE_JUMP, /* To whatever code is best there. */
    EDGE_CALL, /* The same, and then on along the node's `next`. */
    EDGE_RETURN,
} EdgeKind;

typedef struct Edge {
    EdgeKind kind;
    uint32_t address; /* Unless it is indirect. */
    Node *to;
    double weight;
    RegisterSet live;
} Edge;

struct Node {
    Context *context;
    const Block *block;
    double weight;
    RegisterSet live_in, live_out;
    RegisterSet
        wants_narrow; /* What may next be read in its narrow form; the emitter finds this. */
    Edge next;        /* Not taken, or back from the call. */
    Edge taken;       /* For an indirect branch, where none of the cases applies. */
    ARRAY(Edge) cases;
    unsigned order; /* From 1; 0 if it cannot be reached. */
    unsigned ways_in;
    bool heads_loop;
};

typedef struct Region {
    Program *program;
    unsigned generation; /* As in UnitFunction. */
    Node *root;
    ARRAY(Context *) contexts;
    ARRAY(Node *) all, order; /* The second is what can be reached, in reverse postorder. */
    uint32_t size;            /* In instructions. */
} Region;

/* `root` is the start of one of the function's blocks. */
Region *region_create(Program *program, Function *function, uint32_t root, unsigned generation);
void region_destroy(Region *region);

/* The code on which the region rests. */
Ranges region_ranges(const Region *region);

static inline size_t node_edge_count(const Node *node) {
    return 2 + node->cases.count;
}

static inline Edge *node_edge(Node *node, size_t index) {
    return index == 0 ? &node->next : index == 1 ? &node->taken : &node->cases.items[index - 2];
}

/* The node that always comes straight after this one, and after no other; or null. Such are the
 * two sides of an inlined call or return. */
const Node *node_sequel(const Node *node);

/* For inline.c and region.c. */
Context *region_add_context(Region *region, Context settings);
/* Adds the node for a block, and all that it leads to within its function. */
Node *region_add_node(Region *region, Context *context, const Block *block);
void region_inline_calls(Region *region);
