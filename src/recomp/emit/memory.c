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
        return (Place){text_format("RAM(%s, 0)", used_address(access).s), used_address(access),
                       .floating = access->floating};
    }
    Text base = register_read_word(e, access->base);
    Pointer *pointer = &e->state.facts.gpr[access->base];
    const Function *function = e->node->context->function;
    Place place = {text_format("RAM(%s, %d)", base.s, access->displacement),
                   plus(base.s, access->displacement),
                   pointer->on_stack,
                   access->base == emit_convention(e)->frame_pointer &&
                       function->has_frame_pointer && !function->frame_escapes,
                   access->floating,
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
    return (Place){.pointer = {"at"}, .floating = access->floating};
}

/* The number of the local for a place, or -1. */
static int find_slot(Emitter *e, const Place *place, unsigned size) {
    Slot wanted = {place->offset, size, place->private, place->floating};
    if (!place->on_stack)
        return -1;
    for (unsigned i = 0; i < e->slot_count; i++) {
        const Slot *slot = &e->slots[i];
        if (slot->offset == wanted.offset && slot->size == size &&
            slot->private == wanted.private && slot->floating == wanted.floating)
            return (int)i;
    }
    if (e->slot_count == MOST_SLOTS)
        return -1;
    e->slots[e->slot_count] = wanted;
    return (int)e->slot_count++;
}

static bool has_slot(const Emitter *e, int slot) {
    return slot >= 0 && e->state.layout.slots >> slot & 1;
}

const char *slot_type(const Slot *slot) {
    if (slot->floating)
        return slot->size == 8 ? "double" : "float";
    return slot->size == 8 ? "uint64_t" : "uint32_t";
}

static Text slot_bits(const Emitter *e, unsigned slot) {
    return e->slots[slot].floating
               ? text_format("cpu_%s_bits(slot%u)", slot_type(&e->slots[slot]), slot)
               : text_format("slot%u", slot);
}

static void set_slot(Emitter *e, unsigned slot, const char *bits) {
    if (e->slots[slot].floating)
        emit_line(e, "slot%u = cpu_%s_from_bits(%s);", slot, slot_type(&e->slots[slot]), bits);
    else
        emit_line(e, "slot%u = %s;", slot, bits);
    e->state.layout.slots |= (SlotSet)1 << slot;
}

static Text from_memory(const char *pointer, unsigned size, bool floating) {
    return floating ? text_format("load_float%u(%s)", 8 * size, pointer)
                    : text_format("cpu_load(%s, %u)", pointer, size);
}

void access_fill_slot(Emitter *e, unsigned slot, const char *pointer) {
    set_slot(e, slot, from_memory(pointer, e->slots[slot].size, e->slots[slot].floating).s);
}

/* Bytes of the stack from whichever locals have them, or an empty text. Programs convert between
 * integers and floats by storing one and loading the other. */
static Text from_slots(const Emitter *e, int32_t offset, unsigned size) {
    for (unsigned i = 0; i < e->slot_count; i++) {
        const Slot *slot = &e->slots[i];
        int after = slot->offset + slot->size - (offset + (int)size);
        if (!has_slot(e, (int)i) || slot->offset > offset || after < 0)
            continue;
        return text_format("(uint%u_t)(%s >> %d)", 8 * size, slot_bits(e, i).s, 8 * after);
    }
    if (size != 8)
        return (Text){""};
    Text high = from_slots(e, offset, 4), low = from_slots(e, offset + 4, 4);
    return high.s[0] && low.s[0] ? text_format("((uint64_t)%s << 32 | %s)", high.s, low.s)
                                 : (Text){""};
}

Text access_load(Emitter *e, const Place *place, unsigned size) {
    int slot = find_slot(e, place, size);
    if (has_slot(e, slot))
        return slot_bits(e, slot);
    Text bits = place->on_stack ? from_slots(e, place->offset, size) : (Text){""};
    if (!bits.s[0])
        bits = from_memory(place->pointer.s, size, place->floating);
    if (slot < 0)
        return bits;
    set_slot(e, slot, bits.s);
    return slot_bits(e, slot);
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
    if (!spared)
        return 0;
    Text start = plus(register_read_word(e, sp).s, lowest - stack.offset);
    if (place->address.s[0])
        guard(e, text_format("(%s) - (%s) >= %dU", place->address.s, start.s, end - lowest).s);
    else
        guard(e, text_format("(uintptr_t)(at - RAM(%s, 0)) >= %d", start.s, end - lowest).s);
    return spared;
}

/* Memory is always written, so a copy can be dropped at any time. */
void access_store(Emitter *e, const Place *place, unsigned size) {
    SlotSet *slots = &e->state.layout.slots;
    if (!place->on_stack)
        *slots = find_spared(e, place, size);
    guard_end(e);
    if (place->floating && size == 4) /* Many a double is an integer that has been converted. */
        emit_line(e, "store_float32(%s, value);", place->pointer.s);
    else
        emit_line(e, "cpu_store(%s, %u, value);", place->pointer.s, size);
    for (unsigned i = 0; i < e->slot_count; i++) {
        const Slot *slot = &e->slots[i];
        if (place->on_stack && slot->offset < place->offset + (int)size &&
            place->offset < slot->offset + slot->size)
            *slots &= ~((SlotSet)1 << i);
    }
    int slot = find_slot(e, place, size);
    if (slot >= 0)
        set_slot(e, slot, size < 4 ? text_format("(uint%u_t)value", 8 * size).s : "value");
}
