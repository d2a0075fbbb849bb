// Reads a copy's bytes as part of a texture that starts elsewhere, or has another size or format.
// The formats are those of GxTextureFormat up to RGBA8.

FRAME_TEXTURE(0) uniform sampler2D copy;
FRAME_BLOCK(BLOCK_PIXEL) uniform Gather {
    int offset, tiles_across, stride, unused;
    ivec2 copy_size;
};

const int I4 = 0, I8 = 1, IA4 = 2, IA8 = 3, RGB565 = 4, RGB5A3 = 5, RGBA8 = 6;
int from = field_get(VARIANT, GATHER_FROM), to = field_get(VARIANT, GATHER_TO);

// The logarithms of a tile's width, height and bytes.
ivec3 tile_of(int format) {
    return ivec3(format < IA8 ? 3 : 2, format == I4 ? 3 : 2, format == RGBA8 ? 6 : 5);
}

// How far along its row of tiles a byte of the copy is, and that row.
ivec2 place_of(int address) {
    int row = int((address + 0.5) / stride);
    row += int(address >= (row + 1) * stride) - int(address < row * stride);
    return ivec2(address - row * stride, row);
}

// Texel `index` of the copy's tile that holds a byte. An enhanced replay keeps its place within it.
ivec4 copied(ivec2 place, int index) {
    ivec3 tile = tile_of(from);
    ivec2 at = (ivec2(place.x >> tile.z, place.y) << tile.xy) +
               ivec2(index & (1 << tile.x) - 1, index >> tile.x);
    return to_bytes(frame_fetch(copy, vec2(at) + fract(frame_coord()), copy_size));
}

int byte_at(int address) {
    ivec2 place = place_of(address);
    int inside = address & 31;
    if (from == I4)
        return copied(place, 2 * inside).r & 0xF0 | copied(place, 2 * inside + 1).r >> 4;
    ivec4 c = copied(place, from < IA8 ? inside : inside >> 1);
    if (from < IA8)
        return from == I8 ? c.r : c.a & 0xF0 | c.r >> 4;
    int pair = c.a << 8 | c.r;
    if (from == RGB565)
        pair = c.r >> 3 << 11 | c.g >> 2 << 5 | c.b >> 3;
    else if (from == RGB5A3)
        pair = mix(c.a >> 5 << 12 | c.r >> 4 << 8 | c.g >> 4 << 4 | c.b >> 4,
                   0x8000 | c.r >> 3 << 10 | c.g >> 3 << 5 | c.b >> 3, c.a >= 224);
    else if (from == RGBA8)
        pair = mix(pair, c.g << 8 | c.b, (place.x & 32) != 0);
    return pair >> 8 - 8 * (inside & 1) & 255;
}

ivec4 decode(int tile, int index) {
    if (to < IA8) {
        int bits = byte_at(tile + (to == I4 ? index >> 1 : index));
        return to == I8    ? ivec4(bits)
               : to == IA4 ? narrow(ivec4(ivec3(bits << 4 & 255), bits), ivec4(4))
                           : narrow(ivec4(bits << 4 * (index & 1) & 255), ivec4(4));
    }
    int high = byte_at(tile + 2 * index), low = byte_at(tile + 2 * index + 1);
    ivec4 pair = ivec4(high << 8 | low) << 3;
    if (to == RGBA8)
        return ivec4(low, byte_at(tile + 32 + 2 * index), byte_at(tile + 33 + 2 * index), high);
    if (to == IA8)
        return ivec4(ivec3(low), high);
    if (to == RGB565)
        return ivec4(narrow(pair >> ivec4(11, 6, 0, 0) & 255, ivec4(5, 6, 5, 8)).rgb, 255);
    return mix(narrow(pair << 1 >> ivec4(8, 4, 0, 11) & 255, ivec4(4, 4, 4, 3)),
               ivec4(narrow(pair >> ivec4(10, 5, 0, 0) & 255, ivec4(5)).rgb, 255),
               bvec4(high >= 128));
}

void main() {
    ivec3 shape = tile_of(to);
    ivec2 at = ivec2(frame_coord()), tile = at >> shape.xy, inside = at - (tile << shape.xy);
    int address = offset + (tile.y * tiles_across + tile.x << shape.z);
    frame_output(vec4(decode(address, (inside.y << shape.x) + inside.x)) / 255.0, 1.0);
}
