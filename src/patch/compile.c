/* A patch is cached by its text as the preprocessor leaves it, so its own headers count too. */
#include "base/cache_home.h"
#include "base/file.h"
#include "base/log.h"
#include "base/scratch.h"
#include "patch/patches.h"
#include "recomp/compiler.h"

#include <ctype.h>
#include <fcntl.h>
#include <inttypes.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xxhash.h>

extern const char patch_header[], patch_kinds[], parity_header[];

enum { LARGEST_TEXT = 64 << 20, LONGEST_NAME = 40 };

/* Arithmetic is the same on every host, and so is char. */
static const char script[] =
    "step=$1 cc=$2 flags=$3 folder=$4 source=$5\n"
    "run() { eval \"$cc $flags\" '-std=gnu17 -O2 -fPIC -ffp-contract=off -fno-strict-aliasing "
    "-fsigned-char -Wno-unused-command-line-argument -I\"$folder\" \"$@\"' </dev/null >&2; }\n"
    "if [ \"$step\" = read ]; then run -E -P \"$source\" -o \"$folder/text\"; else\n"
    "run -Wall -Werror=implicit-function-declaration -c \"$source\" -o \"$folder/patch.o\" &&\n"
    "run -shared \"$folder/patch.o\" -lm -o \"$folder/patch.so\"; fi";

typedef struct Work {
    const char *source, *flags;
    char *cache, *folder;
} Work;

char *patch_name(const char *source) {
    const char *file = basename(source), *dot = strrchr(file, '.');
    size_t length = dot && dot != file ? (size_t)(dot - file) : strlen(file);
    char *name = alloc_printf("%.*s", (int)MIN(length, LONGEST_NAME), file);
    for (char *at = name; *at; at++)
        *at = (char)(isascii(*at) && isalnum(*at) ? tolower(*at) : *at == '-' ? '-' : '_');
    return name;
}

static bool run(const Work *work, const char *step, Error *error) {
    char *source = alloc_printf("%s%s", *work->source == '/' ? "" : "./", work->source);
    const char *arguments[] = {"sh",        "-c",         script, "sh", step, compiler_command(),
                               work->flags, work->folder, source, NULL};
    pid_t child;
    int status = -1;
    if (!posix_spawn(&child, "/bin/sh", NULL, NULL, (char **)arguments, environ))
        while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
        }
    free(source);
    return !status || error_set(error, ERROR_DAMAGED, "%s: the patch does not compile with %s",
                                work->source, compiler_command());
}

static char *find_library(const Work *work, Error *error) {
    char *path = alloc_printf("%s/text", work->folder), *library = NULL;
    Bytes text;
    if (file_write_in(work->folder, "ferry/patch.h", bytes_of_text(patch_header), error) &&
        file_write_in(work->folder, "ferry/kinds.h", bytes_of_text(patch_kinds), error) &&
        file_write_in(work->folder, "ferry/parity.h", bytes_of_text(parity_header), error) &&
        run(work, "read", error) && file_read(path, LARGEST_TEXT, &text, error)) {
        const char *parts[] = {script, work->flags, compiler_command(), basename(work->source)};
        uint64_t hash = XXH3_64bits(text.data, text.size);
        for (size_t i = 0; i < COUNT_OF(parts); i++)
            hash = XXH3_64bits_withSeed(parts[i], strlen(parts[i]), hash);
        library = alloc_printf("%s/%016" PRIx64 ".so", work->cache, hash);
        file_free(&text);
    }
    free(path);
    return library;
}

static bool build(const Work *work, const char *library, Error *error) {
    if (!utimensat(AT_FDCWD, library, NULL, 0))
        return true;
    log_notice("compiling %s", work->source);
    char *built = alloc_printf("%s/patch.so", work->folder);
    Bytes bytes = {0}; /* It has no checksum, so it must be on the disk before it has its name. */
    bool done = run(work, "build", error) && file_read(built, LARGEST_TEXT, &bytes, error) &&
                file_write(library, bytes, error);
    file_free(&bytes);
    free(built);
    return done;
}

char *patch_compile(const char *source, const char *flags, Error *error) {
    Work work = {source, flags, .cache = cache_home_path("code/patches")};
    char *library = NULL;
    bool is_ready = (!access(source, R_OK) || error_from_errno(error, source)) &&
                    file_make_folder(work.cache, error);
    work.folder = is_ready ? scratch_folder(work.cache) : NULL;
    if (is_ready && (work.folder || error_from_errno(error, work.cache))) {
        library = find_library(&work, error);
        if (library && !build(&work, library, error)) {
            free(library);
            library = NULL;
        }
    }
    scratch_end(work.folder);
    free(work.cache);
    return library;
}
