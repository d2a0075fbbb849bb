/* Lists the files that a command has left out, on standard output. */
#pragma once

#include "formats/disc/names.h"

#include <jansson.h>
#include <stdio.h>

static inline void removed_print(const json_t *paths) {
    for (size_t i = 0; i < json_array_size(paths); i++) {
        char *line = alloc_printf("removed %s", json_string_value(json_array_get(paths, i)));
        disc_text_blank_controls(line);
        puts(line);
        free(line);
    }
}
