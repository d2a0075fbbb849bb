/* A target's input as a series of choices. Any bytes will do, and a small change to them is a small
 * change to what the guest does. */
#pragma once

#include "base/alloc.h"
#include "base/bytes.h"

extern Reader dice;

uint32_t below(uint32_t limit);
#define any_of(array) (array)[below(COUNT_OF(array))]

static inline bool one_in(uint32_t times) {
    return below(times) == times - 1;
}

/* All are as likely. */
uint32_t any_bits(void);
/* Often small, or with few bits or nearly all. */
uint32_t any_word(void);
/* Mostly less than `usual`. The others are seldom small enough for a device to move them. */
uint32_t any_size(uint32_t usual);
/* Mostly from -2 to 2. */
float any_float(void);
/* Words like any_word's, for the price of one choice. */
void fill_with_noise(uint8_t *bytes, size_t size);
