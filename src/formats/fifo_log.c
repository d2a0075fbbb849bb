#include "formats/fifo_log.h"

#include "formats/format.h"

#include <ctype.h>

enum { HEADER_SIZE = 128, FRAME_SIZE = 64, UPDATE_SIZE = 24 };
enum { SINCE_TMEM = 4, SINCE_RAM_SIZES = 5, SINCE_ID = 6 };
enum { FLAG_WII = 1, UPDATE_TEXTURE = 1 };

typedef struct Parser {
    Bytes file;
    uint64_t claimed; /* By all parts so far. No two share bytes, so the file's size bounds it. */
    bool damaged;
} Parser;

/* Reads the offset and the count of a part of the file. */
static Bytes take_part(Parser *parser, Reader *from, unsigned unit) {
    Reader part = reader_at(parser->file, reader_le64(from));
    Bytes bytes = reader_bytes(&part, (uint64_t)unit * reader_le32(from));
    parser->claimed += bytes.size;
    parser->damaged |= part.overrun || parser->claimed > parser->file.size;
    return parser->damaged ? (Bytes){0} : bytes;
}

static void read_id(Bytes field, char *id) {
    for (size_t i = 0; i < field.size && isalnum(field.data[i]); i++)
        id[i] = (char)field.data[i];
}

/* Returns the list of frames. Older versions left rubbish where later ones have fields. */
static Bytes read_header(Parser *parser, Reader *header, FifoLog *log) {
    log->bp = take_part(parser, header, 4);
    log->cp = take_part(parser, header, 4);
    log->xf_memory = take_part(parser, header, 4);
    log->xf_registers = take_part(parser, header, 4);
    Bytes frames = take_part(parser, header, FRAME_SIZE);
    log->is_wii = reader_le32(header) & FLAG_WII;
    if (log->version >= SINCE_TMEM)
        log->tmem = take_part(parser, header, 1);
    if (log->version >= SINCE_RAM_SIZES) {
        log->ram_size = reader_le32(header);
        log->ram2_size = reader_le32(header);
    }
    if (log->version >= SINCE_ID)
        read_id(reader_bytes(header, sizeof log->id - 1), log->id);
    return frames;
}

static void read_frame(Parser *parser, Reader record, FifoLog *log) {
    FifoFrame frame = {take_part(parser, &record, 1), .first_update = log->updates.count};
    reader_le64(&record); /* Where the game's own FIFO was. */
    Bytes updates = take_part(parser, &record, UPDATE_SIZE);
    for (; frame.update_count < updates.size / UPDATE_SIZE; frame.update_count++) {
        Reader entry = reader_at(updates, frame.update_count * UPDATE_SIZE);
        FifoUpdate update = {.position = reader_le32(&entry)};
        update.address = reader_le32(&entry);
        update.bytes = take_part(parser, &entry, 1);
        update.is_texture = reader_u8(&entry) == UPDATE_TEXTURE;
        array_push(&log->updates, update);
    }
    array_push(&log->frames, frame);
}

bool fifo_log_parse(Bytes file, FifoLog *log, Error *error) {
    *log = (FifoLog){0};
    Format format = format_identify(file);
    if (format != FORMAT_FIFO_LOG)
        return error_set(error, ERROR_FOREIGN, "not a FIFO log: the file is %s",
                         format_description(format));
    if (file.size < HEADER_SIZE)
        return error_set(error, ERROR_DAMAGED, "the FIFO log is cut short in its header");
    Reader header = reader_at(file, 4);
    log->version = reader_le32(&header);
    uint32_t least_reader = reader_le32(&header);
    if (least_reader > FIFO_LOG_VERSION)
        return error_set(error, ERROR_UNSUPPORTED,
                         "the FIFO log needs a reader of version %u, and ferry reads up to %d",
                         least_reader, FIFO_LOG_VERSION);
    Parser parser = {.file = file};
    Bytes frames = read_header(&parser, &header, log);
    if (parser.damaged)
        return error_set(error, ERROR_DAMAGED, "the FIFO log is cut short or its header damaged");
    for (size_t i = 0; i < frames.size / FRAME_SIZE; i++) {
        read_frame(&parser, reader_at(frames, i * FRAME_SIZE), log);
        if (parser.damaged)
            return error_set(error, ERROR_DAMAGED,
                             "the FIFO log is cut short or damaged in frame %zu", i);
    }
    return log->frames.count || error_set(error, ERROR_DAMAGED, "the FIFO log has no frames");
}

void fifo_log_free(FifoLog *log) {
    free(log->frames.items);
    free(log->updates.items);
    *log = (FifoLog){0};
}
