/* Writes a game's textures as PNG files, under the names that a pack gives them. */
#pragma once

#include "base/error.h"
#include "frame/frame.h"

typedef struct PackDump PackDump;

/* Makes the folder. */
PackDump *pack_dump_open(const char *folder, Error *error);
/* Finishes writing. NULL is allowed. */
void pack_dump_close(PackDump *dump);

/* Writes, on another thread, those of the frame's textures that the folder does not have yet. */
void pack_dump_frame(PackDump *dump, const Frame *frame);

/* Writes FOLDER/NAME.png, and NAME_mip1.png and so on for its mipmaps. */
bool pack_dump_image(const FrameImage *image, const char *folder, const char *name, Error *error);
