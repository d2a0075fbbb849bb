/* Runs walks, and moves about in the file and in the tree. layout_fields.c has the values. */
#include "formats/layout.h"

#include <inttypes.h>
#include <stdarg.h>

enum { MOST_REREADS = 32, FINAL_PADDING = 32, SMALLEST_BUDGET = 1 << 16 };

void layout_fail(Layout *layout, ErrorKind kind, const char *format, ...) {
    if (layout->has_failed)
        return;
    layout->has_failed = true;
    Error *error = layout->error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->kind = kind;
    for (unsigned depth = layout->depth; depth > 0; depth--) {
        const char *key = layout->path[depth].key;
        char *place = alloc_printf("%s[%zu]", key + (*key == '/'), layout->path[depth].index);
        error_prefix(error, place);
        free(place);
    }
}

static bool run(LayoutWalk *walk, Layout *layout, json_t *tree) {
    layout->path[0].object = tree;
    layout->bytes_left = layout->is_writing
                             ? LAYOUT_LARGEST_OUTPUT
                             : MOST_REREADS * (uint64_t)layout->input.size + SMALLEST_BUDGET;
    layout->values_left = MIN(layout->bytes_left / 4, (uint64_t)LAYOUT_MOST_VALUES);
    walk(layout);
    return !layout->has_failed;
}

json_t *layout_read(LayoutWalk *walk, Bytes file, LayoutStyle style, Error *error) {
    json_t *tree = json_object();
    if (run(walk, &(Layout){.style = style, .input = file, .error = error}, tree))
        return tree;
    json_decref(tree);
    return NULL;
}

bool layout_swap(LayoutWalk *walk, Bytes file, LayoutStyle style, uint8_t *copy, Error *error) {
    json_t *tree = json_object();
    bool done =
        run(walk, &(Layout){.style = style, .input = file, .swapped = copy, .error = error}, tree);
    json_decref(tree);
    return done;
}

bool layout_write(LayoutWalk *walk, json_t *tree, LayoutStyle style, Bytes *file, Error *error) {
    Layout layout = {.style = style, .is_writing = true, .error = error};
    bool done = run(walk, &layout, tree);
    *file = done ? buffer_bytes(&layout.output) : (Bytes){0};
    if (!done)
        free(layout.output.items);
    return done;
}

bool layout_put(LayoutWalk *walk, json_t *tree, FILE *stream, Error *error) {
    Bytes file;
    bool done = layout_write(walk, tree, (LayoutStyle){0}, &file, error);
    if (file.size)
        fwrite(file.data, 1, file.size, stream);
    free((void *)file.data);
    json_decref(tree);
    return done;
}

static json_t *owner(const Layout *layout, const char **key) {
    bool is_absolute = **key == '/';
    *key += is_absolute;
    return layout->path[is_absolute ? 0 : layout->depth].object;
}

json_t *layout_value(const Layout *layout, const char *key) {
    json_t *object = owner(layout, &key);
    return json_object_get(object, key);
}

int64_t layout_int(const Layout *layout, const char *key) {
    double value = json_number_value(layout_value(layout, key));
    return value >= INT32_MIN && value <= UINT32_MAX ? (int64_t)value : 0;
}

bool layout_is(const Layout *layout, const char *key, const char *text) {
    const char *value = json_string_value(layout_value(layout, key));
    return value && strcmp(value, text) == 0;
}

void layout_set(Layout *layout, const char *key, json_t *value) {
    json_t *object = owner(layout, &key);
    json_object_set_new_nocheck(object, key, value);
}

bool layout_has(const Layout *layout, const char *key, bool in_file) {
    const json_t *value = layout_value(layout, key);
    return !layout->has_failed && (layout->is_writing ? value && !json_is_null(value) : in_file);
}

size_t layout_length(const Layout *layout, const char *key, size_t in_file) {
    const json_t *value = layout_value(layout, key);
    if (!layout->is_writing)
        return in_file;
    return json_array_size(value) + (json_string_length(value) >> layout->style.is_for_people);
}

size_t layout_count(Layout *layout, const char *key, unsigned width) {
    size_t count = layout_length(layout, key, 0);
    if ((uint64_t)count >> 8 * width)
        layout_fail(layout, ERROR_UNSUPPORTED, "the format cannot hold %zu of '%s'", count, key);
    return layout_word(layout, width, count);
}

bool layout_enter(Layout *layout, const char *key, size_t index, size_t count) {
    if (!layout->is_writing && !layout_value(layout, key))
        layout_set(layout, key, json_array());
    json_t *array = layout_value(layout, key);
    if (layout->is_writing && layout->style.is_for_people && !json_is_array(array))
        layout_fail(layout, ERROR_DAMAGED, "'%s' must be a list", key);
    if (layout->has_failed || index >= count)
        return false;
    if (!layout->values_left--)
        layout_fail(layout, ERROR_UNSUPPORTED, "there are more values than the limit allows");
    if (!layout->is_writing && index == json_array_size(array))
        json_array_append_new(array, json_object());
    json_t *object = json_array_get(array, index);
    if (!json_is_object(object))
        layout_fail(layout, ERROR_DAMAGED, "'%s' must be a list of %zu objects", key, count);
    if (layout->has_failed)
        return false;
    layout->depth++;
    layout->path[layout->depth].object = object;
    layout->path[layout->depth].key = key;
    layout->path[layout->depth].index = index;
    return true;
}

void layout_leave(Layout *layout) {
    layout->depth--;
}

void layout_reserve(Layout *layout, size_t size) {
    if (layout->is_writing && size > LAYOUT_LARGEST_OUTPUT - layout->position)
        layout_fail(layout, ERROR_UNSUPPORTED, "the file would pass the limit of 1 GiB");
    if (layout->is_writing && !layout->has_failed && layout->position + size > layout->output.count)
        buffer_extend(&layout->output, layout->position + size - layout->output.count);
}

void layout_seek(Layout *layout, uint64_t position) {
    if (position > (layout->is_writing ? LAYOUT_LARGEST_OUTPUT : layout->input.size))
        layout_fail(layout, ERROR_DAMAGED,
                    "an offset leads to byte %" PRIu64 ", past the end: the file is cut off or "
                    "damaged",
                    position);
    if (!layout->has_failed)
        layout->position = position;
    layout_reserve(layout, 0);
}

void layout_align(Layout *layout, size_t alignment, uint8_t filler) {
    size_t end = round_up(layout->position, alignment);
    while (layout->is_writing && !layout->has_failed && layout->position < end)
        layout_word(layout, 1, filler);
    layout_seek(layout, layout->is_writing ? end : MIN(end, layout->input.size));
}

LayoutSlot layout_slot(Layout *layout, unsigned width) {
    size_t position = layout->position;
    return (LayoutSlot){position, width, layout_word(layout, width, 0)};
}

void layout_fill(Layout *layout, LayoutSlot slot, uint64_t value) {
    if (!layout->is_writing)
        return;
    if (value >> 8 * slot.width)
        layout_fail(layout, ERROR_UNSUPPORTED, "there is more than the format's offsets can reach");
    size_t position = layout->position;
    layout->position = slot.position;
    layout_word(layout, slot.width, value);
    layout->position = position;
}

size_t layout_follow(Layout *layout, LayoutSlot offset, int64_t base, size_t alignment) {
    size_t position = layout->position;
    layout_seek(layout, layout->is_writing ? round_up(layout->output.count, alignment)
                                           : base + offset.value);
    layout_fill(layout, offset, layout->position - base);
    return position;
}

/* Many files end before the padding that their last part's size includes. */
void layout_finish(Layout *layout, LayoutSlot size, size_t start, size_t alignment) {
    if (!layout->is_writing && start + size.value > layout->input.size &&
        start + size.value <= layout->input.size + FINAL_PADDING)
        size.value = layout->input.size - start;
    if (!layout->is_writing && !size.value)
        layout_fail(layout, ERROR_DAMAGED, "the part at byte %zu has no size", start);
    layout_follow(layout, size, (int64_t)start, alignment);
}

size_t layout_rest(const Layout *layout, LayoutSlot size, size_t start) {
    size_t end = MIN(start + size.value, layout->input.size);
    return end > layout->position ? end - layout->position : 0;
}

void layout_list(Layout *layout, const char *key, size_t count, int64_t base, LayoutWalk *walk) {
    layout_reserve(layout, 4 * count);
    layout_each(layout, key, count, i) {
        size_t next = layout_follow(layout, layout_slot(layout, 4), base, 4);
        walk(layout);
        layout_seek(layout, next);
    }
}
