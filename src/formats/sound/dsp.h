/* The DSP's ADPCM as headers describe it, in .dsp files, BRSTM and THP. */
#pragma once

#include "formats/sound/adpcm.h"
#include "formats/tree.h"

#define DSP_PARAMETERS                                                                             \
    "s16 weights[16]; u16 gain header; s16 history[2]; u16 loop_header; s16 loop_history[2];"

/* From a tree's weights and history. */
Adpcm dsp_codec_of(const json_t *parameters);
/* For a start at one sample, and a loop that starts at another. */
json_t *dsp_parameters(const AdpcmTrack *track, size_t start, size_t loop_start);
