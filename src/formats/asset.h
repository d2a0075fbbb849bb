/* Any file, on the host or inside others, and the table of formats that says what it can become.
 *
 * A format is one AssetFormat, in a file of its own, with the functions that apply to it and NULL
 * for the rest. Their messages do not name the file. */
#pragma once

#include "base/stage.h"
#include "formats/layout.h"

enum { ASSET_DEPTH_LIMIT = 16 };           /* Of containers and compressions inside each other. */
#define ASSET_SIZE_LIMIT ((size_t)2 << 30) /* Of what is unpacked into memory. */

typedef struct AssetFormat AssetFormat;
typedef struct Clip Clip;
typedef struct Gltf Gltf;
typedef struct Listing Listing;
typedef struct Mesh Mesh;
typedef struct Movie Movie;
typedef struct MovieSink MovieSink;
typedef struct Textures Textures;

typedef struct Asset {
    char *path; /* As a user would type it: game.rvz:files/Stage.arc:model.bdl. */
    Bytes bytes;
    const AssetFormat *format;      /* NULL if it is not known. */
    bool is_cooked;                 /* Little-endian, where the format is big-endian. */
    const AssetFormat *compression; /* What asset_unpack has taken off, if anything. */
    bool is_on_host;                /* The path opens as it is, and gives these bytes. */
    ARRAY(void *) blocks;           /* What holds the bytes: these, or the mapping, or a parent. */
    Bytes mapping;
} Asset;

/* Zero means the format's own choice. */
typedef struct AssetOptions {
    const char *encoding;   /* Of texels or samples. */
    uint32_t width, height; /* Of bare texels. */
    uint32_t levels, quality;
    double rate;       /* Of an animation, in frames a second. */
    const Asset *like; /* A file whose settings the new one keeps. */
    const Asset *with; /* Animations, a palette, a movie's sound, or a table's names. */
    size_t with_count;
} AssetOptions;

/* Where a writer's file goes. Only the stream is needed, but by formats that make several files. */
typedef struct AssetTarget {
    FILE *stream;
    const char *stem; /* The file's name in the stage, without its ending. */
    const Stage *stage;
    AssetOptions options;
} AssetTarget;

struct AssetFormat {
    const char *name, *description;
    const char *endings; /* Such as ".bmd .bdl". */
    /* A file is known by a tag at its start, by a function, or else by its ending. */
    const char *tag;
    bool (*recognise)(Bytes file);
    bool is_ordinary; /* Common programs open it. */

    LayoutWalk *layout;
    bool cooks;    /* The layout is big-endian, and covers every number in the file. */
    bool has_json; /* The layout's tree is fit for people. These two may adjust it for them: */
    bool (*to_json)(json_t *tree, const AssetTarget *target, Error *error);
    bool (*from_json)(json_t *tree, const Asset *source, Error *error);

    bool (*unpack)(const Asset *asset, FILE *stream, Error *error);
    Bytes (*pack)(Bytes plain);

    bool (*list)(const Asset *asset, Listing *listing, Error *error);
    bool (*build)(const Listing *listing, const AssetTarget *target, Error *error);

    bool (*read_textures)(const Asset *asset, const AssetOptions *options, Textures *textures,
                          Error *error);
    bool (*write_textures)(const Textures *textures, const AssetTarget *target, Error *error);

    bool (*read_sound)(const Asset *asset, Clip *clip, Error *error);
    bool (*write_sound)(const Clip *clip, const AssetTarget *target, Error *error);

    bool (*read_movie)(const Asset *asset, MovieSink *sink, Error *error);
    bool (*write_movie)(const Movie *movie, const AssetTarget *target, Error *error);

    bool (*read_scene)(const Asset *asset, const AssetOptions *options, Gltf *gltf, Error *error);
    bool (*write_mesh)(const Mesh *mesh, const AssetTarget *target, Error *error);
};

/* In the order in which they are tried. */
// clang-format off
#define ASSET_FORMATS(X) \
    X(folder) X(disc) X(yaz0) X(yay0) X(mio0) X(rarc) X(u8) X(dragonfs) X(n64_rom) X(cdi) \
    X(iso9660) X(pack) X(zip) X(png) X(dds) X(tpl) X(bti) X(tim) X(gx_texels) X(n64_texels) \
    X(psx_texels) X(vadpcm) X(wav) X(dsp) X(afc) X(ast) X(brstm) X(vag) X(dtk) X(wsys) X(ibnk) \
    X(aaf) X(baa) X(thp) X(xa) X(str) X(y4m) X(j3d_model) X(j3d_animation) X(kcl) X(glb) \
    X(gltf) X(bcsv) X(bmg) X(brfnt) X(brlyt) X(brlan) X(jpa) X(json)
// clang-format on

#define ASSET_DECLARE(name) extern const AssetFormat asset_##name;
ASSET_FORMATS(ASSET_DECLARE)

extern const AssetFormat *const asset_formats[]; /* NULL ends it. */

/* NULL if there is none. */
const AssetFormat *asset_format_named(const char *name);
bool asset_has_ending(const AssetFormat *format, const char *path);

/* Opens a file or folder. Where no file has the whole name, a colon goes into a container and
 * through its compression; nothing after it means the unpacked bytes. These messages name the
 * path. Call asset_close even after a failure. */
bool asset_open(const char *path, Asset *asset, Error *error);
/* Opens what lies beside an asset, or beside a container that it is in. */
bool asset_open_beside(const Asset *asset, const char *name, Asset *other, Error *error);
/* Borrows the bytes. With an empty name, nothing lies beside it. */
Asset asset_of(const char *name, Bytes bytes);
void asset_close(Asset *asset);
/* A phrase for messages, such as "a RARC archive". */
const char *asset_description(const Asset *asset);
/* Puts the path before a message that lacks it, and returns false. */
bool asset_blame(const Asset *asset, Error *error);

/* The length of the host's file at the start of a path that descends, or else zero. */
size_t asset_host_length(const char *path);
/* The last part of a path. */
const char *asset_name(const char *path);
/* The caller frees it: a name or a path without its ending. */
char *asset_stem(const char *name);

/* Gives it other bytes, which it frees, and finds their format. */
void asset_adopt(Asset *asset, Bytes bytes);
/* Takes off all compression. */
bool asset_unpack(Asset *asset, Error *error);
/* Gives the memory of a mapped file back, for a reader that tells of each part that it passes. */
void asset_forget(const Asset *asset, Bytes passed);
/* A descriptor of a copy in memory, for code that needs a file; -1 on failure. */
int asset_descriptor(const Asset *asset, Error *error);

/* By its format's layout. NULL on failure. */
json_t *asset_tree(const Asset *asset, Error *error);
/* The tree of the file that a new one is to be like, or else `defaults`, which it takes. */
json_t *asset_model(const AssetFormat *format, const AssetOptions *options, json_t *defaults,
                    Error *error);
/* A user's JSON, in UTF-8 with or without a byte-order mark. NULL on failure. */
json_t *asset_parse_json(Bytes file, Error *error);
/* A name as a JSON string, even if it is not UTF-8. */
json_t *asset_json_text(const char *text);

/* A stream into memory. Once it is closed, `bytes` holds what was written, for the caller to free.
 */
FILE *asset_memory_stream(Bytes *bytes);
void asset_put(FILE *stream, Bytes bytes);
/* With zeros after it, up to a multiple of the alignment. */
void asset_put_aligned(FILE *stream, Bytes bytes, size_t alignment);
