/* When to plan, emit and wait. All of this runs on the guest's thread, between slices of its time,
 * and only the compiler runs elsewhere; so nothing here races with the guest. */
#include "recomp/recomp.h"

#include "base/file.h"
#include "base/log.h"
#include "base/seconds.h"
#include "recomp/cache.h"
#include "recomp/compiler.h"
#include "recomp/emit/emit.h"
#include "recomp/learned.h"
#include "recomp/plan.h"

#include <math.h>
#include <unistd.h>

enum { LEARNED_SHARE = 4 }; /* The C has a limit of its own: this part of the cache's. */

/* Counts of instructions. */
typedef struct Policy {
    double hot; /* What must have run in a function or loop for it to be optimised. */
    uint64_t interpreted, general; /* What either tier must have run for a new plan to be made. */
    uint32_t unit; /* In a unit of general code; optimised units are a quarter of it. */
} Policy;

/* General code runs a hundred million instructions while the compiler does a few hundred, and
 * the longer it runs the better the profile, so a run that waits is in no hurry. */
static const Policy policies[] = {
    [RECOMP_BACKGROUND] = {200e3, 1000000, 4000000, 2000},
    [RECOMP_WAIT] = {200e3, 2000000, 200000000, 8000},
    [RECOMP_MIXED] = {2e3, 20000, 50000, 8000},
};

struct Recomp {
    Machine *machine;
    RecompMode mode;
    const atomic_bool *interrupted;
    Policy policy;
    uint64_t random, cache_limit;
    char *folder, *learned;
    bool is_packaged;
    const Backend *backend;
    Program program;
    Library library;
    Compiler *compiler;
    bool broken; /* The compiler has failed. */

    Tasks tasks;
    Map attempts; /* By root and tier. */
    /* How much may be interpreted before the next plan. An earlier run may have ended before it had
     * compiled all that it ran, so after one this starts at nothing. */
    uint64_t patience;
    uint64_t executed_at_plan, interpreted_at_plan;
    uint64_t next_look; /* The count of instructions at which to consider another plan. */
    RecompStats stats;
};

static bool collect(Recomp *recomp, bool wait) {
    CompilerJob job;
    if (!compiler_collect(recomp->compiler, wait, &job))
        return false;
    recomp->stats.compiler_seconds += job.seconds;
    if (job.unit && library_load(&recomp->library, job.unit, true, &job.error)) {
        recomp->stats.units_compiled++;
    } else if (!recomp->broken && !recomp->is_packaged) {
        compiler_report_slowness(&job.error);
        recomp->broken = true;
        recomp->tasks.count = 0;
    }
    free(job.text);
    free(job.unit);
    return true;
}

/* Code that keeps rewriting itself is left to the interpreter in the end. */
static bool may_attempt(Recomp *recomp, const Task *task) {
    enum { MOST_ATTEMPTS = 24 };
    uint64_t key = task->root | (task->generation != 0);
    unsigned *attempts = map_get(&recomp->attempts, key);
    if (!attempts)
        map_put(&recomp->attempts, key, attempts = alloc_zeroed(1, sizeof *attempts));
    return ++*attempts <= (recomp->is_packaged ? 1 : MOST_ATTEMPTS);
}

static void emit_task(Recomp *recomp, UnitText *unit, const Task *task) {
    Function *function = program_function(&recomp->program, task->function);
    if (!function_block(function, task->root))
        return; /* The code has changed since the plan. */
    Region *region = region_create(&recomp->program, function, task->root, task->generation);
    log_debug("%08x: generation %u, %u instructions in %zu functions, %.0f run", task->root,
              task->generation, region->size, region->contexts.count, task->ticks);
    unit_add(unit, region);
    region_destroy(region);
}

/* Sends off the hottest task, with others of its tier. */
static void submit_unit(Recomp *recomp) {
    double start = seconds_worked();
    Tasks *tasks = &recomp->tasks;
    bool optimises = tasks->items[tasks->count - 1].generation;
    uint32_t room = recomp->policy.unit / (optimises ? 4 : 1);
    UnitText unit;
    unit_begin(&unit, recomp->backend, &recomp->program, optimises);
    size_t first = tasks->count;
    while (first && unit.instructions < room)
        if (!!tasks->items[--first].generation == optimises)
            emit_task(recomp, &unit, &tasks->items[first]);
    size_t kept = first;
    for (size_t i = first; i < tasks->count; i++)
        if (!!tasks->items[i].generation != optimises)
            tasks->items[kept++] = tasks->items[i];
    tasks->count = kept;
    unit_end(&unit);
    recomp->stats.functions_compiled += unit.functions;
    recomp->stats.instructions_compiled += unit.instructions;
    recomp->stats.translate_seconds += seconds_worked() - start;
    compiler_submit(recomp->compiler,
                    (CompilerJob){.text = unit.text, .size = unit.size, .optimises = optimises});
}

static void make_plan(Recomp *recomp, double hot) {
    double start = seconds_worked();
    recomp->stats.misses += plan_tasks(&recomp->program, &recomp->library, hot, &recomp->tasks);
    size_t kept = 0;
    array_each(task, &recomp->tasks) {
        if (may_attempt(recomp, task))
            recomp->tasks.items[kept++] = *task;
    }
    recomp->tasks.count = kept;
    if (recomp->tasks.count)
        recomp->executed_at_plan = machine_stats(recomp->machine).executed;
    recomp->interpreted_at_plan = machine_stats(recomp->machine).interpreted;
    recomp->stats.translate_seconds += seconds_worked() - start;
}

static bool can_submit(const Recomp *recomp, unsigned spare) {
    return recomp->tasks.count &&
           compiler_pending(recomp->compiler) < compiler_threads(recomp->compiler) + spare;
}

static void carry_out_plan(Recomp *recomp) {
    while ((recomp->tasks.count || compiler_pending(recomp->compiler)) &&
           !(recomp->interrupted && *recomp->interrupted)) {
        if (can_submit(recomp, 1))
            submit_unit(recomp);
        else
            collect(recomp, true);
    }
}

/* Code is made native soon after it first runs, before an overlay can replace it, and optimised
 * only when there is a profile. Looking costs a walk over that, so it is done less often the longer
 * nothing is found. */
static void plan_if_due(Recomp *recomp) {
    enum { LONGEST_WAIT = 1 << 28 };
    Policy *policy = &recomp->policy;
    MachineStats now = machine_stats(recomp->machine);
    if (now.interpreted - recomp->interpreted_at_plan >= recomp->patience) {
        make_plan(recomp, recomp->mode == RECOMP_BACKGROUND ? policy->hot : INFINITY);
        policy->interpreted *= recomp->mode == RECOMP_MIXED ? 2 : 1;
        recomp->patience = MIN(4 * recomp->patience + 256, policy->interpreted);
    } else if (now.executed >= recomp->next_look) {
        uint64_t quiet = now.executed - recomp->executed_at_plan;
        recomp->next_look = now.executed + MIN(MAX(quiet, policy->general) / 4, LONGEST_WAIT);
        bool stragglers =
            recomp->mode == RECOMP_BACKGROUND && now.interpreted != recomp->interpreted_at_plan;
        if (stragglers || plan_general_ticks(&recomp->library) >= (double)policy->general) {
            make_plan(recomp, policy->hot);
            policy->general *= recomp->mode == RECOMP_MIXED ? 4 : 1;
        }
    }
}

/* Hides each function for a while, with a chance that itself varies. */
static void mix_tiers(Recomp *recomp) {
    unsigned short *state = (unsigned short *)&recomp->random;
    double chance = erand48(state);
    array_each(native, &recomp->library.natives)
        library_hide(&recomp->library, *native, erand48(state) < chance * chance);
}

static void take_turn(void *context) {
    Recomp *recomp = context;
    while (collect(recomp, false)) {
    }
    if (recomp->mode == RECOMP_MIXED)
        mix_tiers(recomp);
    if (!recomp->broken && !recomp->tasks.count && !compiler_pending(recomp->compiler))
        plan_if_due(recomp);
    if (recomp->mode != RECOMP_BACKGROUND)
        carry_out_plan(recomp);
    else if (can_submit(recomp, 0))
        submit_unit(recomp);
}

static void code_changed(void *context, MachineRange range) {
    Recomp *recomp = context;
    if (range.size)
        program_code_changed(&recomp->program, range);
    library_code_changed(&recomp->library, range);
}

static void code_wanted(void *context, uint32_t pc) {
    Recomp *recomp = context;
    if (!machine_is_declared(recomp->machine, pc))
        library_place_movable(&recomp->library, pc);
}

static bool load_cached(void *library, const char *path, Error *error) {
    return library_load(library, path, false, error);
}

static void load_package(Recomp *recomp, const char *folder, Bytes image) {
    recomp->stats.units_loaded += cache_load_package(folder, image, load_cached, &recomp->library);
}

Recomp *recomp_create(Machine *machine, const RecompOptions *options) {
    Recomp *recomp = alloc_zeroed(1, sizeof *recomp);
    recomp->machine = machine;
    recomp->mode = options->mode;
    recomp->interrupted = options->interrupted;
    recomp->policy = policies[options->mode];
    recomp->patience = recomp->policy.interpreted;
    recomp->random = (options->seed + 1) * 0x9E3779B97F4A7C15 >> 16;
    recomp->cache_limit = options->cache_limit ? options->cache_limit : CACHE_DEFAULT_LIMIT;
    recomp->folder = cache_folder(options->image, compiler_flags(), options->strict);
    recomp->backend = backend_for(machine_cpu(machine)->model);
    recomp->program = (Program){.machine = machine,
                                .cpu = machine_cpu(machine),
                                .convention = backend_convention(recomp->backend),
                                .strict = options->strict};
    recomp->is_packaged = options->package;
    recomp->learned = learned_folder(NULL, cache_key(options->image));
    recomp->compiler =
        compiler_create((CompilerOptions){.folder = options->package ? NULL : recomp->folder,
                                          .learned = options->strict ? NULL : recomp->learned,
                                          .keep_c = options->keep_c,
                                          .idle = options->mode == RECOMP_BACKGROUND});
    library_init(&recomp->library, machine_cpu(machine));
    if (profile_load(recomp->folder, machine))
        recomp->patience = 0;
    if (options->package) {
        load_package(recomp, options->package->found, options->image);
        load_package(recomp, options->package->learned, options->image);
    } else if (!options->keep_c) { /* Whoever asks for the C wants all of it. */
        recomp->stats.units_loaded =
            cache_load_units(recomp->folder, load_cached, &recomp->library);
    }
    machine_set_supplier(machine, (MachineSupplier){take_turn, code_changed, code_wanted, recomp});
    return recomp;
}

unsigned recomp_backlog(const Recomp *recomp) {
    return recomp->tasks.count + compiler_pending(recomp->compiler);
}

/* It is there if a run has ended with nothing left to compile. Its one byte lets it be trimmed. */
static char *caught_up_path(const char *folder) {
    return alloc_printf("%s/caught-up", folder);
}

static void note_progress(const Recomp *recomp) {
    char *path = caught_up_path(recomp->folder);
    Error ignored;
    if (recomp->broken || recomp_backlog(recomp) ||
        !(recomp->stats.units_loaded + recomp->stats.units_compiled))
        unlink(path);
    else if (access(path, F_OK) != 0)
        file_write(path, (Bytes){(const uint8_t *)"\n", 1}, &ignored);
    free(path);
}

RecompProgress recomp_progress(Bytes image) {
    char *folder = cache_folder(image, compiler_flags(), false), *path = caught_up_path(folder);
    CachePaths units = cache_list(folder, ".so");
    RecompProgress progress = !units.count         ? RECOMP_NOTHING
                              : access(path, F_OK) ? RECOMP_BEHIND
                                                   : RECOMP_CAUGHT_UP;
    cache_free_paths(&units);
    free(path);
    free(folder);
    return progress;
}

void recomp_finish(Recomp *recomp) {
    profile_save(recomp->folder, recomp->program.cpu);
    if ((recomp->mode != RECOMP_BACKGROUND || recomp->is_packaged) && !recomp->broken) {
        /* What was just short of hot in one run should not tip over in the next. */
        make_plan(recomp, recomp->policy.hot * (recomp->stats.units_loaded ? 4 : 1));
        carry_out_plan(recomp);
    }
    while (collect(recomp, false)) {
    }
    if (!recomp->is_packaged)
        note_progress(recomp);
    cache_trim(recomp->folder, recomp->cache_limit);
    cache_trim(recomp->learned, recomp->cache_limit / LEARNED_SHARE);
}

RecompStats recomp_stats(const Recomp *recomp) {
    RecompStats stats = recomp->stats;
    stats.units_dropped = recomp->library.dropped;
    return stats;
}

void recomp_destroy(Recomp *recomp) {
    machine_set_supplier(recomp->machine, (MachineSupplier){0});
    compiler_destroy(recomp->compiler);
    library_clear(&recomp->library);
    program_clear(&recomp->program);
    map_clear(&recomp->attempts, free);
    free(recomp->tasks.items);
    free(recomp->folder);
    free(recomp->learned);
    free(recomp);
}
