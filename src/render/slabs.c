#include "render/slabs.h"

#include <string.h>

enum { STEP = 64, SLAB_SIZE = 64 << 10 };

/* Before each block. */
typedef struct Header {
    size_t size;
    void *own; /* What to free, if the block is not part of a slab. */
} Header;

static size_t class_of(size_t size) {
    return (size + sizeof(Header) - 1) / STEP;
}

static void push(RenderSlabs *slabs, size_t class, void *block) {
    *(void **)block = slabs->spare[class];
    slabs->spare[class] = block;
}

static void add_slab(RenderSlabs *slabs, size_t class) {
    uint8_t *slab = alloc_resize(NULL, SLAB_SIZE, 1);
    array_push(&slabs->slabs, slab);
    for (size_t size = (class + 1) * STEP, i = SLAB_SIZE / size; i--;)
        push(slabs, class, slab + i * size);
}

static void *allocate(void *context, size_t size, size_t alignment, VkSystemAllocationScope scope) {
    RenderSlabs *slabs = context;
    size_t class = class_of(size);
    (void)scope;
    if (class >= RENDER_SLAB_CLASSES || alignment > sizeof(Header)) {
        size_t before = MAX(alignment, sizeof(Header));
        void *own;
        if (posix_memalign(&own, before, before + size))
            return NULL;
        Header *header = (Header *)((uint8_t *)own + before) - 1;
        *header = (Header){size, own};
        return header + 1;
    }
    if (!slabs->spare[class])
        add_slab(slabs, class);
    Header *header = slabs->spare[class];
    slabs->spare[class] = *(void **)header;
    *header = (Header){size, NULL};
    return header + 1;
}

static void release(void *context, void *block) {
    Header *header = block ? (Header *)block - 1 : NULL;
    if (header && header->own)
        free(header->own);
    else if (header)
        push(context, class_of(header->size), header);
}

static void *reallocate(void *context, void *block, size_t size, size_t alignment,
                        VkSystemAllocationScope scope) {
    void *moved = size ? allocate(context, size, alignment, scope) : NULL;
    if (moved && block)
        memcpy(moved, block, MIN(size, ((Header *)block - 1)->size));
    if (moved || !size)
        release(context, block);
    return moved;
}

VkAllocationCallbacks render_slabs_callbacks(RenderSlabs *slabs) {
    return (VkAllocationCallbacks){slabs, allocate, reallocate, .pfnFree = release};
}

void render_slabs_release(RenderSlabs *slabs) {
    array_each(slab, &slabs->slabs) {
        free(*slab);
    }
    free(slabs->slabs.items);
}
