/* The host's folders, and GameCube and Wii discs, as containers. */
#include "base/scratch.h"
#include "formats/disc.h"
#include "formats/disc/names.h"
#include "formats/format.h"
#include "formats/listing.h"

#include <dirent.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

static int is_entry(const struct dirent *entry) {
    return stage_is_plain_name(entry->d_name) && !scratch_is_name(entry->d_name);
}

static int by_name(const struct dirent **left, const struct dirent **right) {
    int order = strcasecmp((*left)->d_name, (*right)->d_name);
    return order ? order : strcmp((*left)->d_name, (*right)->d_name);
}

/* Links are followed. A circle of them ends at the limit of depth. */
static bool list_path(const char *folder, Listing *listing, uint32_t parent, Error *error) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_entry, by_name);
    bool done = count >= 0 || error_from_errno(error, folder);
    for (int i = 0; done && i < count; i++) {
        char *path = alloc_printf("%s/%s", folder, entries[i]->d_name);
        struct stat status;
        if (stat(path, &status) != 0)
            done = error_from_errno(error, path);
        else if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
            done = error_set(error, ERROR_UNSUPPORTED, "%s: neither a file nor a folder", path);
        else {
            Member member = {.is_folder = S_ISDIR(status.st_mode)};
            member.bytes.size = member.is_folder ? 0 : status.st_size;
            uint32_t index = listing_add(listing, parent, entries[i]->d_name, member, error);
            done = index && (!member.is_folder || list_path(path, listing, index, error));
        }
        free(path);
    }
    while (count > 0)
        free(entries[--count]);
    free(entries);
    return done;
}

static bool load_file(const Listing *listing, const Member *member, Asset *asset, Error *error) {
    (void)listing, (void)member;
    Asset named = *asset;
    bool done = asset_open(named.path, asset, error);
    asset_close(&named);
    return done;
}

static bool list_folder(const Asset *asset, Listing *listing, Error *error) {
    listing->load = load_file;
    return (asset->is_on_host || error_set(error, ERROR_FOREIGN, "it is not a folder")) &&
           list_path(asset->path, listing, 0, error);
}

typedef struct OpenDisc {
    int descriptor; /* Of a copy, for a disc inside another file. */
    Disc *disc;
    DiscVolume *volume;
    pthread_mutex_t lock; /* For reading it. */
} OpenDisc;

static void close_disc(void *state) {
    OpenDisc *open = state;
    disc_volume_close(open->volume);
    disc_close(open->disc);
    if (open->descriptor >= 0)
        close(open->descriptor);
    free(open);
}

static bool load_extent(const Listing *listing, const Member *member, Asset *asset, Error *error) {
    OpenDisc *open = listing->state;
    if (member->bytes.size > ASSET_SIZE_LIMIT)
        return error_set(error, ERROR_UNSUPPORTED, "%s is past the limit of 2 GiB", member->path);
    uint8_t *data = alloc_zeroed(member->bytes.size, 1);
    pthread_mutex_lock(&open->lock);
    bool done = disc_volume_read(open->volume, member->place, data, member->bytes.size, error);
    pthread_mutex_unlock(&open->lock);
    asset_adopt(asset, (Bytes){data, member->bytes.size});
    return done;
}

static Member member_at(DiscExtent extent) {
    return (Member){.bytes.size = extent.size, .place = extent.offset};
}

/* The table's entries keep their indices, after the folder that holds them all. */
static bool list_volume(const OpenDisc *open, Listing *listing, Error *error) {
    const DiscContents *contents = disc_volume_contents(open->volume);
    bool done = listing_add(listing, 0, "files", (Member){.is_folder = true}, error);
    for (size_t i = 1; done && i < contents->files.count; i++) {
        const DiscFile *file = &contents->files.items[i];
        char *name = disc_text_decode(disc_info(open->disc)->region, file->name);
        done = listing_add(listing, file->parent + 1, name,
                           file->is_folder ? (Member){.is_folder = true} : member_at(file->extent),
                           error);
        free(name);
    }
    const struct {
        const char *path;
        DiscExtent extent;
    } system[] = {{"sys/boot.bin", {0, DISC_HEADER_SIZE}},
                  {"sys/bi2.bin", {DISC_BI2, DISC_BI2_SIZE}},
                  {"sys/apploader.img", contents->apploader},
                  {"sys/main.dol", contents->dol},
                  {"sys/fst.bin", contents->fst}};
    for (size_t i = 0; done && i < COUNT_OF(system); i++)
        done = listing_add_path(listing, system[i].path, member_at(system[i].extent), error);
    return done;
}

static bool list_disc(const Asset *asset, Listing *listing, Error *error) {
    OpenDisc *open = listing->state = alloc_zeroed(1, sizeof *open);
    pthread_mutex_init(&open->lock, NULL);
    listing->close = close_disc;
    listing->load = load_extent;
    open->descriptor = asset->is_on_host ? -1 : asset_descriptor(asset, error);
    if (!asset->is_on_host && open->descriptor < 0)
        return false;
    char *copy = alloc_printf("/proc/self/fd/%d", open->descriptor);
    open->disc = disc_open(asset->is_on_host ? asset->path : copy, error);
    free(copy);
    open->volume = open->disc ? disc_open_game(open->disc, error) : NULL;
    return open->volume && list_volume(open, listing, error);
}

/* A disc's sys/boot.bin begins as the disc does. */
static bool recognise_disc(Bytes file) {
    return file.size != DISC_HEADER_SIZE && format_is_disc(format_identify(file));
}

const AssetFormat asset_folder = {"folder", "a folder", .list = list_folder};
const AssetFormat asset_disc = {"disc", "a GameCube or Wii disc", .recognise = recognise_disc,
                                .list = list_disc};
