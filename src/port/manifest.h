/* A port's port.ini, but for its [vr] part. docs/ports.md describes it. */
#pragma once

#include "mods/mods.h"

#define MANIFEST_NAME "port.ini"

enum { MANIFEST_SIZE_LIMIT = 1 << 20 };

typedef enum PartKind { PART_PORT, PART_GAME, PART_PATCH, PART_MOD, PART_VR, PART_KINDS } PartKind;

typedef ARRAY(const char *) ManifestWords;

/* Paths lead into the port's folder. */
typedef struct ManifestPart {
    PartKind kind;
    const char *name;
    const char *id, *hash; /* Of a game, as are */
    ManifestWords symbols; /* these paths. */
    const char *path;      /* Of a patch or a mod, as is the rest. */
    const char *target;
    bool is_off;
    ManifestWords games; /* None means all. */
    ModSwitches switches;
} ManifestPart;

/* Zero is the manifest of a game that has no port. */
typedef struct Manifest {
    const char *folder, *path, *name;
    Bytes text;
    ARRAY(ManifestPart) parts;
    ARRAY(char *) strings; /* All of the above. */
} Manifest;

/* Call manifest_free even after a failure. */
bool manifest_load(Manifest *manifest, const char *folder, Error *error);
void manifest_free(Manifest *manifest);

/* The [game] part with this id and hash. If there is none, the message tells another game from
 * another region or revision, and names no file. */
const ManifestPart *manifest_find_game(const Manifest *manifest, const ConsoleInfo *info,
                                       Error *error);
bool manifest_part_is_for(const ManifestPart *part, const ManifestPart *game);
