#include "formats/dol.h"

#include "base/log.h"

enum { TEXT_SECTIONS = 7, SECTIONS = 18 };

typedef struct DolHeader {
    uint32_t offsets[SECTIONS], addresses[SECTIONS], sizes[SECTIONS];
    uint32_t bss_address, bss_size, entry;
} DolHeader;

static void read_column(Reader *reader, uint32_t column[SECTIONS]) {
    for (unsigned i = 0; i < SECTIONS; i++)
        column[i] = reader_be32(reader);
}

static DolHeader read_header(Bytes file) {
    Reader reader = reader_at(file, 0);
    DolHeader header;
    read_column(&reader, header.offsets);
    read_column(&reader, header.addresses);
    read_column(&reader, header.sizes);
    header.bss_address = reader_be32(&reader);
    header.bss_size = reader_be32(&reader);
    header.entry = reader_be32(&reader);
    return header;
}

bool dol_recognise(Bytes head) {
    DolHeader header = read_header(head);
    if (head.size < DOL_HEADER_SIZE)
        return header.offsets[0] == DOL_HEADER_SIZE;
    bool has_text = false;
    for (unsigned i = 0; i < SECTIONS; i++) {
        if (header.sizes[i] == 0)
            continue;
        if (header.offsets[i] < DOL_HEADER_SIZE || header.offsets[i] >= EXECUTABLE_SIZE_LIMIT ||
            header.sizes[i] >= EXECUTABLE_SIZE_LIMIT)
            return false;
        has_text |= i < TEXT_SECTIONS;
    }
    return has_text && (header.offsets[0] == DOL_HEADER_SIZE || header.entry >> 28 == 8);
}

uint64_t dol_file_size(Bytes head) {
    DolHeader header = read_header(head);
    uint64_t size = DOL_HEADER_SIZE;
    for (unsigned i = 0; i < SECTIONS; i++)
        if (header.sizes[i])
            size = MAX(size, (uint64_t)header.offsets[i] + header.sizes[i]);
    return size;
}

/* Some converters round the last section's size up without padding the file, and some packers count
 * room for text that a user may append. Loaders read what there is. Only a sliver of a section may
 * be absent, and no code. */
static uint32_t stored_size(const DolHeader *header, unsigned section, size_t file_size) {
    enum { MOST_ABSENT = 1024, SLIVERS = 64 };
    uint32_t size = header->sizes[section];
    uint64_t end = (uint64_t)header->offsets[section] + size;
    if (section < TEXT_SECTIONS || end <= file_size ||
        end - file_size > MIN(size / SLIVERS, (uint32_t)MOST_ABSENT))
        return size;
    uint32_t absent = end - file_size;
    log_once(LOG_NOTICE,
             "the program's file lacks the last %u bytes of its data; some are made so, but if "
             "this one fails, copy it again",
             absent);
    return size - absent;
}

bool dol_parse(Bytes file, Executable *executable, Error *error) {
    Bytes bytes;
    if (!executable_slice(file, 0, DOL_HEADER_SIZE, "the DOL header", &bytes, error))
        return false;
    DolHeader header = read_header(bytes);
    for (unsigned i = 0; i < SECTIONS; i++) {
        if (header.sizes[i] == 0)
            continue;
        uint32_t size = stored_size(&header, i, file.size);
        if (!executable_slice(file, header.offsets[i], size, "a section", &bytes, error))
            return false;
        array_push(&executable->segments, (ExecutableSegment){header.addresses[i], bytes});
        if (i < TEXT_SECTIONS)
            array_push(&executable->code, (ExecutableRange){header.addresses[i], header.sizes[i]});
    }
    array_push(&executable->bss, (ExecutableRange){header.bss_address, header.bss_size});
    executable->entry = header.entry;
    return true;
}
