/* The half of the RDP that turns commands into a Frame. Of all this, only TMEM is guest state. */
#pragma once

#include "console/n64/rdp/targets.h"
#include "frame/source.h"
#include "frame/texture_cache.h"

/* A vertex in a model's space. */
typedef struct RdpVertex {
    float position[3];
    float coords[2]; /* In texels. */
    uint8_t color[4];
    uint8_t matrix, shown;
    uint16_t unused;
} RdpVertex;

/* A vertex in a target's pixels or, for triangles with depth, before rdp_made_up_lens. */
typedef struct RdpFlatVertex {
    float position[3];
    float coords[2];
    uint8_t color[4];
    float more[4]; /* A rectangle's least and greatest coords; a triangle's w for its texture. */
} RdpFlatVertex;

/* A corner of a triangle on the screen. z runs from 0, near, to 1; w counts only beside others. */
typedef struct RdpPoint {
    float x, y, z, w;
    float coords[2];
    uint8_t color[4];
} RdpPoint;

/* In pixels and texels. `to` is just past the last pixel. */
typedef struct RdpRectangle {
    float from[2], to[2], coords[2], steps[2];
    uint8_t tile;
    bool flipped; /* s runs down, and t across. */
} RdpRectangle;

/* From a model's space to view space. */
typedef struct RdpMatrix {
    float rows[3][4];
    uint64_t mesh;
    uint32_t block, batch; /* The last that had it; 0 for none. */
    uint8_t slot;
} RdpMatrix;

/* From view space to the screen, as a microcode has it: z is clipped at -w and w, and x and y at
 * `clip_ratio` times that. */
typedef struct RdpLens {
    float rows[4][4];
    float scale[3], center[3];
    float clip_ratio;
    bool no_near_plane;
} RdpLens;

/* What decides a batch, beside the registers. It has no padding. */
typedef struct RdpPrimitive {
    uint32_t lens;  /* A number for it, within one task. */
    int16_t fog[2]; /* Times z / w, and added; no fog if the first is zero. */
    uint8_t shape, tile, levels, cull;
    bool has_depth, affine;
    uint8_t stack_depth, variant;
} RdpPrimitive;

/* A load from a picture that only the GPU has. It is put off, and mostly never done. */
typedef struct RdpBorrowed {
    uint64_t image, tile, load; /* The commands. */
    uint32_t start, end;        /* In TMEM; the same if this is not in use. */
} RdpBorrowed;

/* As shaders/texture.glsl declares it. Pairs are s and t, and limits count 32nds of a texel. */
typedef struct RdpTileBlock {
    float scale[2];
    int32_t low[2], least[2], high[2], last[2], mask[2], mirror[2];
    int32_t origin[2], size[2], image_size[2];
    int32_t bias, unused[3];
} RdpTileBlock;

struct RdpRecorder {
    FrameRecorder frames;
    FrameHistory *history;
    FrameShaders shaders;
    FrameTextureCache textures;
    size_t work; /* Roughly, the bytes that this frame has cost. */

    uint8_t tmem[RDP_TMEM_SIZE];
    RdpBorrowed borrowed[4];
    struct {
        FrameImage *image; /* NULL once the tile or TMEM has changed. */
        uint32_t modes;
    } decoded[RDP_TILES];

    RdpTargets targets;
    uint32_t seed; /* Of this frame's noise: the guest's clock at its first draw. */

    /* How the last primitive was drawn; good for the next while nothing has changed. */
    RdpPrimitive primitive;
    FrameDraw draw;
    uint32_t batch, batches; /* The first is 0 if nothing can show. */
    struct {
        uint32_t serial, offset, free;
    } matrices;

    struct {
        FrameImage *picture;
        uint64_t signature;  /* Of all that went into it. */
        uint32_t origins[8]; /* The latest that differed. */
    } screen;
};

/* recorder.c */
void rdp_recorder_create(Rdp *rdp);
void rdp_recorder_destroy(Rdp *rdp);
Frame *rdp_recorder_finish(Rdp *rdp, FrameImage *picture);
void rdp_recorder_state(Rdp *rdp, State *state);
/* Counts `cost` against what one frame may hold; false once that is passed. */
bool rdp_may_record(Rdp *rdp, size_t cost);
FrameSpace rdp_record_space(Rdp *rdp, uint32_t vertices, uint32_t indices);
/* Room for the corners of a convex polygon, whose indices it writes. */
FrameSpace rdp_record_fan(Rdp *rdp, uint32_t corners);
/* The current batch gets the rectangle. `coords` are those at its corners, clockwise from the top
 * left, and `like` has all else. */
void rdp_record_quad(Rdp *rdp, FrameRect area, const float coords[4][2], RdpFlatVertex like);

/* Work that is not the game's own drawing. */
typedef struct RdpTool {
    uint32_t variant; /* TOOL_KIND and its flags. */
    FrameRole role;
    FrameImage *color, *depth; /* With a depth target, only that is written. */
    FrameImage *source, *mask;
    FrameRect area;
    int32_t from[2]; /* The source's place at the area's corner. */
    FrameRect shown; /* What is outside this part of the source is black. */
} RdpTool;

void rdp_record_tool(Rdp *rdp, const RdpTool *tool);

/* shader.c */
typedef struct RdpKey {
    uint32_t modes[2]; /* The lower word and the upper. */
    uint32_t terms[2][2];
    uint32_t traits;
} RdpKey;

FrameShader *rdp_shader(Rdp *rdp, const RdpKey *key);
FrameShader *rdp_tool_shader(Rdp *rdp, uint32_t variant);

/* combiner.c */
/* Fills in the terms and the traits that follow from them. Returns a bit for each term in use. */
unsigned rdp_key_combiner(const Rdp *rdp, RdpKey *key);

/* note.c */
/* The state in words, for a capture: a number for FrameDraw.note. */
uint32_t rdp_note(Rdp *rdp, const RdpPrimitive *primitive, const RdpKey *key);

/* material.c */
/* Each makes the frame's current batch one for the primitive, and returns a number for that batch;
 * 0 if nothing can show. A model's batch then has room for three more matrices. */
uint32_t rdp_begin_model(Rdp *rdp, const RdpPrimitive *primitive, const RdpLens *lens);
/* Nothing is drawn at or below the line `bottom`. */
uint32_t rdp_begin_flat(Rdp *rdp, const RdpPrimitive *primitive, float bottom);
/* For a rectangle that fills `area`, within the scissor box, and has a batch to itself. */
uint32_t rdp_begin_cover(Rdp *rdp, const RdpPrimitive *primitive, FrameRect area);
/* Gives the batch a matrix that it has not had, and sets the slot by which vertices name it. */
void rdp_place_matrix(Rdp *rdp, RdpMatrix *matrix);

/* view.c */
/* In the colour image's own pixels; it may be empty. */
FrameRect rdp_scissor(const Rdp *rdp);
/* The part of the scissor box that a lens can reach. */
FrameRect rdp_lens_reach(const Rdp *rdp, const RdpLens *lens);
FrameRole rdp_lens_view(const Rdp *rdp, const RdpLens *lens, FrameView *view);

/* From a target's pixels and a stored depth to where that lens would have seen them. */
extern const float rdp_made_up_lens[4][4];
void rdp_unproject(const FrameImage *target, float position[3]);

/* A depth as a target holds it, for z from 0 to 1. */
static inline float rdp_stored_depth(float z) {
    return (1 - 1.0F / RDP_DEPTH_RANGE - z) / RDP_DEPTH_ROOM;
}

/* primitives.c */
/* The z, from 0 to 1, of what has none of its own. */
float rdp_flat_depth(const Rdp *rdp);
/* A filled vertex has the register's four bytes in place of a colour. */
void rdp_fill_color(const Rdp *rdp, uint8_t rgba[4]);
void rdp_record_rectangle(Rdp *rdp, const RdpRectangle *shape);
/* A fan about the first point. */
void rdp_record_polygon(Rdp *rdp, RdpPrimitive primitive, const RdpPoint *points, unsigned count);
/* The parts of a triangle command; NULL for those that it lacks. */
void rdp_record_triangle(Rdp *rdp, const uint64_t *edges, const uint64_t *shade,
                         const uint64_t *texture, const uint64_t *depth);

/* tmem.c */
/* Whether a format has half of each texel in each half of TMEM. */
static inline bool rdp_is_split(N64TextureFormat format) {
    return format == N64_TEXTURE_RGBA32 || format == N64_TEXTURE_YUV16;
}

void rdp_tmem_load(Rdp *rdp, uint64_t command);
/* The target that holds what a tile would read, and where; otherwise NULL, and TMEM holds it. */
RdpTarget *rdp_tmem_borrow(Rdp *rdp, uint64_t tile, FrameRect *area);

/* texture.c */
/* Gives the draw the images and the block for `count` tiles from `first` on, `step` apart. With
 * `stacked`, they are one image. */
void rdp_bind_tiles(Rdp *rdp, unsigned first, unsigned step, unsigned count, bool stacked,
                    FrameMaterial *material);

/* scan_out.c */
/* The picture on the TV, which the recorder owns; NULL for none. */
FrameImage *rdp_record_scan_out(Rdp *rdp, const uint32_t *vi);
