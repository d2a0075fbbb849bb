#include "content/swap.h"

#include "base/file.h"
#include "content/images/files.h"

#include <libgen.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STREAM_BUFFER_SIZE = 1 << 18 };

static const struct {
    const AssetFormat *format;
    bool (*open)(Image *image, Error *error);
} kinds[] = {{&asset_iso9660, image_open_iso},
             {&asset_cdi, image_open_cdi},
             {&asset_disc, image_open_disc},
             {&asset_n64_rom, image_open_rom}};

bool swap_open(const Asset *asset, Image *image, Error *error) {
    *image = (Image){.asset = asset};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (asset->format == kinds[i].format)
            return kinds[i].open(image, error) &&
                   (asset->format != &asset_n64_rom || image->file_system ||
                    error_set(error, ERROR_FOREIGN,
                              "the ROM has no DragonFS; 'ferry pack' can give it one"));
    return error_set(error, ERROR_FOREIGN,
                     "it is %s; give a whole ISO, BIN, CDI, GameCube or Wii disc, or ROM",
                     asset_description(asset));
}

/* A tree with no pack of ours is for any console. */
static bool check_target(const Listing *content, const char *console, Error *error) {
    const Member *member = files_find(content, FILES_PACK);
    Asset pack = {0};
    Listing packed = {0};
    bool done = !member || listing_load(content, member, &pack, error);
    if (done && pack.format == &asset_pack)
        done = (listing_open(&pack, &packed, error) || asset_blame(&pack, error)) &&
               (!*packed.root || strcmp(packed.root, console) == 0 ||
                error_set(error, ERROR_FOREIGN,
                          "the content was packed for %s; pack it with --target %s", packed.root,
                          console));
    listing_close(&packed);
    asset_close(&pack);
    return done;
}

static bool check_content(const Listing *content, json_t *paths, const char *console,
                          Error *error) {
    if (!json_object_size(paths))
        return error_set(error, ERROR_FOREIGN, "the content is empty: it has no files");
    if (listing_find(content, FILES_FOLDER "/" FILES_PACK))
        return error_set(error, ERROR_FOREIGN,
                         "the content is a whole output of 'ferry pack'; give its Content folder");
    return check_target(content, console, error);
}

static bool shares_a_path(const Listing *old, const Listing *content) {
    array_each(member, &content->members) {
        if (!member->is_folder && listing_find(old, member->path))
            return true;
    }
    return false;
}

/* As the image spells it. Most ROMs have their content at the root. */
static const char *choose_folder(const Image *image, const Listing *content, const char *wanted,
                                 Error *error) {
    const char *folder = wanted ? wanted : FILES_FOLDER;
    const Member *found = files_find(&image->files, folder);
    if (!*folder && !image->file_system)
        error_format(error, ERROR_USAGE, "only a ROM's root can be replaced");
    else if (found && found->is_folder)
        return found->path;
    else if (!wanted && image->file_system && shares_a_path(&image->files, content))
        return "";
    else if (wanted && !found)
        return wanted;
    else
        error_format(error, ERROR_FOREIGN,
                     "it has no folder %s; name the one to replace or add with --folder%s", folder,
                     image->file_system ? ", which is / for all files" : "");
    return NULL;
}

bool swap_write(const Image *image, const Listing *content, const char *folder, FILE *stream,
                json_t **removed, Error *error) {
    json_t *after = files_paths(content, "");
    Listing files = {0};
    bool done = check_content(content, after, image->console, error) &&
                (folder = choose_folder(image, content, folder, error)) &&
                files_keep(&files, &image->files, folder, error) &&
                files_graft(&files, content, folder, error) &&
                image->write(image, &files, stream, error);
    if (done) {
        json_t *before = files_paths(&image->files, folder);
        *removed =
            files_removed(before, after, image->files.root && !strcmp(image->files.root, "plain"));
        json_decref(before);
    }
    listing_close(&files);
    json_decref(after);
    return done;
}

/* The new file takes the permissions of the one that it replaces. */
static bool write_image(const SwapRequest *request, const Image *image, const Listing *content,
                        char *path, json_t **removed, Error *error) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && request->out && !request->replaces)
        return error_set(error, ERROR_SYSTEM, "%s is already there; --force replaces it", path);
    if (exists && access(path, W_OK) != 0)
        return error_from_errno(error, path);
    char *copy = alloc_printf("%s", path), *buffer = alloc_zeroed(STREAM_BUFFER_SIZE, 1);
    const char *name = basename(path);
    Stage stage;
    FILE *stream =
        stage_begin(&stage, dirname(copy), error) ? stage_open(&stage, name, error) : NULL;
    if (stream)
        setvbuf(stream, buffer, _IOFBF, STREAM_BUFFER_SIZE);
    if (stream && exists)
        fchmod(fileno(stream), old.st_mode & ACCESSPERMS);
    bool done = stream && (swap_write(image, content, request->folder, stream, removed, error) ||
                           asset_blame(image->asset, error));
    done = stage_close(stream, name, done, error) &&
           (!*request->stop || error_set(error, ERROR_SYSTEM, "stopped; nothing was changed")) &&
           stage_commit(&stage, exists, error);
    stage_end(&stage);
    free(buffer);
    free(copy);
    return done;
}

bool swap_content(const SwapRequest *request, json_t **removed, Error *error) {
    const char *out = request->out ? request->out : request->image;
    char *path = realpath(out, NULL); /* A link stays a link. */
    path = path ? path : alloc_printf("%s", out);
    Asset asset = {0};
    Image image = {0};
    Tree content = {0};
    *removed = NULL;
    bool done = (access(request->image, R_OK) == 0 || error_from_errno(error, request->image)) &&
                (!file_is_within(request->image, request->content) ||
                 error_set(error, ERROR_USAGE, "%s lies inside the content", request->image)) &&
                asset_open(request->image, &asset, error) &&
                (swap_open(&asset, &image, error) || asset_blame(&asset, error)) &&
                tree_open(request->content, &content, error) &&
                write_image(request, &image, &content.listing, path, removed, error);
    tree_close(&content);
    image_close(&image);
    asset_close(&asset);
    free(path);
    return done;
}
