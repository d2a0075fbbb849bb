/* One instruction done in full, for whatever the quick forms decline and wherever the tiers do not
 * run. It records in the site what was unusual, so that the recompiler assumes less there. */
#include "cpu/mips/internal.h"

/* A branch in a slot has the first one's target for its own slot, and so on. */
enum { LONGEST_CHAIN = 8 };
enum { LONGEST_REPEAT_WAIT = 16 };

typedef bool QuickForm(MipsCore *c, CpuSite *site, MipsFields f);
#define QUICK_FORM(name, ...) [MIPS_##name] = mips_try_##name,
static QuickForm *const quick_forms[MIPS_NAMES] = {MIPS_QUICK_ROWS(QUICK_FORM)};

#define CASE(name, kind, encoding, detail, syntax, ...)                                            \
    case MIPS_##name: {                                                                            \
        __VA_ARGS__;                                                                               \
    } break;

static void step_access(Mips *mips, const MipsInstruction *in, MipsFields f) {
    MipsCore *c = &mips->core;
    uint64_t address = ds + SIMM, value = 0;
    unsigned size = in->row->detail & MIPS_SIZE;
    bool store = in->kind == MIPS_STORE;
    uint32_t physical;
    if (!mips_access(mips, address, in->row->detail, store ? MIPS_WRITE : MIPS_READ, &physical))
        return;
    if (!store || cpu_is_ram(&mips->base, physical, size))
        value = mips_read_physical(mips, physical, size);
    mips->polled = !store && !cpu_is_ram(&mips->base, physical, size);
    switch (in->name) {
        MIPS_MEMORY_ROWS(CASE) // NOLINT(bugprone-branch-clone)
    default: break;
    }
    if (store && mips->repeat && (uint32_t)address - MIPS_KSEG1 < mips->base.ram_size)
        mips_write_repeatedly(mips, physical, size, value);
    else if (store)
        mips_write_physical(mips, physical, size, value);
}

static void step_system(Mips *mips, const MipsInstruction *in, MipsFields f) {
    MipsCore *c = &mips->core;
    uint64_t t;
    switch (in->name) {
        MIPS_SYSTEM_ROWS(CASE) // NOLINT(bugprone-branch-clone)
    default: break;
    }
}

static bool is_allowed(Mips *mips, const MipsInstruction *in) {
    const MipsCpu *cpu = &mips->core.cpu;
    unsigned detail = in->row->detail;
    uint64_t status = cpu->cop0[MIPS_STATUS];
    bool kernel = mips->is_quick || mips_mode(cpu) == MIPS_KERNEL;
    if (detail & MIPS_FLOATING && !(status & MIPS_STATUS_CU1))
        mips_raise(mips, MIPS_UNUSABLE, 1);
    else if (detail & MIPS_PRIVILEGED && !kernel && !(status & MIPS_STATUS_CU0))
        mips_raise(mips, MIPS_UNUSABLE, 0);
    else if (detail & MIPS_LONG && !kernel && !mips_has_long_addresses(cpu))
        mips_raise(mips, MIPS_RESERVED, 0);
    return !mips->diverted;
}

static void step_plain(Mips *mips, const MipsInstruction *in, MipsFields f) {
    MipsCore *c = &mips->core;
    if (in->kind == MIPS_SYSTEM) {
        mips->polled = in->name == MIPS_mfc0;
        step_system(mips, in, f);
        return;
    }
    CpuSite unseen = {0}; /* The tiers never run what is not quick. */
    if (!(mips->repeat && in->kind == MIPS_STORE) &&
        quick_forms[in->name](c, mips->is_quick ? cpu_site(&mips->base, c->cpu.pc) : &unseen, f))
        return;
    if (mips_is_arithmetic(in)) {
        mips_step_float(mips, in, f);
        return;
    }
    cpu_saw(&mips->base, CPU_SAW_SPECIAL);
    if (mips_is_access(in))
        step_access(mips, in, f);
    else if (in->name == MIPS_cache)
        mips_use_cache(mips, OPERATION, ds + SIMM);
    else
        mips_raise(mips, in->row->detail & MIPS_SIZE, 0);
}

static bool is_taken(MipsCore *c, const MipsInstruction *in, MipsFields f) {
    switch (in->name) {
#define CONDITION_OF(name, kind, encoding, detail, syntax, ...)                                    \
    case MIPS_##name: return __VA_ARGS__;
        MIPS_BRANCH_ROWS(CONDITION_OF) // NOLINT(bugprone-branch-clone)
    default: return false;
    }
}

static bool is_kept(Mips *mips) {
    const MipsCpu *cpu = &mips->core.cpu;
    return mips->is_quick && !cpu->pc_rest &&
           mips_locate(&mips->base, cpu->pc, true) != CPU_NOWHERE;
}

static const MipsDecoded *fetch(Mips *mips) {
    uint32_t word, physical;
    mips_set_pc(&mips->core.cpu, mips->at);
    if (!is_kept(mips) || !cpu_fetch(&mips->base, mips->core.cpu.pc, &word)) {
        if (!mips_access(mips, mips->at, 4, MIPS_EXECUTE, &physical))
            return NULL;
        word = mips_read_physical(mips, physical, 4);
    }
    return mips_look_up(mips, word);
}

static void count_branch(Mips *mips, const Branch *branch, bool taken, uint32_t target) {
    uint32_t pc = mips->core.cpu.pc;
    CpuSite *site = cpu_site(&mips->base, pc);
    ++*(taken ? &site->taken : &site->passed);
    if (branch->through && branch->stops)
        mips->base.core.count_target(&mips->core, pc, target & ~3U);
}

/* What a branch leaves to be done after its slot. */
typedef struct Pending {
    uint64_t destination;
    bool annuls, stops, idles;
} Pending;

/* `mips->next` is where the slot is. */
static Pending step_branch(Mips *mips, const MipsInstruction *in, MipsFields f) {
    MipsCore *c = &mips->core;
    uint64_t slot = mips->next, target = c->cpu.gpr[in->rs_field];
    Branch branch = mips_branch(in, slot - 4);
    if (in->row->detail & MIPS_ABSOLUTE)
        target = slot >> 32 << 32 | branch.target;
    else if (!(in->row->detail & MIPS_INDIRECT))
        target = slot + WORD(branch.target - slot);
    bool taken = is_taken(c, in, f), kept = is_kept(mips);
    if (mips_link(in))
        c->cpu.gpr[mips_link(in)] = WIDE(slot + 4);
    if (kept)
        count_branch(mips, &branch, taken, target);
    if (!taken)
        return (Pending){.destination = slot + 4, .annuls = branch.annuls};
    return (Pending){.destination = target,
                     .stops = branch.stops,
                     .idles = kept && !branch.through && cpu_is_idle_loop(&mips->base, c->cpu.pc)};
}

/* Those of a branch and of its slot run before both. Yields whether they took the step's place. */
static bool run_hooks(Mips *mips) {
    Cpu *cpu = &mips->base;
    uint32_t pc = *cpu->pc, word, slot = 0;
    if (!is_kept(mips) || !cpu_preview(cpu, pc, &word))
        return false;
    MipsInstruction in = mips_decode(word);
    bool has_slot =
        in.kind == MIPS_BRANCH && cpu_preview(cpu, pc + 4, &slot) &&
        (!(in.row->detail & MIPS_LIKELY) || is_taken(&mips->core, &in, mips_fields(&in)));
    if (!cpu_is_hooked(cpu, pc) && !(has_slot && cpu_is_hooked(cpu, pc + 4)))
        return false;
    mips_spoil_round(mips);
    bool floating = (in.row->detail | mips_decode(slot).row->detail) & MIPS_FLOATING;
    /* A kernel that switches the FPU lazily is made to give it to this thread. */
    if (!(mips->core.cpu.cop0[MIPS_STATUS] & MIPS_STATUS_CU1) &&
        (floating || mips_is_interruptible(cpu))) {
        mips_raise(mips, MIPS_UNUSABLE, 1);
        return true;
    }
    uint32_t to = cpu->hooks->run(cpu->hooks->context, pc, 1 + has_slot);
    if (to == CPU_GO_ON)
        return false;
    mips->next = WIDE(WORD(to & ~CPU_EXIT_REASON));
    if (to & CPU_EXIT_REASON)
        cpu->next_pc = to & CPU_EXIT_REASON;
    return true;
}

CpuExit mips_step_once(Mips *mips, int64_t left, uint32_t pc) {
    MipsCore *c = &mips->core;
    MipsCpu *cpu = &mips->core.cpu;
    cpu->pc = pc;
    CORE->left = left;
    mips->base.next_pc = 0; /* It holds only the reason until the end. */
    mips->at = mips_pc(cpu);
    mips->next = mips->at + 4;
    mips->in_slot = mips->diverted = mips->polled = false;
    Pending pending = {0};
    bool replaced = UNLIKELY(mips->base.hooks) && run_hooks(mips);
    CORE->left -= replaced;
    for (unsigned chain = 0; !replaced; chain++) {
        const MipsDecoded *decoded = fetch(mips);
        MipsInstruction in = decoded ? decoded->in : (MipsInstruction){0};
        bool runs = decoded && is_allowed(mips, &in), branches = runs && in.kind == MIPS_BRANCH;
        if (runs && mips->round)
            mips_watch_round(mips, decoded);
        if (branches)
            pending = step_branch(mips, &in, decoded->fields);
        else if (runs)
            step_plain(mips, &in, decoded->fields);
        CORE->left--;
        if (!branches)
            break;
        mips->at = mips->next;
        mips->next = pending.destination;
        mips->in_slot = true;
        if (pending.annuls || chain == LONGEST_CHAIN) {
            CORE->left--;
            break;
        }
    }
    CORE->idle = pending.idles && !mips->diverted;
    if (CORE->idle || (pending.stops && CORE->left <= 0) || CORE->left < -CPU_OVERDUE)
        mips->base.next_pc = CPU_EXIT_STOP;
    mips_set_pc(cpu, mips->next);
    if (cpu->pc_rest)
        cpu_unwind(&mips->base);
    return (CpuExit){CORE->left, cpu->pc | mips->base.next_pc};
}

/* Only this can repeat a store, so it goes on to the one that is to be. */
CpuExit mips_step(void *c, int64_t left, uint32_t pc) {
    Mips *mips = mips_of(cpu_of(c));
    mips->repeat = 0;
    CpuExit exit = mips_step_once(mips, left, pc);
    if (mips->polled && !(exit.pc & CPU_EXIT_STOP) && mips->is_quick && !mips->core.cpu.pc_rest)
        return mips_note_poll(mips, pc, exit);
    for (unsigned i = 0; mips->repeat && i < LONGEST_REPEAT_WAIT; i++) {
        uint32_t reason = exit.pc & CPU_EXIT_REASON;
        exit = mips_step_once(mips, exit.left, exit.pc - reason);
        exit.pc |= reason;
    }
    return exit;
}

/* Code that cannot be kept runs here. */
bool mips_prepare_fetch(Cpu *cpu) {
    Mips *mips = mips_of(cpu);
    while (!is_kept(mips)) {
        CpuExit exit = mips_step(&mips->core, cpu->core.left, *cpu->pc);
        if (exit.pc & CPU_EXIT_STOP)
            return false;
    }
    uint32_t pc = *cpu->pc;
    if (!cpu_page_is_checked(cpu, pc, 0))
        cpu_check_page(cpu, pc, mips_locate(cpu, pc, true), pc - MIPS_KSEG0 >= cpu->ram_size, 0);
    return true;
}
