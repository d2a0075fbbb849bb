/* Each of Nintendo's microcodes has its name and version in its data:
 *
 *     RSP SW Version: 2.0D, 04-01-96
 *     RSP Gfx ucode F3DEX.NoN     1.23 ...
 *     RSP Gfx ucode F3DEX       fifo 2.08 ...
 *
 * Studios kept the name when they changed a microcode, so it is trusted only as far as the survey.
 */
#include "console/n64/gbi/interpreter.h"
#include "formats/n64_rom.h"

#include <string.h>

enum { NAME_LENGTH = 28, FIRST_VERSION_OF_FANS = 205 };

static const struct {
    const char *name;
    const GbiDialect *dialects[2]; /* Before version 2, and from it. */
} families[] = {
    {"F3DEX", {&gbi_f3dex, &gbi_f3dex2}}, {"F3DLX", {&gbi_f3dex, &gbi_f3dex2}},
    {"F3DLP", {&gbi_f3dex, &gbi_f3dex2}}, {"F3DZEX", {NULL, &gbi_f3dzex}},
    {"L3DEX", {&gbi_l3dex, &gbi_l3dex2}}, {"S2DEX", {&gbi_s2dex, &gbi_s2dex2}},
};

/* In hundredths; 0 if there is none. */
static unsigned version_in(const char *text) {
    for (text += strcspn(text, " "); *text; text++)
        if (strspn(text, "0123456789.") == 4 && text[1] == '.')
            return (text[0] - '0') * 100 + (text[2] - '0') * 10 + (text[3] - '0');
    return 0;
}

static bool identify_named(const char *name, GbiMicrocode *microcode) {
    size_t length = strcspn(name, ". ");
    unsigned version = version_in(name);
    for (size_t i = 0; version && version < 300 && i < COUNT_OF(families); i++) {
        if (strlen(families[i].name) != length || strncmp(name, families[i].name, length) != 0)
            continue;
        const GbiDialect *dialect = families[i].dialects[version >= 200];
        *microcode = (GbiMicrocode){
            .dialect = dialect,
            .no_near_plane = !strncmp(name + length, ".NoN", 4),
            .rejects = !strncasecmp(name + length, ".Rej", 4),
            .affine = !strncmp(name, "F3DLP", length),
            .point_lights = version >= 208 && (dialect == &gbi_f3dzex || dialect == &gbi_f3dex2),
            .fans_from_last = version >= FIRST_VERSION_OF_FANS,
        };
        microcode->no_near_plane |= microcode->rejects;
        return dialect;
    }
    return false;
}

bool gbi_identify(Bytes data, GbiMicrocode *microcode) {
    static const char oldest[] = N64_FAST3D_NAME, named[] = "RSP Gfx ucode ";
    const uint8_t *found = memmem(data.data, data.size, named, strlen(named));
    if (!found) {
        *microcode = (GbiMicrocode){.dialect = &gbi_fast3d};
        return memmem(data.data, data.size, oldest, strlen(oldest));
    }
    char name[NAME_LENGTH + 1] = {0};
    found += strlen(named);
    memcpy(name, found, MIN((size_t)(data.data + data.size - found), (size_t)NAME_LENGTH));
    return identify_named(name, microcode);
}
