/* The recipes of the pipelines that games have used, in one file, the latest first. */
#include "base/file.h"
#include "render/pipeline.h"
#include "render/shaders.h"

#include <string.h>
#include <xxhash.h>

static const char cache_name[] = "recipes";

extern const char render_glsl_prelude[];

enum { RECORDS_KEPT = 4 * RENDER_PIPELINES_KEPT };

typedef struct Record {
    uint64_t owner, game;
    RenderRecipe recipe;
} Record;

/* A recipe is good only for this version of ferry, on a device that can do the same. */
static uint64_t owner_of(const Renderer *renderer, uint64_t game) {
    VkPhysicalDeviceProperties device = render_device_properties(renderer);
    const uint64_t parts[] = {game,
                              sizeof(Record),
                              device.vendorID,
                              device.deviceID,
                              renderer->dynamic_state.cull_mode != NULL,
                              XXH3_64bits(&renderer->features, sizeof renderer->features),
                              XXH3_64bits(FERRY_VERSION, sizeof FERRY_VERSION),
                              XXH3_64bits(render_glsl_prelude, strlen(render_glsl_prelude))};
    return XXH3_64bits(parts, sizeof parts);
}

RenderRecipes render_recipes_read(const Renderer *renderer, uint64_t game) {
    uint64_t owner = owner_of(renderer, game);
    Bytes files[] = {render_cache_read(cache_name), render_cache_read_imported(cache_name)};
    RenderRecipes recipes = {0};
    for (Bytes *file = files; file < files + COUNT_OF(files); file++) {
        const Record *records = (const void *)file->data;
        for (size_t i = 0;
             i < file->size / sizeof(Record) && recipes.count < RENDER_PIPELINES_KEPT / 2; i++)
            if (records[i].owner == owner)
                array_push(&recipes, records[i].recipe);
        file_free(file);
    }
    return recipes;
}

typedef struct Records {
    ARRAY(Record) list;
    Map seen;
} Records;

static void add(Records *records, Record record) {
    uint64_t name = record.owner + record.recipe.key;
    if (records->list.count == RECORDS_KEPT || map_get(&records->seen, name))
        return;
    map_put(&records->seen, name, records);
    array_push(&records->list, record);
}

void render_recipes_write(const Renderer *renderer, uint64_t game, const RenderRecipes *used) {
    uint64_t owner = owner_of(renderer, game);
    Records records = {0};
    for (size_t i = 0; i < used->count; i++)
        add(&records, (Record){owner, game, used->items[i]});
    Bytes file = render_cache_read(cache_name);
    const Record *older = (const void *)file.data;
    for (size_t i = 0; i < file.size / sizeof(Record); i++)
        add(&records, older[i]);
    file_free(&file);
    if (records.list.count)
        render_cache_write(cache_name, (Bytes){(const uint8_t *)records.list.items,
                                               records.list.count * sizeof(Record)});
    map_clear(&records.seen, NULL);
    free(records.list.items);
}

bool render_export_shaders(uint64_t game, const Stage *stage, const char *folder, Error *error) {
    Bytes file = render_cache_read(cache_name);
    ARRAY(Record) kept = {0};
    Map names = {0};
    for (size_t i = 0; i < file.size / sizeof(Record); i++) {
        const Record *record = (const Record *)file.data + i;
        if (record->game != game)
            continue;
        array_push(&kept, *record);
        map_put(&names, record->recipe.code[0], &names);
        map_put(&names, record->recipe.code[1], &names);
    }
    Bytes bytes = {(const uint8_t *)kept.items, kept.count * sizeof(Record)};
    bool done = render_cache_export(stage, folder, cache_name, bytes, error) &&
                render_export_code(&names, stage, folder, error);
    map_clear(&names, NULL);
    free(kept.items);
    file_free(&file);
    return done;
}
