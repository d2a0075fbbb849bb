/* A command is a table, from which its parsing, help, manual and completion come. */
#pragma once

#include "base/alloc.h"
#include "base/error.h"

#include <stdint.h>

typedef struct Option {
    const char *name;
    const char *
        value; /* What the help calls its value: NULL for none, and "[=X]" if it may be left out. */
    const char *meaning;
} Option;

/* An option as it was given. */
typedef struct Given {
    size_t option; /* Its index in the command's table. */
    const char *value;
} Given;

typedef struct Arguments {
    ARRAY(Given) options;
    const char *operand; /* NULL if there was none. */
    const char *output;
    bool wants_help;
} Arguments;

typedef struct Command {
    const char *name, *summary;
    const char *operand; /* What the help calls it; NULL if there is none. */
    struct {
        const char *words; /* Those after the command's name. */
        const char *meaning;
    } example;
    const char *output; /* What the help calls a second operand, which is then needed; or NULL. */
    bool is_program;    /* It is a program by itself, not one of ferry's commands. */
    uint64_t hidden;    /* A bit for each option that its help leaves out. */
    bool needs_operand;
    bool descends; /* It opens an operand that lies inside other files by itself. */
    const Option *options;
    size_t option_count;
    uint64_t inputs; /* A bit for each option that names a file to read, perhaps inside others. */
    char letter;     /* If not zero, a short form of the first option. */
    void (*print_more_help)(void); /* May be NULL. */
    /* For completion: the values that an option takes, and NULL after the last. May be NULL. */
    const char *(*word)(size_t option, size_t index);
    /* ERROR_USAGE ends ferry with status 2, and any other failure with 1. */
    bool (*run)(const Arguments *arguments, Error *error);
} Command;

extern const Command command_play, command_build, command_init, command_info, command_extract,
    command_convert, command_cook, command_pack, command_swap_content, command_compare,
    command_record, command_coverage, command_doctor;

/* `words[0]` is the command's name. Free `arguments->options.items` afterwards, in any case. */
bool command_parse(const Command *command, int count, char **words, Arguments *arguments,
                   Error *error);
void command_print_help(const Command *command);
/* The index of the option that the first `length` characters name, or `option_count`. */
size_t command_find_option(const Command *command, const char *name, size_t length);

/* As the help has them. The caller frees each. */
char *command_usage(const Command *command);
char *command_example(const Command *command);
char *option_form(const Option *option);

/* The option's last value, "" for one that takes none, or NULL if it was not given. */
const char *arguments_value(const Arguments *arguments, size_t option);

/* Leaves `value` as it is if the option was not given. */
bool arguments_number(const Arguments *arguments, const Command *command, size_t option,
                      uint32_t least, uint32_t most, uint32_t *value, Error *error);
/* Of --jobs: one for each core, if it was not given. */
bool arguments_jobs(const Arguments *arguments, const Command *command, size_t option,
                    uint32_t *jobs, Error *error);
