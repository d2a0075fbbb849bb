#include "packs/pack.h"

#include "base/log.h"
#include "base/order.h"
#include "packs/load.h"
#include "packs/named.h"
#include "packs/worker.h"

enum {
    MOST_READING = 16,
    MOST_REPORTS = 10,
    BYTES_A_FRAME = 16 << 20, /* That the renderer is given to upload, or one picture if larger. */
};

typedef enum Stage { STAGE_ABSENT, STAGE_READING, STAGE_READY, STAGE_BROKEN } Stage;

typedef struct Entry {
    const PackIndex *index;
    const PackFile *file;
    bool needs_levels;
    Stage stage;
    uint64_t used; /* The frame. */
    size_t size;   /* Known once it has been read. */
    bool reported;

    /* The worker's while it is reading. */
    FrameImage *image;
    char *fault;
    atomic_bool read;
} Entry;

struct Pack {
    PackOptions options;
    PackIndex index;
    PackWorker *worker;
    Map entries; /* By the address of their file. */
    ARRAY(Entry *) reading, ready;
    uint64_t frame;
    size_t idle_memory; /* Of those that may give way, as this frame began. */
    PackCounts counts;
};

Pack *pack_open(const PackOptions *options) {
    PackIndex index = pack_index_build(options->root, options->id);
    if (!index.files.count)
        return NULL;
    Pack *pack = alloc_zeroed(1, sizeof *pack);
    *pack = (Pack){*options, index, pack_worker_create(), .counts.files = index.files.count};
    return pack;
}

static void free_entry(void *value) {
    Entry *entry = value;
    frame_image_release(entry->image);
    free(entry->fault);
    free(entry);
}

void pack_close(Pack *pack) {
    if (!pack)
        return;
    pack_worker_destroy(pack->worker);
    map_clear(&pack->entries, free_entry);
    pack_index_free(&pack->index);
    free(pack->reading.items);
    free(pack->ready.items);
    free(pack);
}

PackCounts pack_counts(const Pack *pack) {
    return pack->counts;
}

static void read_entry(void *context) {
    Entry *entry = context;
    Error error = {0};
    entry->image = pack_load(entry->index, entry->file, entry->needs_levels, &error);
    if (error.kind && !entry->fault)
        entry->fault = alloc_printf("%s", error.message);
    entry->read = true;
}

static bool is_idle(const Pack *pack, const Entry *entry) {
    return pack->frame - entry->used >= PACK_IDLE_FRAMES;
}

static void unload(Entry *entry) {
    frame_image_release(entry->image);
    entry->image = NULL;
    entry->stage = STAGE_ABSENT;
}

static int newest_first(const void *left, const void *right) {
    uint64_t a = (*(Entry *const *)left)->used, b = (*(Entry *const *)right)->used;
    return ORDER(b, a);
}

static bool make_room(Pack *pack, size_t size) {
    if (pack->counts.memory + size > pack->options.memory && pack->ready.count)
        qsort((void *)pack->ready.items, pack->ready.count, sizeof(Entry *), newest_first);
    while (pack->counts.memory + size > pack->options.memory) {
        if (!pack->ready.count || !is_idle(pack, pack->ready.items[pack->ready.count - 1]))
            return false;
        Entry *oldest = pack->ready.items[--pack->ready.count];
        pack->counts.memory -= oldest->size;
        unload(oldest);
    }
    return true;
}

static void report(Pack *pack, Entry *entry) {
    if (!entry->fault || entry->reported)
        return;
    entry->reported = true;
    if (++pack->counts.faults <= MOST_REPORTS)
        log_notice("%s; it is skipped%s", entry->fault,
                   pack->counts.faults == MOST_REPORTS ? ", as others will be without a word" : "");
}

static void take_in(Pack *pack, Entry *entry) {
    report(pack, entry);
    entry->stage = entry->image ? STAGE_READY : STAGE_BROKEN;
    if (!entry->image)
        return;
    entry->size = entry->image->size;
    if (!make_room(pack, entry->size)) {
        log_once(LOG_NOTICE,
                 "the texture pack needs over %zu MiB at once, so some of it is left out; "
                 "raise textures.memory",
                 pack->options.memory >> 20);
        unload(entry);
        return;
    }
    pack->counts.memory += entry->size;
    pack->counts.loaded++;
    array_push(&pack->ready, entry);
}

static void collect(Pack *pack, size_t budget) {
    size_t kept = 0, taken = 0;
    array_each(entry, &pack->reading) {
        if ((*entry)->read && taken < budget) {
            take_in(pack, *entry);
            taken += (*entry)->size;
        } else {
            pack->reading.items[kept++] = *entry;
        }
    }
    pack->reading.count = kept;
}

/* One that found no room is not read again until there is some. */
static void request(Pack *pack, Entry *entry) {
    if (pack->reading.count == MOST_READING ||
        pack->counts.memory + entry->size > pack->options.memory + pack->idle_memory)
        return;
    entry->stage = STAGE_READING;
    entry->read = false;
    array_push(&pack->reading, entry);
    pack_worker_add(pack->worker, read_entry, entry);
    if (pack->options.waits) {
        pack_worker_wait(pack->worker, 0);
        collect(pack, SIZE_MAX);
    }
}

static Entry *entry_for(Pack *pack, const FrameImage *texture) {
    const PackFile *file = pack_index_find(&pack->index, texture->name);
    Entry *entry = file ? map_get(&pack->entries, (uintptr_t)file) : NULL;
    if (file && !entry) {
        entry = alloc_zeroed(1, sizeof *entry);
        *entry = (Entry){&pack->index, file, .needs_levels = texture->levels > 1};
        map_put(&pack->entries, (uintptr_t)file, entry);
    }
    return entry;
}

static void mark_used(void *context, FrameImage *texture) {
    Pack *pack = context;
    Entry *entry = entry_for(pack, texture);
    if (entry)
        entry->used = pack->frame;
}

static void replace(void *context, FrameImage *texture) {
    Pack *pack = context;
    Entry *entry = texture->replacement ? NULL : entry_for(pack, texture);
    if (entry && entry->stage == STAGE_ABSENT)
        request(pack, entry);
    if (entry && entry->stage == STAGE_READY)
        texture->replacement = frame_image_retain(entry->image);
}

void pack_apply(Pack *pack, const Frame *frame) {
    pack->frame++;
    pack_each_named(frame, mark_used, pack);
    collect(pack, BYTES_A_FRAME);
    pack->idle_memory = 0;
    array_each(entry, &pack->ready) {
        pack->idle_memory += is_idle(pack, *entry) ? (*entry)->size : 0;
    }
    pack_each_named(frame, replace, pack);
}
