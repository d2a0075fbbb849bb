/* Controllers played from a text file, by frame. docs/controllers.md gives the syntax. */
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
