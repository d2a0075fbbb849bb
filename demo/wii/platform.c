/* The Wii adds a remote that points, and saves in its flash memory. */
#include "platform.h"

#include <revolution/nand.h>
#include <revolution/wpad.h>

/* In the camera's pixels: half the screen, and the sensor bar above its middle. */
#define HALF_WIDTH 280.0f
#define HALF_HEIGHT 210.0f
#define BAR_HEIGHT 110.0f

static const struct {
    u16 remote, pad;
} buttons[] = {
    {WPAD_BUTTON_A | WPAD_BUTTON_2, PAD_BUTTON_A},
    {WPAD_BUTTON_B | WPAD_BUTTON_1, PAD_BUTTON_B},
    {WPAD_BUTTON_PLUS, PAD_BUTTON_START},
    {WPAD_BUTTON_C, PAD_TRIGGER_L},
    {WPAD_BUTTON_Z, PAD_TRIGGER_R},
    {WPAD_BUTTON_LEFT, PAD_BUTTON_LEFT},
    {WPAD_BUTTON_RIGHT, PAD_BUTTON_RIGHT},
    {WPAD_BUTTON_DOWN, PAD_BUTTON_DOWN},
    {WPAD_BUTTON_UP, PAD_BUTTON_UP},
};

void platform_init(void) {
    NANDInit();
    WPADInit();
}

/* The bar's two lights move across the camera's picture against the remote's turn. The line through
 * them shows how it is rolled. */
static Pointer find_pointer(const DPDObject *lights) {
    float dx = lights[1].x - lights[0].x, dy = lights[1].y - lights[0].y;
    float length = sqrtf(dx * dx + dy * dy) * (dx < 0 ? -1 : 1);
    if (!lights[0].size || !lights[1].size || length == 0)
        return (Pointer){0};
    float x = (lights[0].x + lights[1].x - WPAD_DPD_IMG_RESO_WX) / 2.0f;
    float y = (lights[0].y + lights[1].y - WPAD_DPD_IMG_RESO_WY) / 2.0f;
    return (Pointer){true, -(x * dx + y * dy) / length / HALF_WIDTH,
                     (BAR_HEIGHT - (y * dx - x * dy) / length) / HALF_HEIGHT};
}

Pointer platform_read(PADStatus *pad) {
    WPADFSStatus remote;
    WPADRead(WPAD_CHAN0, &remote);
    for (int i = 0; i < COUNT(buttons); i++)
        pad->button |= remote.button & buttons[i].remote ? buttons[i].pad : 0;
    pad->stickX = clamp(pad->stickX + remote.fsStickX, -127, 127);
    pad->stickY = clamp(pad->stickY + remote.fsStickY, -127, 127);
    return find_pointer(remote.obj);
}

void platform_rumble(bool on) {
    WPADControlMotor(WPAD_CHAN0, on);
}

bool platform_load(const char *name, Record *record) {
    NANDFileInfo file;
    if (NANDOpen(name, &file, NAND_ACCESS_READ))
        return false;
    s32 size = NANDRead(&file, record, sizeof *record);
    return !NANDClose(&file) && size == sizeof *record;
}

bool platform_store(const char *name, const Record *record) {
    NANDFileInfo file;
    NANDCreate(name, NAND_PERM_OWNER_READ | NAND_PERM_OWNER_WRITE, 0); /* It may exist. */
    if (NANDOpen(name, &file, NAND_ACCESS_WRITE))
        return false;
    s32 size = NANDWrite(&file, record, sizeof *record);
    return !NANDClose(&file) && size == sizeof *record;
}
