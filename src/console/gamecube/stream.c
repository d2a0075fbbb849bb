#include "console/gamecube/gamecube.h"

enum { PLAY, CANCEL };

static void begin_next_track(Stream *stream) {
    stream->track = stream->next;
    stream->position = stream->track.start;
    stream->decoder = (DtkDecoder){0};
}

void stream_stop(Gamecube *gamecube) {
    Stream *stream = &gamecube->state.stream;
    audio_dma_catch_up(gamecube);
    stream->playing = stream->stops_at_end = false;
    stream->samples_left = 0;
}

/* A track that is named while another plays comes after it. An empty one ends the stream there. */
static void enqueue(Stream *stream, StreamTrack track) {
    if (!track.start && !track.length) {
        stream->stops_at_end = stream->playing;
    } else if (!stream->stops_at_end) {
        stream->next = track;
        if (!stream->playing)
            begin_next_track(stream);
        stream->playing = true;
    }
}

DriveSense stream_command(Gamecube *gamecube, unsigned variant, StreamTrack track) {
    if (!gamecube->state.stream.has_buffer)
        return SENSE_NO_AUDIO_BUFFER;
    if (variant == CANCEL) {
        stream_stop(gamecube);
        return SENSE_NONE;
    }
    if (variant != PLAY)
        return SENSE_INVALID_AUDIO_COMMAND;
    if (track.start + track.length > disc_info(drive_disc(gamecube))->capacity)
        return SENSE_OUT_OF_RANGE;
    audio_dma_catch_up(gamecube);
    enqueue(&gamecube->state.stream, track);
    return SENSE_NONE;
}

DriveSense stream_report(Gamecube *gamecube, unsigned variant) {
    const Stream *stream = &gamecube->state.stream;
    if (!stream->has_buffer)
        return SENSE_NO_AUDIO_BUFFER;
    audio_dma_catch_up(gamecube);
    const uint32_t answers[] = {stream->playing,
                                stream->position / STREAM_BLOCK * STREAM_BLOCK >> 2,
                                stream->track.start >> 2, stream->track.length};
    if (variant >= COUNT_OF(answers))
        return SENSE_INVALID_AUDIO_COMMAND;
    di_send_word(gamecube, answers[variant]);
    return SENSE_NONE;
}

/* What cannot be read is silence. */
static const uint8_t *frame_at(Gamecube *gamecube, uint64_t position) {
    StreamCache *cache = &gamecube->stream_cache;
    uint64_t offset = position / STREAM_BLOCK * STREAM_BLOCK;
    if (cache->disc != drive_disc(gamecube) || cache->offset != offset) {
        cache->disc = drive_disc(gamecube);
        cache->offset = offset;
        drive_read(gamecube, offset, cache->bytes, sizeof cache->bytes);
    }
    return cache->bytes + (position - offset);
}

static void decode_frame(Gamecube *gamecube) {
    Stream *stream = &gamecube->state.stream;
    if (stream->position >= stream->track.start + stream->track.length) {
        begin_next_track(stream);
        stream->playing = !stream->stops_at_end;
        stream->stops_at_end = false;
    }
    if (!stream->playing)
        return;
    dtk_decode(&stream->decoder, frame_at(gamecube, stream->position), stream->frame);
    stream->position += DTK_FRAME_SIZE;
    stream->samples_left = DTK_FRAME_SAMPLES;
}

SoundSample stream_next_sample(Gamecube *gamecube) {
    Stream *stream = &gamecube->state.stream;
    if (stream->playing && !stream->samples_left)
        decode_frame(gamecube);
    if (!stream->samples_left)
        return (SoundSample){0};
    return stream->frame[DTK_FRAME_SAMPLES - stream->samples_left--];
}

static STATE_TABLE(track_table, StreamTrack, NULL, STATE_FIELD(StreamTrack, start),
                   STATE_FIELD(StreamTrack, length));
static STATE_TABLE(decoder_table, DtkDecoder, NULL, STATE_GRID(DtkDecoder, history));

STATE_TABLE(stream_table, Stream, NULL, STATE_FIELD(Stream, has_buffer),
            STATE_FIELD(Stream, playing), STATE_FIELD(Stream, stops_at_end),
            STATE_STRUCT(Stream, track, track_table), STATE_STRUCT(Stream, next, track_table),
            STATE_FIELD(Stream, position), STATE_STRUCT(Stream, decoder, decoder_table),
            STATE_STRUCT(Stream, frame, mixer_sample_table),
            STATE_FIELD(Stream, samples_left, .below = DTK_FRAME_SAMPLES + 1));
