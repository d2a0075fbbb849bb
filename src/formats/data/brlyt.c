/* BRLYT, a screen's layout on the Wii, and BRLAN, its animation. Panes and groups come in a flat
 * list, in which pas1 and pae1, or grs1 and gre1, enclose the children of the one before. */
#include "formats/data/nw4r.h"

#define PANE                                                                                       \
    "u8 flags origin alpha; pad 1; char name[16] user_data[8];"                                    \
    "f32 translation[3] rotation[3] scale[2] size[2];"
#define TRANSFORM "f32 translation[2] rotation scale[2]"

static size_t walk_padded_count(Layout *layout, const char *key, unsigned width,
                                const char *padding) {
    size_t count = layout_count(layout, key, width);
    layout_fields(layout, padding);
    return count;
}

static void walk_text_at(Layout *layout, const char *key, LayoutSlot offset, int64_t base,
                         unsigned width) {
    size_t next = layout_follow(layout, offset, base, width);
    layout_text(layout, key, width);
    layout_seek(layout, next);
}

static void walk_files(Layout *layout, int64_t start) {
    size_t count = walk_padded_count(layout, "files", 2, "pad 2");
    start = (int64_t)layout->position;
    layout_reserve(layout, 8 * count);
    layout_each(layout, "files", count, i) {
        walk_text_at(layout, "name", layout_slot(layout, 4), start, 1);
        layout_fields(layout, "u8 type; pad 3");
    }
}

/* One word counts all of a material's lists, each in a few bits. They follow in this order. */
static void walk_material(Layout *layout) {
    static const struct {
        const char *key, *fields;
        unsigned shift, most;
    } lists[] = {
        {"textures", "u16 texture; u8 s t", 0, 15},
        {"transforms", TRANSFORM, 4, 15},
        {"coordinates", "u8 type source matrix; pad 1", 8, 15},
        {"channels", "u8 color_source alpha_source; pad 2", 25, 1},
        {"colors", "u8 color[4]", 27, 1},
        {"swaps", "u8 tables[4]", 12, 1},
        {"indirect_transforms", TRANSFORM, 13, 3},
        {"indirect_stages", "u8 coordinates texture scale_s scale_t", 15, 7},
        {"stages", "u8 coordinates channel texture swaps color[4] alpha[4] indirect[4]", 18, 31},
        {"alpha_tests", "u8 comparisons operation references[2]", 23, 1},
        {"blends", "u8 type source destination operation", 24, 1},
    };
    layout_fields(layout, "char name[20]; s16 registers[12]; u8 constants[16]");
    uint32_t counts = 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        size_t count = layout_length(layout, lists[i].key, 0);
        if (count > lists[i].most)
            layout_fail(layout, ERROR_DAMAGED, "'%s' may have at most %u", lists[i].key,
                        lists[i].most);
        counts |= count << lists[i].shift;
    }
    counts = layout_word(layout, 4, counts);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (counts >> lists[i].shift & lists[i].most)
            layout_records(layout, lists[i].key, lists[i].fields,
                           counts >> lists[i].shift & lists[i].most);
}

static void walk_materials(Layout *layout, int64_t start) {
    layout_list(layout, "materials", walk_padded_count(layout, "materials", 2, "pad 2"), start,
                walk_material);
}

static void walk_picture(Layout *layout, int64_t start) {
    (void)start;
    layout_fields(layout, "u8 corner_colors[16]; u16 material");
    layout_records(layout, "coordinates", "f32 corners[8]",
                   walk_padded_count(layout, "coordinates", 1, "pad 1"));
}

/* The game's buffer is at least as long as the text. */
static void walk_text_box(Layout *layout, int64_t start) {
    LayoutSlot room = {layout->position, 2, 0};
    layout_fields(layout, "u16 buffer_size");
    LayoutSlot size = layout_slot(layout, 2);
    layout_fields(layout, "u16 material font; u8 position alignment; pad 2");
    LayoutSlot text = layout_slot(layout, 4);
    layout_fields(layout,
                  "u8 top_color[4] bottom_color[4]; f32 font_size[2] letter_space line_space");
    layout_follow(layout, text, start, 2);
    size_t first = layout->position;
    if (layout_has(layout, "text", size.value))
        layout_text(layout, "text", 2);
    layout_fill(layout, size, layout->position - first);
    layout_fill(layout, room,
                MAX(layout->position - first, (size_t)layout_int(layout, "buffer_size")));
}

static void walk_frame(Layout *layout) {
    layout_fields(layout, "u16 material; u8 flip; pad 1");
}

static void walk_window(Layout *layout, int64_t start) {
    size_t count = walk_padded_count(layout, "frames", 1, "pad 3");
    LayoutSlot content = layout_slot(layout, 4), frames = layout_slot(layout, 4);
    layout_follow(layout, content, start, 4);
    walk_picture(layout, start);
    layout_follow(layout, frames, start, 4);
    layout_list(layout, "frames", count, start, walk_frame);
}

static void walk_group(Layout *layout, int64_t start) {
    (void)start;
    layout_records(layout, "panes", "char name[16]",
                   walk_padded_count(layout, "panes", 2, "pad 2"));
}

static void walk_user_value(Layout *layout) {
    enum { TEXT, INTEGERS };
    int64_t start = (int64_t)layout->position;
    LayoutSlot name = layout_slot(layout, 4), data = layout_slot(layout, 4),
               count = layout_slot(layout, 2);
    layout_fields(layout, "u8 type; pad 1");
    walk_text_at(layout, "name", name, start, 1);
    size_t next = layout_follow(layout, data, start, 4), first = layout->position;
    int64_t type = layout_int(layout, "type");
    if (type == TEXT)
        layout_text(layout, "value", 1);
    else
        layout_numbers(layout, "value", type == INTEGERS ? "s32" : "f32",
                       layout_length(layout, "value", count.value));
    layout_fill(layout, count,
                type == TEXT ? layout->position - first - 1 : (layout->position - first) / 4);
    layout_seek(layout, next);
}

static void walk_user_data(Layout *layout, int64_t start) {
    (void)start;
    size_t count = walk_padded_count(layout, "values", 2, "pad 2");
    layout_reserve(layout, 12 * count);
    layout_each(layout, "values", count, i) walk_user_value(layout);
}

static void walk_layout(Layout *layout) {
    static const Nw4rSection sections[] = {
        {"lyt1", "u8 is_centred; pad 3; f32 size[2]", NULL},
        {"txl1", "", walk_files},
        {"fnl1", "", walk_files},
        {"mat1", "", walk_materials},
        {"pan1", PANE, NULL},
        {"bnd1", PANE, NULL},
        {"pic1", PANE, walk_picture},
        {"txt1", PANE, walk_text_box},
        {"wnd1", PANE "f32 inflation[4]", walk_window},
        {"grp1", "char name[16]", walk_group},
        {"usd1", "", walk_user_data},
        {"pas1", "", NULL},
        {"pae1", "", NULL},
        {"grs1", "", NULL},
        {"gre1", "", NULL},
        {0},
    };
    nw4r_walk(layout, "tag =RLYT", sections);
}

static void walk_curve(Layout *layout) {
    enum { STEPS = 1 };
    int64_t start = (int64_t)layout->position;
    layout_fields(layout, "u8 index target type; pad 1");
    size_t count = walk_padded_count(layout, "keys", 2, "pad 2");
    layout_follow(layout, layout_slot(layout, 4), start, 4);
    layout_records(layout, "keys",
                   layout_int(layout, "type") == STEPS ? "f32 frame; u16 value; pad 2"
                                                       : "f32 frame value slope",
                   count);
}

static void walk_property(Layout *layout) {
    int64_t start = (int64_t)layout->position;
    layout_fields(layout, "tag kind");
    layout_list(layout, "curves", walk_padded_count(layout, "curves", 1, "pad 3"), start,
                walk_curve);
}

static void walk_subject(Layout *layout) {
    int64_t start = (int64_t)layout->position;
    layout_fields(layout, "char name[20]");
    size_t count = walk_padded_count(layout, "properties", 1, "u8 is_material; pad 2");
    layout_list(layout, "properties", count, start, walk_property);
}

static void walk_subjects(Layout *layout, int64_t start) {
    size_t files = layout_count(layout, "files", 2), count = layout_count(layout, "subjects", 2);
    LayoutSlot subjects = layout_slot(layout, 4);
    int64_t base = (int64_t)layout->position;
    layout_reserve(layout, 4 * files);
    layout_each(layout, "files", files, i)
        walk_text_at(layout, "name", layout_slot(layout, 4), base, 1);
    layout_follow(layout, subjects, start, 4);
    layout_list(layout, "subjects", count, start, walk_subject);
}

static void walk_tag(Layout *layout, int64_t start) {
    size_t count = layout_count(layout, "groups", 2);
    LayoutSlot name = layout_slot(layout, 4), groups = layout_slot(layout, 4);
    layout_fields(layout, "s16 first_frame last_frame; u8 descends; pad 3");
    walk_text_at(layout, "name", name, start, 1);
    layout_follow(layout, groups, start, 4);
    layout_records(layout, "groups", "char name[17]; u8 flags; pad 2", count);
}

static void walk_animation(Layout *layout) {
    static const Nw4rSection sections[] = {{"pat1", "u16 order", walk_tag},
                                           {"pai1", "u16 frames; u8 loops; pad 1", walk_subjects},
                                           {0}};
    nw4r_walk(layout, "tag =RLAN", sections);
}

const AssetFormat asset_brlyt = {"brlyt",         "a BRLYT layout",      ".brlyt",
                                 "RLYT",          .layout = walk_layout, .cooks = true,
                                 .has_json = true};
const AssetFormat asset_brlan = {"brlan",         "a BRLAN animation of a layout", ".brlan",
                                 "RLAN",          .layout = walk_animation,        .cooks = true,
                                 .has_json = true};
