#include <revolution/nand.h>
#include <stdio.h>

enum { GET_TITLE_ID = 0x20, CREATE_FILE = 9, PATH_SIZE = 64 };

static u32 title[8] __attribute__((aligned(32)));

s32 NANDInit(void) {
    s32 device = IOS_Open("/dev/es", 0);
    if (device < 0)
        return device;
    s32 result = IOS_Ioctlv(device, GET_TITLE_ID, 0, 1, &(IPCIOVector){title, sizeof(u64)});
    IOS_Close(device);
    return result;
}

static void spell_path(char path[PATH_SIZE], const char *name) {
    snprintf(path, PATH_SIZE, "/title/%08x/%08x/data/%s", title[0], title[1], name);
}

/* Permissions are two bits each for the owner, the group and others. */
s32 NANDCreate(const char *name, u8 permissions, u8 attributes) {
    struct {
        u32 owner;
        u16 group;
        char path[PATH_SIZE];
        u8 modes[4];
    } block = {.modes = {permissions >> 4 & 3, permissions >> 2 & 3, permissions & 3, attributes}};
    spell_path(block.path, name);
    s32 device = IOS_Open("/dev/fs", 0);
    if (device < 0)
        return device;
    s32 result = IOS_Ioctl(device, CREATE_FILE, &block, sizeof block, NULL, 0);
    IOS_Close(device);
    return result;
}

s32 NANDOpen(const char *name, NANDFileInfo *file, u8 access) {
    char path[PATH_SIZE];
    spell_path(path, name);
    file->fileDescriptor = IOS_Open(path, access);
    return file->fileDescriptor < 0 ? file->fileDescriptor : 0;
}
