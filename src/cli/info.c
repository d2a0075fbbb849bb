/* ferry info: says what a file is. */
#include "base/file.h"
#include "cli/command.h"
#include "console/console.h"
#include "formats/executable.h"

#include <inttypes.h>
#include <jansson.h>

enum { OPTION_JSON };

static const Option options[] = {
    [OPTION_JSON] = {"json", NULL, "print one JSON object"},
};

static json_t *address(uint32_t value) {
    return json_sprintf("0x%08" PRIX32, value);
}

static json_t *describe_range(const char *kind, uint32_t start, size_t size) {
    return json_pack("{ss so sI}", "kind", kind, "address", address(start), "size",
                     (json_int_t)size);
}

static void describe_executable(Executable *executable, json_t *object) {
    json_t *ranges = json_array();
    json_int_t instructions = 0;
    array_each(segment, &executable->segments) {
        json_array_append_new(ranges,
                              describe_range("loaded", segment->address, segment->bytes.size));
    }
    array_each(range, &executable->bss) {
        json_array_append_new(ranges, describe_range("zeroed", range->address, range->size));
    }
    array_each(range, &executable->code) {
        instructions += range->size / 4;
    }
    json_object_update_new(object,
                           json_pack("{so sI sI so}", "entry", address(executable->entry),
                                     "instructions", instructions, "symbols",
                                     (json_int_t)executable->functions.count, "memory", ranges));
}

static json_t *describe(Bytes file, Error *error) {
    ConsoleInfo info;
    Executable executable;
    if (!console_identify(file, &info, error) || !executable_parse(file, &executable, error))
        return NULL;
    json_t *object = json_pack("{ss ss ss sI}", "format", info.format, "console", info.console,
                               "id", info.id, "size", (json_int_t)file.size);
    describe_executable(&executable, object);
    executable_free(&executable);
    return object;
}

/* A string, an integer, or an object of those on one line. */
static void print_value(json_t *value) {
    if (json_is_string(value))
        printf(" %s", json_string_value(value));
    else if (json_is_integer(value))
        printf(" %" JSON_INTEGER_FORMAT, json_integer_value(value));
    const char *key;
    json_t *field;
    json_object_foreach(value, key, field) {
        print_value(field);
    }
}

static void print_plainly(json_t *object) {
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        bool is_list = json_is_array(value);
        for (size_t row = 0; row < (is_list ? json_array_size(value) : 1); row++) {
            printf("%-13s", row ? "" : key);
            print_value(is_list ? json_array_get(value, row) : value);
            putchar('\n');
        }
    }
}

static bool run(const Arguments *arguments, Error *error) {
    Bytes file;
    if (!console_read_file(arguments->operand, &file, error))
        return false;
    json_t *object = describe(file, error);
    file_free(&file);
    if (!object)
        return error_prefix(error, arguments->operand);
    if (arguments_value(arguments, OPTION_JSON)) {
        json_dumpf(object, stdout, JSON_INDENT(2));
        putchar('\n');
    } else {
        print_plainly(object);
    }
    json_decref(object);
    return true;
}

const Command command_info = {
    .name = "info",
    .operand = "FILE",
    .summary = "Says what a file is: its format, its console, its id and what it loads.",
    .needs_operand = true,
    .options = options,
    .option_count = COUNT_OF(options),
    .run = run,
};
