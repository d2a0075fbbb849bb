#include "parity/link.h"

#include "base/seconds.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST_ANSWER = 16 << 20, READ_SIZE = 1 << 16, GLANCE_MILLISECONDS = 100 };

static const double seconds_to_end = 5;

static int spawn(Link *link, const char *folder, char *const *arguments, const int ends[3]) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t defaults;
    sigemptyset(&defaults);
    sigaddset(&defaults, SIGPIPE);
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; i++)
        posix_spawn_file_actions_adddup2(&actions, ends[i], i);
    if (folder)
        posix_spawn_file_actions_addchdir_np(&actions, *folder ? folder : "/");
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    posix_spawnattr_setsigdefault(&attributes, &defaults);
    int failure = posix_spawn(&link->process, "/bin/sh", &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static void close_pipes(Link *link) {
    close(link->requests);
    close(link->answers);
    close(link->messages);
    free(link->received.items);
    link->received = (ByteBuffer){0};
    link->process = 0;
}

bool parity_link_start(Link *link, const char *folder, const char *command,
                       const char *const *words, Error *error) {
    int in[2] = {-1, -1}, out[2] = {-1, -1}, err[2] = {-1, -1};
    char *self = realpath("/proc/self/exe", NULL);
    char *script = alloc_printf("FERRY=$1; shift; PATH=${FERRY%%/*}:$PATH; %s", command);
    ARRAY(const char *) arguments = {0};
    const char *first[] = {"sh", "-c", script, "sh", self ? self : "/bin/ferry"};
    for (size_t i = 0; i < COUNT_OF(first); i++)
        array_push(&arguments, first[i]);
    for (; words && *words; words++)
        array_push(&arguments, *words);
    array_push(&arguments, NULL);
    signal(SIGPIPE, SIG_IGN);
    int failure =
        pipe2(in, O_CLOEXEC) || pipe2(out, O_CLOEXEC) || pipe2(err, O_CLOEXEC)
            ? errno
            : spawn(link, folder, (char *const *)arguments.items, (int[]){in[0], out[1], err[1]});
    close(in[0]);
    close(out[1]);
    close(err[1]);
    link->requests = in[1];
    link->answers = out[0];
    link->messages = err[0];
    link->said[0] = 0;
    free((void *)arguments.items);
    free(script);
    free(self);
    if (failure)
        close_pipes(link);
    else
        fcntl(link->requests, F_SETFL, O_NONBLOCK);
    return !failure ||
           error_set(error, ERROR_SYSTEM, "the engine cannot be started: %s", strerror(failure));
}

static void hear_messages(Link *link) {
    char text[READ_SIZE];
    size_t room = sizeof link->said - 1, kept = strlen(link->said);
    memcpy(text, link->said, kept);
    ssize_t size = read(link->messages, text + kept, sizeof text - kept);
    if (size <= 0) {
        close(link->messages);
        link->messages = -1;
        return;
    }
    size_t length = MIN(kept + size, room);
    memcpy(link->said, text + kept + size - length, length);
    link->said[length] = 0;
}

/* Gives it some seconds to close its standard error, as it does when it ends. */
static int finish(Link *link, double patience) {
    close(link->requests);
    link->requests = -1;
    double deadline = seconds_now() + patience;
    struct pollfd messages = {link->messages, .events = POLLIN};
    siginfo_t ended = {0};
    while (seconds_now() < deadline && !(link->interrupted && *link->interrupted)) {
        messages.fd = link->messages;
        if (poll(&messages, 1, link->messages < 0 ? 0 : GLANCE_MILLISECONDS) > 0) {
            hear_messages(link);
            continue;
        }
        if (waitid(P_PID, link->process, &ended, WEXITED | WNOHANG | WNOWAIT) || ended.si_pid)
            break;
        usleep(200);
    }
    int status = 0;
    kill(-link->process, SIGKILL);
    while (waitpid(link->process, &status, 0) < 0 && errno == EINTR) {
    }
    close_pipes(link);
    return status;
}

void parity_link_stop(Link *link) {
    if (link->process)
        finish(link, link->is_saving ? link->timeout : fmin(seconds_to_end, link->timeout));
}

/* Adds the last line of the engine's standard error that tells of an error, or else the last. */
static bool add_last_words(Link *link, Error *error) {
    const char *best = NULL;
    char *rest;
    for (char *line = strtok_r(link->said, "\r\n", &rest); line;
         line = strtok_r(NULL, "\r\n", &rest))
        if (!best || strcasestr(line, "error") || !strcasestr(best, "error"))
            best = line;
    size_t length = strlen(error->message);
    if (best)
        snprintf(error->message + length, sizeof error->message - length, "; it said: %s", best);
    return false;
}

static bool has_ended(Link *link, const char *operation, Error *error) {
    enum { SHELL_SIGNALS = 128 };
    int status = finish(link, fmin(seconds_to_end, link->timeout));
    int cause = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - SHELL_SIGNALS;
    if (cause > 0 && sigabbrev_np(cause))
        error_format(error, ERROR_SYSTEM, "the engine was ended by SIG%s at '%s'",
                     sigabbrev_np(cause), operation);
    else
        error_format(error, ERROR_SYSTEM, "the engine ended with status %d at '%s'",
                     WEXITSTATUS(status), operation);
    return add_last_words(link, error);
}

static bool give_up(Link *link, Error *error) {
    finish(link, 0);
    return add_last_words(link, error);
}

/* Until a whole line has come. */
static bool exchange(Link *link, Bytes request, const char *operation, Error *error) {
    double deadline = seconds_now() + link->timeout;
    for (size_t sent = 0, searched = 0;;) {
        ByteBuffer *received = &link->received;
        if (sent == request.size && received->count > searched) {
            if (memchr(received->items + searched, '\n', received->count - searched))
                return true;
            searched = received->count;
        }
        if (link->interrupted && *link->interrupted)
            return error_set(error, ERROR_SYSTEM, "interrupted") || give_up(link, error);
        if (seconds_now() > deadline)
            return error_set(error, ERROR_SYSTEM, "the engine did not answer '%s' in %g seconds",
                             operation, link->timeout) ||
                   give_up(link, error);
        if (received->count > LONGEST_ANSWER)
            return error_set(error, ERROR_UNSUPPORTED, "the engine's answer to '%s' is over %d MiB",
                             operation, LONGEST_ANSWER >> 20) ||
                   give_up(link, error);
        struct pollfd pipes[] = {{sent < request.size ? link->requests : -1, .events = POLLOUT},
                                 {link->answers, .events = POLLIN},
                                 {link->messages, .events = POLLIN}};
        if (poll(pipes, COUNT_OF(pipes), GLANCE_MILLISECONDS) <= 0)
            continue;
        if (pipes[0].revents) {
            ssize_t size = write(link->requests, request.data + sent, request.size - sent);
            sent = size >= 0 ? sent + size : errno == EAGAIN ? sent : request.size;
        }
        if (pipes[2].revents)
            hear_messages(link);
        if (!pipes[1].revents)
            continue;
        array_reserve(received, READ_SIZE);
        ssize_t size = read(link->answers, received->items + received->count, READ_SIZE);
        if (size <= 0)
            return has_ended(link, operation, error);
        received->count += size;
    }
}

json_t *parity_link_ask(Link *link, json_t *request, Error *error) {
    json_local *taken = request;
    const char *operation = tree_text(request, "op");
    char *line = json_dumps(request, JSON_COMPACT);
    if (!line || !link->process) {
        error_format(error, ERROR_SYSTEM, line ? "the engine has ended" : "a path is not UTF-8");
        free(line);
        return NULL;
    }
    size_t length = strlen(line);
    line[length] = '\n';
    bool done = exchange(link, (Bytes){(uint8_t *)line, length + 1}, operation, error);
    free(line);
    if (!done)
        return NULL;
    /* A second line would be taken for the next answer, so it is refused with the first. */
    const char *text = (const char *)link->received.items;
    size_t size = link->received.count;
    link->received.count = 0;
    json_local *answer = json_loadb(text, size, 0, NULL);
    if (!json_is_object(answer)) {
        error_format(error, ERROR_DAMAGED,
                     "the engine's answer to '%s' is not one JSON object: %.*s", operation,
                     (int)MIN((size_t)((char *)memchr(text, '\n', size) - text), 80U), text);
        finish(link, 0);
        return NULL;
    }
    if (!value_is_known(json_object_get(answer, "error")))
        return json_incref(answer);
    error_format(error, ERROR_GUEST, "the engine refused '%s': %s", operation,
                 tree_text(answer, "error"));
    return NULL;
}
