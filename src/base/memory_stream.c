#include "base/memory_stream.h"

#include "base/buffer.h"
#include "base/out_of_memory.h"

#include <errno.h>
#include <string.h>

typedef struct Memory {
    char **data;
    size_t *size;
    ByteBuffer bytes;
    size_t position;
} Memory;

/* Makes it at least this long, with zeros. */
static void extend(Memory *memory, size_t size) {
    ByteBuffer *bytes = &memory->bytes;
    buffer_extend(bytes, MAX(size, bytes->count) - bytes->count + 1);
    *memory->size = --bytes->count;
    *memory->data = (char *)bytes->items;
}

static ssize_t write_memory(void *cookie, const char *bytes, size_t size) {
    Memory *memory = cookie;
    extend(memory, memory->position + size);
    memcpy(memory->bytes.items + memory->position, bytes, size);
    memory->position += size;
    return (ssize_t)size;
}

static int seek_memory(void *cookie, off64_t *offset, int whence) {
    Memory *memory = cookie;
    *offset += (off64_t)(whence == SEEK_CUR   ? memory->position
                         : whence == SEEK_END ? memory->bytes.count
                                              : 0);
    if (*offset < 0) {
        errno = EINVAL;
        return -1;
    }
    memory->position = *offset;
    extend(memory, memory->position);
    return 0;
}

static int close_memory(void *cookie) {
    free(cookie);
    return 0;
}

FILE *memory_stream_open(char **data, size_t *size) {
    Memory *memory = alloc_zeroed(1, sizeof *memory);
    *memory = (Memory){.data = data, .size = size};
    extend(memory, 0);
    FILE *stream = fopencookie(
        memory, "w", (cookie_io_functions_t){NULL, write_memory, seek_memory, close_memory});
    if (!stream)
        out_of_memory();
    return stream;
}
