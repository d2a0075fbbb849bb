// Colours a copy that is used as a paletted texture.

FRAME_TEXTURE(0) uniform sampler2D indices;
FRAME_TEXTURE(1) uniform sampler2D entries; // Four to a row.
FRAME_BLOCK(BLOCK_PIXEL) uniform Palette {
    int index_mask;
};

void main() {
    ivec4 texel = to_bytes(texelFetch(indices, ivec2(gl_FragCoord.xy), 0));
    int index = (texel.a << 8 | texel.r) & index_mask;
    frame_output(texelFetch(entries, ivec2(index & 3, index >> 2), 0), 1.0);
}
