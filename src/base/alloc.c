#include "base/alloc.h"

#include "base/log.h"
#include "base/out_of_memory.h"

#include <malloc.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

void out_of_memory(void) {
    log_notice("out of memory");
    _Exit(1);
}

static void *checked(void *block) {
    if (!block)
        out_of_memory();
    return block;
}

void *alloc_zeroed(size_t count, size_t size) {
    return checked(calloc(MAX(count, 1), size));
}

/* A large block that is not zeroed is about to be filled, and small pages would take longer to
 * fault in than the filling does. */
void *alloc_resize(void *block, size_t count, size_t size) {
    enum { LARGE = 4 << 20 };
    uint8_t *start = checked(reallocarray(block, MAX(count, 1), size));
    if (count * size >= LARGE) {
        size_t before = (uintptr_t)start % getpagesize();
        madvise(start - before, before + malloc_usable_size(start), MADV_HUGEPAGE);
    }
    return start;
}

void *alloc_grow(void *items, size_t *capacity, size_t wanted, size_t size) {
    *capacity = MAX(wanted + 8, *capacity * 2);
    return alloc_resize(items, *capacity, size);
}

char *alloc_printf(const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return checked(length < 0 ? NULL : text);
}
