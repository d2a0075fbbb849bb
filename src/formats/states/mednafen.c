/* Mednafen's states: a header, a preview, and sections of named variables. */
#include "formats/states/internal.h"
#include "formats/states/ps1.h"

#include <stdio.h>

enum { AT_VERSION = 16, AT_SIZE = 20, AT_PREVIEW = 24, HEADER_SIZE = 32, NAME_SIZE = 32 };

static bool recognise(Bytes head) {
    return bytes_have_tag(head, 0, "MDFNSVST");
}

static Bytes find_section(Reader reader, const char *name) {
    while (!reader.overrun) {
        Bytes title = reader_bytes(&reader, NAME_SIZE);
        Bytes section = reader_bytes(&reader, reader_le32(&reader));
        if (title.size && !memcmp(title.data, name, strlen(name) + 1))
            return section;
    }
    return (Bytes){0};
}

/* No bytes unless it has the size; then `lacks` gets its name. */
static Bytes variable(Bytes section, const char *name, size_t size, const char **lacks) {
    for (Reader reader = {.bytes = section}; !reader.overrun;) {
        Bytes title = reader_bytes(&reader, reader_u8(&reader));
        Bytes value = reader_bytes(&reader, reader_le32(&reader));
        if (title.size == strlen(name) && bytes_have_tag(title, 0, name) && value.size == size)
            return value;
    }
    *lacks = name;
    return (Bytes){0};
}

static uint32_t word(Bytes section, const char *name, const char **lacks) {
    return snapshot_number(variable(section, name, 4, lacks), 0, 4);
}

static SnapshotGpu read_gpu(Bytes gpu, const char **lacks) {
    return (SnapshotGpu){snapshot_number(variable(gpu, "DisplayOff", 1, lacks), 0, 1),
                         word(gpu, "DisplayFB_XStart", lacks),
                         word(gpu, "DisplayFB_YStart", lacks),
                         word(gpu, "HorizStart", lacks),
                         word(gpu, "HorizEnd", lacks),
                         word(gpu, "VertStart", lacks),
                         word(gpu, "VertEnd", lacks),
                         word(gpu, "DisplayMode", lacks)};
}

static bool parse(Bytes file, Snapshot *snapshot, Error *error) {
    uint32_t version = snapshot_number(file, AT_VERSION, 4),
             size = snapshot_number(file, AT_SIZE, 4);
    if (size >> 31)
        return error_set(error, ERROR_UNSUPPORTED, "Mednafen saved it on a big-endian computer");
    if (file.size < MAX(size, (uint32_t)HEADER_SIZE))
        return snapshot_damaged(error, "it is cut short");
    snprintf(snapshot->version, sizeof snapshot->version, "%x.%x.%x", version >> 20,
             version >> 8 & 0xFFF, version & 0xFF);
    uint64_t pixels =
        snapshot_number(file, AT_PREVIEW, 4) * snapshot_number(file, AT_PREVIEW + 4, 4);
    Reader sections = reader_at(file, HEADER_SIZE + 3 * MIN(pixels, file.size));
    Bytes cpu = find_section(sections, "CPU"), gpu = find_section(sections, "GPU");
    if (!gpu.size)
        return error_set(error, ERROR_UNSUPPORTED,
                         "it is a state of Mednafen's, but not of a PlayStation");
    const char *lacks = NULL;
    snapshot->console = SNAPSHOT_PS1;
    snapshot->ram = variable(find_section(sections, "MAIN"), "MainRAM.data8", PS1_RAM_SIZE, &lacks);
    snapshot->scratchpad = variable(cpu, "ScratchRAM.data8", PS1_SCRATCHPAD_SIZE, &lacks);
    snapshot->vram = variable(gpu, "&GPURAM[0][0]", PS1_VRAM_SIZE, &lacks);
    snapshot->gpu = read_gpu(gpu, &lacks);
    snapshot_add_general(snapshot, variable(cpu, "GPR", 32 * 4, &lacks), 4);
    snapshot_add_register(snapshot, "pc", word(cpu, "BACKED_PC", &lacks));
    snapshot_add_register(snapshot, "hi", word(cpu, "HI", &lacks));
    snapshot_add_register(snapshot, "lo", word(cpu, "LO", &lacks));
    return !lacks || error_set(error, ERROR_DAMAGED, "the state is damaged: it lacks %s", lacks);
}

const SnapshotReader snapshot_mednafen = {"mednafen", recognise, parse};
