/* The half of GX that turns registers and vertices into a Frame. None of it is guest state. */
#pragma once

#include "base/map.h"
#include "console/gamecube/gx/vertex.h"
#include "frame/history.h"
#include "frame/source.h"
#include "frame/texture_cache.h"

/* Shaders for the work that is not the game's own drawing. */
typedef struct GxTool {
    enum {
        GX_TOOL_FILL,
        GX_TOOL_COPY,
        GX_TOOL_GATHER,
        GX_TOOL_PALETTE,
        GX_TOOL_REGROUP,
        GX_TOOL_SCAN_OUT
    } kind;
    uint32_t variant;
} GxTool;

typedef struct GxToolVertex {
    float position[3];
    uint8_t color[4];
} GxToolVertex;

typedef struct GxTextures {
    FrameTextureCache cache;
    Map by_place; /* The same, by address and format, until the guest may have changed them. */
    Map derived;  /* Images made from copies, by their ids. They last for one frame. */
    uint8_t *tmem;
} GxTextures;

typedef struct GxScreen {
    FrameImage *picture;
    uint64_t signature; /* Of all that went into it. */
} GxScreen;

enum { GX_FOR_POSITIONS, GX_FOR_COORDS, GX_MATRIX_USES };

/* The matrices in the current block, by their use and their first row. */
typedef struct GxMatrices {
    uint64_t placed[GX_MATRIX_USES]; /* A bit for each that has a slot. */
    uint8_t slots[GX_MATRIX_USES][64];
    unsigned free;
    uint64_t told, told_batch, told_place; /* Those that the frame knows of, for one list. */
} GxMatrices;

typedef struct GxMeshes {
    Map by_place; /* By address and vertex format. */
    size_t size;
    uint64_t decoded; /* How many there have been. */
    uint64_t last_key;
} GxMeshes;

/* One of the EFB's images, as it was last read back. */
typedef struct GxSnapshot {
    uint8_t *pixels;
    uint64_t position; /* In the history. It holds until then, */
    uint8_t *poked;    /* but for the pixels that are flagged here. */
} GxSnapshot;

/* What has been drawn since the bounding box was last brought up to date. */
typedef struct GxBounds {
    ARRAY(Frame *) frames; /* Finished ones, oldest first. */
    size_t first_index;    /* In the oldest, or else in the open one. */
} GxBounds;

struct GxRecorder {
    FrameRecorder frames;
    FrameHistory *history;
    FrameImage *color, *depth; /* The EFB. */
    FrameImage *regrouped;     /* Its colours on their way to another format. */
    uint64_t retraces;
    size_t work; /* Roughly, the bytes that this frame has cost. */

    /* How the last primitive was drawn; good for the next while nothing has changed. */
    FrameDraw draw;
    bool visible;
    bool spanned; /* It was flat, and reached from side to side. */
    unsigned format, shape;
    GxVertexInputs inputs;
    uint8_t loaders_known, loaders_bound;
    GxVertexLoader loaders[GX_FORMATS];
    ARRAY(uint8_t) kept, loaded; /* Scratch vertices: the guest's, and the host's. */

    uint64_t list_place; /* Stands for the address of the draws in a display list; 0 outside one. */
    GxMatrices matrices;
    GxMeshes meshes;
    FrameShaders shaders;

    GxTextures textures;
    GxSnapshot snapshots[2]; /* Of colour and of depth. */
    GxBounds bounds;
    float last_normals[3][4];
    bool depth_frozen;
    size_t depth_followed; /* How many of the frame's indices came while it was. */
    double depth_plane[3]; /* From x and y in the EFB, and 1. */
    GxScreen screen;
};

/* recorder.c */
/* As opposed to a clear, a copy or the scan-out. */
static inline bool gx_is_games(const FrameDraw *draw) {
    return draw->role == FRAME_ROLE_PERSPECTIVE || draw->role == FRAME_ROLE_ORTHOGRAPHIC;
}
GxRecorder *gx_recorder_create(Gx *gx);
void gx_recorder_destroy(GxRecorder *recorder);
Frame *gx_recorder_finish(Gx *gx, FrameImage *picture);
/* Counts `cost` against what one frame may hold; false once that is passed. */
bool gx_may_record(Gx *gx, size_t cost);
enum { GX_READ_DISCOUNT = 16 }; /* Checking a byte costs this much less than recording one. */
/* Sets a rectangle of the EFB, as far as `state` lets it. */
void gx_record_fill(Gx *gx, FrameRect area, uint32_t argb, uint32_t depth, FrameState state);
/* The same for one pixel. Any number of these share a batch. */
void gx_record_pixel(Gx *gx, int32_t x, int32_t y, uint32_t argb, uint32_t depth, FrameState state);
/* Gives the colours in the EFB's corner another format. */
void gx_record_regroup(Gx *gx, unsigned variant, uint32_t width, uint32_t height);
/* Covers a part of `target` with a tool. */
void gx_record_tool_in(Gx *gx, GxTool tool, FrameImage *target, FrameRect area, FrameImage *texture,
                       Bytes parameters);
/* Covers `target` with a tool, which reads two textures and a block of parameters. */
void gx_record_tool(Gx *gx, GxTool tool, FrameImage *target, FrameImage *first, FrameImage *second,
                    Bytes parameters);

/* primitive.c */
enum { GX_QUAD_INDICES = 6 };
/* Two triangles over four vertices: top left, top right, bottom left, bottom right. */
void gx_index_corners(uint32_t *indices, uint32_t first);

static inline unsigned gx_shape_of(uint8_t opcode) {
    unsigned kind = field_get(opcode, DRAW_PRIMITIVE);
    return kind < DRAW_LINES ? SHAPE_TRIANGLE : kind < DRAW_POINTS ? SHAPE_LINE : SHAPE_POINT;
}

typedef struct GxPrimitive {
    unsigned kind; /* DRAW_PRIMITIVE */
    uint32_t count, index_count;
    const uint8_t *vertices; /* The guest's, but for those that are left out. */
} GxPrimitive;

/* Takes a whole draw command from `commands`. Its vertices last until the next call. */
GxPrimitive gx_primitive_take(GxRecorder *recorder, const GxVertexLoader *loader, Bytes *commands);
/* Lists the corners of its triangles, counting the vertices from `first`. */
void gx_primitive_index(const GxPrimitive *primitive, uint32_t first, uint32_t *out);
/* Whole draw commands, all of one shape and format. Records nothing, and returns false, if it has
 * had a copy read back: that may have landed on them, so they are to be measured again. */
bool gx_record_draws(Gx *gx, Bytes commands, bool in_list);
/* If the rest of a display list begins with draws that were there before, records them and returns
 * their size; otherwise 0. */
size_t gx_record_known_draws(Gx *gx, Bytes list);

/* mesh.c */
/* As gx_record_known_draws, once the batch is prepared. */
size_t gx_mesh_draw(Gx *gx, const GxVertexLoader *loader, Bytes list);
/* Remembers triangles in a display list, in case they come again. */
void gx_mesh_note(GxRecorder *recorder, const GxVertexLoader *loader, Bytes commands);
/* Frees meshes that have been idle. */
void gx_meshes_trim(GxRecorder *recorder);
void gx_meshes_release(GxMeshes *meshes);

/* matrices.c */
/* Gives recorder->draw its block of matrices. */
void gx_matrices_prepare(Gx *gx);
/* Gives a slot to each matrix that the guest's vertices use. It may begin another batch. */
void gx_matrices_place(Gx *gx, const GxVertexLoader *loader, const uint8_t *in, uint32_t count);
/* Then writes those slots into the host's vertices. */
void gx_matrices_name(const Gx *gx, const GxVertexLoader *loader, const uint8_t *in, uint8_t *out,
                      uint32_t count);

/* material.c */
/* Brings recorder->draw up to date and, if it can show, makes it the frame's current batch. */
void gx_prepare_draw(Gx *gx, unsigned format, unsigned shape);
/* From values laid out as BP_DEPTH, BP_BLEND and BP_CONSTANT_ALPHA. */
FrameState gx_pixel_state(const Gx *gx, uint32_t depth, uint32_t blend, uint32_t constant_alpha);

/* view.c */
/* False if nothing can show through the viewport and the scissor box. */
bool gx_view(const Gx *gx, FrameView *view);
/* The game's own viewport within the view's, from -1 to 1: left, top, right and bottom. */
void gx_view_clip_box(const Gx *gx, const FrameView *view, float box[4]);

/* normals.c */
/* Takes them from the frame's last vertices that have any. */
void gx_normals_follow(GxRecorder *recorder);
/* Fills in those after the first `given`, if the next draw uses them. */
void gx_normals_prepare(Gx *gx, unsigned given, float normals[3][4]);

/* depth.c */
/* As the shaders declare it. Depths are from 0 to 1, before they are clamped to that. */
typedef struct GxDepthBlock {
    float clip_box[4];
    float range[4];      /* The far plane's depth, and what the near one adds. */
    float plane[4];      /* A frozen depth, from x and y in clip space and 1; */
    float view_plane[4]; /* and where that plane is in view space, for other views. */
} GxDepthBlock;

/* The OWN_DEPTH flags for the registers as they are. */
unsigned gx_own_depth(const Gx *gx);
/* For a draw that is about to be recorded with this view. */
GxDepthBlock gx_depth_prepare(Gx *gx, const FrameView *view);
/* Takes the plane of the frame's last triangle, unless depth is frozen. */
void gx_depth_follow(GxRecorder *recorder);

/* shader.c */
/* Whether the pixel that is drawn over matters. */
static inline bool gx_blends(uint32_t blend) {
    return field_get(blend, BLEND_ENABLE) ||
           (field_get(blend, BLEND_LOGIC_ENABLE) && field_get(blend, BLEND_LOGIC) != LOGIC_SOURCE);
}
/* Whether the shader weighs its colour by its alpha. The hardware rounds that down; a GPU's blender
 * does not, and layers of glow would add up too bright. */
static inline bool gx_premultiplies(uint32_t blend) {
    return field_get(blend, BLEND_ENABLE) && !field_get(blend, BLEND_SUBTRACT) &&
           field_get(blend, BLEND_SOURCE) == FACTOR_SOURCE_ALPHA &&
           (field_get(blend, BLEND_TARGET) & ~1U) != FACTOR_OTHER_COLOR;
}
/* The shader for the registers as they are, and a bit for each texture map that it samples. */
FrameShader *gx_shader(Gx *gx, const GxVertexLoader *loader, unsigned shape, unsigned *maps);
FrameShader *gx_tool_shader(Gx *gx, GxTool tool);
/* Has the frame expect every general shader. */
void gx_shaders_announce(Gx *gx);

/* texture.c */
/* The room also takes the longest palette, loaded at the last place. */
enum { GX_TMEM_SIZE = 1 << 20, GX_TMEM_ROOM = GX_TMEM_SIZE + (1 << 16) };
uint8_t *gx_tmem(Gx *gx);
/* What a map holds, or NULL if that is nothing that can be read. */
FrameImage *gx_texture(Gx *gx, unsigned map);
/* Runs BP_PRELOAD or BP_PALETTE_LOAD. */
void gx_tmem_load(Gx *gx, unsigned address);
/* From here on, textures are compared with memory again before they are used. */
void gx_textures_invalidate(Gx *gx);
/* Frees textures that have been idle, or all that it takes to get back under the limit. */
void gx_textures_trim(Gx *gx);
void gx_textures_release(GxTextures *textures);

/* gather.c */
/* Where a texture of one level lies in RAM. Palette indices count as intensities. */
typedef struct GxPlace {
    GxTextureFormat format;
    uint32_t width, height, address;
} GxPlace;

/* The copy whose image is this texture, if there is one. */
const GxCopy *gx_copy_of(Gx *gx, const GxPlace *place);
/* A texture that pending copies lie in, put together with no read-back. NULL if there are none, or
 * if that cannot be done. The caller releases it. */
FrameImage *gx_gather(Gx *gx, const GxPlace *place);

/* bounds.c */
/* Widens the bounding box by what has been drawn, which takes a read-back. */
void gx_bounds_update(Gx *gx);
/* The guest sets the box: what has been drawn no longer counts. */
void gx_bounds_restart(GxRecorder *recorder);
void gx_bounds_end_frame(Gx *gx);

static inline bool gx_is_zero(const uint8_t *bytes, size_t size) {
    return !bytes[0] && !__builtin_memcmp(bytes, bytes + 1, size - 1);
}

/* scan_out.c */
/* The picture on the TV, which the recorder owns; NULL for none. */
FrameImage *gx_record_scan_out(Gx *gx, const GxScanOut *scan);
