#include "recomp/plan.h"

#include "base/order.h"

enum {
    TICKS_PER_BRANCH = 8,
    TICKS_PER_EXIT = 2000, /* What general code runs before optimised code takes over again. */
    LAST_GENERATION = 8,
    /* A second way into optimised code, for use after a stop, gains about one part in this many. */
    SIDE_DOOR_WORTH = 50,
};

typedef struct Planner {
    Program *program;
    Library *library;
    double hot;
    Tasks *tasks;
    Map planned; /* The roots of optimised tasks. */
    unsigned misses;
} Planner;

static double new_ticks(const Library *library, const Native *native) {
    if (!native->installed || native->unit->generation)
        return 0;
    uint64_t branches = library_branches(library, native->unit);
    return TICKS_PER_BRANCH * (double)(branches - MIN(branches, native->looked_at));
}

double plan_general_ticks(const Library *library) {
    double ticks = 0;
    array_each(native, &library->natives) ticks += new_ticks(library, *native);
    return ticks;
}

/* What the optimised code at `root` has left to general code, roughly. */
static double lost_ticks(const Planner *planner, uint32_t root) {
    uint32_t exits = planner->program->cpu->core.sites[root / 4].exits;
    return (double)exits * TICKS_PER_EXIT;
}

static void plan_root(Planner *planner, const Function *function, uint32_t root, double ticks,
                      double share) {
    if (!ticks || map_get(&planner->planned, root))
        return;
    library_try(planner->library, root);
    const Native *old = library_find(planner->library, root, true);
    unsigned generation = old ? old->unit->generation : 0;
    double lost = lost_ticks(planner, root);
    if (old ? generation == LAST_GENERATION || lost < planner->hot * (1 << generation) / 2
            : ticks * share < planner->hot)
        return;
    map_put(&planner->planned, root, planner);
    array_push(planner->tasks, (Task){function->entry, root, generation + 1, old ? lost : ticks});
}

/* `share` of the function's counts are from this run. */
static double plan_optimised(Planner *planner, Function *function, double share) {
    program_weigh(planner->program, function);
    double ticks = function->ticks;
    plan_root(planner, function, function->entry, function->ticks, share);
    array_each(block, &function->blocks) {
        ticks += block->loop_ticks;
        plan_root(planner, function, block->start, block->loop_ticks, share);
        plan_root(planner, function, block->start, block->side_ticks / SIDE_DOOR_WORTH, share);
    }
    return ticks;
}

static void plan_general(Planner *planner, uint32_t entry) {
    Function *function = program_function(planner->program, entry);
    Ranges ranges = {0};
    function_add_ranges(function, &ranges);
    library_mark_covered(planner->program->cpu, ranges.items, ranges.count, true);
    free(ranges.items);
    if (!function->blocks.count)
        return;
    planner->misses++;
    Task task = {entry, entry, 0, plan_optimised(planner, function, 1)};
    array_push(planner->tasks, task);
}

/* A function starts at each call's target, and at the first instruction of any other code that has
 * run and is in no function yet. */
static void plan_page(Planner *planner, uint32_t page) {
    const CpuSite *site = &planner->program->cpu->core.sites[page / 4];
    for (uint32_t pc = page; pc != page + CPU_PAGE; pc += 4, site++) {
        if (!(site->saw & CPU_SAW_RUN) || library_find(planner->library, pc, false) ||
            (site->saw & CPU_SAW_COVERED && !program_is_called(planner->program, pc)))
            continue;
        library_try(planner->library, pc);
        if (!library_find(planner->library, pc, false))
            plan_general(planner, pc);
    }
}

static int compare_tasks(const void *left, const void *right) {
    const Task *a = left, *b = right;
    if (a->ticks != b->ticks)
        return a->ticks < b->ticks ? -1 : 1;
    return a->root != b->root ? order_by_u32(&b->root, &a->root)
                              : (int)b->generation - (int)a->generation;
}

/* An optimised root's time is spent in general code once it gives up, maybe in another function. */
static bool has_given_up(const Planner *planner, const Native *native) {
    for (uint32_t i = 0;
         native->installed && !native->unit->generation && i < native->unit->entry_count; i++)
        if (lost_ticks(planner, native->unit->entries[i]) >= planner->hot)
            return true;
    return false;
}

unsigned plan_tasks(Program *program, Library *library, double hot, Tasks *tasks) {
    Planner planner = {program, library, hot, tasks, {0}, 0};
    Cpu *cpu = program->cpu;
    program_refresh(program);
    for (size_t i = 0; i < library->natives.count; i++) {
        Native *native = library->natives.items[i];
        if (new_ticks(library, native) < hot / 4 && !has_given_up(&planner, native))
            continue;
        native->looked_at = library_branches(library, native->unit);
        double share = 1 - (double)native->inherited / ((double)native->looked_at + 1);
        plan_optimised(&planner, program_function(program, native->unit->root), share);
    }
    if (cpu->site_pages.count)
        qsort(cpu->site_pages.items, cpu->site_pages.count, sizeof(uint32_t), order_by_u32);
    for (size_t i = 0; i < cpu->site_pages.count; i++)
        plan_page(&planner, cpu->site_pages.items[i]);
    if (tasks->count)
        qsort(tasks->items, tasks->count, sizeof(Task), compare_tasks);
    map_clear(&planner.planned, NULL);
    return planner.misses;
}
