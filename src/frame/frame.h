/* The recorded frame: what a graphics device drew between two retraces, and what is on the TV.
 *
 * A frame is a list of passes, each a list of draws into one target. It knows no console: the
 * device states its pipeline as shader source, and clears, copies and the scan-out are draws like
 * any other. A finished frame is immutable and owns or shares all that it names, so it may be
 * handed to another thread. Targets keep their contents from frame to frame, as a console's memory
 * does: replay every frame, in order. frame/recorder.h makes frames.
 *
 * Sizes and places are in the console's own pixels. An enhanced replay draws into larger targets,
 * perhaps several times and from other views, and a device need not know: it only writes its
 * shaders with the names that FrameShader lists, and says what it can of each draw. */
#pragma once

#include "base/alloc.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    FRAME_TEXTURES = 8,       /* Bound to one draw. */
    FRAME_BLOCKS = 4,         /* Parameter blocks bound to one draw. */
    FRAME_BLOCK_SIZE = 16384, /* The most bytes in one of them. */
    FRAME_BLOCK_ALIGN = 256,
    FRAME_ATTRIBUTES = 16,
    FRAME_NAME_SIZE = 64,
    FRAME_CONSTANTS = 224, /* Words that a general shader can read. */
};

/* Images and shaders are shared between frames, and freed with their last reference. Releasing
 * NULL is allowed. */

typedef enum FrameImageKind {
    FRAME_IMAGE_PIXELS, /* Given here, and never changed. */
    FRAME_IMAGE_COLOR,  /* A target of 8-bit RGBA. Starts as zeros. */
    FRAME_IMAGE_DEPTH,  /* A target of depths from 0 to 1. Starts as ones. */
} FrameImageKind;

/* What a scan-out does to its target's pixels, for the views that show that target in its place. */
typedef struct FrameFilters {
    bool gamma; /* Each channel becomes its square root. */
    /* Alphas: a pixel that has one of `cracks`, between two that have `sides`, takes their colour.
     * None does if `sides` is 0. */
    uint8_t sides, cracks[2];
} FrameFilters;

typedef struct FrameImage {
    atomic_uint references;
    uint64_t id; /* Never used twice in a process. */
    FrameImageKind kind;
    uint32_t width, height, levels;
    size_t size; /* A target that has pixels, or depths as floats, starts with those instead. */
    /* Pixels of any size that enhanced replays show instead. Set at most once, at any time and from
     * any thread, with a reference that this image then owns. */
    struct FrameImage *_Atomic replacement;
    /* By which texture packs and dumps know its pixels: letters, digits, _ and -; or empty. */
    char name[FRAME_NAME_SIZE];
    FrameFilters filters; /* Of a Frame's picture. */
    uint8_t pixels[];     /* 8-bit RGBA; each level follows the one before, with no padding. */
} FrameImage;

/* The caller holds the one reference, and fills in any pixels before a frame names the image. */
FrameImage *frame_image_create(FrameImageKind kind, uint32_t width, uint32_t height,
                               uint32_t levels);
FrameImage *frame_image_retain(FrameImage *image);
void frame_image_release(FrameImage *image);

/* The width or height of a mipmap level. */
static inline uint32_t frame_level_size(uint32_t size, uint32_t level) {
    return MAX(size >> level, 1U);
}

typedef enum FrameFormat {
    FRAME_FORMAT_NONE,
    FRAME_FORMAT_FLOAT2,
    FRAME_FORMAT_FLOAT3,
    FRAME_FORMAT_FLOAT4,
    FRAME_FORMAT_BYTE4, /* A uvec4 in the shader. */
} FrameFormat;

/* Where in a vertex the shader's input at each location lies. */
typedef struct FrameLayout {
    uint16_t stride;
    struct {
        uint8_t format, offset;
    } attributes[FRAME_ATTRIBUTES];
} FrameLayout;

/* Appends an attribute to the vertex, and returns its offset. */
uint8_t frame_layout_add(FrameLayout *layout, unsigned location, FrameFormat format);

/* GLSL 4.50 with no version line. The renderer defines before it (render/shaders/prelude.glsl):
 *   FRAME_BLOCK(n), FRAME_TEXTURE(n)    the layout qualifiers of a draw's blocks and textures;
 *   FRAME_EXACT                         1 if targets and textures have the console's own sizes, and
 *                                       every pixel must be the console's; 0 in an enhanced replay;
 *   vec2 frame_pixel                    the size of this replay's pixels, in the console's.
 * In the vertex stage, where input 0 is the position and starts with three floats:
 *   vec4 frame_project(vec3 or vec4)    from the game's view space to clip space. It is left to the
 *                                       renderer so that it can replay a frame from other views.
 *   frame_track(int row, vec4 position) before that, if a FrameMatrix took this position to view
 *                                       space: the vec4 of its block at which it starts.
 * In the fragment stage:
 *   frame_output(vec4 color, float a)   sets the pixel's colour, and what the factor
 *                                       FRAME_FACTOR_SOURCE_ALPHA stands for;
 *   FRAME_EARLY_DEPTH                   in place of the early_fragment_tests declaration;
 *   FRAME_READS_TARGET, frame_target()  1 if the shader is to blend by itself, and the colour that
 *                                       it draws over: only in an exact replay, on some drivers;
 *   vec2 frame_device_coord()           the pixel's place in its viewport, from -1 to 1;
 *   vec2 frame_coord()                  gl_FragCoord.xy, in the console's pixels;
 *   frame_fetch(image, vec2 place, ivec2 size)   the texel under `place`, in an image whose own
 *                                       size is `size`: for copies and the scan-out;
 *   frame_sample(image, vec2 uv, float bias)     the GPU's filtering, by FrameMaterial.samplers:
 * for the game's textures unless FRAME_EXACT; vec2 frame_place(int n, vec2 texels, vec2 size)
 * `texels`, or this pixel's own place in texture n if another view is to sample it so
 * (screen_textures). */
typedef struct FrameShader {
    atomic_uint references;
    uint64_t hash; /* Of the sources and the layout. */
    FrameLayout layout;
    char *vertex, *fragment;
    /* NULL, or a shader that can draw the same pixels until this one is compiled; frame/source.h
     * writes both. It declares no inputs. For it the renderer also defines:
     *   int frame_constant(int n)        constants[n] of the shader that it stands for;
     *   vec4 frame_input(int location)   that shader's input, or zeros (vertex stage). */
    struct FrameShader *general;
    uint32_t constants[FRAME_CONSTANTS];
} FrameShader;

/* Copies the sources. The caller holds the one reference. */
FrameShader *frame_shader_create(const FrameLayout *layout, const char *vertex,
                                 const char *fragment);
FrameShader *frame_shader_retain(FrameShader *shader);
void frame_shader_release(FrameShader *shader);

/* Fixed state. Zero is the default throughout, and no struct has padding, so bytes compare. */

typedef enum FrameCompare {
    FRAME_COMPARE_ALWAYS,
    FRAME_COMPARE_NEVER,
    FRAME_COMPARE_LESS,
    FRAME_COMPARE_EQUAL,
    FRAME_COMPARE_LESS_EQUAL,
    FRAME_COMPARE_GREATER,
    FRAME_COMPARE_NOT_EQUAL,
    FRAME_COMPARE_GREATER_EQUAL,
} FrameCompare;

typedef enum FrameFactor {
    FRAME_FACTOR_ZERO,
    FRAME_FACTOR_ONE,
    FRAME_FACTOR_SOURCE,
    FRAME_FACTOR_INVERSE_SOURCE,
    FRAME_FACTOR_TARGET,
    FRAME_FACTOR_INVERSE_TARGET,
    FRAME_FACTOR_SOURCE_ALPHA,
    FRAME_FACTOR_INVERSE_SOURCE_ALPHA,
    FRAME_FACTOR_TARGET_ALPHA,
    FRAME_FACTOR_INVERSE_TARGET_ALPHA,
} FrameFactor;

typedef enum FrameBlend {
    FRAME_BLEND_NONE,
    FRAME_BLEND_ADD,      /* source * factor + target * factor */
    FRAME_BLEND_SUBTRACT, /* target * factor - source * factor; alpha with no target is kept. */
    FRAME_BLEND_LOGIC,
} FrameBlend;

/* Which triangles are dropped, by their winding as the target shows it. */
typedef enum FrameCull {
    FRAME_CULL_NONE,
    FRAME_CULL_CLOCKWISE,
    FRAME_CULL_ANTICLOCKWISE,
    FRAME_CULL_ALL,
} FrameCull;

enum {
    /* With FRAME_READS_TARGET the shader gives the blended colour, and the rest is not heeded. */
    FRAME_CAN_BLEND_ITSELF = 1 << 0,
    FRAME_MULTISAMPLED = 1 << 1, /* On the console. A pass goes by its first draw. */
};

typedef struct FrameState {
    uint8_t cull;          /* FrameCull */
    uint8_t depth_compare; /* FrameCompare */
    bool depth_write;
    bool keep_color, keep_alpha;          /* Leave those channels of the target as they are. */
    uint8_t blend;                        /* FrameBlend */
    uint8_t source_factor, target_factor; /* FrameFactor, for colour */
    uint8_t source_alpha_factor, target_alpha_factor; /* and for alpha. */
    /* A truth table: bits 0 to 3 give the result for source and target 11, 10, 01 and 00. */
    uint8_t logic;
    uint8_t traits;
} FrameState;

typedef enum FrameWrap { FRAME_WRAP_CLAMP, FRAME_WRAP_REPEAT, FRAME_WRAP_MIRROR } FrameWrap;

/* A sampler is a FrameWrap for s, another for t shifted by FRAME_SAMPLER_T, and these flags. */
enum {
    FRAME_SAMPLER_T = 2,
    FRAME_SAMPLER_MAGNIFY = 1 << 4, /* Linear, not nearest. */
    FRAME_SAMPLER_MINIFY = 1 << 5,
    FRAME_SAMPLER_LEVELS = 1 << 6,
    FRAME_SAMPLERS = 1 << 7,
};

typedef struct FrameMaterial {
    FrameShader *shader;
    /* An exact replay reads them with texelFetch, as consoles filter in ways of their own. NULL if
     * unused; none is a target of the draw's own pass. */
    FrameImage *textures[FRAME_TEXTURES];
    uint32_t blocks[FRAME_BLOCKS]; /* Offsets in Frame.parameters, laid out as std140. */
    FrameState state;
    uint8_t samplers[FRAME_TEXTURES]; /* For frame_sample. */
    uint32_t unused;
} FrameMaterial;

/* Take and drop a reference to the shader and to each texture. */
void frame_material_retain(const FrameMaterial *material);
void frame_material_release(const FrameMaterial *material);

typedef struct FrameRect {
    int32_t x, y, width, height;
} FrameRect;

/* The game's own way from view space to the target. In clip space x runs right and y down, from -w
 * to w, and z from 0 at the far plane to w at the near one. */
typedef struct FrameView {
    float projection[4][4];      /* Rows. */
    float x, y, width, height;   /* The viewport, in pixels. The size is positive. */
    float far_depth, near_depth; /* From 0 to 1. */
    FrameRect scissor;           /* Within the target, and not empty. */
} FrameView;

/* What the device knows of a draw's purpose. */
typedef enum FrameRole {
    FRAME_ROLE_PERSPECTIVE, /* The projection may include the camera's own matrix, or a mirror. */
    FRAME_ROLE_ORTHOGRAPHIC,
    FRAME_ROLE_CLEAR,
    FRAME_ROLE_COPY,
    FRAME_ROLE_SCAN_OUT, /* Recorded when the picture changes, with what it shows as textures. */
    /* Triangles that came in screen space, and were taken back through a made-up lens by their
     * depths. They can be shown in stereo, but not wider or from another place. */
    FRAME_ROLE_PROJECTED,
} FrameRole;

/* Where a draw's blocks keep what another view or moment has to change. */
typedef struct FrameRigging {
    uint8_t matrix_block; /* The one that holds its FrameMatrix entries. */
    /* Bit n of `lights`: a light's position and then its direction, three floats each in view
     * space, are at light_offset + n * light_stride. */
    uint8_t light_block, lights;
    uint8_t screen_textures; /* A bit for each that is sampled where the draw lands on screen. */
    uint16_t light_offset, light_stride;
} FrameRigging;

/* What a draw is to the player, which decides how another view treats it. */
typedef enum FrameKind {
    FRAME_KIND_UNKNOWN, /* To be told from its state. */
    FRAME_KIND_SCENE,
    FRAME_KIND_PLAYER,
    FRAME_KIND_SKY,
    FRAME_KIND_HUD,
    FRAME_KIND_POINTER,
    FRAME_KIND_WIPE,   /* A flat cover that hides or shows the whole picture. */
    FRAME_KIND_EFFECT, /* Drawn as recorded in every view: clears, copies, shadow maps, blurs. */
    FRAME_KIND_SCREEN_ONLY, /* Left out of views from another place: letterbox bars, tints. */
    FRAME_KINDS,
} FrameKind;

/* What the game or a patch said of the draws that followed. */
typedef struct FrameMarks {
    uint32_t kind; /* FrameKind */
    uint32_t tag;  /* Names an object from frame to frame, for interpolation; 0 for no name. */
} FrameMarks;

#define FRAME_TAG_STILL UINT32_MAX /* Never interpolated. */

enum {
    FRAME_TAG_BITS = 20,
    /* These tags say what widescreen does: open the scissor box, or place the HUD. */
    FRAME_TAG_UNCLIPPED = (1 << FRAME_TAG_BITS) - 5,
    FRAME_TAG_STRETCHED,
    FRAME_TAG_LEFT,
    FRAME_TAG_RIGHT,
    FRAME_GBI_MARK = 0x00465259, /* The first word of a display list's mark: a no-op with "FRY". */
};

/* A batch of indexed triangles. capture/fields.c lists what a capture keeps of it. */
typedef struct FrameDraw {
    FrameMaterial material;
    FrameView view;
    FrameRigging rigging;
    FrameRole role;
    uint32_t note;          /* From frame_add_note, in this frame alone; or 0. */
    FrameMarks marks;       /* The recorder sets them. */
    uint32_t vertex_offset; /* Of vertex 0 in Frame.vertices, in bytes. */
    uint32_t first_index, index_count, vertex_count;
    bool covers; /* It reaches every pixel of its scissor box. */
    /* If `moved` has a size, the draw just fills its target with that part of its first texture,
     * whose alpha nothing will read; except that, if it `deflickers`, it also mixes lines. */
    bool deflickers;
    FrameRect moved;
} FrameDraw;

/* A matrix from a model to view space, three rows of four floats, that a draw uses. A draw that
 * names none is taken to have its positions in view space. */
typedef struct FrameMatrix {
    uint64_t key;    /* The same from frame to frame for one part of one mesh; copies share it. */
    uint32_t offset; /* In Frame.parameters. */
    uint32_t draw;
} FrameMatrix;

typedef struct FramePass {
    FrameImage *color, *depth; /* Of one size. `depth` may be NULL. */
    uint32_t first_draw, draw_count;
} FramePass;

enum {
    FRAME_HAS_CAMERA = 1 << 0,
    FRAME_HAS_PLAYER = 1 << 1,
    FRAME_HAS_UP = 1 << 2,
    FRAME_HAS_FORWARD = 1 << 3,
    FRAME_HAS_POINTER_DEPTH = 1 << 4,
    FRAME_AIRBORNE = 1 << 5,
    FRAME_CUT = 1 << 6,          /* This picture does not follow from the last. */
    FRAME_WANTS_SCREEN = 1 << 7, /* A menu, a cutscene or a flight. */
    FRAME_CUTSCENE = 1 << 8,     /* It may be skipped. */
    FRAME_CHOICE = 1 << 9,       /* The game is asking the player something. */
};

/* What markers or a port's profile tell of the game's world, in its own units. */
typedef struct FrameFacts {
    uint32_t flags;
    uint32_t scene;     /* Changes with the area. */
    float camera[3][4]; /* From the world to view space. */
    float player[3], up[3], forward[3];
    float pointer_depth; /* How far in front of the camera the surface under the cursor is. */
} FrameFacts;

typedef struct Frame {
    atomic_uint keepers;  /* Besides the first owner. */
    struct Frame *lender; /* If set, it owns all but the arrays of passes and draws. */
    FrameFacts facts;
    ARRAY(FramePass) passes;
    ARRAY(FrameDraw) draws;
    ARRAY(uint8_t) vertices;
    ARRAY(uint32_t) indices;
    ARRAY(uint8_t) parameters;
    ARRAY(FrameShader *) expected; /* General shaders that later frames may need. */
    ARRAY(FrameMatrix) matrices;   /* In the order of their draws. */
    ARRAY(char) notes;
    /* What the TV shows once the passes have run, at the console's own size; NULL for black. */
    FrameImage *picture;
} Frame;

/* An empty frame, which may have the memory of one that has been destroyed. */
Frame *frame_create(void);
/* Keeps a finished frame until one more frame_destroy. */
Frame *frame_retain(const Frame *frame);
/* NULL is allowed. */
void frame_destroy(Frame *frame);

/* A note is a draw's state in its device's own terms, for the port's author: lines of "name: value"
 * in ASCII. A device writes them only while they are wanted, which is while a capture is being
 * made. Draws with different notes stay apart. Calls to want them, from any thread, nest. */
void frame_want_notes(bool wanted);
bool frame_notes_wanted(void);
/* The same number for the same text twice in a row, and 0 for an empty one. */
uint32_t frame_add_note(Frame *frame, const char *text);

static inline const char *frame_note(const Frame *frame, const FrameDraw *draw) {
    return draw->note ? frame->notes.items + draw->note : "";
}
