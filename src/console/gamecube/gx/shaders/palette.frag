// Colours a copy that is used as a paletted texture.

FRAME_TEXTURE(0) uniform sampler2D indices;
FRAME_TEXTURE(1) uniform sampler2D entries; // Four to a row.
FRAME_BLOCK(BLOCK_PIXEL) uniform Palette {
    int index_mask;
};

void main() {
    // Both targets have one size, which an enhanced replay scales alike.
    ivec2 at = min(ivec2(gl_FragCoord.xy), textureSize(indices, 0) - 1);
    ivec4 texel = to_bytes(texelFetch(indices, at, 0));
    int index = (texel.a << 8 | texel.r) & index_mask;
    frame_output(texelFetch(entries, ivec2(index & 3, index >> 2), 0), 1.0);
}
