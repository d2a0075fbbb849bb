/* Values in the JSON trees that layouts read and write. What is absent counts as zero or empty. */
#pragma once

#include "base/bytes.h"

#include <jansson.h>

static inline int64_t tree_int(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static inline double tree_real(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static inline const char *tree_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static inline Bytes tree_bytes(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return (Bytes){(const uint8_t *)json_string_value(value), json_string_length(value)};
}

static inline size_t tree_count(const json_t *object, const char *key) {
    return json_array_size(json_object_get(object, key));
}

static inline json_t *tree_at(const json_t *object, const char *key, size_t index) {
    return json_array_get(json_object_get(object, key), index);
}

static inline int64_t tree_int_at(const json_t *object, const char *key, size_t index) {
    return json_integer_value(tree_at(object, key, index));
}

static inline double tree_real_at(const json_t *object, const char *key, size_t index) {
    return json_number_value(tree_at(object, key, index));
}

/* A copy of the bytes, as layout_data keeps them. */
static inline json_t *tree_data(Bytes bytes) {
    return json_stringn_nocheck(bytes.size ? (const char *)bytes.data : "", bytes.size);
}

static inline void tree_set_int(json_t *object, const char *key, int64_t value) {
    json_object_set_new(object, key, json_integer(value));
}

/* Takes the value, and makes the array if need be. Returns the value's index. */
static inline size_t tree_append(json_t *object, const char *key, json_t *value) {
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_array());
    json_array_append_new(json_object_get(object, key), value);
    return tree_count(object, key) - 1;
}

/* A loop in which `item` is each element of an object's array in turn. */
#define tree_each(item, object, key)                                                               \
    for (size_t item##_index = 0; item##_index < tree_count(object, key); item##_index++)          \
        for (json_t * (item) = tree_at(object, key, item##_index); (item); (item) = NULL)
