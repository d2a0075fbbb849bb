/* Sound that the drive streams from the disc to AI, beside whatever else it is reading. */
#pragma once

#include "console/gamecube/drive.h"
#include "formats/dtk.h"

typedef struct StreamTrack {
    uint64_t start;
    uint32_t length;
} StreamTrack;

typedef struct Stream {
    bool has_buffer; /* The drive was told to set one aside. */
    bool playing, stops_at_end;
    StreamTrack track, next; /* `next` follows again and again. */
    uint64_t position;       /* Of the next frame to decode. */
    DtkDecoder decoder;
    SoundSample frame[DTK_FRAME_SAMPLES];
    uint32_t samples_left; /* At the end of `frame`. */
} Stream;

extern const StateTable stream_table;

enum { STREAM_BLOCK = 32 << 10 };

/* The host's copy of the block that is playing, so that other reads do not have to share the
 * image's cache with the stream. Zero is empty. */
typedef struct StreamCache {
    const Disc *disc;
    uint64_t offset;
    uint8_t bytes[STREAM_BLOCK + DTK_FRAME_SIZE]; /* A frame may cross the block's end. */
} StreamCache;

/* The drive's commands 0xE1 and 0xE2, by their second byte. */
DriveSense stream_command(Gamecube *gamecube, unsigned variant, StreamTrack track);
DriveSense stream_report(Gamecube *gamecube, unsigned variant);

void stream_stop(Gamecube *gamecube);

/* Silence when nothing is playing. */
SoundSample stream_next_sample(Gamecube *gamecube);
