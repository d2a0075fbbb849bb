#include "content/extract.h"

#include "base/log.h"
#include "base/parallel.h"
#include "content/convert.h"
#include "formats/listing.h"
#include "formats/models/j3d.h"

#include <pthread.h>

/* Where a file lies: in a container, if any, and so many deep. */
typedef struct Place {
    Extraction *job;
    const Listing *listing;
    const Member *member;
    unsigned depth;
} Place;

static bool is_spent(const Extraction *job) {
    return job->files > EXTRACT_MOST_FILES || job->bytes > EXTRACT_SIZE_LIMIT ||
           (job->interrupted && *job->interrupted);
}

static bool account(Extraction *job, uint64_t size, Error *error) {
    job->files++;
    job->bytes += size;
    if (job->interrupted && *job->interrupted)
        return error_set(error, ERROR_SYSTEM, "interrupted");
    return !is_spent(job) ||
           error_set(error, ERROR_UNSUPPORTED,
                     "it holds more than the limit of %d files and 64 GiB", EXTRACT_MOST_FILES);
}

typedef ARRAY(Asset) Assets;

/* A model takes the animations in its own archive that move as many joints as it has. */
static void find_animations(const Place *place, const Asset *model, Assets *found) {
    const Listing *listing = place->listing;
    size_t joints = listing && !listing->load ? j3d_joint_count(model) : 0;
    for (size_t i = 0; joints && i < listing->members.count; i++) {
        const Member *member = &listing->members.items[i];
        if (member->is_folder || !asset_has_ending(&asset_j3d_animation, member->name))
            continue;
        Asset animation;
        Error ignored;
        if (listing_load(listing, member, &animation, &ignored) &&
            asset_unpack(&animation, &ignored) && animation.format == &asset_j3d_animation &&
            j3d_joint_count(&animation) == joints)
            array_push(found, animation);
        else
            asset_close(&animation);
    }
}

static bool is_taken(const Place *place, const char *ending) {
    char *path = place->member ? alloc_printf("%s%s", place->member->path, ending) : NULL;
    bool is_member = path && listing_find(place->listing, path);
    free(path);
    return is_member;
}

static bool write_form(const Place *place, const Asset *asset, const AssetFormat *form,
                       const char *stem, Error *error) {
    Assets animations = {0};
    if (form == &asset_glb)
        find_animations(place, asset, &animations);
    char *name = alloc_printf("%s%s", stem, form->endings);
    const Stage *stage = place->job->stage;
    AssetTarget target = {stage_open(stage, name, error),
                          stem,
                          stage,
                          {.with = animations.items, .with_count = animations.count}};
    bool done = target.stream && convert_asset(asset, form, &target, error) &&
                account(place->job, MAX(ftello(target.stream), 0), error);
    done = stage_close(target.stream, name, done, error);
    if (!done)
        stage_remove(stage, name);
    array_each(animation, &animations) asset_close(animation);
    free(animations.items);
    free(name);
    return done;
}

static bool expand(const Place *place, Asset *asset, const char *stem, Error *error);

static bool write_member(const Place *place, const char *name, Error *error) {
    Extraction *job = place->job;
    if (place->member->is_folder)
        return account(job, 0, error) && stage_make_folder(job->stage, name, error);
    Asset inner;
    bool done = listing_load(place->listing, place->member, &inner, error) &&
                account(job, inner.bytes.size, error) &&
                stage_write(job->stage, name, inner.bytes, error);
    asset_forget(place->listing->asset, place->member->bytes);
    if (done && job->descends && !expand(place, &inner, name, error)) {
        asset_blame(&inner, error);
        done = error->kind != ERROR_SYSTEM && !is_spent(job);
        job->failures++;
        if (done)
            log_notice("%s", error->message);
    }
    asset_close(&inner);
    return done;
}

typedef struct Container {
    const Place *outer;
    const char *prefix;
    Listing listing;
    pthread_mutex_t lock; /* For the progress. */
    uint64_t passed, total;
} Container;

static bool write_next(void *context, size_t index, unsigned slot, Error *error) {
    (void)slot;
    Container *container = context;
    const Place *outer = container->outer;
    Place place = {outer->job, &container->listing, &container->listing.members.items[index],
                   outer->depth + 1};
    char *name = alloc_printf("%s%s", container->prefix, place.member->path);
    bool done = !index || write_member(&place, name, error);
    free(name);
    if (!outer->depth && outer->job->progress && container->total) {
        pthread_mutex_lock(&container->lock);
        progress_update(outer->job->progress, container->passed += place.member->bytes.size,
                        container->total);
        pthread_mutex_unlock(&container->lock);
    }
    return done;
}

/* What a file becomes is not known before it is read. CMPR grows eightfold as pixels. */
static uint64_t member_bytes(void *context, size_t index) {
    enum { USUAL_GROWTH = 8 };
    const Container *container = context;
    return (uint64_t)container->listing.members.items[index].bytes.size *
           (container->outer->job->descends ? USUAL_GROWTH : 1);
}

static bool write_members(const Place *outer, const Asset *asset, const char *prefix,
                          Error *error) {
    if (outer->depth == ASSET_DEPTH_LIMIT)
        return error_set(error, ERROR_UNSUPPORTED, "it is deeper than the limit of %d containers",
                         ASSET_DEPTH_LIMIT);
    Container container = {outer, prefix, .lock = PTHREAD_MUTEX_INITIALIZER};
    bool done = listing_open(asset, &container.listing, error);
    array_each(member, &container.listing.members) container.total += member->bytes.size;
    const ParallelBudget budget = {1 << 30, .step_bytes = member_bytes};
    done = done && parallel_each_within(budget, container.listing.members.count, write_next, NULL,
                                        &container, error);
    listing_close(&container.listing);
    return done;
}

static bool has_several_textures(const Asset *asset) {
    Listing listing;
    Error ignored;
    bool has = listing_open(asset, &listing, &ignored) && listing.members.count > 2;
    listing_close(&listing);
    return has;
}

/* Whether what it holds goes into a folder. A font's sheets go beside its JSON instead. */
static bool needs_folder(const Asset *asset) {
    const AssetFormat *format = asset->format;
    if (format->list)
        return true;
    return listing_can_open(format) && format != &asset_brfnt &&
           (format->has_json || has_several_textures(asset));
}

static bool expand(const Place *place, Asset *asset, const char *stem, Error *error) {
    if (!asset_unpack(asset, error))
        return false;
    bool is_plain = !asset->format || asset->format->is_ordinary, done = true;
    char *name = alloc_printf("%s%s", stem, is_plain ? ".bin" : ".d/");
    if (is_plain && asset->compression && !is_taken(place, ".bin"))
        done = account(place->job, asset->bytes.size, error) &&
               stage_write(place->job->stage, name, asset->bytes, error);
    const AssetFormat *forms[CONVERT_MOST_FORMS] = {0};
    bool has_folder = !is_plain && needs_folder(asset);
    if (!is_plain)
        convert_ordinary_forms(asset->format, forms);
    for (size_t i = 0; done && forms[i]; i++)
        if (!(has_folder && forms[i] == &asset_png) && !is_taken(place, forms[i]->endings))
            done = write_form(place, asset, forms[i], stem, error);
    done =
        done && (!has_folder || is_taken(place, ".d") || write_members(place, asset, name, error));
    free(name);
    return done;
}

bool extract_asset(Asset *asset, Extraction *job, Error *error) {
    if (!asset_unpack(asset, error))
        return asset_blame(asset, error);
    const AssetFormat *format = asset->format;
    Place place = {.job = job};
    char *stem = asset_stem(asset_name(asset->path));
    bool done = format && ((format->list && !format->read_movie && !format->read_sound) ||
                           format == &asset_tpl)
                    ? write_members(&place, asset, "", error)
                : asset->compression || (format && !format->is_ordinary)
                    ? expand(&place, asset, stem, error)
                    : error_set(error, ERROR_FOREIGN, "it is %s, which holds nothing to extract",
                                asset_description(asset));
    free(stem);
    return done || asset_blame(asset, error);
}
