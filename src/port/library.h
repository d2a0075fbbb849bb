/* What is the user's own and no part of a port: where their images are, and which patches they have
 * chosen. It is kept in ferry's data folder. */
#pragma once

#include "port/manifest.h"

/* What a game is, without starting it. Messages name the path. */
bool library_identify(const char *path, ConsoleInfo *info, Error *error);
void library_remember_image(const ConsoleInfo *info, const char *path);

/* The port's game at a path, which is then remembered; NULL if it is anything else. */
const ManifestPart *library_check_image(const Manifest *manifest, const char *path, Error *error);

/* Whether its ending is that of a disc, a ROM or a program. */
bool library_is_image_name(const char *name);

/* An image of one of the port's games, for the caller to free, or NULL. It looks where one was last
 * time, in and beside the port, in the current folder and on removable media. */
char *library_find_image(const Manifest *manifest);

/* A patch is known by its file's place. */
bool library_choose_patch(const char *path, Error *error);
bool library_is_chosen(const char *path);
