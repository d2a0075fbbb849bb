/* A small disc for either console, and writers for its containers. Paths are relative to a scratch
 * folder, which is also the configuration folder. */
#pragma once

#include "formats/disc.h"
#include "formats/disc/wia_chunk.h"
#include "support/folder.h"

/* Where a Wii folder's partition is put, and its data within that. */
enum { SAMPLE_PARTITION = 0x50000, SAMPLE_PARTITION_DATA = SAMPLE_PARTITION + 0x40000 };

/* The set-up makes the extracted discs `gamecube` and `wii`, and lays out NAME.iso from each. */
int sample_start(void **state);

/* A shell command, which must succeed. */
void run(const char *command);
void put(const char *path, const void *data, size_t size);
/* Overwrites part of a file. */
void patch(const char *path, uint64_t offset, const void *data, size_t size);
void write_iso(const char *from, const char *to);

/* Each reads the plain image `from`. */
void write_ciso(const char *from, const char *to);
void write_wbfs(const char *from, const char *to);
void write_gcz(const char *from, const char *to);
void write_rvz(const char *from, const char *to, WiaMethod method);
/* wit.iso, a decrypted Wii disc; wii.wia and 2.wdf from that; and METHOD.wia and 1.wdf for the
 * GameCube. */
void write_with_wit(void);
/* Makes the hashes of a WIA's or RVZ's header right again. */
void rehash_wia(uint8_t *file);
/* From wii.iso, with hashes; and encrypted, unless `key` is NULL. */
void write_pressed(const char *to, const char key[16]);
void write_keys(const char key[16]);

/* The image must be the sample, in this container, with every file as it is in the folder. */
void assert_sample(const char *path, const char *container, bool is_wii);
/* Opening the image or extracting it must fail in this way, and leave nothing behind. */
void assert_unreadable(const char *path, ErrorKind kind, const char *cause);
