/* The files in the Wii's flash memory. They are held in the host's memory, and a folder, laid out
 * as Dolphin's is, may follow them. Only those in /tmp are part of a save state. */
#pragma once

#include "console/host_folder.h"
#include "console/wii/ios.h"

enum {
    NAND_INVALID = -101,
    NAND_DENIED = -102,
    NAND_EXISTS = -105,
    NAND_ABSENT = -106,
    NAND_TOO_MANY_FILES = -107,
    NAND_FULL = -108,
    NAND_IN_USE = -111,
    NAND_TOO_DEEP = -116,
};

enum {
    NAND_NAME_LENGTH = 12,
    NAND_DEPTH = 8,
    NAND_NODES = 6143,
    NAND_CLUSTER = 0x4000,
    NAND_CLUSTERS = 0x7BC0, /* Those that files can have. */
};

typedef struct NandAttributes {
    uint32_t owner;
    uint16_t group;
    uint8_t modes[4]; /* For the owner, the group and others; then a byte of the program's. */
} NandAttributes;

typedef struct NandNode {
    char path[IOS_PATH_SIZE];
    bool is_folder;
    bool generated;  /* By ferry, and so not worth storing. */
    bool unfinished; /* Made or written, and not closed since. */
    NandAttributes attributes;
    uint64_t version;
    ARRAY(uint8_t) data;
} NandNode;

typedef struct Nand {
    ARRAY(NandNode)
    nodes; /* Oldest first, and a folder before what it holds. Pointers to them last
              until the next is made, renamed or deleted. */
    uint64_t version, stored_version; /* Counts of changes. */
    HostFolder folder;                /* With no root, nothing is stored. */
} Nand;

/* Reads wii/ in the folder for saves, unless that is NULL. Close it even after a failure. */
bool nand_open(Nand *nand, const char *save_folder, Error *error);
void nand_close(Nand *nand);

/* Brings the folder up to date, but for unfinished files and those in /tmp. */
bool nand_store(Nand *nand, Error *error);

/* Whether `path` is `folder` or lies in it. */
bool nand_within(const char *path, const char *folder);
bool nand_is_child(const char *path, const char *folder);
NandNode *nand_find(Nand *nand, const char *path);

/* These return IOS_OK or one of the errors above. Paths may be anything. */
int32_t nand_create(Nand *nand, const char *path, bool is_folder, NandAttributes attributes);
int32_t nand_delete(Nand *nand, const char *path);
int32_t nand_rename(Nand *nand, const char *from, const char *to);
int32_t nand_write(Nand *nand, NandNode *file, uint32_t position, Bytes bytes);

/* Marks a file as whole. */
void nand_finish(Nand *nand, NandNode *file);

/* Makes a folder, or with `contents` makes or replaces a file, and the folders above it. */
int32_t nand_put(Nand *nand, const char *path, const Bytes *contents, bool generated);

typedef struct NandUsage {
    uint32_t clusters, nodes;
} NandUsage;

NandUsage nand_usage(const Nand *nand, const char *folder);

/* Copies saves from Dolphin's Wii folder, a title's folder in that, or the title's data folder. A
 * game that has a save keeps it. After a failure, close the memory without storing it. */
bool nand_import(Nand *nand, const char *source, Error *error);
