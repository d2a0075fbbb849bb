/* A capture's contents as ordinary files. */
#pragma once

#include "capture/capture.h"
#include "frame/history.h"

/* Writes the folders textures, copies, passes and shaders in `folder`. */
bool capture_extract(const Capture *capture, const FrameReader *exact, const char *folder,
                     Error *error);
