/* Tells one version of a file from another without reading it. Its users link xxHash. */
#pragma once

#include <stdint.h>
#include <sys/stat.h>
#include <xxhash.h>

static inline uint64_t file_stamp(const struct stat *status) {
    const uint64_t facts[] = {status->st_ino, status->st_size, status->st_mtim.tv_sec,
                              status->st_mtim.tv_nsec};
    return XXH3_64bits(facts, sizeof facts);
}
