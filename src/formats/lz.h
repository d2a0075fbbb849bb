/* Yaz0, Yay0 and MIO0: compression by references into the last 4 KiB. Yaz0 interleaves its flags,
 * references and bytes, and the others keep them in three streams. asset.h has their readers. */
#pragma once

#include "base/bytes.h"

enum { LZ_HEADER_SIZE = 16, LZ_WINDOW = 4096 };

/* A reference states a length below LZ_LONG in four bits, and another in a byte of its own. MIO0
 * has only the four bits, and counts from one higher. */
enum { LZ_SHORTEST = 3, LZ_LONG = 18, LZ_LONGEST = LZ_LONG + 255 };

/* The caller frees the result's data. */
Bytes yaz0_encode(Bytes plain);
Bytes yay0_encode(Bytes plain);
Bytes mio0_encode(Bytes plain);
