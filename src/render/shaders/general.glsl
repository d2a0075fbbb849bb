// What a general shader reads in place of constants and inputs; general.c lays it out. Being in
// storage buffers, none of it is a uniform, so branches may depend on it.

layout(std430, set = 2, binding = 0) readonly buffer FrameGeneral {
    int frame_stride;         // In words.
    int frame_attributes[16]; // For each, its FrameFormat and 256 times its offset in words.
    int frame_constants[];
};

int frame_constant(int index) {
    return frame_constants[index];
}

#if FRAME_VERTEX

layout(std430, set = 2, binding = 1) readonly buffer FrameBuffer {
    uint frame_words[];
};

// The draw's one instance has the number of the word at which its vertices begin.
vec4 frame_input(int location) {
    const int bytes = 4; // After none, and two, three and four floats.
    int format = frame_attributes[location] & 255;
    int at = gl_InstanceIndex + gl_VertexIndex * frame_stride + (frame_attributes[location] >> 8);
    uvec4 words = uvec4(frame_words[at], frame_words[at + 1], frame_words[at + 2], frame_words[at + 3]);
    vec4 floats = mix(vec4(0, 0, 0, 1), uintBitsToFloat(words), lessThanEqual(ivec4(1, 1, 2, 3), ivec4(format)));
    return format == 0 ? vec4(0) : format == bytes ? vec4(words.xxxx >> uvec4(0, 8, 16, 24) & 255u) : floats;
}

#endif
