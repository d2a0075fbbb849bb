/* Works out from names and options what a conversion is to make. */
#include "base/file.h"
#include "content/convert.h"

typedef struct Plan {
    const AssetFormat *to; /* NULL for the source's own bytes. */
    const AssetFormat *compression;
} Plan;

/* Returns how many formats have the ending. */
static size_t find_by_ending(const char *name, const AssetFormat **found) {
    size_t count = 0;
    for (const AssetFormat *const *format = asset_formats; *format; format++)
        if (convert_can_write(*format) && asset_has_ending(*format, name))
            *found = *format, count++;
    return count;
}

static bool make_plan(const ConvertRequest *request, const Asset *source, Plan *plan,
                      Error *error) {
    const Asset *like = request->options.like;
    const AssetFormat *named = NULL;
    size_t count = find_by_ending(request->out, &named);
    *plan = (Plan){request->to, request->compression};
    if (named && named->pack) {
        char *stem = asset_stem(request->out);
        plan->compression = plan->compression ? plan->compression : named;
        count = find_by_ending(stem, &named);
        free(stem);
    }
    if (!plan->compression && like)
        plan->compression = like->compression;
    if (!plan->to)
        plan->to = named && count == 1 && !named->pack ? named : like ? like->format : NULL;
    if (!plan->to && source->format == &asset_folder)
        return error_set(
            error, ERROR_USAGE,
            "%s: say which archive it is to be, with --to rarc, --to u8 or --like FILE",
            request->out);
    if (!plan->to && !plan->compression && source->is_on_host &&
        !(source->format && source->format->unpack))
        return error_set(error, ERROR_UNSUPPORTED,
                         "%s is %s, and cannot become %s; see 'ferry convert --help'", source->path,
                         asset_description(source), request->out);
    return true;
}

static bool check_options(const AssetOptions *options, const AssetFormat *from,
                          const AssetFormat *to, Error *error) {
    static const AssetFormat plain = {.description = "plain bytes"};
    from = from ? from : &plain, to = to ? to : &plain;
    bool is_bare = from->read_textures && !from->endings;
    bool makes_texels = to->write_textures && !to->is_ordinary;
    const struct {
        const char *name;
        bool is_given, applies;
    } uses[] = {
        {"encoding", options->encoding,
         is_bare || makes_texels || to == &asset_ast || to == &asset_brstm || to == &asset_wsys ||
             to == &asset_dragonfs},
        {"size", options->width, is_bare},
        {"levels", options->levels, is_bare || (makes_texels && to != &asset_tim)},
        {"quality", options->quality, to == &asset_thp},
        {"rate", options->rate != 0, from == &asset_j3d_model},
        {"with", options->with_count,
         is_bare || to->write_movie || from == &asset_j3d_model || from == &asset_bcsv},
        {"like", options->like,
         options->like && (options->like->format == to || to == &asset_dragonfs)},
    };
    for (size_t i = 0; i < COUNT_OF(uses); i++)
        if (uses[i].is_given && !uses[i].applies)
            return error_set(error, ERROR_USAGE, "that --%s has no meaning where %s becomes %s",
                             uses[i].name, from->description, to->description);
    return true;
}

/* What has the wanted format already is copied, and so loses nothing. */
static bool produce(Asset *source, const AssetFormat *to, const AssetTarget *target, Error *error) {
    const AssetOptions *options = &target->options;
    if (!to && source->format && source->format->unpack)
        return check_options(options, NULL, NULL, error) &&
               source->format->unpack(source, target->stream, error);
    if (!asset_unpack(source, error) || !check_options(options, source->format, to, error))
        return false;
    if (to && (to != source->format || to == &asset_wav || to == &asset_zip || options->encoding ||
               options->levels || options->like))
        return convert_asset(source, to, target, error);
    asset_put(target->stream, source->bytes);
    return true;
}

static bool produce_packed(Asset *source, Plan plan, AssetTarget target, Error *error) {
    FILE *stream = target.stream;
    Bytes plain, packed = {0};
    target.stream = asset_memory_stream(&plain);
    bool done =
        stage_close(target.stream, target.stem, produce(source, plan.to, &target, error), error) &&
        (plain.size <= ASSET_SIZE_LIMIT ||
         error_set(error, ERROR_UNSUPPORTED, "it is past the limit of 2 GiB"));
    if (done)
        asset_put(stream, packed = plan.compression->pack(plain));
    file_free(&packed);
    file_free(&plain);
    return done;
}

static bool write_files(const ConvertRequest *request, Asset *source, Plan plan, Error *error) {
    const char *slash = strrchr(request->out, '/'), *name = slash ? slash + 1 : request->out;
    char *stem = asset_stem(name);
    AssetTarget target = {stage_open(request->stage, name, error), stem, request->stage,
                          request->options};
    bool done = target.stream && ((plan.compression ? produce_packed(source, plan, target, error)
                                                    : produce(source, plan.to, &target, error)) ||
                                  asset_blame(source, error));
    free(stem);
    return stage_close(target.stream, request->out, done, error);
}

bool convert_file(Asset *source, const ConvertRequest *request, Error *error) {
    if (request->from && !asset_unpack(source, error))
        return asset_blame(source, error);
    if (request->from)
        source->format = request->from;
    Plan plan;
    return make_plan(request, source, &plan, error) && write_files(request, source, plan, error);
}
