/* ferry swap-content: replaces the Content folder of a finished image. */
#include "base/text.h"
#include "cli/command.h"
#include "cli/signals.h"
#include "content/swap.h"

enum { OPTION_OUTPUT, OPTION_CONTENT, OPTION_FOLDER, OPTION_FORCE };

static const Option options[] = {
    [OPTION_OUTPUT] = {"output", "FILE", "write this, and leave IMAGE as it is; -o is the same"},
    [OPTION_CONTENT] = {"content", "DIR", "becomes the image's Content folder"},
    [OPTION_FOLDER] = {"folder", "PATH",
                       "another folder to replace or add; / for all a ROM's files"},
    [OPTION_FORCE] = {"force", NULL, "replace FILE if it is there"},
};

static bool run(const Arguments *arguments, Error *error) {
    const char *typed = arguments_value(arguments, OPTION_FOLDER);
    SwapRequest request = {arguments->operand, arguments_value(arguments, OPTION_CONTENT),
                           arguments_value(arguments, OPTION_OUTPUT),
                           .replaces = arguments_value(arguments, OPTION_FORCE),
                           .stop = signals_catch()};
    if (!request.content)
        return error_set(error, ERROR_USAGE, "swap-content needs the new files: --content DIR");
    char *folder = typed ? alloc_printf("%s", typed + strspn(typed, "/")) : NULL;
    for (size_t end = folder ? strlen(folder) : 0; end && folder[end - 1] == '/';)
        folder[--end] = 0;
    request.folder = folder;
    json_t *removed;
    bool done = swap_content(&request, &removed, error);
    for (size_t i = 0; done && i < json_array_size(removed); i++)
        text_print_line("removed %s", json_string_value(json_array_get(removed, i)));
    json_decref(removed);
    free(folder);
    return done;
}

const Command command_swap_content = {
    .name = "swap-content",
    .operand = "IMAGE",
    .summary = "Replaces the Content folder of a disc image or a ROM, and keeps the rest byte for "
               "byte.",
    .example = {"game.z64 --content files -o new.z64", "make a copy of a ROM with other files"},
    .needs_operand = true,
    .descends = true,
    .options = options,
    .option_count = COUNT_OF(options),
    .letter = 'o',
    .run = run,
};
