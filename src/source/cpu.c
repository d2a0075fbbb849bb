/* The machine's CPU, when the program is the host's own code. Each of its threads is a fiber, which
 * gives way to have a device work on the machine's large stack, and whenever an event is due.
 *
 * Its arithmetic takes no time. Only its calls do, by fixed rules, so a run can be repeated. */
#include "base/memory_stream.h"
#include "console/gamecube/clock.h"
#include "cpu/ppc/state.h"
#include "formats/executable.h"
#include "machine/hooks.h"
#include "machine/native.h"
#include "source/source.h"

#include <stdio.h>

/* In ticks. A program that only asks and asks is waiting, so each question costs more than the
 * last, and a wait for a retrace takes thousands of calls and not millions. */
enum { CALL_TICKS = 24, POLLS_PER_TICK = 16, LONGEST_POLL = 2000 };

enum { DEEPEST_STACK = 24 };

typedef enum Wish { WISH_NONE, WISH_READ, WISH_WRITE, WISH_BURST, WISH_UNCACHE, WISH_TIMER } Wish;

typedef struct Request {
    Wish wish;
    uint32_t address, size, value;
    const uint8_t *bytes;
} Request;

SourceActivity source_activity;
const SourceProgram *source_program;

static Cpu *cpu;
static Machine *machine;
static const Executable *original;
static Request *request; /* On the stack of the thread that has given way. */
static uint32_t pc, polls;
static uint64_t decrementer_due = UINT64_MAX;
static bool enabled, decrementer_waits;

static struct {
    char what[256];
    void *callers[DEEPEST_STACK];
    size_t count;
} failure;

static bool interrupt_is_ready(const Cpu *own) {
    return enabled && (own->core.external || decrementer_waits);
}

/* The machine's side */

static void uncache(uint32_t address, uint32_t size) {
    for (uint32_t end = address + size, next; address < end; address = next) {
        next = MIN(end, (address | (CPU_PAGE - 1)) + 1);
        if (cpu_is_guarded(cpu, address))
            cpu->bus.reading(cpu->bus.context, address, next - address);
    }
}

static void serve(Request *asked) {
    const CpuBus *bus = &cpu->bus;
    switch (asked->wish) {
    case WISH_NONE: break;
    case WISH_READ: asked->value = bus->read(bus->context, asked->address, asked->size); break;
    case WISH_WRITE: bus->write(bus->context, asked->address, asked->size, asked->value); break;
    case WISH_BURST: bus->burst(bus->context, (Bytes){asked->bytes, asked->size}); break;
    case WISH_UNCACHE: uncache(asked->address, asked->size); break;
    case WISH_TIMER: bus->timer_set(bus->context); break;
    }
}

static void report_failure(void) {
    Error error;
    char *text = NULL;
    size_t size, named = 0;
    FILE *out = memory_stream_open(&text, &size);
    for (size_t i = 0; i < failure.count; i++) {
        uintptr_t address = (uintptr_t)failure.callers[i];
        const char *name = source_is_code(address) ? machine_name(machine, address) : NULL;
        if (source_is_code(address))
            fprintf(out, "%s%08x", named++ ? ", " : "; call stack: ", (unsigned)address);
        if (name)
            fprintf(out, " (%.60s)", name);
    }
    fclose(out);
    error_format(&error, ERROR_GUEST, "the game %s%s", failure.what, text);
    free(text);
    machine_fail(machine, &error);
}

static CpuExit run(void *core, int64_t left, uint32_t at) {
    (void)core, (void)left, (void)at;
    while (!*failure.what) {
        /* A signal needs the stack, so no copy may stay pending there. */
        WatchSpan stack = source_current_stack();
        watch_touch(stack.start, stack.end - stack.start);
        Fiber *fiber = source_current_fiber();
        source_activity.in_game = true;
        source_look_for_spins();
        fiber_enter(fiber);
        source_activity.in_game = false;
        if (*failure.what)
            break;
        serve(request);
        if (cpu->core.left <= 0 || cpu->core.idle)
            return (CpuExit){cpu->core.left, CPU_EXIT_STOP};
    }
    report_failure();
    return (CpuExit){cpu->core.left, CPU_EXIT_STOP};
}

static void create(Cpu *created, void *tables) {
    (void)tables;
    cpu = created;
    cpu->ram = (uint8_t *)(uintptr_t)SOURCE_CACHED;
    cpu->pc = &pc;
    cpu_site(cpu, pc)->best = cpu_site(cpu, pc)->general = run;
}

static void enter(Cpu *own) {
    static bool is_prepared;
    (void)own;
    if (is_prepared)
        return;
    is_prepared = true;
    source_catch_crashes();
    source_catch_spins();
}

static bool prepare_fetch(Cpu *own) {
    (void)own;
    return true;
}

static void leave_to_program(Cpu *own) {
    (void)own;
}

static uint64_t timer_due(Cpu *own) {
    (void)own;
    return decrementer_due;
}

static void timer_expired(Cpu *own) {
    (void)own;
    decrementer_due = UINT64_MAX;
    decrementer_waits = true;
}

const CpuModel source_cpu = {
    .create = create,
    .enter = enter,
    .prepare_fetch = prepare_fetch,
    .take_interrupt = leave_to_program,
    .interrupt_is_ready = interrupt_is_ready,
    .timer_due = timer_due,
    .timer_expired = timer_expired,
    .ram_added = leave_to_program,
};

void source_attach(Machine *attached, const Executable *program) {
    machine = attached;
    original = program;
}

/* The program's side */

static uint32_t ask(Request asked) {
    request = &asked;
    source_activity.calls++;
    fiber_leave(source_current_fiber());
    request = NULL;
    return asked.value;
}

static void take_interrupts(void) {
    while (interrupt_is_ready(cpu)) {
        bool is_decrementer = !cpu->core.external;
        decrementer_waits &= !is_decrementer;
        polls = 0;
        enabled = false;
        source_program->interrupt(is_decrementer);
        enabled = true;
    }
}

static void pass(int64_t ticks) {
    source_activity.calls++;
    cpu->core.left -= ticks;
    if (cpu->core.left <= 0)
        ask((Request){0});
    take_interrupts();
}

static void poll(void) {
    polls += polls < LONGEST_POLL * POLLS_PER_TICK;
    pass(CALL_TICKS + polls / POLLS_PER_TICK);
}

u32 ferry_source_read(u32 address, u32 size) {
    uint32_t value = ask((Request){WISH_READ, address, .size = size});
    poll();
    return value;
}

void ferry_source_write(u32 address, u32 size, u32 value) {
    polls = 0;
    ask((Request){WISH_WRITE, address, size, .value = value});
    pass(CALL_TICKS);
}

void ferry_source_burst(const u8 *bytes, u32 size) {
    polls = 0;
    cpu->core.left -= size / 2;
    ask((Request){WISH_BURST, .size = size, .bytes = bytes});
}

void ferry_source_uncache(u32 address, u32 size) {
    if (size && cpu_is_ram(cpu, address, size) &&
        memchr(cpu->guarded + address / CPU_PAGE, true,
               (address + size - 1) / CPU_PAGE - address / CPU_PAGE + 1))
        ask((Request){WISH_UNCACHE, address, .size = size});
}

void ferry_source_idle(void) {
    cpu->core.idle = true;
    polls = 0;
    ask((Request){0});
    take_interrupts();
}

void source_pass_seconds(double seconds) {
    pass((int64_t)(seconds *
                   (source_program->is_wii ? WII_TICKS_PER_SECOND : GAMECUBE_TICKS_PER_SECOND)));
}

u64 ferry_source_time(void) {
    poll();
    return cpu_now(cpu) / PPC_TICKS_PER_TIME_BASE;
}

/* The exception comes as the count passes from zero to below it. */
void ferry_source_set_decrementer(u32 counts) {
    decrementer_due =
        (cpu_now(cpu) / PPC_TICKS_PER_TIME_BASE + counts + 1) * PPC_TICKS_PER_TIME_BASE;
    ask((Request){.wish = WISH_TIMER});
}

bool ferry_source_enable_interrupts(bool wanted) {
    bool before = enabled;
    enabled = wanted;
    if (wanted)
        pass(CALL_TICKS);
    return before;
}

bool ferry_source_interrupts_enabled(void) {
    return enabled;
}

void ferry_source_switch_thread(const void *thread) {
    Fiber *from = source_current_fiber();
    Request nothing = {0};
    source_set_current_thread(thread);
    request = &nothing;
    fiber_leave(from);
    request = NULL;
}

bool ferry_source_read_original(u32 address, void *to, u32 size) {
    array_each(segment, &original->segments) {
        Reader reader = reader_at(segment->bytes, address - segment->address);
        Bytes bytes = reader_bytes(&reader, size);
        if (!reader.overrun && bytes.data)
            return memcpy(to, bytes.data, size);
    }
    return false;
}

void source_fail(const char *what, void *const *callers, size_t count) {
    if (!*failure.what) {
        snprintf(failure.what, sizeof failure.what, "%s", what);
        failure.count = MIN(count, COUNT_OF(failure.callers));
        for (size_t i = 0; i < failure.count; i++)
            failure.callers[i] = callers[i];
    }
    if (source_activity.in_game)
        fiber_leave(source_current_fiber());
}
