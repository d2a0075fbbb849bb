#include "recomp/library.h"

#include "recomp/movable.h"

#include <dlfcn.h>

typedef ARRAY(Native *) Natives;
typedef ARRAY(const UnitFunction *) Movables;

static CpuExit ask(void *c, int64_t left, uint32_t pc);

void library_init(Library *library, Cpu *cpu) {
    *library = (Library){.cpu = cpu};
    cpu->supplier = library;
}

static Native *choose(const Library *library, uint32_t pc, bool optimised, bool visible) {
    const Natives *natives = map_get(&library->by_entry, pc);
    Native *best = NULL;
    for (size_t i = 0; natives && i < natives->count; i++) {
        Native *native = natives->items[i];
        if (native->installed && !(visible && native->hidden) &&
            !!native->unit->generation == optimised &&
            (!best || native->unit->generation >= best->unit->generation))
            best = native;
    }
    return best;
}

Native *library_find(const Library *library, uint32_t pc, bool optimised) {
    return choose(library, pc, optimised, false);
}

/* Points the sites of a function's entries at what is best there now. */
static void publish(Library *library, const Native *changed) {
    for (uint32_t i = 0; i < changed->unit->entry_count; i++) {
        uint32_t pc = changed->unit->entries[i];
        const Natives *natives = map_get(&library->by_entry, pc);
        const Native *general = choose(library, pc, false, true),
                     *fast = choose(library, pc, true, true);
        CpuSite *site = cpu_use_site(library->cpu, pc);
        site->general = general ? general->unit->code : NULL;
        site->shift = general ? general->shift : 0;
        site->best = fast ? fast->unit->code : site->general;
        array_each(native, natives) {
            if (!(*native)->installed && !(*native)->refused)
                site->best = site->general = ask;
        }
        library->cpu->model->forget_decoded(library->cpu, pc);
    }
}

void library_mark_covered(Cpu *cpu, const UnitRange *ranges, size_t count, bool covered) {
    for (const UnitRange *range = ranges; count--; range++) {
        for (uint32_t pc = range->start; pc < range->end; pc += 4) {
            CpuSite *site = &cpu->core.sites[pc / 4];
            site->saw = (site->saw & ~CPU_SAW_COVERED) | (covered ? CPU_SAW_COVERED : 0);
        }
    }
}

uint64_t library_branches(const Library *library, const UnitFunction *function) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < function->range_count; i++) {
        for (uint32_t pc = function->ranges[i].start; pc < function->ranges[i].end; pc += 4) {
            const CpuSite *site = &library->cpu->core.sites[pc / 4];
            if (cpu_site_counts(site))
                count += (uint64_t)site->passed + site->taken;
        }
    }
    return count;
}

static void check(Library *library, Native *native, bool fresh) {
    const UnitFunction *unit = native->unit;
    uint64_t hash;
    native->installed =
        ranges_hash(library->cpu, unit->ranges, unit->range_count, unit->generation, &hash) &&
        hash == unit->hash;
    native->refused = !native->installed;
    if (unit->generation) {
        cpu_use_site(library->cpu, unit->root)->exits = 0;
        library_place_movable(library, unit->root); /* The interpreter will never ask for it. */
    } else if (native->installed || fresh) {
        library_mark_covered(library->cpu, unit->ranges, unit->range_count, native->installed);
        native->inherited = native->looked_at = fresh ? 0 : library_branches(library, unit);
    }
    publish(library, native);
}

static void check_all(Library *library, uint32_t pc, bool even_refused) {
    const Natives *natives = map_get(&library->by_entry, pc);
    for (size_t i = 0; natives && i < natives->count; i++)
        if (!natives->items[i]->installed && (even_refused || !natives->items[i]->refused))
            check(library, natives->items[i], false);
}

void library_try(Library *library, uint32_t pc) {
    check_all(library, pc, true);
    library_place_movable(library, pc);
}

/* Stands in for functions that have not been checked. */
static CpuExit ask(void *c, int64_t left, uint32_t pc) {
    check_all(cpu_of(c)->supplier, pc, false);
    return (CpuExit){left, pc};
}

static bool overlaps(const UnitFunction *unit, MachineRange range) {
    for (uint32_t i = 0; i < unit->range_count; i++)
        if (unit->ranges[i].start < (uint64_t)range.address + range.size &&
            range.address < unit->ranges[i].end)
            return true;
    return false;
}

/* A copy of a movable function is made again wherever it is next wanted. */
static void forget_copy(Library *library, Native *native) {
    for (uint32_t i = 0; i < native->unit->entry_count; i++) {
        Natives *natives = map_get(&library->by_entry, native->unit->entries[i]);
        array_each(other, natives) {
            if (*other == native)
                *other = natives->items[natives->count - 1];
        }
        natives->count--;
    }
    publish(library, native);
    free(native->copy);
    free(native);
}

void library_code_changed(Library *library, MachineRange range) {
    bool changed = range.size;
    range.size = changed ? range.size : CPU_PAGE;
    for (size_t i = library->natives.count; i--;) {
        Native *native = library->natives.items[i];
        const UnitFunction *unit = native->unit;
        if ((!(native->installed && changed) && !native->refused) || !overlaps(unit, range))
            continue;
        if (native->installed && !unit->generation)
            library_mark_covered(library->cpu, unit->ranges, unit->range_count, false);
        library->dropped += native->installed;
        native->installed = native->refused = false;
        if (native->copy) {
            library->natives.items[i] = library->natives.items[--library->natives.count];
            forget_copy(library, native);
        } else {
            publish(library, native);
        }
    }
}

void library_hide(Library *library, Native *native, bool hidden) {
    if (native->hidden != hidden) {
        native->hidden = hidden;
        publish(library, native);
    }
}

static void add(Library *library, Native added, bool fresh) {
    Native *native = alloc_zeroed(1, sizeof *native);
    *native = added;
    const UnitFunction *unit = native->unit;
    array_push(&library->natives, native);
    for (uint32_t i = 0; i < unit->entry_count; i++) {
        Natives *natives = map_get(&library->by_entry, unit->entries[i]);
        if (!natives)
            map_put(&library->by_entry, unit->entries[i],
                    natives = alloc_zeroed(1, sizeof *natives));
        array_push(natives, native);
    }
    if (fresh || native->copy)
        check(library, native, fresh);
    else
        publish(library, native);
}

static bool place(Library *library, const UnitFunction *unit, uint32_t pc, bool fresh) {
    UnitFunction *copy = movable_copy(library->cpu, unit, pc - unit->root);
    if (copy)
        add(library, (Native){.unit = copy, .copy = copy, .shift = pc - unit->root}, fresh);
    return copy;
}

void library_place_movable(Library *library, uint32_t pc) {
    uint64_t key = 0;
    if (!library->movables.count || library_find(library, pc, false))
        return;
    for (uint32_t i = 0; i < MOVABLE_KEY_WORDS && movable_key_add(library->cpu, pc + 4 * i, &key);
         i++) {
        const Movables *movables = map_get(&library->movables, key);
        for (size_t m = 0; movables && m < movables->count; m++)
            if (place(library, movables->items[m], pc, false))
                return;
    }
}

static void add_movable(Library *library, const UnitFunction *unit, bool fresh) {
    Movables *movables = map_get(&library->movables, unit->key);
    if (!movables)
        map_put(&library->movables, unit->key, movables = alloc_zeroed(1, sizeof *movables));
    array_push(movables, unit);
    if (fresh && !place(library, unit, unit->root, true))
        library_mark_covered(library->cpu, unit->ranges, unit->range_count, false);
}

bool library_load(Library *library, const char *path, bool fresh, Error *error) {
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!handle)
        return error_set(error, ERROR_SYSTEM, "%s", dlerror());
    array_push(&library->handles, handle);
    const UnitFunction *unit = dlsym(handle, UNIT_SYMBOL);
    if (!unit)
        return error_set(error, ERROR_DAMAGED, "%s holds no guest code", path);
    for (; unit->code; unit++) {
        if (unit->key)
            add_movable(library, unit, fresh);
        else
            add(library, (Native){.unit = unit}, fresh);
    }
    return true;
}

static void free_natives(void *natives) {
    free(((Natives *)natives)->items);
    free(natives);
}

static void free_movables(void *movables) {
    free(((Movables *)movables)->items);
    free(movables);
}

void library_clear(Library *library) {
    array_each(native, &library->natives) {
        for (uint32_t i = 0; i < (*native)->unit->entry_count; i++) {
            CpuSite *site = cpu_use_site(library->cpu, (*native)->unit->entries[i]);
            site->best = site->general = NULL;
        }
        free((*native)->copy);
        free(*native);
    }
    array_each(handle, &library->handles) dlclose(*handle);
    map_clear(&library->by_entry, free_natives);
    map_clear(&library->movables, free_movables);
    free(library->natives.items);
    free(library->handles.items);
}
