/* A region as one C function, and a unit as one C file. */
#include "recomp/emit/emitter.h"

#include "base/memory_stream.h"
#include "recomp/movable.h"

#include <assert.h>
#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>

enum { LONGEST_NAME = 64 };

const Backend *backend_for(const CpuModel *model) {
    return model == mips_backend.model ? &mips_backend : &ppc_backend;
}

const Convention *backend_convention(const Backend *backend) {
    return &backend->convention;
}

Text text_format(const char *format, ...) {
    Text text;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text.s, sizeof text.s, format, arguments);
    va_end(arguments);
    assert(length < (int)sizeof text.s);
    return text;
}

void emit_line(Emitter *e, const char *format, ...) {
    if (!e->out)
        return;
    va_list arguments;
    va_start(arguments, format);
    fprintf(e->out, "%*s", 4 * e->indent, "");
    vfprintf(e->out, format, arguments);
    fputc('\n', e->out);
    va_end(arguments);
}

Text emit_address(const Emitter *e, uint32_t address) {
    return text_format(e->movable ? "HERE(%#x)" : "%#x", address);
}

bool emit_is_patched(const Emitter *e) {
    return e->movable && e->instruction->patchable &&
           !movable_stays_within(e->instruction, e->ranges.items, e->ranges.count, 0);
}

/* A symbol may hold any bytes, so only those of an identifier are kept. */
static Text guest_name(const Emitter *e, uint32_t address) {
    const char *name = machine_name(e->region->program->machine, address);
    Text text = text_format("%.*s", LONGEST_NAME, name ? name : "");
    for (char *at = text.s; *at; at++)
        if (!isascii(*at) || !isalnum(*at))
            *at = '_';
    return text;
}

/* General code can start wherever a guest goes on after an exception that is part of its routine:
 * after a system instruction, and at the first floating-point instruction from any such place. It
 * can also start at a hook, to which the guest comes back from the calls that the hook makes. */
static void emit_inner_entry(Emitter *e, bool *seen_float) {
    bool first = e->instruction == e->node->block->code;
    bool resumes = !first && (e->instruction[-1].changes_modes || e->instruction->hooked);
    bool floating = e->instruction->floating;
    *seen_float &= !resumes;
    if (!first && (resumes || (floating && !*seen_float))) {
        emit_ticks(e, 0);
        fprintf(e->out, "at_%08x:\n", e->pc);
        array_push(&e->entries, e->pc);
    }
    *seen_float |= floating;
}

static void emit_assembly(Emitter *e) {
    char assembly[ASSEMBLY_SIZE];
    const Block *block = e->node->block;
    e->cpu->model->disassemble(e->instruction->word, e->pc, assembly);
    bool calls = e->pc == block->last && block->kind == END_CALL && !block->branch.through;
    Text callee = calls ? guest_name(e, block->branch.target) : (Text){""};
    emit_line(e, "// %08x  %s%s%s", e->pc, assembly, callee.s[0] ? " " : "", callee.s);
}

static RegisterSet read_first(const Block *block) {
    RegisterSet reads = {0};
    for (uint32_t i = block_length(block); i--;)
        reads =
            (reads & ~effects_overwrite(&block->code[i].effects)) | block->code[i].effects.reads;
    return reads;
}

/* Should a dead register be read after all, it holds an older value, which no guard has seen. */
static void forget_dead_pointers(Emitter *e, RegisterSet live) {
    for (uint32_t dead = ~(uint32_t)live[0]; dead; dead &= dead - 1)
        e->state.facts.gpr[__builtin_ctz(dead)] = (Pointer){.checked = UNCHECKED};
}

static void finish_instruction(Emitter *e) {
    count_tick(e);
    registers_drop(e, ~e->live_after);
    forget_dead_pointers(e, e->live_after);
}

/* The branch's tick is counted after it, and all that the branch read is still there. */
void emit_slot(Emitter *e) {
    guard_end(e);
    e->live |= e->live_after;
    e->live_after = e->node->live_out;
    e->in_slot = true;
    e->instruction++;
    e->pc += 4;
    if (e->out)
        emit_assembly(e);
    emit_instruction(e);
    guard_end(e);
    finish_instruction(e);
    e->pc -= 4;
    e->instruction--;
    e->in_slot = false;
}

static void emit_node(Emitter *e, Node *node) {
    const Block *block = node->block;
    uint32_t length = block_length(block);
    RegisterSet *live = alloc_zeroed(length + 1, sizeof *live);
    live[length] = node->live_out;
    for (uint32_t i = length; i--;)
        live[i] = e->in_core || program_is_strict(e->region->program)
                      ? SET_ALL
                      : live_before(e->region->program, &block->code[i], live[i + 1]);
    bool is_sequel = e->node && node_sequel(e->node) == node;
    e->node = node;
    e->state = e->starts[node->order].state;
    forget_dead_pointers(e, node->live_in);
    e->doubtful = (is_sequel && e->doubtful) || emit_saw(e, block->start) & CPU_SAW_DOUBT;
    if (e->out)
        fprintf(e->out, "%s:\n", node_label(node).s);
    if (e->in_core)
        array_push(&e->entries, block->start);
    else
        emit_expectations(e, node, read_first(block));
    bool seen_float = false;
    for (uint32_t i = 0; i < length; i++) {
        e->instruction = &block->code[i];
        e->pc = block->start + 4 * i;
        e->live = live[i];
        e->live_after = live[i + 1];
        e->doubtful |= emit_saw(e, e->pc) & CPU_SAW_DOUBT;
        if (e->in_core)
            emit_inner_entry(e, &seen_float);
        if (e->out)
            emit_assembly(e);
        if (e->instruction->kind == INSTRUCTION_BRANCH)
            break;
        emit_instruction(e);
        finish_instruction(e);
    }
    emit_block_end(e);
    free(live);
}

static void emit_start(Emitter *e) {
    e->node = NULL;
    e->state = (State){0};
    registers_forget_all(e);
    if (!e->in_core && e->region->root->heads_loop) {
        RegisterSet read = {0};
        array_each(node, &e->region->order) read |= read_first((*node)->block);
        emit_expectations(e, e->region->root, read & e->region->root->live_in);
    }
    edge_to_node(e, e->region->root, 1);
}

static void find_wanted_narrow(Emitter *e) {
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t n = e->region->order.count; n--;) {
            Node *node = e->region->order.items[n];
            const Block *block = node->block;
            RegisterSet wants = {0};
            for (size_t i = block->kind == END_CALL; i < node_edge_count(node); i++)
                wants |= node_edge(node, i)->to ? node_edge(node, i)->to->wants_narrow : SET_NONE;
            for (uint32_t i = block_length(block); i--;)
                wants = e->backend->wants_narrow(e, &block->code[i],
                                                 emit_saw(e, block->start + 4 * i), wants);
            changed |= set_any(wants ^ node->wants_narrow);
            node->wants_narrow = wants;
        }
    }
}

static void find_states(Emitter *e) {
    find_wanted_narrow(e);
    bool changed = true;
    for (unsigned pass = 0; changed; pass++) {
        changed = false;
        emit_start(e);
        array_each(node, &e->region->order) {
            changed |= edge_settle(e, *node, pass);
            emit_node(e, *node);
        }
        array_each(node, &e->region->order) changed |= edge_is_unsettled(e, *node, pass);
    }
}

static void emit_prologue(Emitter *e) {
    uint32_t root = e->region->root->block->start;
    emit_line(e, "SCRATCH;");
    if (e->region->generation) {
        emit_line(e, "enum { ROOT = (int)%#x };", root);
        emit_line(e, "RESULTS(%d);", MOST_RESULTS);
        registers_declare(e);
        emit_line(e, "if (UNLIKELY(host_stack() < CORE->direct_stack_floor)) GENERAL(0, %#x);",
                  root);
        return;
    }
    emit_line(e, "LEFT = left;");
    emit_line(e, "if (UNLIKELY(host_stack() < CORE->stack_floor)) LEAVE(0, pc);");
    if (e->movable) {
        emit_line(e, "const uint32_t shift = SITE(pc)->shift;");
        emit_line(e, "pc -= shift;");
    }
    emit_line(e, "if (pc != %#x) switch (pc) {", root);
    array_each(entry, &e->entries) {
        if (*entry != root)
            emit_line(e, "case %#x: goto at_%08x;", *entry, *entry);
    }
    emit_line(e, "default: __builtin_unreachable();");
    emit_line(e, "}");
}

static void emit_function(Emitter *e, FILE *file) {
    char *body, *exits;
    size_t body_size, exits_size;
    e->out = memory_stream_open(&body, &body_size);
    e->exits = memory_stream_open(&exits, &exits_size);
    e->labels = 0;
    emit_start(e);
    array_each(node, &e->region->order) emit_node(e, *node);
    fclose(e->out);
    fclose(e->exits);
    e->out = file;
    fprintf(file, "\nFUNCTION(%s) {\n", e->name);
    emit_prologue(e);
    fprintf(file, "%s%sleave:\n    return (CpuExit){CORE->left, CORE->leaving};\n}\n", body, exits);
    free(body);
    free(exits);
}

static void emit_table_row(const Emitter *e, FILE *table) {
    const Region *region = e->region;
    Ranges ranges = e->ranges;
    uint64_t hash, key = 0;
    if (e->movable) {
        movable_hash(e->cpu, ranges.items, ranges.count, 0, &hash);
        key = movable_key(e->cpu, region->root->block->start, ranges.items, ranges.count);
    } else {
        ranges_hash(e->cpu, ranges.items, ranges.count, region->generation, &hash);
    }
    fprintf(table, "    {%s, %#x, %u, %#" PRIx64 ",\n     (const UnitRange[]){", e->name,
            region->root->block->start, region->generation, hash);
    array_each(range, &ranges) fprintf(table, "{%#x, %#x}, ", range->start, range->end);
    fprintf(table, "}, %zu,\n     (const uint32_t[]){", ranges.count);
    array_each(entry, &e->entries) fprintf(table, "%#x, ", *entry);
    fprintf(table, "}, %zu, %#" PRIx64 "},\n", e->entries.count, key);
}

void unit_add(UnitText *unit, Region *region) {
    Emitter *e = alloc_zeroed(1, sizeof *e);
    uint32_t root = region->root->block->start;
    *e = (Emitter){.region = region,
                   .backend = unit->backend,
                   .cpu = region->program->cpu,
                   .indent = 1,
                   .in_core = !region->generation};
    Text symbol = guest_name(e, root);
    Text name = text_format("%s_%08x%s%s", e->in_core ? "general" : "fast", root,
                            symbol.s[0] ? "_" : "", symbol.s);
    e->name = name.s;
    e->ranges = region_ranges(region);
    e->movable =
        e->in_core && movable_is_worthwhile(region->program, region->root->context->function);
    e->starts = alloc_zeroed(region->order.count + 1, sizeof *e->starts);
    if (!e->in_core) {
        array_push(&e->entries, root);
        find_states(e);
    }
    emit_function(e, unit->file);
    emit_table_row(e, unit->table);
    unit->instructions += region->size;
    unit->functions++;
    for (size_t i = 0; i <= region->order.count; i++)
        free(e->starts[i].arrivals.items);
    free(e->starts);
    free(e->entries.items);
    free(e->ranges.items);
    free(e);
}

void unit_begin(UnitText *unit, const Backend *backend, const Program *program, bool optimised) {
    *unit = (UnitText){.backend = backend};
    unit->file = memory_stream_open(&unit->text, &unit->size);
    unit->table = memory_stream_open(&unit->table_text, &unit->table_size);
    fprintf(unit->file,
            "/* Emitted by ferry. Guest code follows the headers. */\n"
            "#define RAM_SIZE %#x\n"
            "#define LEFT %s\n%s",
            program->cpu->ram_end, optimised ? "left" : "CORE->left", backend->prelude);
}

void unit_end(UnitText *unit) {
    fclose(unit->table);
    fprintf(unit->file, "\nconst UnitFunction " UNIT_SYMBOL "[] = {\n%s    {0},\n};\n",
            unit->table_text);
    fclose(unit->file);
    free(unit->table_text);
}
