/* As open_memstream, but it cannot fail. The C library's own drops what it has no memory for, and
 * reports that to neither ferror nor fclose. */
#pragma once

#include <stdio.h>

/* After each flush, `data` and `size` give all that was written, and a zero byte follows it. The
 * caller frees the data once the stream is closed. */
FILE *memory_stream_open(char **data, size_t *size);
