/* GX's commands, through the gather pipe and in display lists. They start from a state that draws,
 * and their addresses meet: a copy may land on a texture, an array, a list or the FIFO. */
#include "base/buffer.h"
#include "console/gamecube/gx/vertex.h"
#include "fuzz/guest/guest.h"
#include "gx/stream.h"

enum { CP = 0x0C000000, PE = 0x0C001000, VI = 0x0C002000, PI = 0x0C003000, LINE = 32 };
enum { FIFO_SIZE = 0x8000, DISPLAY = GUEST_PLACES_END };

static struct {
    uint8_t bytes[1 << 16];
    size_t size;
    uint32_t cp[256]; /* As they were last loaded here, for the size of a vertex. */
    GuestBuffer list;
} stream;

void put8(uint32_t byte) {
    if (stream.size < sizeof stream.bytes)
        stream.bytes[stream.size++] = byte;
}

static Bytes take_stream(void) {
    while (stream.size % LINE)
        put8(COMMAND_NOP);
    Bytes bytes = {stream.bytes, stream.size};
    stream.size = 0;
    return bytes;
}

static void flush(void) {
    const CpuBus *bus = &machine_cpu(guest.machine)->bus;
    bus->burst(bus->context, take_stream());
}

static void start_fifo(void) {
    uint32_t base = one_in(8) ? GUEST_PLACES : GUEST_PLACES - FIFO_SIZE;
    const uint32_t pointers[] = {base, base + FIFO_SIZE - LINE, FIFO_SIZE, 0, 0, base, base};
    guest_write(CP + 2, 2, 0);
    for (unsigned i = 0; i < COUNT_OF(pointers); i++)
        guest_write(CP + 0x20 + 4 * i, 4, pointers[i] << 16 | pointers[i] >> 16);
    guest_write(PI + 0x0C, 4, pointers[0]);
    guest_write(PI + 0x10, 4, pointers[1]);
    guest_write(PI + 0x14, 4, pointers[0]);
    guest_write(PI + 0x18, 4, 1);
    guest_write(CP + 2, 2, 0x11);
}

static void set_cp(unsigned address, uint32_t value) {
    load_cp(address, stream.cp[address] = value);
}

static void use_plain_format(void) {
    set_cp(CP_VCD_LOW, with(VCD_POSITION, VCD_DIRECT) | with(VCD_COLOR, VCD_DIRECT));
    set_cp(CP_VCD_HIGH, 0);
    set_cp(CP_VAT_A, with(VAT_POSITION, with(VAT_MORE, 1) | with(VAT_TYPE, VAT_F32)) |
                         with(VAT_COLOR, with(VAT_TYPE, VAT_RGBA8)));
}

static void start_afresh(void) {
    flush();
    start_fifo();
    stream_reset();
    use_plain_format();
    load_xf_floats(XF_PROJECTION, (float[]){1, 0, 1, 0, -0.01F, -0.1F}, 6);
    load_xf(XF_ORTHOGRAPHIC, one_in(4));
}

static void prepare(void) {
    static const uint32_t video[][2] = {{0x00, 0x0F060001}, {0x0C, 0x00030018},
                                        {0x10, 0x00020019}, {0x1C, DISPLAY},
                                        {0x48, 0x28500000}, {0x24, DISPLAY + SCREEN_STRIDE}};
    memset(&stream, 0, sizeof stream);
    for (size_t i = 0; i < COUNT_OF(video); i++)
        guest_write(VI + video[i][0], 4, video[i][1]);
    start_afresh();
}

/* Registers */

static void change_format(void) {
    static const uint8_t tables[] = {CP_VAT_A, CP_VAT_B, CP_VAT_C};
    set_cp(CP_VCD_LOW, any_word());
    set_cp(CP_VCD_HIGH, any_word());
    unsigned format = below(2) * 7;
    set_cp(any_of(tables) + format, any_word());
    unsigned array = one_in(2) ? ARRAY_POSITION : below(16);
    set_cp(CP_ARRAY_BASE + array, any_address());
    set_cp(CP_ARRAY_STRIDE + array, any_size(16));
}

static void change_pixels(void) {
    static const uint8_t weighty[] = {BP_MODE,           BP_PIXEL,          BP_BLEND, BP_DEPTH,
                                      BP_ORDER,          BP_DONE,           BP_TOKEN, BP_BOUNDS,
                                      BP_MASK,           BP_CLEAR_COUNTERS, BP_FOG_C, BP_PIXEL,
                                      BP_INDIRECT_ORDER, BP_DEPTH_TEXTURE};
    unsigned address = one_in(2) ? any_of(weighty) : below(256);
    if (address != BP_COPY)
        load_bp(address, any_word());
}

static void change_transform(void) {
    static const uint16_t floats[] = {XF_MATRICES, XF_MATRICES + 3,  XF_NORMAL_MATRICES, XF_LIGHTS,
                                      XF_VIEWPORT, XF_POST_MATRICES, XF_PROJECTION};
    unsigned address = any_of(floats);
    address += below(12);
    switch (below(4)) {
    case 0: load_xf_floats(address, (float[]){any_float()}, 1); break;
    case 1:
        put8(COMMAND_LOAD_INDEXED + 8 * below(4));
        put32(any_word());
        break;
    default:
        address = one_in(8) ? below(1 << 16) : XF_REGISTERS + below(XF_END - XF_REGISTERS);
        load_xf(address, any_word());
    }
}

static void move_camera(void) {
    load_xf_floats(XF_MATRICES + 3, (float[]){any_float() / 16}, 1);
}

static void mark(void) {
    load_bp(BP_MASK, 0);
    load_bp(BP_CONSTANT_ALPHA, any_word());
}

/* Textures and copies */

static unsigned any_side(void) {
    static const uint16_t sides[] = {1, 4, 8, 8, 32, 32, 32, 64};
    return !one_in(8) ? any_of(sides) : one_in(4) ? 1024 : 1 + below(1024);
}

static void choose_texture(void) {
    unsigned map = one_in(2) ? 0 : below(8), width = any_side(), height = any_side();
    uint32_t address = any_address();
    set_texture(map, address, below(16), width, one_in(2) ? width : height);
    load_bp(BP_ORDER, with(ORDER_TEXTURED, 1) | with(ORDER_MAP, map));
    set_stage(0, COLOR_TEXEL, ALPHA_TEXEL);
    for (unsigned part = MAP_FILTER; part <= MAP_PALETTE; part += MAP_LOD)
        if (one_in(6))
            load_bp(gx_map_register(map, part), any_word());
}

static void load_tmem(void) {
    bool palette = one_in(2);
    load_bp(palette ? BP_PALETTE_ADDRESS : BP_PRELOAD_ADDRESS, any_address() / LINE);
    load_bp(BP_PRELOAD_EVEN + below(2), UINT32_MAX);
    load_bp(palette ? BP_PALETTE_LOAD : BP_PRELOAD, any_word());
}

static void copy_somewhere(void) {
    unsigned width = any_side(), height = one_in(2) ? width : any_side();
    unsigned corner = one_in(4) ? below(1024) : 0;
    uint32_t address = one_in(16) ? DISPLAY + LINE * below(256) : any_address();
    uint32_t stride = one_in(4) ? LINE * below(1024) : width << (1 + below(4));
    if (one_in(8))
        load_bp(BP_COPY_SCALE, any_word());
    copy(corner, corner, width, height, address, stride,
         one_in(2) ? copy_format(below(16)) : any_word());
}

/* Draws */

static void draw(void) {
    uint8_t vertices[64 * UINT8_MAX];
    unsigned format = one_in(4) ? 7 : 0, count = one_in(8) ? below(64) : 3 + below(4);
    size_t size = gx_vertex_size(stream.cp, format);
    put8(COMMAND_DRAW | with(DRAW_PRIMITIVE, below(8)) | format);
    put16(count);
    bool is_plain = size == 4 * sizeof(float) && count < 8;
    for (unsigned i = 0; is_plain && i < 4 * count; i++)
        put_float(i % 4 == 2 ? -2 - (float)i / 8 : any_float());
    if (is_plain)
        return;
    fill_with_noise(vertices, size * count);
    for (size_t i = 0; i < size * count; i++)
        put8(vertices[i]);
}

static void call_list(void) {
    put8(COMMAND_CALL);
    put32(stream.list.address);
    put32(one_in(8) ? any_size(1 << 12) : stream.list.size);
}

/* It is called twice, as only then are its draws kept. */
static void make_list(void) {
    static void (*const parts[])(void) = {draw,           draw,        draw,     copy_somewhere,
                                          choose_texture, move_camera, call_list};
    flush();
    for (unsigned left = 1 + below(6); left; left--)
        any_of(parts)();
    Bytes list = take_stream();
    stream.list = (GuestBuffer){any_address() & -LINE, list.size};
    guest_store(stream.list.address, list);
    call_list();
    call_list();
}

static void send_garbage(void) {
    for (unsigned left = below(8); left; left--)
        put32(any_word());
    flush();
    if (one_in(4))
        guest_end_frame();
    start_fifo();
}

/* The CPU */

static void read_back(void) {
    flush();
    uint32_t pixel = 0x08000000 | (any_bits() & 0x5FF7FC);
    switch (below(4)) {
    case 0: guest_read(PE + 2 * below(24), 2); break;
    case 1: guest_read(pixel, 4); break;
    case 2:
        guest_write(PE + 2 * below(2), 2, any_word());
        guest_write(pixel, 4, any_word());
        break;
    default: guest_scribble();
    }
}

static void show(void) {
    if (!one_in(4))
        copy_screen(DISPLAY);
    flush();
    guest_end_frame();
}

const GuestPlan plan_gx = {prepare,
                           {{16, draw},
                            {3, change_format},
                            {2, use_plain_format},
                            {8, change_pixels},
                            {5, change_transform},
                            {2, move_camera},
                            {1, mark},
                            {5, choose_texture},
                            {2, load_tmem},
                            {6, copy_somewhere},
                            {3, make_list},
                            {3, call_list},
                            {1, send_garbage},
                            {1, start_afresh},
                            {4, read_back},
                            {3, show}}};
