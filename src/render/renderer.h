/* What the parts of the renderer share. */
#pragma once

#include "base/bytes.h"
#include "base/map.h"
#include "base/stage.h"
#include "render/shaders.h"
#include "render/slabs.h"

/* Returns false, with `error` set, from a function whose Vulkan call fails. */
#define VK_TRY(function, ...)                                                                      \
    do {                                                                                           \
        VkResult tried = function(__VA_ARGS__);                                                    \
        if (tried < 0)                                                                             \
            return render_failed(error, #function, tried);                                         \
    } while (0)

void render_describe_failure(Error *error, const char *function, VkResult result);

static inline bool render_failed(Error *error, const char *function, VkResult result) {
    render_describe_failure(error, function, result);
    return false;
}

enum {
    RENDER_BATCHES = 4,         /* In flight: two frames, each with its presentation. */
    RENDER_HOSTED_BATCHES = 16, /* The same for a compositor, whose frames have many layers. */
    RENDER_SET_BLOCKS = 0,
    RENDER_SET_TEXTURES = 1,
    RENDER_SET_GENERAL = 2,
    RENDER_SET_TARGET = 3,
    RENDER_GENERAL_ROOM = 1 << 20,    /* At the end of a batch's buffer, for general shaders. */
    RENDER_BLOCKS = FRAME_BLOCKS + 1, /* The last has the matrices of the picture before. */
};

#define RENDER_COLOR_FORMAT VK_FORMAT_R8G8B8A8_UNORM
#define RENDER_DEPTH_FORMAT VK_FORMAT_D32_SFLOAT
/* Every image is in this layout between passes. */
#define RENDER_AT_REST VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL

/* Memory that the host can read and write, mapped for as long as it lasts. */
typedef struct RenderBuffer {
    VkBuffer buffer;
    VkDeviceMemory memory;
    uint8_t *bytes;
    size_t size;
} RenderBuffer;

/* What a batch makes as it goes, and frees or empties when it is next begun. */
typedef struct RenderScraps {
    ARRAY(VkDescriptorPool) pools;
    size_t sets;
    /* Sets of textures serve later batches too, until a view is destroyed or the pools fill. */
    Map texture_sets;
    uint64_t views_destroyed;
    ARRAY(VkFramebuffer) framebuffers;
    ARRAY(VkImageView) views;
} RenderScraps;

/* One submission, and all that must last until the GPU is done with it. */
typedef struct RenderBatch {
    VkCommandBuffer commands;
    VkFence done;
    VkSemaphore acquired;
    RenderBuffer buffer;
    RenderScraps scraps;
} RenderBatch;

typedef struct RenderShape {
    uint32_t width, height, samples;
} RenderShape;

typedef struct RenderSurface {
    VkImage image;
    VkDeviceMemory memory;
    VkImageView view;
    VkFormat format;
    RenderShape shape;
    VkImageView density; /* For a pass into it; only in a copy that is made for that. */
    uint64_t version;    /* Of the contents that it holds. */
    uint64_t used;       /* The serial of the last batch that named it. */
} RenderSurface;

/* A lane is one history of all targets. */
typedef enum RenderLane {
    RENDER_LANE_MAIN,
    RENDER_LANE_SECOND, /* The right eye. */
    /* The pictures that shots have made of those two, which are shown while later ones come. */
    RENDER_LANE_DRAFT,
    RENDER_LANE_SECOND_DRAFT,
    RENDER_LANE_SCRATCH,
    RENDER_LANE_AHEAD, /* The main lane, with all that shots have yet to draw. */
    RENDER_LANE_NONE,  /* Nothing draws in it. */
    RENDER_LANES
} RenderLane;

/* Lanes name versions of an image's contents, from 0 for those that it starts with. They share a
 * surface until one of them draws, and a version is copied to each shape in which it is wanted. */
typedef struct RenderImage {
    FrameImage *source;
    ARRAY(RenderSurface *) surfaces;
    uint64_t versions[RENDER_LANES];
    uint64_t used;
} RenderImage;

/* What a render pass depends on. VK_FORMAT_UNDEFINED is no target. The bytes compare. */
typedef struct RenderTargets {
    VkFormat color, depth;
    uint8_t samples;
    bool clears;          /* To zeros, where others keep what the targets held. */
    bool external;        /* The images are not ours, and end in the attachments' layouts. */
    bool foveated;        /* There is a density map. */
    uint32_t reads_color; /* Shaders may read the colour target. */
} RenderTargets;

typedef struct RenderPass {
    RenderTargets targets;
    VkRenderPass pass;
} RenderPass;

/* The ways in which a shader's text is compiled, as shaders/prelude.glsl knows them. */
enum {
    RENDER_ENHANCED = 1 << 0,
    RENDER_CUTS_AWAY = 1 << 1,
    RENDER_COVERAGE = 1 << 2,
    RENDER_MOTION = 1 << 3,
    RENDER_OWN = 1 << 4, /* A tool, which needs no vetting and may read several samples. */
    RENDER_READS_TARGET = 1 << 7,
    RENDER_GENERAL = 1 << 15, /* With shaders/general.glsl. */
};

/* What a pipeline depends on besides its material. The bytes compare. */
typedef struct RenderVariant {
    RenderTargets targets;
    uint32_t options;
} RenderVariant;

/* The push constants, as shaders/prelude.glsl declares them. Tools have their own use for all. */
typedef struct RenderConstants {
    float projection[4][4];
    float words[4][4];
} RenderConstants;

#define RENDER_BOTH_STAGES (VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT)

/* The renderer's own shaders, which cover a viewport. */
typedef enum RenderTool {
    RENDER_TOOL_COLOR,
    RENDER_TOOL_DEPTH,
    RENDER_TOOL_RESOLVE_COLOR,
    RENDER_TOOL_RESOLVE_DEPTH,
    RENDER_TOOL_SHOW,
    RENDER_TOOL_SHARPEN,
    RENDER_TOOL_FILTER, /* Those two, with FrameFilters. */
    RENDER_TOOL_FILTER_AND_SHARPEN,
    RENDER_TOOL_MASK, /* One triangle of depth. */
    RENDER_TOOLS
} RenderTool;

enum { RENDER_ANISOTROPIES = 5 }; /* Powers of two. */

typedef struct RenderSwapchain {
    VkSurfaceKHR surface;
    VkSwapchainKHR swapchain;
    VkExtent2D wanted, extent;
    VkFormat format;
    bool vsync, wide, stale;
    ARRAY(VkImage) images;
    ARRAY(VkSemaphore) drawn; /* One for each image. */
} RenderSwapchain;

/* A finished picture. */
typedef struct RenderShown {
    FrameImage *image; /* NULL for a blank one. */
    RenderLane lane;
    VkExtent2D size; /* At which it was drawn. */
    float part[2];   /* How much of its width and height is shown. */
    float aspect;
    FrameFilters filters; /* Those that it still needs. */
} RenderShown;

typedef struct RenderBooth RenderBooth;
typedef struct RenderCompiler RenderCompiler;
typedef struct RenderWorkshop RenderWorkshop;

enum { RENDER_GENERALS_EXPECTED = 32 };

typedef struct RenderGenerals {
    RenderShaders mode;
    ARRAY(FrameShader *) expected;
    ARRAY(RenderVariant) variants; /* Those in which all of them have been asked for. */
    /* Of the batch with this serial: each shader's place in its buffer, and the set for them. */
    uint64_t serial;
    Map records;
    VkDescriptorSet set;
} RenderGenerals;

/* All NULL if the device cannot set FrameState by commands. */
typedef struct RenderDynamicState {
    PFN_vkCmdSetCullModeEXT cull_mode;
    PFN_vkCmdSetFrontFaceEXT front_face;
    PFN_vkCmdSetDepthTestEnableEXT depth_test;
    PFN_vkCmdSetDepthWriteEnableEXT depth_write;
    PFN_vkCmdSetDepthCompareOpEXT depth_compare;
    PFN_vkCmdSetLogicOpEnableEXT logic_enable;
    PFN_vkCmdSetLogicOpEXT logic;
    PFN_vkCmdSetColorBlendEnableEXT blend_enable;
    PFN_vkCmdSetColorBlendEquationEXT blend_equation;
    PFN_vkCmdSetColorWriteMaskEXT write_mask;
} RenderDynamicState;

struct Renderer {
    VkInstance instance;
    VkPhysicalDevice physical;
    VkPhysicalDeviceFeatures features; /* Those that are enabled. */
    VkExtent2D density_texel;          /* Zero without fragment density maps. */
    bool reads_in_order;               /* See feedback.c. */
    uint32_t family;
    VkDevice device;
    VkQueue queue;

    VkCommandPool command_pool;
    RenderSlabs slabs;
    RenderBatch batches[RENDER_HOSTED_BATCHES];
    unsigned batch_count;
    uint64_t serial; /* Of the batch being built, or the last one. */

    VkDescriptorSetLayout set_layouts[4];
    VkPipelineLayout pipeline_layout;
    VkPhysicalDeviceLimits limits;
    VkSampler samplers[RENDER_ANISOTROPIES][FRAME_SAMPLERS];
    ARRAY(RenderPass) passes;
    FrameShader *tools[RENDER_TOOLS];
    VkPipelineCache pipeline_cache;
    RenderCompiler *compiler;
    RenderWorkshop *workshop;
    RenderGenerals generals;
    RenderDynamicState dynamic_state;
    RenderStats stats;

    Map images; /* RenderImage, by FrameImage.id */

    uint64_t version; /* The last that a target was given. */
    uint64_t views_destroyed;
    RenderQuality quality;
    FrameImage *blank;    /* Zeros, for a texture that a draw leaves out. */
    RenderShown shown[3]; /* By RenderLayer. The first is the current picture. */
    unsigned shown_eyes;
    RenderBooth *booth;
    RenderSwapchain window;
    FrameImage *cover;
    RenderCoverPlace cover_place;
};

/* Several renderers may keep one image. A reference of theirs weighs this much, so that
 * each can tell when no frame or device has one left. */
enum { RENDER_KEEP = 1 << 26 };

static inline void render_keep(atomic_uint *references) {
    *references += RENDER_KEEP;
}

/* Leaves an ordinary reference, to be released. */
static inline void render_unkeep(atomic_uint *references) {
    *references -= RENDER_KEEP - 1;
}

static inline bool render_is_orphan(unsigned references) {
    return references % RENDER_KEEP == 0;
}

/* device.c */
bool render_device_create(Renderer *renderer, const RenderWindow *window, Error *error);
void render_device_destroy(Renderer *renderer);
bool render_allocate(Renderer *renderer, VkMemoryRequirements needs, VkMemoryPropertyFlags required,
                     VkMemoryPropertyFlags preferred, VkDeviceMemory *memory, Error *error);
/* An image with memory of its own, and a view of all of it. After a failure, destroy what is set.
 */
bool render_image_create(Renderer *renderer, const VkImageCreateInfo *info, VkImage *image,
                         VkDeviceMemory *memory, VkImageView *view, Error *error);

/* batch.c */
bool render_batches_create(Renderer *renderer, Error *error);
void render_batches_destroy(Renderer *renderer);
/* Begins the next batch, with a buffer of at least `size` bytes. */
bool render_batch_begin(Renderer *renderer, size_t size, RenderBatch **batch, Error *error);
/* With `signal`, the batch also waits for its own `acquired`. */
bool render_batch_submit(Renderer *renderer, RenderBatch *batch, VkSemaphore signal, Error *error);
/* Submits the batch and waits, until an image that rests in `layout` is at the start of its buffer.
 */
bool render_batch_download(Renderer *renderer, RenderBatch *batch, VkImage image,
                           VkImageAspectFlags aspect, VkImageLayout layout, VkExtent2D size,
                           Error *error);
/* Whether the GPU has finished the batch with this serial. */
bool render_batch_retired(const Renderer *renderer, uint64_t serial);
/* Changes an image's layout, after all earlier work and before all later work. */
void render_transition(VkCommandBuffer commands, VkImage image, VkImageAspectFlags aspect,
                       VkImageLayout from, VkImageLayout to);

/* scraps.c */
void render_scraps_reset(Renderer *renderer, RenderScraps *scraps);
void render_scraps_destroy(Renderer *renderer, RenderScraps *scraps);
/* Makes a set whose bindings, from the first on, are those in `write`. */
bool render_set_create(Renderer *renderer, RenderBatch *batch, unsigned layout,
                       VkWriteDescriptorSet write, VkDescriptorSet *set, Error *error);
bool render_bind_textures(Renderer *renderer, RenderBatch *batch,
                          const VkDescriptorImageInfo images[FRAME_TEXTURES], Error *error);

/* image.c */
static inline VkImageAspectFlags render_aspect(VkFormat format) {
    return format >= VK_FORMAT_D16_UNORM && format <= VK_FORMAT_D32_SFLOAT_S8_UINT
               ? VK_IMAGE_ASPECT_DEPTH_BIT
               : VK_IMAGE_ASPECT_COLOR_BIT;
}

/* Finds the image or, with commands that fill it from the batch's buffer at *offset, makes it. */
bool render_image_prepare(Renderer *renderer, RenderBatch *batch, FrameImage *source,
                          size_t *offset, Error *error);
/* A surface with what a prepared image holds in a lane, made outside any pass. To read, it has one
 * sample and whatever size is at hand. NULL on failure. */
RenderSurface *render_image_read(Renderer *renderer, RenderBatch *batch, const FrameImage *source,
                                 RenderLane lane, Error *error);
RenderSurface *render_image_shaped(Renderer *renderer, RenderBatch *batch, const FrameImage *source,
                                   RenderLane lane, RenderShape shape, Error *error);
/* The same, for the lane alone to draw into. */
RenderSurface *render_image_write(Renderer *renderer, RenderBatch *batch, const FrameImage *source,
                                  RenderLane lane, RenderShape shape, Error *error);
/* Every target in one lane now holds what it does in another. It copies no pixels. */
void render_lane_fork(Renderer *renderer, RenderLane to, RenderLane from);
/* Frees the images that no later frame can name, and surfaces that have fallen out of use. */
void render_images_sweep(Renderer *renderer);
void render_images_destroy(Renderer *renderer);

/* layout.c: the descriptor layouts that all draws share. */
bool render_layouts_create(Renderer *renderer, Error *error);
void render_layouts_destroy(Renderer *renderer);

/* pass.c: render passes, samplers and tools, each made when it is first wanted. */
bool render_pass(Renderer *renderer, RenderTargets targets, VkRenderPass *pass, Error *error);
/* Begins a pass over the whole of the surfaces, either of which may be NULL, and fills in the
 * formats and samples of `targets`. */
bool render_pass_begin(Renderer *renderer, RenderBatch *batch, const RenderSurface *color,
                       const RenderSurface *depth, RenderTargets *targets, Error *error);
bool render_sampler(Renderer *renderer, unsigned kind, unsigned anisotropy, VkSampler *sampler,
                    Error *error);
/* Covers `area` of the current pass with a tool that reads `source`. */
bool render_tool(Renderer *renderer, RenderBatch *batch, RenderTool tool, RenderTargets targets,
                 VkRect2D area, const RenderSurface *source, const RenderConstants *constants,
                 Error *error);
/* The same tool again, with other constants. */
void render_tool_again(Renderer *renderer, RenderBatch *batch, const RenderConstants *constants);
void render_passes_destroy(Renderer *renderer);

/* feedback.c */
/* Whether a pass that has depth is to have `reads_color`. */
bool render_feedback_offered(const Renderer *renderer, unsigned options, unsigned samples);
/* Before a draw that reads the target, in a pass that has been begun with `reads_color`. */
bool render_feedback_bind(Renderer *renderer, RenderBatch *batch, const RenderSurface *color,
                          Error *error);
/* Leaves a draw's blending to its shader, if both that and the pass allow it. */
void render_feedback_choose(FrameState *state, RenderVariant *variant);

/* workshop.c */
bool render_pipelines_create(Renderer *renderer, Error *error);
void render_pipelines_destroy(Renderer *renderer);
/* Waits until it is built. */
bool render_pipeline(Renderer *renderer, const FrameMaterial *material,
                     const RenderVariant *variant, VkPipeline *pipeline, Error *error);
void render_pipelines_sweep(Renderer *renderer);

/* general.c */
/* Binds a pipeline that draws the material, unless it is `*bound` already. The draw's first
 * instance must be the number of the word in the batch's buffer at which the bound vertices begin.
 */
bool render_bind_material(Renderer *renderer, RenderBatch *batch, const FrameMaterial *material,
                          const RenderVariant *variant, VkPipeline *bound, Error *error);
/* Notes the general shaders that a frame announces. */
void render_expect(Renderer *renderer, const Frame *frame);
/* Sets the workers to those, for a replay with these options and samples. */
bool render_foresee(Renderer *renderer, unsigned options, unsigned samples, Error *error);
void render_generals_release(RenderGenerals *generals);

/* dynamic_state.c */
enum { RENDER_DYNAMIC_STATE_EXTENSIONS = 3 };
extern const char *const render_dynamic_state_extensions[RENDER_DYNAMIC_STATE_EXTENSIONS];

/* A chain for VkDeviceCreateInfo. */
typedef struct RenderDynamicFeatures {
    VkPhysicalDeviceExtendedDynamicStateFeaturesEXT first;
    VkPhysicalDeviceExtendedDynamicState2FeaturesEXT second;
    VkPhysicalDeviceExtendedDynamicState3FeaturesEXT third;
} RenderDynamicFeatures;

bool render_dynamic_state_offered(VkPhysicalDevice physical, RenderDynamicFeatures *features);
/* A device must be made with those features and extensions if they are offered. */
void render_dynamic_state_load(Renderer *renderer);

/* cache.c: files in the cache folder. One that is missing or damaged reads as empty. */
enum { RENDER_CACHE_LIMIT = 64 << 20 };
/* Release with file_free. */
Bytes render_cache_read(const char *name);
/* The same from the folder that was imported, if any. */
Bytes render_cache_read_imported(const char *name);
bool render_cache_export(const Stage *stage, const char *folder, const char *name, Bytes bytes,
                         Error *error);
void render_cache_write(const char *name, Bytes bytes);

/* swapchain.c */
void render_swapchain_destroy(Renderer *renderer);

/* render.c */
bool render_read_back(Renderer *renderer, FrameImage *source, RenderLane lane, RenderShape shape,
                      uint8_t *pixels, Error *error);

/* views.c */
void render_booth_create(Renderer *renderer);
void render_booth_destroy(Renderer *renderer);
/* The lane in which targets are as all frames so far have left them. */
bool render_booth_catch_up(Renderer *renderer, RenderLane *lane, Error *error);
/* Draws the current picture, if it has been left until it is wanted. */
bool render_booth_update(Renderer *renderer, Error *error);
