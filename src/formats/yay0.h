/* Yay0, a compression by back-references that keeps flags, references and bytes in three streams.
 */
#pragma once

#include "base/bytes.h"

/* The caller frees the result's data. */
Bytes yay0_encode(Bytes plain);
