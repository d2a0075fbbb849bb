/* ferry info: says what a file is. */
#include "base/file.h"
#include "base/log.h"
#include "base/text.h"
#include "cli/functions.h"
#include "cli/inputs.h"
#include "cli/listing.h"
#include "console/game.h"
#include "content/describe.h"
#include "formats/states/snapshot.h"

#include <inttypes.h>
#include <jansson.h>

enum { OPTION_JSON, OPTION_FILES, OPTION_DRAW, OPTION_FUNCTIONS };

static const Option options[] = {
    [OPTION_JSON] = {"json", NULL, "print one JSON object"},
    [OPTION_FILES] = {"files", NULL,
                      "list the files of a disc or a ROM, as an archive's always are"},
    [OPTION_DRAW] = {"draw", "N", "give the whole state of one of a capture's draws"},
    FUNCTION_OPTIONS(OPTION_FUNCTIONS),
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

static void describe_rom(const N64Rom *rom, json_t *object) {
    static const char *const videos[] = {
        [N64_PAL] = "pal", [N64_NTSC] = "ntsc", [N64_MPAL] = "mpal", [N64_ANY_VIDEO] = "any"};
    json_object_update_new(object, json_pack("{ss ss si so ss si}", "title", rom->title, "video",
                                             videos[rom->video], "revision", rom->revision, "entry",
                                             address(rom->entry), "lockout_chip",
                                             n64_lockout_name(rom->lockout), "eeprom_kilobits",
                                             rom->large_eeprom ? 16 : 4));
}

static json_t *describe(Bytes file, Error *error) {
    GameProgram program;
    if (!game_open_program((ConsoleGame){.program = file}, &program, error))
        return NULL;
    ConsoleInfo info = program.info;
    json_t *object = json_pack("{ss ss ss sI}", "format", info.format, "console", info.console,
                               "id", info.id, "size", (json_int_t)file.size);
    if (program.rom.bytes.size)
        describe_rom(&program.rom, object);
    else
        describe_executable(&program.executable, object);
    game_close_program(&program);
    return object;
}

static json_t *describe_partition(const DiscPartition *partition) {
    static const char *const types[] = {"game", "update", "channel"};
    return json_pack("{ss sI}", "type",
                     partition->type < COUNT_OF(types) ? types[partition->type] : "title", "offset",
                     (json_int_t)partition->offset);
}

static json_t *describe_disc_header(const DiscInfo *info) {
    json_t *object =
        json_pack("{ss ss ss so* ss si si sI}", "format", info->container, "console",
                  info->is_wii ? "wii" : "gamecube", "id", info->id, "title",
                  json_string(info->title), "region", disc_region_name(info->region), "disc",
                  info->number + 1, "revision", info->revision, "size", (json_int_t)info->size);
    if (info->is_wii)
        json_object_set_new(object, "partitions", json_array());
    array_each(partition, &info->partitions) {
        json_array_append_new(json_object_get(object, "partitions"), describe_partition(partition));
    }
    return object;
}

static void describe_contents(const DiscContents *contents, json_t *object) {
    json_int_t count = 0, size = 0;
    array_each(file, &contents->files) {
        count += !file->is_folder;
        size += (json_int_t)file->extent.size;
    }
    if (contents->title_id)
        json_object_set_new(object, "title_id", json_sprintf("%016" PRIx64, contents->title_id));
    json_object_update_new(object,
                           json_pack("{sI sI sI}", "program_size", (json_int_t)contents->dol.size,
                                     "files", count, "files_size", size));
}

static json_t *describe_disc(const char *path, Error *error) {
    Disc *disc = disc_open(path, error);
    if (!disc)
        return NULL;
    DiscVolume *volume = disc_open_game(disc, error);
    bool lacks_key = !volume && error->kind == ERROR_UNSUPPORTED;
    json_t *object = volume || lacks_key ? describe_disc_header(disc_info(disc)) : NULL;
    if (volume)
        describe_contents(disc_volume_contents(volume), object);
    if (lacks_key)
        log_notice("%s", error->message);
    disc_volume_close(volume);
    disc_close(disc);
    return object;
}

static json_t *describe_registers(const Snapshot *state) {
    json_t *registers = json_array();
    array_each(item, &state->registers) {
        json_array_append_new(registers, json_pack("{ss so}", "name", item->name, "value",
                                                   json_sprintf("0x%08" PRIX64, item->value)));
    }
    return registers;
}

static json_t *describe_snapshot(const Snapshot *state) {
    uint64_t own_version = 0;
    bool is_own =
        !strcmp(state->emulator, "ferry") && text_to_unsigned(state->version, &own_version);
    char fingerprint[SNAPSHOT_FINGERPRINT_SIZE];
    snapshot_fingerprint(state->file, fingerprint);
    Picture picture;
    Error reason;
    json_t *frame = snapshot_picture(state, &picture, &reason)
                        ? json_pack("{si si}", "width", picture.width, "height", picture.height)
                        : json_string(reason.message);
    free(picture.pixels);
    return json_pack("{ss ss ss so ss ss* ss sI so so}", "format", format_name(FORMAT_STATE),
                     "console", snapshot_console_name(state->console), "id", state->id, "version",
                     is_own ? json_integer((json_int_t)own_version) : json_string(state->version),
                     "emulator", state->emulator, "wrapping",
                     state->is_wrapped ? "retroarch" : NULL, "fingerprint", fingerprint, "memory",
                     (json_int_t)state->ram.size + (json_int_t)state->ram2.size, "frame", frame,
                     "registers", describe_registers(state));
}

static json_t *describe_state(const char *path, Error *error) {
    Snapshot state;
    json_t *object = snapshot_open(path, &state, error) ? describe_snapshot(&state) : NULL;
    snapshot_close(&state);
    return object;
}

static json_t *describe_file(const char *path, Error *error) {
    if (snapshot_recognise(path))
        return describe_state(path, error);
    Bytes file;
    if (!console_read_file(path, &file, error))
        return NULL;
    json_t *object = describe(file, error);
    file_free(&file);
    if (!object)
        error_prefix(error, path);
    return object;
}

static json_t *describe_playback(const char *path, const char *draw, Error *error) {
    bool plays = playback_recognise(path);
    Playback *playback = plays ? playback_open(path, error) : NULL;
    if (plays && !playback)
        return NULL;
    bool chosen = !draw || playback_choose_draw(playback, draw, error);
    json_t *object = chosen ? listing_describe(playback) : NULL;
    playback_close(playback);
    return object;
}

/* A string, a number, or an object of those on one line. */
static void print_value(json_t *value) {
    if (json_is_string(value)) {
        char *text = alloc_printf("%s", json_string_value(value));
        text_blank_controls(text);
        printf(" %s", text);
        free(text);
    } else if (json_is_real(value))
        printf(" %g", json_real_value(value));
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

/* A Zip file that holds one ROM is that game. */
static json_t *describe_any_asset(Asset *asset, Error *error) {
    json_t *object =
        asset->format == &asset_zip && asset->is_on_host ? describe_file(asset->path, error) : NULL;
    object = object ? object : describe_asset(asset, error);
    if (!object)
        asset_blame(asset, error);
    return object;
}

static bool add_members(const char *path, json_t *object, Error *error) {
    Asset asset = {0};
    bool done = json_object_get(object, "members") ||
                (asset_open(path, &asset, error) &&
                 (describe_members(&asset, object, error) || asset_blame(&asset, error)));
    asset_close(&asset);
    return done;
}

static json_t *describe_operand(const Arguments *arguments, bool *is_listed, Error *error) {
    const char *path, *draw = arguments_value(arguments, OPTION_DRAW);
    Asset asset;
    json_t *object = NULL;
    if (inputs_open(arguments->operand, &asset, &path, error)) {
        *is_listed = draw || (path && playback_recognise(path));
        object = *is_listed             ? describe_playback(path ? path : asset.path, draw, error)
                 : !path                ? describe_any_asset(&asset, error)
                 : disc_recognise(path) ? describe_disc(path, error)
                                        : describe_file(path, error);
    }
    asset_close(&asset);
    if (!object || !arguments_value(arguments, OPTION_FILES) ||
        add_members(arguments->operand, object, error))
        return object;
    json_decref(object);
    return NULL;
}

static bool run(const Arguments *arguments, Error *error) {
    if (functions_are_asked(arguments, OPTION_FUNCTIONS))
        return functions_print(arguments, OPTION_FUNCTIONS, arguments_value(arguments, OPTION_JSON),
                               error);
    bool is_listed = false;
    json_t *object = describe_operand(arguments, &is_listed, error);
    if (!object)
        return false;
    if (arguments_value(arguments, OPTION_JSON)) {
        json_dumpf(object, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
        putchar('\n');
    } else if (is_listed) {
        listing_print(object);
    } else {
        print_plainly(object);
    }
    json_decref(object);
    return true;
}

const Command command_info = {
    .name = "info",
    .operand = "FILE",
    .summary = "Says what a file is: its format, its console, its id and what it holds.",
    .example = {"game.rvz --files", "list a disc's files"},
    .needs_operand = true,
    .descends = true,
    .options = options,
    .option_count = COUNT_OF(options),
    .run = run,
};
