/* AAF and BAA, in which JAudio keeps a game's banks. Both start with a list of commands; what they
 * load is listed as far as it is a wave bank, an instrument bank or a further BAA. */
#include "formats/listing.h"

/* A bank states its size after its tag. */
static bool add_bank(Listing *listing, uint32_t number, const char *ending, uint32_t offset,
                     Error *error) {
    Reader reader = reader_at(listing->asset->bytes, offset + UINT64_C(4));
    Member member = {0};
    char *name = alloc_printf("%u.%s", number, ending);
    bool done =
        listing_slice(listing->asset->bytes, offset, reader_be32(&reader), &member, error) &&
        listing_add(listing, 0, name, member, error);
    free(name);
    return done;
}

static bool ended(const Reader *reader, Error *error) {
    return !reader->overrun || error_set(error, ERROR_DAMAGED, "its list of contents has no end");
}

static bool list_aaf(const Asset *asset, Listing *listing, Error *error) {
    enum { INSTRUMENTS = 2, WAVES = 3, LAST_KIND = 8 };
    Reader reader = {.bytes = asset->bytes};
    for (uint32_t kind; (kind = reader_be32(&reader));) {
        if (kind > LAST_KIND)
            return error_set(error, ERROR_FOREIGN, "%u is no part of an AAF file", kind);
        bool is_list = kind == INSTRUMENTS || kind == WAVES;
        if (!is_list)
            reader_bytes(&reader, 12);
        for (uint32_t number = 0, offset; is_list && (offset = reader_be32(&reader)); number++) {
            reader_bytes(&reader, 8);
            if (!add_bank(listing, number, kind == WAVES ? "wsys" : "ibnk", offset, error))
                return false;
        }
    }
    return ended(&reader, error);
}

/* A count, and the offsets of so many BAA files. */
static bool add_inner(Listing *listing, uint32_t start, uint32_t end, Error *error) {
    Member whole = {0};
    bool done = listing_slice(listing->asset->bytes, start, end - start, &whole, error);
    Reader reader = {.bytes = whole.bytes};
    uint32_t count = reader_be32(&reader), offset = reader_be32(&reader);
    for (uint32_t i = 0; done && i < count; i++) {
        uint32_t next = i + 1 < count ? reader_be32(&reader) : end - start;
        Member member = {0};
        char *name = alloc_printf("%u.baa", i);
        done = ended(&reader, error) &&
               listing_slice(whole.bytes, offset, next - offset, &member, error) &&
               listing_add(listing, 0, name, member, error);
        free(name);
        offset = next;
    }
    return done;
}

static bool list_baa(const Asset *asset, Listing *listing, Error *error) {
    static const struct {
        char tag[5];
        unsigned words;
        const char *ending;
    } commands[] = {{"ws  ", 3, "wsys"}, {"bnk ", 2, "ibnk"}, {"baac", 2, NULL},
                    {"bst ", 2, NULL},   {"bstn", 2, NULL},   {"bsc ", 2, NULL},
                    {"bms ", 3, NULL},   {"bsft", 1, NULL},   {"bfca", 1, NULL}};
    Reader reader = reader_at(asset->bytes, 4);
    for (uint32_t tag; (tag = reader_be32(&reader)) != load_be32(">_AA") && !reader.overrun;) {
        size_t i = 0;
        while (i < COUNT_OF(commands) && load_be32(commands[i].tag) != tag)
            i++;
        if (i == COUNT_OF(commands))
            return error_set(error, ERROR_UNSUPPORTED, "it has the unknown command %08X", tag);
        Reader words = {.bytes = reader_bytes(&reader, 4 * (uint64_t)commands[i].words)};
        uint32_t first = reader_be32(&words), second = reader_be32(&words);
        if (commands[i].ending
                ? !add_bank(listing, first, commands[i].ending, second, error)
                : tag == load_be32("baac") && !add_inner(listing, first, second, error))
            return false;
    }
    return ended(&reader, error);
}

const AssetFormat asset_aaf = {"aaf", "an AAF file of JAudio banks", ".aaf", .list = list_aaf};
const AssetFormat asset_baa = {"baa", "a BAA file of JAudio banks", ".baa", "AA_<",
                               .list = list_baa};
