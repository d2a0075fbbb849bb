/* A best time in a file of its own, which is read if there is no save. See gamecube/ and wii/. */
#pragma once

#include <stdint.h>

/* The milliseconds, and their inverse, which a half-written record would lack. Both are big-endian.
 */
enum { RECORD_SIZE = 32, RECORDS = 2 };

/* In the order of the courses. */
static const char *const record_names[RECORDS] = {"starhop-home", "starhop-disc"};

/* Those that are missing are left as they are. */
void records_read(uint8_t records[RECORDS][RECORD_SIZE]);
