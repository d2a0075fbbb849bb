/* Code that a guest loads and relocates. Its general code is made to work at any address: it adds a
 * shift to each address of its own, and reads from the instruction each field that a loader may
 * have patched. It is known by its words with those fields left out. */
#pragma once

#include "recomp/analyse/program.h"

bool movable_is_worthwhile(const Program *program, const Function *function);

/* The bits of an instruction at `pc` that may differ from one copy of the function to the next. */
uint32_t movable_field(uint32_t word, uint32_t pc, const UnitRange *ranges, size_t count);

/* A function is looked for by the key of its first few words. `key` starts at 0. */
enum { MOVABLE_KEY_WORDS = 8 };
uint64_t movable_key_add(uint64_t key, uint32_t word);
uint64_t movable_key(Ppc *ppc, uint32_t root, const UnitRange *ranges, size_t count);

/* Of the code `shift` bytes on from the ranges, which it leaves unfetched. False if it is not
 * there. */
bool movable_hash(Ppc *ppc, const UnitRange *ranges, size_t count, uint32_t shift, uint64_t *hash);

/* The function as it is `shift` bytes on, in one block for the caller to free; null unless the code
 * there matches. */
UnitFunction *movable_copy(Ppc *ppc, const UnitFunction *function, uint32_t shift);
