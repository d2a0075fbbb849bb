/* What Nintendo's consoles boot. */
#include "base/file.h"
#include "base/little.h"
#include "content/disc_author.h"
#include "content/images/image.h"
#include "content/pack/release.h"
#include "formats/disc/layout.h"

#include <elf.h>

static bool read_dol(Release *release, bool is_wii, ByteBuffer *dol, Error *error) {
    Executable program;
    if (!executable_parse(release->executable, &program, error))
        return error_prefix(error, release->request->executable);
    bool done =
        program.is_wii == is_wii ||
        release_wants(release, is_wii ? "a Wii's, not a GameCube's" : "a GameCube's, not a Wii's",
                      error);
    if (done && program.format == FORMAT_DOL)
        buffer_append(dol, release->executable.data, release->executable.size);
    else if (done)
        done = program_make_dol(&program, dol, error) ||
               error_prefix(error, release->request->executable);
    release->packing->used[BUDGET_MAIN] += dol->count - release->executable.size;
    array_each(zeros, &program.bss) release->packing->used[BUDGET_MAIN] += zeros->size;
    executable_free(&program);
    return done;
}

/* What the GameCube's menu shows. */
static bool add_banner(Release *release, Error *error) {
    enum { PICTURE = 0x20, SHORT_TITLE = 0x1820, LONG_TITLE = 0x1860, SIZE = 0x1960 };
    uint8_t banner[SIZE] = "BNR1";
    Picture picture = picture_fit(&release->icon, 96, 32);
    Texels texels = picture_texels(&picture, TEXELS_GX, "rgb5a3");
    memcpy(banner + PICTURE, texels.data.data, texels.data.size);
    snprintf((char *)banner + SHORT_TITLE, 0x20, "%s", release->title);
    snprintf((char *)banner + LONG_TITLE, 0x40, "%s", release->title);
    texels_free(&texels);
    free(picture.pixels);
    return listing_find(&release->files, "opening.bnr") ||
           release_add(release, "opening.bnr", (Bytes){banner, sizeof banner}, error);
}

static bool write_image(Release *release, const Image *image, const char *ending, Error *error) {
    FILE *stream = stage_open(&release->packing->stage,
                              release_path(release, "%s%s", release->name, ending), error);
    return release_close(release, stream,
                         stream && image->write(image, &release->files, stream, error), error);
}

/* A disc with no files gets them as in a swap. */
static bool write_disc(Release *release, bool is_wii, Bytes dol, Error *error) {
    const Stage *scratch = &release->packing->scratch;
    Bytes apploader = release->boot.data ? release->boot : release->request->apploader;
    if (apploader.size < DISC_APPLOADER_HEADER_SIZE || apploader.data[4] != '/' ||
        disc_apploader_size(apploader.data) > round_up(apploader.size, 32))
        return release_wants_boot(release, "an apploader", error);
    char *folder = alloc_printf("%s/disc", scratch->hidden), *path = alloc_printf("%s.iso", folder);
    Asset blank = {0};
    Image image = {.asset = &blank};
    bool done =
        disc_author_label(folder, (DiscLabel){is_wii, release->id, release->title}, error) &&
        stage_write(scratch, "disc/sys/apploader.img", apploader, error) &&
        stage_write(scratch, "disc/sys/main.dol", dol, error) &&
        disc_author_image(folder, path, error) && asset_open(path, &blank, error) &&
        image_open_disc(&image, error) && release_add_content(release, "", error) &&
        (is_wii || add_banner(release, error)) && write_image(release, &image, ".iso", error);
    image_close(&image);
    asset_close(&blank);
    free(path);
    free(folder);
    return done;
}

/* What the Homebrew Channel shows. */
static bool add_description(Release *release, Error *error) {
    Bytes xml;
    FILE *stream = asset_memory_stream(&xml);
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n"
          "<app version=\"1\">\n  <name>",
          stream);
    for (const char *letter = release->title; *letter; letter++)
        fputs(*letter == '&'   ? "&amp;"
              : *letter == '<' ? "&lt;"
              : *letter == '>' ? "&gt;"
                               : (char[]){*letter, 0},
              stream);
    fputs("</name>\n</app>\n", stream);
    fclose(stream);
    return files_add(&release->files, "meta.xml", xml, error) &&
           release_add_icon(release, "icon.png", 128, 48, error);
}

static bool release_dol(Release *release, bool is_wii, Error *error) {
    ByteBuffer dol = {0};
    bool done =
        read_dol(release, is_wii, &dol, error) &&
        write_disc(release, is_wii, buffer_bytes(&dol), error) &&
        release_add(release, "boot.dol", buffer_bytes(&dol), error) &&
        (!is_wii || add_description(release, error)) && release_add_content(release, "", error) &&
        release_put_folder(release, release_path(release, "sd/apps/%s", release->name), error);
    free(dol.items);
    return done;
}

bool release_gamecube(Release *release, Error *error) {
    return release_dol(release, false, error);
}

bool release_wii(Release *release, Error *error) {
    return release_dol(release, true, error);
}

/* Flash carts and emulators take "ED" for the game's letters to mean that a save type follows. */
static bool label_rom(const Release *release, uint8_t *header, Error *error) {
    enum { TITLE = 0x20, TITLE_SIZE = 20, LETTERS = 0x3C, SAVE_TYPE = 0x3F };
    static const char *const saves[] = {"none",     "eeprom4k", "eeprom16k", "sram256k",
                                        "sram768k", "flashram", "sram1m"};
    if (release->request->title || !header[TITLE]) {
        memset(header + TITLE, ' ', TITLE_SIZE);
        memcpy(header + TITLE, release->title, strnlen(release->title, TITLE_SIZE));
    }
    const char *save = release->request->save;
    for (size_t i = 0; save && i < COUNT_OF(saves); i++)
        if (strcasecmp(save, saves[i]) == 0) {
            bool declared = load_be16(header + LETTERS) == load_be16("ED");
            header[SAVE_TYPE] = i << 4 | (declared ? header[SAVE_TYPE] & 15 : 0);
            store_be16(header + LETTERS, load_be16("ED"));
            return true;
        }
    return !save || error_set(error, ERROR_USAGE,
                              "--save must be one of none, eeprom4k, eeprom16k, sram256k, "
                              "sram768k, sram1m, flashram");
}

/* libdragon's boot code loads an ELF file from the ROM. Other boot code has a fixed size. */
static bool start_rom(Release *release, ByteBuffer *rom, Error *error) {
    Bytes boot = release->boot;
    bool is_elf = program_is_elf(release->executable, EM_MIPS);
    if (boot.data && (format_identify(boot) != FORMAT_N64_ROM || boot.size < N64_ROM_PROGRAM ||
                      boot.data[0] != 0x80 || (!is_elf && boot.size != N64_ROM_PROGRAM)))
        return release_wants_boot(
            release,
            "a ROM's header and IPL3, in z64 order; 4,096 bytes unless it loads an ELF file",
            error);
    if (is_elf ? !boot.data : format_identify(release->executable) != FORMAT_N64_ROM)
        return release_wants(release, "a ROM, or an ELF file with libdragon's IPL3 as --boot",
                             error);
    if (is_elf) {
        buffer_append(rom, boot.data, boot.size);
        image_start_rom(rom, release->executable);
        return true;
    }
    N64Rom parsed;
    if (!n64_rom_parse(release->executable, &parsed, error)) {
        error_prefix(error, release->request->executable);
        return false;
    }
    buffer_append(rom, parsed.bytes.data, round_up(release->executable.size, 4));
    n64_rom_free(&parsed);
    if (boot.data)
        memcpy(rom->items + N64_ROM_BOOT_CODE, boot.data + N64_ROM_BOOT_CODE,
               N64_ROM_PROGRAM - N64_ROM_BOOT_CODE);
    return true;
}

bool release_n64(Release *release, Error *error) {
    ByteBuffer rom = {0};
    bool done = start_rom(release, &rom, error) && label_rom(release, rom.items, error);
    Asset program = asset_of("", buffer_bytes(&rom));
    Image image = {.asset = &program};
    done = done && image_open_rom(&image, error);
    if (release->request->dragonfs) {
        free(image.files.root);
        image.files.root = alloc_printf("%s", release->request->dragonfs);
    }
    const Member *old = files_find(&image.files, FILES_FOLDER);
    if (image.file_system)
        release->packing->used[BUDGET_MAIN] -= release->executable.size - image.file_system;
    done = done &&
           files_keep(&release->files, &image.files, old ? old->path : FILES_FOLDER, error) &&
           release_add_content(release, "", error) && write_image(release, &image, ".z64", error);
    image_close(&image);
    asset_close(&program);
    free(rom.items);
    return done;
}

static void append_smdh(const Release *release, ByteBuffer *file) {
    enum { LANGUAGES = 16, TITLES_SIZE = 0x200, LONG_TITLE = 0x80, VISIBLE_AND_LOGGED = 0x101 };
    buffer_append(file, "SMDH\0\0\0", 8);
    for (size_t language = 0; language < LANGUAGES; language++) {
        uint8_t *titles = buffer_extend(file, TITLES_SIZE);
        for (size_t i = 0; release->title[i]; i++)
            titles[2 * i] = titles[LONG_TITLE + 2 * i] = release->title[i];
    }
    /* No ratings, and every region. */
    buffer_le(file, 4, 0, 0, 0, 0, UINT32_MAX, 0, 0, 0, VISIBLE_AND_LOGGED, 0, 0, 0, 0, 0);
    for (uint32_t side = 24; side <= 48; side *= 2) {
        Picture icon = picture_fit_solid(&release->icon, side, side);
        picture_append(&icon, &pixels_rgb565, PIXELS_TILED, file);
        free(icon.pixels);
    }
}

/* Only the longer header has offsets: of the icon, and of a file system that follows it. */
static bool make_3dsx(const Release *release, ByteBuffer *file, Error *error) {
    enum { SHORT_HEADER = 32, LONG_HEADER = 44, HEADER_SIZE = 4, SMDH_SIZE = 0x36C0 };
    Bytes old = release->executable;
    Reader reader = reader_at(old, HEADER_SIZE);
    size_t start = reader_le32(&reader) & 0xFFFF;
    reader = reader_at(old, SHORT_HEADER);
    size_t icon = (uint32_t)reader_le64(&reader), files = reader_le32(&reader);
    files = start == LONG_HEADER && files ? files : old.size;
    size_t end = start == LONG_HEADER && icon ? icon : files;
    if (!bytes_have_tag(old, 0, "3DSX") || (start != SHORT_HEADER && start != LONG_HEADER) ||
        start >= end || end > files || files > old.size)
        return release_wants(release, "a 3DSX file, as 3dsxtool makes", error);
    if (end < files && !release->request->icon && !release->request->title) {
        buffer_append(file, old.data, old.size);
        return true;
    }
    size_t new_icon = round_up(LONG_HEADER + end - start, 4);
    buffer_append(file, old.data, SHORT_HEADER);
    store_le(file->items + HEADER_SIZE, LONG_HEADER, 2);
    buffer_le(file, 4, new_icon, SMDH_SIZE, files < old.size ? new_icon + SMDH_SIZE : 0);
    buffer_append(file, old.data + start, end - start);
    buffer_align(file, 4);
    append_smdh(release, file);
    buffer_append(file, old.data + files, old.size - files);
    return true;
}

/* The launchers of both look for FOLDER/NAME/NAME.ENDING. */
static bool put_homebrew(Release *release, const char *folder, const char *ending, Bytes program,
                         Error *error) {
    return release_add(release, release_path(release, "%s.%s", release->name, ending), program,
                       error) &&
           release_add_content(release, "", error) &&
           release_put_folder(release, release_path(release, "sd/%s/%s", folder, release->name),
                              error);
}

bool release_3ds(Release *release, Error *error) {
    ByteBuffer file = {0};
    bool done = make_3dsx(release, &file, error) &&
                put_homebrew(release, "3ds", "3dsx", buffer_bytes(&file), error);
    free(file.items);
    return done;
}

bool release_switch(Release *release, Error *error) {
    enum { NRO_MAGIC = 0x10 };
    return bytes_have_tag(release->executable, NRO_MAGIC, "NRO0")
               ? put_homebrew(release, "switch", "nro", release->executable, error)
               : release_wants(release, "an NRO file, as elf2nro makes", error);
}
