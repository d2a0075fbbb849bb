// The EFB's 24 bits a pixel, read as four channels of six or three of eight where they were written
// as the other.

FRAME_TEXTURE(0) uniform sampler2D source;

void main() {
    const ivec4 sixes = ivec4(18, 12, 6, 0);
    // Both targets start at the same corner, and an enhanced replay scales them alike.
    ivec2 at = min(ivec2(gl_FragCoord.xy), textureSize(source, 0) - 1);
    ivec4 color = to_bytes(texelFetch(source, at, 0));
    ivec4 parts = color >> 2 << sixes;
    ivec4 as_eights = unpack_rgba((parts.r | parts.g | parts.b | parts.a) << 8 | 255);
    int bits = color.r << 16 | color.g << 8 | color.b;
    ivec4 as_sixes = narrow((ivec4(bits) >> sixes & 63) << 2, ivec4(6));
    color = VARIANT == REGROUP_TO_SIXES ? as_sixes : VARIANT == REGROUP_TO_EIGHTS ? as_eights : color;
    frame_output(vec4(color) / 255.0, 1.0);
}
