/* Text between encodings, by iconv's names for them. */
#pragma once

#include "base/buffer.h"

/* Appends the text. False if it makes no sense in `from`, or has a character that `to` lacks. */
bool charset_convert(const char *to, const char *from, Bytes text, ByteBuffer *result);
