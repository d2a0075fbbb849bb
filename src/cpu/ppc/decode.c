#include "cpu/ppc/decode.h"

#include "base/alloc.h"
#include "base/field.h"
#include "cpu/ppc/fpu.h"

#include <string.h>

enum {
    PRIMARY = FIELD(26, 6),
    EXTENDED = FIELD(1, 10),
    FIELD_D = FIELD(21, 5),
    FIELD_A = FIELD(16, 5),
    FIELD_B = FIELD(11, 5),
    FIELD_C = FIELD(6, 5),
    MASK_END = FIELD(1, 5),
    CR_D = FIELD(23, 3),
    CR_S = FIELD(18, 3),
    IMMEDIATE = FIELD(0, 16),
    QUANTISED_OFFSET = FIELD(0, 12),
    QUANTISED_GQR = FIELD(12, 3),
    QUANTISED_ONE = FIELD(15, 1),
    INDEXED_GQR = FIELD(7, 3),
    INDEXED_ONE = FIELD(10, 1),
    LONG_OFFSET = FIELD(2, 24),
    SHORT_OFFSET = FIELD(2, 14),
    LINK = 1 << 0,
    RECORD = 1 << 0,
    ABSOLUTE = 1 << 1,
    BO_ON_ZERO = 1 << 1,
    BO_NO_COUNT = 1 << 2,
    BO_ON_SET = 1 << 3,
    BO_NO_TEST = 1 << 4,
};

// clang-format off
#define REGISTER(name, field, base, scale, prefix) {name, PPC_OPERAND_REGISTER, field, base, scale, prefix}
#define OTHER(name, type, field, prefix) {name, PPC_OPERAND_##type, field, 0, 1, prefix}
#define CR_FIELD(prefix, field) \
    REGISTER(prefix "LT", field, PPC_CR0, 4, ""), REGISTER(prefix "GT", field, PPC_CR0 + 1, 4, ""), \
    REGISTER(prefix "EQ", field, PPC_CR0 + 2, 4, ""), REGISTER(prefix "UN", field, PPC_CR0 + 3, 4, "")
#define FPR(letter, field) \
    REGISTER(letter "0", field, PPC_PS0, 1, ""), REGISTER(letter "1", field, PPC_PS1, 1, ""), \
    {letter letter, PPC_OPERAND_PAIR, field, PPC_PS0, 1, ""}, OTHER("f" letter, NUMBER, field, "f")

const Operand ppc_operands[] = {
    REGISTER("rD", FIELD_D, PPC_R0, 1, "r"), REGISTER("rS", FIELD_D, PPC_R0, 1, "r"),
    REGISTER("rA", FIELD_A, PPC_R0, 1, "r"), REGISTER("rB", FIELD_B, PPC_R0, 1, "r"),
    OTHER("rZ", BASE, FIELD_A, "r"),
    OTHER("SIMM", SIGNED, IMMEDIATE, ""), OTHER("UIMM", NUMBER, IMMEDIATE, ""),
    OTHER("HIGH", HIGH, IMMEDIATE, ""), OTHER("MASK", MASK, 0, ""),
    OTHER("SH", NUMBER, FIELD_B, ""), OTHER("MB", NUMBER, FIELD_C, ""), OTHER("ME", NUMBER, MASK_END, ""),
    OTHER("VALUE", SPECIAL, 0, ""), OTHER("LEFT", SPECIAL, 0, ""),
    CR_FIELD("", CR_D), CR_FIELD("s", CR_S),
    OTHER("crD", NUMBER, CR_D, "cr"), OTHER("crS", NUMBER, CR_S, "cr"),
    REGISTER("bD", FIELD_D, PPC_CR0, 1, ""), REGISTER("bA", FIELD_A, PPC_CR0, 1, ""),
    REGISTER("bB", FIELD_B, PPC_CR0, 1, ""),
    REGISTER("LR", 0, PPC_REG_LR, 0, ""), REGISTER("CTR", 0, PPC_REG_CTR, 0, ""),
    REGISTER("CA", 0, PPC_REG_CA, 0, ""), REGISTER("SO", 0, PPC_REG_SO, 0, ""),
    REGISTER("OV", 0, PPC_REG_OV, 0, ""),
    FPR("D", FIELD_D), FPR("A", FIELD_A), FPR("B", FIELD_B), FPR("C", FIELD_C),
    OTHER("QIMM", SIGNED, QUANTISED_OFFSET, ""),
    OTHER("W", NUMBER, QUANTISED_ONE, ""), OTHER("I", NUMBER, QUANTISED_GQR, ""),
    OTHER("XW", NUMBER, INDEXED_ONE, ""), OTHER("XI", NUMBER, INDEXED_GQR, ""),
    OTHER("FIRST", NUMBER, FIELD_D, ""), OTHER("FIELDS", NUMBER, FIELD(12, 8), ""),
    OTHER("FM", NUMBER, FIELD(17, 8), ""), OTHER("NIBBLE", NUMBER, FIELD(12, 4), ""),
    OTHER("SR", NUMBER, FIELD(16, 4), ""), OTHER("SPR", SPR, 0, ""),
    OTHER("WORD", NUMBER, FIELD(0, 32), ""),
    {0},
};
// clang-format on

#define TEXT(...) #__VA_ARGS__
#define ROW(name, kind, encoding, detail, syntax, ...)                                             \
    {#name, syntax, TEXT(__VA_ARGS__), encoding, PPC_##kind, detail},
static const Row rows[PPC_NAMES] = {PPC_ROWS(ROW)};

/* What is derived from the table when the program starts. */
static RowUses uses[PPC_NAMES];
static PpcName next_rows[PPC_NAMES];         /* With the same opcodes. */
static uint16_t first_rows[1 << 6][1 << 10]; /* By opcodes: the first row that can match, plus 1. */

__attribute__((constructor)) static void index_table(void) {
    for (unsigned name = PPC_illegal; name--;) {
        uint32_t match = (uint32_t)rows[name].encoding, mask = rows[name].encoding >> 32;
        unsigned spare = ~field_get(mask, EXTENDED) & 0x3FF, bits = 0;
        do {
            uint16_t *first =
                &first_rows[field_get(match, PRIMARY)][field_get(match, EXTENDED) | bits];
            next_rows[name] = *first ? *first - 1 : PPC_illegal;
            *first = name + 1;
        } while ((bits = (bits - spare) & spare));
    }
    for (unsigned name = 0; name < PPC_NAMES; name++)
        uses[name] = row_uses(ppc_operands, &rows[name]);
}

static bool is_float_kind(PpcKind kind) {
    return kind >= PPC_DOUBLE && kind <= PPC_COMPARE;
}

PpcInstruction ppc_decode(uint32_t word) {
    unsigned first = first_rows[field_get(word, PRIMARY)][field_get(word, EXTENDED)];
    PpcName name = first ? first - 1 : PPC_illegal;
    while (!row_matches(&rows[name], word))
        name = next_rows[name];
    PpcKind kind = rows[name].kind;
    return (PpcInstruction){
        .row = &rows[name],
        .name = name,
        .kind = is_float_kind(kind) && kind != PPC_COMPARE && word & RECORD ? PPC_SYSTEM : kind,
        .word = word,
        .d = field_get(word, FIELD_D),
        .a = field_get(word, FIELD_A),
        .b = field_get(word, FIELD_B),
        .c = field_get(word, FIELD_C),
    };
}

const RowUses *ppc_uses(PpcName name) {
    return &uses[name];
}

uint32_t ppc_operand_value(const Operand *operand, uint32_t word) {
    switch (operand->type) {
    case PPC_OPERAND_SIGNED: return field_get_signed(word, operand->field);
    case PPC_OPERAND_HIGH: return word << 16;
    case PPC_OPERAND_SPR: return field_get(word, FIELD_B) << 5 | field_get(word, FIELD_A);
    case PPC_OPERAND_MASK: {
        unsigned begin = field_get(word, FIELD_C), end = field_get(word, MASK_END);
        uint32_t mask = ~0U >> begin ^ 0x7FFFFFFFU >> end;
        return begin <= end ? mask : ~mask;
    }
    default: return operand->base + operand->scale * field_get(word, operand->field);
    }
}

RegisterSet ppc_operand_registers(const Operand *operand, uint32_t word) {
    uint32_t r = ppc_operand_value(operand, word);
    switch (operand->type) {
    case PPC_OPERAND_REGISTER: return set_of(r);
    case PPC_OPERAND_BASE: return r ? set_of(r) : SET_NONE;
    case PPC_OPERAND_PAIR: return set_of(r) | set_of(r + 32);
    default: return SET_NONE;
    }
}

int ppc_recorded(const PpcInstruction *in) {
    unsigned detail = in->kind == PPC_INTEGER ? in->row->detail : 0;
    if (!(detail & PPC_DOT) && !(detail & PPC_RC && in->word & RECORD))
        return -1;
    return strchr(in->row->syntax, ' ')[2] == 'D' ? in->d : in->a; /* The first operand. */
}

bool ppc_is_access(const PpcInstruction *in) {
    return in->kind >= PPC_LOAD && in->kind <= PPC_QUANTISED_STORE;
}

bool ppc_is_floating(const PpcInstruction *in) {
    PpcKind kind = in->row->kind;
    return (kind >= PPC_QUANTISED_LOAD && kind <= PPC_COMPARE) || in->row->detail & PPC_FLOATING;
}

PpcAccess ppc_access(const PpcInstruction *in) {
    PpcAccess access = {
        .store = in->kind == PPC_STORE || in->kind == PPC_QUANTISED_STORE,
        .indexed = in->row->detail & PPC_INDEXED,
        .update = in->row->detail & PPC_UPDATE,
        .quantised = in->kind == PPC_QUANTISED_LOAD || in->kind == PPC_QUANTISED_STORE,
        .size = in->row->detail & PPC_SIZE,
    };
    access.has_base = in->a || access.update;
    if (!access.indexed)
        access.displacement =
            field_get_signed(in->word, access.quantised ? QUANTISED_OFFSET : IMMEDIATE);
    if (access.quantised) {
        access.gqr = field_get(in->word, access.indexed ? INDEXED_GQR : QUANTISED_GQR);
        access.one = field_get(in->word, access.indexed ? INDEXED_ONE : QUANTISED_ONE);
    }
    return access;
}

PpcBranch ppc_branch(const PpcInstruction *in, uint32_t pc) {
    PpcBranch branch = {.links = in->word & LINK};
    if (in->name != PPC_b) {
        branch.counts = !(in->d & BO_NO_COUNT) && in->name != PPC_bcctr;
        branch.on_zero = in->d & BO_ON_ZERO;
        branch.tests = !(in->d & BO_NO_TEST);
        branch.on_set = in->d & BO_ON_SET;
        branch.bit = in->a;
    }
    if (in->name == PPC_bclr || in->name == PPC_bcctr) {
        branch.through = in->name == PPC_bclr ? PPC_REG_LR : PPC_REG_CTR;
        branch.returns = in->name == PPC_bclr && !branch.links;
        branch.stops = !branch.returns;
        return branch;
    }
    int32_t offset = field_get_signed(in->word, in->name == PPC_b ? LONG_OFFSET : SHORT_OFFSET);
    branch.target = (in->word & ABSOLUTE ? 0 : pc) + 4 * offset;
    branch.stops = branch.target <= pc;
    return branch;
}

static void add_branch_effects(const PpcInstruction *in, Effects *effects) {
    PpcBranch branch = ppc_branch(in, 0);
    if (branch.counts)
        effects->reads = effects->writes = set_of(PPC_REG_CTR);
    if (branch.tests)
        effects->reads |= set_of(PPC_CR0 + branch.bit);
    if (branch.through)
        effects->reads |= set_of(branch.through);
    if (branch.links)
        effects->writes |= set_of(PPC_REG_LR);
}

static void add_access_effects(const PpcInstruction *in, Effects *effects) {
    PpcAccess access = ppc_access(in);
    RegisterSet ps0 = set_of(PPC_PS0 + in->d), ps1 = set_of(PPC_PS1 + in->d);
    if (access.has_base)
        effects->reads |= set_of(in->a);
    if (access.indexed)
        effects->reads |= set_of(in->b);
    if (access.update)
        effects->writes |= set_of(in->a);
    if (access.quantised && access.store)
        effects->reads |= access.one ? ps0 : ps0 | ps1;
    else if (access.quantised)
        effects->writes |= ps0 | ps1;
}

/* What the meaning's text does not show. */
static void add_implied_effects(const PpcInstruction *in, Effects *effects) {
    PpcKind kind = in->kind;
    if (kind == PPC_BRANCH)
        add_branch_effects(in, effects);
    else if (ppc_is_access(in))
        add_access_effects(in, effects);
    else if (kind == PPC_DOUBLE || kind == PPC_CONVERT || kind == PPC_MOVE)
        effects->writes |= set_of(PPC_PS0 + in->d);
    else if (is_float_kind(kind) && kind != PPC_COMPARE)
        effects->writes |= set_of(PPC_PS0 + in->d) | set_of(PPC_PS1 + in->d);
    if (ppc_recorded(in) >= 0) {
        effects->reads |= set_of(PPC_REG_SO);
        effects->writes[0] |= 0xFULL << PPC_CR0;
    }
    if (in->name == PPC_lmw)
        effects->writes[0] |= ~0U << in->d;
    if (in->name == PPC_stmw)
        effects->reads[0] |= ~0U << in->d;
    if (in->name == PPC_mfcr)
        effects->reads[0] |= ~0ULL << PPC_CR0;
    for (unsigned field = 0; in->name == PPC_mtcrf && field < 8; field++)
        if (in->word >> (19 - field) & 1)
            effects->writes[0] |= 0xFULL << (PPC_CR0 + 4 * field);
    if ((in->name == PPC_crxor || in->name == PPC_creqv) && in->a == in->b)
        effects->reads = SET_NONE; /* The usual way to clear or set a bit. */
}

Effects ppc_effects(const PpcInstruction *in) {
    Effects effects = {.opaque = in->kind != in->row->kind || in->row->detail & PPC_OPAQUE};
    for (unsigned index = 0; uses[in->name].operands[index]; index++) {
        RegisterSet set = ppc_operand_registers(uses[in->name].operands[index], in->word);
        if (uses[in->name].read >> index & 1)
            effects.reads |= set;
        if (uses[in->name].written >> index & 1)
            effects.writes |= set;
    }
    add_implied_effects(in, &effects);
    return effects;
}
