#include "cli/commands.h"

const Command *const commands[] = {&command_play,         &command_init,
                                   &command_build,        &command_info,
                                   &command_extract,      &command_convert,
                                   &command_cook,         &command_pack,
                                   &command_swap_content, &command_compare,
                                   &command_record,       &command_coverage,
                                   &command_doctor,       NULL};

const Option commands_options[] = {{"--help", .meaning = "list the commands"},
                                   {"--version", .meaning = "give the version"},
                                   {"--manual", .meaning = "print the manual page"},
                                   {"--vr", .meaning = "open the launcher in a headset"},
                                   {"--set", .meaning = "open the launcher with a setting changed"},
                                   {"--open", .meaning = "play a game, or show why not"},
                                   {0}};

const Command *commands_find(const char *name) {
    const Command *const *command = commands;
    while (*command && strcmp(name, (*command)->name) != 0)
        command++;
    return *command;
}
