/* The header and the sections that the Wii's fonts, layouts and layouts' animations share. */
#pragma once

#include "formats/asset.h"

/* Sizes and counts that are known only at the end. */
typedef struct Nw4rHeader {
    LayoutSlot size, sections;
} Nw4rHeader;

typedef struct Nw4rSection {
    const char *kind;
    const char *fields;                          /* That it starts with. */
    void (*walk)(Layout *layout, int64_t start); /* What follows them, if anything. */
} Nw4rSection;

/* `tag` is a field, such as "tag =RLYT". */
Nw4rHeader nw4r_walk_header(Layout *layout, const char *tag);
/* A whole file of sections in a row. A NULL kind ends the table. */
void nw4r_walk(Layout *layout, const char *tag, const Nw4rSection *sections);
