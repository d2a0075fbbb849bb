#include "formats/data/nw4r.h"

Nw4rHeader nw4r_walk_header(Layout *layout, const char *tag) {
    layout_fields(layout, tag);
    layout_fields(layout, "u16 =0xFEFF version");
    Nw4rHeader header = {.size = layout_slot(layout, 4)};
    LayoutSlot first = layout_slot(layout, 2);
    header.sections = layout_slot(layout, 2);
    layout_follow(layout, first, 0, 4);
    return header;
}

void nw4r_walk(Layout *layout, const char *tag, const Nw4rSection *sections) {
    Nw4rHeader header = nw4r_walk_header(layout, tag);
    size_t count = layout_length(layout, "sections", header.sections.value);
    layout_each(layout, "sections", count, i) {
        size_t start = layout->position;
        layout_fields(layout, "tag kind");
        LayoutSlot size = layout_slot(layout, 4);
        const Nw4rSection *section = sections;
        while (section->kind && !layout_is(layout, "kind", section->kind))
            section++;
        if (section->kind)
            layout_fields(layout, section->fields);
        else
            layout_unknown(layout, "data", layout_rest(layout, size, start), "one of its sections");
        if (section->walk)
            section->walk(layout, (int64_t)start);
        layout_finish(layout, size, start, 4);
    }
    layout_fill(layout, header.sections, count);
    layout_fill(layout, header.size, layout->position);
}
