// What a general shader reads in place of constants and inputs; general.c lays it out.

const int frame_attributes = 224, frame_stride = frame_attributes + 16; // After the constants.

layout(std140, set = 2, binding = 0) uniform FrameGeneral {
    ivec4 frame_record[frame_stride / 4 + 1];
};

// Branches may depend on the result, as lavapipe does not take it for a uniform. A storage buffer
// would not do: there lavapipe gives zeros to the pixels that only serve derivatives.
int frame_constant(int index) {
#if FRAME_VERTEX
    int zero = gl_VertexIndex >> 30;
#else
    int zero = int(gl_FragCoord.x < 0.0);
#endif
    return frame_record[(index >> 2) + zero][index & 3];
}

#if FRAME_VERTEX

layout(std430, set = 2, binding = 1) readonly buffer FrameBuffer {
    uint frame_words[];
};

// An attribute is its FrameFormat and 256 times its offset. That and the stride are in words, and
// the draw's one instance has the number of the word at which the bound vertices begin.
vec4 frame_input(int location) {
    const int bytes = 4; // After none, and two, three and four floats.
    int described = frame_constant(frame_attributes + location), format = described & 255;
    int at = gl_InstanceIndex + gl_VertexIndex * frame_constant(frame_stride) + (described >> 8);
    uvec4 words =
        uvec4(frame_words[at], frame_words[at + 1], frame_words[at + 2], frame_words[at + 3]);
    if (format == bytes)
        return vec4(words.xxxx >> uvec4(0, 8, 16, 24) & 255u);
    bvec4 given = lessThanEqual(ivec4(1, 1, 2, 3), ivec4(format));
    return mix(vec4(0, 0, 0, format != 0), uintBitsToFloat(words), given);
}

#endif
