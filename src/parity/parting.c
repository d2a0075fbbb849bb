#include "parity/parting.h"

#include "base/order.h"
#include "base/progress.h"
#include "base/text.h"
#include "parity/session.h"

#include <inttypes.h>

static const AddressRange all_ram = {0x80000000, 0x94000000};
static const char *const sides[2] = {"the first run", "the second run"};

/* Takes the request. The caller releases the answers. */
static bool ask_both(Link links[2], json_t *request, json_t *answers[2], Error *error) {
    json_local *taken = request;
    answers[0] = answers[1] = NULL;
    for (unsigned i = 0; i < 2; i++) {
        answers[i] = parity_link_ask(&links[i], json_incref(request), error);
        if (!answers[i])
            return error_prefix(error, sides[i]);
    }
    return true;
}

static bool compare_answers(Link links[2], json_t *request, bool *differ, Error *error) {
    json_t *answers[2];
    bool done = ask_both(links, request, answers, error);
    *differ = !json_equal(answers[0], answers[1]);
    json_decref(answers[0]);
    json_decref(answers[1]);
    return done;
}

static json_t *about(const char *operation, uint32_t address, uint32_t size) {
    return json_pack("{ss sI sI}", "op", operation, "address", (json_int_t)address, "size",
                     (json_int_t)size);
}

/* Leaves `found` alone if the range is the same in both. */
static bool search(Link links[2], AddressRange range, uint32_t *found, Error *error) {
    bool differ = false;
    if (range.start < range.end &&
        !compare_answers(links, about("digest", range.start, range.end - range.start), &differ,
                         error))
        return false;
    while (differ && range.end - range.start > 1) {
        uint32_t half = (range.end - range.start) / 2;
        bool is_early;
        if (!compare_answers(links, about("digest", range.start, half), &is_early, error))
            return false;
        *(is_early ? &range.end : &range.start) = range.start + half;
    }
    *found = differ ? range.start : *found;
    return true;
}

static bool search_all(const Parting *parting, Link links[2], uint32_t *found, Error *error) {
    uint32_t start = all_ram.start;
    array_each(gap, &parting->ignored) {
        if (!*found &&
            !search(links, (AddressRange){start, MIN(gap->start, all_ram.end)}, found, error))
            return false;
        start = MAX(start, gap->end);
    }
    return *found || search(links, (AddressRange){start, all_ram.end}, found, error);
}

static bool tell(Link links[2], uint64_t frames, uint32_t address, Error *error) {
    json_t *words[2];
    json_local *name = parity_link_ask(&links[0], about("name", address, 1), error);
    bool done = name && ask_both(links, about("read", address & -4, 4), words, error);
    if (done && frames)
        printf("frame   %" PRIu64 "\n", frames - 1);
    else if (done)
        puts("frame   none: they differ before the first");
    if (done) {
        text_print_line("address 0x%08" PRIX32 " %s", address, tree_text(name, "name"));
        text_print_line("first   %s", tree_text(words[0], "hex"));
        text_print_line("second  %s", tree_text(words[1], "hex"));
        error_format(error, ERROR_GUEST, "the runs part at 0x%08" PRIX32, address);
    }
    for (unsigned i = 0; name && i < 2; i++)
        json_decref(words[i]);
    return false;
}

static bool run(const Parting *parting, Link links[2], Error *error) {
    Progress progress = {.label = "Comparing", .things = "frames"};
    uint32_t found = 0;
    uint64_t frames = 0;
    bool done;
    while ((done = search_all(parting, links, &found, error)) && !found &&
           frames < parting->frames &&
           (done = compare_answers(links, json_pack("{ss si}", "op", "step", "ticks", 1),
                                   &(bool){0}, error)))
        progress_update(&progress, ++frames, parting->frames);
    progress_finish(&progress);
    if (done && !found)
        printf("The two runs have the same memory after each of %" PRIu64 " frames.\n", frames);
    return done && (!found || tell(links, frames, found, error));
}

bool parity_find_parting(Parting *parting, Error *error) {
    enum { PATIENCE = 3600 }; /* Seconds. All of a game may have to be compiled. */
    Link links[2] = {0};
    bool done = true;
    if (parting->ignored.count)
        qsort(parting->ignored.items, parting->ignored.count, sizeof(AddressRange), order_by_u32);
    for (unsigned i = 0; done && i < 2; i++) {
        links[i] = (Link){PATIENCE, .interrupted = parting->interrupted};
        json_local *greeting =
            parity_link_start(&links[i], NULL, "exec \"$FERRY\" play --parity \"$@\"",
                              parting->words[i], error)
                ? parity_greet(&links[i], json_pack("{sb}", "pictures", parting->draws), error)
                : NULL;
        done = greeting || error_prefix(error, sides[i]);
    }
    done = done && run(parting, links, error);
    parity_link_stop(&links[0]);
    parity_link_stop(&links[1]);
    return done;
}
