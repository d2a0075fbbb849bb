/* Chooses a tree's files, converts them, and writes the staging folder. */
#include "base/file.h"
#include "base/little.h"
#include "base/parallel.h"
#include "content/images/files.h"
#include "content/pack/movies.h"
#include "content/pack/pack.h"
#include "formats/sound/clip.h"

#include <ctype.h>
#include <ferry/pack.h>
#include <fnmatch.h>

enum { SMALLEST_SIDE = 8 };

typedef struct Preparation {
    Packing *packing;
    const PackRequest *request;
    const Listing *tree;
    Listing small;   /* What goes into the pack. */
    json_t *origins; /* Of the outputs, by their paths in small letters. */
} Preparation;

/* What one file becomes. */
typedef struct Product {
    const char *ending; /* NULL if it is copied. */
    Bytes bytes;
    Budget budget; /* The memory that holds it; the medium, if it is streamed. */
} Product;

static bool matches(const char *pattern, const char *path) {
    pattern += strncmp(pattern, "./", 2) ? 0 : 2;
    size_t length = strlen(pattern);
    char *plain =
        alloc_printf("%.*s", (int)(length - (length && pattern[length - 1] == '/')), pattern);
    bool found = fnmatch(plain, path, FNM_LEADING_DIR | FNM_CASEFOLD) == 0;
    free(plain);
    return found;
}

static bool matches_any(const Texts *patterns, const char *path) {
    array_each(pattern, patterns) {
        if (matches(*pattern, path))
            return true;
    }
    return false;
}

static bool is_chosen(const PackRequest *request, const Member *member) {
    bool is_litter = *member->path == '.' || strstr(member->path, "/.") ||
                     !strcasecmp(member->name, "Thumbs.db") ||
                     !strcasecmp(member->name, "desktop.ini");
    return !is_litter && !matches_any(&request->excluded, member->path) &&
           (!request->only.count || matches_any(&request->only, member->path));
}

static uint32_t fit_side(uint32_t side, const TextureRule *rule) {
    side = MAX(side, rule->needs_powers_of_two ? SMALLEST_SIDE : 1U);
    return rule->needs_powers_of_two ? 1U << (32 - __builtin_clz(side - 1)) : side;
}

static bool convert_texture(const Preparation *job, const Asset *file, const char *path,
                            Product *product, Error *error) {
    const TextureRule *rule = &job->request->profile->textures;
    Picture picture;
    if (!picture_decode(file->bytes, &picture, error))
        return false;
    uint32_t divisor = job->request->downscale;
    while (MAX(picture.width, picture.height) / divisor > rule->largest_side)
        divisor *= 2;
    uint32_t width = fit_side(picture.width / divisor, rule),
             height = fit_side(picture.height / divisor, rule);
    if (width != picture.width / job->request->downscale ||
        height != picture.height / job->request->downscale)
        pack_warn(job->packing, "%s: scaled from %u by %u to %u by %u for the target", path,
                  picture.width, picture.height, width, height);
    bool done = true;
    product->budget = BUDGET_VIDEO;
    if (width != picture.width || height != picture.height ||
        strcmp(rule->codec->ending, file->format->endings) != 0) {
        Picture scaled = picture_scale(&picture, width, height);
        ByteBuffer out = {0};
        bool is_plain = rule->codec->compresses && matches_any(&job->request->uncompressed, path);
        done = rule->codec->write(&scaled, is_plain ? OPACITY_SOFT : picture_opacity(&picture),
                                  &out, error);
        *product = (Product){rule->codec->ending, buffer_bytes(&out), BUDGET_VIDEO};
        free(scaled.pixels);
    }
    free(picture.pixels);
    return done;
}

/* To one channel they all add. To two, left and right stay, and the others go to both. */
static void mix_down(Clip *clip, uint32_t channels) {
    for (size_t i = 0; channels < clip->channels && i < clip->count; i++) {
        const int16_t *from = clip->samples + i * clip->channels;
        int shared = 0;
        for (size_t k = channels; k < clip->channels; k++)
            shared += from[k];
        for (size_t k = 0; k < channels; k++)
            clip->samples[i * channels + k] =
                (int16_t)((from[k] + shared) / (int)(clip->channels - channels + 1));
    }
    clip->channels = MIN(clip->channels, channels);
}

static bool convert_sound(const Preparation *job, const Asset *file, const char *path,
                          Product *product, Error *error) {
    const PackRequest *request = job->request;
    bool is_music = matches("music", path) || matches("*/music", path);
    const SoundRule *rule = is_music ? &request->profile->music : &request->profile->sounds;
    uint32_t rate = MIN(rule->rate, request->sound_rate ? request->sound_rate : UINT32_MAX);
    Clip clip = {0}, resampled = {0};
    bool done = asset_wav.read_sound(file, &clip, error);
    product->budget = is_music ? BUDGET_MEDIUM : BUDGET_SOUND;
    /* Encoding it again would only lose more. */
    bool stays = !strcmp(rule->format->name, "vorbis") && bytes_have_tag(file->bytes, 0, "OggS") &&
                 clip.rate <= rate && clip.channels <= rule->channels;
    if (done && !stays) {
        AssetTarget target = {.stream = asset_memory_stream(&product->bytes)};
        product->ending = rule->format->endings;
        mix_down(&clip, rule->channels);
        done = clip_resample(&clip, MIN(clip.rate, rate), &resampled, error) &&
               rule->format->write_sound(&resampled, &target, error);
        done = stage_close(target.stream, path, done, error);
    }
    free(clip.samples);
    free(resampled.samples);
    return done;
}

static char *with_ending(const char *path, const char *ending) {
    char *stem = asset_stem(path), *result = alloc_printf("%s%s", stem, ending);
    free(stem);
    return result;
}

static const Member *find_beside(const Preparation *job, const char *path, const char *ending) {
    char *other = with_ending(path, ending);
    const Member *found = listing_find(job->tree, other);
    free(other);
    return found;
}

static bool is_movie(const Preparation *job, const Member *member) {
    return member && job->request->profile->movies.codec && movies_has_ending(member->path) &&
           !matches_any(&job->request->kept, member->path);
}

/* A Y4M file has no sound: that is the WAV file of the same name. */
static bool is_sound_track(const Preparation *job, const Member *member) {
    return asset_has_ending(&asset_wav, member->path) &&
           is_movie(job, find_beside(job, member->path, ".y4m"));
}

/* Consoles ignore letter case. */
static bool claim(const Preparation *job, const char *path, const char *origin, Error *error) {
    json_t *text = json_string(path);
    char *key = alloc_printf("%s", path);
    for (char *letter = key; *letter; letter++)
        *letter = (char)tolower((uint8_t)*letter);
    const char *other = json_string_value(json_object_get(job->origins, key));
    bool done =
        (text || error_set(error, ERROR_UNSUPPORTED, "its name is not UTF-8")) &&
        (!other || error_set(error, ERROR_UNSUPPORTED,
                             "it would become %s, and so would %s; rename one", path, other));
    if (done)
        json_object_set_new(job->origins, key, asset_json_text(origin));
    json_decref(text);
    free(key);
    return done;
}

static bool is_short_name(const char *name) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    size_t stem = strspn(name, letters);
    const char *ending = name + stem + (name[stem] == '.');
    return stem <= 8 && strlen(ending) <= 3 && !ending[strspn(ending, letters)];
}

/* Returns the name in the stage of a file that is not in the pack, for the caller to free. */
static char *loose_name(const Preparation *job, const char *path) {
    char *copy = alloc_printf("%s", path), *rest = copy;
    bool is_short = true;
    while (rest)
        is_short &= is_short_name(strsep(&rest, "/"));
    free(copy);
    if (job->request->profile->has_short_names && !is_short)
        pack_warn(job->packing, "%s: the console sees names of only 8 and 3 letters or digits",
                  path);
    return alloc_printf(FILES_FOLDER "/%s", path);
}

static bool prepare_movie(const Preparation *job, const Member *member, const Asset *file,
                          Error *error) {
    MovieRule rule = job->request->profile->movies;
    const Member *track =
        file->format == &asset_y4m ? find_beside(job, member->path, ".wav") : NULL;
    char *sound = track ? alloc_printf("%s/%s", job->request->tree, track->path) : NULL;
    char *path = with_ending(member->path, rule.codec->ending), *name = loose_name(job, path);
    bool done = claim(job, path, member->path, error) &&
                movies_convert(&(MovieJob){file->path, sound, rule, job->request->movie_downscale,
                                           &job->packing->scratch, &job->packing->stage, name},
                               error);
    free(name);
    free(path);
    free(sound);
    return done;
}

static void count_memory(const Preparation *job, const char *path, Budget budget, size_t size) {
    const uint64_t *capacities = job->request->profile->capacities;
    if (budget == BUDGET_MEDIUM)
        return;
    budget = capacities[budget] ? budget : BUDGET_MAIN;
    job->packing->used[budget] += size;
    if (capacities[budget] && size > capacities[budget])
        pack_warn(job->packing,
                  "%s: its %zu KiB are more than the memory for it; it must be streamed", path,
                  size >> 10);
}

static bool store(Preparation *job, const Member *member, const Asset *file, Product product,
                  Error *error) {
    Bytes bytes = product.ending ? product.bytes : file->bytes;
    char *path = product.ending ? with_ending(member->path, product.ending)
                                : alloc_printf("%s", member->path);
    bool done = claim(job, path, member->path, error);
    count_memory(job, path, product.budget, bytes.size);
    if (done && product.budget != BUDGET_MEDIUM && job->request->small_size &&
        bytes.size <= job->request->small_size) {
        done = files_add(&job->small, path, bytes_copy(bytes), error);
    } else if (done) {
        char *name = loose_name(job, path);
        FILE *stream = stage_open(&job->packing->stage, name, error);
        if (stream)
            files_put_part(file, bytes, stream);
        done = stage_close(stream, name, true, error);
        free(name);
    }
    free(path);
    return done;
}

static void check_references(const Preparation *job, const Member *member, const Asset *file) {
    Error ignored;
    json_t *scene = asset_parse_json(file->bytes, &ignored);
    const char *lists[] = {"buffers", "images"};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        tree_each(item, scene, lists[i]) {
            const char *uri = tree_text(item, "uri");
            char *path = alloc_printf("%.*s%s", (int)(strlen(member->path) - strlen(member->name)),
                                      member->path, uri);
            const Member *found = listing_find(job->tree, path);
            if (stage_is_inside(uri) && !strpbrk(uri, ":%") &&
                !(found && is_chosen(job->request, found)))
                pack_warn(job->packing, "the tree is incomplete: %s needs %s", member->path, path);
            free(path);
        }
    json_decref(scene);
}

/* False for a file that only stands for the real one. */
static bool check_whole(const Preparation *job, const Member *member, const Asset *file) {
    static const char pointer[] = "version https://git-lfs.";
    bool is_pointer =
        file->bytes.size >= sizeof pointer && !memcmp(file->bytes.data, pointer, strlen(pointer));
    if (is_pointer || !file->bytes.size)
        pack_warn(job->packing, "the tree is incomplete: %s is %s", member->path,
                  is_pointer ? "a Git LFS pointer; run 'git lfs pull'" : "empty");
    else if (asset_has_ending(&asset_gltf, member->path))
        check_references(job, member, file);
    return !is_pointer && file->bytes.size;
}

/* A file between its conversion, on any core, and its storing, which goes in the tree's order. */
typedef struct Piece {
    Asset file; /* With no path if there is nothing to store. */
    Product product;
    bool is_movie;
    json_t *report; /* Of its own warnings. */
} Piece;

typedef struct Line {
    Preparation *job;
    uint64_t finished, total;
    Piece pieces[PARALLEL_SLOTS];
} Line;

static void clear_piece(Piece *piece) {
    asset_close(&piece->file);
    file_free(&piece->product.bytes);
    json_decref(piece->report);
    *piece = (Piece){0};
}

static bool convert_file(const Preparation *job, const Member *member, Piece *piece, Error *error) {
    static const AssetFormat unread = {.endings =
                                           ".jpg .jpeg .bmp .tga .gif .webp .mp3 .m4a .png .wav"};
    const Asset *file = &piece->file;
    const AssetFormat *format = file->format;
    bool streams =
        movies_has_ending(member->path) || format == &asset_xa || (format && format->read_movie);
    piece->product.budget = streams ? BUDGET_MEDIUM : BUDGET_MAIN;
    if (!check_whole(job, member, file) || matches_any(&job->request->kept, member->path))
        return true;
    if (is_movie(job, member))
        piece->is_movie = true;
    else if (format == &asset_png || format == &asset_dds)
        return convert_texture(job, file, member->path, &piece->product, error);
    else if (format == &asset_wav)
        return convert_sound(job, file, member->path, &piece->product, error);
    else if (asset_has_ending(&unread, member->path))
        pack_warn(job->packing, "%s: copied as it is, since ferry cannot read it", member->path);
    return true;
}

static bool convert_member(void *context, size_t index, unsigned slot, Error *error) {
    Line *line = context;
    Piece *piece = &line->pieces[slot];
    const PackRequest *request = line->job->request;
    piece->report = json_pack("{s[]}", "warnings");
    Preparation own = {&(Packing){request, .report = piece->report}, request,
                       .tree = line->job->tree};
    const Member *member = &own.tree->members.items[index];
    if (*request->stop)
        return error_set(error, ERROR_SYSTEM, "stopped; nothing was changed");
    if (!member->depth || !is_chosen(request, member) || is_sound_track(&own, member))
        return true;
    if (member->is_folder && !member->first)
        pack_warn(own.packing, "the tree is incomplete: %s has no files", member->path);
    return member->is_folder ||
           (files_load(own.tree, member, &piece->file, error) &&
            (convert_file(&own, member, piece, error) || asset_blame(&piece->file, error)));
}

static bool store_member(void *context, size_t index, unsigned slot, Error *error) {
    Line *line = context;
    Preparation *job = line->job;
    Piece *piece = &line->pieces[slot];
    const Member *member = &job->tree->members.items[index];
    json_array_extend(json_object_get(job->packing->report, "warnings"),
                      json_object_get(piece->report, "warnings"));
    bool done = !piece->file.path ||
                (piece->is_movie ? prepare_movie(job, member, &piece->file, error)
                                 : store(job, member, &piece->file, piece->product, error)) ||
                asset_blame(&piece->file, error);
    progress_update(job->request->progress, line->finished += member->bytes.size,
                    MAX(line->total, 1));
    clear_piece(piece);
    return done;
}

static void check_patterns(const Preparation *job, const Texts *patterns, const char *option) {
    bool is_required = patterns == &job->request->required;
    array_each(pattern, patterns) {
        bool found = false;
        array_each(member, &job->tree->members) {
            found = found || (!member->is_folder && matches(*pattern, member->path) &&
                              (!is_required || is_chosen(job->request, member)));
        }
        if (!found)
            pack_warn(job->packing, "%sno file matches --%s %s",
                      is_required ? "the tree is incomplete: " : "", option, *pattern);
    }
}

static bool prepare_files(Preparation *job, Error *error) {
    Line line = {.job = job};
    array_each(member, &job->tree->members) line.total += member->bytes.size;
    bool done = parallel_each(job->tree->members.count, convert_member, store_member, &line, error);
    for (size_t i = 0; i < PARALLEL_SLOTS; i++)
        clear_piece(&line.pieces[i]);
    return done &&
           (json_object_size(job->origins) > 1 ||
            error_set(error, ERROR_FOREIGN, "%s: there is no file to pack", job->request->tree));
}

static bool add_stamp(Preparation *job, Error *error) {
    uint8_t word[4];
    store_le(word, job->request->stamp, sizeof word);
    return !job->request->stamp ||
           files_add(&job->small, FERRY_PACK_STAMP, bytes_copy((Bytes){word, sizeof word}), error);
}

/* The pack is written even if it is empty, since it says which target the folder is for. */
bool pack_prepare(Packing *packing, const Listing *tree, Error *error) {
    const PackRequest *request = packing->request;
    Preparation job = {packing, request, tree,
                       .small.root = alloc_printf("%s", request->profile->name),
                       .origins = json_pack("{ss}", FILES_PACK, "the pack of small files")};
    check_patterns(&job, &request->required, "require");
    check_patterns(&job, &request->only, "only");
    check_patterns(&job, &request->excluded, "exclude");
    check_patterns(&job, &request->kept, "keep");
    const char *name = FILES_FOLDER "/" FILES_PACK;
    FILE *stream = prepare_files(&job, error) && add_stamp(&job, error)
                       ? stage_open(&packing->stage, name, error)
                       : NULL;
    bool done = stream && asset_pack.build(&job.small, &(AssetTarget){.stream = stream}, error);
    listing_close(&job.small);
    json_decref(job.origins);
    return stage_close(stream, name, done, error);
}
