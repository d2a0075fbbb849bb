/* Host memory for a command pool. Mesa's software driver takes several small blocks for each
 * command and frees them a frame later, which is the better part of what recording costs there. */
#pragma once

#include "base/alloc.h"

#include <vulkan/vulkan_core.h>

enum { RENDER_SLAB_CLASSES = 16 };

/* Zero is ready for use, by one thread at a time. It keeps as much as was ever in use at once. */
typedef struct RenderSlabs {
    void *spare[RENDER_SLAB_CLASSES];
    ARRAY(void *) slabs;
} RenderSlabs;

VkAllocationCallbacks render_slabs_callbacks(RenderSlabs *slabs);
void render_slabs_release(RenderSlabs *slabs);
