/* Loads and stores in optimised code. An access is assumed to go where it has gone before. One test
 * of a base register covers every offset near it, and locals keep copies of words on the stack. */
#include "recomp/emit/emitter.h"

enum { LONGEST_ACCESS = 128 };

static Text plus(const char *base, int32_t offset) {
    if (!offset)
        return text_format("%s", base);
    return text_format("%s %c %d", base, offset < 0 ? '-' : '+', abs(offset));
}

Text access_address(Emitter *e, const Access *access) {
    Text base = access->base == NO_REGISTER ? (Text){"0U"} : register_read_word(e, access->base);
    if (access->index != NO_REGISTER)
        return text_format("%s + %s", base.s, register_read_word(e, access->index).s);
    if (emit_is_patched(e))
        return text_format("%s + LOW(%#x)", base.s, e->pc);
    return plus(base.s, access->displacement);
}

Text access_check(const char *base, int32_t offset, unsigned alignment) {
    Text address = plus(base, offset);
    return alignment > 1 ? text_format("ALIGNED_IN_RAM(%s, %u)", address.s, alignment)
                         : text_format("IN_RAM(%s)", address.s);
}

/* Whether the test of one offset makes it safe to use another from the same base. */
static bool is_covered(int32_t checked, int32_t offset) {
    return checked <= offset && offset - checked < CPU_SLACK - LONGEST_ACCESS;
}

void access_note_table(Emitter *e) {
    array_each(block, &e->node->context->function->blocks) {
        if (block->table_size && block->table_load == e->pc)
            emit_line(e, "which = (ea - %#x) / 4;", block->table);
    }
}

/* Tests the base itself if it can, since that takes no addition. */
static void check_base(Emitter *e, const char *base, Pointer *pointer, const Access *access) {
    int32_t displacement = access->displacement, alignment = (int32_t)access->alignment;
    if (!is_covered(pointer->checked, displacement)) {
        pointer->checked = e->doubtful ? displacement : MIN(displacement, 0);
        bool both = alignment > 1 && alignment > pointer->alignment &&
                    pointer->checked % alignment == 0 && displacement % alignment == 0;
        guard(e, access_check(base, pointer->checked, both ? alignment : 0).s);
        if (both)
            pointer->alignment = alignment;
    }
    if (alignment > 1 && (pointer->alignment < alignment || displacement % alignment)) {
        guard(e,
              text_format("(%s) %% %d == 0", plus(base, displacement % alignment).s, alignment).s);
        if (displacement % alignment == 0)
            pointer->alignment = alignment;
    }
}

static bool needs_ea(const Access *access) {
    return access->index != NO_REGISTER || access->base == NO_REGISTER || access->rounds;
}

/* The address in `ea`, as it is used. */
static Text used_address(const Access *access) {
    return access->rounds ? text_format("ea & -%u", access->alignment) : (Text){"ea"};
}

Place access_direct_place(Emitter *e, const Access *access) {
    if (needs_ea(access)) {
        guard(e, access_check("ea", 0, access->rounds ? 0 : access->alignment).s);
        return (Place){.pointer = text_format("RAM(%s, 0)", used_address(access).s)};
    }
    Text base = register_read_word(e, access->base);
    Pointer *pointer = &e->state.facts.gpr[access->base];
    const Function *function = e->node->context->function;
    Place place = {text_format("RAM(%s, %d)", base.s, access->displacement), pointer->on_stack,
                   access->base == emit_convention(e)->frame_pointer &&
                       function->has_frame_pointer && !function->frame_escapes,
                   pointer->offset + access->displacement};
    place.on_stack &= is_covered(STACK_REACH, place.offset) &&
                      !(access->alignment && place.offset % access->alignment) &&
                      (e->state.layout.stack_checked || !e->doubtful);
    if (!place.on_stack)
        check_base(e, base.s, pointer, access);
    else if (!e->state.layout.stack_checked)
        guard(e,
              access_check(base.s, STACK_REACH - pointer->offset, e->backend->stack_alignment).s);
    e->state.layout.stack_checked |= place.on_stack;
    return place;
}

Place access_place(Emitter *e, const Access *access) {
    unsigned saw = emit_saw(e, e->pc);
    bool direct = !(saw & (CPU_SAW_PIPE | CPU_SAW_MAPPED));
    bool loads_word = e->instruction->formula.kind == FORMULA_LOAD;
    if (!direct || needs_ea(access) || access->sets_ea || loads_word)
        emit_line(e, "ea = %s;", access_address(e, access).s);
    if (loads_word)
        access_note_table(e);
    if (direct)
        return access_direct_place(e, access);
    if (saw & CPU_SAW_PIPE) {
        guard(e, "ea == c->pipe_address");
        return (Place){0};
    }
    bool aligns = access->alignment > 1 && !access->rounds;
    guard(e,
          text_format(aligns ? "(at = MAPPED(%s, %d)) && ea %% %u == 0" : "(at = MAPPED(%s, %d))",
                      used_address(access).s, access->store, access->alignment)
              .s);
    return (Place){.pointer = {"at"}};
}

/* The number of the local for part of a place, or -1. */
static int find_slot(Emitter *e, const Place *place, int32_t within, unsigned size) {
    Slot wanted = {place->offset + within, size, place->private};
    if (!place->on_stack)
        return -1;
    for (unsigned i = 0; i < e->slot_count; i++)
        if (e->slots[i].offset == wanted.offset && e->slots[i].size == size &&
            e->slots[i].private == wanted.private)
            return (int)i;
    if (e->slot_count == MOST_SLOTS)
        return -1;
    e->slots[e->slot_count] = wanted;
    return (int)e->slot_count++;
}

static bool has_slot(const Emitter *e, int slot) {
    return slot >= 0 && e->state.layout.slots >> slot & 1;
}

Text access_load(Emitter *e, const Place *place, unsigned size) {
    int slot = find_slot(e, place, 0, MIN(size, 4));
    int second = size == 8 ? find_slot(e, place, 4, 4) : -1;
    Text load = text_format("cpu_load(%s, %u)", place->pointer.s, size);
    if (has_slot(e, slot) && has_slot(e, second))
        return text_format("((uint64_t)slot%d << 32 | slot%d)", slot, second);
    if (slot < 0 || size == 8)
        return load;
    if (!has_slot(e, slot))
        emit_line(e, "slot%d = %s;", slot, load.s);
    e->state.layout.slots |= (SlotSet)1 << slot;
    return text_format("slot%d", slot);
}

/* A store through a pointer spares the private slots, once it is shown to miss them. */
static SlotSet find_spared(Emitter *e, const Place *place, unsigned size) {
    unsigned sp = emit_convention(e)->stack_pointer;
    Pointer stack = e->state.facts.gpr[sp];
    int32_t lowest = INT32_MAX, end = INT32_MIN;
    SlotSet spared = 0;
    for (unsigned i = 0; i < e->slot_count && stack.on_stack && !e->doubtful; i++) {
        if (has_slot(e, (int)i) && e->slots[i].private) {
            spared |= (SlotSet)1 << i;
            lowest = MIN(lowest, e->slots[i].offset - (int32_t)size + 1);
            end = MAX(end, e->slots[i].offset + e->slots[i].size);
        }
    }
    if (spared)
        guard(e, text_format("(uintptr_t)(%s - RAM(%s, %d)) >= %d", place->pointer.s,
                             register_read_word(e, sp).s, lowest - stack.offset, end - lowest)
                     .s);
    return spared;
}

/* Memory is always written, so a copy can be dropped at any time. */
void access_store(Emitter *e, const Place *place, unsigned size) {
    SlotSet *slots = &e->state.layout.slots;
    if (!place->on_stack)
        *slots = find_spared(e, place, size);
    guard_end(e);
    emit_line(e, "cpu_store(%s, %u, value);", place->pointer.s, size);
    for (unsigned i = 0; i < e->slot_count; i++) {
        const Slot *slot = &e->slots[i];
        if (place->on_stack && slot->offset < place->offset + (int)size &&
            place->offset < slot->offset + slot->size)
            *slots &= ~((SlotSet)1 << i);
    }
    for (unsigned within = 0; within < size; within += 4) {
        int slot = find_slot(e, place, (int32_t)within, MIN(size, 4));
        if (slot < 0)
            continue;
        emit_line(e, "slot%d = value%s;", slot, size - within == 8 ? " >> 32" : "");
        *slots |= (SlotSet)1 << slot;
    }
}
