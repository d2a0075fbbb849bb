#include "console/wii/nand.h"

#include <stdio.h>
#include <string.h>

bool nand_within(const char *path, const char *folder) {
    size_t length = folder[1] ? strlen(folder) : 0;
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
}

bool nand_is_child(const char *path, const char *folder) {
    size_t length = folder[1] ? strlen(folder) : 0;
    return path[1] && nand_within(path, folder) && strrchr(path, '/') == path + length;
}

NandNode *nand_find(Nand *nand, const char *path) {
    array_each(node, &nand->nodes) {
        if (strcmp(node->path, path) == 0)
            return node;
    }
    return NULL;
}

static int32_t check_path(const char *path) {
    if (path[0] != '/' || strlen(path) >= IOS_PATH_SIZE)
        return NAND_INVALID;
    for (unsigned depth = 1; *path; depth++) {
        size_t length = strcspn(++path, "/");
        if (!length || length > NAND_NAME_LENGTH)
            return NAND_INVALID;
        if (depth > NAND_DEPTH)
            return NAND_TOO_DEEP;
        path += length;
    }
    return IOS_OK;
}

/* Whether something could be at `path`. */
static int32_t check_place(const Nand *nand, const char *path) {
    int32_t result = check_path(path);
    if (result != IOS_OK)
        return result;
    array_each(node, &nand->nodes) {
        if (nand_is_child(path, node->path))
            return node->is_folder ? IOS_OK : NAND_INVALID;
    }
    return NAND_ABSENT;
}

static void touch(Nand *nand, NandNode *node) {
    node->generated = false;
    node->version = ++nand->version;
}

int32_t nand_create(Nand *nand, const char *path, bool is_folder, NandAttributes attributes) {
    int32_t result = nand_find(nand, path) ? NAND_EXISTS : check_place(nand, path);
    if (result != IOS_OK)
        return result;
    if (nand->nodes.count >= NAND_NODES)
        return NAND_TOO_MANY_FILES;
    NandNode node = {.is_folder = is_folder, .unfinished = !is_folder, .attributes = attributes};
    snprintf(node.path, sizeof node.path, "%s", path);
    touch(nand, &node);
    array_push(&nand->nodes, node);
    return IOS_OK;
}

int32_t nand_delete(Nand *nand, const char *path) {
    if (check_path(path) != IOS_OK)
        return NAND_INVALID;
    size_t count = nand->nodes.count, kept = 0;
    array_each(node, &nand->nodes) {
        if (nand_within(node->path, path))
            free(node->data.items);
        else
            nand->nodes.items[kept++] = *node;
    }
    nand->nodes.count = kept;
    nand->version++;
    return kept < count ? IOS_OK : NAND_ABSENT;
}

static int32_t renamed_path(const NandNode *node, const char *from, const char *to, char *path) {
    int length = snprintf(path, IOS_PATH_SIZE, "%s%s", to, node->path + strlen(from));
    return length < IOS_PATH_SIZE ? check_path(path) : NAND_INVALID;
}

static int32_t check_rename(Nand *nand, const char *from, const char *to) {
    const NandNode *source = nand_find(nand, from), *target = nand_find(nand, to);
    if (check_path(from) != IOS_OK || check_path(to) != IOS_OK)
        return NAND_INVALID;
    if (!source)
        return NAND_ABSENT;
    /* A file can move to another folder, but not change its name. */
    if (nand_within(from, to) || nand_within(to, from) ||
        (target && target->is_folder != source->is_folder) ||
        (!source->is_folder && strcmp(strrchr(from, '/'), strrchr(to, '/')) != 0))
        return NAND_INVALID;
    char path[IOS_PATH_SIZE];
    array_each(node, &nand->nodes) {
        if (nand_within(node->path, from) && renamed_path(node, from, to, path) != IOS_OK)
            return NAND_INVALID;
    }
    return check_place(nand, to);
}

int32_t nand_rename(Nand *nand, const char *from, const char *to) {
    int32_t result = check_rename(nand, from, to);
    if (result != IOS_OK)
        return result;
    nand_delete(nand, to);
    for (size_t i = 0, count = nand->nodes.count; i < count; i++) {
        NandNode *old = &nand->nodes.items[i], moved = *old;
        if (!nand_within(old->path, from))
            continue;
        renamed_path(old, from, to, moved.path);
        touch(nand, &moved);
        old->data.items = NULL;
        array_push(&nand->nodes, moved);
    }
    return nand_delete(nand, from);
}

static uint32_t clusters_of(uint64_t size) {
    return (size + NAND_CLUSTER - 1) / NAND_CLUSTER;
}

NandUsage nand_usage(const Nand *nand, const char *folder) {
    NandUsage usage = {0};
    array_each(node, &nand->nodes) {
        if (nand_within(node->path, folder)) {
            usage.clusters += clusters_of(node->data.count);
            usage.nodes++;
        }
    }
    return usage;
}

int32_t nand_write(Nand *nand, NandNode *file, uint32_t position, Bytes bytes) {
    if (position > file->data.count)
        return NAND_INVALID;
    size_t size = MAX(file->data.count, position + bytes.size);
    uint32_t more = clusters_of(size) - clusters_of(file->data.count);
    if (more && nand_usage(nand, "/").clusters + more > NAND_CLUSTERS)
        return NAND_FULL;
    array_reserve(&file->data, size - file->data.count);
    if (bytes.size)
        memcpy(file->data.items + position, bytes.data, bytes.size);
    file->data.count = size;
    file->unfinished = true;
    touch(nand, file);
    return IOS_OK;
}

void nand_finish(Nand *nand, NandNode *file) {
    nand->version += file->unfinished;
    file->unfinished = false;
}

static int32_t put_node(Nand *nand, const char *path, bool is_folder, bool generated) {
    enum { READ_AND_WRITE = 3 };
    const NandNode *old = nand_find(nand, path);
    if (old)
        return old->is_folder == is_folder ? IOS_OK : NAND_EXISTS;
    NandAttributes open_to_all = {.modes = {READ_AND_WRITE, READ_AND_WRITE, READ_AND_WRITE}};
    int32_t result = nand_create(nand, path, is_folder, open_to_all);
    if (result == IOS_OK)
        nand_find(nand, path)->generated = generated;
    return result;
}

int32_t nand_put(Nand *nand, const char *path, const Bytes *contents, bool generated) {
    int32_t result = check_path(path);
    for (const char *slash = path; result == IOS_OK && (slash = strchr(slash + 1, '/'));) {
        char folder[IOS_PATH_SIZE];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        result = put_node(nand, folder, true, generated);
    }
    if (result == IOS_OK)
        result = put_node(nand, path, !contents, generated);
    if (result != IOS_OK || !contents)
        return result;
    NandNode *file = nand_find(nand, path);
    file->data.count = 0;
    result = nand_write(nand, file, 0, *contents);
    file->unfinished = false;
    file->generated = generated;
    return result;
}
