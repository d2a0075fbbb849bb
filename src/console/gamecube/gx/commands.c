/* Splits the byte stream into commands, and runs them. */
#include "base/log.h"
#include "console/gamecube/gx/recorder.h"
#include "console/gamecube/gx/rigging.h"

#include <string.h>

enum { LOAD_XF_HEADER = 5 };

/* A bit for each of the rows, of `width` words, that these words lie in. */
static uint64_t rows_of(uint32_t first, uint32_t count, uint32_t width) {
    return (2ULL << (first + count - 1) / width) - (1ULL << first / width);
}

/* Notes a change to words that are all in one kind of matrix; false if they are not. */
static bool mark_matrices(Gx *gx, uint32_t address, uint32_t count) {
    if (address + count <= XF_MATRICES_END)
        gx->loaded_rows |= rows_of(address, count, 4);
    else if (address >= XF_NORMAL_MATRICES && address + count <= XF_NORMAL_MATRICES_END)
        gx->loaded_normal_rows |= rows_of(address - XF_NORMAL_MATRICES, count, 3);
    else
        return false;
    return true;
}

static void load_xf(Gx *gx, uint32_t address, uint32_t value) {
    if (address >= XF_END || gx->registers.xf[address] == value)
        return;
    gx->registers.xf[address] = value;
    if (mark_matrices(gx, address, 1))
        return;
    if (address < XF_REGISTERS)
        gx->changed |= GX_CHANGED_LIGHTS;
    else if (address == XF_TEXGENS)
        gx->changed |= GX_CHANGED_STATE | GX_CHANGED_FORMATS;
    else if (address != XF_MATRIX_INDEX && address != XF_MATRIX_INDEX + 1)
        gx->changed |= GX_CHANGED_STATE;
}

static void load_xf_words(Gx *gx, uint32_t address, const uint8_t *words, uint32_t count) {
    /* A matrix that changes at all is copied whole, with no branch for each word. */
    uint32_t *xf = gx->registers.xf, i = 0;
    while (i < count && address + i < XF_END && xf[address + i] == load_be32(words + 4 * i))
        i++;
    if (i < count && mark_matrices(gx, address + i, count - i))
        for (; i < count; i++)
            xf[address + i] = load_be32(words + 4 * i);
    for (; i < count; i++)
        load_xf(gx, address + i, load_be32(words + 4 * i));
}

static void load_indexed(Gx *gx, unsigned array, uint32_t word) {
    const uint32_t *cp = gx->registers.cp;
    uint32_t stride = field_get(cp[CP_ARRAY_STRIDE + array], ARRAY_STRIDE);
    uint32_t count = field_get(word, INDEXED_LAST) + 1;
    const uint8_t *words =
        gx_ram(gx, cp[CP_ARRAY_BASE + array] + field_get(word, INDEXED_INDEX) * stride, 4 * count);
    uint8_t swapped[4 * 16];
    if (words && gx_little_arrays(gx) >> array & 1) {
        for (uint32_t i = 0; i < count; i++)
            store_be32(swapped + 4 * i, load_either32(words + 4 * i, true));
        words = swapped;
    }
    if (words)
        load_xf_words(gx, field_get(word, INDEXED_ADDRESS), words, count);
}

/* The high digit of the address picks the register; only tables heed the low one. */
static void load_cp(Gx *gx, unsigned address, uint32_t value) {
    address &= address >= CP_ARRAY_BASE ? 0xFF : address >= CP_VAT_A ? 0xF7 : 0xF0;
    if (address >= CP_MATRIX_INDEX && address < CP_VCD_LOW) {
        load_xf(gx, XF_MATRIX_INDEX + (address != CP_MATRIX_INDEX), value);
    } else if (gx->registers.cp[address] != value) {
        gx->registers.cp[address] = value;
        gx->changed |= (address & 0xF0) == CP_ARRAY_BASE ? GX_CHANGED_ARRAYS : GX_CHANGED_FORMATS;
        if (address < CP_ARRAY_BASE)
            gx->formats_known = 0;
    }
}

/* Writing these registers starts something, even when their value stays. */
static void trigger_bp(Gx *gx, unsigned address) {
    switch (address) {
    case BP_DONE:
    case BP_TOKEN:
    case BP_TOKEN_INTERRUPT:
        gx_pixel_engine_signal(gx, address);
        /* The CPU may now reuse the memory of textures that have been drawn. */
        __attribute__((fallthrough));
    case BP_INVALIDATE_TEXTURES:
        if (gx->recorder)
            gx_textures_invalidate(gx);
        break;
    case BP_CLEAR_COUNTERS:
    case BP_BOUNDS:
    case BP_BOUNDS + 1: gx_pixel_engine_signal(gx, address); break;
    case BP_COPY: gx_copy(gx); break;
    case BP_PRELOAD:
    case BP_PALETTE_LOAD:
        if (gx->recorder)
            gx_tmem_load(gx, address);
        break;
    }
}

static void load_bp(Gx *gx, uint32_t word) {
    GxRegisters *r = &gx->registers;
    unsigned address = field_get(word, LOAD_BP_ADDRESS);
    uint32_t mask = r->bp[BP_MASK];
    r->bp[BP_MASK] = field_mask(LOAD_BP_VALUE);
    if (!mask && address == BP_CONSTANT_ALPHA && gx->recorder)
        gx_mark(gx, word);
    uint32_t value = (r->bp[address] & ~mask) | (word & mask);
    if (address == BP_PIXEL)
        gx_efb_set_format(gx, field_get(value, PIXEL_FORMAT));
    uint32_t *target = &r->bp[address];
    if (address - BP_TEV_COLOR < COUNT_OF(r->tev_colors[0])) {
        *target = value;
        target = &r->tev_colors[field_get(value, TEV_COLOR_IS_KONST)][address - BP_TEV_COLOR];
    }
    if (*target != value)
        gx->changed |= GX_CHANGED_STATE;
    *target = value;
    trigger_bp(gx, address);
}

static uint32_t vertex_size(Gx *gx, unsigned format) {
    if (!(gx->formats_known >> format & 1)) {
        gx->vertex_sizes[format] = gx_vertex_size(gx->registers.cp, format);
        gx->formats_known |= 1U << format;
    }
    return gx->vertex_sizes[format];
}

static bool is_draw(uint8_t opcode) {
    return (opcode & 0xC0) == COMMAND_DRAW;
}

/* The size of the command that `bytes` begin, or of its header if that is not all there. */
static inline size_t command_size(Gx *gx, const uint8_t *bytes, size_t available) {
    static const uint8_t operands[256] = {
        [COMMAND_LOAD_CP] = 5,
        [COMMAND_LOAD_XF] = 4,
        [COMMAND_LOAD_INDEXED] = 4,
        [COMMAND_LOAD_INDEXED + 8] = 4,
        [COMMAND_LOAD_INDEXED + 16] = 4,
        [COMMAND_LOAD_INDEXED + 24] = 4,
        [COMMAND_CALL] = 8,
        [COMMAND_LOAD_BP] = 4,
    };
    if (is_draw(*bytes))
        return available < GX_DRAW_HEADER
                   ? GX_DRAW_HEADER
                   : GX_DRAW_HEADER +
                         load_be16(bytes + 1) * vertex_size(gx, field_get(*bytes, DRAW_FORMAT));
    if (*bytes == COMMAND_LOAD_XF && available >= LOAD_XF_HEADER)
        return LOAD_XF_HEADER + 4 * (field_get(load_be32(bytes + 1), LOAD_XF_LAST) + 1);
    return 1 + operands[*bytes];
}

static size_t run_commands(Gx *gx, Bytes bytes, bool in_list);

static void call_list(Gx *gx, uint32_t address, uint32_t size) {
    const uint8_t *list = gx_ram(gx, address, size);
    if (list)
        gx_prefetch(list, size);
    if (list && gx_may_fetch(gx, size) && run_commands(gx, (Bytes){list, size}, true) < size)
        log_guest("The GX display list at 0x%08X ends in the middle of a command", address);
}

static inline void run_command(Gx *gx, const uint8_t *command, size_t size, bool in_list) {
    const uint8_t *operands = command + 1;
    switch (*command) {
    case COMMAND_METRICS:
    case COMMAND_INVALIDATE_VERTICES: break;
    case COMMAND_LOAD_CP: load_cp(gx, operands[0], load_be32(operands + 1)); break;
    case COMMAND_LOAD_BP: load_bp(gx, load_be32(operands)); break;
    case COMMAND_LOAD_XF:
        load_xf_words(gx, field_get(load_be32(operands), LOAD_XF_ADDRESS), command + LOAD_XF_HEADER,
                      (size - LOAD_XF_HEADER) / 4);
        break;
    case COMMAND_LOAD_INDEXED:
    case COMMAND_LOAD_INDEXED + 8:
    case COMMAND_LOAD_INDEXED + 16:
    case COMMAND_LOAD_INDEXED + 24:
        load_indexed(gx, ARRAY_INDEXED + (*command - COMMAND_LOAD_INDEXED) / 8,
                     load_be32(operands));
        break;
    case COMMAND_CALL:
        if (in_list)
            log_guest("A GX display list calls another, which the hardware cannot do");
        else
            call_list(gx, load_be32(operands) & -GX_LINE, load_be32(operands + 4) & -GX_LINE);
        break;
    default: log_guest("GX was sent the unknown command 0x%02X", *command);
    }
}

static bool draws_alike(uint8_t first, uint8_t opcode) {
    return opcode == first || (is_draw(opcode) && gx_shape_of(opcode) == gx_shape_of(first) &&
                               field_get(opcode ^ first, DRAW_FORMAT) == 0);
}

/* The size of the whole draws that begin `bytes` and have the first one's shape and format. */
static size_t draws_size(Gx *gx, Bytes bytes) {
    size_t stride = vertex_size(gx, field_get(*bytes.data, DRAW_FORMAT)), done = 0;
    while (done + GX_DRAW_HEADER <= bytes.size && draws_alike(*bytes.data, bytes.data[done])) {
        size_t end = done + GX_DRAW_HEADER + load_be16(bytes.data + done + 1) * stride;
        if (end > bytes.size || (done && end > GX_RUN_VERTICES * stride))
            break;
        done = end;
    }
    return done;
}

/* Runs some of the draws with which `bytes` begin, and returns their size. */
static size_t run_draws(Gx *gx, Bytes bytes, bool in_list) {
    size_t size = gx->recorder && in_list ? gx_record_known_draws(gx, bytes) : 0;
    if (size)
        return size;
    do
        size = draws_size(gx, bytes);
    while (size && gx->recorder && !gx_record_draws(gx, (Bytes){bytes.data, size}, in_list));
    return size;
}

/* Lists and flushes are padded with no-ops, which are zeros. */
static size_t padding_size(Bytes bytes) {
    size_t done = 0;
    for (; done + sizeof(uint64_t) <= bytes.size; done += sizeof(uint64_t))
        if (load_be64(bytes.data + done))
            return done + __builtin_clzll(load_be64(bytes.data + done)) / 8;
    return MAX(done, 1);
}

/* Runs the commands that are whole, and returns their size. */
static size_t run_commands(Gx *gx, Bytes bytes, bool in_list) {
    size_t done = 0;
    for (size_t size; done < bytes.size; done += size) {
        Bytes rest = {bytes.data + done, bytes.size - done};
        if (*rest.data == COMMAND_NOP) {
            size = padding_size(rest);
        } else if (is_draw(*rest.data)) {
            size = run_draws(gx, rest, in_list);
            if (!size)
                break;
        } else {
            size = command_size(gx, rest.data, rest.size);
            if (size > rest.size)
                break;
            run_command(gx, rest.data, size, in_list);
        }
    }
    return done;
}

/* Adds to the unfinished command, runs it if that makes it whole, and returns the bytes taken. */
static size_t continue_partial(Gx *gx, Bytes bytes) {
    size_t have = gx->partial.count;
    size_t size = have ? command_size(gx, gx->partial.items, have) : 1;
    size_t taken = MIN(size - have, bytes.size);
    array_reserve(&gx->partial, taken);
    memcpy(gx->partial.items + have, bytes.data, taken);
    gx->partial.count = have += taken;

    const uint8_t *command = gx->partial.items;
    if (!gx->recorder && is_draw(*command) && have == GX_DRAW_HEADER) {
        gx->skip = command_size(gx, command, have) - have;
        gx->partial.count = 0;
    } else if (run_commands(gx, (Bytes){command, have}, false)) {
        gx->partial.count = 0;
    }
    return taken;
}

size_t gx_command_size(Gx *gx, Bytes bytes) {
    return command_size(gx, bytes.data, bytes.size);
}

void gx_commands_feed(Gx *gx, Bytes bytes) {
    while (bytes.size) {
        size_t taken = MIN(gx->skip, bytes.size);
        gx->skip -= taken;
        if (!taken && !gx->partial.count)
            taken = run_commands(gx, bytes, false);
        if (!taken)
            taken = continue_partial(gx, bytes);
        bytes = (Bytes){bytes.data + taken, bytes.size - taken};
    }
}
