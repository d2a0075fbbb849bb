/* A disc's modules. Their general code works at any address, so each is linked at one that is free
 * and compiled from there. */
#include "base/progress.h"
#include "formats/listing.h"
#include "formats/rel.h"
#include "standalone/build.h"

enum { PLACE = 16 << 20, ROOM = 7 << 20, LARGEST_FILE = 64 << 20, DEEPEST = 2 };

typedef struct Finder {
    Ahead *ahead;
    Machine *machine;
    Error *error;
} Finder;

static bool add_module(const Finder *finder, Bytes file) {
    uint32_t address = CPU_DIRECT_BASE + PLACE;
    RelSections sections;
    if (file.size > ROOM ||
        !rel_link(file, address, machine_ram(finder->machine, PLACE, ROOM), &sections))
        return true;
    machine_ram_written(finder->machine, PLACE, ROOM);
    for (const RelSection *section = sections.items; section < sections.items + sections.count;
         section++) {
        MachineRange range = {address + section->offset, section->size};
        if (section->is_code && !ahead_add_code(finder->ahead, range, NULL, finder->error))
            return false;
    }
    return true;
}

/* As a.rel, a.rel.szs and RELS.arc are. */
static bool may_hold_modules(const char *name) {
    return strcasestr(name, ".rel") || !strncasecmp(name, "rel", 3);
}

/* What cannot be opened is left to be learned in play. */
static bool add_asset(const Finder *finder, Asset *asset,
                      unsigned depth) { // NOLINT(misc-no-recursion)
    Error ignored;
    if (!asset_unpack(asset, &ignored))
        return true;
    if (!asset->format || !listing_can_open(asset->format))
        return add_module(finder, asset->bytes);
    Listing listing = {0};
    bool done = true;
    if (depth < DEEPEST && listing_open(asset, &listing, &ignored)) {
        array_each(member, &listing.members) {
            Asset inner = {0};
            if (done && !member->is_folder && may_hold_modules(member->name) &&
                listing_load(&listing, member, &inner, &ignored))
                done = add_asset(finder, &inner, depth + 1);
            asset_close(&inner);
        }
    }
    listing_close(&listing);
    return done;
}

static bool is_wanted(const DiscFile *file) {
    return !file->is_folder && file->extent.size <= LARGEST_FILE && may_hold_modules(file->name);
}

static bool add_file(const Finder *finder, DiscVolume *volume, const DiscFile *file) {
    uint8_t *data = alloc_zeroed(file->extent.size + 1, 1);
    bool done =
        disc_volume_read(volume, file->extent.offset, data, file->extent.size, finder->error);
    Asset asset = asset_of("", (Bytes){data, file->extent.size});
    done = done && add_asset(finder, &asset, 0);
    asset_close(&asset);
    free(data);
    return done;
}

bool standalone_add_modules(Ahead *ahead, Machine *machine, Disc *disc, Error *error) {
    DiscVolume *volume = disc_open_game(disc, error);
    if (!volume)
        return false;
    const DiscContents *contents = disc_volume_contents(volume);
    Progress progress = {.label = "compiling modules"};
    uint64_t total = 0, sent = 0;
    array_each(file, &contents->files) total += is_wanted(file) ? file->extent.size : 0;
    bool done = true;
    array_each(file, &contents->files) {
        if (!done || !is_wanted(file))
            continue;
        done = add_file(&(Finder){ahead, machine, error}, volume, file);
        progress_update(&progress, sent += file->extent.size, total);
    }
    progress_finish(&progress);
    disc_volume_close(volume);
    return done;
}
