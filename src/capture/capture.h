/* A capture: all the drawing of one picture, as a Frame that needs no earlier one. Each of its
 * targets starts with the pixels that earlier frames had left there. It knows no console. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "base/map.h"
#include "frame/frame.h"

/* It rises with a release that changes the file's layout or fields, or the meaning of a name that
 * shaders use; the reader keeps reading every earlier version. tests/capture holds a file of each.
 */
enum { CAPTURE_VERSION = 1 };

enum { CAPTURE_SIZE_LIMIT = 1 << 30 }; /* For the file, and for what it unpacks to. */

typedef struct Capture {
    unsigned version;
    char console[16], id[32]; /* Letters and digits. */
    Frame *frame;             /* Release it with frame_destroy. */
} Capture;

/* The caller frees the data of `file`. Neither message names the file. */
bool capture_pack(const Capture *capture, Bytes *file, Error *error);
bool capture_unpack(Bytes file, Capture *capture, Error *error);

/* The same between a capture and the records that the file holds compressed. */
Bytes capture_encode(const Capture *capture);
bool capture_decode(Bytes records, Capture *capture, Error *error);

#define CAPTURE_ALL_DRAWS SIZE_MAX

/* A frame to replay, with fresh targets, that stops after draw `last`. Its picture is that draw's
 * target, taken to the TV as the game does it if it is the one that gets there. */
Frame *capture_frame(const Capture *capture, size_t last);

/* The images and shaders that a frame names, numbered in the order of their first use. */
typedef struct CaptureParts {
    ARRAY(FrameImage *) images;
    ARRAY(FrameShader *) shaders;
    Map numbers;
} CaptureParts;

CaptureParts capture_parts(const Frame *frame);
void capture_parts_free(CaptureParts *parts);
/* Of an image or a shader among them. */
uint32_t capture_number(const CaptureParts *parts, const void *part);
