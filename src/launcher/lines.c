#include "launcher/lines.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/text.h"

#include <libgen.h>
#include <unistd.h>

enum { SIZE_LIMIT = 16 << 20 };

static bool add_line(void *context, char *line, Error *error) {
    (void)error;
    array_push((Lines *)context, alloc_printf("%s", line));
    return true;
}

bool lines_read(Lines *lines, const char *path, Error *error) {
    Bytes text = {0};
    *lines = (Lines){0};
    bool done =
        access(path, F_OK) != 0 || (file_read(path, SIZE_LIMIT, &text, error) &&
                                    text_each_whole_line(text, path, add_line, lines, error));
    file_free(&text);
    return done;
}

static bool reads_back(const char *line, Error *error) {
    Lines back = {0};
    bool is_same =
        !*line || (text_each_whole_line(bytes_of_text(line), "", add_line, &back, error) &&
                   !lines_find(&back, line) && back.count);
    lines_free(&back);
    return is_same ||
           error_set(error, ERROR_UNSUPPORTED,
                     "'%s' cannot be remembered: it must be one line of UTF-8, with no blank at "
                     "its end",
                     line);
}

bool lines_write(const Lines *lines, const char *path, Error *error) {
    ByteBuffer text = {0};
    bool done = true;
    array_each(line, lines) {
        done = done && reads_back(*line, error);
        buffer_append(&text, *line, strlen(*line));
        buffer_append(&text, "\n", 1);
    }
    char *folder = alloc_printf("%s", path);
    done = done && file_make_folder(dirname(folder), error) &&
           file_write(path, buffer_bytes(&text), error);
    free(folder);
    free(text.items);
    return done;
}

void lines_free(Lines *lines) {
    array_each(line, lines) free(*line);
    free((void *)lines->items);
    *lines = (Lines){0};
}

size_t lines_find(const Lines *lines, const char *line) {
    size_t index = 0;
    while (index < lines->count && strcmp(lines->items[index], line) != 0)
        index++;
    return index;
}

void lines_remove(Lines *lines, size_t index) {
    if (index >= lines->count)
        return;
    free(lines->items[index]);
    memmove((void *)(lines->items + index), (void *)(lines->items + index + 1),
            (--lines->count - index) * sizeof(char *));
}
