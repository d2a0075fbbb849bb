/* What a target boots, made from a program and the staged content. */
#pragma once

#include "content/images/files.h"
#include "content/pack/pack.h"
#include "content/pack/program.h"

struct Release {
    Packing *packing;
    const PackRequest *request;
    const Listing *content;
    Bytes executable, boot; /* The boot code has no data unless it was given. */
    Picture icon;
    char name[32], id[16]; /* Both are safe in a path. */
    const char *title;     /* Printable ASCII. */
    Listing added;
    Listing files; /* Empty, for the medium's. */
    char path[128];
};

typedef bool ReleaseWriter(Release *release, Error *error);
ReleaseWriter release_desktop, release_gamecube, release_wii, release_n64, release_3ds,
    release_switch, release_dreamcast, release_ps1, release_ps2, release_psp, release_ps3,
    release_vita;

bool save_icon_ps1(const Release *release, Error *error);
bool save_icon_ps2(const Release *release, Error *error);
bool save_icon_vmu(const Release *release, Error *error);

/* A path in the stage, which lasts until the next call. */
const char *release_path(Release *release, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Adds a copy of the bytes to the medium's files. */
bool release_add(Release *release, const char *path, Bytes bytes, Error *error);
/* The same for the icon, as a PNG of this size. */
bool release_add_icon(Release *release, const char *path, uint32_t width, uint32_t height,
                      Error *error);
/* Adds the Content folder and the user's other files to a folder of the medium. */
bool release_add_content(Release *release, const char *folder, Error *error);
/* Writes the medium's files into a folder of the stage. */
bool release_put_folder(Release *release, const char *folder, Error *error);
/* Ends a stream that is the medium, of which it notes the size. */
bool release_close(Release *release, FILE *stream, bool done, Error *error);

/* Say what the executable, or the boot code, should have been. The macros yield false. */
void release_blame_executable(const Release *release, const char *what, Error *error);
void release_blame_boot(const Release *release, const char *what, Error *error);
#define release_wants(...) (release_blame_executable(__VA_ARGS__), error_failed())
#define release_wants_boot(...) (release_blame_boot(__VA_ARGS__), error_failed())
