/* ELF executables for 32-bit PowerPC. Use them through executable.h. */
#pragma once

#include "formats/executable.h"

bool elf_parse(Bytes file, Executable *executable, Error *error);
