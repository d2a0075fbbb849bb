/* The runtime, and the libraries that go with it. */
#include "base/file.h"
#include "formats/host_elf.h"
#include "standalone/build.h"

#include <libgen.h>
#include <sys/stat.h>
#include <unistd.h>

#define LARGEST_FILE ((size_t)2 << 30)

/* How the names of some libraries begin, a line each. Every desktop and SteamOS has these. They
 * talk to its drivers, or its drivers load them too, so its own must be used. */
extern const char system_libraries[];

typedef ARRAY(char *) Names;

bool standalone_copy(const Stage *stage, const char *from, const char *to, Error *error) {
    Bytes bytes = {0};
    bool done =
        file_read(from, LARGEST_FILE, &bytes, error) && stage_write(stage, to, bytes, error);
    file_free(&bytes);
    return done;
}

static void want(Names *names, const char *name) {
    for (const char *line = system_libraries; *line; line += strspn(line, "\n")) {
        size_t length = strcspn(line, "\n");
        if (!strncmp(name, line, length))
            return;
        line += length;
    }
    array_each(known, names) {
        if (!strcmp(*known, name))
            return;
    }
    array_push(names, alloc_printf("%s", name));
}

static void add_needs(Bytes file, Names *names) {
    Elf64_Shdr section, strings;
    Elf64_Dyn entry;
    if (!host_elf_section(file, SHT_DYNAMIC, &section, &strings))
        return;
    for (uint64_t at = section.sh_offset;
         host_elf_read(file, at, &entry, sizeof entry) && entry.d_tag != DT_NULL;
         at += sizeof entry) {
        uint64_t name = strings.sh_offset + entry.d_un.d_val;
        if (entry.d_tag == DT_NEEDED && name < file.size)
            want(names, (const char *)file.data + name);
    }
}

/* A portable folder's own come first. */
static bool add_library(const Stage *stage, const char *beside, const char *root,
                        const Target *target, size_t index, Names *names, Error *error) {
    const char *name = names->items[index], *architecture = target->architecture;
    char *paths[] = {alloc_printf("%s/" PACKAGE_LIBRARIES "/%s", beside, name),
                     alloc_printf("%s/usr/lib/%s-linux-gnu/%s", root, architecture, name),
                     alloc_printf("%s/lib/%s-linux-gnu/%s", root, architecture, name),
                     alloc_printf("%s/usr/lib64/%s", root, name),
                     alloc_printf("%s/usr/lib/%s", root, name)};
    size_t found = 0;
    while (found + 1 < COUNT_OF(paths) && access(paths[found], F_OK) != 0)
        found++;
    char *to = alloc_printf(PACKAGE_LIBRARIES "/%s", name);
    Bytes file = {0};
    bool done =
        file_read(paths[found], LARGEST_FILE, &file, error) && stage_write(stage, to, file, error);
    add_needs(file, names);
    file_free(&file);
    free(to);
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        free(paths[i]);
    return done;
}

bool standalone_add_runtime(const Stage *stage, const char *program, const char *root,
                            const Target *target, Error *error) {
    Bytes file = {0};
    char *copy = alloc_printf("%s/" PACKAGE_RUNTIME, stage->hidden);
    bool done =
        (!access(program, F_OK) ||
         error_set(error, ERROR_SYSTEM, "%s needs a runtime at %s; 'make arm64' builds one",
                   target->name, program)) &&
        file_read(program, LARGEST_FILE, &file, error) &&
        (package_suits_runtime(file) ||
         error_set(error, ERROR_FOREIGN,
                   "%s is from other sources than this ferry; run 'make arm64' again", program)) &&
        stage_write(stage, PACKAGE_RUNTIME, file, error) &&
        (!chmod(copy, 0755) || error_from_errno(error, copy));
    Names names = {0};
    add_needs(file, &names);
    char *whole = realpath(program, NULL);
    const char *beside = dirname(whole);
    for (size_t i = 0; done && i < names.count; i++)
        done = add_library(stage, beside, root, target, i, &names, error);
    free(whole);
    array_each(name, &names) free(*name);
    free((void *)names.items);
    file_free(&file);
    free(copy);
    return done;
}
