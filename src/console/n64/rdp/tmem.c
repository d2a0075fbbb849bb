/* Loads into texture memory (TMEM). On odd rows the halves of each 64-bit word change places. */
#include "base/log.h"
#include "console/n64/rdp/recorder.h"

#include <string.h>

enum { WORD = 8, HALF = RDP_TMEM_SIZE / 2, ROW_STEP_BITS = 11, MOST_BLOCK_TEXELS = 4096 };

typedef struct Load {
    N64TextureFormat format; /* The tile's. */
    uint32_t address, stride, rows;
    uint32_t texels, bits; /* Of a row, and of a texel in RAM. */
    uint32_t start, line;  /* In TMEM. */
    uint32_t row_step;     /* A block is one row, in which the count of rows rises word by word. */
    bool block;
} Load;

static Load plan(uint64_t image, uint64_t tile, uint64_t command) {
    bool block = rdp_field(command, RDP_OPCODE) == RDP_LOAD_BLOCK;
    unsigned shift = block ? 0 : 2, bits = n64_texture_bits(rdp_field(image, PICTURE_FORMAT));
    uint32_t left = rdp_field(command, BOX_X0) >> shift, top = rdp_field(command, BOX_Y0) >> shift;
    uint32_t bottom = block ? top : rdp_field(command, BOX_Y1) >> shift;
    uint32_t stride = (rdp_field(image, PICTURE_WIDTH) + 1) * bits / 8;
    return (Load){
        .format = rdp_field(tile, PICTURE_FORMAT),
        .address = rdp_field(image, PICTURE_ADDRESS) + top * stride + left * bits / 8,
        .stride = stride,
        .rows = bottom >= top ? bottom - top + 1 : 0,
        .texels = ((rdp_field(command, BOX_X1) >> shift) - left + 1) % MOST_BLOCK_TEXELS,
        .bits = bits,
        .start = rdp_field(tile, TILE_ADDRESS) * WORD,
        .line = rdp_field(tile, TILE_LINE) * WORD,
        .row_step = block ? rdp_field(command, BOX_Y1) : 0,
        .block = block,
    };
}

static uint32_t words_in_row(const Load *load) {
    return (load->texels * load->bits + 63) / 64;
}

/* Red and green, or U and V, go to the lower half. */
static void store_split(uint8_t *tmem, N64TextureFormat format, uint32_t at, const uint8_t *word) {
    static const uint8_t orders[2][WORD] = {{0, 1, 4, 5, 2, 3, 6, 7}, {0, 2, 4, 6, 1, 3, 5, 7}};
    for (unsigned i = 0; i < WORD; i++)
        tmem[at % HALF + i / 4 * HALF + i % 4] = word[orders[format == N64_TEXTURE_YUV16][i]];
}

/* The usual case, with words side by side, is written to be vectorised. */
static void copy_words(uint8_t *restrict to, const uint8_t *restrict ram, uint32_t count,
                       uint32_t row, uint32_t row_step) {
    for (size_t i = 0; i < count; i++) {
        uint64_t word;
        memcpy(&word, ram + i * WORD, WORD);
        word =
            (row + ((uint32_t)i * row_step >> ROW_STEP_BITS)) & 1 ? word << 32 | word >> 32 : word;
        memcpy(to + i * WORD, &word, WORD);
    }
}

static void load_row(uint8_t *restrict tmem, const Load *load, const uint8_t *ram, uint32_t row) {
    bool split = rdp_is_split(load->format);
    /* How far a word of RAM moves along TMEM, in bits, by the tile's idea of a texel. */
    uint32_t advance = 64 / load->bits * n64_texture_bits(load->format) >> split;
    uint32_t count = words_in_row(load), start = load->start + row * load->line;
    if (advance == 64 && !split && !(load->row_step && load->line) &&
        start + count * WORD <= RDP_TMEM_SIZE) {
        copy_words(tmem + start, ram, count, row, load->row_step);
        return;
    }
    for (uint32_t i = 0; i < count; i++, ram += WORD) {
        uint32_t t = row + (i * load->row_step >> ROW_STEP_BITS);
        uint32_t at = load->start + t * load->line + i * advance / 8;
        if (split)
            store_split(tmem, load->format, (at & -4) ^ (t & 1) << 2, ram);
        else
            copy_words(tmem + (at & (RDP_TMEM_SIZE - WORD)), ram, 1, t, 0);
    }
}

/* Each entry is there four times, once for each texel that the filter reads. */
static void load_palette(uint8_t *tmem, const Load *load, const uint8_t *ram) {
    for (uint32_t i = 0; i < load->texels; i++)
        for (uint32_t copy = 0; copy < WORD; copy += 2)
            memcpy(tmem + (load->start + i * WORD) % RDP_TMEM_SIZE + copy, ram + 2 * i, 2);
}

static void run(Rdp *rdp, const Load *load, bool palette) {
    uint32_t row_size = palette ? 2 * load->texels : words_in_row(load) * WORD;
    if (!load->rows || !rdp_may_record(rdp, (size_t)load->rows * row_size / 4))
        return;
    uint32_t size = (palette ? 0 : (load->rows - 1) * load->stride) + row_size;
    const uint8_t *ram = machine_ram(rdp->host.machine, load->address, size);
    if (!ram) {
        log_guest("The RDP loads a texture from %08X, outside RAM", load->address);
        return;
    }
    watch_touch(ram, size);
    watch_pause(); /* The texels may share a page with a picture. */
    if (palette)
        load_palette(rdp->recorder->tmem, load, ram);
    for (uint32_t row = 0; !palette && row < load->rows; row++)
        load_row(rdp->recorder->tmem, load, ram + row * load->stride, row);
    watch_resume();
    rdp->changed |= RDP_CHANGED_TEXELS;
}

/* The target that alone has what a load would read, and the part of it. A block takes its width
 * from the picture, if its steps agree with that. */
static RdpTarget *source_of(Rdp *rdp, const Load *load, FrameRect *area) {
    N64TextureFormat format = rdp_target_format(__builtin_ctz(load->bits / 4));
    array_each(item, &rdp->recorder->targets.all) {
        uint32_t width = (*item)->width, stride = rdp_target_stride(*item);
        int32_t place[2];
        if (!(*item)->watch || load->address - (*item)->address >= (*item)->rows * stride ||
            load->bits == 4 || rdp_target_at(rdp, load->address, format, width, place) != *item)
            continue;
        uint32_t step = ((WORD << ROW_STEP_BITS) + stride - 1) / stride;
        bool fits = load->block ? !place[0] && load->row_step == step && !load->line
                                : load->stride == stride;
        *area = (FrameRect){place[0], place[1], MIN(load->texels, width - place[0]),
                            load->block ? (load->texels + width - 1) / width : load->rows};
        area->height = MIN(area->height, (int32_t)(*item)->rows - place[1]);
        return fits && area->width > 0 && area->height > 0 ? *item : NULL;
    }
    return NULL;
}

void rdp_tmem_load(Rdp *rdp, uint64_t command) {
    RdpRecorder *recorder = rdp->recorder;
    RdpBorrowed fresh = {rdp->registers.set[RDP_TEXTURE_IMAGE],
                         rdp->registers.tiles[rdp_field(command, BOX_TILE)], .load = command};
    Load load = plan(fresh.image, fresh.tile, command);
    bool palette = rdp_field(command, RDP_OPCODE) == RDP_LOAD_PALETTE;
    fresh.start = load.start;
    fresh.end = load.start + (palette      ? load.texels * WORD
                              : load.block ? words_in_row(&load) * WORD
                                           : load.rows * load.line);
    RdpBorrowed *unused = NULL;
    for (size_t i = 0; i < COUNT_OF(recorder->borrowed); i++) {
        RdpBorrowed *older = &recorder->borrowed[i];
        if (older->start == older->end || (older->start < fresh.end && fresh.start < older->end)) {
            *older = (RdpBorrowed){0};
            unused = older;
        }
    }
    FrameRect area;
    if (unused && !palette && fresh.end > fresh.start && source_of(rdp, &load, &area)) {
        *unused = fresh;
        rdp->changed |= RDP_CHANGED_TEXELS;
    } else {
        run(rdp, &load, palette);
    }
}

RdpTarget *rdp_tmem_borrow(Rdp *rdp, uint64_t tile, FrameRect *area) {
    uint32_t start = rdp_field(tile, TILE_ADDRESS) * WORD, line = rdp_field(tile, TILE_LINE) * WORD;
    for (size_t i = 0; i < COUNT_OF(rdp->recorder->borrowed); i++) {
        RdpBorrowed *borrowed = &rdp->recorder->borrowed[i];
        if (start < borrowed->start || start >= borrowed->end)
            continue;
        Load load = plan(borrowed->image, borrowed->tile, borrowed->load);
        RdpTarget *target = source_of(rdp, &load, area);
        if (target && start == load.start && rdp_field(tile, PICTURE_FORMAT) == target->format &&
            !rdp_mode(rdp, OTHER_PALETTE) &&
            line == (load.block ? rdp_target_stride(target) >> rdp_is_split(target->format)
                                : load.line))
            return target;
        *borrowed = (RdpBorrowed){0};
        run(rdp, &load, false);
    }
    return NULL;
}
