/* The walk through a task's display lists, and the commands that pass to the RDP. */
#include "base/log.h"
#include "console/n64/gbi/interpreter.h"

/* libultra's OSTask, as words. */
enum { TASK_IN_DMEM = 0xFC0, TASK_TYPE = 0, TASK_FLAGS, TASK_MICROCODE_DATA = 6, TASK_LIST = 12 };
enum { TYPE_GRAPHICS = 1, FLAG_YIELDED = 1 };

enum {
    ADDRESS = FIELD(0, 24),
    SEGMENT = FIELD(24, 4),
    LIST_IS_BRANCH = FIELD(16, 1),
    MICROCODE_DATA_SIZE = 2048,
    MOST_COMMANDS = 1 << 20,
    COMMANDS_A_LOAD = 64,   /* What loading a microcode counts as. */
    FIRST_MODES = 0x080CFF, /* The upper half, as the microcodes' data has it. */
    FIRST_CLIP_RATIO = 2,
    RDP_COMMANDS = 0xC0, /* Added to the RDP's own opcodes. */
};

uint32_t gbi_address(const Gbi *gbi, uint32_t segmented) {
    return field_get(gbi->segments[field_get(segmented, SEGMENT)] + segmented, ADDRESS);
}

/* The RSP reads by DMA, which ignores the lowest bits of an address. */
static const uint8_t *ram_at(Gbi *gbi, uint32_t address, uint32_t size) {
    address = field_get(address, ADDRESS) & -8;
    return address + size <= gbi->ram_size ? gbi->ram + address : NULL;
}

const uint8_t *gbi_data(Gbi *gbi, uint32_t segmented, uint32_t size) {
    static const uint8_t zeros[GBI_VERTICES * GBI_VERTEX_SIZE];
    const uint8_t *data = ram_at(gbi, gbi_address(gbi, segmented), size);
    if (!data)
        log_guest("A display list has data at %08X, outside RAM", gbi_address(gbi, segmented));
    return data ? data : zeros;
}

void gbi_refuse(Gbi *gbi, const char *reason) {
    if (!gbi->refused)
        log_once(LOG_DEBUG, "The RSP runs a task whose display list %s, before %08X", reason,
                 gbi->next);
    gbi->refused = gbi->done = true;
}

uint64_t gbi_take(Gbi *gbi) {
    const uint8_t *command = ram_at(gbi, gbi->next, sizeof(uint64_t));
    gbi->next += sizeof(uint64_t);
    if (!command)
        gbi_refuse(gbi, "leaves RAM");
    return command ? load_be64(command) : 0;
}

void gbi_call(Gbi *gbi, uint32_t segmented, bool returns) {
    if (returns && gbi->depth == GBI_CALL_DEPTH)
        gbi_refuse(gbi, "nests too deeply");
    else if (returns)
        gbi->returns[gbi->depth++] = gbi->next;
    gbi->next = gbi_address(gbi, segmented);
}

void gbi_nothing(Gbi *gbi, uint32_t w0, uint32_t w1) {
    (void)gbi, (void)w0, (void)w1;
}

void gbi_no_op(Gbi *gbi, uint32_t w0, uint32_t w1) {
    if (w0 != FRAME_GBI_MARK || !gbi->rdp->recorder)
        return;
    frame_record_mark(&gbi->rdp->recorder->frames, w1);
    gbi->rdp->changed |= RDP_CHANGED_STATE;
    gbi->scene->batch = 0;
}

void gbi_display_list(Gbi *gbi, uint32_t w0, uint32_t w1) {
    gbi_call(gbi, w1, !field_get(w0, LIST_IS_BRANCH));
}

void gbi_end(Gbi *gbi, uint32_t w0, uint32_t w1) {
    (void)w0, (void)w1;
    if (gbi->depth)
        gbi->next = gbi->returns[--gbi->depth];
    else
        gbi->done = true;
}

void gbi_half(Gbi *gbi, uint32_t w0, uint32_t w1) {
    (void)w0;
    gbi->half = w1;
}

static bool choose_microcode(Gbi *gbi, uint32_t address) {
    address = MIN(field_get(address, ADDRESS), gbi->ram_size);
    Bytes data = {gbi->ram + address, MIN(gbi->ram_size - address, (uint32_t)MICROCODE_DATA_SIZE)};
    if (!gbi_identify(data, &gbi->microcode))
        return false;
    for (const GbiDialect *dialect = gbi->microcode.dialect; dialect; dialect = dialect->base)
        if (gbi->scene && dialect->start)
            dialect->start(gbi->scene);
    return true;
}

/* The matrices, the viewport, the segments and the RDP's modes are kept. */
void gbi_load_microcode(Gbi *gbi, uint32_t w0, uint32_t w1) {
    (void)w0, (void)w1;
    gbi->commands += COMMANDS_A_LOAD;
    if (!choose_microcode(gbi, gbi->half))
        gbi_refuse(gbi, "loads another microcode");
    if (gbi->scene) {
        gbi->scene->geometry = 0;
        gbi->scene->clip_ratio = FIRST_CLIP_RATIO;
        gbi->scene->lens_known = gbi->scene->placement_known = gbi->scene->lights_known = false;
    }
}

/* Commands for the RDP */

void gbi_send(Gbi *gbi, unsigned opcode, uint64_t fields) {
    rdp_command(gbi->rdp, (uint64_t[]){rdp_put(RDP_OPCODE, opcode) | fields});
}

static void pass(Gbi *gbi, uint32_t w0, uint32_t w1) {
    rdp_command(gbi->rdp, (uint64_t[]){(uint64_t)w0 << 32 | w1});
}

static void pass_image(Gbi *gbi, uint32_t w0, uint32_t w1) {
    pass(gbi, w0, gbi_address(gbi, w1));
}

static void pass_modes(Gbi *gbi, uint32_t w0, uint32_t w1) {
    gbi->scene->modes = (uint64_t)field_get(w0, FIELD(0, 24)) << 32 | w1;
    gbi_send(gbi, RDP_MODES, gbi->scene->modes);
}

/* Bits outside the field are set too, as by the microcodes. */
void gbi_set_modes(Gbi *gbi, bool upper, unsigned shift, unsigned width, uint32_t bits) {
    uint32_t mask = field_mask(FIELD(shift % 32, MIN(width, 32U)));
    uint64_t modes = gbi->scene->modes & ~((uint64_t)mask << 32 * upper);
    modes |= (uint64_t)bits << 32 * upper;
    pass_modes(gbi, modes >> 32, modes);
}

/* The second half is in the next two commands, whose opcodes differ from version to version. */
void gbi_texture_rectangle(Gbi *gbi, uint32_t w0, uint32_t w1) {
    uint64_t words[] = {(uint64_t)w0 << 32 | w1, gbi_take(gbi) << 32};
    words[1] |= (uint32_t)gbi_take(gbi);
    if (gbi->scene)
        rdp_command(gbi->rdp, words);
}

static void sync_full(Gbi *gbi, uint32_t w0, uint32_t w1) {
    (void)w0, (void)w1;
    gbi->finishes = true;
}

const GbiDialect gbi_rdp = {
    .commands = {
        [RDP_COMMANDS + RDP_TEXTURE_RECTANGLE] = {gbi_texture_rectangle, .surveyed = true},
        [RDP_COMMANDS + RDP_FLIPPED_RECTANGLE] = {gbi_texture_rectangle, .surveyed = true},
        [RDP_COMMANDS + RDP_FLIPPED_RECTANGLE + 1 ... RDP_COMMANDS + RDP_SYNC_FULL -
            1] = {.run = gbi_nothing},
        [RDP_COMMANDS + RDP_SYNC_FULL] = {sync_full, .surveyed = true},
        [RDP_COMMANDS + RDP_KEY_GB... RDP_COMMANDS + RDP_PRIMITIVE_DEPTH] = {.run = pass},
        [RDP_COMMANDS + RDP_MODES] = {.run = pass_modes},
        [RDP_COMMANDS + RDP_LOAD_PALETTE] = {.run = pass},
        [RDP_COMMANDS + RDP_TILE_SIZE... RDP_COMMANDS + RDP_COMBINE] = {.run = pass},
        [RDP_COMMANDS + RDP_TEXTURE_IMAGE... RDP_COMMANDS + RDP_COLOR_IMAGE] = {.run = pass_image},
    }};

/* The walk */

static GbiCommand find_command(const GbiDialect *dialect, unsigned opcode) {
    while (dialect->base && !dialect->commands[opcode].run)
        dialect = dialect->base;
    return dialect->commands[opcode];
}

static uint32_t task_word(const Rdp *rdp, unsigned index) {
    return load_be32(rdp->host.dmem + TASK_IN_DMEM + index * sizeof(uint32_t));
}

static bool walk(Rdp *rdp, RdpTask task, GbiScene *scene, GbiOutcome *outcome) {
    Gbi gbi = {rdp, machine_ram(rdp->host.machine, 0, rdp->host.ram_size), rdp->host.ram_size,
               scene, .next = task.list};
    if (!choose_microcode(&gbi, task.microcode_data))
        return false;
    GbiHandler *last = NULL;
    while (!gbi.done) {
        uint64_t words = gbi_take(&gbi);
        GbiCommand command =
            find_command(gbi.microcode.dialect, field_get(words >> 32, GBI_OPCODE));
        if (scene && command.run != last)
            scene->batch = 0;
        last = command.run;
        if (!command.run)
            gbi_refuse(&gbi, "has an unknown command");
        else if (++gbi.commands > MOST_COMMANDS)
            gbi_refuse(&gbi, "does not end");
        else if (scene || command.surveyed)
            command.run(&gbi, words >> 32, words);
    }
    *outcome = (GbiOutcome){task, gbi.commands, gbi.finishes};
    return !gbi.refused;
}

bool gbi_survey(Rdp *rdp, GbiOutcome *outcome) {
    RdpTask task = {task_word(rdp, TASK_LIST), task_word(rdp, TASK_MICROCODE_DATA)};
    return task_word(rdp, TASK_TYPE) == TYPE_GRAPHICS &&
           !(task_word(rdp, TASK_FLAGS) & FLAG_YIELDED) && walk(rdp, task, NULL, outcome);
}

void gbi_draw(Rdp *rdp, RdpTask task) {
    GbiScene scene = {.modes = (uint64_t)FIRST_MODES << 32,
                      .clip_ratio = FIRST_CLIP_RATIO,
                      .sprite_matrix = {{1, 0}, {0, 1}},
                      .sprite_scale = {1, 1}};
    walk(rdp, task, &scene, &(GbiOutcome){0});
    free(scene.placements.items);
    free(scene.lenses.items);
}
