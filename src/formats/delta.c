#include "formats/delta.h"

#include <inttypes.h>
#include <libdeflate.h>
#include <unistd.h>

enum { CHUNK = 1 << 22 };

static bool read_memory(void *data, uint64_t offset, uint8_t *to, size_t size, Error *error) {
    (void)error;
    memcpy(to, (const uint8_t *)data + offset, size);
    return true;
}

DeltaSource delta_source(Bytes bytes) {
    return (DeltaSource){bytes.size, read_memory, (void *)bytes.data};
}

bool delta_damaged(const Delta *delta) {
    return error_set(delta->error, ERROR_DAMAGED, "the patch is damaged or cut off; copy it again");
}

bool delta_mismatch(const Delta *delta) {
    return error_set(delta->error, ERROR_FOREIGN,
                     "the patch is for another game, another revision or an image that no other "
                     "patch has changed");
}

static bool has_room(const Delta *delta, uint64_t size) {
    return size <= delta->target->limit - delta_size(delta) ||
           error_set(delta->error, ERROR_UNSUPPORTED,
                     "the result is larger than the limit of %" PRIu64 " MiB",
                     delta->target->limit >> 20);
}

bool delta_add(const Delta *delta, Bytes bytes) {
    if (!has_room(delta, bytes.size))
        return false;
    buffer_append(&delta->target->held, bytes.data, bytes.size);
    return true;
}

bool delta_copy_source(const Delta *delta, uint64_t from, uint64_t size) {
    const DeltaSource *source = &delta->source;
    if (from > source->size || size > source->size - from)
        return delta_mismatch(delta);
    return !size || (has_room(delta, size) &&
                     source->read(source->context, from, buffer_extend(&delta->target->held, size),
                                  size, delta->error));
}

bool delta_copy_target(const Delta *delta, uint64_t from, uint64_t size) {
    DeltaTarget *target = delta->target;
    if (from >= delta_size(delta))
        return delta_damaged(delta);
    if (!has_room(delta, size))
        return false;
    uint8_t *to = buffer_extend(&target->held, size);
    size_t filed = from < target->flushed ? MIN(size, target->flushed - from) : 0;
    if (filed && pread(fileno(target->file), to, filed, (off_t)from) != (ssize_t)filed)
        return error_from_errno(delta->error, "the patched copy");
    /* A copy that reaches its own start repeats, and so each step can take twice as much. */
    for (size_t at = filed, step; at < size; at += step) {
        const uint8_t *start = target->held.items + (from + filed - target->flushed);
        step = MIN(size - at, (size_t)(to + at - start));
        memcpy(to + at, start, step);
    }
    return true;
}

static uint32_t target_crc(const DeltaTarget *target) {
    return target->held.count
               ? libdeflate_crc32(target->crc, target->held.items, target->held.count)
               : target->crc;
}

static bool flush_from(const Delta *delta, size_t least) {
    DeltaTarget *target = delta->target;
    if (!target->file || target->held.count < least)
        return true;
    if (!fwrite(target->held.items, target->held.count, 1, target->file) || fflush(target->file))
        return error_from_errno(delta->error, "the patched copy");
    target->crc = target_crc(target);
    target->flushed += target->held.count;
    target->held.count = 0;
    return true;
}

bool delta_flush(const Delta *delta) {
    return flush_from(delta, CHUNK);
}

static bool copy_in_chunks(const Delta *delta, __typeof__(delta_copy_source) *copy, uint64_t from,
                           uint64_t size) {
    for (uint64_t done = 0; done < size; done += CHUNK)
        if (!copy(delta, from + done, MIN(size - done, (uint64_t)CHUNK)) || !delta_flush(delta))
            return false;
    return true;
}

/* IPS */

static uint32_t read_be24(Reader *reader) {
    uint32_t high = reader_u8(reader);
    return high << 16 | reader_be16(reader);
}

static bool apply_ips(Delta *delta) {
    enum { END = 0x454F46, REACH = (1 << 24) + (1 << 16) };
    Reader *patch = &delta->patch;
    ByteBuffer *held = &delta->target->held;
    uint64_t head = MIN(delta->source.size, (uint64_t)REACH);
    if (!delta_copy_source(delta, 0, head))
        return false;
    for (uint32_t offset; (offset = read_be24(patch)) != END;) {
        uint32_t size = reader_be16(patch), run = size ? 0 : reader_be16(patch);
        Bytes data = reader_bytes(patch, size ? size : 1);
        if (patch->overrun)
            return delta_damaged(delta);
        buffer_extend(held, MAX(held->count, offset + size + run) - held->count);
        memcpy(held->items + offset, data.data, size);
        memset(held->items + offset, data.data[0], run);
    }
    if (patch->bytes.size - patch->position != 3)
        return copy_in_chunks(delta, delta_copy_source, head, delta->source.size - head);
    uint32_t cut = read_be24(patch);
    held->count = MIN(held->count, cut);
    return true;
}

/* BPS */

static uint64_t bps_number(Reader *reader) {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 56; shift += 7) {
        uint8_t byte = reader_u8(reader);
        value += (uint64_t)((byte & 0x7F) + !!shift) << shift;
        if (byte & 0x80)
            return value;
    }
    reader->overrun = true;
    return 0;
}

static bool check_source(const Delta *delta, uint64_t size, uint32_t expected) {
    const DeltaSource *source = &delta->source;
    uint8_t *chunk = alloc_zeroed(CHUNK, 1);
    uint32_t crc = 0;
    bool read = size == source->size || delta_mismatch(delta);
    for (uint64_t at = 0; read && at < size; at += CHUNK) {
        size_t count = MIN(size - at, (uint64_t)CHUNK);
        read = source->read(source->context, at, chunk, count, delta->error);
        crc = libdeflate_crc32(crc, chunk, count);
    }
    free(chunk);
    return read && (crc == expected || delta_mismatch(delta));
}

/* `cursors` are where the last copies from the source and from the target ended. */
static bool bps_step(Delta *delta, uint64_t cursors[2], uint64_t target_size) {
    enum { KEEP, ADD, COPY_SOURCE, COPY_TARGET };
    uint64_t word = bps_number(&delta->patch), size = (word >> 2) + 1;
    unsigned action = word & 3;
    if (delta->patch.overrun || size > target_size - delta_size(delta))
        return delta_damaged(delta);
    if (action == KEEP)
        return copy_in_chunks(delta, delta_copy_source, delta_size(delta), size);
    if (action == ADD)
        return delta_add(delta, reader_bytes(&delta->patch, size)) && delta_flush(delta);
    uint64_t move = bps_number(&delta->patch), *cursor = &cursors[action == COPY_TARGET];
    *cursor += (move & 1 ? -(move >> 1) : move >> 1) + size;
    return copy_in_chunks(delta, action == COPY_SOURCE ? delta_copy_source : delta_copy_target,
                          *cursor - size, size);
}

static bool apply_bps(Delta *delta) {
    enum { FOOTER = 12 };
    Reader *patch = &delta->patch;
    Bytes whole = patch->bytes;
    if (whole.size < patch->position + FOOTER)
        return delta_damaged(delta);
    patch->bytes.size -= FOOTER;
    Reader footer = reader_at(whole, patch->bytes.size);
    uint32_t source_crc = reader_le32(&footer), result_crc = reader_le32(&footer);
    if (reader_le32(&footer) != libdeflate_crc32(0, whole.data, whole.size - 4))
        return delta_damaged(delta);
    uint64_t source_size = bps_number(patch), target_size = bps_number(patch), cursors[2] = {0};
    reader_bytes(patch, bps_number(patch)); /* Its author's notes. */
    if (!has_room(delta, target_size) || !check_source(delta, source_size, source_crc))
        return false;
    while (delta_size(delta) < target_size)
        if (!bps_step(delta, cursors, target_size))
            return false;
    return target_crc(delta->target) == result_crc || delta_damaged(delta);
}

static const struct {
    const char *magic;
    bool (*apply)(Delta *delta);
} formats[] = {{"PATCH", apply_ips}, {"BPS1", apply_bps}, {"\xD6\xC3\xC4", vcdiff_apply}};

static size_t find_format(Bytes patch) {
    size_t i = 0;
    while (i < COUNT_OF(formats) &&
           (patch.size <= strlen(formats[i].magic) ||
            memcmp(patch.data, formats[i].magic, strlen(formats[i].magic)) != 0))
        i++;
    return i;
}

bool delta_recognise(Bytes patch) {
    return find_format(patch) < COUNT_OF(formats);
}

bool delta_apply(Bytes patch, DeltaSource source, DeltaTarget *target, Error *error) {
    size_t format = find_format(patch);
    if (format == COUNT_OF(formats))
        return error_set(error, ERROR_FOREIGN, "this is not an IPS, BPS or xdelta patch");
    Delta delta = {reader_at(patch, strlen(formats[format].magic)), source, target, error};
    return formats[format].apply(&delta) && flush_from(&delta, 1);
}
