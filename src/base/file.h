/* Whole files, and the folders in which ferry keeps its own. Errors name the path. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

/* Reads a file of at most `limit` bytes. A zero byte follows the data. Release with file_free. */
bool file_read(const char *path, size_t limit, Bytes *bytes, Error *error);
void file_free(Bytes *bytes);

/* Replaces the file atomically, and keeps its permissions. A device or pipe, such as /dev/stdout,
 * is written in place. */
bool file_write(const char *path, Bytes bytes, Error *error);

/* The same for a name in a folder. The folders on the way to it are made. */
bool file_write_in(const char *folder, const char *name, Bytes bytes, Error *error);

/* As file_write, but a file that replaces none is safe from a power cut only after file_sync_all,
 * which waits for the disk once and not for each file. */
bool file_write_among_many(const char *path, Bytes bytes, Error *error);
bool file_sync_all(const char *folder, Error *error);

/* As file_write, and what the file held is kept as PATH.bak. */
bool file_write_keeping(const char *path, Bytes bytes, Error *error);

/* Creates a folder and those above it. */
bool file_make_folder(const char *path, Error *error);

/* Links are followed. */
bool file_is_folder(const char *path);
bool file_is_in(const char *folder, const char *name);

/* Whether this user may write in a folder or, if it is not there, make it. */
bool file_can_write_in(const char *folder);

/* Keeps other ferries from changing a file between this one's reading and writing it. It makes the
 * file's folder and locks that, waiting some seconds at most. Unlock it even after a failure. */
bool file_lock(const char *path, int *lock, Error *error);
void file_unlock(int lock);

/* Whether a path is another or lies below it, once links are followed. Both must exist. */
bool file_is_within(const char *path, const char *outer);
/* The path from `outer` to it, for the caller to free, or NULL if it is not within. */
char *file_path_within(const char *path, const char *outer);

/* Deletes a file, or a folder with all that is in it. Links are not followed. */
void file_remove_tree(const char *path);

typedef enum FileHome { FILE_HOME_CACHE, FILE_HOME_CONFIG, FILE_HOME_DATA } FileHome;

/* The path of `name` in one of ferry's XDG folders; the caller frees it. Nothing is created. */
char *file_home_path(FileHome home, const char *name);
