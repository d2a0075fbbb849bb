/* The RDP's commands, sent straight or in a microcode's display list. Their images meet one
 * another, and the textures, vertices and lists. */
#include "console/n64/rdp/device.h"
#include "fuzz/guest/guest.h"

#include <string.h>

enum { DP = 0x04100000, SP = 0x04040000, SP_PC = 0x04080000, TASK = 0x04000FC0, IMEM = 0x04001000 };
enum { COMMANDS = 0x10000, HEAP = 0x20000, HEAP_SIZE = 0x8000, NAME = 0x8000, WIDTH = 320 };

/* The first words of a family's commands, by what they do. */
typedef struct Dialect {
    const char *name;
    uint32_t end, call, projection, model, viewport, geometry, vertices, triangle;
    const char *others;
} Dialect;

#define FIRST(name, vertices, others)                                                              \
    {name,       0xB8000000, 0x06000000, 0x01030040, 0x01060040,                                   \
     0x03800010, 0xB7000000, vertices,   0xBF000000, others}
#define SECOND(name, others)                                                                       \
    {name,       0xDF000000, 0xDE000000, 0xDA380007, 0xDA380002,                                   \
     0xDC080008, 0xD9000000, 0x01008010, 0x06000000, others}
#define OF_FIRST "\x03\xB6\xB7\xB9\xBA\xBB\xBC\xBC\xBD"
#define OF_SECOND "\x01\x02\x05\x07\x08\xD7\xD8\xD9\xDA\xDB\xDB\xDC\xE2\xE3"

static const Dialect dialects[] = {
    FIRST("RSP SW Version: 2.0D", 0x04700080, OF_FIRST),
    FIRST("RSP Gfx ucode F3DEX.NoN 1.23 ", 0x0400207F, OF_FIRST "\x04\xB1\xB2\xB5"),
    FIRST("RSP Gfx ucode F3DLP.Rej 1.23 ", 0x0400207F, OF_FIRST "\xB1\xB2"),
    FIRST("RSP Gfx ucode L3DEX 1.23 ", 0x0400207F, OF_FIRST "\xB2\xB5\xB5"),
    FIRST("RSP Gfx ucode S2DEX 1.07 ", 0x04000000, "\x01\x02\x03\x05\xB1\xB2\xBC\xC1\xC2\xC3\xC4"),
    SECOND("RSP Gfx ucode F3DEX fifo 2.08 ", OF_SECOND),
    SECOND("RSP Gfx ucode F3DZEX.NoN fifo 2.08J", OF_SECOND),
    SECOND("RSP Gfx ucode L3DEX fifo 2.08 ", OF_SECOND),
    SECOND("RSP Gfx ucode S2DEX fifo 2.08 ", "\x01\x02\x05\x06\x07\x08\x09\x0A\x0B\xDA\xDB\xDC"),
};

static struct {
    const Dialect *dialect; /* NULL while commands go straight to the RDP. */
    uint32_t end, heap, image, width;
} stream;

static void put(uint64_t word) {
    uint8_t bytes[sizeof word];
    store_be64(bytes, word);
    guest_store(stream.end, (Bytes){bytes, sizeof bytes});
    stream.end += stream.end < HEAP - sizeof word ? sizeof word : 0;
}

static void put_pair(uint32_t w0, uint32_t w1) {
    put((uint64_t)w0 << 32 | w1);
}

static void command(unsigned opcode, uint64_t fields) {
    put((uint64_t)(0xC0 | opcode) << 56 | (fields << 8 >> 8));
}

static uint64_t any_long(void) {
    uint64_t high = any_word();
    return high << 32 | any_word();
}

static uint32_t store(Bytes bytes) {
    stream.heap = stream.heap + bytes.size > HEAP_SIZE ? 0 : stream.heap;
    uint32_t address = HEAP + stream.heap;
    stream.heap += (bytes.size + 7) & -8;
    guest_store(address, bytes);
    return address;
}

static uint32_t store_halves(const int16_t *halves, size_t count) {
    uint8_t bytes[128];
    for (size_t i = 0; i < count; i++)
        store_be16(bytes + 2 * i, halves[i]);
    return store((Bytes){bytes, 2 * count});
}

/* Commands that both ways have */

static uint64_t box(unsigned x0, unsigned y0, unsigned x1, unsigned y1) {
    return rdp_put(BOX_X0, 4 * x0) | rdp_put(BOX_Y0, 4 * y0) | rdp_put(BOX_X1, 4 * x1) |
           rdp_put(BOX_Y1, 4 * y1);
}

static unsigned any_side(void) {
    static const uint16_t sides[] = {1, 8, 32, 32, 64, 240, WIDTH, WIDTH};
    return !one_in(8) ? any_of(sides) : one_in(2) ? 1023 : 1 + below(1024);
}

/* Often the colour image, or a part of that. */
static uint64_t any_image(void) {
    bool same = one_in(2);
    uint32_t width = same ? stream.width : any_side();
    uint32_t address = same ? stream.image + 2 * width * below(2) * any_side() : any_address();
    return rdp_put(PICTURE_FORMAT, one_in(4) ? below(32) : 2) | rdp_put(PICTURE_WIDTH, width - 1) |
           rdp_put(PICTURE_ADDRESS, address);
}

static void choose_target(void) {
    uint64_t image = any_image();
    if (one_in(4)) {
        command(RDP_DEPTH_IMAGE, image);
        return;
    }
    stream.image = rdp_field(image, PICTURE_ADDRESS);
    stream.width = rdp_field(image, PICTURE_WIDTH) + 1;
    command(RDP_COLOR_IMAGE, image);
    command(RDP_SCISSOR, one_in(8) ? any_long() : box(0, 0, stream.width - 1, any_side()));
}

static void load_texture(void) {
    static const uint8_t loads[] = {RDP_LOAD_TILE, RDP_LOAD_TILE, RDP_LOAD_BLOCK, RDP_LOAD_PALETTE};
    uint64_t image = any_image(), tile = rdp_put(BOX_TILE, below(2));
    unsigned side = 1 << below(6);
    command(RDP_TEXTURE_IMAGE, image);
    command(RDP_TILE, one_in(4) ? any_long()
                                : tile | rdp_put(PICTURE_FORMAT, rdp_field(image, PICTURE_FORMAT)) |
                                      rdp_put(TILE_LINE, side / 4));
    uint64_t area = one_in(8) ? any_long() : tile | box(0, 0, side - 1, side - 1);
    command(any_of(loads), area);
}

static void set_modes(void) {
    static const uint64_t modes[] = {0x30000000000000, 0x20000000000000, 0x080CFF00000030,
                                     0x180CFF00500C30, 0x090CFF00504A70};
    uint64_t usual = any_of(modes);
    command(RDP_MODES, one_in(4) ? usual ^ any_long() : usual);
}

static void set_anything(void) {
    static const uint8_t opcodes[] = {RDP_KEY_GB,    RDP_CONVERT,  RDP_PRIMITIVE_DEPTH,
                                      RDP_TILE_SIZE, RDP_TILE,     RDP_FILL_COLOR,
                                      RDP_FOG_COLOR, RDP_COMBINE,  RDP_PRIMITIVE_COLOR,
                                      RDP_COMBINE,   RDP_SYNC_FULL};
    uint64_t fields = one_in(8) ? 0xFFFCFFFC : any_long();
    command(any_of(opcodes), fields);
}

static void draw_rectangle(void) {
    unsigned right = any_side(), bottom = any_side();
    unsigned opcode = one_in(2) ? RDP_FILL_RECTANGLE : RDP_TEXTURE_RECTANGLE + below(2);
    command(opcode, one_in(8) ? any_long() : box(right, bottom, 0, 0));
    uint64_t steps = one_in(2) ? any_long() : 0x04000400;
    if (opcode != RDP_FILL_RECTANGLE && stream.dialect)
        put(steps >> 32);
    if (opcode != RDP_FILL_RECTANGLE)
        put(steps);
}

/* Straight to the RDP */

static void draw_edges(void) {
    uint8_t words[8 * RDP_LONGEST_COMMAND];
    uint64_t first = rdp_put(RDP_OPCODE, RDP_TRIANGLE + below(8)) | any_long() << 8 >> 8;
    if (!one_in(4))
        first = first >> 48 << 48 | rdp_put(EDGE_BOTTOM, 4 * any_side()) | rdp_put(EDGE_MIDDLE, 40);
    put(first);
    fill_with_noise(words, sizeof words);
    for (unsigned i = 1; i < rdp_command_length(first); i++)
        put(load_be64(words + 8 * i));
}

/* Display lists */

static void load_matrix(void) {
    int16_t matrix[32] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    matrix[12] = (int16_t)below(4);
    for (unsigned left = one_in(2) ? below(4) : 0; left; left--) {
        int16_t *element = &any_of(matrix);
        *element = (int16_t)any_word();
    }
    put_pair(stream.dialect->model, store_halves(matrix, COUNT_OF(matrix)));
}

static void draw_triangles(void) {
    int16_t vertices[8][8];
    fill_with_noise((uint8_t *)vertices, sizeof vertices);
    for (unsigned i = one_in(8) * 8; i < 8; i++) {
        vertices[i][0] = (int16_t)(vertices[i][0] % 128 + (i % 2 ? 64 : -64));
        vertices[i][1] = (int16_t)(vertices[i][1] % 128 + (i % 4 > 1 ? 64 : -64));
        vertices[i][2] = (int16_t)(vertices[i][2] % 128 - 128);
    }
    const Dialect *dialect = stream.dialect;
    uint32_t address = store_halves(*vertices, sizeof vertices / sizeof **vertices);
    put_pair(dialect->vertices, one_in(8) ? any_address() : address);
    for (unsigned left = 1 + below(4); left; left--) {
        uint32_t corners = (any_bits() & 0x070707) * (dialect == dialects ? 10 : 2);
        put_pair(dialect->triangle | corners, corners);
    }
}

/* Its second word is a value, or the address of small numbers. */
static void send_any(void) {
    const char *others = stream.dialect->others;
    uint32_t w0 = (uint32_t)(uint8_t)others[below(strlen(others))] << 24;
    w0 |= any_word() & (one_in(2) ? 0xFFFFFF : 0x0E1C1E);
    int16_t halves[32];
    fill_with_noise((uint8_t *)halves, sizeof halves);
    for (unsigned i = 0, mask = (2 << below(16)) - 1; i < COUNT_OF(halves); i++)
        halves[i] = (int16_t)(halves[i] & mask);
    put_pair(w0, one_in(2) ? store_halves(halves, COUNT_OF(halves)) : any_word());
}

static void call_list(void) {
    uint8_t end[8] = {stream.dialect->end >> 24};
    put_pair(stream.dialect->call, one_in(16) ? any_address() : store((Bytes){end, sizeof end}));
}

static void begin_list(void) {
    static const int16_t lens[32] = {[0] = 1, [5] = 1, [10] = -1, [11] = -1, [14] = -32};
    static const int16_t viewport[8] = {2 * WIDTH, 480, 511, 0, 2 * WIDTH, 480, 511};
    const Dialect *dialect = stream.dialect = one_in(4) ? &any_of(dialects) : stream.dialect;
    put_pair(dialect->projection, store_halves(lens, COUNT_OF(lens)));
    put_pair(dialect->viewport, store_halves(viewport, COUNT_OF(viewport)));
    put_pair(dialect->geometry, one_in(2) ? any_word() : 0x200205);
    load_matrix();
    set_modes();
}

/* An RSP that is given the list, as it was not understood, comes to a break. */
static void run_list(void) {
    const char *name = stream.dialect->name;
    put_pair(stream.dialect->end, 0);
    guest_store(NAME, (Bytes){(const uint8_t *)name, strlen(name) + 1});
    guest_write(SP + 0x10, 4, 2);
    guest_write(IMEM, 4, 0x0D);
    guest_write(TASK, 4, 1);
    guest_write(TASK + 0x18, 4, NAME);
    guest_write(TASK + 0x30, 4, COMMANDS);
    guest_write(SP_PC, 4, 0);
    guest_write(SP + 0x10, 4, 1);
}

/* The CPU */

static void flush(void) {
    if (stream.dialect) {
        run_list();
    } else {
        guest_write(DP, 4, COMMANDS);
        guest_write(DP + 4, 4, stream.end);
    }
    stream.end = COMMANDS;
    if (stream.dialect)
        begin_list();
}

static void interfere(void) {
    flush();
    switch (below(8)) {
    case 0: guest_write(DP + 0x0C, 4, one_in(4) ? any_word() : 0x15); break;
    case 1:
        guest_write(DP, 4, any_address());
        guest_write(DP + 4, 4, guest_read(DP, 4) + below(1024));
        break;
    case 2 ... 4:
        guest_write(SP + 4, 4, one_in(2) ? stream.image : any_address());
        guest_write(SP + 0x0C, 4, below(1 << 16));
        break;
    default: guest_scribble();
    }
}

static void show(void) {
    flush();
    guest_write(DP + 0x0C, 4, 0x15);
    guest_set_n64_video(stream.image, stream.width, one_in(4) ? 8 : 0);
    guest_end_frame();
}

static void prepare(void) {
    stream = (__typeof__(stream)){NULL, COMMANDS, 0, GUEST_PLACES, WIDTH};
    command(RDP_COLOR_IMAGE, rdp_put(PICTURE_FORMAT, 2) | rdp_put(PICTURE_WIDTH, WIDTH - 1) |
                                 rdp_put(PICTURE_ADDRESS, stream.image));
    command(RDP_DEPTH_IMAGE, GUEST_PLACES + GUEST_PLACE_SIZE);
    command(RDP_SCISSOR, box(0, 0, WIDTH, 240));
    command(RDP_COMBINE, 0x121824FF33FFFF); /* A texel times the shade. */
}

static void prepare_list(void) {
    prepare();
    flush();
    stream.dialect = &any_of(dialects);
    begin_list();
}

const GuestPlan plan_rdp = {prepare,
                            {{8, draw_rectangle},
                             {6, draw_edges},
                             {5, choose_target},
                             {5, load_texture},
                             {5, set_modes},
                             {4, set_anything},
                             {3, interfere},
                             {2, show}}};

const GuestPlan plan_gbi = {prepare_list,
                            {{10, draw_triangles},
                             {16, send_any},
                             {3, load_matrix},
                             {1, call_list},
                             {2, draw_rectangle},
                             {1, choose_target},
                             {2, load_texture},
                             {2, set_modes},
                             {2, set_anything},
                             {1, interfere},
                             {2, show}}};
