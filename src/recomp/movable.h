/* Code that a guest loads and relocates. Its general code is made to work at any address: it adds a
 * shift to each address of its own, and reads from the instruction each field that a loader may
 * have patched. It is known by its words with those fields left out. */
#pragma once

#include "recomp/analyse/program.h"

bool movable_is_worthwhile(const Program *program, const Function *function);

/* Whether it branches to a place in the ranges, of which it is in a copy `shift` bytes on. Then its
 * target is not one that a loader may have patched. */
bool movable_stays_within(const Instruction *in, const UnitRange *ranges, size_t count,
                          uint32_t shift);

/* A function is looked for by the key of its first few words. `key` starts at 0. */
enum { MOVABLE_KEY_WORDS = 8 };
bool movable_key_add(Cpu *cpu, uint32_t pc, uint64_t *key);
uint64_t movable_key(Cpu *cpu, uint32_t root, const UnitRange *ranges, size_t count);

/* Of the code `shift` bytes on from the ranges, which it leaves unfetched. False if it is not
 * there. */
bool movable_hash(Cpu *cpu, const UnitRange *ranges, size_t count, uint32_t shift, uint64_t *hash);

/* The function as it is `shift` bytes on, in one block for the caller to free; null unless the code
 * there matches. */
UnitFunction *movable_copy(Cpu *cpu, const UnitFunction *function, uint32_t shift);
