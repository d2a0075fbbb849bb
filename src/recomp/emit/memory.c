/* Loads and stores in optimised code. An access is assumed to go where it has gone before. One test
 * of a base register covers every offset near it, and locals keep copies of words on the stack. */
#include "cpu/ppc/meaning_float.h"
#include "recomp/emit/emitter.h"

enum { SP = 1, FP = 31, LONGEST_ACCESS = 128, FORMAT_BITS = 0x3F07 };

/* Where an access goes. */
typedef struct Place {
    Text pointer; /* On the host; empty for the pipe. */
    bool on_stack, private;
    int32_t offset; /* On the stack. */
} Place;

static Text plus(const char *base, int32_t offset) {
    if (!offset)
        return text_format("%s", base);
    return text_format("%s %c %d", base, offset < 0 ? '-' : '+', abs(offset));
}

Text access_address(Emitter *e, const PpcAccess *access) {
    const PpcInstruction *in = &e->instruction->decoded;
    Text base = access->has_base ? register_read(e, in->a) : (Text){"0U"};
    if (access->indexed)
        return text_format("%s + %s", base.s, register_read(e, in->b).s);
    if (emit_is_patched(e))
        return text_format("%s + LOW(%#x)", base.s, e->pc);
    return plus(base.s, access->displacement);
}

Text access_check(const char *base, int32_t offset, bool aligned) {
    Text address = plus(base, offset);
    return text_format(aligned ? "IN_RAM(%s) && (%s) %% 4 == 0" : "IN_RAM(%s)", address.s,
                       address.s);
}

bool access_is_covered(int32_t checked, int32_t offset) {
    return checked <= offset && offset - checked < CPU_SLACK - LONGEST_ACCESS;
}

void access_note_table(Emitter *e) {
    array_each(block, &e->node->context->function->blocks) {
        if (block->table_size && block->table_load == e->pc)
            emit_line(e, "which = (ea - %#x) / 4;", block->table);
    }
}

/* Tests the base itself if it can, since that takes no addition. */
static void check_base(Emitter *e, const char *base, Pointer *pointer, int32_t displacement,
                       bool aligned) {
    if (!access_is_covered(pointer->checked, displacement)) {
        pointer->checked = e->doubtful ? displacement : MIN(displacement, 0);
        guard(e, access_check(base, pointer->checked, false).s);
    }
    if (aligned && (!pointer->aligned || displacement % 4)) {
        guard(e, text_format("(%s) %% 4 == 0", plus(base, displacement % 4).s).s);
        pointer->aligned = displacement % 4 == 0;
    }
}

static Place find_direct(Emitter *e, const PpcAccess *access, bool aligned) {
    unsigned a = e->instruction->decoded.a;
    if (access->indexed || !access->has_base) {
        guard(e, access_check("ea", 0, aligned).s);
        return (Place){.pointer = {"RAM(ea, 0)"}};
    }
    Text base = register_read(e, a);
    Pointer *pointer = &e->state.facts.gpr[a];
    Place place = {text_format("RAM(%s, %d)", base.s, access->displacement), pointer->on_stack,
                   a == FP && e->node->context->function->has_frame_pointer &&
                       !e->node->context->function->frame_escapes,
                   pointer->offset + access->displacement};
    place.on_stack &= access_is_covered(STACK_REACH, place.offset) &&
                      !(aligned && place.offset % 4) &&
                      (e->state.layout.stack_checked || !e->doubtful);
    if (!place.on_stack)
        check_base(e, base.s, pointer, access->displacement, aligned);
    else if (!e->state.layout.stack_checked)
        guard(e, access_check(base.s, STACK_REACH - pointer->offset, true).s);
    e->state.layout.stack_checked |= place.on_stack;
    return place;
}

static Place find_place(Emitter *e, const PpcAccess *access, bool aligned) {
    unsigned saw = emit_saw(e, e->pc);
    bool direct = !(saw & (CPU_SAW_PIPE | CPU_SAW_MAPPED));
    if (!direct || access->indexed || access->update || !access->has_base ||
        e->instruction->decoded.name == PPC_lwz)
        emit_line(e, "ea = %s;", access_address(e, access).s);
    if (direct)
        return find_direct(e, access, aligned);
    if (saw & CPU_SAW_PIPE) {
        guard(e, "ea == c->pipe_address");
        return (Place){0};
    }
    guard(e, text_format("(at = ppc_mapped(c, ea, %d))%s", access->store,
                         aligned ? " && ea % 4 == 0" : "")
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

static Text load_value(Emitter *e, const Place *place, unsigned size) {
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

static void store_in_pipe(Emitter *e, unsigned size) {
    register_read(e, PPC_REG_PIPE);
    register_write(e, PPC_REG_PIPE, false);
    e->state.facts.margin = 0;
    emit_line(e,
              "if (UNLIKELY(ppc_gather(c, &pipe, %u, value))) PIPE = pipe, DRAIN(%d), pipe = PIPE;",
              size, e->state.layout.ticks + 1);
}

/* A store through a pointer spares the private slots, once it is shown to miss them. */
static SlotSet find_spared(Emitter *e, const Place *place, unsigned size) {
    Pointer stack = e->state.facts.gpr[SP];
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
                             register_read(e, SP).s, lowest - stack.offset, end - lowest)
                     .s);
    return spared;
}

/* Stores the local `value`. Memory is always written, so a copy can be dropped at any time. */
static void store_value(Emitter *e, const Place *place, unsigned size) {
    SlotSet *slots = &e->state.layout.slots;
    if (place->pointer.s[0] && !place->on_stack)
        *slots = find_spared(e, place, size);
    guard_end(e);
    if (!place->pointer.s[0]) {
        store_in_pipe(e, size);
        return;
    }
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

static void write_single(Emitter *e, unsigned r, const char *value, bool may_signal) {
    if (!set_has(e->live_after, r))
        return;
    emit_line(e, "%s = %s;", register_write(e, r, true).s, value);
    e->state.facts.signalling |= may_signal ? lane_bit(r) : 0;
}

static Text lane_to_store(Emitter *e, unsigned r, uint32_t format) {
    Text lane = register_read(e, r);
    return register_is_single(e, r) ? lane
                                    : text_format("ppc_lane_to_store(%s, %#x)", lane.s, format);
}

static void emit_quantised(Emitter *e, const PpcAccess *access, uint32_t format) {
    unsigned d = e->instruction->decoded.d, size = ppc_quantised_size(format, access->one);
    uint16_t *known = &e->state.facts.formats[access->gqr][access->store];
    if (*known != format)
        guard(e, text_format("ppc_format(c, %u, %d) == %#x", access->gqr, access->store, format).s);
    *known = format;
    Place place = find_place(e, access, false);
    if (access->store) {
        Text first = lane_to_store(e, PPC_PS0 + d, format);
        Text second = access->one ? first : lane_to_store(e, PPC_PS1 + d, format);
        emit_line(e, "value = pair_value(PAIR(%s, %s), %#x, %d);", first.s, second.s, format,
                  access->one);
        store_value(e, &place, size);
        return;
    }
    emit_line(e, "pair = load_pair(%s, %#x, %d);", place.pointer.s, format, access->one);
    write_single(e, PPC_PS0 + d, "pair[0]", ppc_format_is_float(format));
    write_single(e, PPC_PS1 + d, "pair[1]", ppc_format_is_float(format));
}

static void emit_plain(Emitter *e, const PpcAccess *access) {
    const PpcInstruction *in = &e->instruction->decoded;
    Place place = find_place(e, access, ppc_is_floating(in));
    if (in->name == PPC_lwz || in->name == PPC_lwzx)
        access_note_table(e);
    if (access->store) {
        if (ppc_stores_single(in) && register_is_single(e, PPC_PS0 + in->d))
            emit_line(e, "value = cpu_float_bits(%s);", register_read(e, PPC_PS0 + in->d).s);
        else
            meaning_statements(e, (Binding){.width = AS_EXACT_DOUBLE, .value = "value"});
        store_value(e, &place, access->size);
        return;
    }
    Text value = load_value(e, &place, access->size);
    if (in->name >= PPC_lfs && in->name <= PPC_lfsux) {
        value = place.on_stack ? text_format("cpu_float_from_bits(%s)", value.s)
                               : text_format("load_single(%s)", place.pointer.s);
        write_single(e, PPC_PS0 + in->d, value.s, true);
        write_single(e, PPC_PS1 + in->d, value.s, true);
    } else {
        meaning_statements(e, (Binding){.value = value.s});
    }
}

bool emit_access(Emitter *e) {
    const PpcInstruction *in = &e->instruction->decoded;
    const CpuSite *site = &e->ppc->base.core.sites[e->pc / 4];
    PpcAccess access = ppc_access(in);
    if (site->saw & CPU_SAW_PIPE && (e->doubtful || !access.store))
        return false;
    if (access.quantised && ((site->taken ^ site->passed) & FORMAT_BITS) != FORMAT_BITS)
        return false;
    if (access.update && !access.store && !ppc_is_floating(in) && in->a == in->d)
        return false;
    if (ppc_is_floating(in))
        guard_unblocked(e, ppc_blockers(in->kind, in->row->encoding));
    if (access.quantised)
        emit_quantised(e, &access, site->taken & FORMAT_BITS);
    else
        emit_plain(e, &access);
    if (access.update) {
        Pointer moved = pointer_plus(e->state.facts.gpr[in->a], access.displacement);
        emit_line(e, "%s = ea;", register_write(e, in->a, false).s);
        if (!access.indexed)
            e->state.facts.gpr[in->a] = moved;
    }
    return true;
}

/* lmw and stmw, a word at a time. */
bool emit_multiple(Emitter *e) {
    const PpcInstruction *in = &e->instruction->decoded;
    bool store = in->name == PPC_stmw;
    if (!in->a || (!store && in->a >= in->d))
        return false;
    PpcAccess access = {.store = store, .has_base = true, .displacement = (int16_t)in->word};
    Place place = find_direct(e, &access, true);
    for (unsigned r = in->d; r < 32; r++, place.offset += 4, access.displacement += 4) {
        place.pointer = text_format("RAM(%s, %d)", register_read(e, in->a).s, access.displacement);
        if (store) {
            emit_line(e, "value = %s;", register_read(e, r).s);
            store_value(e, &place, 4);
        } else {
            Text value = load_value(e, &place, 4);
            emit_line(e, "%s = %s;", register_write(e, r, false).s, value.s);
        }
    }
    return true;
}
