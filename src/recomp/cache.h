/* Native code on disk: a folder for each program, with its units and its profile. Every file
 * carries its own hash and appears at once, so damage or a second ferry costs only a rebuild. */
#pragma once

#include "recomp/library.h"

/* The folder for a program as this ferry compiles it; the caller frees it. It may not exist yet. */
char *cache_folder(Bytes image, const char *flags, bool strict);

/* Loads the units, deleting any that are damaged, and yields how many. */
typedef bool CacheLoader(void *context, const char *path, Error *error);
unsigned cache_load_units(const char *folder, CacheLoader *load, void *context);

/* Moves a unit from elsewhere in the folder to its place; the caller frees that path. */
char *cache_add_unit(const char *folder, const char *built, Error *error);

/* Deletes what was used longest ago, until all programs together are within the limit. */
void cache_trim(const char *folder, uint64_t limit);

/* profile.c */
/* False if there is none. */
bool profile_load(const char *folder, Machine *machine);
void profile_save(const char *folder, Cpu *cpu);
