/* The profile's branch counts as counts of blocks, edges and loops. */
#include "recomp/analyse/program.h"

/* A loop is long if it runs this many of its own instructions each time that it is entered. It is
 * then optimised apart from the code around it, so that it can be entered again after a stop. */
enum { LONG_LOOP = 4000, SHORT_LOOP = 200 };

static const CpuSite *last_site(const Program *program, const Block *block) {
    return cpu_site(program->cpu, block->last);
}

double program_target_count(Program *program, uint32_t pc, uint32_t target) {
    array_each(seen, program_targets(program, pc)) {
        if (*seen == target)
            return cpu_find_target(program->cpu, pc, target)->count;
    }
    return 0;
}

double program_edge_count(Program *program, const Block *block, const Block *to) {
    const CpuSite *site = last_site(program, block);
    double count = 0;
    if (to == block->next)
        count += block->kind == END_FALL || block->kind == END_CALL ? block->count : site->passed;
    if (to == block->taken)
        count += site->taken;
    if (block->kind == END_SWITCH)
        count += program_target_count(program, block->last, to->start);
    return count;
}

typedef struct Arrival {
    Block *from;
    double count;
} Arrival;

typedef struct Place {
    ARRAY(Arrival) arrivals;
    const Block *seen_from; /* The last block listed in `arrivals`, or whose loop this is in. */
    Block *owner;           /* The head of the innermost long loop around it. */
    bool in_loop;
} Place;

static void count_blocks(Program *program, Function *function, Block **order, Place *places) {
    array_each(block, &function->blocks) {
        const CpuSite *site = last_site(program, block);
        block->count = block->kind == END_FALL || block->kind == END_NOWHERE
                           ? 0
                           : (double)site->passed + site->taken;
        block->loop_ticks = 0;
        if (block->kind == END_RETURN || block->kind == END_TAIL ||
            (block->kind == END_SWITCH && !block->cases.count))
            function->calls += site->taken;
    }
    function->calls = MAX(function->calls, 1);
    /* A block with no branch ran as often as the next one did, less the other ways in. */
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = function->blocks.count; i && order[i]; i--) {
            Block *block = order[i];
            if ((block->kind == END_FALL) != pass)
                continue;
            for (size_t s = 0; s < block_successor_count(block); s++) {
                Block *to = block_successor(block, s);
                if (!to || places[to->order].seen_from == block)
                    continue;
                places[to->order].seen_from = block;
                array_push(&places[to->order].arrivals,
                           (Arrival){block, program_edge_count(program, block, to)});
            }
        }
    }
    for (size_t i = function->blocks.count; i--;) {
        Block *block = &function->blocks.items[i];
        if (block->kind != END_FALL || !block->next)
            continue;
        Place *next = &places[block->next->order];
        block->count =
            block->next->count - (block->next->start == function->entry) * function->calls;
        array_each(arrival, &next->arrivals) block->count -= arrival->count;
        block->count = MAX(block->count, 0);
        array_each(arrival, &next->arrivals) {
            if (arrival->from == block)
                arrival->count = block->count;
        }
    }
}

/* Finds the blocks of the loop at `head`, and gives them to it if it is long. */
static void weigh_loop(Function *function, Block *head, Place *places) {
    ARRAY(Block *) body = {0};
    double entries = head->start == function->entry ? function->calls : 0, ticks = 0;
    bool repeats = false;
    array_push(&body, head);
    places[head->order].seen_from = head;
    for (size_t i = 0; i < body.count; i++) {
        const Block *block = body.items[i];
        ticks += block->count * block_length(block);
        array_each(arrival, &places[block->order].arrivals) {
            Place *from = &places[arrival->from->order];
            if (arrival->from->order < head->order) {
                entries += arrival->count;
            } else if (arrival->count) {
                repeats = true;
                if (from->seen_from != head)
                    array_push(&body, arrival->from);
                from->seen_from = head;
            }
        }
    }
    if (repeats && ticks >= LONG_LOOP * MAX(entries, 1)) {
        function->has_long_loop = true;
        array_each(block, &body) places[(*block)->order].owner = head;
    }
    if (repeats && !places[head->order].owner && !places[head->order].in_loop &&
        ticks >= SHORT_LOOP * entries)
        head->side_ticks = ticks;
    array_each(block, &body) places[(*block)->order].in_loop |= repeats;
    free(body.items);
}

void program_weigh(Program *program, Function *function) {
    if (function->is_weighed)
        return;
    function->is_weighed = true;
    size_t count = function->blocks.count;
    Block **order = alloc_zeroed(count + 1, sizeof(Block *));
    Place *places = alloc_zeroed(count + 1, sizeof *places);
    array_each(block, &function->blocks) order[block->order] = block;
    count_blocks(program, function, order, places);
    for (size_t i = 1; i <= count; i++)
        places[i].seen_from = NULL;
    for (size_t i = 1; i <= count; i++) /* Outer loops come first. */
        if (order[i] && order[i]->count)
            weigh_loop(function, order[i], places);
    array_each(block, &function->blocks) {
        Block *owner = places[block->order].owner;
        *(owner ? &owner->loop_ticks : &function->ticks) += block->count * block_length(block);
        function->hot_size += block->count ? block_length(block) : 0;
    }
    for (size_t i = 0; i <= count; i++)
        free(places[i].arrivals.items);
    free(places);
    free(order);
}
