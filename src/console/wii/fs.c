/* /dev/fs, and the files themselves. Owners and permissions are remembered but not enforced. */
#include "console/wii/devices.h"

#include <stdio.h>
#include <string.h>

enum { MODE_READ = 1, MODE_WRITE = 2 };

enum { SEEK_FROM_START, SEEK_FROM_HERE, SEEK_FROM_END };

/* The block that describes a file. */
enum { OWNER = 0, GROUP = 4, PATH = 6, MODES = PATH + IOS_PATH_SIZE, BLOCK_SIZE = MODES + 4 };

/* Guesses: the flash memory is far slower, but no game is known to need it so. */
enum { TICKS_PER_BYTE = 24, CHANGE_TICKS = WII_TICKS_PER_SECOND / 500 };

/* A path with no end is taken for an empty one, which names nothing. */
static const char *path_at(IosBuffer buffer, unsigned offset) {
    const char *path = (const char *)buffer.data + offset;
    return memchr(path, 0, IOS_PATH_SIZE) ? path : "";
}

static int32_t not_found(const char *path) {
    return path[0] == '/' ? NAND_ABSENT : NAND_INVALID;
}

static bool in_use(const Wii *wii, const char *path) {
    for (const IosFile *file = wii->state.files; file < wii->state.files + IOS_FILES; file++)
        if (file->device && path[0] && path[1] && nand_within(file->path, path))
            return true;
    return false;
}

/* All games share one memory, and none may change the saves of another. */
static bool is_anothers(const Wii *wii, const char *path) {
    char own[IOS_PATH_SIZE];
    es_data_folder(wii->state.es.title, own);
    return nand_within(path, "/title") && !nand_within(path, own);
}

/* Files */

/* A state may be loaded in which a file was open that has since gone. */
static NandNode *file_of(Wii *wii, const IosRequest *request) {
    NandNode *node = nand_find(&wii->nand, request->file->path);
    return node && !node->is_folder ? node : NULL;
}

static int32_t open_file(Wii *wii, IosRequest *request) {
    const NandNode *node = nand_find(&wii->nand, request->file->path);
    return !node ? not_found(request->file->path) : node->is_folder ? NAND_INVALID : IOS_OK;
}

static int32_t close_file(Wii *wii, IosRequest *request) {
    NandNode *node = file_of(wii, request);
    if (node && request->file->mode & MODE_WRITE)
        nand_finish(&wii->nand, node);
    return IOS_OK;
}

static int32_t read_file(Wii *wii, IosRequest *request) {
    const NandNode *node = file_of(wii, request);
    IosFile *file = request->file;
    if (!node || !(file->mode & MODE_READ))
        return node ? NAND_DENIED : NAND_ABSENT;
    size_t left = node->data.count - MIN(file->position, node->data.count);
    uint32_t size = MIN(request->out[0].size, left);
    if (size)
        memcpy(request->out[0].data, node->data.items + file->position, size);
    file->position += size;
    request->ticks += (uint64_t)size * TICKS_PER_BYTE;
    return (int32_t)size;
}

static int32_t write_file(Wii *wii, IosRequest *request) {
    NandNode *node = file_of(wii, request);
    IosFile *file = request->file;
    Bytes bytes = {request->in[0].data, request->in[0].size};
    if (!node || !(file->mode & MODE_WRITE) || is_anothers(wii, file->path))
        return node ? NAND_DENIED : NAND_ABSENT;
    int32_t result = nand_write(&wii->nand, node, file->position, bytes);
    if (result != IOS_OK)
        return result;
    file->position += bytes.size;
    request->ticks += bytes.size * TICKS_PER_BYTE;
    return (int32_t)bytes.size;
}

static int32_t seek_file(Wii *wii, IosRequest *request) {
    const NandNode *node = file_of(wii, request);
    if (!node)
        return NAND_ABSENT;
    const uint32_t origins[] = {[SEEK_FROM_START] = 0,
                                [SEEK_FROM_HERE] = request->file->position,
                                [SEEK_FROM_END] = node->data.count};
    if (request->origin >= COUNT_OF(origins) ||
        origins[request->origin] + request->code > node->data.count)
        return NAND_INVALID;
    request->file->position = origins[request->origin] + request->code;
    return (int32_t)request->file->position;
}

static int32_t get_file_status(Wii *wii, IosRequest *request) {
    const NandNode *node = file_of(wii, request);
    if (!node)
        return NAND_ABSENT;
    store_be32(request->out[0].data, node->data.count);
    store_be32(request->out[0].data + 4, request->file->position);
    return IOS_OK;
}

static const IosCall file_calls[] = {
    {IOS_OPEN, .handler = open_file}, {IOS_CLOSE, .handler = close_file},
    {IOS_READ, .handler = read_file}, {IOS_WRITE, .handler = write_file},
    {IOS_SEEK, .handler = seek_file}, {IOS_IOCTL, 0x0B, get_file_status, .out = {8}},
};

const IosDevice file_device = {"/", file_calls, COUNT_OF(file_calls), NULL};

/* The file system */

static int32_t get_statistics(Wii *wii, IosRequest *request) {
    enum { RESERVED_CLUSTERS = 0x300 };
    NandUsage used = nand_usage(&wii->nand, "/");
    const uint32_t words[] = {
        NAND_CLUSTER,      NAND_CLUSTERS - used.clusters, used.clusters, 0 /* Bad clusters. */,
        RESERVED_CLUSTERS, NAND_NODES - used.nodes,       used.nodes};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        store_be32(request->out[0].data + 4 * i, words[i]);
    return IOS_OK;
}

static int32_t create(Wii *wii, IosRequest *request, bool is_folder) {
    NandAttributes attributes = es_owner(wii);
    memcpy(attributes.modes, request->in[0].data + MODES, sizeof attributes.modes);
    request->ticks += CHANGE_TICKS;
    const char *path = path_at(request->in[0], PATH);
    if (is_anothers(wii, path) && !nand_find(&wii->nand, path))
        return NAND_DENIED;
    return nand_create(&wii->nand, path, is_folder, attributes);
}

static int32_t create_folder(Wii *wii, IosRequest *request) {
    return create(wii, request, true);
}

static int32_t create_file(Wii *wii, IosRequest *request) {
    return create(wii, request, false);
}

static int32_t check_folder(Wii *wii, const char *path) {
    const NandNode *node = nand_find(&wii->nand, path);
    return !node ? not_found(path) : node->is_folder ? IOS_OK : NAND_INVALID;
}

/* With one output it counts the names; with two it lists them too, newest first. */
static int32_t read_folder(Wii *wii, IosRequest *request) {
    char path[IOS_PATH_SIZE];
    snprintf(path, sizeof path, "%s", path_at(request->in[0], 0));
    bool lists = request->out_count > 1;
    IosBuffer names = request->out[0], total = request->out[lists];
    int32_t result = check_folder(wii, path);
    if (result != IOS_OK)
        return result;
    if (total.size < 4 || (lists && request->in[1].size < 4))
        return NAND_INVALID;
    uint32_t count = 0, most = UINT32_MAX;
    if (lists)
        most = MIN(load_be32(request->in[1].data), names.size / (NAND_NAME_LENGTH + 1));
    for (size_t i = wii->nand.nodes.count; i-- && count < most;) {
        const char *child = wii->nand.nodes.items[i].path;
        if (!nand_is_child(child, path))
            continue;
        count++;
        if (lists)
            names.data = mempcpy(names.data, basename(child), strlen(basename(child)) + 1);
    }
    store_be32(total.data, count);
    return IOS_OK;
}

static int32_t set_attributes(Wii *wii, IosRequest *request) {
    const uint8_t *block = request->in[0].data;
    NandNode *node = nand_find(&wii->nand, path_at(request->in[0], PATH));
    if (!node)
        return not_found(path_at(request->in[0], PATH));
    node->attributes.owner = load_be32(block + OWNER);
    node->attributes.group = load_be16(block + GROUP);
    memcpy(node->attributes.modes, block + MODES, sizeof node->attributes.modes);
    return IOS_OK;
}

/* The folder does not hold owners, so what came from there belongs to whoever asks. */
static int32_t get_attributes(Wii *wii, IosRequest *request) {
    uint8_t *block = request->out[0].data;
    const NandNode *node = nand_find(&wii->nand, path_at(request->in[0], 0));
    if (!node)
        return not_found(path_at(request->in[0], 0));
    NandAttributes owner = node->attributes.owner ? node->attributes : es_owner(wii);
    store_be32(block + OWNER, owner.owner);
    store_be16(block + GROUP, owner.group);
    memcpy(block + MODES, node->attributes.modes, sizeof node->attributes.modes);
    return IOS_OK;
}

static int32_t check_removal(const Wii *wii, const char *path) {
    if (is_anothers(wii, path))
        return NAND_DENIED;
    return in_use(wii, path) ? NAND_IN_USE : IOS_OK;
}

static int32_t delete_node(Wii *wii, IosRequest *request) {
    const char *path = path_at(request->in[0], 0);
    int32_t result = nand_find(&wii->nand, path) ? check_removal(wii, path) : not_found(path);
    request->ticks += CHANGE_TICKS;
    return result == IOS_OK ? nand_delete(&wii->nand, path) : result;
}

static int32_t rename_node(Wii *wii, IosRequest *request) {
    const char *from = path_at(request->in[0], 0), *to = path_at(request->in[0], IOS_PATH_SIZE);
    int32_t result = check_removal(wii, from);
    if (result == IOS_OK && (is_anothers(wii, to) || nand_find(&wii->nand, to)))
        result = check_removal(wii, to);
    request->ticks += CHANGE_TICKS;
    return result == IOS_OK ? nand_rename(&wii->nand, from, to) : result;
}

static int32_t get_usage(Wii *wii, IosRequest *request) {
    const char *path = path_at(request->in[0], 0);
    int32_t result = check_folder(wii, path);
    if (result != IOS_OK)
        return result;
    NandUsage usage = nand_usage(&wii->nand, path);
    store_be32(request->out[0].data, usage.clusters);
    store_be32(request->out[1].data, usage.nodes);
    return IOS_OK;
}

static int32_t refuse(Wii *wii, IosRequest *request) {
    (void)wii, (void)request;
    return NAND_DENIED;
}

static const IosCall fs_calls[] = {
    {IOS_IOCTL, 0x01, .handler = refuse}, /* Format. */
    {IOS_IOCTL, 0x02, get_statistics, .out = {28}},
    {IOS_IOCTL, 0x03, create_folder, .in = {BLOCK_SIZE}},
    {IOS_IOCTLV, 0x04, read_folder, .in = {IOS_PATH_SIZE}},
    {IOS_IOCTL, 0x05, set_attributes, .in = {BLOCK_SIZE}},
    {IOS_IOCTL, 0x06, get_attributes, {IOS_PATH_SIZE}, {BLOCK_SIZE}},
    {IOS_IOCTL, 0x07, delete_node, .in = {IOS_PATH_SIZE}},
    {IOS_IOCTL, 0x08, rename_node, .in = {2 * IOS_PATH_SIZE}},
    {IOS_IOCTL, 0x09, create_file, .in = {BLOCK_SIZE}},
    {IOS_IOCTL, .code = 0x0A}, /* Set a file's version control. */
    {IOS_IOCTLV, 0x0C, get_usage, {IOS_PATH_SIZE}, {4, 4}},
    {IOS_IOCTL, .code = 0x0D}, /* Shut down. */
};

static void reset(Wii *wii) {
    nand_delete(&wii->nand, "/tmp");
    nand_put(&wii->nand, "/tmp", NULL, true);
}

const IosDevice fs_device = {"/dev/fs", fs_calls, COUNT_OF(fs_calls), reset};
