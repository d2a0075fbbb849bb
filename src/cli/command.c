#include "cli/command.h"

#include "base/cores.h"
#include "base/nearest.h"
#include "base/text.h"

#include <getopt.h>
#include <stdio.h>

/* What getopt_long returns. */
enum { FOUND_OPERAND = 1, FOUND_HELP = 'h', FOUND_NO_VALUE = ':', FOUND_OPTION = 256 };

static const char *before_name(const Command *command) {
    return command->is_program ? "" : "ferry ";
}

static int need_of_value(const Option *option) {
    return !option->value            ? no_argument
           : option->value[0] == '[' ? optional_argument
                                     : required_argument;
}

static struct option *make_getopt_table(const Command *command) {
    struct option *table = alloc_zeroed(command->option_count + 2, sizeof *table);
    for (size_t i = 0; i < command->option_count; i++) {
        const Option *option = &command->options[i];
        table[i] =
            (struct option){option->name, need_of_value(option), NULL, FOUND_OPTION + (int)i};
    }
    table[command->option_count] = (struct option){"help", no_argument, NULL, FOUND_HELP};
    return table;
}

static bool add_operand(const Command *command, const char *word, Arguments *arguments,
                        Error *error) {
    if (!command->operand)
        return error_set(error, ERROR_USAGE, "%s takes only options, but got '%s'", command->name,
                         word);
    if (arguments->operand && command->output && !arguments->output) {
        arguments->output = word;
        return true;
    }
    if (arguments->output)
        return error_set(error, ERROR_USAGE, "%s takes %s and %s, but also got '%s'", command->name,
                         command->operand, command->output, word);
    if (arguments->operand)
        return error_set(error, ERROR_USAGE, "%s takes one %s, but got both '%s' and '%s'",
                         command->name, command->operand, arguments->operand, word);
    arguments->operand = word;
    return true;
}

static bool add_option(const Command *command, size_t index, const char *value,
                       Arguments *arguments, Error *error) {
    const Option *option = &command->options[index];
    /* In `--wav --headless` the file was forgotten; it is not called that. */
    if (need_of_value(option) == required_argument &&
        (!value || !value[0] || (value[0] == '-' && value[1] == '-')))
        return error_set(error, ERROR_USAGE, "--%s needs a value: --%s %s", option->name,
                         option->name, option->value);
    array_push(&arguments->options, (Given){index, option->value && value ? value : ""});
    return true;
}

static bool refuse_option(const Command *command, const char *word, Error *error) {
    const char *start = word + strspn(word, "-");
    char *typed = alloc_printf("%.*s", (int)strcspn(start, "="), start);
    Nearest nearest = {.typed = typed};
    for (size_t i = 0; i < command->option_count; i++)
        if (!(command->hidden >> i & 1))
            nearest_offer(&nearest, command->options[i].name, command->options[i].name);
    nearest_offer(&nearest, "help", "help");
    free(typed);
    if (nearest.name[0])
        return error_set(error, ERROR_USAGE, "%s has no option '%s'; did you mean --%s?",
                         command->name, word, nearest.name);
    return error_set(error, ERROR_USAGE, "%s has no option '%s'; see '%s%s --help'", command->name,
                     word, before_name(command), command->name);
}

static bool add_found(const Command *command, int found, const char *word, Arguments *arguments,
                      Error *error) {
    if (found == FOUND_OPERAND)
        return add_operand(command, optarg, arguments, error);
    if (found >= FOUND_OPTION)
        return add_option(command, found - FOUND_OPTION, optarg, arguments, error);
    if (found == command->letter)
        return add_option(command, 0, optarg, arguments, error);
    if (found == FOUND_NO_VALUE)
        return add_option(command, MAX(optopt - FOUND_OPTION, 0), NULL, arguments, error);
    if (found != FOUND_HELP)
        return refuse_option(command, word, error);
    arguments->wants_help = true;
    return true;
}

bool command_parse(const Command *command, int count, char **words, Arguments *arguments,
                   Error *error) {
    struct option *table = make_getopt_table(command);
    const char letters[] = {'-', ':', FOUND_HELP, command->letter, ':', 0};
    bool valid = true;
    optind = 0; /* getopt starts afresh. */
    while (valid) {
        const char *word = words[MAX(optind, 1)];
        int found = getopt_long(count, words, letters, table, NULL);
        if (found == -1)
            break;
        valid = add_found(command, found, word, arguments, error);
    }
    free(table);
    for (int i = optind; valid && i < count; i++) /* What follows `--`. */
        valid = add_operand(command, words[i], arguments, error);
    if (valid && command->output && !arguments->output && !arguments->wants_help)
        return error_set(error, ERROR_USAGE, "%s needs %s and %s; see 'ferry %s --help'",
                         command->name, command->operand, command->output, command->name);
    if (valid && command->needs_operand && !arguments->operand && !arguments->wants_help)
        return error_set(error, ERROR_USAGE, "%s needs a %s; see 'ferry %s --help'", command->name,
                         command->operand, command->name);
    return valid;
}

char *command_usage(const Command *command) {
    const char *before = before_name(command), *name = command->name;
    if (command->output)
        return alloc_printf("%s%s %s %s [OPTION...]", before, name, command->operand,
                            command->output);
    if (!command->operand)
        return alloc_printf("%s%s [OPTION...]", before, name);
    return alloc_printf(command->needs_operand ? "%s%s %s [OPTION...]" : "%s%s [%s] [OPTION...]",
                        before, name, command->operand);
}

char *command_example(const Command *command) {
    return alloc_printf("%s%s %s", before_name(command), command->name, command->example.words);
}

char *option_form(const Option *option) {
    return alloc_printf("--%s%s%s", option->name,
                        need_of_value(option) == required_argument ? " " : "",
                        option->value ? option->value : "");
}

void command_print_help(const Command *command) {
    char *usage = command_usage(command), *example = command_example(command);
    printf("Usage: %s\n%s\n\nExample: %s\n  $ %s\n\nOptions:\n", usage, command->summary,
           command->example.meaning, example);
    free(example);
    free(usage);
    for (size_t i = 0; i < command->option_count; i++) {
        char *form = option_form(&command->options[i]);
        if (!(command->hidden >> i & 1))
            printf("  %-20s %s\n", form, command->options[i].meaning);
        free(form);
    }
    if (command->print_more_help)
        command->print_more_help();
}

size_t command_find_option(const Command *command, const char *name, size_t length) {
    for (size_t i = 0; i < command->option_count; i++) {
        const char *whole = command->options[i].name;
        if (strlen(whole) == length && !strncmp(name, whole, length))
            return i;
    }
    return command->option_count;
}

const char *arguments_value(const Arguments *arguments, size_t option) {
    for (size_t i = arguments->options.count; i-- > 0;)
        if (arguments->options.items[i].option == option)
            return arguments->options.items[i].value;
    return NULL;
}

bool arguments_number(const Arguments *arguments, const Command *command, size_t option,
                      uint32_t least, uint32_t most, uint32_t *value, Error *error) {
    const char *text = arguments_value(arguments, option);
    uint64_t number = *value;
    if (text && (!text_to_unsigned(text, &number) || number < least || number > most))
        return error_set(error, ERROR_USAGE, "--%s is a number from %u to %u, not '%s'",
                         command->options[option].name, least, most, text);
    *value = number;
    return true;
}

bool arguments_jobs(const Arguments *arguments, const Command *command, size_t option,
                    uint32_t *jobs, Error *error) {
    enum { MOST_JOBS = 256 };
    *jobs = MIN(cores_available(), (unsigned)MOST_JOBS);
    return arguments_number(arguments, command, option, 1, MOST_JOBS, jobs, error);
}
