#include "content/convert.h"

#include "base/file.h"
#include "base/parallel.h"
#include "formats/listing.h"
#include "formats/models/gltf.h"
#include "formats/movies/movie.h"
#include "formats/textures/texture.h"

static bool to_json(const Asset *source, const AssetFormat *to, const AssetTarget *target,
                    Error *error) {
    (void)to;
    const AssetFormat *from = source->format;
    json_t *tree = layout_read(from->layout, source->bytes,
                               (LayoutStyle){source->is_cooked, .is_for_people = true}, error);
    bool done = tree && (!from->to_json || from->to_json(tree, target, error));
    if (done) {
        json_t *whole = json_pack("{ss}", "format", from->name);
        json_object_update(whole, tree);
        json_dumpf(whole, target->stream, JSON_INDENT(1) | JSON_REAL_PRECISION(9));
        fputc('\n', target->stream);
        json_decref(whole);
    }
    json_decref(tree);
    return done;
}

static bool from_json(const Asset *source, const AssetFormat *to, const AssetTarget *target,
                      Error *error) {
    json_t *tree = asset_parse_json(source->bytes, error);
    Bytes file = {0};
    bool done = tree &&
                (strcmp(tree_text(tree, "format"), to->name) == 0 ||
                 error_set(error, ERROR_FOREIGN, "its \"format\" must be \"%s\" for %s", to->name,
                           to->description)) &&
                (!to->from_json || to->from_json(tree, source, error)) &&
                layout_write(to->layout, tree, (LayoutStyle){.is_for_people = true}, &file, error);
    asset_put(target->stream, file);
    file_free(&file);
    json_decref(tree);
    return done;
}

static int by_number(const void *left, const void *right) {
    return strverscmp((*(const Member **)left)->path, (*(const Member **)right)->path);
}

typedef struct PictureFolder {
    Listing listing;
    ARRAY(const Member *) members;
    const AssetOptions *options;
    Textures *textures, read[PARALLEL_SLOTS];
} PictureFolder;

static bool read_picture(void *context, size_t index, unsigned slot, Error *error) {
    PictureFolder *folder = context;
    const Member *member = folder->members.items[index];
    Asset picture;
    bool done = listing_load(&folder->listing, member, &picture, error) &&
                (asset_png.read_textures(&picture, folder->options, &folder->read[slot], error) ||
                 error_prefix(error, member->path));
    asset_close(&picture);
    return done;
}

static bool take_picture(void *context, size_t index, unsigned slot, Error *error) {
    PictureFolder *folder = context;
    bool done = textures_add(folder->textures, NULL, folder->read[slot].all.items->texels, error) ||
                error_prefix(error, folder->members.items[index]->path);
    textures_free(&folder->read[slot]);
    return done;
}

static bool read_pictures(const Asset *source, const AssetOptions *options, Textures *textures,
                          Error *error) {
    PictureFolder folder = {.options = options, .textures = textures};
    bool done = listing_open(source, &folder.listing, error);
    array_each(member, &folder.listing.members) {
        if (asset_has_ending(&asset_png, member->name) && !member->is_folder)
            array_push(&folder.members, member);
    }
    if (folder.members.count)
        qsort(folder.members.items, folder.members.count, sizeof(void *), by_number);
    done = done && parallel_each(folder.members.count, read_picture, take_picture, &folder, error);
    for (unsigned slot = 0; slot < PARALLEL_SLOTS; slot++)
        textures_free(&folder.read[slot]);
    free(folder.members.items);
    listing_close(&folder.listing);
    return done;
}

static bool by_textures(const Asset *source, const AssetFormat *to, const AssetTarget *target,
                        Error *error) {
    Textures textures = {0};
    bool done = (source->format == &asset_folder ? read_pictures : source->format->read_textures)(
        source, &target->options, &textures, error);
    if (done && !textures.all.count)
        done = error_set(error, ERROR_FOREIGN, "it holds no pictures");
    if (done && textures.all.count > 1 && to != &asset_tpl)
        done = error_set(error, ERROR_USAGE,
                         "it holds %zu pictures; name one, as in %s:%s.png, or extract them all",
                         textures.all.count, asset_name(source->path), textures.all.items->name);
    done = done && to->write_textures(&textures, target, error);
    textures_free(&textures);
    return done;
}

static bool by_sound(const Asset *source, const AssetFormat *to, const AssetTarget *target,
                     Error *error) {
    Clip clip = {0};
    bool done = (source->format->read_sound ? source->format->read_sound
                                            : movie_read_sound)(source, &clip, error) &&
                to->write_sound(&clip, target, error);
    free(clip.samples);
    return done;
}

/* A first pass finds what the headers must state. The sound goes beside the pictures. */
static bool to_y4m(const Asset *source, const AssetFormat *to, const AssetTarget *target,
                   Error *error) {
    (void)to;
    MovieSink sink = {0};
    if (!source->format->read_movie(source, &sink, error))
        return false;
    if (!sink.info.frames)
        return error_set(error, ERROR_DAMAGED, "it has no whole frame");
    movie_put_y4m_header(&sink.info, sink.pictures = target->stream);
    if (!sink.info.sound.channels)
        return source->format->read_movie(source, &sink, error);
    char *name = alloc_printf("%s.wav", target->stem);
    sink.sound = stage_open(target->stage, name, error);
    bool done = sink.sound && clip_put_wav_header(&sink.info.sound, sink.sound, error) &&
                source->format->read_movie(source, &sink, error);
    done = stage_close(sink.sound, name, done, error);
    free(name);
    return done;
}

static bool read_sound_track(const Asset *source, const AssetOptions *options, Clip *clip,
                             Error *error) {
    char *stem = asset_stem(asset_name(source->path)), *name = alloc_printf("%s.wav", stem);
    Asset beside = {0};
    const Asset *sound = options->with_count                               ? options->with
                         : asset_open_beside(source, name, &beside, error) ? &beside
                                                                           : NULL;
    bool done = !sound ||
                (sound->format && sound->format->read_sound
                     ? sound->format->read_sound(sound, clip, error)
                     : error_set(error, ERROR_FOREIGN, "it is not a sound")) ||
                error_prefix(error, sound->path);
    asset_close(&beside);
    free(name);
    free(stem);
    return done;
}

static bool from_y4m(const Asset *source, const AssetFormat *to, const AssetTarget *target,
                     Error *error) {
    Movie movie;
    bool done = movie_parse_y4m(source->bytes, &movie, error) &&
                read_sound_track(source, &target->options, &movie.info.sound, error) &&
                to->write_movie(&movie, target, error);
    free(movie.frames.items);
    free(movie.info.sound.samples);
    return done;
}

static bool to_gltf(const Asset *source, const AssetFormat *to, const AssetTarget *target,
                    Error *error) {
    Gltf gltf = gltf_create();
    bool done = source->format->read_scene(source, &target->options, &gltf, error);
    if (done)
        gltf_put(&gltf, to == &asset_glb, target->stream);
    gltf_free(&gltf);
    return done;
}

static bool from_gltf(const Asset *source, const AssetFormat *to, const AssetTarget *target,
                      Error *error) {
    Mesh mesh = {0};
    bool done = gltf_read_mesh(source, &mesh, error) && to->write_mesh(&mesh, target, error);
    free(mesh.triangles.items);
    return done;
}

static bool by_members(const Asset *source, const AssetFormat *to, const AssetTarget *target,
                       Error *error) {
    const Asset *like = target->options.like;
    Listing listing, model = {0}, arranged = {0};
    bool done = listing_open(source, &listing, error) && listing_load_all(&listing, error) &&
                (!like || ((listing_open(like, &model, error) || asset_blame(like, error)) &&
                           listing_arrange(&listing, &model, &arranged, error))) &&
                to->build(like ? &arranged : &listing, target, error);
    listing_close(&arranged);
    listing_close(&model);
    listing_close(&listing);
    return done;
}

typedef bool Route(const Asset *source, const AssetFormat *to, const AssetTarget *target,
                   Error *error);

static bool is_gltf(const AssetFormat *format) {
    return format == &asset_glb || format == &asset_gltf;
}

static Route *find_route(const AssetFormat *from, const AssetFormat *to) {
    const struct {
        bool applies;
        Route *route;
    } routes[] = {
        {from->has_json && to == &asset_json, to_json},
        {from == &asset_json && to->has_json, from_json},
        {(from->read_textures || from == &asset_folder) && to->write_textures, by_textures},
        {(from->read_sound || from->read_movie) && to->write_sound, by_sound},
        {from->read_movie && to == &asset_y4m, to_y4m},
        {from == &asset_y4m && to->write_movie, from_y4m},
        {from->read_scene && is_gltf(to), to_gltf},
        {is_gltf(from) && to->write_mesh, from_gltf},
        {listing_can_open(from) && to->build, by_members},
    };
    for (size_t i = 0; i < COUNT_OF(routes); i++)
        if (routes[i].applies)
            return routes[i].route;
    return NULL;
}

bool convert_asset(const Asset *source, const AssetFormat *to, const AssetTarget *target,
                   Error *error) {
    Route *route = source->format ? find_route(source->format, to) : NULL;
    if (route)
        return route(source, to, target, error);
    return error_set(error, ERROR_UNSUPPORTED,
                     "it is %s, and cannot become %s; see 'ferry convert --help'",
                     asset_description(source), to->description);
}

void convert_ordinary_forms(const AssetFormat *format,
                            const AssetFormat *forms[CONVERT_MOST_FORMS]) {
    if (format->read_scene)
        *forms++ = &asset_glb;
    if (format->has_json)
        *forms++ = &asset_json;
    else if (format->read_textures)
        *forms++ = &asset_png;
    else if (format->read_movie)
        *forms++ = &asset_y4m;
    else if (format->read_sound)
        *forms++ = &asset_wav;
    *forms = NULL;
}

bool convert_can_write(const AssetFormat *format) {
    return format->pack || format->build || format->has_json || format->write_textures ||
           format->write_sound || format->write_movie || format == &asset_y4m ||
           format == &asset_json || is_gltf(format);
}
