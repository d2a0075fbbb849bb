#include "recomp/learned.h"

#include "base/cache_home.h"
#include "base/file.h"
#include "recomp/cache.h"

#include <inttypes.h>
#include <unistd.h>
#include <xxhash.h>
#include <zstd.h>

enum { LARGEST_TEXT = 1 << 28 };

char *learned_folder(const char *root, uint64_t key) {
    char *usual = cache_home_path("learned");
    char *folder =
        alloc_printf("%s/%016" PRIx64 "-%016" PRIx64, root ? root : usual, key, cache_maker());
    free(usual);
    return folder;
}

static void keep(const char *folder, uint64_t name, const char *ending, Bytes bytes) {
    char *path = alloc_printf("%s/%016" PRIx64 "%s", folder, name, ending);
    Error error;
    if (access(path, F_OK) != 0 && file_make_folder(folder, &error))
        file_write(path, bytes, &error);
    free(path);
}

void learned_add(const char *folder, Bytes text, bool optimises) {
    size_t room = ZSTD_compressBound(text.size);
    uint8_t *packed = alloc_resize(NULL, room, 1);
    size_t size = ZSTD_compress(packed, room, text.data, text.size, ZSTD_CLEVEL_DEFAULT);
    if (!ZSTD_isError(size))
        keep(folder, XXH3_64bits(text.data, text.size),
             optimises ? LEARNED_OPTIMISED : LEARNED_GENERAL, (Bytes){packed, size});
    free(packed);
}

void learned_note_use(uint64_t program, uint64_t microcode) {
    char *folder = learned_folder(NULL, program);
    keep(folder, microcode, LEARNED_USE, (Bytes){(const uint8_t *)"", 0});
    free(folder);
}

bool learned_read(const char *path, Bytes *text, Error *error) {
    Bytes packed;
    if (!file_read(path, LARGEST_TEXT, &packed, error))
        return false;
    unsigned long long size = ZSTD_getFrameContentSize(packed.data, packed.size);
    uint8_t *data = size <= LARGEST_TEXT ? alloc_zeroed(size + 1, 1) : NULL;
    bool sound = data && ZSTD_decompress(data, size, packed.data, packed.size) == size &&
                 XXH3_64bits(data, size) == strtoull(basename(path), NULL, 16);
    file_free(&packed);
    if (sound)
        *text = (Bytes){data, size};
    else
        free(data);
    return sound || error_set(error, ERROR_DAMAGED, "%s is damaged", path);
}
