/* Starts a native program. ferry's player takes over the process in place of the program's first
 * constructor, and the rest of them run with main, on the console's first thread. */
#include "host/private.h"
#include "os/boot_info.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef void Constructor(int count, char **words, char **environment);

/* The linker's. */
extern char __executable_start[], __etext[], __data_start[], _end[];
extern Constructor *const __init_array_end[];

int main(int count, char **words);

/* As the console's linker script has them. */
#define ARENA_START 0x80004000u
#define ARENA_END 0x81700000u

static Constructor map_memory, play;

__attribute__((section(".preinit_array"), used)) static Constructor *const before_all = map_memory;
/* The linker is told to take this, which brings in the file. */
__attribute__((section(".init_array.00000"), used)) Constructor *const ferry_sdk_start = play;

__attribute__((weak)) const FerryPort ferry_port;

static char *arguments[2];

static void map_memory(int count, char **words, char **environment) {
    (void)count, (void)words, (void)environment;
    ferry_source_map_memory((SourceImage){__executable_start, __etext, __data_start, _end});
}

void os_find_arena(void) {
    u32 end = BOOT_INFO->bi2 && BOOT_INFO->bi2 < ARENA_END ? BOOT_INFO->bi2 : ARENA_END;
    os_arenas[OS_MEM1] = (OSArena){ARENA_START, end};
}

static void run(void) {
    host_start_heap(_end, (void *)(uintptr_t)SOURCE_RAM_END);
    OSInit();
    host_set_time_base();
    Constructor *const *volatile next = &ferry_sdk_start;
    while (++next < __init_array_end)
        (*next)(1, arguments, environ);
    exit(main(1, arguments));
}

/* As on the console, no destructor runs. */
static void play(int count, char **words, char **environment) {
    (void)environment;
    arguments[0] = words[0];
    SourceProgram program = {&ferry_port, os_is_wii,           &os_first_thread,
                             run,         host_take_interrupt, hardware_idle};
    int status = ferry_source_main(&program, count, words);
    fcloseall();
    _exit(status);
}

OWN void exit(int status) {
    char what[40];
    snprintf(what, sizeof what, "exited with status %d", status);
    if (status)
        os_fail(what);
    OSResetSystem(OS_RESET_HOTRESET, 0, FALSE);
}

void os_fail(const char *what) {
    ferry_source_fail(what);
}

void os_refuse_address(uintptr_t address) {
    char what[128];
    snprintf(what, sizeof what, "gave a device 0x%zx, which is not in the console's memory",
             (size_t)address);
    os_fail(what);
}

BOOL FerryReadOriginal(u32 address, void *to, u32 size) {
    return ferry_source_read_original(address, to, size);
}
