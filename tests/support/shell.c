#include "support/shell.h"

#include "support/folder.h"

#include <spng.h>
#include <sys/wait.h>

int shell_start(void **state) {
    folder_setup(state);
    setenv("FERRY_FOLDER", FERRY_FOLDER, 1);
    setenv("SOURCE_FOLDER", SOURCE_FOLDER, 1);
    setenv("ECHO_PROGRAM", FERRY_FOLDER "/tests/player/echo", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    unsetenv("DISPLAY");
    unsetenv("FERRY_DEBUG");
    shell("cp \"$ECHO_PROGRAM.dol\" \"$ECHO_PROGRAM.elf\" .");
    return 0;
}

int shell_stop(void **state) {
    return folder_teardown(state);
}

static void read_text(const char *path, char *text, size_t size) {
    Bytes bytes = bytes_in(path);
    snprintf(text, size, "%s", (const char *)bytes.data);
    file_free(&bytes);
}

Result shell_run(const char *command) {
    char *line = alloc_printf("PATH=\"$FERRY_FOLDER:$PATH\"; (set -e; %s\n) >.out 2>.err", command);
    int status = system(line);
    free(line);
    assert_true(WIFEXITED(status));
    Result result = {.status = WEXITSTATUS(status)};
    read_text(".out", result.out, sizeof result.out);
    read_text(".err", result.err, sizeof result.err);
    return result;
}

Result shell(const char *command) {
    Result result = shell_run(command);
    if (result.status)
        fail_msg("status %d from: %s\n%s%s", result.status, command, result.out, result.err);
    return result;
}

Result shell_format(const char *format, ...) {
    char command[8192];
    va_list arguments;
    va_start(arguments, format);
    assert_in_range(vsnprintf(command, sizeof command, format, arguments), 0, sizeof command - 1);
    va_end(arguments);
    return shell(command);
}

void assert_refused(const char *command, int status, const char *cause) {
    Result result = shell_run(command);
    const char *line_end = strchr(result.err, '\n');
    if (result.status != status || result.out[0] || !line_end || line_end[1] ||
        !strstr(result.err, cause))
        fail_msg("status %d from: %s\n%s%s", result.status, command, result.out, result.err);
}

double number_in(const char *path, const char *key) {
    json_t *object = json_load_file(path, 0, NULL);
    assert_true(json_is_number(json_object_get(object, key)));
    double number = json_number_value(json_object_get(object, key));
    json_decref(object);
    return number;
}

void *pixels_in(const char *path, uint32_t *width, uint32_t *height) {
    Bytes file = bytes_in(path);
    spng_ctx *decoder = spng_ctx_new(0);
    struct spng_ihdr header;
    spng_set_png_buffer(decoder, file.data, file.size);
    assert_int_equal(spng_get_ihdr(decoder, &header), 0);
    size_t count = (size_t)header.width * header.height;
    uint8_t(*pixels)[4] = alloc_zeroed(count, sizeof *pixels);
    assert_int_equal(spng_decode_image(decoder, pixels, count * 4, SPNG_FMT_RGBA8, 0), 0);
    spng_ctx_free(decoder);
    file_free(&file);
    *width = header.width;
    *height = header.height;
    return pixels;
}

Glance picture_in(const char *path) {
    Glance picture = {0};
    uint8_t(*pixels)[4] = pixels_in(path, &picture.width, &picture.height);
    size_t count = (size_t)picture.width * picture.height;
    memcpy(picture.corner, pixels[MIN(4 * picture.width + 32, count - 1)], sizeof picture.corner);
    bool seen[16][16][16] = {0};
    for (size_t i = 0; i < count; i++) {
        bool *color = &seen[pixels[i][0] / 16][pixels[i][1] / 16][pixels[i][2] / 16];
        picture.colors += !*color;
        *color = true;
    }
    free(pixels);
    return picture;
}
