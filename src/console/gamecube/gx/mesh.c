/* A run of triangles in a display list is decoded once, into a mesh that holds each distinct vertex
 * once. The mesh keeps a copy of every byte that it was made from, and is compared with memory each
 * time it is drawn. If an array differs, only that attribute is converted again. */
#include "console/gamecube/gx/recorder.h"

#include <string.h>
#include <xxhash.h>

enum {
    CACHE_LIMIT = 128 << 20,
    IDLE_RETRACES = 600,
    SWEEP_RETRACES = 64,
    FEWEST_BYTES = 48, /* A shorter run is quicker to decode than to look up. */
    MOST_BYTES = 1 << 20,
    LONGEST_GAP = 64, /* Comparing this many unused bytes costs less than another span. */
};

typedef struct Span {
    uint32_t offset, size;
} Span;

/* The parts of an array that one attribute reads, and what they held when it was converted. */
typedef struct Witness {
    ARRAY(Span) spans;
    uint8_t *bytes;
    uint32_t last_index;
    bool holds;
} Witness;

typedef struct Mesh {
    uint64_t used; /* The retrace. */
    size_t cost;
    /* Nothing is decoded until the same commands come a second time. */
    uint32_t vertex_count, index_count;
    uint8_t *sources, *vertices; /* The guest's vertices, and the host's. */
    uint32_t *indices;
    Witness *witnesses; /* One for each step of the loader. */
    unsigned witness_count;
    size_t size;
    uint8_t commands[];
} Mesh;

static void *allocate(Mesh *mesh, void *block, size_t size) {
    mesh->cost += size;
    return alloc_resize(block, MAX(size, 1), 1);
}

static void release(void *value) {
    Mesh *mesh = value;
    for (unsigned i = 0; i < mesh->witness_count; i++) {
        free(mesh->witnesses[i].spans.items);
        free(mesh->witnesses[i].bytes);
    }
    free(mesh->witnesses);
    free(mesh->sources);
    free(mesh->vertices);
    free(mesh->indices);
    free(mesh);
}

/* Decoding */

/* Open addressing. An entry is one more than the number of a vertex. */
typedef struct Distinct {
    uint32_t *entries;
    size_t mask, stride;
} Distinct;

static uint32_t number_vertex(Mesh *mesh, Distinct table, const uint8_t *vertex) {
    for (size_t at = XXH3_64bits(vertex, table.stride);; at++) {
        uint32_t *entry = &table.entries[at & table.mask];
        if (!*entry) {
            memcpy(mesh->sources + mesh->vertex_count * table.stride, vertex, table.stride);
            *entry = ++mesh->vertex_count;
        }
        if (!memcmp(mesh->sources + (*entry - 1) * table.stride, vertex, table.stride))
            return *entry - 1;
    }
}

static void find_triangles(GxRecorder *recorder, Mesh *mesh, const GxVertexLoader *loader) {
    size_t stride = loader->in_stride, most = mesh->size / stride + 1;
    size_t entries = (size_t)4 << (63 - __builtin_clzll(most));
    Distinct table = {alloc_zeroed(entries, sizeof(uint32_t)), entries - 1, stride};
    mesh->sources = alloc_resize(NULL, most, stride);
    mesh->indices = alloc_resize(NULL, 3 * most, sizeof(uint32_t));
    for (Bytes rest = {mesh->commands, mesh->size}; rest.size;) {
        GxPrimitive primitive = gx_primitive_take(recorder, loader, &rest);
        uint32_t *indices = mesh->indices + mesh->index_count;
        gx_primitive_index(&primitive, 0, indices);
        for (uint32_t i = 0; i < primitive.index_count; i++)
            indices[i] = number_vertex(mesh, table, primitive.vertices + indices[i] * stride);
        mesh->index_count += primitive.index_count;
    }
    free(table.entries);
    mesh->sources = allocate(mesh, mesh->sources, mesh->vertex_count * stride);
    mesh->indices = allocate(mesh, mesh->indices, mesh->index_count * sizeof(uint32_t));
}

static void add_element(Witness *witness, uint32_t offset, uint32_t size) {
    Span *last = witness->spans.count ? &witness->spans.items[witness->spans.count - 1] : NULL;
    if (last && offset <= last->offset + last->size + LONGEST_GAP)
        last->size = offset + size - last->offset;
    else
        array_push(&witness->spans, (Span){offset, size});
}

static void find_spans(Mesh *mesh, const GxVertexLoader *loader, const GxVertexStep *step,
                       Witness *witness) {
    uint64_t used[(UINT16_MAX + 1) / 64] = {0};
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        uint32_t index =
            gx_step_index(step, mesh->sources + i * loader->in_stride + step->in_offset);
        used[index / 64] |= 1ULL << index % 64;
        witness->last_index = MAX(witness->last_index, index);
    }
    for (uint32_t word = 0; word <= witness->last_index / 64; word++)
        for (uint64_t bits = used[word]; bits; bits &= bits - 1)
            add_element(witness, (64 * word + __builtin_ctzll(bits)) * step->array_stride,
                        step->size);
    size_t size = 0;
    array_each(span, &witness->spans) {
        size += span->size;
    }
    witness->bytes = allocate(mesh, NULL, size);
    mesh->cost += witness->spans.capacity * sizeof(Span);
}

static void decode(GxRecorder *recorder, Mesh *mesh, const GxVertexLoader *loader) {
    size_t cost = mesh->cost;
    find_triangles(recorder, mesh, loader);
    mesh->vertices = allocate(mesh, NULL, (size_t)mesh->vertex_count * loader->layout.stride);
    gx_vertices_load(loader, mesh->sources, mesh->vertices, mesh->vertex_count);
    mesh->witness_count = loader->step_count;
    mesh->witnesses = allocate(mesh, NULL, loader->step_count * sizeof(Witness));
    for (unsigned i = 0; i < loader->step_count; i++) {
        mesh->witnesses[i] = (Witness){0};
        if (loader->steps[i].mode != VCD_DIRECT)
            find_spans(mesh, loader, &loader->steps[i], &mesh->witnesses[i]);
    }
    recorder->meshes.size += mesh->cost - cost;
    recorder->meshes.decoded++;
}

/* Drawing */

/* Whether the array holds what it held last time. In any case the witness then has what it holds.
 */
static bool is_unchanged(Witness *witness, const GxVertexStep *step) {
    if (witness->last_index > step->last_index) {
        witness->holds = false;
        return false;
    }
    bool same = witness->holds;
    uint8_t *kept = witness->bytes;
    array_each(span, &witness->spans) {
        same = same && !memcmp(kept, step->elements + span->offset, span->size);
        if (!same)
            memcpy(kept, step->elements + span->offset, span->size);
        kept += span->size;
    }
    witness->holds = true;
    return same;
}

static void draw(Gx *gx, Mesh *mesh, const GxVertexLoader *loader) {
    size_t size = (size_t)mesh->vertex_count * loader->layout.stride;
    if (!gx_may_record(gx, size + mesh->index_count * sizeof(uint32_t)))
        return;
    for (unsigned i = 0; i < loader->step_count; i++) {
        const GxVertexStep *step = &loader->steps[i];
        if (step->mode != VCD_DIRECT && !is_unchanged(&mesh->witnesses[i], step))
            gx_step_load(loader, step, mesh->sources, mesh->vertices, mesh->vertex_count);
    }
    gx_matrices_place(gx, loader, mesh->sources, mesh->vertex_count);
    FrameSpace space =
        frame_record_space(&gx->recorder->frames, mesh->vertex_count, mesh->index_count);
    memcpy(space.vertices, mesh->vertices, size);
    gx_matrices_name(gx, loader, mesh->sources, space.vertices, mesh->vertex_count);
    const uint32_t *indices = mesh->indices;
    for (size_t i = 0, count = mesh->index_count; i < count; i++)
        space.indices[i] = space.first_vertex + indices[i];
}

static uint64_t key_of(const GxVertexLoader *loader, const uint8_t *commands) {
    return loader->signature + (uintptr_t)commands;
}

size_t gx_mesh_draw(Gx *gx, const GxVertexLoader *loader, Bytes list) {
    GxRecorder *recorder = gx->recorder;
    Mesh *mesh = map_get(&recorder->meshes.by_place, key_of(loader, list.data));
    if (!mesh || mesh->size > list.size || memcmp(mesh->commands, list.data, mesh->size) != 0)
        return 0;
    if (!mesh->vertices && recorder->meshes.size > CACHE_LIMIT)
        return 0;
    if (!mesh->vertices)
        decode(recorder, mesh, loader);
    mesh->used = recorder->retraces;
    draw(gx, mesh, loader);
    return mesh->size;
}

void gx_mesh_note(GxRecorder *recorder, const GxVertexLoader *loader, Bytes commands) {
    GxMeshes *meshes = &recorder->meshes;
    if (commands.size < FEWEST_BYTES || commands.size > MOST_BYTES || meshes->size > CACHE_LIMIT)
        return;
    uint64_t key = key_of(loader, commands.data);
    Mesh *mesh = map_get(&meshes->by_place, key);
    if (mesh) {
        meshes->size -= mesh->cost;
        release(mesh);
    }
    size_t size = sizeof *mesh + commands.size;
    mesh = alloc_resize(NULL, size, 1);
    *mesh = (Mesh){recorder->retraces, size + 4 * sizeof(MapSlot), .size = commands.size};
    memcpy(mesh->commands, commands.data, commands.size);
    meshes->size += mesh->cost;
    map_put(&meshes->by_place, key, mesh);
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
    sweep->meshes->size -= mesh->cost;
    release(mesh);
    return true;
}

void gx_meshes_trim(GxRecorder *recorder) {
    GxMeshes *meshes = &recorder->meshes;
    uint64_t patience = meshes->size > CACHE_LIMIT ? SWEEP_RETRACES / 8 : IDLE_RETRACES;
    if (recorder->retraces > patience && recorder->retraces % SWEEP_RETRACES == 0)
        map_sweep(&meshes->by_place, drop_if_idle, &(Sweep){meshes, recorder->retraces - patience});
}

void gx_meshes_release(GxMeshes *meshes) {
    map_clear(&meshes->by_place, release);
}
