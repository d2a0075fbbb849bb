/* The program's own malloc, and through it C++'s new, whose memory devices can reach and a 32-bit
 * pointer can name. The libraries keep the C library's, and what they return may be freed here. */
#include "host/private.h"
#include "os/pool.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

void __libc_free(void *memory);
void *__libc_realloc(void *memory, size_t size);

/* Small blocks that are freed wait in a list for each size, as the pool's own list is searched. */
enum { SMALL_SIZES = 32 };

static Pool pool;
static void *spare[SMALL_SIZES + 1];

void host_start_heap(void *start, void *end) {
    pool_add(&pool, start, end);
}

static void *pop_spare(size_t units) {
    void *memory = spare[units];
    if (memory)
        spare[units] = *(void **)memory;
    return memory;
}

static void return_spares(void) {
    for (size_t units = 0; units <= SMALL_SIZES; units++)
        for (void *memory; (memory = pop_spare(units));)
            pool_give(&pool, memory);
}

static BOOL is_ours(const void *memory) {
    return (uintptr_t)memory - SOURCE_IMAGE < SOURCE_RAM_END - SOURCE_IMAGE;
}

static void *take(size_t alignment, size_t size) {
    void *memory = NULL;
    if (size <= UINT32_MAX && alignment <= UINT32_MAX) {
        size_t units = (size + POOL_UNIT - 1) / POOL_UNIT;
        BOOL enabled = OSDisableInterrupts();
        memory = units <= SMALL_SIZES && alignment <= POOL_UNIT ? pop_spare(units) : NULL;
        memory = memory ? memory : pool_take(&pool, size, alignment, POOL_LOWEST);
        if (!memory) {
            return_spares();
            memory = pool_take(&pool, size, alignment, POOL_LOWEST);
        }
        OSRestoreInterrupts(enabled);
    }
    if (!memory)
        errno = ENOMEM;
    return memory;
}

static void give(void *memory) {
    u32 units = pool_block(memory)->size / POOL_UNIT - 1;
    BOOL enabled = OSDisableInterrupts();
    if (units <= SMALL_SIZES) {
        *(void **)memory = spare[units];
        spare[units] = memory;
    } else {
        pool_give(&pool, memory);
    }
    OSRestoreInterrupts(enabled);
}

/* One that overflows is too large to take. */
static size_t product(size_t count, size_t size) {
    size_t total;
    return __builtin_mul_overflow(count, size, &total) ? SIZE_MAX : total;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved.
 */

OWN void *malloc(size_t size) {
    return take(1, size);
}

OWN void *aligned_alloc(size_t alignment, size_t size) {
    return take(alignment, size);
}

OWN void *memalign(size_t alignment, size_t size) {
    return take(alignment, size);
}

OWN int posix_memalign(void **memory, size_t alignment, size_t size) {
    return (*memory = take(alignment, size)) ? 0 : ENOMEM;
}

OWN void *calloc(size_t count, size_t size) {
    void *memory = take(1, product(count, size));
    return memory ? memset(memory, 0, count * size) : NULL;
}

OWN void free(void *memory) {
    if (is_ours(memory))
        give(memory);
    else
        __libc_free(memory);
}

OWN void *realloc(void *memory, size_t size) {
    if (!is_ours(memory))
        return memory ? __libc_realloc(memory, size) : take(1, size);
    u32 room = pool_block(memory)->size - POOL_UNIT;
    if (size <= room)
        return memory;
    void *larger = take(1, size);
    if (larger) {
        memcpy(larger, memory, room);
        give(memory);
    }
    return larger;
}

OWN void *reallocarray(void *memory, size_t count, size_t size) {
    return realloc(memory, product(count, size));
}

OWN char *strdup(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = take(1, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
