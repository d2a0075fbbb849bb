/* Finds a program that waits for an interrupt in a loop with no call in it.
 *
 * A timer samples the thread. When the same registers and stack have come several times with no
 * call between, the loop can end only through memory, and so time skips to the next event. When
 * that is noticed makes no difference to the run. A loop that counts its rounds cannot be told
 * from work, so after some seconds the console's time follows the host's. */
#include "base/log.h"
#include "base/seconds.h"
#include "source/source.h"

#include <signal.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

enum {
    SAMPLE_SIGNAL = SIGURG, /* Debuggers pass it on without stopping. */
    /* The period is short once a spin is suspected, and middling for a while after one. */
    LONG_NANOSECONDS = 2000000,
    MIDDLING_NANOSECONDS = 200000,
    SHORT_NANOSECONDS = 50000,
    SHORT_SAMPLES = 16,
    MIDDLING_SAMPLES = 2000,
    SIGHTINGS = 4, /* Two might be one instant, in a thread that was not running. */
    STATES = 32,
    STACK_REACH = 128, /* On each side of the pointer. */
    LOOP_REACH = 256,
};

static const double patience_seconds = 2;

typedef struct Quiet {
    unsigned calls, samples;
    double since; /* In the thread's own time. */
    struct {
        uint64_t hash;
        unsigned sightings;
    } states[STATES];
} Quiet;

static timer_t timer;
static volatile bool has_timer, is_set;
static unsigned short_samples, middling_samples; /* Still to come. */
static long period;
static Quiet quiet;
static uintptr_t counting_loop;

static void set_timer(void) {
    is_set = true;
    period = short_samples      ? SHORT_NANOSECONDS
             : middling_samples ? MIDDLING_NANOSECONDS
                                : LONG_NANOSECONDS;
    short_samples -= short_samples > 0;
    middling_samples -= middling_samples > 0;
    timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = period}, NULL);
}

static uint64_t hash_state(const ucontext_t *context) {
    const mcontext_t *all = &context->uc_mcontext;
#ifdef __x86_64__
    uint64_t hash = XXH3_64bits(all->gregs, (REG_EFL + 1) * sizeof *all->gregs);
    hash = XXH3_64bits_withSeed(all->fpregs->_xmm, sizeof all->fpregs->_xmm, hash);
    uintptr_t stack = all->gregs[REG_RSP];
#else
    enum { VECTORS_SIZE = 0x210 }; /* The first of the records that follow. */
    uint64_t hash = XXH3_64bits_withSeed(all->regs, sizeof all->regs, all->pc ^ all->sp << 32);
    hash = XXH3_64bits_withSeed(all->__reserved, VECTORS_SIZE, hash);
    uintptr_t stack = all->sp;
#endif
    return XXH3_64bits_withSeed((const char *)stack - STACK_REACH, 2 * STACK_REACH, hash);
}

static unsigned count_sighting(uint64_t hash) {
    size_t slot = hash % STATES;
    if (quiet.states[slot].hash != hash)
        quiet.states[slot].sightings = 0;
    quiet.states[slot].hash = hash;
    return ++quiet.states[slot].sightings;
}

static bool is_out_of_patience(uintptr_t pc) {
    if (quiet.samples++ == 0)
        quiet.since = seconds_worked();
    if (pc - counting_loop + LOOP_REACH < 2 * LOOP_REACH)
        return true;
    if (seconds_worked() - quiet.since < patience_seconds)
        return false;
    log_once(LOG_NOTICE,
             "the game has been busy near %08x for seconds with no call to the SDK, so time goes "
             "on by the host's clock there, and this run may not repeat",
             (unsigned)pc);
    counting_loop = pc;
    return true;
}

/* Outside the program's own code the thread may hold a lock, so it is left alone. */
static void sample(int number, siginfo_t *info, void *context) {
    (void)number, (void)info;
    is_set = false;
    if (!source_activity.in_game)
        return;
    int saved_errno = errno;
    bool is_quiet = quiet.calls == source_activity.calls;
    bool is_ours = is_quiet && source_is_code(source_pc(context));
    if (!is_quiet)
        quiet = (Quiet){.calls = source_activity.calls};
    unsigned sightings = is_ours ? count_sighting(hash_state(context)) : 0;
    if (sightings > 1)
        short_samples = SHORT_SAMPLES;
    if (sightings >= SIGHTINGS)
        middling_samples = MIDDLING_SAMPLES;
    bool gives_up = is_ours && sightings < SIGHTINGS && is_out_of_patience(source_pc(context));
    set_timer();
    if (sightings >= SIGHTINGS)
        source_program->spinning();
    else if (gives_up)
        source_pass_seconds(2e-9 * period); /* The next sample will have seen a call. */
    errno = saved_errno;
}

/* The handler runs on the interrupted stack, and so may switch threads as any interrupt does. */
void source_catch_spins(void) {
    struct sigaction action = {.sa_sigaction = sample,
                               .sa_flags = SA_SIGINFO | SA_NODEFER | SA_RESTART};
    sigaction(SAMPLE_SIGNAL, &action, NULL);
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SAMPLE_SIGNAL};
    event._sigev_un._tid = gettid();
    has_timer = timer_create(CLOCK_MONOTONIC, &event, &timer) == 0;
    if (!has_timer)
        log_once(LOG_NOTICE, "there is no timer (%s), so a game that spins on a flag will hang",
                 strerror(errno));
}

void source_look_for_spins(void) {
    if (!is_set && has_timer)
        set_timer();
}
