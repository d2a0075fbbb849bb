/* Where the small processors, the DSP and the RSP, get native code. It finds units in the cache,
 * has one at a time compiled, and keeps them loaded. */
#pragma once

#include "recomp/compiler.h"
#include "recomp/recomp.h"

typedef struct Foundry Foundry;

/* Gets the address of a unit's symbol, which lasts as long as the foundry. */
typedef void FoundrySink(void *context, void *symbol);

typedef struct FoundryOrder {
    Bytes key; /* Names a place in the cache. */
    FoundrySink *sink;
    void *context;
} FoundryOrder;

/* Uses all of the options but `strict` and `cache_limit`. */
Foundry *foundry_create(const RecompOptions *options, const char *symbol);
void foundry_destroy(Foundry *foundry);

/* Delivers all that the cache has. */
void foundry_search(Foundry *foundry, FoundryOrder order);

/* False while a unit is being built, and for ever once that has failed. */
bool foundry_is_free(const Foundry *foundry);
/* Takes over the text. The unit is delivered by a later foundry_collect, which in the waiting modes
 * is the next one. */
void foundry_build(Foundry *foundry, FoundryOrder order, char *text, size_t size);
void foundry_collect(Foundry *foundry);

/* Whether the mixed mode wants the interpreter now, after so many instructions. */
bool foundry_withholds(const Foundry *foundry, uint64_t executed);
