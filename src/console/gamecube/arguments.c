#include "console/gamecube/arguments.h"

#include "base/file.h"
#include "base/log.h"
#include "console/gamecube/gamecube.h"

#include <libgen.h>
#include <string.h>

static const uint32_t cached_ram = 0x80000000, magic = 0x5F617267; /* "_arg" */

/* The entry point branches over a mark, and over the record that the loader fills in. */
enum { MARK = 4, RECORD_MAGIC = 8, RECORD_LINE = 12, RECORD_SIZE = 16, RECORD_END = 20 };

/* The CPU has no exception with a vector here, and the program copies the line as it starts. */
enum { LINE = 0x1400, LINE_ROOM = 0x300 };

/* A program that is sent over the network, and so is on no device, is given a name alone. */
static const char bare_name[] = "boot.dol";

/* As libfat calls them. */
static const char *const device_names[] = {
    [CONSOLE_SD_USUAL] = "sd",
    [CONSOLE_SD_SLOT_A] = "carda",
    [CONSOLE_SD_SLOT_B] = "cardb",
    [CONSOLE_SD_SERIAL_PORT] = "sd",
};

/* The loaders keep each program in apps/NAME on the card, and most have their files beside them. */
static void suggest_card(const char *path) {
    char *whole = realpath(path, NULL), *apps = whole ? dirname(dirname(whole)) : NULL;
    if (apps && strcasecmp(basename(apps), "apps") == 0)
        log_notice("the program is not on the SD card; if it misses its files, add --sd %s",
                   dirname(apps));
    free(whole);
}

/* The program's path on the card, or NULL. */
static char *card_path(const Gamecube *gamecube) {
    const char *path = gamecube->game.path;
    char *inside = path && gamecube->sd_folder ? file_path_within(path, gamecube->sd_folder) : NULL;
    char *line =
        inside ? alloc_printf("%s:/%s", device_names[sd_gecko_place(gamecube)], inside) : NULL;
    if (path && !inside && !gamecube->options.sd_folder)
        suggest_card(path);
    free(inside);
    return line;
}

void arguments_pass(Gamecube *gamecube, const Executable *executable) {
    Machine *machine = gamecube->machine;
    uint32_t entry = executable->entry - cached_ram;
    uint8_t *start = machine_ram(machine, entry, RECORD_END);
    if (!start || load_be32(start + MARK) != magic)
        return;
    char *path = card_path(gamecube);
    const char *line = path && strlen(path) < LINE_ROOM ? path : bare_name;
    uint32_t size = strlen(line) + 1;
    memcpy(machine_ram(machine, LINE, size), line, size);
    machine_ram_written(machine, LINE, size);
    store_be32(start + RECORD_MAGIC, magic);
    store_be32(start + RECORD_LINE, cached_ram + LINE);
    store_be32(start + RECORD_SIZE, size);
    machine_ram_written(machine, entry, RECORD_END);
    free(path);
}
