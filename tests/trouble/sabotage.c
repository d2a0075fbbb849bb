/* Runs a command, and interferes with the system calls by which it, or any child, uses some files.
 *
 *     sabotage read|write PATH FIRST[-[LAST]] ACTION COMMAND...
 *
 * A step is a call that reads, or one that changes, anything whose real path starts with PATH's.
 * They count from 1. At the steps named, the call fails if ACTION is ENOSPC, EROFS or EIO. Any
 * other ACTION is a shell's command, which runs first, with COMMAND's process in VICTIM.
 *
 * The status is COMMAND's as a shell gives it, or NOT_REACHED if it succeeded before FIRST. The
 * kernel reports the calls (seccomp_unotify(2)), so those inside the C library are seen too. */
#include "base/alloc.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOT_REACHED = 100, BROKEN = 101, NONE = -1 };

typedef enum Effect { READS, WRITES, OPENS, MAKES, REMOVES, ASKS } Effect;

/* Which arguments are a descriptor, and a path from it. The flags of OPENS and ASKS come next. */
typedef struct Call {
    int number;
    Effect effect;
    int descriptor, path;
} Call;

static const Call calls[] = {
    {SYS_read, READS, 0, NONE},       {SYS_pread64, READS, 0, NONE},
    {SYS_mmap, READS, 4, NONE},       {SYS_write, WRITES, 0, NONE},
    {SYS_writev, WRITES, 0, NONE},    {SYS_pwrite64, WRITES, 0, NONE},
    {SYS_ftruncate, WRITES, 0, NONE}, {SYS_fsync, WRITES, 0, NONE},
    {SYS_fdatasync, WRITES, 0, NONE}, {SYS_renameat2, WRITES, 2, 3},
    {SYS_renameat, WRITES, 2, 3},     {SYS_openat, OPENS, 0, 1},
    {SYS_mkdirat, MAKES, 0, 1},       {SYS_unlinkat, REMOVES, 0, 1},
    {SYS_faccessat, ASKS, 0, 1},
#ifdef __x86_64__
    {SYS_rename, WRITES, NONE, 1},    {SYS_mkdir, MAKES, NONE, 0},
    {SYS_unlink, REMOVES, NONE, 0},   {SYS_rmdir, REMOVES, NONE, 0},
    {SYS_access, ASKS, NONE, 0},
#endif
};

static struct {
    bool reads;
    char *path;
    const char *action;
    unsigned long first, last, steps;
    int failure, listener;
    pid_t victim;
    sem_t has_started;
} plan;

/* On a thread of its own, as the filter stays with the thread and what it starts. It never
 * ends, for that may take calls that wait to be served. */
static void *start(void *command) {
    struct sock_filter program[2 * COUNT_OF(calls) + 2], *next = program;
    *next++ = (struct sock_filter)BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0);
    for (const Call *call = calls; call < calls + COUNT_OF(calls); call++) {
        if ((call->effect == READS) != plan.reads)
            continue;
        *next++ = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call->number, 0, 1);
        *next++ = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF);
    }
    *next++ = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    plan.listener =
        (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER,
                     &(struct sock_fprog){next - program, program});
    if (plan.listener < 0)
        err(BROKEN, "the kernel reports no calls");
    char **words = command;
    plan.victim = fork();
    if (!plan.victim) {
        execvp(words[0], words);
        _exit(BROKEN);
    }
    sem_post(&plan.has_started);
    for (;;)
        pause();
}

/* The caller frees it. */
static char *target_of(const Call *call, const struct seccomp_notif *request) {
    char base[PATH_MAX] = "", name[PATH_MAX] = "";
    int descriptor =
        call->descriptor == NONE ? AT_FDCWD : (int)request->data.args[call->descriptor];
    char *link = descriptor == AT_FDCWD ? alloc_printf("/proc/%u/cwd", request->pid)
                                        : alloc_printf("/proc/%u/fd/%d", request->pid, descriptor);
    (void)!readlink(link, base, sizeof base - 1);
    free(link);
    if (call->path == NONE)
        return alloc_printf("%s", base);
    link = alloc_printf("/proc/%u/mem", request->pid);
    int memory = open(link, O_RDONLY | O_CLOEXEC);
    free(link);
    if (memory >= 0) {
        (void)!pread(memory, name, sizeof name - 1, (off_t)request->data.args[call->path]);
        close(memory);
    }
    return *name == '/' ? alloc_printf("%s", name) : alloc_printf("%s/%s", base, name);
}

/* A full disk lets files be deleted, and only a read-only one says so when it is asked. */
static bool is_step(const Call *call, const struct seccomp_notif *request) {
    char *target = target_of(call, request);
    bool is_aimed_at = strncmp(target, plan.path, strlen(plan.path)) == 0 &&
                       (plan.reads || !strstr(target, "/../"));
    bool exists = access(target, F_OK) == 0;
    free(target);
    uint64_t flags = request->data.args[call->path + 1];
    switch (call->effect) {
    case OPENS: return is_aimed_at && flags & O_CREAT;
    case MAKES: return is_aimed_at && !exists;
    case REMOVES: return is_aimed_at && plan.failure != ENOSPC;
    case ASKS: return is_aimed_at && plan.failure == EROFS && flags & W_OK;
    default: return is_aimed_at;
    }
}

static void serve(void) {
    struct seccomp_notif request = {0};
    if (ioctl(plan.listener, SECCOMP_IOCTL_NOTIF_RECV, &request) != 0)
        return;
    const Call *call = calls;
    while (call->number != request.data.nr)
        call++;
    bool counts = is_step(call, &request);
    plan.steps += counts;
    bool acts = counts && plan.steps >= plan.first && plan.steps <= plan.last;
    if (acts && !plan.failure)
        (void)!system(plan.action);
    struct seccomp_notif_resp response = {request.id, .error = acts ? -plan.failure : 0};
    response.flags = response.error ? 0 : SECCOMP_USER_NOTIF_FLAG_CONTINUE;
    ioctl(plan.listener, SECCOMP_IOCTL_NOTIF_SEND, &response);
}

static void read_plan(char **words) {
    char *rest, *folder = realpath(".", NULL);
    plan.reads = strcmp(words[1], "read") == 0;
    plan.path = *words[2] == '/' ? words[2] : alloc_printf("%s/%s", folder, words[2]);
    free(folder);
    plan.first = strtoul(words[3], &rest, 10);
    plan.last = !*rest ? plan.first : rest[1] ? strtoul(rest + 1, NULL, 10) : ULONG_MAX;
    plan.action = words[4];
    const int failures[] = {ENOSPC, EROFS, EIO};
    for (size_t i = 0; i < COUNT_OF(failures); i++)
        if (strcmp(plan.action, strerrorname_np(failures[i])) == 0)
            plan.failure = failures[i];
}

int main(int count, char **words) {
    if (count < 6)
        errx(BROKEN, "usage: sabotage read|write PATH FIRST[-[LAST]] ACTION COMMAND...");
    read_plan(words);
    sem_init(&plan.has_started, 0, 0);
    pthread_t starter;
    if (pthread_create(&starter, NULL, start, words + 5) || sem_wait(&plan.has_started) ||
        plan.victim < 0)
        errx(BROKEN, "cannot start %s", words[5]);
    char victim[16];
    snprintf(victim, sizeof victim, "%d", plan.victim);
    setenv("VICTIM", victim, true);
    struct pollfd events[] = {{plan.listener, .events = POLLIN},
                              {(int)syscall(SYS_pidfd_open, plan.victim, 0), .events = POLLIN}};
    while (poll(events, COUNT_OF(events), -1) > 0 && !events[1].revents)
        if (events[0].revents & POLLIN)
            serve();
    int status;
    waitpid(plan.victim, &status, 0);
    if (!status && plan.steps < plan.first)
        return NOT_REACHED;
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}
