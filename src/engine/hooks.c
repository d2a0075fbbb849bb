#include "engine/hooks.h"

#include <stdarg.h>

EngineHooks engine_hooks;

void ferry_add_parity_item(FerryParityItem *item) {
    FerryParityItem **last = &engine_hooks.items;
    while (*last)
        last = &(*last)->next;
    *last = item;
}

void ferry_seed_later(void) {
    engine_hooks.is_early = true;
}

void ferry_seed_refuse(const char *format, ...) {
    Error *refusal = &engine_hooks.refusal;
    va_list arguments;
    va_start(arguments, format);
    if (!refusal->kind)
        vsnprintf(refusal->message, sizeof refusal->message, format, arguments);
    va_end(arguments);
    refusal->kind = ERROR_GUEST;
}

static json_t *sent(const char *name) {
    json_t *value = json_object_get(json_object_get(engine_hooks.seed, "values"), name);
    if (!value_is_known(value))
        ferry_seed_refuse(value ? "%s could not be read from the state"
                                : "the port wants %s, which the class's seed lacks",
                          name);
    return value;
}

static double as_number(const json_t *value, const char *name) {
    if (!json_is_number(value))
        ferry_seed_refuse("the port wants a number where %s has none", name);
    return json_number_value(value);
}

double ferry_seed_number(const char *name) {
    return as_number(sent(name), name);
}

const char *ferry_seed_text(const char *name) {
    const char *text = json_string_value(sent(name));
    if (!text)
        ferry_seed_refuse("the port wants a text where %s has none", name);
    return text ? text : "";
}

size_t ferry_seed_count(const char *name) {
    const json_t *value = sent(name);
    return json_array_size(value) + json_object_size(value);
}

double ferry_seed_element(const char *name, size_t index) {
    json_t *value = sent(name);
    void *member = json_object_iter(value);
    for (size_t i = 0; member && i < index; i++)
        member = json_object_iter_next(value, member);
    return as_number(member ? json_object_iter_value(member) : json_array_get(value, index), name);
}

const char *ferry_seed_class(void) {
    return tree_text(engine_hooks.seed, "class");
}

void ferry_observe(const char *name, double value) {
    json_object_set_new(engine_hooks.values, name, value_of_number(value));
}

void ferry_observe_text(const char *name, const char *text) {
    json_object_set_new(engine_hooks.values, name, value_of_bytes(text));
}

void ferry_observe_array(const char *name, const double *values, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, value_of_number(values[i]));
    json_object_set_new(engine_hooks.values, name, array);
}

void ferry_cue(long id) {
    if (engine_hooks.cues)
        json_array_append_new(engine_hooks.cues, json_integer(id));
}
