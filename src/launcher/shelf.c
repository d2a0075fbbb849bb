#include "launcher/shelf.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/log.h"
#include "base/map.h"
#include "base/seconds.h"

#include <dirent.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

enum { INDEX_SIZE_LIMIT = 256 << 20 };
static const char index_tag[] = "ferry " FERRY_VERSION " games, 2";

typedef struct Slot {
    Game *game;
    unsigned look; /* The last that found it. */
    bool is_listed;
} Slot;

struct Shelf {
    pthread_t thread;
    bool has_thread;
    pthread_mutex_t lock;
    pthread_cond_t wanted;
    atomic_bool has_request, stops;
    /* Under the lock, but that the thread, which alone changes the slots, may read them. */
    Lines request;
    ARRAY(Slot *) slots;
    bool is_looking;
    unsigned version;
    size_t read;
    /* The thread's own. */
    Map by_path, visited;
    ARRAY(Game *) replaced; /* A view may still have them. */
    unsigned look;
    bool index_stale;
};

static uint64_t key_of(const char *path) {
    return XXH3_64bits(path, strlen(path));
}

static void put(Shelf *shelf, Game *game, bool was_read) {
    Slot *slot = map_get(&shelf->by_path, key_of(game->path));
    pthread_mutex_lock(&shelf->lock);
    if (!slot) {
        map_put(&shelf->by_path, key_of(game->path), slot = alloc_zeroed(1, sizeof *slot));
        array_push(&shelf->slots, slot);
    } else if (slot->game != game) {
        array_push(&shelf->replaced, slot->game);
    }
    shelf->version += slot->game != game || !slot->is_listed;
    shelf->read += was_read;
    *slot = (Slot){game, shelf->look, true};
    pthread_mutex_unlock(&shelf->lock);
}

/* The index: its hash, a tag, and then each game's three numbers and texts. Every text ends in a
 * zero. */

static char *take_text(Reader *reader) {
    size_t left = reader->bytes.size - MIN(reader->position, reader->bytes.size);
    size_t length = left ? strnlen((const char *)reader->bytes.data + reader->position, left) : 0;
    Bytes text = reader_bytes(reader, length + 1);
    return alloc_printf("%s", text.size ? (const char *)text.data : "");
}

static void read_index(Shelf *shelf, const char *path) {
    Bytes file = {0};
    Error ignored;
    file_read(path, INDEX_SIZE_LIMIT, &file, &ignored);
    Reader reader = reader_at(file, 0);
    bool is_sound =
        reader_be64(&reader) == (file.size < 8 ? 1 : XXH3_64bits(file.data + 8, file.size - 8));
    char *tag = take_text(&reader);
    while (is_sound && !strcmp(tag, index_tag) && !reader.overrun && reader.position < file.size) {
        Game *game = alloc_zeroed(1, sizeof *game);
        game->program_hash = reader_be64(&reader);
        game->stamp = reader_be64(&reader);
        game->disc_number = reader_be32(&reader);
        for (size_t i = 0; i < GAME_TEXTS; i++)
            game->texts[i] = take_text(&reader);
        put(shelf, game, false);
    }
    free(tag);
    file_free(&file);
}

static void write_index(Shelf *shelf, const char *folder, const char *path) {
    ByteBuffer file = {0};
    buffer_extend(&file, 8);
    buffer_append(&file, index_tag, sizeof index_tag);
    array_each(slot, &shelf->slots) {
        const Game *game = (*slot)->game;
        if (!game->stamp || !(*slot)->is_listed)
            continue;
        store_be64(buffer_extend(&file, 8), game->program_hash);
        store_be64(buffer_extend(&file, 8), game->stamp);
        store_be32(buffer_extend(&file, 4), game->disc_number);
        for (size_t i = 0; i < GAME_TEXTS; i++)
            buffer_append(&file, game->texts[i], strlen(game->texts[i]) + 1);
    }
    store_be64(file.items, XXH3_64bits(file.items + 8, file.count - 8));
    Error error;
    if (!file_make_folder(folder, &error) || !file_write(path, buffer_bytes(&file), &error))
        log_debug("the list of games is not kept: %s", error.message);
    free(file.items);
    shelf->index_stale = false;
}

/* Looking */

static bool gives_up(const Shelf *shelf) {
    return shelf->stops || shelf->has_request;
}

static void find(Shelf *shelf, const char *path) {
    const Slot *slot = map_get(&shelf->by_path, key_of(path));
    bool is_known = slot && slot->game->stamp && slot->game->stamp == game_stamp(path) &&
                    (!*slot->game->picture || !access(slot->game->picture, F_OK));
    Game *game = is_known ? slot->game : game_read(path);
    shelf->index_stale |= !is_known && game->stamp;
    put(shelf, game, !is_known);
}

/* Links may lead to one place twice, or round in a circle. */
static bool is_new(Shelf *shelf, const struct stat *status) {
    const uint64_t place[] = {status->st_dev, status->st_ino};
    size_t count = shelf->visited.count;
    map_put(&shelf->visited, XXH3_64bits(place, sizeof place), shelf);
    return shelf->visited.count > count;
}

static void visit(Shelf *shelf, const char *path, unsigned depth) {
    struct stat status;
    if (stat(path, &status) != 0)
        return;
    bool is_folder = S_ISDIR(status.st_mode);
    if ((!is_folder && depth && !game_is_file_name(path)) || !is_new(shelf, &status))
        return;
    if (!is_folder || game_is_folder(path))
        find(shelf, path);
    /* A port.ini may also be the VR profile of the games beside it. */
    const Slot *slot = map_get(&shelf->by_path, key_of(path));
    if (!is_folder || depth > SHELF_DEPTH ||
        (slot && slot->look == shelf->look && !*slot->game->problem))
        return;
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (!gives_up(shelf) && *name != '.' &&
            (entries[i]->d_type != DT_REG || game_is_file_name(name))) {
            char *inner = alloc_printf("%s/%s", path, name);
            visit(shelf, inner, depth + 1);
            free(inner);
        }
        free(entries[i]);
    }
    free((void *)entries);
}

static void look(Shelf *shelf, const Lines *places) {
    shelf->look++;
    array_each(place, places) {
        char *real = gives_up(shelf) ? NULL : realpath(*place, NULL);
        if (real)
            visit(shelf, real, 0);
        free(real);
    }
    map_clear(&shelf->visited, NULL);
    pthread_mutex_lock(&shelf->lock);
    for (size_t i = 0; i < shelf->slots.count && !gives_up(shelf); i++) {
        Slot *slot = shelf->slots.items[i];
        shelf->index_stale |= slot->is_listed && slot->look != shelf->look;
        slot->is_listed = slot->look == shelf->look;
    }
    shelf->is_looking = shelf->has_request;
    shelf->version++;
    pthread_mutex_unlock(&shelf->lock);
}

static bool await_request(Shelf *shelf, Lines *places) {
    pthread_mutex_lock(&shelf->lock);
    while (!gives_up(shelf))
        pthread_cond_wait(&shelf->wanted, &shelf->lock);
    *places = shelf->request;
    shelf->request = (Lines){0};
    shelf->has_request = false;
    pthread_mutex_unlock(&shelf->lock);
    return !shelf->stops;
}

static void *serve(void *context) {
    Shelf *shelf = context;
    char *folder = file_home_path(FILE_HOME_CACHE, "launcher");
    char *index = alloc_printf("%s/index", folder);
    read_index(shelf, index);
    Lines places;
    for (; await_request(shelf, &places); lines_free(&places)) {
        look(shelf, &places);
        if (shelf->index_stale)
            write_index(shelf, folder, index);
    }
    lines_free(&places);
    free(index);
    free(folder);
    return NULL;
}

Shelf *shelf_create(void) {
    Shelf *shelf = alloc_zeroed(1, sizeof *shelf);
    pthread_mutex_init(&shelf->lock, NULL);
    pthread_cond_init(&shelf->wanted, NULL);
    int failure = pthread_create(&shelf->thread, NULL, serve, shelf);
    if (failure)
        log_notice("no games can be looked for: %s", strerror(failure));
    shelf->has_thread = !failure;
    return shelf;
}

/* A thread that waits for a drive that has gone keeps the shelf until the program ends. */
void shelf_destroy(Shelf *shelf) {
    const double patience = 5;
    pthread_mutex_lock(&shelf->lock);
    shelf->stops = true;
    pthread_cond_signal(&shelf->wanted);
    pthread_mutex_unlock(&shelf->lock);
    struct timespec until = seconds_to_timespec(seconds_now() + patience);
    if (shelf->has_thread && pthread_clockjoin_np(shelf->thread, NULL, CLOCK_MONOTONIC, &until))
        return;
    array_each(slot, &shelf->slots) game_destroy((*slot)->game);
    array_each(game, &shelf->replaced) game_destroy(*game);
    map_clear(&shelf->by_path, free);
    lines_free(&shelf->request);
    free((void *)shelf->slots.items);
    free((void *)shelf->replaced.items);
    free(shelf);
}

void shelf_look(Shelf *shelf, Lines places) {
    pthread_mutex_lock(&shelf->lock);
    lines_free(&shelf->request);
    shelf->request = places;
    shelf->has_request = true;
    shelf->is_looking = shelf->has_thread;
    shelf->version++;
    pthread_cond_signal(&shelf->wanted);
    pthread_mutex_unlock(&shelf->lock);
}

static int order_by_title(const void *left, const void *right) {
    const Game *a = *(const Game *const *)left, *b = *(const Game *const *)right;
    return strcasecmp(a->title, b->title) ?: strcmp(a->path, b->path);
}

bool shelf_view(Shelf *shelf, ShelfView *view) {
    pthread_mutex_lock(&shelf->lock);
    bool has_changed = view->version != shelf->version;
    view->games.count = has_changed ? 0 : view->games.count;
    for (size_t i = 0; has_changed && i < shelf->slots.count; i++)
        if (shelf->slots.items[i]->is_listed)
            array_push(&view->games, shelf->slots.items[i]->game);
    view->version = shelf->version;
    view->is_looking = shelf->is_looking;
    view->read = shelf->read;
    pthread_mutex_unlock(&shelf->lock);
    if (has_changed && view->games.count)
        qsort((void *)view->games.items, view->games.count, sizeof(Game *), order_by_title);
    return has_changed;
}
