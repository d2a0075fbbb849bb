#include "formats/charset.h"

#include <iconv.h>

bool charset_convert(const char *to, const char *from, Bytes text, ByteBuffer *result) {
    if (!text.size)
        return true;
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return false;
    size_t room = 3 * text.size;
    char *in = (char *)text.data, *out = (char *)buffer_extend(result, room);
    bool done = iconv(converter, &in, &text.size, &out, &room) == 0;
    result->count -= room;
    iconv_close(converter);
    return done;
}
