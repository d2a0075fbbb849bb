#include "content/pack/release.h"

#include "base/file.h"
#include "formats/png.h"

#include <ctype.h>
#include <stdarg.h>
#include <sys/stat.h>
#include <xxhash.h>

enum { LONGEST_NAME = 26, LONGEST_TITLE = 63, LARGEST_BOOT = 16 << 20 };

const char *release_path(Release *release, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(release->path, sizeof release->path, format, arguments);
    va_end(arguments);
    return release->path;
}

bool release_add(Release *release, const char *path, Bytes bytes, Error *error) {
    return files_add(&release->files, path, bytes_copy(bytes), error);
}

bool release_add_icon(Release *release, const char *path, uint32_t width, uint32_t height,
                      Error *error) {
    Picture icon = picture_fit(&release->icon, width, height);
    Bytes png;
    bool done = png_encode(icon.pixels, width, height, &png, error) &&
                files_add(&release->files, path, png, error);
    free(icon.pixels);
    return done;
}

bool release_add_content(Release *release, const char *folder, Error *error) {
    char *path = alloc_printf("%s%s" FILES_FOLDER, folder, *folder ? "/" : "");
    bool done = files_graft(&release->files, &release->added, folder, error) &&
                files_graft(&release->files, release->content, path, error);
    free(path);
    return done;
}

bool release_put_folder(Release *release, const char *folder, Error *error) {
    bool done = true;
    array_each(member, &release->files.members) {
        if (!done || member->is_folder)
            continue;
        char *name = alloc_printf("%s/%s", folder, member->path);
        FILE *stream = stage_open(&release->packing->stage, name, error);
        done = stage_close(stream, name,
                           stream && files_put(&release->files, member, stream, error), error);
        free(name);
    }
    listing_close(&release->files);
    return done;
}

bool release_close(Release *release, FILE *stream, bool done, Error *error) {
    if (stream && fseeko(stream, 0, SEEK_END) == 0)
        release->packing->used[BUDGET_MEDIUM] = ftello(stream);
    listing_close(&release->files);
    return stage_close(stream, release->path, done, error);
}

void release_blame_executable(const Release *release, const char *what, Error *error) {
    error_format(error, ERROR_FOREIGN, "%s: for %s, the executable must be %s",
                 release->request->executable, release->request->profile->name, what);
}

void release_blame_boot(const Release *release, const char *what, Error *error) {
    error_format(error, ERROR_FOREIGN, "%s: for %s, --boot must be %s", release->request->boot,
                 release->request->profile->name, what);
}

bool release_desktop(Release *release, Error *error) {
    char *path = alloc_printf("%s/app/%s", release->packing->stage.hidden, release->name);
    struct stat status;
    bool done = release_add(release, release->name, release->executable, error) &&
                release_add_content(release, "", error) &&
                release_put_folder(release, "app", error) &&
                ((!stat(release->request->executable, &status) &&
                  !chmod(path, status.st_mode & ACCESSPERMS)) ||
                 error_from_errno(error, release->name));
    free(path);
    return done;
}

static bool choose_names(Release *release, Error *error) {
    const PackRequest *request = release->request;
    char *stem = asset_stem(request->executable ? asset_name(request->executable) : "game");
    snprintf(release->name, LONGEST_NAME + 1, "%s", request->name ? request->name : stem);
    free(stem);
    for (char *letter = release->name; *letter; letter++)
        if (!isalnum((uint8_t)*letter) && *letter != '-')
            *letter = '_';
    if (!*release->name || (request->name && strcmp(request->name, release->name) != 0))
        return error_set(error, ERROR_USAGE, "--name is up to %d letters, digits, - and _",
                         LONGEST_NAME);
    const char *end = release->title = request->title ? request->title : release->name;
    while (*end >= ' ' && *end <= '~')
        end++;
    return (!*end && end > release->title && end - release->title <= LONGEST_TITLE) ||
           error_set(error, ERROR_USAGE, "--title is up to %d characters of ASCII", LONGEST_TITLE);
}

/* Consoles file saves under the id, so each name has its own. */
static bool choose_id(Release *release, Error *error) {
    const char *pattern = release->request->profile->id_pattern, *given = release->request->id;
    uint64_t hash = XXH3_64bits(release->name, strlen(release->name));
    bool fits = !given || (pattern && strlen(given) == strlen(pattern));
    for (size_t i = 0; pattern && pattern[i]; i++, hash /= 26) {
        char kind = pattern[i];
        release->id[i] = (char)(kind == '#'          ? '0' + hash % 10
                                : strchr("@?", kind) ? 'A' + hash % 26
                                                     : (uint8_t)kind);
        fits = fits && (!given || (kind != '#' && isupper((uint8_t)given[i])) ||
                        (kind != '@' && isdigit((uint8_t)given[i])));
    }
    if (!fits)
        return error_set(error, ERROR_USAGE, "--id must have the form of %s", release->id);
    if (given)
        snprintf(release->id, sizeof release->id, "%s", given);
    return true;
}

static bool check_options(const PackRequest *request, Error *error) {
    const Profile *profile = request->profile;
    bool takes_boot = profile->boot_advice || profile->release == release_gamecube ||
                      profile->release == release_wii;
    const struct {
        const char *name;
        bool is_given, applies;
    } uses[] = {{"id", request->id, profile->id_pattern},
                {"boot", request->boot, takes_boot},
                {"save", request->save, profile->is_cartridge},
                {"dragonfs", request->dragonfs, profile->is_cartridge},
                {"add", request->added.count, true}};
    for (size_t i = 0; i < COUNT_OF(uses); i++)
        if (uses[i].is_given && (!uses[i].applies || !request->executable))
            return error_set(error, ERROR_USAGE, "--%s has no meaning %s %s", uses[i].name,
                             uses[i].applies ? "without" : "for",
                             uses[i].applies ? "--executable" : profile->name);
    return true;
}

/* With no icon given, it is one colour. */
static bool read_inputs(Release *release, Error *error) {
    const PackRequest *request = release->request;
    if (!request->icon)
        release->icon =
            picture_scale(&(Picture){1, 1, 1, 4, (uint8_t[]){0x30, 0x60, 0x90, 0xFF}}, 1, 1);
    bool done = (!request->icon || picture_read(request->icon, &release->icon, error)) &&
                (!request->boot || file_read(request->boot, LARGEST_BOOT, &release->boot, error)) &&
                (!request->executable || file_read(request->executable, EXECUTABLE_SIZE_LIMIT,
                                                   &release->executable, error));
    array_each(path, &request->added) {
        Bytes bytes;
        done = done && file_read(*path, EXECUTABLE_SIZE_LIMIT, &bytes, error) &&
               files_add(&release->added, asset_name(*path), bytes, error);
    }
    return done;
}

static bool write_release(Release *release, Error *error) {
    const PackRequest *request = release->request;
    const Profile *profile = request->profile;
    if (request->executable && profile->boot_advice && !request->boot)
        pack_warn(release->packing, "%s", profile->boot_advice);
    release->packing->used[BUDGET_MEDIUM] += release->executable.size;
    release->packing->used[BUDGET_MAIN] += release->executable.size;
    return (!request->executable || profile->release(release, error)) &&
           (!request->icon || !profile->write_save || profile->write_save(release, error));
}

bool pack_release(Packing *packing, const Listing *content, Error *error) {
    Release release = {packing, packing->request, .content = content};
    bool done = check_options(packing->request, error) && choose_names(&release, error) &&
                choose_id(&release, error) && read_inputs(&release, error) &&
                (!content || write_release(&release, error));
    listing_close(&release.files);
    listing_close(&release.added);
    file_free(&release.executable);
    file_free(&release.boot);
    free(release.icon.pixels);
    return done;
}
