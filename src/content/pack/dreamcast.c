/* A CD that the Dreamcast boots from its second session. */
#include "base/crc16.h"
#include "base/file.h"
#include "content/images/iso.h"
#include "content/pack/release.h"

#include <elf.h>

#define HARDWARE "SEGA SEGAKATANA "
#define BOOT_NAME "1ST_READ.BIN"

enum { BOOTSTRAP_SIZE = ISO_SYSTEM_BLOCKS * CD_DATA_SIZE, FIELD_SIZE = 16 };
enum { DEVICE = 0x20, PRODUCT = 0x40, BOOT_FILE = 0x60, HEADER_SIZE = 0x100 };
enum { LOAD_ADDRESS = 0x0C010000, PHYSICAL = 0x1FFFFFFF, LARGEST_PROGRAM = 0xFF0000 };

/* The boot ROM shuffles what it loads from a CD: slices of 32 bytes within runs of 2 MiB, and then
 * within ever smaller runs. This is the order in which it expects them. */
static Bytes scramble(Bytes program) {
    enum { SLICE = 32, MOST_SLICES = 1 << 16 };
    ByteBuffer out = {0};
    uint16_t *slots = alloc_zeroed(MOST_SLICES, sizeof *slots);
    uint32_t seed = program.size & 0xFFFF;
    while (program.size - out.count >= SLICE) {
        const uint8_t *run = program.data + out.count;
        uint32_t count = MOST_SLICES;
        while ((size_t)count * SLICE > program.size - out.count)
            count /= 2;
        for (uint32_t i = 0; i < count; i++)
            slots[i] = i;
        while (count--) {
            seed = (seed * 2109 + 9273) & 0x7FFF;
            uint16_t *drawn = &slots[(uint16_t)(seed + 0xC000) * count >> 16];
            buffer_append(&out, run + (size_t)SLICE * *drawn, SLICE);
            *drawn = slots[count];
        }
    }
    buffer_append(&out, program.data + out.count, program.size - out.count);
    free(slots);
    return buffer_bytes(&out);
}

/* The bootstrap's header alone, which says what the disc is. Its CRC starts as all ones. */
static void make_header(const Release *release, uint8_t *bootstrap) {
    char *header = (char *)bootstrap;
    snprintf(header, HEADER_SIZE + 1, "%-32s%-16s%-8s%-8s%-10s%-6s%-16s%-16s%-16s%-128s",
             HARDWARE "SEGA ENTERPRISES", "0000 CD-ROM1/1", "JUE", "E000F10", release->id, "V1.000",
             "20000101", BOOT_NAME, "", release->title);
    uint8_t product[FIELD_SIZE];
    for (size_t i = 0; i < FIELD_SIZE; i++)
        product[i] = bootstrap[PRODUCT + i] ^ (i < 2 ? 0xFF : 0);
    snprintf(header + DEVICE, 5, "%04X", crc16(product, FIELD_SIZE));
    header[DEVICE + 4] = ' ';
}

static bool add_program(Release *release, const uint8_t *bootstrap, Error *error) {
    Bytes bytes = release->executable;
    Program program = {0};
    bool done = true;
    if (program_is_elf(bytes, EM_SH)) {
        done = program_flatten(bytes, LARGEST_PROGRAM, &program, error) &&
               ((program.address & PHYSICAL) == LOAD_ADDRESS ||
                release_wants(release, "linked for 0x8C010000", error));
        bytes = buffer_bytes(&program.image);
    } else if (format_identify(bytes) != FORMAT_UNKNOWN || bytes.size > LARGEST_PROGRAM) {
        done = release_wants(release, "an ELF file for the SH-4, or its plain binary", error);
    }
    release->packing->used[BUDGET_MAIN] += bytes.size - release->executable.size;
    char *name = alloc_printf("%.*s", FIELD_SIZE, bootstrap + BOOT_FILE);
    name[strcspn(name, " ")] = 0;
    done = done && files_add(&release->files, name, scramble(bytes), error);
    free(name);
    free(program.image.items);
    return done;
}

bool release_dreamcast(Release *release, Error *error) {
    enum { SHORTEST_TRACK = 302 };
    uint8_t header[BOOTSTRAP_SIZE] = {0};
    make_header(release, header);
    Bytes bootstrap = release->boot.data ? release->boot : (Bytes){header, sizeof header};
    if (bootstrap.size != BOOTSTRAP_SIZE || !bytes_have_tag(bootstrap, 0, HARDWARE))
        return release_wants_boot(release, "an IP.BIN of 32,768 bytes", error);
    Asset blank = {.bytes = cdi_blank(release->name)};
    IsoVolume volume = {&release->files, .least_blocks = SHORTEST_TRACK,
                        .old = cd_track_of(bootstrap), .system = HARDWARE, .label = release->name};
    Cdi cdi;
    bool done = cdi_parse(blank.bytes, &cdi, error) &&
                add_program(release, bootstrap.data, error) &&
                release_add_content(release, "", error);
    const char *name = release_path(release, "%s.cdi", release->name);
    FILE *stream = done ? stage_open(&release->packing->stage, name, error) : NULL;
    done = release_close(release, stream,
                         stream && iso_write_cdi(volume, &blank, &cdi, stream, error), error);
    uint64_t *used = &release->packing->used[BUDGET_MEDIUM];
    *used = (*used - blank.bytes.size) / CD_MODE2_SIZE * CD_DATA_SIZE;
    file_free(&blank.bytes);
    return done;
}
