#include "content/pack/pack.h"

#include "base/file.h"
#include "content/images/files.h"

#include <stdarg.h>

void pack_warn(const Packing *packing, const char *format, ...) {
    char text[2 * LISTING_LONGEST_PATH];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    tree_append(packing->report, "warnings", asset_json_text(text));
}

/* A game seldom holds everything at once, so only a full medium is worth a warning. */
static void report_budgets(const Packing *packing) {
    const Profile *profile = packing->request->profile;
    const char *names[BUDGETS] = {profile->medium, "main memory", "video memory", "sound memory"};
    for (Budget budget = 0; budget < BUDGETS; budget++)
        if (budget <= BUDGET_MAIN || profile->capacities[budget])
            tree_append(packing->report, "budgets",
                        json_pack("{ss sI sI}", "name", names[budget], "used",
                                  (json_int_t)packing->used[budget], "capacity",
                                  (json_int_t)profile->capacities[budget]));
    uint64_t used = packing->used[BUDGET_MEDIUM], capacity = profile->capacities[BUDGET_MEDIUM];
    if (capacity && used > capacity)
        pack_warn(packing,
                  "the content is %.1f MiB too large for the %s; see --exclude and --downscale",
                  (double)(used - capacity) / 0x1p20, profile->medium);
}

static bool check_apart(const PackRequest *request, Error *error) {
    return (!file_is_within(request->out, request->tree) &&
            !file_is_within(request->tree, request->out)) ||
           error_set(error, ERROR_USAGE, "%s and %s must not lie one inside the other",
                     request->tree, request->out);
}

static bool fill_stage(Packing *packing, const Listing *tree, Error *error) {
    char *folder = alloc_printf("%s/" FILES_FOLDER, packing->stage.hidden);
    Tree content = {0};
    bool done = pack_prepare(packing, tree, error) && tree_open(folder, &content, error);
    array_each(member, &content.listing.members) packing->used[BUDGET_MEDIUM] += member->bytes.size;
    done = done && pack_release(packing, &content.listing, error);
    if (done)
        report_budgets(packing);
    done = done && pack_commit(packing, &content.listing, error);
    tree_close(&content);
    free(folder);
    return done;
}

bool pack_tree(const PackRequest *request, json_t **report, Error *error) {
    Packing packing = {request, .report = json_pack("{si ss s[] s[]}", "version", 1, "target",
                                                    request->profile->name, "budgets", "warnings")};
    Tree tree = {0};
    bool done = pack_release(&packing, NULL, error) && tree_open(request->tree, &tree, error) &&
                stage_begin(&packing.stage, request->out, error) && check_apart(request, error) &&
                stage_begin(&packing.scratch, request->out, error) &&
                fill_stage(&packing, &tree.listing, error);
    stage_end(&packing.scratch);
    stage_end(&packing.stage);
    tree_close(&tree);
    *report = packing.report;
    return done;
}
