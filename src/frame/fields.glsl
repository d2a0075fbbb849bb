// Follows a device's list of registers in each of its shaders.
//
// No branch may depend on uniforms alone: make the value a constant, or select with mix. lavapipe
// 22.3 recompiles such a shader whenever it is bound, leaks the result, and can crash.

// Macros, so that a field of a constant is itself a constant.
#define field_get(word, field) (int(word) >> ((field) >> 8) & (1 << ((field) & 255)) - 1)
#define flag(word, field) (field_get(word, field) != 0)
#define field_get_signed(word, field) bitfieldExtract(int(word), (field) >> 8, (field) & 255)
#define nth(first, index) ((first) + FIELD((index) * ((first) & 255), 0))

ivec4 to_bytes(vec4 color) {
    return ivec4(color * 255.0 + 0.5);
}

ivec4 unpack_rgba(int word) {
    return ivec4(word) >> ivec4(24, 16, 8, 0) & 255;
}
