#include "content/images/iso.h"

#include "base/little.h"
#include "base/order.h"
#include "content/images/files.h"
#include "content/images/iso_tree.h"
#include "content/images/space.h"

enum { LAST_OF_FILE = CD_DATA | CD_END | 1 };

/* Where a volume descriptor's fields are. */
enum {
    SYSTEM = 8,
    LABEL = 40,
    LABEL_SIZE = 32,
    VOLUME_SIZE = 80,
    ESCAPES = 88,
    SET_SIZE = 120,
    PATHS_SIZE = 132,
    LITTLE_PATHS = 140,
    BIG_PATHS = 148,
    ROOT = 156,
    TEXTS = 190,
    APPLICATION = 574,
    DATES = 813,
    DATE_SIZE = 17,
    STRUCTURE_VERSION = 881,
    XA_MARK = 1024,
};

typedef enum PieceKind { PIECE_FILE, PIECE_FOLDER, PIECE_LITTLE_PATHS, PIECE_BIG_PATHS } PieceKind;

typedef struct Piece {
    uint32_t block;
    PieceKind kind;
    IsoNames names;
    uint32_t index;
} Piece;

typedef struct Writer {
    const IsoVolume *volume;
    IsoTree tree;
    Space space;
    ARRAY(Piece) pieces;
    uint32_t paths[ISO_HIERARCHIES][2], paths_size[ISO_HIERARCHIES];
    uint32_t block, end; /* The next to be written, and the one after the last. */
    ByteBuffer scratch;
    FILE *stream;
} Writer;

static uint64_t blocks_for(uint64_t size) {
    return round_up(size, CD_DATA_SIZE) / CD_DATA_SIZE;
}

static Bytes make_piece(Writer *writer, const Piece *piece) {
    writer->scratch.count = 0;
    if (piece->kind == PIECE_FOLDER)
        iso_tree_put_folder(&writer->tree, piece->names, piece->index, &writer->scratch);
    else
        iso_tree_put_paths(&writer->tree, piece->names, piece->kind == PIECE_BIG_PATHS,
                           &writer->scratch);
    return buffer_bytes(&writer->scratch);
}

static uint32_t place_piece(Writer *writer, Piece piece, uint32_t *size) {
    *size = make_piece(writer, &piece).size;
    piece.block = space_take(&writer->space, blocks_for(*size), 1);
    array_push(&writer->pieces, piece);
    return piece.block;
}

static void place_hierarchy(Writer *writer, IsoNames names) {
    for (unsigned i = 0; i < 2; i++)
        writer->paths[names][i] = place_piece(writer, (Piece){0, PIECE_LITTLE_PATHS + i, names, 0},
                                              &writer->paths_size[names]);
    for (size_t i = 0; i < writer->tree.count; i++) {
        uint32_t index = writer->tree.order[names][i];
        IsoNode *node = &writer->tree.nodes[index];
        if (node->member->is_folder)
            node->in[names].block =
                place_piece(writer, (Piece){0, PIECE_FOLDER, names, index}, &node->in[names].size);
    }
}

/* A record counts a stream's sectors as if they held 2,048 bytes. */
static bool measure_file(const IsoVolume *volume, IsoNode *node, Error *error) {
    const Member *member = node->member;
    uint64_t size = member->bytes.size;
    bool done = true;
    if (volume->sector_size == CD_SECTOR_SIZE && size && size % CD_SECTOR_SIZE == 0) {
        Asset file = {.bytes = member->bytes};
        done = member->flags & FILES_KEPT || files_load(volume->files, member, &file, error);
        node->has_whole_sectors = done && file.bytes.data && cd_sector_recognise(file.bytes) &&
                                  file.bytes.data[CD_MODE] == 2;
        asset_close(&file);
    }
    size = node->has_whole_sectors ? size / CD_SECTOR_SIZE * CD_DATA_SIZE : size;
    node->in[ISO_PLAIN].size = node->in[ISO_JOLIET].size = size;
    return done &&
           (size <= UINT32_MAX || error_set(error, ERROR_UNSUPPORTED,
                                            "%s: a file on the disc is under 4 GiB", member->path));
}

static bool is_pinned(const IsoVolume *volume, const Member *member) {
    return volume->is_ps1 && member->flags & FILES_KEPT && member->place >= ISO_FIRST_FREE &&
           member->bytes.size;
}

static void place_files(Writer *writer) {
    for (uint32_t i = 0; i < writer->tree.count; i++) {
        IsoNode *node = &writer->tree.nodes[i];
        if (node->member->is_folder)
            continue;
        uint64_t blocks = blocks_for(node->in[ISO_PLAIN].size);
        uint32_t block = is_pinned(writer->volume, node->member)
                             ? node->member->place
                             : space_take(&writer->space, blocks, 1);
        node->in[ISO_PLAIN].block = node->in[ISO_JOLIET].block = block;
        if (blocks)
            array_push(&writer->pieces, (Piece){block, PIECE_FILE, ISO_PLAIN, i});
    }
}

static bool lay_out(Writer *writer, Error *error) {
    const IsoVolume *volume = writer->volume;
    Space *space = &writer->space;
    uint64_t loose = volume->spare_blocks, least = volume->first_block + volume->least_blocks;
    space_pin(space, 0, (uint64_t)volume->first_block + ISO_FIRST_FREE);
    for (IsoNode *node = writer->tree.nodes; node < writer->tree.nodes + writer->tree.count;
         node++) {
        if (!measure_file(volume, node, error))
            return false;
        if (is_pinned(volume, node->member))
            space_pin(space, node->member->place, blocks_for(node->in[ISO_PLAIN].size));
        else
            loose += blocks_for(node->in[ISO_PLAIN].size);
    }
    space_find_gaps(space, 1);
    for (IsoNames names = 0; names < ISO_HIERARCHIES; names++)
        place_hierarchy(writer, names);
    if (space->end + loose < least)
        space->end = least - loose;
    place_files(writer);
    qsort(writer->pieces.items, writer->pieces.count, sizeof(Piece), order_by_u32);
    uint64_t blocks = space->end + volume->spare_blocks - volume->first_block;
    writer->end = volume->first_block + blocks;
    return blocks <= volume->most_blocks ||
           error_set(error, ERROR_UNSUPPORTED,
                     "the files would take %.1f MiB, and the disc holds %.1f",
                     (double)blocks * CD_DATA_SIZE / 0x1p20,
                     (double)volume->most_blocks * CD_DATA_SIZE / 0x1p20);
}

static void put_raw(Writer *writer, const uint8_t sector[CD_SECTOR_SIZE]) {
    size_t size = writer->volume->sector_size;
    size_t start = size == CD_DATA_SIZE ? CD_MODE2_DATA : CD_SECTOR_SIZE - size;
    asset_put(writer->stream, (Bytes){sector + start, size});
    writer->block++;
}

static void fill_sector(const Writer *writer, uint8_t sector[CD_SECTOR_SIZE], Bytes data,
                        uint8_t kind) {
    memset(sector, 0, CD_SECTOR_SIZE);
    sector[CD_SUBHEADER + 2] = sector[CD_SUBHEADER + 6] = kind;
    if (data.size)
        memcpy(sector + CD_MODE2_DATA, data.data, data.size);
    if (writer->volume->sector_size != CD_DATA_SIZE)
        cd_sector_finish(sector, writer->block);
}

static void forget(const Asset *holder, Bytes passed) {
    if (holder)
        asset_forget(holder, passed);
}

static void put_data(Writer *writer, const Asset *holder, Bytes data) {
    size_t at = 0;
    if (holder && writer->volume->sector_size == CD_DATA_SIZE) {
        at = data.size - data.size % CD_DATA_SIZE;
        files_put_part(holder, (Bytes){data.data, at}, writer->stream);
        writer->block += at / CD_DATA_SIZE;
    }
    for (uint8_t sector[CD_SECTOR_SIZE]; at < data.size; at += CD_DATA_SIZE) {
        size_t size = MIN(data.size - at, (size_t)CD_DATA_SIZE);
        fill_sector(writer, sector, (Bytes){data.data + at, size},
                    at + size == data.size ? LAST_OF_FILE : CD_DATA);
        put_raw(writer, sector);
        forget(holder, (Bytes){data.data + at, size});
    }
}

void iso_put_sectors(Bytes data, uint32_t block, size_t sector_size, FILE *stream) {
    put_data(&(Writer){&(IsoVolume){.sector_size = sector_size}, .block = block, .stream = stream},
             NULL, data);
}

/* Only a sector's address depends on its block. */
static void pad_to(Writer *writer, uint32_t block) {
    uint8_t sector[CD_SECTOR_SIZE];
    for (bool is_made = false; writer->block < block; put_raw(writer, sector)) {
        if (!is_made)
            fill_sector(writer, sector, (Bytes){0}, CD_DATA);
        is_made = writer->volume->sector_size != CD_SECTOR_SIZE;
    }
}

/* Sectors keep their subheaders, and all their bytes if their addresses stay. */
static void copy_sectors(Writer *writer, const Asset *holder, CdTrack from, uint64_t block,
                         uint64_t count) {
    Bytes sectors = cd_track_sectors(from, block, count);
    size_t size = from.sector_size;
    if (size == CD_DATA_SIZE) {
        put_data(writer, holder, sectors);
        return;
    }
    bool stays = size == writer->volume->sector_size &&
                 (size == CD_MODE2_SIZE || (block == writer->block && from.first_block == 0));
    for (size_t at = 0; at < sectors.size; at += size) {
        uint8_t sector[CD_SECTOR_SIZE];
        memcpy(sector + CD_SECTOR_SIZE - size, sectors.data + at, size);
        if (!stays)
            cd_sector_finish(sector, writer->block);
        put_raw(writer, sector);
        forget(holder, (Bytes){sectors.data + at, size});
    }
}

static bool put_file(Writer *writer, const IsoNode *node, Error *error) {
    const IsoVolume *volume = writer->volume;
    uint64_t blocks = blocks_for(node->in[ISO_PLAIN].size);
    if (node->member->flags & FILES_KEPT) {
        uint64_t shared = MIN(writer->block - node->in[ISO_PLAIN].block, blocks);
        copy_sectors(writer, volume->holder, volume->old, node->member->place + shared,
                     blocks - shared);
        return true;
    }
    Asset file;
    bool done = files_load(volume->files, node->member, &file, error);
    if (done && node->has_whole_sectors)
        copy_sectors(writer, &file, cd_track_of(file.bytes), 0, blocks);
    else if (done)
        put_data(writer, &file, file.bytes);
    asset_close(&file);
    return done;
}

static void label_anew(const IsoVolume *volume, uint8_t *descriptor) {
    memset(descriptor + SYSTEM, ' ', 2 * (size_t)LABEL_SIZE);
    memset(descriptor + TEXTS, ' ', DATES - TEXTS);
    memcpy(descriptor + SYSTEM, volume->system, strnlen(volume->system, LABEL_SIZE));
    memcpy(descriptor + APPLICATION, volume->system, strnlen(volume->system, LABEL_SIZE));
    for (size_t i = 0; i < LABEL_SIZE && volume->label[i]; i++)
        descriptor[LABEL + i] = files_fold(volume->label[i]);
    for (size_t i = 0; i < 4; i++)
        memcpy(descriptor + DATES + i * DATE_SIZE, i < 2 ? "2000010100000000" : "0000000000000000",
               DATE_SIZE);
    if (volume->sector_size != CD_DATA_SIZE)
        memcpy(descriptor + XA_MARK, "CD-XA001", 9);
}

/* Joliet's texts are in UCS-2, and so half as long. */
static void widen_texts(uint8_t *descriptor) {
    static const uint16_t texts[][2] = {{SYSTEM, 32}, {LABEL, 32}, {TEXTS, 128},
                                        {318, 128},   {446, 128},  {APPLICATION, 128},
                                        {702, 37},    {739, 37},   {776, 37}};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        uint8_t *text = descriptor + texts[i][0];
        text[texts[i][1] - 1] = 0;
        for (size_t k = texts[i][1] / 2; k--;)
            store_be16(text + 2 * k, text[k]);
    }
    memcpy(descriptor + ESCAPES, "%/E", 4);
}

static void put_descriptors(Writer *writer) {
    const IsoVolume *volume = writer->volume;
    uint8_t descriptor[CD_DATA_SIZE] = {0};
    ByteBuffer *all = volume->descriptors ? volume->descriptors : &writer->scratch;
    all->count = 0;
    Bytes old = cd_track_data(volume->old, (uint64_t)volume->old.first_block + ISO_SYSTEM_BLOCKS);
    if (volume->plain && old.size)
        memcpy(descriptor, old.data, old.size);
    else
        label_anew(volume, descriptor);
    memcpy(descriptor + 1, "CD001\1", 7);
    iso_store_both(descriptor + VOLUME_SIZE, writer->end - volume->first_block, 4);
    const uint16_t set[] = {1, 1, CD_DATA_SIZE};
    for (size_t i = 0; i < COUNT_OF(set); i++)
        iso_store_both(descriptor + SET_SIZE + 4 * i, set[i], 2);
    descriptor[STRUCTURE_VERSION] = 1;
    for (IsoNames names = 0; names < ISO_HIERARCHIES; names++) {
        descriptor[0] = 1 + names;
        if (names == ISO_JOLIET)
            widen_texts(descriptor);
        iso_store_both(descriptor + PATHS_SIZE, writer->paths_size[names], 4);
        store_le(descriptor + LITTLE_PATHS, writer->paths[names][0], 8);
        store_be64(descriptor + BIG_PATHS, (uint64_t)writer->paths[names][1] << 32);
        iso_tree_put_root(&writer->tree, names, descriptor + ROOT);
        buffer_append(all, descriptor, sizeof descriptor);
    }
    memcpy(buffer_extend(all, CD_DATA_SIZE), "\377CD001\1", 8);
    put_data(writer, NULL, buffer_bytes(all));
}

static bool put_track(Writer *writer, Error *error) {
    const IsoVolume *volume = writer->volume;
    CdTrack old = volume->old;
    if (old.bytes.size)
        copy_sectors(writer, NULL, old, old.first_block,
                     MIN(old.bytes.size / old.sector_size, (size_t)ISO_SYSTEM_BLOCKS));
    pad_to(writer, volume->first_block + ISO_SYSTEM_BLOCKS);
    put_descriptors(writer);
    array_each(piece, &writer->pieces) {
        pad_to(writer, piece->block);
        if (piece->kind != PIECE_FILE)
            put_data(writer, NULL, make_piece(writer, piece));
        else if (!put_file(writer, &writer->tree.nodes[piece->index], error))
            return false;
    }
    pad_to(writer, writer->end);
    return true;
}

bool iso_write(const IsoVolume *volume, FILE *stream, uint32_t *blocks, Error *error) {
    Writer writer = {volume, .tree.is_xa = volume->sector_size == CD_SECTOR_SIZE,
                     .block = volume->first_block, .stream = stream};
    bool done =
        iso_tree_create(&writer.tree, volume->files, volume->plain, volume->is_ps1, error) &&
        lay_out(&writer, error) && put_track(&writer, error);
    *blocks = writer.end - volume->first_block;
    iso_tree_free(&writer.tree);
    space_free(&writer.space);
    free(writer.pieces.items);
    free(writer.scratch.items);
    return done;
}
