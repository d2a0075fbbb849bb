/* The writer of a save is stopped at each of its steps, which the linker sends through here. */
#include "console/save_file.h"
#include "support/folder.h"

#include <stdio.h>
#include <sys/wait.h>

enum { SIZE = 1 << 16, CUT = 42 };

static int steps_left = -1;
static bool is_durable = true; /* All that has been written would outlast a power cut. */

static void step(void) {
    if (steps_left-- == 0)
        _exit(CUT);
}

size_t real_fwrite(const void *data, size_t size, size_t count,
                   FILE *file) __asm__("__real_fwrite");
size_t cut_fwrite(const void *data, size_t size, size_t count, FILE *file) __asm__("__wrap_fwrite");
int real_fdatasync(int file) __asm__("__real_fdatasync");
int cut_fdatasync(int file) __asm__("__wrap_fdatasync");
int real_rename(const char *from, const char *to) __asm__("__real_rename");
int cut_rename(const char *from, const char *to) __asm__("__wrap_rename");

size_t cut_fwrite(const void *data, size_t size, size_t count, FILE *file) {
    size_t half = size * count / 2;
    step();
    real_fwrite(data, 1, half, file);
    fflush(file);
    is_durable = false;
    step();
    real_fwrite((const char *)data + half, 1, size * count - half, file);
    return count;
}

int cut_fdatasync(int file) {
    step();
    is_durable = true;
    return real_fdatasync(file);
}

int cut_rename(const char *from, const char *to) {
    if (!is_durable)
        abort();
    step();
    int result = real_rename(from, to);
    step();
    return result;
}

static void save(uint8_t version) {
    SaveFile file = {0};
    Error error;
    assert_true(save_file_open(&file, ".", "save", SIZE, &error));
    file.data = memset(alloc_resize(file.data, SIZE, 1), version, SIZE);
    file.size = SIZE;
    save_file_changed(&file);
    save_file_close(&file);
}

static uint8_t whole_version(const char *name) {
    SaveFile file = {0};
    Error error;
    assert_true(save_file_open(&file, ".", name, SIZE, &error));
    assert_int_equal(file.size, SIZE);
    assert_memory_equal(file.data, file.data + 1, SIZE - 1);
    uint8_t version = file.data[0];
    save_file_close(&file);
    return version;
}

TEST(the_old_or_the_new_save_loads_wherever_the_writer_stops) {
    save(1);
    save(2);
    int steps = 0, status = 0;
    do {
        pid_t writer = fork();
        if (!writer) {
            steps_left = steps;
            save(3);
            _exit(0);
        }
        assert_true(waitpid(writer, &status, 0) == writer && WIFEXITED(status));
        uint8_t version = whole_version("save"), previous = whole_version("save.bak");
        assert_true(version == 2 ? previous <= 2 : version == 3 && previous == 2);
        steps++;
    } while (WEXITSTATUS(status) == CUT);
    assert_true(steps >= 10 && whole_version("save") == 3);
}

int main(void) {
    return RUN_TESTS(.set_up = folder_setup, .tear_down = folder_teardown);
}
