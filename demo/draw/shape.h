/* Models are put together from a few shapes, each turned on a lathe. */
#pragma once

#include "draw/mesh.h"

/* Round ones are centred and of radius 1; the others stand on the origin, 1 high. */
typedef enum Shape {
    SHAPE_NONE,
    SHAPE_GLOBE,
    SHAPE_BALL,
    SHAPE_LIMB,
    SHAPE_BEAD,
    SHAPE_BOULDER,
    SHAPE_STAR,
    SHAPE_FLOWER,
    SHAPE_GEM,
    SHAPE_RING,
    SHAPE_TRUNK,
    SHAPE_DRUM,
    SHAPE_CONE,
    SHAPE_BLADE,
    SHAPE_CAP,
    SHAPE_CACTUS,
    SHAPE_CRYSTAL,
    SHAPE_COLUMN,
    SHAPE_PYRAMID,
    SHAPE_CRATER,
} Shape;

typedef struct Part {
    Shape shape;
    Vec3 position, size;
    u32 bottom, top;   /* 0xRRGGBB. */
    float pitch, roll; /* Its top leans towards +z and towards -x, in radians. */
    bool mirrored;     /* It has a twin on the other side of x = 0. */
} Part;

/* The list ends with SHAPE_NONE. */
Mesh shape_build(const Part *parts, Skin skin);
