/* DOL, the executable format of the GameCube and Wii. Use it through executable.h. */
#pragma once

#include "formats/executable.h"

enum { DOL_HEADER_SIZE = 0x100 };

/* A DOL has no signature: this tells whether a header, or the start of one, could be a DOL's. */
bool dol_recognise(Bytes head);

/* Where the last section ends, by the header. */
uint64_t dol_file_size(Bytes head);

bool dol_parse(Bytes file, Executable *executable, Error *error);
