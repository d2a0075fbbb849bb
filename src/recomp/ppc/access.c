/* The Gekko's loads and stores in optimised code. */
#include "cpu/ppc/meaning_float.h"
#include "recomp/ppc/backend.h"

enum { FORMAT_BITS = 0x3F07 };

Access ppc_access_of(const PpcInstruction *in) {
    PpcAccess access = ppc_access(in);
    return (Access){.store = access.store,
                    .base = access.has_base ? in->a : NO_REGISTER,
                    .index = access.indexed ? in->b : NO_REGISTER,
                    .displacement = access.displacement,
                    .alignment = ppc_is_floating(in) && !access.quantised ? 4 : 0,
                    .floating = ppc_is_floating(in) && !access.quantised && in->name != PPC_stfiwx,
                    .sets_ea = access.update};
}

static Place find_place(Emitter *e, const PpcInstruction *in) {
    Access access = ppc_access_of(in);
    return access_place(e, &access);
}

static void store_value(Emitter *e, const Place *place, unsigned size) {
    if (place->pointer.s[0]) {
        access_store(e, place, size);
        return;
    }
    guard_end(e);
    register_read(e, PPC_REG_PIPE);
    register_write(e, PPC_REG_PIPE, false);
    e->state.facts.margin = 0;
    emit_line(e,
              "if (UNLIKELY(ppc_gather(c, &pipe, %u, value))) PIPE = pipe, DRAIN(%d), pipe = PIPE;",
              size, e->state.layout.ticks + 1);
}

static void write_single(Emitter *e, unsigned r, const char *value, bool may_signal) {
    if (!set_has(e->live_after, r))
        return;
    emit_line(e, "%s = %s;", register_write(e, r, true).s, value);
    e->state.facts.signalling |= may_signal ? lane_bit(r) : 0;
}

static Text lane_to_store(Emitter *e, unsigned r, uint32_t format) {
    Text lane = register_read(e, r);
    return register_is_narrow(e, r) ? lane
                                    : text_format("ppc_lane_to_store(%s, %#x)", lane.s, format);
}

static void emit_quantised(Emitter *e, const PpcInstruction *in, const PpcAccess *access,
                           uint32_t format) {
    unsigned d = in->d, size = ppc_quantised_size(format, access->one);
    unsigned index = 2 * access->gqr + access->store;
    uint16_t *known = &e->state.facts.formats[index];
    if (*known != format)
        guard(e, text_format("FORMAT(%u) == %#x", index, format).s);
    *known = format;
    Place place = find_place(e, in);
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

static void emit_plain(Emitter *e, const PpcInstruction *in, const PpcAccess *access) {
    Place place = find_place(e, in);
    if (access->store) {
        if (ppc_stores_single(in) && register_is_narrow(e, PPC_PS0 + in->d))
            emit_line(e, "value = cpu_float_bits(%s);", register_read(e, PPC_PS0 + in->d).s);
        else
            ppc_statements(e, (Binding){.width = AS_EXACTLY_WIDE, .value = "value"});
        store_value(e, &place, access->size);
        return;
    }
    Text value = access_load(e, &place, access->size);
    if (in->name >= PPC_lfs && in->name <= PPC_lfsux) {
        value = text_format("cpu_float_from_bits(%s)", value.s);
        write_single(e, PPC_PS0 + in->d, value.s, true);
        write_single(e, PPC_PS1 + in->d, value.s, true);
    } else {
        ppc_statements(e, (Binding){.value = value.s});
    }
}

bool ppc_emit_access(Emitter *e) {
    PpcInstruction decoded = ppc_in_hand(e);
    const PpcInstruction *in = &decoded;
    const CpuSite *site = &e->cpu->core.sites[e->pc / 4];
    PpcAccess access = ppc_access(in);
    if (site->saw & CPU_SAW_PIPE && (e->doubtful || !access.store))
        return false;
    if (access.quantised && ((site->taken ^ site->passed) & FORMAT_BITS) != FORMAT_BITS)
        return false;
    if (access.update && !access.store && !ppc_is_floating(in) && in->a == in->d)
        return false;
    if (ppc_is_floating(in))
        guard_unblocked(e);
    if (access.quantised)
        emit_quantised(e, in, &access, site->taken & FORMAT_BITS);
    else
        emit_plain(e, in, &access);
    if (access.update) {
        Pointer moved = pointer_plus(e->state.facts.gpr[in->a], access.displacement);
        emit_line(e, "%s = ea;", register_write(e, in->a, false).s);
        if (!access.indexed)
            e->state.facts.gpr[in->a] = moved;
    }
    return true;
}

/* lmw and stmw, a word at a time. */
bool ppc_emit_multiple(Emitter *e) {
    PpcInstruction decoded = ppc_in_hand(e);
    const PpcInstruction *in = &decoded;
    bool store = in->name == PPC_stmw;
    if (!in->a || (!store && in->a >= in->d))
        return false;
    Access access = {store, in->a, NO_REGISTER, (int16_t)in->word, .alignment = 4};
    Place place = access_direct_place(e, &access);
    for (unsigned r = in->d; r < 32; r++, place.offset += 4, access.displacement += 4) {
        place.pointer = text_format("RAM(%s, %d)", register_read(e, in->a).s, access.displacement);
        place.address = access_address(e, &access);
        if (store) {
            emit_line(e, "value = %s;", register_read(e, r).s);
            store_value(e, &place, 4);
        } else {
            Text value = access_load(e, &place, 4);
            emit_line(e, "%s = %s;", register_write(e, r, false).s, value.s);
        }
    }
    return true;
}
