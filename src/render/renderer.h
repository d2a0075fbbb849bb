/* What the parts of the renderer share. */
#pragma once

#include "base/bytes.h"
#include "base/map.h"
#include "render/render.h"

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
    RENDER_BATCHES = 4, /* In flight: two frames, each with its presentation. */
    RENDER_SET_BLOCKS = 0,
    RENDER_SET_TEXTURES = 1,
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

/* One submission, and all that must last until the GPU is done with it. */
typedef struct RenderBatch {
    VkCommandBuffer commands;
    VkFence done;
    VkSemaphore acquired;
    RenderBuffer buffer;
    VkDescriptorPool descriptors;
    size_t descriptor_sets;
    ARRAY(VkFramebuffer) framebuffers;
} RenderBatch;

typedef struct RenderImage {
    FrameImage *source;
    VkImage image;
    VkDeviceMemory memory;
    VkImageView view;
    uint64_t used; /* The serial of the last batch that named it. */
} RenderImage;

typedef struct RenderSwapchain {
    VkSurfaceKHR surface;
    VkSwapchainKHR swapchain;
    VkExtent2D wanted, extent;
    bool vsync, wide, stale;
    ARRAY(VkImage) images;
    ARRAY(VkSemaphore) drawn; /* One for each image. */
} RenderSwapchain;

typedef struct RenderCompiler RenderCompiler;

struct Renderer {
    VkInstance instance;
    VkPhysicalDevice physical;
    VkPhysicalDeviceFeatures features; /* Those that are enabled. */
    uint32_t family;
    VkDevice device;
    VkQueue queue;

    VkCommandPool command_pool;
    RenderBatch batches[RENDER_BATCHES];
    uint64_t serial; /* Of the batch being built, or the last one. */

    VkDescriptorSetLayout set_layouts[2];
    VkPipelineLayout pipeline_layout;
    VkSampler sampler;
    VkRenderPass passes[2]; /* Without depth, and with it. */
    VkPipelineCache pipeline_cache;
    RenderCompiler *compiler;
    bool pipelines_added;

    Map images;  /* RenderImage, by FrameImage.id */
    Map shaders; /* By FrameShader.hash */

    FrameImage *blank; /* Zeros, for a texture that a draw leaves out. */
    FrameImage *picture;
    VkExtent2D picture_size;
    RenderSwapchain window;
};

/* device.c */
bool render_device_create(Renderer *renderer, const RenderWindow *window, Error *error);
void render_device_destroy(Renderer *renderer);
bool render_allocate(Renderer *renderer, VkMemoryRequirements needs, VkMemoryPropertyFlags required,
                     VkMemoryPropertyFlags preferred, VkDeviceMemory *memory, Error *error);

/* batch.c */
bool render_batches_create(Renderer *renderer, Error *error);
void render_batches_destroy(Renderer *renderer);
/* Begins the next batch, with a buffer of at least `size` bytes. */
bool render_batch_begin(Renderer *renderer, size_t size, RenderBatch **batch, Error *error);
/* With `signal`, the batch also waits for its own `acquired`. */
bool render_batch_submit(Renderer *renderer, RenderBatch *batch, VkSemaphore signal, Error *error);
/* Whether the GPU has finished the batch with this serial. */
bool render_batch_retired(const Renderer *renderer, uint64_t serial);
/* Changes an image's layout, after all earlier work and before all later work. */
void render_transition(VkCommandBuffer commands, VkImage image, VkImageAspectFlags aspect,
                       VkImageLayout from, VkImageLayout to);

/* image.c */
static inline VkImageAspectFlags render_aspect(const FrameImage *image) {
    return image->kind == FRAME_IMAGE_DEPTH ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

/* Finds the image or, with commands that fill it from the batch's buffer at *offset, makes it. */
bool render_image_prepare(Renderer *renderer, RenderBatch *batch, FrameImage *source,
                          size_t *offset, Error *error);
/* Frees the images that no later frame can name. */
void render_images_sweep(Renderer *renderer);
void render_images_destroy(Renderer *renderer);

/* layout.c: the descriptor layouts, sampler and render passes that all draws share. */
bool render_layouts_create(Renderer *renderer, Error *error);
void render_layouts_destroy(Renderer *renderer);

/* pipeline.c */
bool render_pipelines_create(Renderer *renderer, Error *error);
void render_pipelines_destroy(Renderer *renderer);
bool render_pipeline(Renderer *renderer, const FrameMaterial *material, bool has_depth,
                     VkPipeline *pipeline, Error *error);
void render_pipelines_sweep(Renderer *renderer);

/* compiler.c */
RenderCompiler *render_compiler_create(bool dual_source);
void render_compiler_destroy(RenderCompiler *compiler);
/* SPIR-V that lasts until the next call. */
bool render_compile(RenderCompiler *compiler, VkShaderStageFlagBits stage, const char *source,
                    Bytes *code, Error *error);

/* cache.c: files in the cache folder. One that is missing or damaged reads as empty. */
enum { RENDER_CACHE_LIMIT = 64 << 20 };
/* Release with file_free. */
Bytes render_cache_read(const char *name);
void render_cache_write(const char *name, Bytes bytes);

/* swapchain.c */
void render_swapchain_destroy(Renderer *renderer);

/* render.c */
/* The current picture, ready to be a transfer's source until render_picture_end; NULL if blank. */
const RenderImage *render_picture_begin(Renderer *renderer, RenderBatch *batch);
void render_picture_end(RenderBatch *batch, const RenderImage *picture);
