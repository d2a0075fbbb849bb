/* What a renderer does for a compositor that shares its device. */
#pragma once

#include "render/views.h"

typedef struct RenderDevice {
    VkInstance instance;
    VkPhysicalDevice physical;
    VkDevice device;
    uint32_t family; /* The renderer uses its first queue. */
} RenderDevice;

RenderDevice render_device(const Renderer *renderer);

/* An output's pixels as 8-bit RGBA, whichever order its format has. The first does not wait for the
 * GPU. The caller releases what the second gives, or gets NULL. */
bool render_output_write(Renderer *renderer, const RenderOutput *output, const uint8_t *pixels,
                         Error *error);
FrameImage *render_output_read(Renderer *renderer, const RenderOutput *output, Error *error);

/* An output that no compositor made. */
typedef struct RenderOwnOutput {
    RenderOutput output;
    VkDeviceMemory memory;
    VkImageView view;
} RenderOwnOutput;

/* Of the format and size that it has, in its attachment's layout. Destroy it even if this fails. */
bool render_output_create(Renderer *renderer, RenderOwnOutput *own, VkImageUsageFlags usage,
                          Error *error);
void render_output_destroy(Renderer *renderer, RenderOwnOutput *own);

/* Waits for the GPU and lets go of all outputs, so that their images may be destroyed. */
void render_outputs_forget(Renderer *renderer);

/* Measures the GPU's time for what is submitted between a start and a stop, without waiting. */
typedef struct RenderTimer RenderTimer;

/* NULL if the device keeps no time. The other calls then do nothing. */
RenderTimer *render_timer_create(Renderer *renderer);
void render_timer_destroy(RenderTimer *timer);
void render_timer_start(RenderTimer *timer);
void render_timer_stop(RenderTimer *timer);
/* The latest measurement that has arrived, or 0. */
double render_timer_seconds(const RenderTimer *timer);

/* A fragment density map. Zero is none. */
typedef struct RenderDensity {
    RenderOwnOutput own;
    uint64_t uploaded, used; /* Serials of batches. */
} RenderDensity;

/* The size of a map for a picture's; zero if the device has no density maps. */
VkExtent2D render_density_size(const Renderer *renderer, VkExtent2D picture);
/* From two bytes a texel. Destroy it even if this fails. */
bool render_density_create(Renderer *renderer, RenderDensity *density, VkExtent2D size,
                           const uint8_t *texels, Error *error);
/* For the next views. There is none until the upload has ended, as a driver may read a map early.
 */
VkImageView render_density_use(Renderer *renderer, RenderDensity *density);
void render_density_destroy(Renderer *renderer, RenderDensity *density);
