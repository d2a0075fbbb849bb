/* Finds the command, and turns its result into a message and an exit status. */
#include "base/nearest.h"
#include "cli/commands.h"
#include "cli/launch.h"
#include "cli/run.h"
#include "standalone/package.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void print_help(FILE *stream) {
    fputs("Usage: ferry COMMAND [ARGUMENT...]\n" COMMANDS_SUMMARY "\n\n", stream);
    for (const Command *const *command = commands; *command; command++)
        fprintf(stream, "  %-12s %s\n", (*command)->name, (*command)->summary);
    fputs("\n'ferry' alone opens the launcher, and 'ferry --vr' opens it in a headset.\n"
          "'ferry GAME' plays it, and 'ferry --open GAME' shows in the launcher why it cannot.\n"
          "'ferry COMMAND --help' describes a command, with an example.\n"
          "'ferry --version' gives the version, and 'ferry --manual' the manual page.\n",
          stream);
}

static bool refuse_command(const char *name, Error *error) {
    Nearest nearest = {.typed = name + strspn(name, "-")};
    for (const Command *const *command = commands; *command; command++)
        nearest_offer(&nearest, (*command)->name, (*command)->name);
    for (const Option *option = commands_options; option->name; option++)
        nearest_offer(&nearest, option->name + 2, option->name);
    if (nearest.name[0])
        return error_set(error, ERROR_USAGE, "there is no command '%s'; did you mean %s?", name,
                         nearest.name);
    return error_set(error, ERROR_USAGE, "there is no command '%s'; see 'ferry --help'", name);
}

static bool help_with(const char *name, Error *error) {
    const Command *command = commands_find(name);
    if (command)
        command_print_help(command);
    return command || refuse_command(name, error);
}

static bool has_option(const Command *command, const char *word) {
    return command && !strncmp(word, "--", 2) &&
           command_find_option(command, word + 2, strcspn(word + 2, "=")) < command->option_count;
}

/* Says what to type: the command, and then every word but the one at `skipped`. */
static bool refuse_order(const char *command, int count, char **words, int skipped, Error *error) {
    char rest[sizeof error->message] = "";
    for (int i = 1; i < count; i++)
        if (i != skipped)
            snprintf(strchr(rest, 0), sizeof rest - strlen(rest),
                     strchr(words[i], ' ') ? " \"%s\"" : " %s", words[i]);
    return error_set(error, ERROR_USAGE, "a command comes before its options; type 'ferry %s%s'",
                     command, rest);
}

/* Fails if the first word is an option whose command follows it, or one of play's with no command.
 * The launcher may be given a file that is named like a command. */
static bool check_order(int count, char **words, Error *error) {
    bool is_launchers = has_option(&command_launch, words[1]);
    for (int at = 2; at < count; at++)
        if (has_option(commands_find(words[at]), words[1]))
            return (is_launchers && !access(words[at], F_OK)) ||
                   refuse_order(words[at], count, words, at, error);
    return is_launchers || !has_option(&command_play, words[1]) ||
           refuse_order(command_play.name, count, words, 0, error);
}

/* `words[0]` is ferry itself. */
static bool run(int count, char **words, Error *error) {
    const char *name = words[1];
    if (count > 1 && !check_order(count, words, error))
        return false;
    if (count < 2 || has_option(&command_launch, name))
        return run_command(&command_launch, count, words, error);
    const Command *command = commands_find(name);
    if (command)
        return run_command(command, count - 1, words + 1, error);
    if (name[0] != '-' && strpbrk(name, "./")) /* No command's name looks like a path. */
        return run_command(&command_play, count, words, error);
    if (!strcmp(name, "help") && count > 2)
        return help_with(words[2], error);
    if (!strcmp(name, "--help") || !strcmp(name, "-h") || !strcmp(name, "help"))
        print_help(stdout);
    else if (!strcmp(name, "--version"))
        puts("ferry " FERRY_VERSION);
    else if (!strcmp(name, "--manual"))
        manual_print();
    else if (!strcmp(name, "--complete"))
        complete_print(count - 2, words + 2);
    else
        return refuse_command(name, error);
    return true;
}

int main(int count, char **words) {
    char *package = package_own_folder();
    bool is_standalone = package;
    free(package);
    Error error = {0};
    bool done = is_standalone ? run_command(&command_play, count, words, &error)
                              : run(count, words, &error);
    if (!done && !*error.message) { /* The launcher has no display. */
        print_help(stderr);
        return STATUS_USAGE;
    }
    return run_status(done, &error);
}
