/* Writes ports for ferry init. */
#include "base/file.h"
#include "base/stage.h"
#include "port/library.h"
#include "port/port.h"

#include <ctype.h>
#include <inttypes.h>

#define EXAMPLE "patches/example.c"

static const char example[] = "/* An example. docs/patches.md says what else a patch can do. */\n"
                              "#include <ferry/patch.h>\n"
                              "\n"
                              "FERRY_SWITCH(greets, \"Say hello\", true);\n"
                              "\n"
                              "FERRY_FRAME(greet) {\n"
                              "    if (ferry_setting(greets) && ferry_frame() == 60)\n"
                              "        ferry_log(\"hello from the example patch\");\n"
                              "}\n";

static const char after_game[] =
    "\n"
    "# Patches and mods apply in this order. Turn one off with enabled = no.\n"
    "[patch example]\n"
    "file = " EXAMPLE "\n"
    "\n"
    "# [mod cheats]\n"
    "# file = mods/cheats.txt\n"
    "# enable = Infinite lives\n"
    "\n"
    "# The VR profile. docs/presentations.md lists its keys; with none, ferry guesses.\n"
    "[vr]\n"
    "# camera = 0x80401000\n"
    "# player = [0x80402000] + 0x10\n"
    "# units_per_metre = 100\n"
    "# draw = sky: depth_write=off, triangles=2-12\n";

/* The file's name without its ending, and with nothing that means something in port.ini. */
static char *name_of(const char *game) {
    enum { LONGEST = 60 };
    const char *name = basename(game), *dot = strrchr(name, '.');
    char *copy =
        alloc_printf("%.*s", (int)MIN(dot ? (size_t)(dot - name) : strlen(name), LONGEST), name);
    for (char *at = copy; *at; at++)
        if (iscntrl((unsigned char)*at) || strchr("#;\"'", *at) || (at == copy && *at == ' '))
            *at = '_';
    return copy;
}

static char *describe_game(const ConsoleInfo *info, size_t number) {
    char *name = number ? alloc_printf("%s-%zu", info->id, number) : alloc_printf("%s", info->id);
    char *text = alloc_printf("[game %s]\nid = %s\nhash = %016" PRIx64 "\n"
                              "# symbols = symbols.txt\n",
                              name, info->id, info->program_hash);
    free(name);
    return text;
}

char *port_describe(const char *game, const ConsoleInfo *info) {
    char *name = name_of(game), *part = describe_game(info, 0);
    char *text = alloc_printf("[port]\nname = %s\n\n%s", *name ? name : info->id, part);
    free(name);
    free(part);
    return text;
}

bool port_create(const char *game, const char *folder, Error *error) {
    ConsoleInfo info;
    if (!library_identify(game, &info, error))
        return false;
    char *part = port_describe(game, &info);
    char *patch = alloc_printf("%s/" EXAMPLE, folder);
    char *text = alloc_printf("# docs/ports.md describes this file. It holds nothing of the game.\n"
                              "%s%s",
                              part, after_game);
    Stage stage = {0};
    bool done = stage_begin_whole(&stage, folder, error) &&
                stage_write(&stage, MANIFEST_NAME, bytes_of_text(text), error) &&
                stage_write(&stage, EXAMPLE, bytes_of_text(example), error) &&
                stage_commit(&stage, false, error) && library_choose_patch(patch, error);
    stage_end(&stage);
    if (done)
        library_remember_image(&info, game);
    free(part);
    free(patch);
    free(text);
    return done;
}

static bool append_game(const Manifest *manifest, const ConsoleInfo *info, Error *error) {
    size_t namesakes = 0;
    array_each(part, &manifest->parts) namesakes += part->id && !strcasecmp(part->id, info->id);
    char *part = describe_game(info, namesakes ? namesakes + 1 : 0);
    char *text = alloc_printf("%s\n\n%s", (const char *)manifest->text.data, part);
    bool done = file_write(manifest->path, bytes_of_text(text), error);
    free(part);
    free(text);
    return done;
}

bool port_add_game(const char *game, const char *folder, Error *error) {
    Manifest manifest = {0};
    ConsoleInfo info;
    bool done = manifest_load(&manifest, folder, error) && library_identify(game, &info, error) &&
                (!manifest_find_game(&manifest, &info, error) ||
                 error_set(error, ERROR_USAGE, "%s names this game already", manifest.path)) &&
                append_game(&manifest, &info, error);
    if (done)
        library_remember_image(&info, game);
    manifest_free(&manifest);
    return done;
}
