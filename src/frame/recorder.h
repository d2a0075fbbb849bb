/* Builds frames for a graphics device, merging what it draws into as few batches as it can. */
#pragma once

#include "frame/frame.h"

typedef struct FrameRecorder {
    Frame *frame;                  /* The one being built. */
    uint32_t blocks[FRAME_BLOCKS]; /* The offset of the latest block in each slot. */
    uint32_t block_sizes[FRAME_BLOCKS];
    FrameMarks marks; /* Of the draws to come, in this frame and later ones. */
    bool apart;       /* The next draw begins a batch, whatever its state. */
} FrameRecorder;

/* Begins the first frame; frame_destroy(recorder.frame) ends the recorder. */
void frame_record_start(FrameRecorder *recorder);

/* Hands the frame over, with `picture` on the TV, and begins the next. */
Frame *frame_record_finish(FrameRecorder *recorder, FrameImage *picture);

/* The offset of a block with these bytes, for FrameMaterial.blocks[slot] in this frame alone. */
uint32_t frame_record_block(FrameRecorder *recorder, unsigned slot, const void *data, size_t size);

/* The offset of a block of zeros, which the caller may go on filling until the frame ends. */
uint32_t frame_record_open_block(FrameRecorder *recorder, size_t size);

/* Announces a shader's general twin, so that it can be compiled before any draw needs it. A device
 * does so in its first frame, for each that it has. */
void frame_record_expect(FrameRecorder *recorder, const FrameShader *shader);

/* Makes the batch to which triangles go one with the role, material and view of `draw`. */
void frame_record_draw(FrameRecorder *recorder, FrameImage *color, FrameImage *depth,
                       const FrameDraw *draw);

/* Says that the batch uses a matrix: once for each batch and matrix, or again at no harm. */
void frame_record_matrix(FrameRecorder *recorder, uint32_t offset, uint64_t key);

/* Room for the batch's next vertices and indices, which the caller must fill. */
typedef struct FrameSpace {
    uint8_t *vertices;
    uint32_t *indices;
    uint32_t first_vertex; /* The index of the first of `vertices`. */
} FrameSpace;

FrameSpace frame_record_space(FrameRecorder *recorder, uint32_t vertices, uint32_t indices);

/* A mark as a guest writes it: a kind, or 15 for a cut, above FRAME_TAG_BITS of tag. */
void frame_record_mark(FrameRecorder *recorder, uint32_t word);
