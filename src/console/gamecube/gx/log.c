#include "console/gamecube/gx/log.h"

#include "console/gamecube/gx/recorder.h"

#include <string.h>

enum {
    RAM2 = 0x10000000,
    /* Dolphin can enlarge both banks. Pages that are never written cost nothing. */
    RAM_SIZE = 64 << 20,
    RAM2_SIZE = 64 << 20,
    SINCE_SOUND_COPIES = 2,
    BP_COMMAND_SIZE = 5,
    CP_LAST = CP_ARRAY_STRIDE + 15,
};

struct GxLog {
    const FifoLog *log;
    Machine *machine;
    Gx *gx;
    Gx *scout; /* Reads ahead, and is given nothing but CP's registers. */
    size_t next;
};

static void ignore_interrupt(void *context, GxInterrupt line, bool raised) {
    (void)context, (void)line, (void)raised;
}

/* A command with one word after its opcode and, if `first_size` is not zero, a first operand. */
static void send(Gx *gx, uint8_t opcode, uint32_t first, size_t first_size, uint32_t word) {
    uint8_t command[9] = {opcode};
    store_be32(command + 1, first_size == 1 ? first << 24 : first);
    store_be32(command + 1 + first_size, word);
    gx_commands_feed(gx, (Bytes){command, 5 + first_size});
}

static void send_bp(Gx *gx, unsigned address, uint32_t value) {
    send(gx, COMMAND_LOAD_BP, 0, 0, field_set(value, LOAD_BP_ADDRESS, address));
}

/* Writing these would start something, or cut the next write short. */
static bool is_trigger(unsigned address) {
    return address == BP_DONE || address == BP_TOKEN || address == BP_TOKEN_INTERRUPT ||
           address == BP_COPY || address == BP_PRELOAD || address == BP_PALETTE_LOAD ||
           address == BP_MASK;
}

/* The log has a word for every CP address, but most are only other names for a register. */
static bool is_cp_register(unsigned address) {
    return address >= CP_ARRAY_BASE ||
           (address >= CP_MATRIX_INDEX && address % 16 < (address >= CP_VAT_A ? GX_FORMATS : 1));
}

static void send_xf(Gx *gx, Bytes words, uint32_t first, uint32_t end) {
    Reader reader = {.bytes = words};
    for (uint32_t address = first; address < end && reader.position < words.size; address++)
        send(gx, COMMAND_LOAD_XF, address, 4, reader_le32(&reader));
}

static void load_registers(Gx *gx, const FifoLog *log) {
    Reader bp = {.bytes = log->bp}, cp = {.bytes = log->cp};
    for (unsigned address = 0; address < COUNT_OF(gx->registers.bp); address++) {
        uint32_t value = reader_le32(&bp);
        if (!is_trigger(address))
            send_bp(gx, address, value);
    }
    for (unsigned address = 0; address <= CP_LAST; address++) {
        uint32_t value = reader_le32(&cp);
        if (is_cp_register(address))
            send(gx, COMMAND_LOAD_CP, address, 1, value);
    }
    send_xf(gx, log->xf_memory, 0, XF_REGISTERS);
    send_xf(gx, log->xf_registers, XF_REGISTERS, XF_END);
}

/* Dolphin keeps palettes in the lower half, though the hardware has them at the same place in the
 * upper one. So a line there is taken from below unless a preloaded texture has filled it. */
static void load_tmem(Gx *gx, Bytes saved) {
    uint8_t *tmem = memset(gx_tmem(gx), 0, GX_TMEM_SIZE), *upper = tmem + GX_TMEM_SIZE / 2;
    if (saved.size)
        memcpy(tmem, saved.data, MIN(saved.size, (size_t)GX_TMEM_SIZE));
    for (size_t at = 0; at < GX_TMEM_SIZE / 2; at += GX_LINE)
        if (gx_is_zero(upper + at, GX_LINE))
            memcpy(upper + at, tmem + at, GX_LINE);
    gx_textures_invalidate(gx);
}

/* A log lacks the frame buffer. It begins after a display copy, which as a rule has cleared it. */
static void clear_frame_buffer(Gx *gx) {
    const uint32_t *bp = gx->registers.bp;
    gx_record_fill(gx, (FrameRect){0, 0, GX_EFB_WIDTH, GX_EFB_HEIGHT},
                   bp[BP_CLEAR_AR] << 16 | (bp[BP_CLEAR_GB] & 0xFFFF), bp[BP_CLEAR_DEPTH],
                   (FrameState){.depth_write = true});
}

GxLog *gx_log_create(const FifoLog *log, bool record, const FrameReader *reader, Error *error) {
    Machine *machine = machine_create(&ppc_model, RAM_SIZE, error);
    if (!machine)
        return NULL;
    Gx *gx = gx_create(machine, record, ignore_interrupt, NULL);
    gx_set_reader(gx, reader);
    if (log->is_wii) {
        machine_add_ram(machine, RAM2, RAM2_SIZE);
        gx_widen_addresses(gx);
    }
    GxLog *player = alloc_zeroed(1, sizeof *player);
    *player = (GxLog){log, machine, gx, .scout = alloc_zeroed(1, sizeof(Gx))};
    return player;
}

void gx_log_destroy(GxLog *player) {
    if (!player)
        return;
    free(player->scout);
    gx_destroy(player->gx);
    machine_destroy(player->machine);
    free(player);
}

static bool is_copy_at(const Gx *gx, uint32_t address) {
    array_each(copy, &gx->copies) {
        if (!(*copy)->to_display && (*copy)->area.address == address)
            return true;
    }
    return false;
}

/* The first version also logged what Dolphin happened to have in RAM under a copy. */
static void update_memory(GxLog *player, const FifoUpdate *update) {
    Gx *gx = player->gx;
    uint32_t address = update->address & gx->address_mask;
    if (!update->bytes.size || (player->log->version < SINCE_SOUND_COPIES && update->is_texture &&
                                is_copy_at(gx, address)))
        return;
    uint8_t *ram = gx_ram(gx, address, update->bytes.size);
    if (!ram || !memcmp(ram, update->bytes.data, update->bytes.size))
        return;
    memcpy(ram, update->bytes.data, update->bytes.size);
    machine_ram_written(player->machine, address, update->bytes.size);
    if (gx->recorder && update->is_texture)
        gx_textures_invalidate(gx);
}

/* After these the CPU may have changed a texture that is in use. */
static bool is_barrier(const uint8_t *command) {
    return command[0] == COMMAND_LOAD_BP && (command[1] == BP_INVALIDATE_TEXTURES ||
                                             (command[1] != BP_MASK && is_trigger(command[1])));
}

/* Where the next barrier from `at` on begins, or else the end. The scout follows vertex formats. */
static size_t find_barrier(Gx *scout, Bytes commands, size_t at) {
    for (size_t size; at < commands.size; at += size) {
        Bytes rest = {commands.data + at, commands.size - at};
        size = gx_command_size(scout, rest);
        if (size > rest.size)
            break;
        if (is_barrier(rest.data))
            return at;
        if (*rest.data == COMMAND_LOAD_CP)
            gx_commands_feed(scout, (Bytes){rest.data, size});
    }
    return commands.size;
}

static void feed_until(Gx *gx, Reader *commands, size_t position) {
    position = MIN(position, commands->bytes.size);
    if (position > commands->position)
        gx_commands_feed(gx, reader_bytes(commands, position - commands->position));
}

/* Dolphin logs a texture when it flushes a batch, which is after the draws that use it. So the
 * textures of all commands between two barriers are written before the first of them. */
static void run_frame(GxLog *player, const FifoFrame *frame) {
    const FifoUpdate *updates = player->log->updates.items;
    Reader commands = {.bytes = frame->commands};
    size_t next = frame->first_update, last = next + frame->update_count;
    memcpy(player->scout->registers.cp, player->gx->registers.cp, sizeof player->gx->registers.cp);
    player->scout->formats_known = 0;
    do {
        size_t barrier = find_barrier(player->scout, frame->commands, commands.position),
               end = next;
        for (; end < last && (updates[end].position <= barrier || barrier == frame->commands.size);
             end++)
            if (updates[end].is_texture)
                update_memory(player, &updates[end]);
        for (; next < end; next++) {
            feed_until(player->gx, &commands, updates[next].position);
            if (!updates[next].is_texture)
                update_memory(player, &updates[next]);
        }
        feed_until(player->gx, &commands, barrier + BP_COMMAND_SIZE);
    } while (commands.position < frame->commands.size);
}

static GxScanOut latest_display_copy(const Gx *gx) {
    for (size_t i = gx->copies.count; i--;) {
        const GxCopy *copy = gx->copies.items[i];
        if (copy->to_display)
            return (GxScanOut){
                {copy->area.address}, 1, copy->area.stride, copy->width, copy->height};
    }
    return (GxScanOut){0};
}

Frame *gx_log_next(GxLog *player) {
    Gx *gx = player->gx;
    watch_pause();
    if (player->next == 0) {
        gx_fifo_reset(gx);
        load_registers(gx, player->log);
    }
    if (player->next == 0 && gx->recorder) {
        load_tmem(gx, player->log->tmem);
        clear_frame_buffer(gx);
    }
    run_frame(player, &player->log->frames.items[player->next]);
    watch_resume();
    player->next = (player->next + 1) % player->log->frames.count;
    GxScanOut scan = latest_display_copy(gx);
    return gx_scan_out(gx, &scan);
}
