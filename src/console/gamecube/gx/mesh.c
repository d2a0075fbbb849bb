/* A run of triangles in a display list is decoded once, into a mesh that holds each distinct vertex
 * once. Each time that it is drawn, every byte that it was made from is hashed again. If an array
 * differs, only that attribute is converted again. */
#include "console/gamecube/gx/recorder.h"

#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    CACHE_LIMIT = 128 << 20,
    IDLE_RETRACES = 600,
    SWEEP_RETRACES = 64,
    FEWEST_BYTES = 48, /* A shorter run is quicker to decode than to look up. */
    LONGEST_GAP = 64,  /* Hashing this many unused bytes costs less than another span. */
};

typedef struct Span {
    uint32_t offset, size;
} Span;

/* The parts of an array that one attribute reads, and what they held when it was converted. */
typedef struct Witness {
    uint64_t hash;
    uint32_t span_count; /* Each witness's spans follow those of the one before. */
    uint32_t last_index;
} Witness;

/* One block of memory, as the time that it takes to draw is mostly spent waiting for memory. */
typedef struct Mesh {
    uint64_t hash; /* Of the commands. */
    uint64_t used; /* The retrace. */
    /* The key and commands of the one that was last drawn after it. */
    uint64_t next_key;
    Bytes next_commands;
    uint32_t command_size, size;
    /* Nothing is decoded until the same commands come a second time. */
    uint32_t vertex_count, index_count;
    Span *spans;
    uint16_t *indices;
    uint8_t *vertices, *sources; /* The host's vertices, and the guest's. */
    Witness witnesses[];         /* One for each step of the loader. */
} Mesh;

static size_t cost_of(const Mesh *mesh) {
    return mesh->size + 4 * sizeof(MapSlot);
}

static Mesh *replace(GxMeshes *meshes, uint64_t key, Mesh header) {
    Mesh *mesh = map_get(&meshes->by_place, key);
    meshes->size += cost_of(&header) - (mesh ? cost_of(mesh) : 0);
    mesh = alloc_resize(mesh, header.size, 1);
    *mesh = header;
    map_put(&meshes->by_place, key, mesh);
    return mesh;
}

/* Decoding */

typedef struct Draft {
    ARRAY(uint8_t) sources;
    uint32_t vertex_count;
    ARRAY(uint32_t) indices;
    ARRAY(Span) spans;
    Witness witnesses[GX_VERTEX_STEPS];
} Draft;

/* Open addressing. An entry is one more than the number of a vertex. */
typedef struct Distinct {
    uint32_t *entries;
    size_t mask, stride;
} Distinct;

static uint32_t add_vertex(Draft *draft, const uint8_t *vertex, size_t stride) {
    memcpy(draft->sources.items + draft->sources.count, vertex, stride);
    draft->sources.count += stride;
    return ++draft->vertex_count;
}

static uint32_t number_vertex(Draft *draft, Distinct table, const uint8_t *vertex) {
    for (size_t at = XXH3_64bits(vertex, table.stride);; at++) {
        uint32_t *entry = &table.entries[at & table.mask];
        if (!*entry)
            *entry = add_vertex(draft, vertex, table.stride);
        if (!memcmp(draft->sources.items + (*entry - 1) * table.stride, vertex, table.stride))
            return *entry - 1;
    }
}

static void find_triangles(GxRecorder *recorder, Draft *draft, const GxVertexLoader *loader,
                           Bytes commands) {
    size_t stride = loader->in_stride, most = commands.size / stride + 1;
    size_t entries = (size_t)4 << (63 - __builtin_clzll(most));
    Distinct table = {alloc_zeroed(entries, sizeof(uint32_t)), entries - 1, stride};
    array_reserve(&draft->sources, commands.size);
    array_reserve(&draft->indices, 3 * most);
    uint8_t last[UINT8_MAX];
    while (commands.size) {
        GxPrimitive primitive = gx_primitive_take(recorder, loader, &commands);
        if (primitive.count)
            memcpy(last, primitive.vertices + (primitive.count - 1) * stride, stride);
        uint32_t *indices = draft->indices.items + draft->indices.count;
        gx_primitive_index(&primitive, 0, indices);
        for (uint32_t i = 0; i < primitive.index_count; i++)
            indices[i] = number_vertex(draft, table, primitive.vertices + indices[i] * stride);
        draft->indices.count += primitive.index_count;
    }
    free(table.entries);
    /* The vertex that came last stays last, as later draws may use its normals. */
    uint8_t *end = draft->sources.items + draft->sources.count;
    if (loader->inputs.normals && draft->vertex_count && memcmp(end - stride, last, stride) != 0)
        add_vertex(draft, last, stride);
}

static void add_element(Draft *draft, Witness *witness, uint32_t offset, uint32_t size) {
    Span *last = witness->span_count ? &draft->spans.items[draft->spans.count - 1] : NULL;
    if (last && offset <= last->offset + last->size + LONGEST_GAP) {
        last->size = offset + size - last->offset;
    } else {
        array_push(&draft->spans, (Span){offset, size});
        witness->span_count++;
    }
}

static void find_spans(Draft *draft, const GxVertexLoader *loader, const GxVertexStep *step,
                       Witness *witness) {
    uint64_t used[(UINT16_MAX + 1) / 64] = {0};
    for (size_t at = step->in_offset; at < draft->sources.count; at += loader->in_stride) {
        uint32_t index = gx_step_index(step, draft->sources.items + at);
        used[index / 64] |= 1ULL << index % 64;
        witness->last_index = MAX(witness->last_index, index);
    }
    for (uint32_t word = 0; word <= witness->last_index / 64; word++)
        for (uint64_t bits = used[word]; bits; bits &= bits - 1)
            add_element(draft, witness, (64 * word + __builtin_ctzll(bits)) * step->array_stride,
                        step->size);
}

static Mesh *pack(GxMeshes *meshes, uint64_t key, Mesh header, const Draft *draft,
                  const GxVertexLoader *loader) {
    size_t witnesses = loader->step_count * sizeof(Witness);
    size_t spans = draft->spans.count * sizeof(Span);
    size_t vertices = (size_t)draft->vertex_count * loader->layout.stride;
    header.vertex_count = draft->vertex_count;
    header.index_count = draft->indices.count;
    header.size = sizeof header + witnesses + spans + vertices +
                  header.index_count * sizeof(uint16_t) + draft->sources.count;
    Mesh *mesh = replace(meshes, key, header);
    mesh->spans = mempcpy(mesh->witnesses, draft->witnesses, witnesses);
    mesh->vertices = mempcpy(mesh->spans, draft->spans.items, spans);
    mesh->indices = (uint16_t *)(mesh->vertices + vertices);
    mesh->sources = (uint8_t *)(mesh->indices + mesh->index_count);
    for (uint32_t i = 0; i < mesh->index_count; i++)
        mesh->indices[i] = draft->indices.items[i];
    memcpy(mesh->sources, draft->sources.items, draft->sources.count);
    gx_vertices_load(loader, mesh->sources, mesh->vertices, mesh->vertex_count);
    return mesh;
}

static Mesh *decode(GxRecorder *recorder, uint64_t key, Mesh header, const GxVertexLoader *loader,
                    const uint8_t *commands) {
    Draft draft = {0};
    array_reserve(&draft.spans, loader->step_count);
    find_triangles(recorder, &draft, loader, (Bytes){commands, header.command_size});
    for (unsigned i = 0; i < loader->step_count; i++)
        if (loader->steps[i].mode != VCD_DIRECT)
            find_spans(&draft, loader, &loader->steps[i], &draft.witnesses[i]);
    Mesh *mesh = pack(&recorder->meshes, key, header, &draft, loader);
    free(draft.sources.items);
    free(draft.indices.items);
    free(draft.spans.items);
    recorder->meshes.decoded++;
    return mesh;
}

/* Drawing */

static void prefetch_arrays(const Mesh *mesh, const GxVertexLoader *loader) {
    const Span *span = mesh->spans;
    for (unsigned i = 0; i < loader->step_count; span += mesh->witnesses[i++].span_count)
        if (mesh->witnesses[i].span_count && span->offset == 0)
            gx_prefetch(loader->steps[i].elements, span->size);
}

/* Empty unless the attribute reads one span, and that lies in RAM. */
static Bytes only_span(const Witness *witness, const Span *spans, const GxVertexStep *step) {
    return witness->span_count == 1 && witness->last_index <= step->last_index
               ? (Bytes){step->elements + spans->offset, spans->size}
               : (Bytes){0};
}

/* The bytes of the first such attribute, and of those that are interleaved with it. */
static Bytes find_shared(const Mesh *mesh, const GxVertexLoader *loader) {
    Bytes shared = {0};
    const Span *spans = mesh->spans;
    for (unsigned i = 0; i < loader->step_count; spans += mesh->witnesses[i++].span_count) {
        Bytes own = only_span(&mesh->witnesses[i], spans, &loader->steps[i]);
        size_t offset = (uintptr_t)own.data - (uintptr_t)shared.data;
        if (!shared.size)
            shared = own;
        else if (offset < MIN(shared.size, (size_t)loader->steps[i].array_stride))
            shared.size = MAX(shared.size, offset + own.size);
    }
    return shared;
}

/* Zero is for elements outside RAM, and for those that have not been looked at. */
static uint64_t hash_elements(const Witness *witness, const Span *spans, const GxVertexStep *step) {
    if (witness->last_index > step->last_index)
        return 0;
    uint64_t hash = 0;
    for (const Span *span = spans; span < spans + witness->span_count; span++)
        hash = XXH3_64bits_withSeed(step->elements + span->offset, span->size, hash);
    return hash;
}

static void refresh(Mesh *mesh, const GxVertexLoader *loader) {
    Bytes shared = find_shared(mesh, loader);
    uint64_t shared_hash = XXH3_64bits(shared.data, shared.size);
    const Span *spans = mesh->spans;
    for (unsigned i = 0; i < loader->step_count; spans += mesh->witnesses[i++].span_count) {
        Witness *witness = &mesh->witnesses[i];
        if (!witness->span_count)
            continue;
        Bytes own = only_span(witness, spans, &loader->steps[i]);
        size_t offset = (uintptr_t)own.data - (uintptr_t)shared.data;
        uint64_t hash = offset < shared.size && own.size <= shared.size - offset
                            ? shared_hash + offset
                            : hash_elements(witness, spans, &loader->steps[i]);
        if (!hash || hash != witness->hash)
            gx_step_load(loader, &loader->steps[i], mesh->sources, mesh->vertices,
                         mesh->vertex_count);
        witness->hash = hash;
    }
}

static void draw(Gx *gx, Mesh *mesh, const GxVertexLoader *loader) {
    size_t size = (size_t)mesh->vertex_count * loader->layout.stride;
    if (!gx_may_record(gx, size + mesh->index_count * sizeof(uint32_t)))
        return;
    gx_matrices_place(gx, loader, mesh->sources, mesh->vertex_count);
    FrameSpace space =
        frame_record_space(&gx->recorder->frames, mesh->vertex_count, mesh->index_count);
    gx_prefetch(space.vertices, size);
    gx_prefetch(space.indices, mesh->index_count * sizeof(uint32_t));
    refresh(mesh, loader);
    memcpy(space.vertices, mesh->vertices, size);
    gx_matrices_name(gx, loader, mesh->sources, space.vertices, mesh->vertex_count);
    const uint16_t *indices = mesh->indices;
    for (size_t i = 0, count = mesh->index_count; i < count; i++)
        space.indices[i] = space.first_vertex + indices[i];
}

static uint64_t key_of(const GxVertexLoader *loader, const uint8_t *commands) {
    return loader->signature + (uintptr_t)commands;
}

/* Games draw in much the same order each frame, so the next mesh can be on its way already. */
static void look_ahead(GxMeshes *meshes, const Mesh *mesh, uint64_t key, const uint8_t *commands) {
    Mesh *last = map_get(&meshes->by_place, meshes->last_key);
    if (last && last->next_key != key) {
        last->next_key = key;
        last->next_commands = (Bytes){commands, mesh->command_size};
    }
    meshes->last_key = key;
    gx_prefetch(mesh->next_commands.data, mesh->next_commands.size);
    const Mesh *next = map_get(&meshes->by_place, mesh->next_key);
    if (next)
        gx_prefetch(next, sizeof *next + 4 * (sizeof(Witness) + sizeof(Span)));
}

size_t gx_mesh_draw(Gx *gx, const GxVertexLoader *loader, Bytes list) {
    GxRecorder *recorder = gx->recorder;
    uint64_t key = key_of(loader, list.data);
    Mesh *mesh = map_get(&recorder->meshes.by_place, key);
    if (!mesh || mesh->command_size > list.size)
        return 0;
    if (mesh->vertices)
        prefetch_arrays(mesh, loader);
    gx_prefetch(mesh,
                mesh->size - (loader->given_matrices ? 0 : mesh->vertex_count * loader->in_stride));
    look_ahead(&recorder->meshes, mesh, key, list.data);
    if (XXH3_64bits(list.data, mesh->command_size) != mesh->hash ||
        (!mesh->vertices && recorder->meshes.size > CACHE_LIMIT))
        return 0;
    if (!mesh->vertices)
        mesh = decode(recorder, key, *mesh, loader, list.data);
    mesh->used = recorder->retraces;
    draw(gx, mesh, loader);
    return mesh->command_size;
}

void gx_mesh_note(GxRecorder *recorder, const GxVertexLoader *loader, Bytes commands) {
    if (commands.size >= FEWEST_BYTES && recorder->meshes.size <= CACHE_LIMIT)
        replace(&recorder->meshes, key_of(loader, commands.data),
                (Mesh){XXH3_64bits(commands.data, commands.size), recorder->retraces,
                       .command_size = commands.size, .size = sizeof(Mesh)});
}

typedef struct Sweep {
    GxMeshes *meshes;
    uint64_t oldest; /* The first retrace whose meshes stay. */
} Sweep;

static bool drop_if_idle(void *context, void *value) {
    const Sweep *sweep = context;
    Mesh *mesh = value;
    if (mesh->used >= sweep->oldest)
        return false;
    sweep->meshes->size -= cost_of(mesh);
    free(mesh);
    return true;
}

void gx_meshes_trim(GxRecorder *recorder) {
    GxMeshes *meshes = &recorder->meshes;
    uint64_t patience = meshes->size > CACHE_LIMIT ? SWEEP_RETRACES / 8 : IDLE_RETRACES;
    if (recorder->retraces > patience && recorder->retraces % SWEEP_RETRACES == 0)
        map_sweep(&meshes->by_place, drop_if_idle, &(Sweep){meshes, recorder->retraces - patience});
}

void gx_meshes_release(GxMeshes *meshes) {
    map_clear(&meshes->by_place, free);
}
