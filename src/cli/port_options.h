/* The options of every command that opens a game or a port. A command puts PORT_OPTIONS(FIRST)
 * last in its table. */
#pragma once

#include "cli/command.h"
#include "port/port.h"

enum {
    PORT_OPTION_IMAGE,
    PORT_OPTION_SYMBOLS,
    PORT_OPTION_MOD,
    PORT_OPTION_ENABLE,
    PORT_OPTION_DISABLE,
    PORT_OPTION_TRUST,
};

// clang-format off
#define PORT_OPTIONS(first)                                                                        \
    [first] = {"image", "FILE", "your copy of a port's game, which is remembered"},                \
    {"symbols", "FILE", "names for the game's addresses; may be repeated"},                        \
    {"mod", "PATH", "an IPS, BPS, xdelta or Riivolution file, codes, or a folder; may be repeated"}, \
    {"enable", "NAME", "turn on a mod, a code, an option or a patch; may be repeated"},            \
    {"disable", "NAME", "turn one off; may be repeated"},                                          \
    {"trust", NULL, "choose a port's patches, which run with all your rights"}
// clang-format on

/* `request` has what is not among those options. Call port_close even after a failure. */
bool port_options_open(const Arguments *arguments, size_t first, PortRequest request, Port *port,
                       Error *error);
