#include "recomp/ahead.h"

#include "base/file.h"
#include "base/log.h"
#include "base/progress.h"
#include "recomp/cache.h"
#include "recomp/compiler.h"
#include "recomp/emit/emit.h"
#include "recomp/learned.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <xxhash.h>

/* A unit has the functions that start in one span of addresses, so an edit changes only that one.
 */
enum { SPAN = 16 << 10, LARGEST_UNIT = 1 << 28 };

typedef struct Wanted {
    uint64_t key, name; /* Of its program or microcode, and its own in the cache. */
} Wanted;

struct Ahead {
    Machine *machine;
    const Backend *backend;
    const atomic_bool *interrupted;
    uint64_t key;
    char *folder;
    Compiler *compiler;
    ARRAY(Wanted) wanted;
    Map names;
    AheadStats stats;
};

Ahead *ahead_create(Machine *machine, Bytes image, const char *flags,
                    const atomic_bool *interrupted) {
    Ahead *ahead = alloc_zeroed(1, sizeof *ahead);
    /* All programs share the folder, since an edit makes a program another. */
    char *maker = alloc_printf("standalone %s %s", compiler_command(), flags);
    *ahead =
        (Ahead){machine, backend_for(machine_cpu(machine)->model), interrupted, cache_key(image),
                .folder = cache_folder((Bytes){(const uint8_t *)"", 0}, maker, false)};
    ahead->compiler = compiler_create((CompilerOptions){.folder = ahead->folder, .flags = flags});
    free(maker);
    return ahead;
}

void ahead_destroy(Ahead *ahead) {
    compiler_destroy(ahead->compiler);
    map_clear(&ahead->names, NULL);
    free(ahead->wanted.items);
    free(ahead->folder);
    free(ahead);
}

/* Until no more than so many jobs are left. */
static bool wait_for_compiler(Ahead *ahead, unsigned most, Error *error) {
    for (CompilerJob job;;) {
        if (*ahead->interrupted)
            return error_set(error, ERROR_SYSTEM, "stopped; the same command goes on from here");
        if (compiler_pending(ahead->compiler) <= most)
            return true;
        if (!compiler_collect(ahead->compiler, true, &job))
            continue;
        bool built = job.unit;
        free(job.text);
        free(job.unit);
        if (!built) {
            *error = job.error;
            return false;
        }
        ahead->stats.compiled++;
    }
}

/* Yields whether the unit has yet to be compiled. */
static bool want(Ahead *ahead, uint64_t key, uint64_t name) {
    if (map_get(&ahead->names, name))
        return false;
    map_put(&ahead->names, name, ahead);
    array_push(&ahead->wanted, (Wanted){key, name});
    char *path = cache_unit_path(ahead->folder, name);
    bool missing = utimensat(AT_FDCWD, path, NULL, 0) != 0;
    free(path);
    return missing;
}

static bool submit(Ahead *ahead, CompilerJob job, Error *error) {
    compiler_submit(ahead->compiler, job);
    return wait_for_compiler(ahead, compiler_threads(ahead->compiler), error);
}

/* Discovery */

/* Data seldom reads as code that comes to a return and never runs into an illegal word. */
static bool is_plausible(const Function *function) {
    bool leaves = false;
    array_each(block, &function->blocks) {
        if ((block->kind == END_FALL && !block->next) ||
            (block->kind == END_BRANCH && !block->taken))
            return false;
        leaves |= block->kind == END_RETURN || block->kind == END_TAIL;
    }
    return leaves;
}

/* A function starts at each call's target, and at any other word that is in none yet. */
static Function *find_function(Program *program, uint32_t pc) {
    uint32_t word;
    if ((cpu_site(program->cpu, pc)->saw & CPU_SAW_COVERED && !program_is_called(program, pc)) ||
        !cpu_preview(program->cpu, pc, &word) || !word)
        return NULL;
    Function *function = program_function(program, pc);
    const Block *first = function_block(function, pc);
    if (!first)
        return NULL;
    bool is_code = machine_is_declared(program->machine, pc) || is_plausible(function);
    array_each(block, &function->blocks) {
        if (is_code || block == first)
            library_mark_covered(program->cpu, &(UnitRange){block->start, block->end}, 1, true);
    }
    return is_code ? function : NULL;
}

/* All that its text follows from. */
static uint64_t hash_function(const Program *program, const Function *function, uint64_t hash) {
    const char *name = machine_name(program->machine, function->entry);
    hash = XXH3_64bits_withSeed(name, name ? strlen(name) : 0, hash + function->entry);
    array_each(block, &function->blocks) {
        uint64_t facts[] = {block->start, block->kind, block->table, block->cases.count, 0};
        ranges_hash(program->cpu, &(UnitRange){block->start, block->end}, 1, false, &facts[4]);
        hash = XXH3_64bits_withSeed(facts, sizeof facts, hash);
        array_each(to, &block->cases) hash = XXH3_64bits_withSeed(&(*to)->start, 4, hash);
    }
    return hash;
}

static CompilerJob emit(Ahead *ahead, Program *program, const Addresses *entries, uint64_t name) {
    UnitText unit;
    unit_begin(&unit, ahead->backend, program, false);
    array_each(entry, entries) {
        Region *region = region_create(program, program_function(program, *entry), *entry, 0);
        unit_add(&unit, region);
        region_destroy(region);
    }
    unit_end(&unit);
    return (CompilerJob){.text = unit.text, .size = unit.size, .name = name};
}

/* The functions that start in one span. */
typedef struct Span {
    Addresses entries;
    uint64_t name, instructions;
} Span;

static Span find_span(Program *program, uint32_t start, uint32_t end) {
    Span span = {.name = program->cpu->ram_end};
    for (uint32_t pc = start; pc < end; pc += 4) {
        const Function *function = find_function(program, pc);
        if (!function)
            continue;
        array_push(&span.entries, pc);
        span.name = hash_function(program, function, span.name);
        span.instructions += function->code.count;
    }
    map_clear(&program->functions, function_free);
    return span;
}

static bool add_span(Ahead *ahead, Program *program, const Span *span, Error *error) {
    ahead->stats.functions += span->entries.count;
    ahead->stats.instructions += span->instructions;
    bool done = !span->entries.count || !want(ahead, ahead->key, span->name) ||
                submit(ahead, emit(ahead, program, &span->entries, span->name), error);
    map_clear(&program->functions, function_free);
    return done;
}

bool ahead_add_code(Ahead *ahead, MachineRange range, const char *label, Error *error) {
    Cpu *cpu = machine_cpu(ahead->machine);
    Program program = {ahead->machine, cpu, .convention = backend_convention(ahead->backend)};
    uint32_t end = range.address + range.size;
    for (uint32_t pc = range.address; pc < end; pc += 4)
        if (cpu_use_site(cpu, pc)->saw)
            cpu_site(cpu, pc)->saw = 0;
    program_refresh(&program);
    /* All is found first, since code may be a small part of the range. */
    ARRAY(Span) spans = {0};
    uint64_t total = 0, sent = 0;
    for (uint32_t start = range.address, next; start < end; start = next) {
        next = MIN((start & -SPAN) + SPAN, end);
        Span span = find_span(&program, start, next);
        array_push(&spans, span);
        total += span.instructions;
    }
    Progress progress = {.label = label, .things = "instructions"};
    bool done = true;
    array_each(span, &spans) {
        done = done && add_span(ahead, &program, span, error);
        if (done && label)
            progress_update(&progress, sent += span->instructions, total);
        free(span->entries.items);
    }
    progress_finish(&progress);
    free(spans.items);
    program_clear(&program);
    return done;
}

/* What was learned */

static bool add_text(Ahead *ahead, uint64_t key, const char *path, bool optimises, Error *error) {
    Bytes text;
    if (!learned_read(path, &text, error)) {
        log_notice("%s, and is left out", error->message);
        return true;
    }
    uint64_t name = XXH3_64bits_withSeed(text.data, text.size, key);
    size_t before = ahead->wanted.count;
    bool missing = want(ahead, key, name);
    ahead->stats.learned += ahead->wanted.count - before;
    if (missing)
        return submit(ahead, (CompilerJob){(char *)text.data, text.size, optimises, .name = name},
                      error);
    file_free(&text);
    return true;
}

static uint64_t size_of(const char *path) {
    struct stat status;
    return stat(path, &status) ? 0 : status.st_size;
}

static bool add_texts(Ahead *ahead, const char *root, uint64_t key, bool optimises, Error *error) {
    char *folder = learned_folder(root, key);
    CachePaths paths = cache_list(folder, optimises ? LEARNED_OPTIMISED : LEARNED_GENERAL);
    Progress progress = {.label = key != ahead->key ? "compiling microcode"
                                  : optimises       ? "compiling hot code"
                                                    : "compiling code that has run"};
    uint64_t total = 0, sent = 0;
    array_each(path, &paths) total += size_of(*path);
    bool done = true;
    for (size_t i = 0; done && i < paths.count; i++) {
        done = add_text(ahead, key, paths.items[i], optimises, error);
        progress_update(&progress, sent += size_of(paths.items[i]), total);
    }
    progress_finish(&progress);
    cache_free_paths(&paths);
    free(folder);
    return done;
}

bool ahead_add_learned(Ahead *ahead, const char *root, Error *error) {
    char *folder = learned_folder(root, ahead->key);
    CachePaths uses = cache_list(folder, LEARNED_USE);
    bool done = add_texts(ahead, root, ahead->key, false, error) &&
                add_texts(ahead, root, ahead->key, true, error);
    array_each(use, &uses) {
        done = done && add_texts(ahead, root, strtoull(basename(*use), NULL, 16), true, error);
    }
    cache_free_paths(&uses);
    free(folder);
    return done;
}

/* In the package, a unit is named by its contents, so that damage shows. */
static bool copy_unit(const Ahead *ahead, const Wanted *unit, const Stage *stage,
                      const char *folder, Error *error) {
    char *from = cache_unit_path(ahead->folder, unit->name);
    Bytes bytes;
    bool done = file_read(from, LARGEST_UNIT, &bytes, error);
    free(from);
    if (!done)
        return false;
    uint64_t hash = XXH3_64bits(bytes.data, bytes.size);
    char *to = alloc_printf("%s/%016" PRIx64 "/%016" PRIx64 ".so", folder, unit->key, hash);
    stage_remove(stage, to); /* Two units may have come out alike. */
    done = stage_write(stage, to, bytes, error);
    file_free(&bytes);
    free(to);
    return done;
}

bool ahead_deliver(Ahead *ahead, const Stage *stage, const char *folder, Error *error) {
    bool done = wait_for_compiler(ahead, 0, error);
    array_each(unit, &ahead->wanted) {
        done = done && copy_unit(ahead, unit, stage, folder, error);
    }
    ahead->stats.units += ahead->wanted.count;
    ahead->wanted.count = 0;
    utimensat(AT_FDCWD, ahead->folder, NULL, 0);
    return done;
}

AheadStats ahead_stats(const Ahead *ahead) {
    return ahead->stats;
}
