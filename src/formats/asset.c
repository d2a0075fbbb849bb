#include "formats/asset.h"

#include "base/file.h"
#include "base/mapping.h"
#include "base/memory_stream.h"
#include "formats/disc/names.h"
#include "formats/format.h"
#include "formats/listing.h"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define ASSET_ADDRESS(name) &asset_##name,
const AssetFormat *const asset_formats[] = {ASSET_FORMATS(ASSET_ADDRESS) NULL};

/* Smaller files are read, so that a tree of many does not use up the process's mappings. */
enum { SMALLEST_MAPPED = 1 << 18, FORGET_STEP = 1 << 20, JSON_SIZE_LIMIT = 256 << 20 };

const AssetFormat *asset_format_named(const char *name) {
    const AssetFormat *const *format = asset_formats;
    while (*format && strcasecmp((*format)->name, name) != 0)
        format++;
    return *format;
}

const char *asset_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != ':')
        name--;
    return name;
}

char *asset_stem(const char *name) {
    const char *last = asset_name(name), *dot = strrchr(last, '.');
    return alloc_printf("%.*s", (int)(dot && dot > last ? (size_t)(dot - name) : strlen(name)),
                        name);
}

bool asset_has_ending(const AssetFormat *format, const char *path) {
    const char *ending = strrchr(asset_name(path), '.'), *at = format->endings;
    for (size_t length = ending ? strlen(ending) : 0; at && length && (at = strcasestr(at, ending));
         at++)
        if (!at[length] || at[length] == ' ')
            return true;
    return false;
}

static bool has_tag(Asset *asset, const AssetFormat *format) {
    if (!format->tag || asset->bytes.size < 4)
        return false;
    uint32_t start = load_be32(asset->bytes.data), tag = load_be32(format->tag);
    asset->is_cooked = format->cooks && start == __builtin_bswap32(tag);
    return start == tag || asset->is_cooked;
}

static bool fits(const Asset *asset, bool is_little) {
    Error ignored;
    json_t *tree = layout_read(asset->format->layout, asset->bytes,
                               (LayoutStyle){.is_little = is_little}, &ignored);
    json_decref(tree);
    return tree;
}

/* Contents count before names: games give any ending to a compressed file. */
static void identify(Asset *asset) {
    asset->format = NULL;
    asset->is_cooked = false;
    for (const AssetFormat *const *format = asset_formats; *format && !asset->format; format++)
        if (has_tag(asset, *format) || ((*format)->recognise && (*format)->recognise(asset->bytes)))
            asset->format = *format;
    /* In stage.kcl.szs, the ending that counts comes before the compression's. */
    char *name = asset->compression && asset_has_ending(asset->compression, asset->path)
                     ? asset_stem(asset->path)
                     : alloc_printf("%s", asset->path);
    Format kind = format_identify(asset->bytes);
    bool is_open = kind == FORMAT_UNKNOWN || kind == FORMAT_TEXT || kind == FORMAT_EMPTY;
    for (const AssetFormat *const *format = asset_formats; *format && !asset->format; format++)
        if (is_open && !(*format)->tag && !(*format)->recognise && asset_has_ending(*format, name))
            asset->format = *format;
    free(name);
    if (asset->format && asset->format->cooks && !asset->format->tag)
        asset->is_cooked = !fits(asset, false) && fits(asset, true);
}

Asset asset_of(const char *name, Bytes bytes) {
    Asset asset = {.path = alloc_printf("%s", name), .bytes = bytes};
    identify(&asset);
    return asset;
}

void asset_adopt(Asset *asset, Bytes bytes) {
    array_push(&asset->blocks, (void *)bytes.data);
    asset->bytes = bytes;
    asset->is_on_host = false;
    identify(asset);
}

void asset_close(Asset *asset) {
    array_each(block, &asset->blocks) free(*block);
    free(asset->blocks.items);
    mapping_close(asset->mapping);
    free(asset->path);
    *asset = (Asset){0};
}

static bool open_on_host(Asset *asset, Error *error) {
    struct stat status;
    Bytes bytes;
    if (stat(asset->path, &status) != 0)
        return error_from_errno(error, asset->path);
    if (S_ISDIR(status.st_mode))
        asset->format = &asset_folder;
    else if (S_ISREG(status.st_mode) && status.st_size >= SMALLEST_MAPPED) {
        if (!mapping_open(asset->path, &asset->mapping, error))
            return false;
        asset->bytes = asset->mapping;
        identify(asset);
    } else if (file_read(asset->path, ASSET_SIZE_LIMIT, &bytes, error))
        asset_adopt(asset, bytes);
    else
        return false;
    asset->is_on_host = S_ISDIR(status.st_mode) || S_ISREG(status.st_mode);
    return true;
}

void asset_forget(const Asset *asset, Bytes passed) {
    size_t start = (uintptr_t)passed.data - (uintptr_t)asset->mapping.data;
    if (start >= asset->mapping.size)
        return;
    size_t first = start / FORGET_STEP,
           end = MIN(start + passed.size, asset->mapping.size) / FORGET_STEP;
    if (first < end)
        madvise((void *)(asset->mapping.data + first * FORGET_STEP), (end - first) * FORGET_STEP,
                MADV_DONTNEED);
}

bool asset_unpack(Asset *asset, Error *error) {
    for (unsigned depth = 0; asset->format && asset->format->unpack; depth++) {
        if (depth == ASSET_DEPTH_LIMIT)
            return error_set(error, ERROR_UNSUPPORTED, "it is compressed more than %d times over",
                             ASSET_DEPTH_LIMIT);
        Bytes plain;
        FILE *stream = asset_memory_stream(&plain);
        bool done = asset->format->unpack(asset, stream, error);
        done = stage_close(stream, "unpacking", done, error);
        asset->compression = asset->format;
        asset_adopt(asset, plain);
        if (!done)
            return false;
    }
    return true;
}

size_t asset_host_length(const char *path) {
    if (access(path, F_OK) == 0)
        return 0;
    char *prefix = alloc_printf("%s", path), *colon;
    while ((colon = strrchr(prefix, ':')) && (*colon = 0, access(prefix, F_OK) != 0)) {
    }
    size_t length = colon ? strlen(prefix) : 0;
    free(prefix);
    return length;
}

/* Makes the asset its own member, and moves `rest` past that member's name. */
static bool descend(Asset *asset, const char **rest, Error *error) {
    Listing listing = {0};
    Asset inner = {0};
    bool done = listing_open(asset, &listing, error);
    const Member *member = done ? listing_find_start(&listing, rest, error) : NULL;
    done = member && listing_load(&listing, member, &inner, error);
    if (done && !inner.mapping.data) {
        array_each(block, &asset->blocks) array_push(&inner.blocks, *block);
        array_each(block, &listing.blocks) array_push(&inner.blocks, *block);
        inner.mapping = asset->mapping;
        asset->blocks.count = listing.blocks.count = 0;
        asset->mapping = (Bytes){0};
    }
    listing_close(&listing);
    asset_close(done ? asset : &inner);
    if (done)
        *asset = inner;
    return done;
}

bool asset_open(const char *path, Asset *asset, Error *error) {
    size_t length = asset_host_length(path);
    const char *rest = path + (length ? length : strlen(path));
    *asset = (Asset){.path = alloc_printf("%.*s", (int)(rest - path), path)};
    if (!open_on_host(asset, error))
        return false;
    for (unsigned depth = 0; *rest++ == ':'; depth++) {
        if (depth == ASSET_DEPTH_LIMIT)
            return error_set(error, ERROR_UNSUPPORTED, "%s: deeper than the limit of %d containers",
                             path, ASSET_DEPTH_LIMIT);
        if (!asset_unpack(asset, error) || (*rest && !descend(asset, &rest, error)))
            return asset_blame(asset, error);
    }
    return true;
}

const char *asset_description(const Asset *asset) {
    return asset->format ? asset->format->description
                         : format_description(format_identify(asset->bytes));
}

bool asset_blame(const Asset *asset, Error *error) {
    size_t length = strlen(asset->path);
    if (strncmp(error->message, asset->path, length) != 0 || error->message[length] != ':')
        error_prefix(error, asset->path);
    return false;
}

bool asset_open_beside(const Asset *asset, const char *name, Asset *other, Error *error) {
    *other = (Asset){0};
    if (!*asset->path || !stage_is_inside(name))
        return error_set(error, ERROR_SYSTEM, "there is no %s beside it", name);
    char *base = alloc_printf("%s", asset->path);
    bool done = false;
    for (bool more = true; more && !done;) {
        char *path = alloc_printf("%.*s%s", (int)(asset_name(base) - base), base, name);
        asset_close(other);
        done = asset_open(path, other, error);
        free(path);
        more = asset_host_length(base);
        if (more)
            *strrchr(base, ':') = 0;
    }
    free(base);
    return done;
}

int asset_descriptor(const Asset *asset, Error *error) {
    int file = memfd_create("ferry", MFD_CLOEXEC);
    ssize_t written = 1;
    for (size_t at = 0; file >= 0 && written > 0 && at < asset->bytes.size; at += written)
        written = write(file, asset->bytes.data + at, asset->bytes.size - at);
    if (file >= 0 && written > 0)
        return file;
    error_from_errno(error, asset->path);
    if (file >= 0)
        close(file);
    return -1;
}

json_t *asset_tree(const Asset *asset, Error *error) {
    return layout_read(asset->format->layout, asset->bytes,
                       (LayoutStyle){.is_little = asset->is_cooked}, error);
}

json_t *asset_model(const AssetFormat *format, const AssetOptions *options, json_t *defaults,
                    Error *error) {
    if (!options->like || options->like->format != format)
        return defaults;
    json_decref(defaults);
    return asset_tree(options->like, error);
}

json_t *asset_json_text(const char *text) {
    json_t *value = json_string(text);
    char *decoded = value ? NULL : disc_text_decode(DISC_REGION_JAPAN, text);
    value = value ? value : json_string(decoded);
    free(decoded);
    return value;
}

FILE *asset_memory_stream(Bytes *bytes) {
    return memory_stream_open((char **)&bytes->data, &bytes->size);
}

void asset_put(FILE *stream, Bytes bytes) {
    if (bytes.size)
        fwrite(bytes.data, 1, bytes.size, stream);
}

void asset_put_aligned(FILE *stream, Bytes bytes, size_t alignment) {
    asset_put(stream, bytes);
    for (size_t size = bytes.size; size % alignment; size++)
        fputc(0, stream);
}

json_t *asset_parse_json(Bytes file, Error *error) {
    if (bytes_have_tag(file, 0, "\xEF\xBB\xBF"))
        file = (Bytes){file.data + 3, file.size - 3};
    json_error_t cause;
    json_t *tree = NULL;
    if (file.size > JSON_SIZE_LIMIT)
        error_format(error, ERROR_UNSUPPORTED, "the JSON is past the limit of 256 MiB");
    else if (file.size >= 2 && (!file.data[0] || !file.data[1] || file.data[0] >= 0xFE))
        error_format(error, ERROR_DAMAGED, "the text is UTF-16; save it as UTF-8");
    else {
        tree = json_loadb(file.size ? (const char *)file.data : "", file.size,
                          JSON_REJECT_DUPLICATES, &cause);
        if (!tree)
            error_format(error, ERROR_DAMAGED, "line %d: %s", cause.line, cause.text);
    }
    return tree;
}

const AssetFormat asset_json = {"json", "a JSON file", ".json", .is_ordinary = true};
