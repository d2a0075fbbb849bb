/* A source port is ferry play, with the program itself as the game. */
#include "cli/play.h"
#include "cli/run.h"
#include "source/source.h"

#include <stdio.h>
#include <xxhash.h>

enum { FIRST_STACK_SIZE = 512 << 10 }; /* As on a console; see threads.c. */

static const char *game_name(void) {
    return source_program->port->name ? source_program->port->name : program_invocation_short_name;
}

/* What the port leaves out of its id is made from its name, so that its saves are its own. */
static void complete_id(char *id, size_t size) {
    const char *given = source_program->port->id ? source_program->port->id : "";
    uint32_t hash = XXH3_64bits(game_name(), strlen(game_name()));
    snprintf(id, size, "%03XE%02X", hash & 0xFFF, hash >> 24);
    memcpy(id, given, strnlen(given, size - 1));
    id[size - 1] = 0;
}

bool play_own_game(const Arguments *arguments, Error *error) {
    const FerryPort *port = source_program->port;
    const char *profile = port->profile ? port->profile : "";
    char id[DISC_ID_LENGTH + 2];
    complete_id(id, sizeof id);
    ConsoleSource source = {{source_program->is_wii, id, game_name()},
                            &source_cpu,
                            SOURCE_RAM_END - SOURCE_CACHED,
                            source_attach};
    PortRequest request = {.ini = bytes_of_text(profile), .source = &source};
    Arguments with_disc = *arguments;
    return source_check_memory(error) && disc_check_id(id, error) &&
           source_find_content(port, &source.label, &with_disc.operand, error) &&
           ferry_source_begin_thread(source_program->first_thread, source_program->start,
                                     FIRST_STACK_SIZE) &&
           play_run(&with_disc, request, error);
}

int ferry_source_main(const SourceProgram *program, int count, char **words) {
    source_program = program;
    char *summary =
        alloc_printf("Plays %s. DISC is an image, or an extracted or cooked folder.", game_name());
    Command command = play_source_command(program_invocation_short_name, summary);
    Error error = {0};
    int status = run_status(run_command(&command, count, words, &error), &error);
    free(summary);
    return status;
}
