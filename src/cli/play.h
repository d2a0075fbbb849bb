/* What ferry play shares with a source port, which is that command as a program by itself. */
#pragma once

#include "cli/command.h"
#include "port/port.h"

/* Runs the command. ferry and the source ports' library each define it, around play_run. */
bool play_own_game(const Arguments *arguments, Error *error);

/* ferry's own. */
PortRequest play_demo(void);

/* Whether the run is to have what was chosen for its game in the launcher. */
bool play_takes_choices(const Arguments *arguments);

/* `built_in` is the game that the program holds: the demo, or a source port. Its mods, switches
 * and discs are for whichever game is played. */
bool play_run(const Arguments *arguments, PortRequest built_in, Error *error);

Command play_source_command(const char *name, const char *summary);
