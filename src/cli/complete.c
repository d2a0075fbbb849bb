/* Completion for every shell. The scripts in packaging/ only pass the words in and out. */
#include "cli/commands.h"
#include "cli/launch.h"
#include "present/settings_table.h"

#include <stdio.h>

/* Frees the word. */
static void offer(const char *typed, char *word, const char *meaning) {
    if (!strncmp(word, typed, strlen(typed)))
        printf("%s\t%s\n", word, meaning);
    free(word);
}

static void offer_settings(const char *typed) {
    settings_each(setting) {
        if (!strchr(typed, '=')) {
            offer(typed, alloc_printf("%s=", setting->name), setting->meaning);
        } else if (setting->kind == SETTING_CHOICE) {
            for (const Choice *choice = setting->choices; choice->word; choice++)
                offer(typed, alloc_printf("%s=%s", setting->name, choice->word), "");
        }
    }
}

static void offer_options(const char *typed, const Command *command) {
    for (size_t i = 0; i < command->option_count; i++)
        offer(typed, alloc_printf("--%s", command->options[i].name), command->options[i].meaning);
    offer(typed, alloc_printf("--help"), "describe the command");
}

static void offer_values(const char *typed, const Command *command, const char *before) {
    if (!command->word || strncmp(before, "--", 2) != 0)
        return;
    size_t option = command_find_option(command, before + 2, strlen(before + 2));
    for (size_t i = 0; option < command->option_count && command->word(option, i); i++)
        offer(typed, alloc_printf("%s", command->word(option, i)), "");
}

void complete_print(int count, char **words) {
    const char *typed = count ? words[count - 1] : "";
    const Command *command = count > 1 ? commands_find(words[0]) : NULL;
    if (count < 2 || (count == 2 && !strcmp(words[0], "help"))) {
        for (const Command *const *each = commands; *each; each++)
            offer(typed, alloc_printf("%s", (*each)->name), (*each)->summary);
        for (const Option *each = commands_options; *typed == '-' && each->name; each++)
            offer(typed, alloc_printf("%s", each->name), each->meaning);
    } else if (!strcmp(words[count - 2], "--set")) {
        offer_settings(typed);
    } else if (typed[0] == '-') {
        offer_options(typed, command            ? command
                             : *words[0] == '-' ? &command_launch
                                                : &command_play);
    } else {
        offer_values(typed, command ? command : &command_play, words[count - 2]);
    }
}
