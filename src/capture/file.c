/* A capture's file: a signature, the version, and one Zstandard frame of records. */
#include "base/file.h"
#include "capture/capture.h"
#include "formats/format.h"

#include <assert.h>
#include <zstd.h>

enum { AT_VERSION = 8, HEADER_SIZE = 12 };

static const char signature[AT_VERSION] = "FERRYCAP";

static Bytes compress(Bytes records) {
    size_t room = ZSTD_compressBound(records.size);
    uint8_t *data = memcpy(alloc_zeroed(HEADER_SIZE + room, 1), signature, sizeof signature);
    store_be32(data + AT_VERSION, CAPTURE_VERSION);
    ZSTD_CCtx *context = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, true);
    size_t size = ZSTD_compress2(context, data + HEADER_SIZE, room, records.data, records.size);
    ZSTD_freeCCtx(context);
    assert(!ZSTD_isError(size));
    return (Bytes){data, HEADER_SIZE + size};
}

static bool too_large(Error *error) {
    return error_set(error, ERROR_UNSUPPORTED, "the capture is past the limit of %d MiB",
                     CAPTURE_SIZE_LIMIT >> 20);
}

/* What would not open again is never written. */
bool capture_pack(const Capture *capture, Bytes *file, Error *error) {
    Bytes records = capture_encode(capture);
    Capture again = {0};
    bool sound = (records.size <= CAPTURE_SIZE_LIMIT || too_large(error)) &&
                 (capture_decode(records, &again, error) ||
                  error_prefix(error, "this frame cannot be captured"));
    if (sound)
        *file = compress(records);
    frame_destroy(again.frame);
    file_free(&records);
    return sound;
}

bool capture_unpack(Bytes file, Capture *capture, Error *error) {
    Reader reader = {.bytes = file};
    Bytes head = reader_bytes(&reader, sizeof signature);
    if (reader.overrun || memcmp(head.data, signature, sizeof signature) != 0)
        return error_set(error, ERROR_FOREIGN, "not one of ferry's captures: the file is %s",
                         format_description(format_identify(file)));
    *capture = (Capture){.version = reader_be32(&reader)};
    if (capture->version > CAPTURE_VERSION)
        return error_set(
            error, ERROR_UNSUPPORTED,
            "the capture has version %u, and this ferry reads up to %d; use a later one",
            capture->version, CAPTURE_VERSION);
    Bytes packed = reader_bytes(&reader, file.size - reader.position);
    unsigned long long size = ZSTD_getFrameContentSize(packed.data, packed.size);
    if (!capture->version || size >= ZSTD_CONTENTSIZE_ERROR)
        return error_set(error, ERROR_DAMAGED, "the capture is cut short or damaged in its header");
    if (size > CAPTURE_SIZE_LIMIT)
        return too_large(error);
    uint8_t *records = alloc_resize(NULL, size + 1, 1);
    bool done = ZSTD_decompress(records, size, packed.data, packed.size) == size
                    ? capture_decode((Bytes){records, size}, capture, error)
                    : error_set(error, ERROR_DAMAGED, "the capture is cut short or damaged");
    free(records);
    return done;
}
