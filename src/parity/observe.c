#include "parity/observe.h"

static json_t *read_number(const Observable *observable, const ParityMemory *memory,
                           uint32_t address) {
    union {
        uint64_t bits;
        float single;
        double real;
    } raw;
    if (!parity_memory_number(memory, address, observable->width, &raw.bits))
        return NULL;
    unsigned spare = observable->type == OBSERVED_SIGNED ? 64 - 8 * observable->width : 0;
    int64_t whole = (int64_t)(raw.bits << spare) >> spare;
    if (observable->type == OBSERVED_FLOAT)
        return value_of_number((observable->width == 4 ? raw.single : raw.real) /
                               observable->divisor);
    return observable->divisor == 1 ? json_integer(whole)
                                    : value_of_number((double)whole / observable->divisor);
}

static json_t *read_text(const Observable *observable, const ParityMemory *memory,
                         uint32_t address) {
    uint8_t *text = alloc_zeroed(observable->count + 1, 1);
    bool known = true;
    for (unsigned i = 0; known && (!i || text[i - 1]) && i < observable->count; i++)
        known = memory->read(memory->context, address + i, 1, text + i);
    json_t *value = known ? value_of_bytes((char *)text) : NULL;
    free(text);
    return value;
}

/* The numbers of those that are set. */
static json_t *read_bits(const Observable *observable, const ParityMemory *memory,
                         uint32_t address) {
    json_local *set = json_array();
    unsigned bits = 8 * observable->width;
    uint64_t word = 0;
    for (unsigned i = 0; i < observable->count; i++) {
        if (i % bits == 0 &&
            !parity_memory_number(memory, address + i / 8, observable->width, &word))
            return NULL;
        if (word >> (observable->type == OBSERVED_BITS ? i % bits : bits - 1 - i % bits) & 1)
            json_array_append_new(set, json_integer(i));
    }
    return json_incref(set);
}

static json_t *read_observable(const Observable *observable, const ExpressionScope *scope) {
    uint32_t address;
    if (observable->type == OBSERVED_DERIVED)
        return expression_value(observable->expression, scope);
    if (!scope->memory || !expression_address(observable->expression, scope, &address))
        return NULL;
    if (observable->type >= OBSERVED_TEXT)
        return (observable->type == OBSERVED_TEXT ? read_text : read_bits)(observable,
                                                                           scope->memory, address);
    if (!observable->count)
        return read_number(observable, scope->memory, address);
    json_local *array = json_array();
    for (unsigned i = 0; i < observable->count; i++, address += observable->width)
        if (json_array_append_new(array, read_number(observable, scope->memory, address)))
            return NULL;
    return json_incref(array);
}

static json_t *or_null(json_t *value) {
    return value ? value : json_null();
}

/* A key that comes again gets a number after it. The caller frees it. */
static char *next_key(const ObservedList *list, const json_t *element, size_t kept, json_t *uses) {
    if (!list->key)
        return alloc_printf("%zu", kept);
    char *plain = value_text(json_object_get(element, list->key));
    json_int_t use = tree_int(uses, plain) + 1;
    json_object_set_new(uses, plain, json_integer(use));
    char *key = alloc_printf(use > 1 ? "%s~%" JSON_INTEGER_FORMAT : "%s", plain, use);
    free(plain);
    return key;
}

/* Each field by name, as an object by key; and the length. */
static json_t *read_list(const ParityManifest *manifest, const Observable *length,
                         ExpressionScope scope) {
    const ObservedList *list = length->list;
    const Observable *const *fields =
        (void *)(manifest->observables.list.items + list->first_field);
    json_local *count = list->count ? expression_value(list->count, &scope) : NULL;
    json_local *uses = json_object();
    if (!scope.memory || (list->count && !json_is_number(count)))
        return NULL;
    json_t *result = json_object();
    for (size_t i = 0; i < list->field_count; i++)
        json_object_set_new(result, fields[i]->name, json_object());
    uint32_t first, most = (uint32_t)fmax(fmin(value_number(count), list->most), 0);
    bool more = expression_address(list->first, &scope, &first);
    size_t kept = 0, skipped = strlen(list->name) + 1;
    for (uint32_t index = 0, address = first; more && index < most; index++) {
        json_local *element = json_pack("{sI si}", "this", (json_int_t)address, "index", index);
        scope.element = element;
        for (size_t i = 0; i < list->field_count; i++)
            json_object_set_new(element, fields[i]->name + skipped,
                                or_null(read_observable(fields[i], &scope)));
        if (expression_holds(list->keep, &scope)) {
            char *key = next_key(list, element, kept++, uses);
            for (size_t i = 0; i < list->field_count; i++)
                json_object_set(json_object_get(result, fields[i]->name), key,
                                json_object_get(element, fields[i]->name + skipped));
            free(key);
        }
        address += list->stride;
        more =
            !list->next || (expression_address(list->next, &scope, &address) && address != first);
    }
    json_object_set_new(result, length->name, json_integer((json_int_t)kept));
    return result;
}

json_t *parity_observe(const ParityManifest *manifest, const ParityMemory *memory,
                       const json_t *registers, const json_t *given) {
    json_t *values = json_object();
    json_local *list = NULL;
    ExpressionScope scope = {.values = values, .registers = registers, .memory = memory};
    parts_each(const Observable, observable, manifest->observables) {
        if (observable->type == OBSERVED_LENGTH) {
            json_decref(list);
            list = read_list(manifest, observable, scope);
        }
        json_t *value = json_object_get(given, observable->name);
        value = value              ? json_incref(value)
                : observable->list ? json_incref(json_object_get(list, observable->name))
                                   : read_observable(observable, &scope);
        json_object_set_new(values, observable->name, or_null(value));
    }
    return values;
}

static bool read_state(void *state, uint32_t address, size_t size, uint8_t *bytes) {
    return snapshot_read(state, address, size, bytes);
}

json_t *parity_observe_state(const ParityManifest *manifest, const Original *original,
                             const Snapshot *state) {
    json_local *registers = json_object();
    array_each(item, &state->registers) {
        json_object_set_new(registers, item->name, json_integer((json_int_t)item->value));
    }
    ParityMemory memory = {read_state, (void *)state, state->console == SNAPSHOT_PS1,
                           original->symbols};
    return parity_observe(manifest, &memory, registers, NULL);
}
