#include "parity/session.h"

#include "base/file.h"
#include "parity/image.h"
#include "parity/observe.h"
#include "parity/serving.h"

#include <unistd.h>

enum { PAGE_SIZE = 1024 };

typedef struct Page {
    size_t size; /* Where memory ends within it. */
    uint8_t bytes[PAGE_SIZE];
} Page;

static json_t *keys_of(json_t *object) {
    json_t *keys = json_array(), *value;
    const char *key;
    json_object_foreach(object, key, value) json_array_append_new(keys, json_string(key));
    return keys;
}

json_t *parity_greet(Link *link, json_t *wishes, Error *error) {
    json_t *request = json_pack("{ss si}", "op", "hello", "protocol", PARITY_PROTOCOL);
    json_object_update_new(request, wishes);
    json_local *answer = parity_link_ask(link, request, error);
    const char *memory = tree_text(answer, "memory");
    if (answer && tree_int(answer, "protocol") != PARITY_PROTOCOL)
        error_format(error, ERROR_UNSUPPORTED,
                     "the engine's answer to 'hello' lacks \"protocol\": %d", PARITY_PROTOCOL);
    else if (*memory && strcmp(memory, "big") != 0 && strcmp(memory, "little") != 0)
        error_format(error, ERROR_DAMAGED, "the engine's \"memory\" is not \"big\" or \"little\"");
    else
        return json_incref(answer);
    return NULL;
}

static bool start(Session *session, Error *error) {
    const ParityManifest *manifest = session->manifest;
    const EngineSpec *spec = session->spec;
    session->link = (Link){spec->timeout, .interrupted = session->interrupted};
    session->folder = alloc_printf("%s/engine-XXXXXX", session->scratch);
    if (!mkdtemp(session->folder))
        return error_from_errno(error, session->scratch);
    if (spec->emulator
            ? !parity_mupen_start(&session->link, spec, session->folder, error)
            : !parity_link_start(&session->link, manifest->folder, spec->command, NULL, error))
        return false;
    session->greeting = parity_greet(&session->link,
                                     json_pack("{sb so so}", "pictures", session->wants_pictures,
                                               "observables", keys_of(manifest->observables.places),
                                               "symbols", keys_of(manifest->symbols)),
                                     error);
    return session->greeting;
}

bool parity_session_begin(Session *session, const Original *original, Error *error) {
    if (!session->link.process || !json_is_true(json_object_get(session->greeting, "reusable"))) {
        parity_session_end(session);
        if (!start(session, error))
            return false;
    }
    json_decref(session->symbols);
    session->symbols = json_deep_copy(original->symbols);
    json_object_update(session->symbols, json_object_get(session->greeting, "symbols"));
    return true;
}

void parity_session_end(Session *session) {
    parity_link_stop(&session->link);
    if (session->folder)
        file_remove_tree(session->folder);
    free(session->folder);
    json_decref(session->greeting);
    json_decref(session->symbols);
    map_clear(&session->pages, free);
    session->folder = NULL;
    session->greeting = session->symbols = NULL;
}

static json_t *ask_to_run(Session *session, json_t *request, Error *error) {
    map_clear(&session->pages, free);
    return parity_link_ask(&session->link, request, error);
}

bool parity_session_seed(Session *session, const Reference *state, Error *error) {
    json_t *values = json_object();
    value_each_word(name, state->class->seed)
        json_object_set(values, name, json_object_get(state->values, name));
    json_local *answer = ask_to_run(
        session,
        json_pack("{ss ss ss ss ss ss so}", "op", "seed", "label", state->entry->name, "class",
                  state->class->name, "console", snapshot_console_name(state->snapshot.console),
                  "emulator", state->snapshot.emulator, "file", state->path, "values", values),
        error);
    return answer;
}

bool parity_session_step(Session *session, uint32_t ticks, json_t *pads, json_t *cues,
                         Error *error) {
    json_local *answer = ask_to_run(
        session, json_pack("{ss si so*}", "op", "step", "ticks", ticks, "pads", pads), error);
    json_t *heard = json_object_get(answer, "cues");
    if (heard && !json_is_array(heard))
        return error_set(error, ERROR_DAMAGED, "the engine's \"cues\" are not an array");
    json_array_extend(cues, heard);
    return answer;
}

static const Page *fetch_page(Session *session, uint32_t address) {
    Page *page = map_get(&session->pages, address);
    if (page)
        return page;
    map_put(&session->pages, address, page = alloc_zeroed(1, sizeof *page));
    if (session->trouble.kind)
        return page;
    json_local *answer = parity_link_ask(
        &session->link,
        json_pack("{ss sI si}", "op", "read", "address", (json_int_t)address, "size", PAGE_SIZE),
        &session->trouble);
    const char *hex = json_string_value(json_object_get(answer, "hex"));
    ByteBuffer bytes = {0};
    if (hex && strlen(hex) <= 2 * PAGE_SIZE && hex_decode(bytes_of_text(hex), &bytes))
        memcpy(page->bytes, bytes.items, page->size = bytes.count);
    else if (answer)
        error_format(&session->trouble, ERROR_DAMAGED,
                     "the engine's answer to 'read' has no \"hex\" of up to that size");
    free(bytes.items);
    return page;
}

static bool read_engine(void *session, uint32_t address, size_t size, uint8_t *bytes) {
    for (size_t i = 0; i < size; i++, address++) {
        const Page *page = fetch_page(session, address & -PAGE_SIZE);
        if (address % PAGE_SIZE >= page->size)
            return false;
        bytes[i] = page->bytes[address % PAGE_SIZE];
    }
    return true;
}

json_t *parity_session_observe(Session *session, Error *error) {
    json_local *answer = parity_link_ask(&session->link, json_pack("{ss}", "op", "observe"), error);
    const json_t *given = json_object_get(answer, "values");
    if (answer && !json_is_object(given))
        error_format(error, ERROR_DAMAGED, "the engine's answer to 'observe' has no \"values\"");
    if (!json_is_object(given))
        return NULL;
    const char *order = tree_text(session->greeting, "memory");
    ParityMemory memory = {read_engine, session, !strcmp(order, "little"), session->symbols};
    session->trouble.kind = ERROR_NONE;
    json_local *values = parity_observe(session->manifest, *order ? &memory : NULL,
                                        json_object_get(answer, "registers"), given);
    if (session->trouble.kind)
        *error = session->trouble;
    return session->trouble.kind ? NULL : json_incref(values);
}

static bool ask_for_file(Session *session, const char *operation, const char *path, Error *error) {
    json_local *answer =
        parity_link_ask(&session->link, json_pack("{ss ss}", "op", operation, "file", path), error);
    return answer;
}

bool parity_session_picture(Session *session, Picture *picture, Error *error) {
    char *path = alloc_printf("%s/picture", session->folder);
    bool done = ask_for_file(session, "picture", path, error);
    if (done && !parity_image_read(path, picture, error)) {
        Error inner = *error;
        done = error_set(error, ERROR_DAMAGED, "the engine's picture%s",
                         strncmp(inner.message, path, strlen(path)) ? " cannot be read"
                                                                    : inner.message + strlen(path));
    }
    unlink(path);
    free(path);
    return done;
}

bool parity_session_save(Session *session, const char *path, Error *error) {
    session->link.is_saving = true;
    return ask_for_file(session, "save", path, error);
}
