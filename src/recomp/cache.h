/* Native code on disk: a folder for each program, with its units and its profile. Every file
 * carries its own hash and appears at once, so damage or a second ferry costs only a rebuild. */
#pragma once

#include "recomp/library.h"

#define CACHE_DEFAULT_LIMIT (2ULL << 30)

/* Stands for the sources that make native code, and so for what such code expects of its runtime.
 */
uint64_t cache_maker(void);
/* What stands for a program or a microcode in the names of folders. */
uint64_t cache_key(Bytes image);

/* The folder for a program as this ferry compiles it; the caller frees it. It may not exist yet. */
char *cache_folder(Bytes image, const char *flags, bool strict);

/* Loads the units, deleting any that are damaged, and yields how many. */
typedef bool CacheLoader(void *context, const char *path, Error *error);
unsigned cache_load_units(const char *folder, CacheLoader *load, void *context);

/* The same for a standalone build's code, in the order of their names. Nothing is deleted. */
unsigned cache_load_package(const char *package, Bytes image, CacheLoader *load, void *context);

/* The paths of the files whose names end so, in the order of those. Release with cache_free_paths.
 */
typedef ARRAY(char *) CachePaths;
CachePaths cache_list(const char *folder, const char *ending);
void cache_free_paths(CachePaths *paths);

/* The caller frees the path. */
char *cache_unit_path(const char *folder, uint64_t name);
/* Moves a unit from elsewhere in the folder to its place, which its contents give unless it has a
 * `name`; the caller frees that path. */
char *cache_add_unit(const char *folder, const char *built, uint64_t name, Error *error);

/* Deletes what was used longest ago, until all programs together are within the limit. */
void cache_trim(const char *folder, uint64_t limit);

/* profile.c */
/* False if there is none. */
bool profile_load(const char *folder, Machine *machine);
void profile_save(const char *folder, Cpu *cpu);
