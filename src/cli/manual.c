/* The manual page, from the tables of commands and settings. */
#include "cli/commands.h"
#include "cli/launch.h"
#include "present/settings_table.h"

#include <stdio.h>

/* A line that roff takes for text and nothing else. */
static void print_text(const char *text) {
    fputs("\\&", stdout);
    for (; *text; text++) {
        const char *escape = *text == '\\'   ? "\\e"
                             : *text == '-'  ? "\\-"
                             : *text == '\'' ? "\\(aq"
                             : *text == '~'  ? "\\(ti"
                                             : NULL;
        if (escape)
            fputs(escape, stdout);
        else
            putchar(*text);
    }
    putchar('\n');
}

/* Frees the term. */
static void print_term(char *term, const char *meaning) {
    puts(".TP\n.B");
    print_text(term);
    print_text(meaning);
    free(term);
}

static void print_command(const Command *command) {
    char *usage = command_usage(command), *example = command_example(command);
    puts(".SS");
    print_text(usage);
    print_text(command->summary);
    for (size_t i = 0; i < command->option_count; i++)
        print_term(option_form(&command->options[i]), command->options[i].meaning);
    puts(".PP\nExample:");
    print_text(command->example.meaning);
    puts(".IP\n.EX");
    print_text(example);
    puts(".EE");
    if (command->print_more_help) {
        printf(".PP\n.B ferry %s \\-\\-help\nsays more.\n", command->name);
    }
    free(example);
    free(usage);
}

void manual_print(void) {
    puts(".TH FERRY 6 \"\" \"ferry " FERRY_VERSION "\"\n.nh\n.ad l\n"
         ".SH NAME\nferry \\- recompile and play GameCube, Wii and Nintendo 64 games\n"
         ".SH SYNOPSIS\n.B ferry\n.RI [ GAME ]\n.br\n.B ferry\n.IR COMMAND \" [\" ARGUMENT ...]\n"
         ".SH DESCRIPTION\n" COMMANDS_SUMMARY
         "\n.PP\n.B ferry\n.I GAME\nis short for\n.B ferry play\n.IR GAME .\n"
         ".SH THE LAUNCHER\nWith no command, ferry lists the games in your folders, each with its\n"
         "settings, controls, mods and save states. A gamepad is enough to work it.\n"
         "In a game, P, or Back with Start, opens the pause menu.");
    print_command(&command_launch);
    puts(".SH COMMANDS");
    for (const Command *const *command = commands; *command; command++)
        print_command(*command);
    puts(".SH SETTINGS\nThese are the defaults.\n.B \\-\\-set\nchanges one for a run, and\n"
         ".I settings.ini\nfor good.");
    settings_each(setting) {
        print_term(alloc_printf("%s=%s", setting->name, setting->initial), setting->meaning);
    }
    puts(".SH ENVIRONMENT\n.TP\n.B CC\nThe C compiler that makes games native.\n"
         ".SH FILES\nThe XDG variables move these.\n"
         ".TP\n.I \\(ti/.config/ferry/settings.ini\nSettings.\n"
         ".TP\n.I \\(ti/.config/ferry/games\nEach game's own settings, mods and further discs.\n"
         ".TP\n.I \\(ti/.config/ferry/folders.txt\nWhere the launcher looks for games.\n"
         ".TP\n.I \\(ti/.local/share/ferry\nSaves, save states and screenshots.\n"
         ".TP\n.I \\(ti/.cache/ferry\nNative code and shaders. It is safe to delete.\n"
         ".SH EXIT STATUS\n0 for success, 1 for a failure and 2 for wrong usage.\n"
         ".SH SEE ALSO\nThe whole manual, which starts at\n.I share/doc/ferry/README.md\n"
         "in the prefix where ferry is installed.");
}
