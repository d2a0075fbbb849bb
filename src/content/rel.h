/* Makes a relocatable module, in the REL format of version 3 that games link at run time. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

/* `object` is a relocatable PowerPC ELF file, and `program` the linked one that defines whatever it
 * does not. `id` is not zero. The caller frees the module's data. No message names a file. */
bool rel_create(Bytes object, Bytes program, uint32_t id, Bytes *module, Error *error);
