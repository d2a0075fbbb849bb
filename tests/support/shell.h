/* Runs ferry as a user would, from a shell in a scratch folder with XDG folders of its own and no
 * display. The folder starts with tests/player/guest/echo.c, built as echo.dol and echo.elf. */
#pragma once

#include "support/testing.h"

#include <jansson.h>

/* Starts a command that draws. Vulkan drivers and SDL's libraries keep memory until they are
 * unloaded, which a leak checker would lay at ferry's door. */
#define DRAWING "export ASAN_OPTIONS=detect_leaks=0;"

/* Starts a command under an X server. One that resets when xdotool leaves would drop a program that
 * is just connecting. */
#define UNDER_X "xvfb-run -a -s '-noreset -screen 0 1280x1024x24' "

/* Starts a run in Dolphin; the script says how. */
#define DOLPHIN "\"$SOURCE_FOLDER\"/tests/support/dolphin.sh "

typedef struct Result {
    int status;
    char out[4096], err[4096];
} Result;

/* A test's set-up and tear-down. */
int shell_start(void **state);
int shell_stop(void **state);

Result shell_run(const char *command);
/* The same, and the command must succeed. */
Result shell(const char *command);

/* The same again, for a command that printf makes. */
__attribute__((format(printf, 1, 2))) Result shell_format(const char *format, ...);

/* The command must end with this status, having said one line, with `cause` in it. */
void assert_refused(const char *command, int status, const char *cause);

/* A number in a JSON file, which must have it. */
double number_in(const char *path, const char *key);

typedef struct Glance {
    uint32_t width, height;
    uint8_t corner[4]; /* The colour near the top left. */
    size_t colors;     /* Roughly how many there are. */
} Glance;

Glance picture_in(const char *path);
/* All of it, as RGBA. The caller frees it. */
void *pixels_in(const char *path, uint32_t *width, uint32_t *height);
