/* What this folder's files share. */
#pragma once

#include "formats/states/snapshot.h"

/* An emulator's format, as it is without gzip's or RetroArch's wrapping. */
typedef struct SnapshotReader {
    const char *emulator;
    bool (*recognise)(Bytes head);
    bool (*parse)(Bytes file, Snapshot *snapshot, Error *error);
} SnapshotReader;

extern const SnapshotReader snapshot_mednafen, snapshot_redux, snapshot_mupen, snapshot_dolphin,
    snapshot_ferry;

static inline bool snapshot_damaged(Error *error, const char *what) {
    return error_set(error, ERROR_DAMAGED, "the state is damaged: %s", what);
}

/* A little-endian number of up to eight bytes; zero if it is not all there. */
uint64_t snapshot_number(Bytes bytes, size_t offset, unsigned width);
void snapshot_set_text(char *text, size_t size, Bytes from);

/* Room for `size` bytes, if `packed` ones can hold them at `ratio` to one; NULL otherwise. */
uint8_t *snapshot_room(uint64_t size, size_t packed, unsigned ratio, Error *error);
/* The snapshot keeps this in place of what it had unpacked before. */
void snapshot_keep(Snapshot *snapshot, uint8_t *unpacked);

void snapshot_add_register(Snapshot *snapshot, const char *name, uint64_t value);
/* The 32 general registers, from little-endian numbers. */
void snapshot_add_general(Snapshot *snapshot, Bytes numbers, unsigned width);
/* A page of the VR4300's TLB. */
void snapshot_map_page(Snapshot *snapshot, uint32_t address, uint32_t size, uint32_t physical);

/* wrapping.c */
/* Takes off gzip, and RetroArch's compression and container. */
bool snapshot_unwrap(Bytes *file, Snapshot *snapshot, Error *error);
bool snapshot_is_retroarch(Bytes head);
/* The first bytes of what is gzipped, or else `head` itself. */
Bytes snapshot_peek(Bytes head, uint8_t *room, size_t size);
