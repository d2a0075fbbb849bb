/* WDF, which wit writes by default: the runs of a disc that are not zero, and then a table of them
 * in the disc's order. The table may be long, so it is searched in the file. */
#include "formats/disc/image.h"

#include <string.h>

enum {
    MAGIC_SIZE = 8, /* It starts the table too. */
    HEAD_VERSION = 0x08,
    HEAD_IMAGE_SIZE = 0x18,
    HEAD_RUN_COUNT = 0x2C,
    HEAD_TABLE = 0x30,
    HEAD_SIZE = 0x38,
    ENTRY_SIZE = 24, /* In version 1 an unused word comes before each. */
};

typedef struct Wdf {
    DiscStore *store;
    uint64_t table, count, stride;
} Wdf;

typedef struct Run {
    uint64_t start, end, place;
} Run;

static bool damaged(Error *error) {
    return error_set(error, ERROR_DAMAGED, "the WDF's table is damaged");
}

static bool read_run(const Wdf *wdf, uint64_t index, Run *run, Error *error) {
    uint8_t entry[ENTRY_SIZE];
    uint64_t offset = wdf->table + MAGIC_SIZE + (index + 1) * wdf->stride - sizeof entry;
    if (!disc_store_read(wdf->store, offset, entry, sizeof entry, error))
        return false;
    uint64_t size = load_be64(entry + 16);
    *run = (Run){load_be64(entry), load_be64(entry) + size, load_be64(entry + 8)};
    return (run->end >= run->start && size <= wdf->table && run->place <= wdf->table - size) ||
           damaged(error);
}

static bool read_wdf(void *source, uint64_t offset, uint8_t *to, size_t size, Error *error) {
    const Wdf *wdf = source;
    uint64_t first = 0, end = offset + size, reached = 0;
    Run run;
    for (uint64_t high = wdf->count; first < high;) {
        uint64_t middle = (first + high) / 2;
        if (!read_run(wdf, middle, &run, error))
            return false;
        if (run.end > offset)
            high = middle;
        else
            first = middle + 1;
    }
    memset(to, 0, size);
    for (uint64_t index = first; index < wdf->count && reached < end; index++) {
        if (!read_run(wdf, index, &run, error))
            return false;
        /* Only the last run, which marks the end of the disc, may be empty. */
        if (run.start < reached || (run.end == run.start && index + 1 < wdf->count))
            return damaged(error);
        reached = run.end;
        uint64_t start = MAX(run.start, offset), stop = MIN(run.end, end);
        if (start < stop && !disc_store_read(wdf->store, run.place + (start - run.start),
                                             to + (start - offset), stop - start, error))
            return false;
    }
    return true;
}

bool disc_wdf_open(DiscStore *store, DiscImage *image, Error *error) {
    uint8_t head[HEAD_SIZE], magic[MAGIC_SIZE];
    if (!disc_store_read(store, 0, head, sizeof head, error))
        return false;
    uint32_t version = load_be32(head + HEAD_VERSION);
    if (version != 1 && version != 2)
        return error_set(error, ERROR_UNSUPPORTED, "WDF version %u is not supported", version);
    Wdf *wdf = alloc_zeroed(1, sizeof *wdf);
    *wdf = (Wdf){store, load_be64(head + HEAD_TABLE), load_be32(head + HEAD_RUN_COUNT),
                 ENTRY_SIZE + (version == 1 ? 4 : 0)};
    *image = (DiscImage){.container = "wdf",
                         .size = load_be64(head + HEAD_IMAGE_SIZE),
                         .source = wdf,
                         .read = read_wdf,
                         .close = free};
    return disc_store_holds(store, wdf->table, MAGIC_SIZE + wdf->count * wdf->stride, error) &&
           disc_store_read(store, wdf->table, magic, sizeof magic, error) &&
           (memcmp(magic, head, sizeof magic) == 0 || damaged(error));
}
