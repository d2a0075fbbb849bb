// One layer of the picture. A pair of pixels comes from RAM unless that is zero, as a display copy
// leaves it, and then from the copy that covers its address.

FRAME_TEXTURE(0) uniform sampler2D copy;
FRAME_TEXTURE(1) uniform sampler2D ram;
FRAME_BLOCK(BLOCK_PIXEL) uniform Scan {
    ivec2 addresses;
    int interlaced, stride;
    int copy_address, copy_stride;
    ivec2 copy_size;
};

ivec3 copied(int x, int y) {
    return to_yuv(to_bytes(texelFetch(copy, ivec2(clamp(x, 0, copy_size.x - 1), y), 0)).rgb);
}

void main() {
    ivec2 at = ivec2(frame_coord());
    bool odd = (at.x & 1) != 0;
    ivec4 pair =
        (VARIANT & SCAN_FROM_RAM) != 0 ? to_bytes(texelFetch(ram, at >> ivec2(1, 0), 0)) : ivec4(0);
    ivec3 yuv = odd ? pair.bga : pair.rga;

    int line =
        mix(addresses.x, addresses.y, (at.y & interlaced) != 0) + (at.y >> interlaced) * stride;
    int offset = line + (at.x & ~1) * 2 - copy_address;
    int y = int((offset + 0.5) / copy_stride), x = offset - y * copy_stride >> 1;
    bool covered = offset >= 0 && x < copy_size.x && y < copy_size.y;
    if ((VARIANT & SCAN_FROM_COPY) != 0 && covered && pair == ivec4(0)) {
        if (FRAME_EXACT == 0) {
            vec2 place = vec2(x + int(odd), y) + fract(frame_coord());
            frame_output(vec4(frame_fetch(copy, place, copy_size).rgb, 1.0), 1.0);
            return;
        }
        ivec3 left = copied(x - 1, y), first = copied(x, y), second = copied(x + 1, y);
        yuv = ivec3(odd ? second.x : first.x, left.yz + 2 * first.yz + second.yz >> 2);
    } else if ((VARIANT & SCAN_OVER_OTHERS) != 0) {
        discard;
    }

    const mat3 to_rgb = mat3(1.164, 1.164, 1.164, 0.0, -0.392, 2.017, 1.596, -0.813, 0.0);
    frame_output(vec4(floor(to_rgb * vec3(yuv - ivec3(16, 128, 128))) / 255.0, 1.0), 1.0);
}
