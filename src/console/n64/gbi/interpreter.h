/* A task's state. A microcode loads its data anew for each task, so none of this outlives one. */
#pragma once

#include "console/n64/gbi/gbi.h"
#include "console/n64/rdp/recorder.h"

#include <cglm/mat4.h>

enum {
    GBI_OPCODE = FIELD(24, 8),
    GBI_OPCODES = 256,
    GBI_SEGMENTS = 16,
    GBI_CALL_DEPTH = 18,
    GBI_MATRIX_DEPTH = 64,
    GBI_MATRIX_SIZE = 64,
    GBI_VERTICES = 128, /* All that an index can name. */
    GBI_VERTEX_SIZE = 16,
    GBI_LOOK_AT = 2, /* Two directions for texture coordinates come before the lights. */
    GBI_LIGHTS = 8,
    GBI_LIGHT_SIZE = 16,
    GBI_STATUS_WORDS = 4,
    GBI_SCREEN_DEPTH = 1024,
};

/* The geometry mode, as F3DEX2 lays it out. */
enum {
    GBI_DEPTH = 1 << 0,
    GBI_SHADE = 1 << 2,
    GBI_CULL_FRONT = 1 << 9,
    GBI_CULL_BACK = 1 << 10,
    GBI_FOG = 1 << 16,
    GBI_LIGHTING = 1 << 17,
    GBI_GENERATE = 1 << 18,
    GBI_GENERATE_LINEAR = 1 << 19,
    GBI_SMOOTH = 1 << 21,
    GBI_POINT_LIGHTS = 1 << 22,
};

typedef struct Gbi Gbi;
typedef struct GbiScene GbiScene;
typedef void GbiHandler(Gbi *gbi, uint32_t w0, uint32_t w1);

typedef struct GbiCommand {
    GbiHandler *run;
    bool surveyed; /* It steers the walk, or can show that the microcode is not what it claims. */
} GbiCommand;

/* A table of commands, over those of the dialect that it grew from. */
typedef struct GbiDialect {
    const struct GbiDialect *base;
    GbiCommand commands[GBI_OPCODES];
    void (*start)(GbiScene *scene); /* Sets what is not zero in the microcode's data. */
} GbiDialect;

extern const GbiDialect gbi_rdp, gbi_fast3d, gbi_f3dex, gbi_l3dex, gbi_f3dex2, gbi_f3dzex,
    gbi_l3dex2, gbi_s2dex, gbi_s2dex2;

typedef struct GbiMicrocode {
    const GbiDialect *dialect;
    bool no_near_plane; /* .NoN */
    bool rejects;       /* .Rej drops what the others cut. */
    bool affine;        /* F3DLP has no perspective in its textures. */
    bool point_lights;
    bool fans_from_last; /* The corner that the triangles of a cut polygon share. */
} GbiMicrocode;

/* A way from a model's space to the screen, shared by the vertices that were loaded under it. */
typedef struct GbiPlacement {
    RdpMatrix matrix;
    uint32_t lens;
} GbiPlacement;

typedef struct GbiVertex {
    RdpVertex recorded;
    float clip[4];
    uint8_t outside; /* A bit for each plane that the microcode clips to. */
    bool moved;      /* On the screen, so that `clip` no longer follows from the position. */
    uint32_t placement;
    uint32_t batch, index; /* Where the frame has it already. */
} GbiVertex;

typedef struct GbiLight {
    vec4 color;
    vec4 direction; /* In the model's space. */
} GbiLight;

typedef struct GbiFinish {
    float scale;          /* Of texture coordinates. */
    uint32_t kept, color; /* The bits of a colour that stay, and those that are then set. */
} GbiFinish;

/* What only drawing needs. */
struct GbiScene {
    uint64_t modes;
    uint32_t geometry;
    uint8_t tile, levels;
    bool textured;
    uint16_t texture_scale[2];
    int16_t fog_scale, fog_offset;
    int16_t viewport[2][4]; /* Scale and centre. x and y count quarters. */
    int16_t clip_ratio;

    mat4 model_view, projection, product;
    mat4 stack[GBI_MATRIX_DEPTH];
    uint32_t depth;
    bool product_known, product_forced, placement_known, lens_known, lights_known;
    ARRAY(GbiPlacement) placements;
    ARRAY(RdpLens) lenses;

    uint8_t light_data[GBI_LOOK_AT + GBI_LIGHTS][GBI_LIGHT_SIZE];
    uint32_t light_count; /* The ambient light follows them. */
    GbiLight lights[GBI_LOOK_AT + GBI_LIGHTS];
    GbiVertex vertices[GBI_VERTICES];

    /* The last triangle's, until a command of another kind. The batch is then 0. */
    uint32_t batch, batch_placement;
    GbiFinish finish;

    /* S2DEX */
    float sprite_matrix[2][2], sprite_origin[2], sprite_scale[2];
    uint32_t sprite_mode;
};

struct Gbi {
    Rdp *rdp;
    const uint8_t *ram;
    uint32_t ram_size;
    GbiScene *scene; /* NULL in a survey. */

    GbiMicrocode microcode;
    uint32_t next, returns[GBI_CALL_DEPTH], depth;
    uint32_t segments[GBI_SEGMENTS];
    uint32_t half; /* The first part of a command that takes two. */
    uint32_t status[GBI_STATUS_WORDS];
    uint32_t commands;
    bool done, refused, finishes;
};

/* task.c */
uint32_t gbi_address(const Gbi *gbi, uint32_t segmented);
/* Zeros if any of it is outside RAM. `size` is at most that of all the vertices. */
const uint8_t *gbi_data(Gbi *gbi, uint32_t segmented, uint32_t size);
/* The next command, which the walk then passes over. */
uint64_t gbi_take(Gbi *gbi);
void gbi_call(Gbi *gbi, uint32_t segmented, bool returns);
void gbi_refuse(Gbi *gbi, const char *reason);
void gbi_send(Gbi *gbi, unsigned opcode, uint64_t fields);
void gbi_set_modes(Gbi *gbi, bool upper, unsigned shift, unsigned width, uint32_t bits);
/* Commands that the dialects have alike, at different opcodes. */
GbiHandler gbi_nothing, gbi_no_op, gbi_display_list, gbi_end, gbi_half, gbi_load_microcode,
    gbi_texture_rectangle;

/* microcode.c */
/* From the name in a microcode's data. */
bool gbi_identify(Bytes data, GbiMicrocode *microcode);

/* matrices.c */
void gbi_matrix(Gbi *gbi, uint32_t segmented, bool projection, bool load, bool push);
void gbi_pop_matrices(Gbi *gbi, uint32_t count);
/* Writes over part of the product of the two matrices, in its fixed-point form. */
void gbi_patch_product(Gbi *gbi, uint32_t offset, Bytes bytes);
void gbi_viewport(Gbi *gbi, uint32_t segmented);
/* The placement for vertices loaded now, with scene->product. `mesh` names a new one. */
uint32_t gbi_placement(Gbi *gbi, Bytes mesh);

/* vertices.c */
/* `slot` counts the look-at directions too. */
void gbi_set_light(Gbi *gbi, uint32_t slot, uint32_t offset, Bytes bytes);
void gbi_load_vertices(Gbi *gbi, uint32_t segmented, uint32_t first, uint32_t count);
/* How far inside one of the planes a point is, and a bit for each that it is outside. */
enum { GBI_NEAR_PLANE, GBI_FAR_PLANE, GBI_PLANES = 6 };
float gbi_inside(const Gbi *gbi, const float clip[4], unsigned plane);
uint8_t gbi_outside(const Gbi *gbi, const float clip[4]);
RdpPoint gbi_on_screen(const GbiScene *scene, const GbiVertex *vertex);
void gbi_modify_vertex(Gbi *gbi, uint32_t index, uint32_t offset, uint32_t value);

/* primitives.c */
/* With flat shading, the first vertex gives the colour. */
void gbi_triangle(Gbi *gbi, unsigned a, unsigned b, unsigned c);
void gbi_line(Gbi *gbi, unsigned a, unsigned b, unsigned width);

/* f3dex.c */
void gbi_move_word(Gbi *gbi, unsigned index, uint32_t offset, uint32_t value, unsigned light_size);
void gbi_texture(Gbi *gbi, uint32_t w0, uint32_t w1, bool on);
/* Three indices, doubled, in a word's lower bytes. */
void gbi_packed_triangle(Gbi *gbi, uint32_t word);
void gbi_branch_if(Gbi *gbi, bool taken);
GbiHandler gbi_two_triangles, gbi_modify, gbi_branch_on_depth;
