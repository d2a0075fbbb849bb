#include "guest/run.h"

#include "base/alloc.h"
#include "base/file.h"
#include "console/console.h"
#include "guest/support/argument.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { AMPLE_FRAMES = 600 };

static void keep_line(void *context, const char *line) {
    Run *run = context;
    size_t used = strlen(run->text);
    snprintf(run->text + used, sizeof run->text - used, "%s\n", line);
}

static Bytes read_program(const char *name) {
    char *path = alloc_printf("%s/%s", GUEST_FOLDER, name);
    Bytes file;
    Error error;
    if (!console_read_file(path, &file, &error))
        fail_msg("%s", error.message);
    free(path);
    return file;
}

Run run_program(RunOptions options) {
    Run run = {0};
    Bytes file = read_program(options.file);
    ConsoleOptions console_options = {.text_sink = keep_line, .sink_context = &run};
    Console *console = console_create((ConsoleGame){.program = file}, &console_options, &run.error);
    assert_non_null(console);
    Machine *machine = console_machine(console);
    if (options.argument)
        store_be32(machine_ram(machine, ARGUMENT_ADDRESS, sizeof(uint32_t)), options.argument);

    RecompOptions recomp_options = {.mode = options.mode, .seed = options.seed, .image = file};
    Recomp *recomp = options.interpret ? NULL : recomp_create(machine, &recomp_options);
    unsigned frames = options.frames ? options.frames : AMPLE_FRAMES;
    while (frames-- && !run.finished && console_run_frame(console, &run.error))
        /* A Nintendo 64 has no way to exit. */
        run.finished = console_finished(console) ||
                       (strstr(options.file, ".z64") && strstr(run.text, "passed\n"));

    run.machine = machine_stats(machine);
    if (recomp) {
        recomp_finish(recomp);
        run.recomp = recomp_stats(recomp);
        recomp_destroy(recomp);
    }
    console_destroy(console);
    file_free(&file);
    return run;
}

/* Set here, and not left to ctest, so that a run by hand never deletes the user's cache. */
int run_forget_native_code(void **state) {
    (void)state;
    char *cache = alloc_printf("%s/%s.cache", GUEST_FOLDER, program_invocation_short_name);
    file_remove_tree(cache);
    int status = setenv("XDG_CACHE_HOME", cache, true);
    free(cache);
    return status;
}
