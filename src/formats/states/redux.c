/* PCSX-Redux's states: one protocol buffer. */
#include "base/field.h"
#include "formats/states/internal.h"
#include "formats/states/ps1.h"

#include <stdio.h>

enum { WIRE_NUMBER, WIRE_EIGHT, WIRE_BYTES, WIRE_FOUR = 5 };

/* The numbers of the fields. */
enum { STATE_INFO = 1, STATE_MEMORY = 3, STATE_REGISTERS, STATE_GPU };
enum { INFO_TEXT = 1, INFO_VERSION };
enum { MEMORY_RAM = 1, MEMORY_HARDWARE = 4 };
enum { REGISTERS_GPR = 1, REGISTERS_PC = 5 };
enum { GPU_CONTROL = 2, GPU_VRAM };

enum { GP1_OFF = 3, GP1_START = 5, GP1_ACROSS, GP1_DOWN, GP1_MODE };
enum { RESET_ACROSS = 0xC00200, RESET_DOWN = 0x40010 };

enum {
    START_X = FIELD(0, 10),
    START_Y = FIELD(10, 9),
    ACROSS_LEFT = FIELD(0, 12),
    ACROSS_RIGHT = FIELD(12, 12),
    DOWN_TOP = FIELD(0, 10),
    DOWN_BOTTOM = FIELD(10, 10),
};

static uint64_t varint(Reader *reader) {
    uint64_t value = 0;
    for (unsigned shift = 0, byte = 0x80; byte & 0x80 && shift < 64; shift += 7) {
        byte = reader_u8(reader);
        value |= (uint64_t)(byte & 0x7F) << shift;
    }
    return value;
}

/* A field's bytes, which for a number are its varint. Fields that are zero are left out. */
static Bytes field(Bytes message, unsigned number) {
    for (Reader reader = {.bytes = message}; reader.position < message.size && !reader.overrun;) {
        uint64_t tag = varint(&reader);
        Reader ahead = reader;
        uint64_t first = varint(&ahead);
        unsigned wire = tag & 7;
        if (wire == WIRE_BYTES)
            reader = ahead;
        Bytes value = reader_bytes(&reader, wire == WIRE_BYTES    ? first
                                            : wire == WIRE_NUMBER ? ahead.position - reader.position
                                            : wire == WIRE_EIGHT  ? 8
                                            : wire == WIRE_FOUR   ? 4
                                                                  : UINT64_MAX);
        if (tag >> 3 == number)
            return value;
    }
    return (Bytes){0};
}

static uint32_t number_field(Bytes message, unsigned number) {
    return varint(&(Reader){.bytes = field(message, number)});
}

static bool recognise(Bytes head) {
    return bytes_have_tag(
        field(field((Bytes){head.data, MIN(head.size, 256U)}, STATE_INFO), INFO_TEXT), 0,
        "PCSX-Redux");
}

/* The last word of a command, or what a reset leaves if there has been none. */
static uint32_t last_command(Bytes control, unsigned command, uint32_t reset) {
    uint32_t word = snapshot_number(control, 4 * command, 4);
    return word ? word : reset;
}

static SnapshotGpu read_gpu(Bytes control) {
    uint32_t start = last_command(control, GP1_START, 0);
    uint32_t across = last_command(control, GP1_ACROSS, RESET_ACROSS);
    uint32_t down = last_command(control, GP1_DOWN, RESET_DOWN);
    return (SnapshotGpu){last_command(control, GP1_OFF, 1) & 1,
                         field_get(start, START_X),
                         field_get(start, START_Y),
                         field_get(across, ACROSS_LEFT),
                         field_get(across, ACROSS_RIGHT),
                         field_get(down, DOWN_TOP),
                         field_get(down, DOWN_BOTTOM),
                         last_command(control, GP1_MODE, 0)};
}

static void read_registers(Bytes registers, Snapshot *snapshot) {
    Reader reader = {.bytes = field(registers, REGISTERS_GPR)};
    uint32_t words[32];
    for (size_t i = 0; i < COUNT_OF(words); i++)
        words[i] = varint(&reader);
    snapshot_add_general(snapshot, (Bytes){(uint8_t *)words, sizeof words}, sizeof *words);
    uint32_t lo = varint(&reader), hi = varint(&reader);
    snapshot_add_register(snapshot, "pc", number_field(registers, REGISTERS_PC));
    snapshot_add_register(snapshot, "hi", hi);
    snapshot_add_register(snapshot, "lo", lo);
}

static bool parse(Bytes file, Snapshot *snapshot, Error *error) {
    Bytes memory = field(file, STATE_MEMORY), gpu = field(file, STATE_GPU);
    Bytes ram = field(memory, MEMORY_RAM), hardware = field(memory, MEMORY_HARDWARE);
    Bytes vram = field(gpu, GPU_VRAM);
    if (ram.size < PS1_RAM_SIZE || hardware.size < PS1_SCRATCHPAD_SIZE || vram.size < PS1_VRAM_SIZE)
        return snapshot_damaged(error, "its memories are not all there");
    snprintf(snapshot->version, sizeof snapshot->version, "%u",
             number_field(field(file, STATE_INFO), INFO_VERSION));
    snapshot->console = SNAPSHOT_PS1;
    snapshot->ram = (Bytes){ram.data, PS1_RAM_SIZE};
    snapshot->scratchpad = (Bytes){hardware.data, PS1_SCRATCHPAD_SIZE};
    snapshot->vram = (Bytes){vram.data, PS1_VRAM_SIZE};
    snapshot->gpu = read_gpu(field(gpu, GPU_CONTROL));
    read_registers(field(file, STATE_REGISTERS), snapshot);
    return true;
}

const SnapshotReader snapshot_redux = {"pcsx-redux", recognise, parse};
