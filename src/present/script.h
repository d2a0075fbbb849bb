/* Controllers played from a text file, by frame. docs/scripts.md gives the syntax. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "base/pad.h"

typedef struct Script Script;

/* `name` is for messages. */
Script *script_parse(Bytes text, const char *name, Error *error);
Script *script_load(const char *path, Error *error);
/* NULL is allowed. */
void script_destroy(Script *script);

/* Frames may be asked for in any order. */
void script_pads(const Script *script, uint64_t frame, Pad pads[PAD_PORTS]);

typedef enum ScriptVerb {
    SCRIPT_WRITE,
    SCRIPT_CALL,
    SCRIPT_LOG,
    SCRIPT_SCREENSHOT,
    SCRIPT_VERBS
} ScriptVerb;

/* A line that is for the player to carry out. */
typedef struct ScriptCommand {
    uint64_t first, end; /* `end` is the frame after the last. */
    size_t line;
    ScriptVerb verb;
    char *text; /* What follows that. */
} ScriptCommand;

/* All of them, and the script's name. */
const ScriptCommand *script_commands(const Script *script, size_t *count, const char **name);
