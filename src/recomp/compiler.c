#include "recomp/compiler.h"

#include "base/cores.h"
#include "base/file.h"
#include "base/log.h"
#include "base/scratch.h"
#include "base/seconds.h"
#include "recomp/cache.h"
#include "recomp/learned.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xxhash.h>

static const char common_flags[] =
    "-std=gnu17 -w -fPIC -ffp-contract=off -fno-math-errno -fno-strict-aliasing "
    "-fno-stack-protector -fno-asynchronous-unwind-tables -foptimize-sibling-calls "
    "-fno-tree-vectorize -fno-tree-slp-vectorize -fno-unroll-loops";

enum {
    MOST_THREADS = 16,
    LONGEST_LOG = 1 << 24,
    ATTEMPTS = 3, /* The cache may be deleted, or the compiler killed, at any moment. */
};

/* Guest code has been through a compiler already. LLVM's loop passes only add to the values that
 * need registers, while selects spare the host the guest's unpredictable branches. */
static const char tuning[] =
    "-mllvm -disable-lsr -mllvm -replexitval=never -mllvm -disable-lftr "
    "-mllvm -indvars-widen-indvars=false -mllvm -indvars-predicate-loops=false "
    "-mllvm -enable-pre=false -mllvm -enable-load-pre=false -mllvm -disable-licm-promotion "
    "-mllvm -rotation-max-header-size=0 -mllvm -unroll-peel-max-count=0 "
    "-mllvm -two-entry-phi-node-folding-threshold=12 -mllvm -phi-node-folding-threshold=6 "
    "-mllvm -x86-cmov-converter=false";

/* The shell splits CC into words as make would. Compiling and linking are apart, as ccache and
 * distcc need. A compiler that refuses the tuning does without. The level comes first, or it would
 * turn clang's vectorisers on again. Standard input ends only if ferry is killed, and then so is
 * the compiler. */
static const char script[] =
    "exec 2>/dev/null 3<&0\n"
    "{ read -r _ <&3; kill -KILL 0; } &\n"
    "trap 'status=$?; kill -KILL $!; wait $!; exit $status' EXIT\n"
    "folder=$1 cc=$2 flags=$3 target=$4 level=$5 tuning=$6\n"
    "run() { eval \"$cc $target\" '\"$@\"' </dev/null >\"$folder/log\" 2>&1; }\n"
    "compile() { run $level $flags $1 -c \"$folder/unit.c\" -o \"$folder/unit.o\"; }\n"
    "{ compile \"$tuning\" || compile; } &&\n"
    "run -shared -nostdlib \"$folder/unit.o\" -o \"$folder/unit\"";

typedef struct Worker {
    Compiler *compiler;
    pthread_t thread;
    pid_t child;
} Worker;

struct Compiler {
    char *folder, *learned, *keep_c, *flags;
    bool idle;
    Worker workers[MOST_THREADS];
    unsigned threads, started, pending;

    pthread_mutex_t lock; /* For all below, and the workers' children. */
    pthread_cond_t changed;
    ARRAY(CompilerJob) waiting, done;
    bool ending;
};

static char carried[4 * PATH_MAX + 32]; /* As a word for the shell. */

/* A portable folder has a compiler beside ferry. */
static void find_carried(void) {
    char *own = realpath("/proc/self/exe", NULL);
    char *path = alloc_printf("%s/compiler/cc", dirname(own));
    if (own && !access(path, F_OK)) {
        char *end = stpcpy(carried, "'");
        for (const char *at = path; *at; at++)
            end = *at == '\'' ? stpcpy(end, "'\\''") : mempcpy(end, at, 1);
        stpcpy(end, "'");
    }
    free(path);
    free(own);
}

const char *compiler_command(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_carried);
    const char *command = getenv("CC");
    return command && *command ? command : *carried ? carried : FERRY_COMPILER;
}

const char *compiler_flags(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vl")) /* For its sixteen more registers. */
        return "-fcf-protection=none -march=x86-64-v4 -mprefer-vector-width=128";
    return "-fcf-protection=none -march=x86-64-v3";
#else
    return "";
#endif
}

/* In a process group of its own, so that all of it can be ended and the terminal's signals pass it
 * by. Yields an error number. */
static int spawn(Worker *worker, const char *folder, bool optimises, int input) {
    const char *arguments[] = {"sh",
                               "-c",
                               script,
                               "sh",
                               folder,
                               compiler_command(),
                               common_flags,
                               worker->compiler->flags,
                               optimises ? "-O2" : "-O1",
                               tuning,
                               NULL};
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    pid_t child;
    int failure =
        posix_spawn(&child, "/bin/sh", &actions, &attributes, (char **)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    pthread_mutex_lock(&worker->compiler->lock);
    worker->child = failure ? 0 : child;
    if (worker->child && worker->compiler->ending)
        kill(-child, SIGKILL);
    pthread_mutex_unlock(&worker->compiler->lock);
    return failure;
}

static bool report_failure(const char *folder, Error *error) {
    char *path = alloc_printf("%s/log", folder);
    Bytes log = {0};
    const char *text = file_read(path, LONGEST_LOG, &log, error) ? (const char *)log.data : "";
    error_format(error, ERROR_SYSTEM, "the C compiler (%s) failed%s%.*s", compiler_command(),
                 *text ? ": " : "", (int)MIN(strcspn(text, "\n"), 200), text);
    file_free(&log);
    free(path);
    return false;
}

static bool run_with(Worker *worker, const char *folder, CompilerJob *job, int input) {
    int failure = spawn(worker, folder, job->optimises, input), status = -1;
    if (failure)
        return error_set(&job->error, ERROR_SYSTEM, "cannot start the C compiler: %s",
                         strerror(failure));
    pid_t child = worker->child;
    siginfo_t ignored; /* The child's id stays taken until nobody can signal it. */
    while (waitid(P_PID, child, &ignored, WEXITED | WNOWAIT) && errno == EINTR) {
    }
    pthread_mutex_lock(&worker->compiler->lock);
    worker->child = 0;
    pthread_mutex_unlock(&worker->compiler->lock);
    struct rusage usage = {0};
    wait4(child, &status, 0, &usage);
    job->seconds = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                   1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
    return !status || report_failure(folder, &job->error);
}

static bool run(Worker *worker, const char *folder, CompilerJob *job) {
    int lifeline[2];
    if (pipe2(lifeline, O_CLOEXEC) != 0)
        return error_from_errno(&job->error, "cannot start the C compiler");
    bool done = run_with(worker, folder, job, lifeline[0]);
    close(lifeline[0]);
    close(lifeline[1]);
    return done;
}

/* The folder is named for the text, so that ccache sees the same command each time. */
static char *take_folder(const char *cache, uint64_t hash, Error *error) {
    if (!file_make_folder(cache, error))
        return NULL;
    char *prefix = alloc_printf("build-%016" PRIx64 "-", hash);
    char *folder = scratch_named_folder(cache, prefix);
    if (!folder)
        error_from_errno(error, cache);
    free(prefix);
    return folder;
}

static void keep_text(const Compiler *compiler, const CompilerJob *job, uint64_t hash) {
    Error error;
    char *path = alloc_printf("%s/%s-%016" PRIx64 ".c", compiler->keep_c,
                              job->optimises ? "fast" : "general", hash);
    if (!file_make_folder(compiler->keep_c, &error) ||
        !file_write(path, (Bytes){(uint8_t *)job->text, job->size}, &error))
        log_once(LOG_NOTICE, "the emitted C cannot be kept: %s", error.message);
    free(path);
}

static void build(Worker *worker, CompilerJob *job) {
    const Compiler *compiler = worker->compiler;
    uint64_t hash = XXH3_64bits(job->text, job->size);
    if (compiler->keep_c)
        keep_text(compiler, job, hash);
    if (compiler->learned)
        learned_add(compiler->learned, (Bytes){(uint8_t *)job->text, job->size}, job->optimises);
    char *folder = compiler->folder ? take_folder(compiler->folder, hash, &job->error) : NULL;
    if (!folder)
        return;
    char *source = alloc_printf("%s/unit.c", folder), *built = alloc_printf("%s/unit", folder);
    if (file_write(source, (Bytes){(uint8_t *)job->text, job->size}, &job->error) &&
        run(worker, folder, job))
        job->unit = cache_add_unit(compiler->folder, built, job->name, &job->error);
    free(built);
    free(source);
    scratch_end(folder);
}

static void *work(void *argument) {
    Worker *worker = argument;
    Compiler *compiler = worker->compiler;
    if (compiler->idle) {
        setpriority(PRIO_PROCESS, gettid(), PRIO_MAX);
        pthread_setschedparam(pthread_self(), SCHED_IDLE, &(struct sched_param){0});
    }
    pthread_mutex_lock(&compiler->lock);
    while (!compiler->ending) {
        if (!compiler->waiting.count) {
            pthread_cond_wait(&compiler->changed, &compiler->lock);
            continue;
        }
        CompilerJob job = compiler->waiting.items[0];
        memmove(compiler->waiting.items, compiler->waiting.items + 1,
                --compiler->waiting.count * sizeof job);
        for (unsigned left = compiler->folder ? ATTEMPTS : 1;
             left && !job.unit && !compiler->ending; left--) {
            pthread_mutex_unlock(&compiler->lock);
            build(worker, &job);
            pthread_mutex_lock(&compiler->lock);
        }
        array_push(&compiler->done, job);
        pthread_cond_broadcast(&compiler->changed);
    }
    pthread_mutex_unlock(&compiler->lock);
    return NULL;
}

static char *copy(const char *text) {
    return text ? alloc_printf("%s", text) : NULL;
}

Compiler *compiler_create(CompilerOptions options) {
    Compiler *compiler = alloc_zeroed(1, sizeof *compiler);
    unsigned cores = cores_available();
    compiler->folder = copy(options.folder);
    compiler->learned = copy(options.learned);
    compiler->keep_c = copy(options.keep_c);
    compiler->flags = copy(options.flags ? options.flags : compiler_flags());
    compiler->idle = options.idle;
    compiler->threads = MIN(cores, MOST_THREADS);
    pthread_mutex_init(&compiler->lock, NULL);
    pthread_cond_init(&compiler->changed, NULL);
    return compiler;
}

void compiler_destroy(Compiler *compiler) {
    pthread_mutex_lock(&compiler->lock);
    compiler->ending = true;
    for (unsigned i = 0; i < compiler->started; i++)
        if (compiler->workers[i].child)
            kill(-compiler->workers[i].child, SIGKILL);
    pthread_cond_broadcast(&compiler->changed);
    pthread_mutex_unlock(&compiler->lock);
    for (unsigned i = 0; i < compiler->started; i++)
        pthread_join(compiler->workers[i].thread, NULL);
    array_each(job, &compiler->waiting) free(job->text);
    array_each(job, &compiler->done) {
        free(job->text);
        free(job->unit);
    }
    pthread_cond_destroy(&compiler->changed);
    pthread_mutex_destroy(&compiler->lock);
    free(compiler->waiting.items);
    free(compiler->done.items);
    free(compiler->keep_c);
    free(compiler->learned);
    free(compiler->flags);
    free(compiler->folder);
    free(compiler);
}

unsigned compiler_threads(const Compiler *compiler) {
    return compiler->threads;
}

unsigned compiler_pending(const Compiler *compiler) {
    return compiler->pending;
}

void compiler_submit(Compiler *compiler, CompilerJob job) {
    pthread_mutex_lock(&compiler->lock);
    if (compiler->pending++ >= compiler->started && compiler->started < compiler->threads) {
        Worker *worker = &compiler->workers[compiler->started];
        worker->compiler = compiler;
        compiler->started += !pthread_create(&worker->thread, NULL, work, worker);
    }
    if (compiler->started) {
        array_push(&compiler->waiting, job);
    } else {
        error_format(&job.error, ERROR_SYSTEM, "cannot start a thread for the C compiler");
        array_push(&compiler->done, job);
    }
    pthread_cond_broadcast(&compiler->changed);
    pthread_mutex_unlock(&compiler->lock);
}

bool compiler_collect(Compiler *compiler, bool wait, CompilerJob *job) {
    /* A thread at idle priority may hold the lock for long. */
    if (!compiler->pending || (wait ? pthread_mutex_lock : pthread_mutex_trylock)(&compiler->lock))
        return false;
    struct timespec until = seconds_to_timespec(seconds_now() + 0.05);
    if (wait && !compiler->done.count)
        pthread_cond_clockwait(&compiler->changed, &compiler->lock, CLOCK_MONOTONIC, &until);
    bool found = compiler->done.count;
    if (found) {
        *job = compiler->done.items[--compiler->done.count];
        compiler->pending--;
    }
    pthread_mutex_unlock(&compiler->lock);
    if (!found || !job->unit || !access(job->unit, F_OK) || ++job->losses == ATTEMPTS)
        return found;
    free(job->unit);
    job->unit = NULL;
    compiler_submit(compiler, *job);
    return false;
}

static pthread_mutex_t slowness_lock = PTHREAD_MUTEX_INITIALIZER;
static Error slowness;

void compiler_report_slowness(const Error *cause) {
    log_once(LOG_NOTICE, "the game will be slow, because it cannot be made native: %s",
             cause->message);
    pthread_mutex_lock(&slowness_lock);
    error_format(&slowness, ERROR_SYSTEM, "the game cannot be compiled, and would be slow: %s",
                 cause->message);
    pthread_mutex_unlock(&slowness_lock);
}

bool compiler_check_slowness(Error *error) {
    pthread_mutex_lock(&slowness_lock);
    bool is_well = !slowness.kind;
    if (!is_well)
        *error = slowness;
    slowness = (Error){0};
    pthread_mutex_unlock(&slowness_lock);
    return is_well;
}
