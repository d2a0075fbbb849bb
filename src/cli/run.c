#include "cli/run.h"

#include "base/log.h"
#include "cli/inputs.h"
#include "cli/signals.h"

#include <fcntl.h>
#include <jansson.h>
#include <stdio.h>
#include <unistd.h>

/* Or the next file to be opened, which may be a save, would get what is printed. Each is opened the
 * wrong way round, so that using it still fails. */
static void fill_closed_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

/* Jansson would leave out of a tree whatever it has no memory for. */
static void *allocate_json(size_t size) {
    return alloc_resize(NULL, size, 1);
}

bool run_command(const Command *command, int count, char **words, Error *error) {
    fill_closed_streams();
    signals_survive_size_limit();
    json_set_alloc_funcs(allocate_json, free);
    Arguments arguments = {0};
    bool done = command_parse(command, count, words, &arguments, error);
    if (done && arguments.wants_help)
        command_print_help(command);
    else if (done)
        done = inputs_resolve(command, &arguments, error) && command->run(&arguments, error);
    inputs_finish(error);
    free(arguments.options.items);
    return done;
}

static bool flush_output(Error *error) {
    if (fflush(stdout) != 0 || ferror(stdout))
        return error_set(error, ERROR_SYSTEM, "standard output could not be written");
    return true;
}

int run_status(bool done, Error *error) {
    if (done && flush_output(error))
        return STATUS_SUCCESS;
    log_notice("%s", error->message);
    return error->kind == ERROR_USAGE ? STATUS_USAGE : STATUS_FAILURE;
}
