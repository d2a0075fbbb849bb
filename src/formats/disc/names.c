#include "formats/disc/names.h"

#include <iconv.h>
#include <string.h>

static const char *encoding_of(DiscRegion region) {
    return region == DISC_REGION_JAPAN ? "CP932" : "CP1252";
}

static char *convert(const char *to, const char *from, const char *text) {
    size_t left = strlen(text), room = 3 * left;
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return NULL;
    char *result = alloc_zeroed(room + 1, 1), *in = (char *)text, *out = result;
    if (iconv(converter, &in, &left, &out, &room) != 0) {
        free(result);
        result = NULL;
    }
    iconv_close(converter);
    return result;
}

char *disc_text_decode(DiscRegion region, const char *text) {
    char *result = convert("UTF-8", encoding_of(region), text);
    result = result ? result : convert("UTF-8", "ISO-8859-1", text);
    return result ? result : alloc_printf("%s", text);
}

char *disc_text_encode(DiscRegion region, const char *text) {
    return convert(encoding_of(region), "UTF-8", text);
}
