#include "formats/archive.h"

#include "base/alloc.h"
#include "base/buffer.h"

#include <archive.h>
#include <archive_entry.h>

enum { MOST_MEMBERS = 10000, PIECE = 1 << 20 };

typedef struct Search {
    struct archive *archive;
    Format format;
    size_t limit;
    ByteBuffer found;
} Search;

static bool unreadable(const Search *search, Error *error) {
    const char *cause = archive_error_string(search->archive);
    return error_set(error, ERROR_DAMAGED, "the archive cannot be read: %s",
                     cause ? cause : "it is damaged or cut short");
}

static bool read_rest(Search *search, Error *error) {
    la_ssize_t got;
    do {
        array_reserve(&search->found, PIECE);
        got = archive_read_data(search->archive, search->found.items + search->found.count, PIECE);
        search->found.count += MAX(got, 0);
        if (search->found.count > search->limit)
            return error_set(error, ERROR_UNSUPPORTED,
                             "the archive holds a file larger than the limit of %zu bytes",
                             search->limit);
    } while (got > 0);
    return !got || unreadable(search, error);
}

static bool examine(Search *search, Error *error) {
    uint8_t head[FORMAT_HEAD_SIZE];
    la_ssize_t size = archive_read_data(search->archive, head, sizeof head);
    if (size < 0)
        return unreadable(search, error);
    if (format_identify((Bytes){head, size}) != search->format)
        return true;
    if (search->found.count)
        return error_set(error, ERROR_FOREIGN,
                         "more than one file in the archive is %s; unpack the one that you want",
                         format_description(search->format));
    buffer_append(&search->found, head, size);
    return read_rest(search, error);
}

/* Passing over a member of a solid archive unpacks it, so all the sizes count. */
static bool search_members(Search *search, Error *error) {
    struct archive_entry *entry;
    uint64_t room = 4 * (uint64_t)search->limit;
    int status;
    for (unsigned count = 1;
         (status = archive_read_next_header(search->archive, &entry)) != ARCHIVE_EOF; count++) {
        if (status < ARCHIVE_WARN)
            return unreadable(search, error);
        if (count > MOST_MEMBERS || __builtin_sub_overflow(room, archive_entry_size(entry), &room))
            return error_set(error, ERROR_UNSUPPORTED,
                             "the archive holds too much to search; unpack the game from it first");
        if (archive_entry_filetype(entry) == AE_IFREG && !examine(search, error))
            return false;
    }
    return search->found.count ||
           error_set(error, ERROR_FOREIGN,
                     "no file in the archive is %s; unpack any other program from it first",
                     format_description(search->format));
}

struct archive *archive_create_reader(void) {
    struct archive *archive = archive_read_new();
    archive_read_support_format_zip(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    return archive;
}

bool archive_unpack_only(Bytes file, Format format, size_t limit, Bytes *member, Error *error) {
    Search search = {.archive = archive_create_reader(), .format = format, .limit = limit};
    bool done = archive_read_open_memory(search.archive, file.data, file.size) == ARCHIVE_OK
                    ? search_members(&search, error)
                    : unreadable(&search, error);
    archive_read_free(search.archive);
    if (done)
        *member = buffer_bytes(&search.found);
    else
        free(search.found.items);
    return done;
}
