/* DOL, the executable format of the GameCube and Wii. Use it through executable.h. */
#pragma once

#include "formats/executable.h"

/* A DOL has no signature: this tells whether a header, or the start of one, could be a DOL's. */
bool dol_recognise(Bytes head);

bool dol_parse(Bytes file, Executable *executable, Error *error);
