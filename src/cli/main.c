/* Finds the command, and turns its result into a message and an exit status. */
#include "base/log.h"
#include "cli/inputs.h"
#include "standalone/package.h"

#include <stdio.h>
#include <string.h>

enum { STATUS_SUCCESS, STATUS_FAILURE, STATUS_USAGE };

static const Command *const commands[] = {&command_play, &command_init,    &command_build,
                                          &command_info, &command_extract, &command_convert,
                                          &command_cook, &command_pack,    &command_swap_content};

static void print_help(FILE *stream) {
    fputs("Usage: ferry COMMAND [ARGUMENT...]\n"
          "Turns a console game into native code and plays it.\n\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  %-12s %s\n", commands[i]->name, commands[i]->summary);
    fputs(
        "\n'ferry COMMAND --help' describes a command, and 'ferry --version' gives the version.\n",
        stream);
}

static bool run_command(const Command *command, int count, char **words, Error *error) {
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

static bool run(int count, char **words, Error *error) {
    const char *name = words[0];
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(name, commands[i]->name) == 0)
            return run_command(commands[i], count, words, error);
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0)
        print_help(stdout);
    else if (strcmp(name, "--version") == 0)
        puts("ferry " FERRY_VERSION);
    else
        return error_set(error, ERROR_USAGE, "there is no command '%s'; see 'ferry --help'", name);
    return true;
}

static bool flush_output(Error *error) {
    if (fflush(stdout) != 0 || ferror(stdout))
        return error_set(error, ERROR_SYSTEM, "standard output could not be written");
    return true;
}

int main(int count, char **words) {
    char *package = package_own_folder();
    bool is_standalone = package;
    free(package);
    if (count < 2 && !is_standalone) {
        print_help(stderr);
        return STATUS_USAGE;
    }
    Error error = {0};
    bool done = is_standalone ? run_command(&command_play, count, words, &error)
                              : run(count - 1, words + 1, &error);
    if (done && flush_output(&error))
        return STATUS_SUCCESS;
    log_notice("%s", error.message);
    return error.kind == ERROR_USAGE ? STATUS_USAGE : STATUS_FAILURE;
}
