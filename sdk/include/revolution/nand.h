/* Files in the running title's own folder of the Wii's flash memory. Names have up to 12
 * characters. A negative result is IOS's error, and buffers are as <revolution/ipc.h> says. */
#pragma once

#include <revolution/ipc.h>

enum { NAND_ACCESS_READ = IPC_ACCESS_READ, NAND_ACCESS_WRITE = IPC_ACCESS_WRITE };
enum { NAND_PERM_OWNER_READ = 0x10, NAND_PERM_OWNER_WRITE = 0x20 };

typedef struct NANDFileInfo {
    s32 fileDescriptor;
} NANDFileInfo;

s32 NANDInit(void);
s32 NANDCreate(const char *name, u8 permissions, u8 attributes);
s32 NANDOpen(const char *name, NANDFileInfo *file, u8 access);

#define NANDRead(file, data, size) IOS_Read((file)->fileDescriptor, data, size)
#define NANDWrite(file, data, size) IOS_Write((file)->fileDescriptor, data, size)
#define NANDClose(file) IOS_Close((file)->fileDescriptor)
