/* ferry with no command. */
#pragma once

#include "cli/command.h"

/* It fails with ERROR_USAGE and no message if there is no display. */
extern const Command command_launch;
