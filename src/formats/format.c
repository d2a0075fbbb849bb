#include "formats/format.h"

#include "base/alloc.h"
#include "formats/dol.h"

#include <stdio.h>
#include <sys/stat.h>

static const struct {
    const char *name, *description;
} formats[] = {
    [FORMAT_UNKNOWN] = {"unknown", "not a kind of file that ferry knows"},
    [FORMAT_EMPTY] = {"empty", "empty"},
    [FORMAT_DOL] = {"dol", "a DOL executable"},
    [FORMAT_ELF] = {"elf", "an ELF file"},
    [FORMAT_GAMECUBE_DISC] = {"gamecube-disc", "a GameCube disc image"},
    [FORMAT_WII_DISC] = {"wii-disc", "a Wii disc image"},
    [FORMAT_PACKED_DISC] = {"packed-disc", "a packed disc image"},
    [FORMAT_WAD] = {"wad", "a Wii WAD file"},
    [FORMAT_N64_ROM] = {"n64-rom", "a Nintendo 64 ROM"},
    [FORMAT_ARCHIVE] = {"archive", "a compressed archive"},
    [FORMAT_STATE] = {"state", "a save state"},
    [FORMAT_CAPTURE] = {"capture", "a captured frame"},
    [FORMAT_FIFO_LOG] = {"dff", "a FIFO log of Dolphin's"},
    [FORMAT_PNG] = {"png", "a PNG picture"},
    [FORMAT_DDS] = {"dds", "a DDS texture"},
    [FORMAT_TEXT] = {"text", "plain text"},
};

static const struct {
    Format format;
    unsigned offset;
    uint32_t word;
} signatures[] = {
    {FORMAT_ELF, 0, 0x7F454C46},         {FORMAT_PACKED_DISC, 0, 0x4349534F}, /* CISO */
    {FORMAT_PACKED_DISC, 0, 0x01C00BB1},                                      /* GCZ */
    {FORMAT_PACKED_DISC, 0, 0x57424653},                                      /* WBFS */
    {FORMAT_PACKED_DISC, 0, 0x57494901},                                      /* WDF */
    {FORMAT_PACKED_DISC, 0, 0x57494101},                                      /* WIA */
    {FORMAT_PACKED_DISC, 0, 0x52565A01},                                      /* RVZ */
    {FORMAT_WII_DISC, 0x18, 0x5D1C9EA3}, {FORMAT_GAMECUBE_DISC, 0x1C, 0xC2339F3D},
    {FORMAT_WAD, 4, 0x49730000},     /* "Is", for a title */
    {FORMAT_WAD, 4, 0x69620000},     /* "ib", for boot2 */
    {FORMAT_N64_ROM, 0, 0x80371240}, /* In each of the three byte orders. */
    {FORMAT_N64_ROM, 0, 0x37804012},     {FORMAT_N64_ROM, 0, 0x40123780},
    {FORMAT_ARCHIVE, 0, 0x504B0304},                                    /* Zip */
    {FORMAT_ARCHIVE, 0, 0x377ABCAF},                                    /* 7-Zip */
    {FORMAT_ARCHIVE, 0, 0x52617221},                                    /* RAR */
    {FORMAT_PNG, 0, 0x89504E47},         {FORMAT_STATE, 4, 0x59534156}, /* FERRYSAV */
    {FORMAT_CAPTURE, 4, 0x59434150},                                    /* FERRYCAP */
    {FORMAT_FIFO_LOG, 0, 0xF0F1010D},    {FORMAT_DDS, 0, 0x44445320},
};

static bool is_text(Bytes head) {
    for (size_t i = 0; i < head.size; i++)
        if (head.data[i] < '\t' || (head.data[i] > '\r' && head.data[i] < ' '))
            return false;
    return true;
}

Format format_identify(Bytes file) {
    Bytes head = {file.data, MIN(file.size, (size_t)FORMAT_HEAD_SIZE)};
    if (head.size == 0)
        return FORMAT_EMPTY;
    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
        Reader reader = reader_at(head, signatures[i].offset);
        if (reader_be32(&reader) == signatures[i].word)
            return signatures[i].format;
    }
    if (dol_recognise(head))
        return FORMAT_DOL;
    return is_text(head) ? FORMAT_TEXT : FORMAT_UNKNOWN;
}

bool format_identify_path(const char *path, Format *format) {
    struct stat status;
    FILE *stream = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
    if (!stream)
        return false;
    uint8_t head[FORMAT_HEAD_SIZE];
    size_t size = fread(head, 1, sizeof head, stream);
    fclose(stream);
    *format = format_identify((Bytes){head, size});
    return true;
}

const char *format_name(Format format) {
    return formats[format].name;
}

const char *format_description(Format format) {
    return formats[format].description;
}
