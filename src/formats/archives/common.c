#include "formats/archives/common.h"

#include "formats/archive.h"
#include "formats/listing.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

enum { PIECE = 1 << 16 };

/* libarchive takes the encoding of names from the thread's locale. */
static locale_t begin_utf8(void) {
    return uselocale(newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL));
}

static void end_utf8(locale_t before) {
    locale_t ours = uselocale(before);
    if (ours != before)
        freelocale(ours);
}

static bool failed(struct archive *archive, ErrorKind kind, Error *error) {
    const char *cause = archive_error_string(archive);
    return error_set(error, kind, "%s", cause ? cause : "the archive is damaged or cut off");
}

static bool add_entry(struct archive *archive, struct archive_entry *entry, Listing *listing,
                      size_t *room, Error *error) {
    const char *path = archive_entry_pathname(entry);
    if (archive_entry_filetype(entry) != AE_IFREG)
        return true;
    ByteBuffer data = {0};
    la_ssize_t got = 1;
    bool fits = (uint64_t)archive_entry_size(entry) <= *room;
    while (got > 0 && fits) {
        array_reserve(&data, PIECE);
        got = archive_read_data(archive, data.items + data.count, PIECE);
        data.count += MAX(got, 0);
        fits = data.count <= *room;
    }
    data.items = alloc_resize(data.items, data.count, 1);
    array_push(&listing->blocks, data.items);
    if (!fits)
        return error_set(error, ERROR_UNSUPPORTED, "it unpacks to more than the limit of 2 GiB");
    *room -= data.count;
    if (got < 0 || !path)
        return failed(archive, ERROR_DAMAGED, error);
    path += strncmp(path, "./", 2) ? 0 : 2;
    return listing_add_path(listing, path, (Member){.bytes = buffer_bytes(&data)}, error);
}

static bool list(const Asset *asset, Listing *listing, Error *error) {
    locale_t before = begin_utf8();
    struct archive *archive = archive_create_reader();
    struct archive_entry *entry;
    size_t room = ASSET_SIZE_LIMIT;
    int status = archive_read_open_memory(archive, asset->bytes.data, asset->bytes.size);
    bool done = true;
    while (done && status >= ARCHIVE_WARN &&
           (status = archive_read_next_header(archive, &entry)) != ARCHIVE_EOF)
        done = status < ARCHIVE_WARN || add_entry(archive, entry, listing, &room, error);
    done = done && (status == ARCHIVE_EOF || failed(archive, ERROR_DAMAGED, error));
    archive_read_free(archive);
    end_utf8(before);
    return done;
}

static bool put_member(struct archive *archive, const Member *member) {
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, member->path);
    archive_entry_set_mode(entry, member->is_folder ? AE_IFDIR | 0755 : AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)member->bytes.size);
    bool done = archive_write_header(archive, entry) == ARCHIVE_OK;
    la_ssize_t written = 0;
    for (size_t at = 0; done && at < member->bytes.size; at += written)
        done = (written = archive_write_data(archive, member->bytes.data + at,
                                             member->bytes.size - at)) > 0;
    archive_entry_free(entry);
    return done;
}

static bool build(const Listing *listing, int (*set_format)(struct archive *), const char *options,
                  FILE *stream, Error *error) {
    locale_t before = begin_utf8();
    struct archive *archive = archive_write_new();
    bool done = set_format(archive) == ARCHIVE_OK &&
                archive_write_set_options(archive, options) == ARCHIVE_OK &&
                archive_write_set_bytes_in_last_block(archive, 1) == ARCHIVE_OK &&
                archive_write_open_FILE(archive, stream) == ARCHIVE_OK;
    for (size_t i = 1; done && i < listing->members.count; i++)
        done = put_member(archive, &listing->members.items[i]);
    done = (done && archive_write_close(archive) == ARCHIVE_OK) ||
           failed(archive, ERROR_UNSUPPORTED, error);
    archive_write_free(archive);
    end_utf8(before);
    return done;
}

bool common_build_iso9660(const Listing *listing, const AssetTarget *target, Error *error) {
    return build(listing, archive_write_set_format_iso9660, "joliet=long,!limit-depth",
                 target->stream, error);
}

static bool build_zip(const Listing *listing, const AssetTarget *target, Error *error) {
    return build(listing, archive_write_set_format_zip, "", target->stream, error);
}

static bool recognise(Bytes file) {
    return format_identify(file) == FORMAT_ARCHIVE;
}

const AssetFormat asset_zip = {"zip",        "a Zip, 7-Zip or RAR archive",
                               ".zip",       .recognise = recognise,
                               .list = list, .build = build_zip};
