/* AAF and BAA, in which JAudio keeps a game's banks. Both start with a list of commands. The tables
 * that those load are part of the file's layout, and all else that they load is a member. */
#include "formats/sound/jaudio.h"

#include "base/order.h"
#include "formats/listing.h"

typedef struct Part {
    uint32_t number, start, end; /* With no end, it goes on to the next part. */
    const char *ending;          /* NULL for a table. */
} Part;

typedef ARRAY(Part) Parts;

/* A walk's context is where to note the parts, if anywhere. */
static void add_part(const Layout *layout, Part part) {
    if (layout->style.context && !layout->has_failed)
        array_push((Parts *)layout->style.context, part);
}

/* Only a swap needs the tables, so one of unknown layout keeps nobody from the members. */
static void add_table(Layout *layout, Part part, JaudioWalk *walk) {
    size_t next = layout->position;
    add_part(layout, part);
    if (!layout->swapped)
        return;
    layout_seek(layout, part.start);
    walk(layout, (JaudioSpan){part.start, part.end > part.start ? part.end - part.start : 0});
    layout_seek(layout, next);
}

static uint32_t next_word(Layout *layout) {
    return layout_word(layout, 4, 0);
}

/* An offset, a size and flags; a list of them ends with an offset of zero. */
static bool next_aaf_part(Layout *layout, Part *part) {
    part->start = next_word(layout);
    if (!part->start)
        return false;
    part->end = part->start + next_word(layout);
    next_word(layout);
    return true;
}

static void walk_aaf(Layout *layout) {
    enum { SOUNDS = 1, INSTRUMENTS, WAVES, SEQUENCES, STREAMS, SCENES, EFFECTS, GAMES_OWN, KINDS };
    static JaudioWalk *const tables[KINDS] = {[SOUNDS] = jaudio_aaf_sounds,
                                              [STREAMS] = jaudio_aaf_streams,
                                              [SCENES] = jaudio_aaf_scenes,
                                              [EFFECTS] = jaudio_aaf_effects};
    for (uint32_t kind; (kind = next_word(layout));) {
        Part part = {0};
        if (kind >= KINDS) {
            layout_fail(layout, ERROR_FOREIGN, "%u is no part of an AAF file", kind);
        } else if (kind == INSTRUMENTS || kind == WAVES) {
            for (uint32_t number = 0; next_aaf_part(layout, &part); number++)
                add_part(layout, (Part){number, part.start, 0, kind == WAVES ? "wsys" : "ibnk"});
        } else if (!next_aaf_part(layout, &part)) {
            layout_fields(layout, "u32 size flags");
        } else if (tables[kind]) {
            add_table(layout, part, tables[kind]);
        } else {
            add_part(layout, (Part){kind, part.start, part.end, "bin"});
        }
    }
}

/* A count, and the offsets of so many BAA files. */
static void walk_inner(Layout *layout, Part whole) {
    size_t next = layout->position;
    add_part(layout, whole);
    layout_seek(layout, whole.start);
    uint32_t count = next_word(layout);
    for (uint32_t i = 0; i < count && !layout->has_failed; i++)
        add_part(layout,
                 (Part){i, whole.start + next_word(layout), i + 1 < count ? 0 : whole.end, "baa"});
    layout_seek(layout, next);
}

/* A command's operands are a number, a start, an end, another word, and bytes. */
static const struct {
    char tag[5];
    const char *operands, *ending;
    JaudioWalk *table;
} commands[] = {
    {"ws  ", "nsw", .ending = "wsys"},
    {"bnk ", "ns", .ending = "ibnk"},
    {"bms ", "nse", .ending = "bms"},
    {"bfca", "s", .ending = "arc"},
    {"bst ", "se", .table = jaudio_bst},
    {"bstn", "se", .table = jaudio_bstn},
    {"bsc ", "se", .table = jaudio_bsc},
    {"bsft", "s", .table = jaudio_bsft},
    {"baac", .operands = "se"},
    {"bl_<", .operands = "ww"},
    {">_bl", .operands = ""},
    {"bmsa", .operands = "w"},
    {"vbnk", .operands = "ww"},
    {"dsqb", .operands = "w"},
    {"sect", .operands = "bbbb"},
};

static Part walk_operands(Layout *layout, const char *operands) {
    Part part = {0};
    for (; *operands; operands++) {
        uint32_t value = layout_word(layout, *operands == 'b' ? 1 : 4, 0);
        part.number = *operands == 'n' ? value : part.number;
        part.start = *operands == 's' ? value : part.start;
        part.end = *operands == 'e' ? value : part.end;
    }
    return part;
}

static void walk_baa(Layout *layout) {
    layout_fields(layout, "tag =AA_<");
    for (uint32_t tag; (tag = next_word(layout)) != load_be32(">_AA");) {
        size_t i = 0;
        while (i < COUNT_OF(commands) && load_be32(commands[i].tag) != tag)
            i++;
        if (i == COUNT_OF(commands)) {
            layout_fail(layout, ERROR_UNSUPPORTED, "it has the unknown command %08X", tag);
            return;
        }
        Part part = walk_operands(layout, commands[i].operands);
        part.ending = commands[i].ending;
        if (part.ending)
            add_part(layout, part);
        else if (commands[i].table)
            add_table(layout, part, commands[i].table);
        else if (tag == load_be32("baac"))
            walk_inner(layout, part);
    }
}

static int by_start(const void *a, const void *b) {
    uint32_t first = (*(Part *const *)a)->start, second = (*(Part *const *)b)->start;
    return ORDER(first, second);
}

/* Descriptions differ on whether the size that a bank states includes its header. */
static void find_ends(Parts *parts, size_t file_size) {
    Part **order = (Part **)alloc_zeroed(parts->count + 1, sizeof *order);
    for (size_t i = 0; i < parts->count; i++)
        order[i] = &parts->items[i];
    qsort((void *)order, parts->count, sizeof *order, by_start);
    uint32_t next = MIN(file_size, (size_t)UINT32_MAX);
    for (size_t i = parts->count; i-- > 0;) {
        order[i]->end = order[i]->end ? order[i]->end : next;
        if (i && order[i - 1]->start < order[i]->start)
            next = order[i]->start;
    }
    free((void *)order);
}

static bool list(const Asset *asset, Listing *listing, Error *error) {
    Parts parts = {0};
    json_t *tree = layout_read(asset->format->layout, asset->bytes,
                               (LayoutStyle){asset->is_cooked, .context = &parts}, error);
    bool done = tree;
    find_ends(&parts, asset->bytes.size);
    array_each(part, &parts) {
        if (!done || !part->ending)
            continue;
        Member member = {0};
        char *name = alloc_printf("%u.%s", part->number, part->ending);
        done = listing_slice(asset->bytes, part->start, part->end - part->start, &member, error) &&
               listing_add(listing, 0, name, member, error);
        free(name);
    }
    json_decref(tree);
    free(parts.items);
    return done;
}

const AssetFormat asset_aaf = {
    "aaf", "an AAF file of JAudio banks", ".aaf", .layout = walk_aaf, .cooks = true, .list = list};
const AssetFormat asset_baa = {"baa",       "a BAA file of JAudio banks", ".baa",
                               "AA_<",      .layout = walk_baa,           .cooks = true,
                               .list = list};
