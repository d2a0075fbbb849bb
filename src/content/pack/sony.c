/* What the PlayStations boot. */
#include "base/file.h"
#include "base/little.h"
#include "content/images/image.h"
#include "content/images/iso.h"
#include "content/pack/release.h"
#include "formats/png.h"

#include <elf.h>

/* The first sixteen sectors, or the twelve that hold a licence, in any size of sector. */
static bool read_system_area(const Release *release, CdTrack *track, Error *error) {
    static const size_t sizes[] = {CD_DATA_SIZE, CD_MODE2_SIZE, CD_SECTOR_SIZE};
    size_t size = release->boot.size;
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        if (size == ISO_SYSTEM_BLOCKS * sizes[i] || size == 12 * sizes[i])
            *track = (CdTrack){release->boot, .sector_size = sizes[i]};
    return !release->boot.data || track->bytes.size ||
           release_wants_boot(release, "a disc's first 12 or 16 sectors", error);
}

/* Takes the text of SYSTEM.CNF. */
static bool write_disc(Release *release, IsoVolume volume, char *configuration, const char *ending,
                       Error *error) {
    volume.files = &release->files;
    volume.most_blocks = release->request->profile->capacities[BUDGET_MEDIUM] / CD_DATA_SIZE;
    volume.spare_blocks = CD_PREGAP;
    volume.system = "PLAYSTATION";
    volume.label = release->name;
    bool done = files_add(&release->files, "SYSTEM.CNF", bytes_of_text(configuration), error) &&
                read_system_area(release, &volume.old, error) &&
                release_add_content(release, "", error);
    const char *name = release_path(release, "%s%s", release->name, ending);
    FILE *stream = done ? stage_open(&release->packing->stage, name, error) : NULL;
    uint32_t blocks = 0;
    done =
        release_close(release, stream, stream && iso_write(&volume, stream, &blocks, error), error);
    release->packing->used[BUDGET_MEDIUM] = (uint64_t)blocks * CD_DATA_SIZE;
    return done;
}

static bool make_ps1_program(Release *release, ByteBuffer *file, Error *error) {
    enum { STACK = 0x30, MEMORY_SIZE = 2 << 20 };
    if (bytes_have_tag(release->executable, 0, "PS-X EXE")) {
        buffer_append(file, release->executable.data, release->executable.size);
        return true;
    }
    if (!program_is_elf(release->executable, EM_MIPS))
        return release_wants(release, "a PS-X EXE, or an ELF file for MIPS", error);
    Program program;
    bool done = program_flatten(release->executable, MEMORY_SIZE, &program, error);
    buffer_align(&program.image, CD_DATA_SIZE);
    buffer_append(file, "PS-X EXE", 8);
    buffer_le(file, 4, 0, 0, program.entry, 0, program.address, program.image.count);
    buffer_align(file, CD_DATA_SIZE);
    store_le(file->items + STACK, 0x801FFFF0, 4);
    buffer_append(file, program.image.items, program.image.count);
    release->packing->used[BUDGET_MAIN] += program.image.count - release->executable.size;
    free(program.image.items);
    return done;
}

bool release_ps1(Release *release, Error *error) {
    ByteBuffer program = {0};
    char *cue =
        alloc_printf("FILE \"%s.bin\" BINARY\r\n  TRACK 01 MODE2/2352\r\n    INDEX 01 00:00:00\r\n",
                     release->name);
    bool done =
        make_ps1_program(release, &program, error) &&
        release_add(release, "MAIN.EXE", buffer_bytes(&program), error) &&
        write_disc(release, (IsoVolume){.sector_size = CD_SECTOR_SIZE, .is_ps1 = true},
                   alloc_printf("BOOT = cdrom:\\MAIN.EXE;1\r\nTCB = 4\r\nEVENT = 10\r\n"
                                "STACK = 801FFFF0\r\n"),
                   ".bin", error) &&
        stage_write(&release->packing->stage, release_path(release, "%s.cue", release->name),
                    bytes_of_text(cue), error);
    free(cue);
    free(program.items);
    return done;
}

bool release_ps2(Release *release, Error *error) {
    if (!program_is_elf(release->executable, EM_MIPS))
        return release_wants(release, "an ELF file for MIPS", error);
    return release_add(release, "MAIN.ELF", release->executable, error) &&
           write_disc(release, (IsoVolume){.sector_size = CD_DATA_SIZE},
                      alloc_printf("BOOT2 = cdrom0:\\MAIN.ELF;1\r\nVER = 1.00\r\nVMODE = NTSC\r\n"),
                      ".iso", error);
}

/* A text has room for so many bytes; with no text, it is a number. */
typedef struct Parameter {
    const char *key, *text;
    uint32_t room_or_number;
} Parameter;

/* PARAM.SFO. The keys are in alphabetical order, and a null one ends them. */
static Bytes make_sfo(const Parameter *parameters) {
    enum { VERSION = 0x101, HEADER_SIZE = 20, TEXT = 0x204, NUMBER = 0x404 };
    ByteBuffer index = {0}, keys = {0}, values = {0}, file = {0};
    size_t count = 0;
    for (const Parameter *each = parameters; each->key; each++, count++) {
        size_t room = each->text ? each->room_or_number : 4;
        size_t size = each->text ? strnlen(each->text, room - 1) + 1 : 4;
        buffer_le(&index, 2, keys.count, each->text ? TEXT : NUMBER);
        buffer_le(&index, 4, size, room, values.count);
        buffer_append(&keys, each->key, strlen(each->key) + 1);
        if (each->text)
            memcpy(buffer_extend(&values, room), each->text, size - 1);
        else
            buffer_le(&values, 4, each->room_or_number);
    }
    buffer_align(&keys, 4);
    buffer_append(&file, "\0PSF", 4);
    buffer_le(&file, 4, VERSION, HEADER_SIZE + index.count, HEADER_SIZE + index.count + keys.count,
              count);
    ByteBuffer *parts[] = {&index, &keys, &values};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        buffer_append(&file, parts[i]->items, parts[i]->count);
        free(parts[i]->items);
    }
    return buffer_bytes(&file);
}

bool release_psp(Release *release, Error *error) {
    enum { SFO, ICON, PROGRAM = 6, PARTS = 8, VERSION = 0x10000, HEADER_SIZE = 40 };
    if (!program_is_elf(release->executable, EM_MIPS) &&
        !bytes_have_tag(release->executable, 0, "~PSP"))
        return release_wants(release, "an ELF or PRX file, after psp-fixup-imports", error);
    const Parameter parameters[] = {{"BOOTABLE", NULL, 1},          {"CATEGORY", "MG", 4},
                                    {"DISC_ID", release->id, 12},   {"DISC_VERSION", "1.00", 8},
                                    {"MEMSIZE", NULL, 1},           {"PARENTAL_LEVEL", NULL, 1},
                                    {"PSP_SYSTEM_VER", "1.00", 8},  {"REGION", NULL, 0x8000},
                                    {"TITLE", release->title, 128}, {0}};
    Bytes parts[PARTS] = {[SFO] = make_sfo(parameters), [PROGRAM] = release->executable};
    Picture icon = picture_fit(&release->icon, 144, 80);
    bool done = png_encode(icon.pixels, icon.width, icon.height, &parts[ICON], error);
    ByteBuffer file = {0};
    buffer_append(&file, "\0PBP", 4);
    buffer_le(&file, 4, VERSION);
    for (size_t i = 0, offset = HEADER_SIZE; i < PARTS; offset += parts[i++].size)
        buffer_le(&file, 4, offset);
    for (size_t i = 0; i < PARTS; i++)
        buffer_append(&file, parts[i].data, parts[i].size);
    file_free(&parts[SFO]);
    file_free(&parts[ICON]);
    free(icon.pixels);
    return files_add(&release->files, "EBOOT.PBP", buffer_bytes(&file), error) && done &&
           release_add_content(release, "", error) &&
           release_put_folder(release, release_path(release, "ms0/PSP/GAME/%s", release->name),
                              error);
}

bool release_ps3(Release *release, Error *error) {
    if (!bytes_have_tag(release->executable, 0, "SCE"))
        return release_wants(release, "a SELF file, as make_self_npdrm or fself makes", error);
    const Parameter parameters[] = {{"APP_VER", "01.00", 8},
                                    {"ATTRIBUTE", NULL, 0},
                                    {"BOOTABLE", NULL, 1},
                                    {"CATEGORY", "HG", 4},
                                    {"LICENSE", "", 512},
                                    {"PARENTAL_LEVEL", NULL, 0},
                                    {"PS3_SYSTEM_VER", "01.8000", 8},
                                    {"RESOLUTION", NULL, 63},
                                    {"SOUND_FORMAT", NULL, 1},
                                    {"TITLE", release->title, 128},
                                    {"TITLE_ID", release->id, 16},
                                    {"VERSION", "01.00", 8},
                                    {0}};
    return files_add(&release->files, "PARAM.SFO", make_sfo(parameters), error) &&
           release_add_icon(release, "ICON0.PNG", 320, 176, error) &&
           release_add(release, "USRDIR/EBOOT.BIN", release->executable, error) &&
           release_add_content(release, "USRDIR", error) &&
           release_put_folder(release, release_path(release, "game/%s", release->id), error);
}

/* The installer refuses an icon that has no palette. */
bool release_vita(Release *release, Error *error) {
    if (!bytes_have_tag(release->executable, 0, "SCE"))
        return release_wants(release, "an eboot.bin, as vita-make-fself makes", error);
    const Parameter parameters[] = {{"APP_VER", "01.00", 8},        {"ATTRIBUTE", NULL, 0x8000},
                                    {"ATTRIBUTE2", NULL, 0},        {"ATTRIBUTE_MINOR", NULL, 0x10},
                                    {"CATEGORY", "gd", 4},          {"CONTENT_ID", "", 48},
                                    {"PARENTAL_LEVEL", NULL, 0},    {"PSP2_DISP_VER", "00.000", 8},
                                    {"PSP2_SYSTEM_VER", NULL, 0},   {"STITLE", release->title, 52},
                                    {"TITLE", release->title, 128}, {"TITLE_ID", release->id, 12},
                                    {"VERSION", "01.00", 8},        {0}};
    Picture icon = picture_fit_solid(&release->icon, 128, 128);
    Bytes png;
    bool done = picture_indexed_png(&icon, &png, error) &&
                files_add(&release->files, "sce_sys/icon0.png", png, error) &&
                files_add(&release->files, "sce_sys/param.sfo", make_sfo(parameters), error) &&
                release_add(release, "eboot.bin", release->executable, error) &&
                release_add_content(release, "", error) && listing_load_all(&release->files, error);
    free(icon.pixels);
    const char *name = release_path(release, "%s.vpk", release->name);
    AssetTarget target = {.stream =
                              done ? stage_open(&release->packing->stage, name, error) : NULL};
    return release_close(release, target.stream,
                         target.stream && asset_zip.build(&release->files, &target, error), error);
}
