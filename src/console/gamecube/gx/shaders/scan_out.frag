// One layer of the picture. A pair of pixels comes from RAM unless that is zero, as a display copy
// leaves it, and then from the copy that covers its address.

FRAME_TEXTURE(0) uniform sampler2D copy;
FRAME_TEXTURE(1) uniform sampler2D ram;
FRAME_BLOCK(BLOCK_PIXEL) uniform Scan {
    ivec2 addresses;
    int fields, stride;
    int copy_address, copy_stride;
    ivec2 copy_size;
    bool is_first;
};

ivec3 copied(int x, int y) {
    return to_yuv(to_bytes(texelFetch(copy, ivec2(clamp(x, 0, copy_size.x - 1), y), 0)).rgb);
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    bool odd = (at.x & 1) != 0;
    ivec4 pair = to_bytes(texelFetch(ram, min(at >> ivec2(1, 0), textureSize(ram, 0) - 1), 0));
    ivec3 yuv = odd ? pair.bga : pair.rga;

    int line = fields == 1 ? addresses[0] + at.y * stride : addresses[at.y & 1] + (at.y >> 1) * stride;
    int offset = line + (at.x & ~1) * 2 - copy_address;
    int y = int((offset + 0.5) / copy_stride), x = offset - y * copy_stride >> 1;
    if (pair == ivec4(0) && offset >= 0 && x < copy_size.x && y < copy_size.y) {
        ivec3 left = copied(x - 1, y), first = copied(x, y), second = copied(x + 1, y);
        yuv = ivec3(odd ? second.x : first.x, left.yz + 2 * first.yz + second.yz >> 2);
    } else if (!is_first) {
        discard;
    }

    const mat3 to_rgb = mat3(1.164, 1.164, 1.164, 0.0, -0.392, 2.017, 1.596, -0.813, 0.0);
    frame_output(vec4(floor(to_rgb * vec3(yuv - ivec3(16, 128, 128))) / 255.0, 1.0), 1.0);
}
