#include "fuzz/targets.h"

#include "base/file.h"
#include "capture/capture.h"
#include "content/convert.h"
#include "content/cook.h"
#include "content/describe.h"
#include "content/extract.h"
#include "content/pack/release.h"
#include "content/swap.h"
#include "formats/card_image.h"
#include "formats/delta.h"
#include "formats/executable.h"
#include "formats/fifo_log.h"
#include "formats/listing.h"
#include "formats/n64_save.h"
#include "formats/state_file.h"
#include "formats/symbols.h"
#include "fuzz/ports.h"
#include "kit/fake.h"
#include "launcher/banner.h"
#include "n64/vadpcm.h"
#include "parity/coverage.h"
#include "parity/image.h"
#include "parity/observe.h"
#include "parity/score.h"
#include "present/script.h"
#include "present/settings.h"

#include <assert.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_LOADED = 16 << 20 }; /* A disc's files may be all holes, and would only slow it down. */

enum { MOST_ENCODED = 6000 }; /* Encoders are slow, and larger files show them nothing new. */

static const Stage nowhere;

/* Release the result with file_free; it has no data after a failure. */
static Bytes convert(const Asset *source, const AssetFormat *to, const Asset *with) {
    Bytes result;
    Error error;
    AssetTarget target = {
        asset_memory_stream(&result), "out", &nowhere, {.with = with, .with_count = !!with}};
    if (!stage_close(target.stream, "", convert_asset(source, to, &target, &error), &error))
        file_free(&result);
    return result;
}

static void try_converting(const Asset *source, const AssetFormat *to) {
    Bytes result = convert(source, to, NULL);
    file_free(&result);
}

/* The last model that was sound takes every later animation. */
static void animate(const Asset *asset) {
    static Asset model;
    Bytes scene = asset->format == &asset_j3d_model ? convert(asset, &asset_glb, NULL)
                  : model.format                    ? convert(&model, &asset_glb, asset)
                                                    : (Bytes){0};
    if (scene.data && asset->format == &asset_j3d_model &&
        memmem(scene.data, scene.size, "skins", 5)) {
        asset_close(&model);
        model = asset_of("", (Bytes){0});
        asset_adopt(&model, bytes_copy(asset->bytes));
    }
    file_free(&scene);
}

static void open_members(const Asset *asset) {
    Listing listing;
    Error error;
    size_t room = listing_open(asset, &listing, &error) ? MOST_LOADED : 0;
    array_each(member, &listing.members) {
        assert(!*member->path || stage_is_inside(member->path));
        Asset inner = {0};
        if (!member->is_folder && member->bytes.size < room &&
            listing_load(&listing, member, &inner, &error))
            room -= MIN(room, inner.bytes.size);
        asset_close(&inner);
    }
    listing_close(&listing);
}

/* All that the commands can do with a file that is said to be of a format. */
static void open_as(const AssetFormat *format, Bytes input) {
    Asset asset = asset_of("", input);
    asset.is_cooked &= asset.format == format;
    asset.format = format;
    Error error;
    json_t *left = json_array();
    Bytes cooked = cook_asset(&asset, "", left);
    for (const AssetFormat *const *to = asset_formats;
         format->is_ordinary && input.size <= MOST_ENCODED && *to; to++)
        if (!(*to)->is_ordinary && !(*to)->build)
            try_converting(&asset, *to);
    if (format == &asset_j3d_model || format == &asset_j3d_animation)
        animate(&asset);
    if (listing_can_open(format))
        open_members(&asset);
    json_t *description = describe_asset(&asset, &error);
    if (description && format != &asset_disc)
        extract_asset(&asset, &(Extraction){.stage = &nowhere}, &error);
    json_decref(description);
    json_decref(left);
    file_free(&cooked);
    asset_close(&asset);
}

/* The first three bytes give an encoding and a size. */
static void parse_texels(Bytes input) {
    static const char *const names[] = {
        "i4", "i8", "ia4",   "ia8", "ia16", "rgb565", "rgb5a3", "rgba8", "rgba16", "rgba32",
        "c4", "c8", "c14x2", "ci4", "ci8",  "cmpr",   "clut4",  "clut8", "rgb16",  "rgb24"};
    const AssetFormat *formats[] = {&asset_gx_texels, &asset_n64_texels, &asset_psx_texels};
    for (size_t i = 0; input.size > 3 && i < COUNT_OF(formats); i++) {
        Bytes png;
        Error error;
        AssetTarget target = {asset_memory_stream(&png),
                              .options = {.encoding = names[input.data[0] % COUNT_OF(names)],
                                          input.data[1] % 32,
                                          input.data[2] % 32}};
        convert_asset(&(Asset){"", input, .format = formats[i]}, &asset_png, &target, &error);
        fclose(target.stream);
        file_free(&png);
    }
}

static void parse_executable(Bytes input) {
    Executable executable;
    Error error;
    if (executable_parse(input, &executable, &error))
        executable_free(&executable);
}

static void parse_state(Bytes input) {
    StateFile state;
    Error error;
    if (state_file_unpack(input, &state, &error))
        file_free(&state.records);
}

/* The bytes are a card's start, and then a save for an empty card. */
static void parse_card(Bytes input) {
    enum { SIZE = 4 * CARD_MEGABIT };
    static uint8_t card[SIZE];
    Error error;
    bool added;
    card_image_format(card, SIZE, false);
    card_image_add_save(card, input, &added, &error);
    if (input.size)
        memcpy(card, input.data, MIN(input.size, (size_t)SIZE));
    for (unsigned i = 0, count = card_image_check((Bytes){card, SIZE}, &error) ? CARD_FILES : 0;
         i < count; i++) {
        Bytes save;
        if (card_image_read_save((Bytes){card, SIZE}, i, &save, &error))
            file_free(&save);
    }
}

static void parse_n64_save(Bytes input) {
    static const char *const endings[] = {".eep", ".sra", ".fla", ".mpk", ".srm"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        N64Saves saves = {0};
        Error error;
        n64_save_read_foreign(input, endings[i], &saves, &error);
        for (size_t kind = 0; kind < N64_SAVE_KINDS; kind++)
            free(saves.memories[kind]);
    }
}

static void parse_fifo_log(Bytes input) {
    FifoLog log = {0};
    Error error;
    fifo_log_parse(input, &log, &error);
    fifo_log_free(&log);
}

static void parse_capture(Bytes input) {
    Capture capture;
    Error error;
    if (capture_unpack(input, &capture, &error) || capture_decode(input, &capture, &error))
        frame_destroy(capture.frame);
}

/* A patch is its own source. */
static void parse_delta(Bytes input) {
    DeltaTarget target = {.limit = MOST_LOADED};
    Error error;
    if (delta_recognise(input))
        delta_apply(input, delta_source(input), &target, &error);
    free(target.held.items);
}

static void parse_symbols(Bytes input) {
    Symbols symbols = {0};
    Error error;
    symbols_parse(&symbols, input, "", &error);
    symbols_free(&symbols);
}

static void parse_script(Bytes input) {
    Error error;
    script_destroy(script_parse(input, "", &error));
}

static void parse_settings(Bytes input) {
    static Settings settings;
    Error error;
    settings_parse(&settings, input, "", &error);
}

static void parse_image(Bytes input) {
    Error error;
    int file =
        asset_descriptor(&(Asset){.bytes = input}, &error); /* A disc is opened by its path. */
    char *path = alloc_printf("/proc/self/fd/%d", file);
    Asset asset = asset_of(path, input);
    Image image = {0};
    Listing content = {0};
    json_t *removed = NULL;
    FILE *stream = stage_open(&nowhere, "image", &error);
    if (swap_open(&asset, &image, &error) && files_add(&content, "a/b", bytes_copy(input), &error))
        swap_write(&image, &content, FILES_FOLDER, stream, &removed, &error);
    fclose(stream);
    json_decref(removed);
    listing_close(&content);
    image_close(&image);
    asset_close(&asset);
    free(path);
    close(file);
}

/* The bytes are what pack is given as an executable. */
static void parse_release(Bytes input) {
    static const char *const targets[] = {"3ds", "n64"};
    Error error;
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        PackRequest request = {
            .profile = profile_named(targets[i], &error), .executable = "", .title = "a"};
        Release release = {&(Packing){.request = &request},       &request,    &(Listing){0}, input,
                           .icon = {1, 1, 1, 4, (uint8_t[4]){0}}, .name = "a", .title = "a"};
        request.profile->release(&release, &error);
        listing_close(&release.files);
    }
    Program program;
    program_flatten(input, MOST_LOADED, &program, &error);
    free(program.image.items);
    Executable executable;
    ByteBuffer dol = {0};
    if (executable_parse(input, &executable, &error)) {
        program_make_dol(&executable, &dol, &error);
        executable_free(&executable);
    }
    free(dol.items);
}

static void parse_snapshot(Bytes input) {
    Snapshot snapshot;
    Picture picture = {0};
    Error error;
    if (snapshot_parse(input, &snapshot, &error)) {
        snapshot_picture(&snapshot, &picture, &error);
        array_each(bank, &snapshot.banks)
            snapshot_read(&snapshot, bank->address + bank->bytes.size - 3, 8, (uint8_t[8]){0});
    }
    free(picture.pixels);
    snapshot_close(&snapshot);
}

enum { LARGEST_STATE = 40 << 20, GUARD_SIZE = 1 << 20 };

/* Returns the state's size. With a place for it, puts its runs there, or else wipes them out. */
static size_t lay_runs(Reader reader, uint8_t *state, bool wipes) {
    size_t size = 0;
    while (!reader.overrun) {
        size_t zeros = reader_be32(&reader);
        Bytes run = reader_bytes(&reader, reader_be16(&reader));
        if (size + zeros + run.size > LARGEST_STATE)
            break;
        size += zeros;
        for (size_t i = 0; state && i < run.size; i++)
            state[size + i] = wipes ? 0 : run.data[i];
        size += run.size;
    }
    return size;
}

/* A whole state is megabytes long, and mostly memory that no reader looks at. So here the input is
 * runs of a length of zeros, a length of bytes, and those bytes. Allocating that much takes a
 * sanitizer milliseconds, so one mapping serves all, in which each state ends at a guard. */
static void parse_sparse_snapshot(Bytes input) {
    static uint8_t *room;
    Reader reader = {.bytes = input};
    if (reader_be32(&reader) != load_be32("RUNS"))
        return;
    if (!room) {
        room = mmap(NULL, LARGEST_STATE + GUARD_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
        if (room == MAP_FAILED || mprotect(room, LARGEST_STATE, PROT_READ | PROT_WRITE) != 0)
            abort();
    }
    size_t size = lay_runs(reader, NULL, false);
    uint8_t *state = room + LARGEST_STATE - size;
    lay_runs(reader, state, false);
    parse_snapshot((Bytes){state, size});
    lay_runs(reader, state, true);
}

static bool read_input(void *input, uint32_t address, size_t size, uint8_t *bytes) {
    Reader reader = reader_at(*(const Bytes *)input, address & 0xFF);
    Bytes part = reader_bytes(&reader, size);
    return part.size && memcpy(bytes, part.data, size);
}

/* Its observables are read from its own text, and score 1 against themselves. */
static void parse_parity(Bytes input) {
    ParityManifest manifest;
    Picture picture = {0};
    Error error;
    if (parity_manifest_parse(input, "/parity.ini", &manifest, &error)) {
        json_local *values =
            parity_observe(&manifest, &(ParityMemory){read_input, .context = &input}, NULL, NULL);
        parity_classify(&manifest, values);
        parts_each(const Channel, channel, manifest.channels)
            assert(!(parity_score(&manifest, channel, values, values, NULL, NULL) < 1));
    }
    parity_manifest_close(&manifest);
    if (parity_manifest_parse((Bytes){(const uint8_t *)"[coverage foe]\nshows=1", 22}, "/",
                              &manifest, &error))
        json_decref(parity_coverage_parse(input, "", &manifest, &error));
    parity_manifest_close(&manifest);
    if (input.size && *input.data == 'P' && parity_image_decode(input, &picture, &error))
        free(picture.pixels);
}

static void read_vadpcm(const void *source, uint32_t offset, void *to, uint32_t size) {
    const Bytes *file = source;
    assert(offset <= file->size && size <= file->size - offset);
    memcpy(to, file->data + offset, size);
}

static void parse_banner(Bytes input) {
    Banner banner = {0};
    banner_read_disc(&banner, input, false);
    banner_free(&banner);
    banner_read_meta(&banner, input);
}

/* As the kit reads it on the Nintendo 64. */
static void parse_kit_vadpcm(Bytes input) {
    Vadpcm file;
    int16_t samples[VADPCM_FRAME_SAMPLES] = {0};
    if (n64_vadpcm_open(&file, read_vadpcm, &input, input.size) != KIT_OK)
        return;
    assert(file.samples.loop_start < file.samples.count);
    for (uint32_t i = 0; i * VADPCM_FRAME_SAMPLES < file.samples.count; i++) {
        uint8_t frame[VADPCM_FRAME_SIZE];
        read_vadpcm(&input, file.frames_at + i * sizeof frame, frame, sizeof frame);
        n64_vadpcm_decode(&file, frame, samples);
    }
}

static const struct {
    const char *name, *group;
    void (*parse)(Bytes input);
} targets[] = {
    {"texels", "textures", parse_texels},
    {"executable", "programs", parse_executable},
    {"state", "saves", parse_state},
    {"card", "saves", parse_card},
    {"n64-save", "saves", parse_n64_save},
    {"dff", "captures", parse_fifo_log},
    {"capture", "captures", parse_capture},
    {"script", "text", parse_script},
    {"settings", "text", parse_settings},
    {"symbols", "text", parse_symbols},
    {"codes", "text", fuzz_codes},
    {"riivolution", "text", fuzz_riivolution},
    {"port", "text", fuzz_manifest},
    {"profile", "text", fuzz_profile},
    {"delta", "programs", parse_delta},
    {"swap", "discs", parse_image},
    {"snapshot", "saves", parse_snapshot},
    {"sparse-snapshot", "saves", parse_sparse_snapshot},
    {"parity", "text", parse_parity},
    {"release", "programs", parse_release},
    {"kit", "text", fake_parse},
    {"banner", "data", parse_banner},
    {"kit-vadpcm", "sound", parse_kit_vadpcm},
};

static const char *group_of(const AssetFormat *format) {
    return format == &asset_disc || format == &asset_iso9660 || format == &asset_cdi ? "discs"
           : format == &asset_n64_rom                                                ? "programs"
           : format == &asset_json || format == &asset_gltf                          ? "text"
           : format->read_movie                                                      ? "movies"
           : format->read_sound                                                      ? "sound"
           : format->unpack || format->list                                          ? "archives"
           : format->read_scene || format == &asset_j3d_animation || format == &asset_glb ? "models"
           : format->has_json                                                             ? "data"
                              : "textures";
}

/* Bare texels need a size, which the target `texels` gives them. */
static bool has_parser(const AssetFormat *format) {
    return format != &asset_folder && !strstr(format->name, "-texels");
}

size_t fuzz_list(const char *name, FILE *stream) {
    size_t count = 0;
    for (const AssetFormat *const *format = asset_formats; *format; format++)
        if (has_parser(*format) && fuzz_is_chosen(name, (*format)->name, group_of(*format)))
            count += fprintf(stream, "%s\n", (*format)->name) > 0;
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (fuzz_is_chosen(name, targets[i].name, targets[i].group))
            count += fprintf(stream, "%s\n", targets[i].name) > 0;
    return count;
}

size_t fuzz_run(const char *name, Bytes input) {
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (!strcmp(name, targets[i].name))
            targets[i].parse(input), count++;
    const AssetFormat *format = asset_format_named(name);
    if (format && has_parser(format))
        open_as(format, input), count++;
    return count;
}
