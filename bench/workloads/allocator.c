/* A heap with boundary tags and free lists by size, under a churn of objects that are filled in. */
#include "workload.h"

enum { UNITS = 32768, BINS = 12, SLOTS = 1024, OPERATIONS = 4000 };

const unsigned workload_passes = 1280;

/* A block is a header and then its payload, in units of this size. Links are unit numbers. */
typedef union Unit {
    struct {
        uint32_t size, size_before;
        uint16_t next, previous;
        bool free;
    };
    uint32_t words[4];
} Unit;

static Unit arena[UNITS];
static uint16_t bins[BINS], slots[SLOTS];

static unsigned bin_of(unsigned size) {
    unsigned bin = 31 - __builtin_clz(size);
    return bin < BINS ? bin : BINS - 1;
}

static void resize(Unit *block, unsigned size) {
    block->size = block[size].size_before = size;
}

static void enlist(Unit *block) {
    uint16_t *bin = &bins[bin_of(block->size)];
    block->free = true;
    block->previous = 0;
    block->next = *bin;
    *bin = arena[*bin].previous = block - arena;
}

static void delist(Unit *block) {
    block->free = false;
    arena[block->next].previous = block->previous;
    if (block->previous)
        arena[block->previous].next = block->next;
    else
        bins[bin_of(block->size)] = block->next;
}

static void split(Unit *block, unsigned size) {
    unsigned rest = block->size - size;
    if (rest < 2)
        return;
    resize(block, size);
    resize(block + size, rest);
    enlist(block + size);
}

static unsigned allocate(unsigned size) {
    for (unsigned bin = bin_of(size); bin < BINS; bin++) {
        for (unsigned at = bins[bin]; at; at = arena[at].next) {
            if (arena[at].size >= size) {
                delist(&arena[at]);
                split(&arena[at], size);
                return at;
            }
        }
    }
    return 0;
}

static void release(Unit *block) {
    Unit *after = block + block->size, *before = block - block->size_before;
    if (after->free) {
        delist(after);
        resize(block, block->size + after->size);
    }
    if (before->free) {
        delist(before);
        resize(before, before->size + block->size);
        block = before;
    }
    enlist(block);
}

static void construct(Unit *block, uint32_t value) {
    for (Unit *unit = block + 1; unit < block + block->size; unit++)
        for (unsigned i = 0; i < COUNT(unit->words); i++)
            unit->words[i] = value + i;
}

void workload_prepare(void) {
    resize(&arena[0], 1);
    resize(&arena[1], UNITS - 2);
    enlist(&arena[1]);
}

uint32_t workload_pass(void) {
    uint32_t sum = 0;
    for (unsigned i = 0; i < OPERATIONS; i++) {
        uint16_t *slot = &slots[random_below(SLOTS)];
        if (*slot) {
            sum = digest(sum, arena[*slot + 1].words[3] + *slot);
            release(&arena[*slot]);
            *slot = 0;
        } else {
            *slot = allocate(2 + random_below(i % 16 ? 8 : 100));
            if (*slot)
                construct(&arena[*slot], i);
        }
    }
    return sum;
}
